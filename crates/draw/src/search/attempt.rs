//! The outcome that the construction and the exact search share.

use crate::shape::Move;

/// How a search with an allowance of nodes ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    Found(Vec<Move>),
    /// There is proved to be nothing to find.
    Exhausted,
    GaveUp,
}
