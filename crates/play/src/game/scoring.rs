//! Points, levels and T-spins.

use minolab_tetris::{Board, Cell, Piece, Placement};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Settings;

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

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// The three-corner rule, for a piece whose last step was a turn. It is a mini unless both
    /// corners by the T's point are filled, or the turn took the farthest kick.
    pub fn after_turn(board: &Board, placement: Placement, far_kick: bool) -> Spin {
        let (piece, orientation, centre) =
            (placement.piece, placement.at.orientation, placement.centre());
        let corners = [Cell(-1, 1), Cell(1, 1), Cell(1, -1), Cell(-1, -1)];
        let is_filled =
            |at: usize| !board.is_free(centre + corners[(at + orientation as usize) % 4]);
        if piece != Piece::T || (0..4).filter(|&at| is_filled(at)).count() < 3 {
            Spin::None
        } else if far_kick || (is_filled(0) && is_filled(1)) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}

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
    /// Pieces in a row that have cleared.
    combo: u64,
    /// Whether the last clear was four lines or a T-spin.
    was_difficult: bool,
}

impl Scorer {
    pub fn new(settings: &Settings) -> Scorer {
        let score = Score { level: settings.start_level, ..Score::default() };
        Scorer { score, combo: 0, was_difficult: false }
    }

    /// Awards the points of a drop, where the scoring has them.
    pub fn add_drop(&mut self, settings: &Settings, points: u64) {
        if settings.scoring == Scoring::Guideline {
            self.score.points += points;
        }
    }

    pub fn add_lock(&mut self, settings: &Settings, lines: usize, spin: Spin, is_perfect: bool) {
        let level = u64::from(self.score.level);
        self.score.points += match settings.scoring {
            Scoring::None => 0,
            Scoring::Nes => [0, 40, 100, 300, 1200][lines] * (level + 1),
            Scoring::Guideline => self.guideline(lines, spin, is_perfect) * level.max(1),
        };
        self.score.pieces += 1;
        self.score.lines += lines as u32;
        let gained = self.score.lines.checked_div(settings.lines_per_level).unwrap_or(0);
        self.score.level = settings.start_level + gained;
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
