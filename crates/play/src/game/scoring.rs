//! A game's running score and level.

use minolab_tetris::{Spin, Streak};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Settings;

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// Points won.
    pub points: u64,
    /// Lines cleared.
    pub lines: u32,
    /// The level.
    pub level: u32,
    /// Pieces locked.
    pub pieces: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Scorer {
    pub score: Score,
    streak: Streak,
}

impl Scorer {
    pub fn new(settings: &Settings) -> Scorer {
        let score = Score { level: settings.start_level, ..Score::default() };
        Scorer { score, streak: Streak::new(settings.scoring) }
    }

    /// Awards the points for a drop of one row.
    pub fn add_drop(&mut self, is_hard: bool) {
        self.score.points += self.streak.drop_points(is_hard);
    }

    pub fn add_lock(&mut self, settings: &Settings, lines: usize, spin: Spin, is_perfect: bool) {
        self.score.points += self.streak.lock(self.score.level, lines, spin, is_perfect);
        self.score.pieces += 1;
        self.score.lines += lines as u32;
        let gained = self.score.lines.checked_div(settings.lines_per_level).unwrap_or(0);
        self.score.level = settings.start_level + gained;
    }
}
