//! What the URLs of all sites are read into.

use crate::nazo::Goal;
use crate::tsu::{Sketch, WIDTH};
use crate::{Move, Pair};

/// One thing that falls on a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A pair, and its move if it has been placed.
    Pair(Pair, Option<Move>),
    /// So many garbage puyos in each column.
    Garbage([u8; WIDTH]),
}

/// All that a URL can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub field: Sketch,
    pub turns: Vec<Turn>,
    pub goal: Option<Goal>,
}

impl Setup {
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, Option<Move>)> {
        self.turns.iter().filter_map(|turn| match *turn {
            Turn::Pair(pair, play) => Some((pair, play)),
            Turn::Garbage(_) => None,
        })
    }
}
