//! The points that clears and drops win.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Spin;

/// How points are won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// There are none.
    None,
    /// 40, 100, 300 or 1200, times one more than the level.
    Nes,
    /// 100, 300, 500 or 800 times the level, and more for T-spins, back-to-back clears, combos,
    /// perfect clears and drops.
    Guideline,
}

/// What a game's earlier clears add to its next one, under one way of scoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Streak {
    scoring: Scoring,
    /// Pieces in a row that have cleared.
    combo: u64,
    /// Whether the last clear was four lines or a T-spin.
    was_difficult: bool,
}

impl Streak {
    pub fn new(scoring: Scoring) -> Streak {
        Streak { scoring, combo: 0, was_difficult: false }
    }

    /// The points for each row that the player drops a piece.
    pub fn drop_points(&self, is_hard: bool) -> u64 {
        if self.scoring == Scoring::Guideline { 1 + u64::from(is_hard) } else { 0 }
    }

    /// Records a piece that locks and clears from 0 to 4 lines, and returns its points.
    /// `is_perfect` says that it leaves the board empty.
    pub fn lock(&mut self, level: u32, lines: usize, spin: Spin, is_perfect: bool) -> u64 {
        let level = u64::from(level);
        match self.scoring {
            Scoring::None => 0,
            Scoring::Nes => [0, 40, 100, 300, 1200][lines] * (level + 1),
            Scoring::Guideline => self.guideline(lines, spin, is_perfect) * level.max(1),
        }
    }

    fn guideline(&mut self, lines: usize, spin: Spin, is_perfect: bool) -> u64 {
        let base = match (spin, lines) {
            (Spin::None, _) => [0, 100, 300, 500, 800][lines],
            (Spin::Mini, ..=2) => [100, 200, 400][lines],
            _ => 400 * (lines as u64 + 1),
        };
        if lines == 0 {
            self.combo = 0;
            return base;
        }
        let is_difficult = lines == 4 || spin != Spin::None;
        let back_to_back = is_difficult && self.was_difficult;
        let perfect = match lines {
            _ if !is_perfect => 0,
            4 if back_to_back => 3200,
            _ => [0, 800, 1200, 1800, 2000][lines],
        };
        let points = if back_to_back { base * 3 / 2 } else { base } + 50 * self.combo + perfect;
        (self.combo, self.was_difficult) = (self.combo + 1, is_difficult);
        points
    }
}
