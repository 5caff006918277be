//! How the player may handle the pieces.

use minolab_clear as clear;
use minolab_search::Budget;
use minolab_tetris::KickTable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::options::request;
use crate::tetris::{ROTATION, Rotation};

/// How pieces may be dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Drop {
    /// Shifts, one-row drops and every turn of the kick table, in any order.
    #[default]
    Soft,
    /// Straight down.
    Hard,
    /// The T as `soft`, and the others as `hard`.
    SoftT,
    /// 20G: a piece appears in the middle, flat side down, and falls at once, then and after each move.
    #[serde(rename = "20g")]
    TwentyG,
}

/// Which pieces can spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Spins {
    /// Only the T, by its corners.
    #[default]
    T,
    /// Also any piece that can move neither left, right nor up. Such a T is at least a mini.
    All,
    /// As `all`, but only a T makes more than a mini.
    AllMini,
}

/// How the player may handle the pieces.
#[request]
#[derive(PartialEq, Eq)]
pub struct Rules {
    /// Whether one piece may be held.
    #[option(default = true, off = "Forbid holding")]
    pub hold: bool,
    /// How pieces may be dropped.
    #[option(default, short = 'd', alias = "movement")]
    pub drop: Drop,
    /// The rotation system. If it has half turns, they are used.
    #[option(default, read = ROTATION, short = 'k', alias = "rotation")]
    pub kicks: Rotation,
    /// Which pieces can spin.
    #[option(default)]
    pub spins: Spins,
}

impl Rules {
    pub(crate) fn reach(&self, budget: &Budget) -> Result<clear::Reach, Error> {
        let kicks = KickTable::try_from(&self.kicks).map_err(|error| error.in_value("`kicks`"))?;
        let drop = match self.drop {
            Drop::Soft => clear::Drop::Soft,
            Drop::Hard => clear::Drop::Hard,
            Drop::SoftT => clear::Drop::SoftT,
            Drop::TwentyG => clear::Drop::TwentyG,
        };
        let spins = match self.spins {
            Spins::T => clear::Spins::T,
            Spins::All => clear::Spins::All,
            Spins::AllMini => clear::Spins::AllMini,
        };
        Ok(clear::Reach::new(kicks, drop, budget.vector_path()).spinning(spins))
    }

    /// Those that are not the usual, each after a comma.
    pub(super) fn unusual(&self) -> String {
        let drop = match self.drop {
            Drop::Soft => "",
            Drop::Hard => ", hard drops only",
            Drop::SoftT => ", hard drops only but for the T",
            Drop::TwentyG => ", 20G",
        };
        let spins = match self.spins {
            Spins::T => "",
            Spins::All => ", all-spins",
            Spins::AllMini => ", all-spins as minis",
        };
        format!("{drop}{spins}{}", if self.hold { "" } else { ", no hold" })
    }
}
