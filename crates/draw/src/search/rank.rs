//! The order in which stacks are tried.

/// A score as an integer that sorts the same way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(i32);

impl Rank {
    pub(super) const FIRST: Rank = Rank(i32::MIN);
    pub(super) const LAST: Rank = Rank(i32::MAX);

    #[inline(always)]
    pub(super) fn of(score: f32) -> Rank {
        Rank((score * 65_536.0) as i32)
    }
}
