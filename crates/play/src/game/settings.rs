//! Everything that an experiment may vary.

use minolab_input::{Error, Line, from_json_value};
use minolab_tetris::format::read_rows;
use minolab_tetris::{Board, KickTable, Lockout, Scoring};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Spawn;
use crate::dealer::Rule;
use crate::{Field, check_range, choose};

/// Goes up with any change after which some inputs give another game. What was stored under an
/// earlier version is played under that one. Version 2 changed [`Spawn::of`] and
/// [`Rule::under`](crate::dealer::Rule::under).
pub const RULES_VERSION: u32 = 2;
pub const LONGEST_PREVIEW: usize = 12;
const HIGHEST_START: u32 = 1000;
const MOST_GRAVITIES: usize = 2000;
/// Empty and full rows count too.
const MOST_BOARD_ROWS: usize = 100;

/// The rules of a real-time game. Delays and speeds are in ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Columns, from 4 to 16.
    pub width: usize,
    /// Rows, from 4 to 24.
    pub height: usize,
    /// The rows that the game starts with, top first.
    pub board: Vec<String>,
    /// The dealer's name, and any parameter after a colon.
    pub dealer: String,
    /// `srs`, `classic`, `nes`, `srs+` or `jstris-180`.
    pub rotation: String,
    /// When a piece that locks high loses.
    pub lockout: Lockout,
    /// Pieces shown ahead, up to 12.
    pub preview: usize,
    /// Whether a piece may be set aside, once for each piece locked.
    pub hold: bool,
    /// Whether the place where the piece would land is shown.
    pub ghost: bool,
    /// Whether the hard drop works.
    pub hard_drop: bool,
    /// Ticks a second, up to 1000.
    pub tick_rate: u32,
    /// Ticks a row at each level from 0, the last for all above it. 0 is no gravity.
    pub gravity: Vec<u32>,
    /// The level at the start.
    pub start_level: u32,
    /// Lines for each new level. With 0 the level stays.
    pub lines_per_level: u32,
    /// Ticks before a held shift repeats.
    pub repeat_delay: u32,
    /// Ticks between its repeats. With 0 it goes all the way at once.
    pub repeat_period: u32,
    /// Ticks a row while soft drop is held. With 0 it goes all the way at once.
    pub soft_drop: u32,
    /// Ticks for which a piece may rest. With 0 it locks when it next fails to fall.
    pub lock_delay: u32,
    /// Shifts and turns that may restart the lock delay, until the piece reaches a new low.
    pub lock_resets: u32,
    /// Ticks from a lock to the next piece.
    pub entry_delay: u32,
    /// Further ticks if rows cleared.
    pub clear_delay: u32,
    /// How points are won.
    pub scoring: Scoring,
    /// Whether the player sees the score, lines, level and time.
    pub show_score: bool,
    /// Seconds of play after which the game ends, or 0.
    pub time_limit: u32,
    /// Lines after which the game ends, or 0.
    pub line_goal: u32,
}

/// The settings that have to be parsed, ready for use.
pub(super) struct Parts {
    pub field: Field,
    pub board: Board,
    pub rule: Rule,
    pub kicks: KickTable,
}

impl Settings {
    #[doc(hidden)]
    pub fn from_preset(preset: &str, changes: &Map<String, Value>) -> Result<Settings, Error> {
        let presets = [("modern", modern()), ("pytris", pytris()), ("meta-t", meta_t())];
        let preset = choose("preset", preset, &presets)?;
        let mut keys =
            serde_json::to_value(preset).map_err(|error| Error::new(error.to_string()))?;
        changes.iter().for_each(|(key, value)| keys[key] = value.clone());
        let mut settings: Settings = from_json_value(keys)?;
        let rule: Rule = settings.dealer.parse()?;
        if !changes.contains_key("preview") {
            settings.preview = rule.own_preview().unwrap_or(settings.preview);
        }
        if !changes.contains_key("height") {
            settings.height = rule.own_height();
        }
        settings.parts().map(|_| settings)
    }

    /// Whether a version of the rules makes another game of these settings than today's does.
    #[doc(hidden)]
    pub fn differ_under(&self, rules: u32) -> bool {
        self.parts().is_ok_and(|Parts { rule, kicks, .. }| {
            rules < rule.since_rules()
                || Spawn::of(&kicks, rules) != Spawn::of(&kicks, RULES_VERSION)
        })
    }

    pub(super) fn parts(&self) -> Result<Parts, Error> {
        check_range("preview", self.preview, 0..=LONGEST_PREVIEW)?;
        check_range("tick_rate", self.tick_rate, 1..=1000)?;
        check_range("start_level", self.start_level, 0..=HIGHEST_START)?;
        if !(1..=MOST_GRAVITIES).contains(&self.gravity.len()) {
            let message =
                format!("`gravity` needs the ticks a row of 1 to {MOST_GRAVITIES} levels");
            return Err(Error::new(message));
        }
        let field = Field::new(self.width, self.height)?;
        let rotation =
            choose("rotation", &self.rotation, &KickTable::NAMES.map(|name| (name, name)))?;
        Ok(Parts {
            field,
            board: start_board(&self.board, &field)?,
            rule: self.dealer.parse()?,
            kicks: KickTable::named(rotation).unwrap_or_default(),
        })
    }

    pub(super) fn ticks_a_row(&self, level: u32) -> u32 {
        self.gravity[(level as usize).min(self.gravity.len() - 1)]
    }
}

/// Reads the rows, top first, with which a game on `field` starts. Full rows count as cleared.
pub fn start_board(rows: &[String], field: &Field) -> Result<Board, Error> {
    if rows.len() > MOST_BOARD_ROWS {
        return Err(Error::new(format!("`board` is past the limit of {MOST_BOARD_ROWS} rows")));
    }
    let lines: Vec<Line> = rows.iter().map(|row| Line::whole(row)).collect();
    let mut board = read_rows(&lines, field.width())
        .map_err(|(row, error)| error.in_value(format!("`board[{row}]`")))?;
    board.clear_full_rows();
    match (board.stack(), field.height()) {
        (stack, height) if stack > height => {
            Err(Error::new(format!("`board` has {stack} rows, but the height is {height}")))
        }
        _ => Ok(board),
    }
}

/// The guideline game, with a tick each millisecond.
fn modern() -> Settings {
    Settings {
        width: 10,
        height: 20,
        board: Vec::new(),
        dealer: "7-bag".to_owned(),
        rotation: "srs".to_owned(),
        lockout: Lockout::Full,
        preview: 5,
        hold: true,
        ghost: true,
        hard_drop: true,
        tick_rate: 1000,
        // (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, from level 1.
        gravity: vec![
            1000, 1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1,
        ],
        start_level: 1,
        lines_per_level: 10,
        repeat_delay: 167,
        repeat_period: 33,
        soft_drop: 33,
        lock_delay: 500,
        lock_resets: 15,
        entry_delay: 0,
        clear_delay: 0,
        scoring: Scoring::Guideline,
        show_score: true,
        time_limit: 0,
        line_goal: 0,
    }
}

/// What the two older games share.
fn classic() -> Settings {
    Settings {
        dealer: "true-random".to_owned(),
        lockout: Lockout::Partial,
        preview: 1,
        hold: false,
        ghost: false,
        start_level: 0,
        lock_delay: 0,
        lock_resets: 0,
        ..modern()
    }
}

/// Spiel's study: 400 ms a row, 5 ms less for each line down to 75, for five minutes.
fn pytris() -> Settings {
    Settings {
        rotation: "classic".to_owned(),
        // Its dealers are compared with each other, and two of them allow no preview.
        preview: 0,
        gravity: (75..=400).rev().step_by(5).collect(),
        lines_per_level: 1,
        scoring: Scoring::None,
        show_score: false,
        time_limit: 300,
        ..classic()
    }
}

/// Lindstedt and Gray's "Meta-T: Tetris as an Experimental Paradigm", which follows the NES.
fn meta_t() -> Settings {
    let slow = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6];
    Settings {
        rotation: "nes".to_owned(),
        hard_drop: false,
        tick_rate: 60,
        gravity: [&slow[..], &[5; 3], &[4; 3], &[3; 3], &[2; 10], &[1]].concat(),
        repeat_delay: 16,
        repeat_period: 6,
        soft_drop: 2,
        entry_delay: 10,
        clear_delay: 20,
        scoring: Scoring::Nes,
        ..classic()
    }
}
