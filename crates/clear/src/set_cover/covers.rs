//! The best covers that either search has found.

use std::collections::BTreeSet;

use minolab_search::Budget;

/// The incumbents: the smallest covers found so far.
pub struct Covers {
    /// Sorted, all of one size, and at most one more than is wanted.
    pub sets: BTreeSet<Vec<u32>>,
    pub(super) size: usize,
    wanted: usize,
    /// No cover is smaller.
    pub lower_bound: usize,
}

impl Covers {
    /// Starts from any cover.
    pub fn new(mut first: Vec<u32>, wanted: usize) -> Covers {
        first.sort_unstable();
        Covers { size: first.len(), sets: BTreeSet::from([first]), wanted, lower_bound: 0 }
    }

    /// Whether more ties are known than are wanted, which shows that the list is incomplete.
    pub(super) fn has_enough(&self) -> bool {
        self.sets.len() > self.wanted
    }

    pub(super) fn offer(&mut self, mut cover: Vec<u32>, budget: &Budget) {
        if cover.len() < self.size {
            self.size = cover.len();
            self.sets.clear();
            budget.note(format!("{} solutions are enough", self.size));
        }
        if cover.len() == self.size && !self.has_enough() {
            cover.sort_unstable();
            self.sets.insert(cover);
        }
    }
}
