use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Placement};

/// One piece put in place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Play {
    /// The piece's letter or name.
    pub piece: String,
    /// Where it locks, on the board as it is at that moment. May be left out if `keys` is given.
    #[serde(default)]
    pub cells: Vec<Cell>,
    /// The keys that take it there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Key>,
}

impl Play {
    /// A play given by its cells.
    pub fn new(piece: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Play {
        Play { piece: piece.into(), cells: cells.into_iter().collect(), keys: Vec::new() }
    }

    /// A play given by its keys alone.
    pub fn by_keys(piece: impl Into<String>, keys: impl IntoIterator<Item = Key>) -> Play {
        Play { piece: piece.into(), cells: Vec::new(), keys: keys.into_iter().collect() }
    }
}

#[doc(hidden)]
impl From<Placement> for Play {
    fn from(placement: Placement) -> Play {
        // In the order of the piece's own drawing, in which reports list a fumen's cells.
        let cells = placement.piece.cells(placement.at.orientation);
        Play::new(placement.piece.letter(), cells.map(|cell| cell + placement.centre()))
    }
}

/// A key press. A piece starts as drawn, centred (rounding left), four rows above the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Key {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// Left as far as it goes.
    DasLeft,
    /// Right as far as it goes.
    DasRight,
    /// A clockwise turn.
    Cw,
    /// An anticlockwise turn.
    Ccw,
    /// A half turn.
    #[serde(rename = "180")]
    Half,
    /// One row down.
    Down,
    /// Down as far as it goes, without locking.
    SoftDrop,
    /// Down as far as it goes, and lock. Always the last key.
    HardDrop,
    /// As the first key, under `spawn: any`: start after a clockwise turn.
    StartCw,
    /// As the first key, under `spawn: any`: start after an anticlockwise turn.
    StartCcw,
    /// As the first key, under `spawn: any`: start after a half turn.
    #[serde(rename = "start-180")]
    StartHalf,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
