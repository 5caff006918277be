//! What the solver knows of a state, and how it is stored.

use crate::Pair;

/// What the present pass knows of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Unvisited,
    /// Entered in this pass, and not refuted.
    Trusted,
    /// Every reply to this piece leads to a state that was lost earlier.
    Lost(Pair),
}

/// What is stored of a state.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub u32);

impl Mark {
    pub(super) const LOST: u8 = u8::MAX;

    pub(super) fn lost(piece: Pair) -> Mark {
        Mark(u32::from_be_bytes([Mark::LOST, 0, piece.pivot.0, piece.child.0]))
    }

    #[inline]
    pub(super) fn status(self, pass: u32) -> Status {
        match self.0.to_be_bytes() {
            [Mark::LOST, _, a, b] => Status::Lost(Pair::new(crate::Color(a), crate::Color(b))),
            _ if self.0 == pass => Status::Trusted,
            _ => Status::Unvisited,
        }
    }
}
