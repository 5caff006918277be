//! The points that clears and drops win, and the lines that clears send.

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
    chain: Chain,
}

impl Streak {
    pub fn new(scoring: Scoring) -> Streak {
        Streak { scoring, chain: Chain::default() }
    }

    /// The points for each row that the player drops a piece.
    pub fn drop_points(&self, is_hard: bool) -> u64 {
        if self.scoring == Scoring::Guideline { 1 + u64::from(is_hard) } else { 0 }
    }

    /// Records a piece that locks and clears from 0 to 4 lines, and returns its points.
    /// `is_perfect` says that it leaves the board empty.
    pub fn lock(&mut self, level: u32, lines: usize, spin: Spin, is_perfect: bool) -> u64 {
        let (level, lock) = (u64::from(level), Lock { lines, spin, is_perfect });
        match self.scoring {
            Scoring::None => 0,
            Scoring::Nes => [0, 40, 100, 300, 1200][lines] * (level + 1),
            Scoring::Guideline => {
                ScoreTable::Guideline.lock(&mut self.chain, lock).points * level.max(1)
            }
        }
    }
}

/// The back-to-back and the combo that a clear may continue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Pieces in a row that have cleared.
    pub combo: u32,
    /// Whether the last clear was difficult: four lines or a spin.
    pub back_to_back: bool,
}

/// What a piece does as it locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// From 0 to 4.
    pub lines: usize,
    pub spin: Spin,
    /// Whether it leaves the board empty.
    pub is_perfect: bool,
}

/// What a piece wins at level 1, with nothing for drops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    pub points: u64,
    /// Lines of garbage sent.
    pub attack: u64,
}

/// One game's points and attack.
///
/// In each of them a better spin never wins less, then or later. So a search for the best score
/// may take every piece's best spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreTable {
    Jstris,
    Guideline,
    Tetrio,
}

/// Attack by the clears that ran unbroken before. The last entry holds from there on.
const JSTRIS_COMBO: &[u64] = &[0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const GUIDELINE_COMBO: &[u64] = &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

impl ScoreTable {
    /// Whether a [marked kick](crate::Kick::full_spin) makes a full spin of a mini.
    pub fn upgrades_minis(self) -> bool {
        self != ScoreTable::Jstris
    }

    /// What a piece wins after `chain`, which it then continues or ends.
    pub fn lock(self, chain: &mut Chain, lock: Lock) -> Reward {
        let (base, before) = (self.base(lock), *chain);
        if lock.lines == 0 {
            chain.combo = 0;
            return base;
        }
        let is_difficult = lock.lines == 4 || lock.spin != Spin::None;
        chain.combo = chain.combo.saturating_add(1);
        chain.back_to_back = is_difficult || (self == ScoreTable::Tetrio && lock.is_perfect);

        let is_boosted = is_difficult && before.back_to_back;
        let points = if is_boosted { base.points * 3 / 2 } else { base.points };
        let perfect = match self {
            _ if !lock.is_perfect => 0,
            ScoreTable::Jstris => 3000,
            ScoreTable::Tetrio => 3500,
            ScoreTable::Guideline if lock.lines == 4 && is_boosted => 3200,
            ScoreTable::Guideline => [0, 800, 1200, 1800, 2000][lock.lines],
        };
        let attack = base.attack + u64::from(before.back_to_back && chain.back_to_back);
        Reward {
            points: points + 50 * u64::from(before.combo) + perfect,
            attack: self.attack(attack, before.combo, lock.is_perfect),
        }
    }

    /// Before back-to-back, combo and a perfect clear.
    fn base(self, Lock { lines, spin, .. }: Lock) -> Reward {
        let (points, attack) = match (self, spin, lines) {
            (ScoreTable::Tetrio, Spin::Full, 4) => (2600, 10),
            (ScoreTable::Tetrio, Spin::Mini, 3 | 4) => [(800, 2), (1600, 4)][lines - 3],
            (_, Spin::None, _) | (_, _, 4) => {
                [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)][lines]
            }
            (_, Spin::Mini, 0 | 1) => [(100, 0), (200, 0)][lines],
            (ScoreTable::Guideline | ScoreTable::Tetrio, Spin::Mini, 2) => (400, 1),
            _ => [(400, 0), (800, 2), (1200, 4), (1600, 6)][lines],
        };
        Reward { points, attack }
    }

    /// The lines that a clear sends, if it would send `alone` outside a combo or a perfect clear.
    fn attack(self, alone: u64, combo: u32, is_perfect: bool) -> u64 {
        let bonus = |table: &[u64]| table[(combo as usize).min(table.len() - 1)];
        match self {
            ScoreTable::Jstris => bonus(JSTRIS_COMBO) + if is_perfect { 10 } else { alone },
            ScoreTable::Guideline if is_perfect => 10,
            ScoreTable::Guideline => alone + bonus(GUIDELINE_COMBO),
            ScoreTable::Tetrio => {
                let least = (1.25 * f64::from(combo)).ln_1p() as u64;
                (alone * (4 + u64::from(combo)) / 4).max(least) + 5 * u64::from(is_perfect)
            }
        }
    }
}
