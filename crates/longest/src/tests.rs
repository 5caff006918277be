//! The fast rules and the search, held to the plain rules and to a plain search of every game.

use std::collections::{BTreeSet, HashMap};

use itertools::{Itertools, iproduct};
use minolab_search::{Budget, Checked, Control, Dice, Stop, VectorPath, vectorised};
use minolab_tetris::Piece::{self, I, J, L, O, S, T, Z};
use minolab_tetris::{Cell, Play};

use crate::beam::{Beam, Guide, Prices};
use crate::plain::{Claim, Key, KeyReplay, Position, Referee, Replayed, Rows};
use crate::site::Site;
use crate::trail::Node;
use crate::well::{Mover, Well};
use crate::{Dealer, Estimate, Found, Game, Trainer, longest, read_code, write_code};

fn queue(pieces: &[Piece]) -> Dealer {
    Dealer::Queue(pieces.into())
}

fn sorted(mut cells: [Cell; 4]) -> [Cell; 4] {
    cells.sort_unstable();
    cells
}

fn moves(position: &Position, piece: Piece) -> BTreeSet<[Cell; 4]> {
    position.placements(piece).into_iter().filter(|&it| !position.loses(it)).map(sorted).collect()
}

fn judged(game: &Game, claim: &Claim) -> Result<Vec<Key>, String> {
    let mut keys = Vec::new();
    let checked = Checked::by(Referee { game, keys: &mut keys }, claim.clone());
    checked.map(|_| keys).map_err(|fault| fault.to_string())
}

fn replayed(game: &Game, keys: &[Key]) -> (Vec<Play>, Replayed) {
    let (budget, mut result) = (Budget::unlimited(), Replayed::default());
    let Ok(plays) = Checked::by(KeyReplay { game, budget: &budget, result: &mut result }, keys);
    (plays.into_inner(), result)
}

#[test]
fn the_fast_rules_agree_with_the_plain_ones_in_random_games() {
    let (mut dice, mut landings, mut clears, mut lines) = (Dice::new(1), Vec::new(), Vec::new(), 0);
    for (width, height) in iproduct!([4, 5, 7, 10, 15, 16], [1, 3, 8, 24]) {
        let game = Game::new(width, height, Dealer::HatetrisMild).unwrap();
        let (mover, mut well, mut position) =
            (Mover::new(&game), Well::default(), Position::new(&game));
        for _ in 0..120 {
            let (mut site, piece) = (Site::new(&mover), dice.pick(&Piece::ALL));
            vectorised!(dice.pick(&VectorPath::available()), simd => site.survey(simd, &well));
            assert_eq!(site.worst_piece(), position.piece(), "{well:?}");
            site.clears(piece, &mut clears);
            site.landings(piece, &mut landings);
            let clearing = landings.iter().filter(|&&it| mover.land(&well, it).1 > 0);
            assert_eq!(clears, clearing.copied().collect_vec(), "{well:?}");
            let found = landings.iter().map(|&it| sorted(mover.cells(it))).sorted();
            assert_eq!(found.collect_vec(), Vec::from_iter(moves(&position, piece)), "{well:?}");
            // The lowest of a few moves leaves caves, and yet clears rows.
            let some = (0..landings.len().min(6)).map(|_| dice.pick(&landings));
            let Some(landing) =
                some.min_by_key(|&it| mover.cells(it).iter().map(|it| it.1).sum::<i32>())
            else {
                (well, position) = (Well::default(), Position::new(&game));
                continue;
            };
            let (before, (after, cleared)) = (position.lines, mover.land(&well, landing));
            position.lock(mover.cells(landing));
            let row =
                |cells: &[bool; 16]| cells.iter().rfold(0, |row, &it| row << 1 | u16::from(it));
            assert_eq!(position.rows.iter().map(row).pad_using(24, |_| 0).collect_vec(), after.0);
            assert_eq!(position.lines - before, u64::from(cleared));
            (well, lines) = (after, lines + cleared);
        }
    }
    assert!(lines > 100, "{lines}");
}

/// The most lines from here, or nothing if they have no end. Only a dealer with a period may have a
/// `memo`, in which a position that is still open stands as nothing.
fn most_lines(
    game: &Game,
    position: &Position,
    played: usize,
    memo: &mut HashMap<(Rows, usize), Option<u64>>,
) -> Option<u64> {
    let key = game.period().map(|period| (position.rows.clone(), played % period));
    if let Some(key) = &key {
        if let Some(&known) = memo.get(key) {
            return known;
        }
        memo.insert(key.clone(), None);
    }
    let mut most = 0;
    for cells in moves(position, position.piece()) {
        let mut next = position.clone();
        next.lock(cells);
        most = most.max(next.lines - position.lines + most_lines(game, &next, played + 1, memo)?);
    }
    memo.extend(key.map(|key| (key, Some(most))));
    Some(most)
}

#[test]
fn a_proof_is_what_trying_every_game_gives_under_every_option() {
    let dealers = [
        Dealer::Hatetris,
        Dealer::HatetrisMild,
        queue(&[S, Z]),
        queue(&[O]),
        queue(&[L, J]),
        queue(&[T, I, O]),
    ];
    let sizes = [(4, 1), (4, 2), (4, 3), (4, 4), (5, 2), (5, 3), (5, 4), (6, 3), (7, 2)];
    let (mut endless, mut unproved) = (0, 0);
    for (dealer, (width, height)) in iproduct!(dealers, sizes).chain([(Dealer::Hatetris, (4, 6))]) {
        let game = Game::new(width, height, dealer).unwrap();
        let most = most_lines(&game, &Position::new(&game), 0, &mut HashMap::new());
        let budget = Budget::unlimited();
        let unlearned = Trainer::new(&game, 7, &budget).estimate;
        for (estimate, beam, threads) in
            iproduct!([None, Some(&unlearned)], [None, Some(2), Some(1000)], [1, 2])
        {
            let found =
                longest(&game, estimate, beam, &Budget::new(&Control::new().threads(threads)));
            let Found { claim, is_optimal, .. } = &found;
            judged(&game, claim).unwrap();
            assert!(*is_optimal || beam.is_some(), "{game:?}");
            match is_optimal {
                true => {
                    assert_eq!(claim.cycle_start.is_none().then_some(claim.lines), most, "{game:?}")
                }
                false => assert!(most.is_none_or(|most| claim.lines <= most), "{game:?}"),
            }
            unproved += usize::from(!is_optimal);
        }
        endless += usize::from(most.is_none());
    }
    assert!(endless > 5 && unproved > 50, "{endless} {unproved}");
}

#[test]
fn hatetris_steers_away_from_the_loop_that_beats_its_mild_form() {
    let search = |dealer| {
        let game = Game::new(4, 6, dealer).unwrap();
        let found = longest(&game, None, None, &Budget::new(&Control::new().threads(1)));
        judged(&game, &found.claim).unwrap();
        (game, found.claim)
    };
    let ((_, mild), (game, strict)) = (search(Dealer::HatetrisMild), search(Dealer::Hatetris));
    assert!(mild.cycle_start.is_some() && strict.cycle_start.is_none());
    assert!(judged(&game, &mild).unwrap_err().contains("the dealer gives"));
}

#[test]
fn the_referee_refuses_each_false_claim() {
    let game = Game::new(4, 2, queue(&[O])).unwrap();
    let square =
        |piece, x, y| Play::new(piece, iproduct!(x..x + 2, y..y + 2).map(|(x, y)| Cell(x, y)));
    let (left, right) = (square("O", 0, 0), square("O", 2, 0));
    let claim = |plays: &[&Play], lines, cycle_start| Claim {
        plays: plays.iter().copied().cloned().collect(),
        lines,
        cycle_start,
    };
    assert!(judged(&game, &claim(&[&left, &right], 2, Some(0))).is_ok());
    for (claim, words) in [
        (claim(&[&left, &right], 3, None), "clear 2 lines"),
        (claim(&[&left, &right], 2, Some(1)), "cannot be repeated"),
        (claim(&[&left, &right], 2, Some(2)), "cannot be repeated"),
        (claim(&[&left, &left], 0, None), "play 2: the piece cannot lock"),
        (claim(&[&square("O", 0, 1)], 0, None), "cannot lock"),
        (claim(&[&left, &square("O", 0, 2)], 0, None), "play 2: it loses"),
        (claim(&[&square("T", 0, 0)], 0, None), "the dealer gives O"),
    ] {
        assert!(judged(&game, &claim).unwrap_err().contains(words), "{claim:?}");
    }
}

#[test]
fn the_built_in_estimates_find_the_same_long_game_on_any_threads_and_path() {
    for (dealer, width, least) in [(Dealer::Hatetris, 140, 15), (queue(&[S, Z]), 10, 50)] {
        let game = Game::new(10, 16, dealer).unwrap();
        let estimate = Estimate::built_in(&game);
        let search =
            |control| longest(&game, estimate.as_ref(), Some(width), &Budget::new(&control)).claim;
        let claim = search(Control::new().threads(1));
        let portable = VectorPath::named("portable").unwrap();
        assert_eq!(claim, search(Control::new().threads(3).vector_path(portable)));
        assert!(claim.lines >= least, "{}", claim.lines);
        let keys = read_code(&write_code(&judged(&game, &claim).unwrap())).unwrap();
        let (plays, result) = replayed(&game, &keys);
        assert_eq!((plays, result.lines, result.is_lost), (claim.plays, claim.lines, false));
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_its_best_and_proves_nothing() {
    let game = Game::new(10, 16, Dealer::Hatetris).unwrap();
    let estimate = Estimate::built_in(&game);
    for (control, stop) in [
        (Control::new().node_limit(3000), Stop::NodeLimit),
        (Control::new().memory_limit(200_000), Stop::MemoryLimit),
    ] {
        let budget = Budget::new(&control);
        let found = longest(&game, estimate.as_ref(), None, &budget);
        assert_eq!((found.is_optimal, budget.stopped()), (false, Some(stop)));
        assert!(found.claim.lines > 3 && judged(&game, &found.claim).is_ok());
    }
}

#[test]
fn learning_helps_and_repeats_on_any_threads_and_path() {
    let game = Game::new(6, 8, queue(&[S, Z])).unwrap();
    let learned = |control: Control, examples| {
        let budget = Budget::new(&control);
        let mut trainer = Trainer::new(&game, 1, &budget);
        trainer.train(examples).unwrap();
        trainer.estimate
    };
    let estimate = learned(Control::new().threads(1), 25_000);
    let portable = VectorPath::named("portable").unwrap();
    assert!(estimate == learned(Control::new().threads(3).vector_path(portable), 25_000));
    let lines =
        |estimate| longest(&game, Some(estimate), Some(2), &Budget::unlimited()).claim.lines;
    assert!(lines(&estimate) > lines(&learned(Control::new(), 0)));

    let mut text = estimate.to_text();
    assert!(Estimate::read(&text).unwrap() == estimate);
    text.replace_range(500..508, "damaged+");
    assert_eq!(Estimate::read(&text).unwrap_err().message(), "the estimate is damaged");
}

#[test]
fn a_childs_estimate_does_not_depend_on_its_parent() {
    let (game, budget) = (Game::new(10, 16, queue(&[S, Z])).unwrap(), Budget::unlimited());
    let (estimate, mover) = (Estimate::built_in(&game).unwrap(), Mover::new(&game));
    let guide = Guide {
        game: &game,
        mover: &mover,
        estimate: &estimate,
        prices: Prices::FAIR,
        chain_wells: 0,
    };
    let (mut beam, mut scores, mut repeats) =
        (Beam::new(guide, Node::default(), 50, true, &budget), HashMap::new(), 0);
    for depth in 0..30 {
        beam.step(&budget).unwrap();
        for child in &beam.children {
            let well = beam.trail.nodes[child.parent as usize].after(child.landing, &mover).well;
            let known = scores.insert((depth, well.0), child.score);
            assert!(known.is_none_or(|score| score == child.score));
            repeats += usize::from(known.is_some());
        }
    }
    assert!(repeats > 100);
}

#[test]
fn the_four_forms_of_a_code_are_read() {
    // qntm's game of no lines, which only presses down.
    let game = Game::new(10, 16, Dealer::Hatetris).unwrap();
    let (letters, hex) = ("d".repeat(91), "AAAA ".repeat(11) + "A2");
    for code in [&letters, &hex, "𤆻𤆻𤆻𤆻𤆻𡚻", "\u{feff}௨ටໃݹ\r\n௨ටໃݹठ "]
    {
        let (plays, result) = replayed(&game, &read_code(code).unwrap());
        assert_eq!((plays.len(), result.lines, result.is_lost), (8, 0, true), "{code}");
    }
    assert_eq!(write_code(&read_code("𤆻𤆻𤆻𤆻𤆻𡚻").unwrap()), "௨ටໃݹ௨ටໃݹठ");
    for (code, words) in
        [(" ", "empty"), ("௨ටໃ!", "`!` cannot"), ("௨ට3ໃ", "`ໃ` cannot"), ("௨ට", "cut short")]
    {
        assert!(read_code(code).unwrap_err().message().contains(words), "{code}");
    }
}

#[test]
fn keys_come_back_from_their_code() {
    let mut dice = Dice::new(1);
    for count in 12..200 {
        let keys = (0..count)
            .map(|_| dice.pick(&[Key::Left, Key::Right, Key::Turn, Key::Down, Key::Down]))
            .collect_vec();
        let read = read_code(&write_code(&keys)).unwrap();
        assert!(matches!(read.strip_prefix(&keys[..]), Some([] | [Key::Left])));
    }
}
