use itertools::Itertools;
use minolab_play::analysis::tables::{Layout, Level};
use minolab_play::bot::Weights;
use minolab_play::game::Button::*;
use minolab_play::game::{Game, Input};
use minolab_play::record::{Header, Recorder, Recording, Replayed};
use minolab_search::{Budget, Dice};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{seeded, settings};

fn replay(text: &str) -> Replayed {
    let budget = Budget::unlimited();
    Replayed::new(Recording::read(text, &budget).unwrap(), &budget).unwrap()
}

const LAYOUT: Layout = Layout { width: 16, weights: Weights::BCTS };

fn piece_rows(replayed: Replayed) -> Vec<Vec<Value>> {
    let mut rows = Vec::new();
    let keep = |level, row: Vec<Value>| {
        rows.extend((level == Level::Pieces).then_some(row));
        Ok::<(), ()>(())
    };
    LAYOUT.rows("game", replayed, &[], keep).unwrap();
    rows
}

/// Mashes buttons, and advances the game in uneven frames as a door does.
fn random_game(seed: u64) -> (Game, String) {
    let mut dice = Dice::new(seed);
    let changes = json!({
        "dealer": dice.pick(&["7-bag", "bust-head", "nicetris", "tgm3", "bastet", "hatetris"]),
        "rotation": dice.pick(&["srs", "srs+", "nes"]),
        "lockout": dice.pick(&["partial", "full", "after-clear"]),
        "width": dice.pick(&[4, 5, 10, 16]),
        "height": dice.pick(&[4, 20, 24]),
        "repeat_period": dice.below(3),
        "soft_drop": dice.below(3),
    });
    let header = Header::new(settings(dice.pick(&["modern", "pytris", "meta-t"]), changes), seed);
    let (mut recorder, mut text, mut ms) = (Recorder::new(&header).unwrap(), String::new(), 0);
    for _ in 0..400 {
        ms += dice.pick(&[0, 1, 17, 250]);
        let button = dice.pick(&[Left, Right, SoftDrop, HardDrop, Cw, Ccw, Half, Hold]);
        match dice.below(30) {
            0 => recorder.game.input(ms, Input::Pause),
            1..=4 => recorder.game.input(ms, Input::Resume),
            5..=9 => recorder.game.advance_to(ms),
            10..=19 => recorder.game.input(ms, Input::Release(button)),
            _ => recorder.game.input(ms, Input::Press(button)),
        }
        text += &recorder.take_text();
    }
    recorder.game.input(ms, Input::Quit);
    text += &recorder.take_text();
    (recorder.game, text)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_inputs_replay_to_the_identical_game(seed: u64) {
        let (game, text) = random_game(seed);
        let replayed = replay(&text);
        prop_assert_eq!((&replayed.divergence, &replayed.recording.damage), (&None, &None));
        prop_assert_eq!((replayed.score, replayed.ending()), (game.score(), game.ending()));
        let mut playback = replayed.playback();
        let again = playback.seek(u32::MAX);
        prop_assert_eq!((again.board(), again.held(), again.ms()), (game.board(), game.held(), game.ms()));

        let (rows, columns) = (piece_rows(replayed), LAYOUT.columns(Level::Pieces).len());
        prop_assert_eq!(rows.len(), game.score().pieces as usize);
        prop_assert!(rows.iter().all(|row| row.len() == columns));
    }

    #[test]
    fn a_recording_cut_anywhere_yields_what_precedes_the_cut(seed: u64, share in 0.0..1.0) {
        let text = random_game(seed).1;
        let body = text.find('\n').unwrap();
        let cut = &text[..body + ((text.len() - body - 1) as f64 * share) as usize];
        let (whole, part) = (replay(&text), replay(cut));
        prop_assert!(whole.events.starts_with(&part.events) && part.divergence.is_none());
        let whole_lines = cut.lines().filter(|line| serde_json::from_str::<Value>(line).is_ok());
        prop_assert_eq!(part.recording.entries.len(), whole_lines.count() - 1);
    }
}

/// A T that wanders before it drops, and then an O that leaves two pits.
fn short_game() -> String {
    let header = Header::new(settings("modern", json!({"dealer": "queue:TO"})), 1);
    let mut recorder = Recorder::new(&header).unwrap();
    let taps = [
        (300, Right),
        (400, Left),
        (500, Left),
        (600, Cw),
        (700, Ccw),
        (1200, HardDrop),
        (1500, HardDrop),
    ];
    for (ms, button) in taps {
        recorder.game.input(ms, Input::Press(button));
        recorder.game.input(ms, Input::Release(button));
    }
    recorder.take_text()
}

#[test]
fn a_changed_input_is_damage_and_changed_rules_are_a_divergence() {
    let damaged = replay(&short_game().replacen("\"ms\":1500", "\"ms\":1400", 1));
    assert_eq!((damaged.score.pieces, damaged.recording.damage.unwrap().line), (1, 14));
    assert_eq!(damaged.divergence, None);
    let diverged = replay(&short_game().replace("queue:TO", "queue:TI"));
    assert_eq!((diverged.score.pieces, diverged.divergence.unwrap().piece), (1, 2));
}

#[test]
fn pieces_are_measured_as_the_dictionary_says() {
    let (rows, columns) = (piece_rows(replay(&short_game())), LAYOUT.columns(Level::Pieces));
    let row = |index: usize, names: &str| {
        let column = |name| columns.iter().position(|column| column.name == name);
        names.split(' ').map(|name| &rows[index][column(name).unwrap()]).join(" ")
    };
    assert_eq!(
        row(0, "rots trans min_rots min_trans min_path_diff u_drops s_drops"),
        "2 3 0 1 4 17 1"
    );
    assert_eq!(row(0, "initial_lat drop_lat avg_lat"), "300 1200 200.0");
    // ....OO....
    // ...TOO....
    // ..TTT.....
    assert_eq!(row(1, "landing_height max_ht d_max_ht pits pit_depth lumped_pits"), "1 3 1 1 2 1");
    assert_eq!(
        row(1, "jaggedness cd_2 cd_6 full_cells weighted_cells row_trans col_trans"),
        "6 1 -3 8 15 46 12"
    );
    assert_ne!(row(1, "bot_rank"), "1");
}
