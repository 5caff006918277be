//! The transposition table: the clears that rows have been proved to need, shared among threads.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use minolab_search::{Budget, ShardedTable, Table};

use crate::well::{Above, Row};

/// Many, since every thread looks up several states at each node.
const SHARDS: usize = 256;

/// A hash of some rows and of what lies above them. At 128 bits, two of a billion states are less
/// likely to collide than the hardware is to fail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint([u64; 2]);

impl Fingerprint {
    fn of(rows: &[Row], above: Above) -> Fingerprint {
        Fingerprint([1, 2].map(|seed| FixedState::with_seed(seed).hash_one((rows, above))))
    }
}

/// A full shard forgets, which only costs time.
pub(super) struct Needs<'a>(ShardedTable<'a, Fingerprint, usize, SHARDS>);

impl<'a> Needs<'a> {
    pub(super) fn new(budget: &'a Budget, bytes: usize) -> Needs<'a> {
        Needs(ShardedTable::new(|| Table::new(budget)).at_most(bytes))
    }

    /// No play draws `rows` with fewer clears. If anything may lie above, only the clears under
    /// their top row count.
    pub(super) fn at_least(&self, rows: &[Row], above: Above) -> usize {
        let state = Fingerprint::of(rows, above);
        self.0.lock(&state).get(&state).unwrap_or(0)
    }

    pub(super) fn raise(&self, rows: &[Row], above: Above, clears: usize) {
        let state = Fingerprint::of(rows, above);
        let mut shard = self.0.lock(&state);
        if shard.get(&state).is_none_or(|known| known < clears) {
            shard.cache(state, clears);
        }
    }
}
