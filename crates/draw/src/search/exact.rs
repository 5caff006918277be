//! Exhaustive search for a play with a given number of clears.
//!
//! Every thread runs the same depth-first search, each in its own order, and they share the stacks
//! that have been proved hopeless. Those are kept between attempts, so a search that ran out of
//! nodes picks up about where it stopped.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::FixedState;
use hashbrown::HashSet;
use minolab_search::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::Attempt;
use crate::bound::Cuts;
use crate::undo::{Undo, Undoer};
use crate::well::{Row, Well};

const SHARDS: usize = 256;

/// Stands for a stack and the clears left to it. At 128 bits, two of a billion states are less
/// likely to collide than the hardware is to fail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint([u64; 2]);

impl Fingerprint {
    fn of(stack: &[Row], clears: usize) -> Fingerprint {
        Fingerprint([1, 2].map(|seed| FixedState::with_seed(seed).hash_one((stack, clears))))
    }
}

struct Shard<'a> {
    states: HashSet<Fingerprint, FixedState>,
    lease: Lease<'a>,
}

/// States from which the board cannot be emptied. A full shard forgets, which only costs time.
struct Hopeless<'a> {
    shards: Vec<Mutex<Shard<'a>>>,
    shard_bytes: usize,
}

impl<'a> Hopeless<'a> {
    fn new(budget: &'a Budget, bytes: usize) -> Hopeless<'a> {
        let shard = |_| Mutex::new(Shard { states: HashSet::default(), lease: budget.lease() });
        Hopeless { shards: (0..SHARDS).map(shard).collect(), shard_bytes: bytes / SHARDS }
    }

    fn shard(&self, state: Fingerprint) -> MutexGuard<'_, Shard<'a>> {
        self.shards[state.0[0] as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn contains(&self, state: Fingerprint) -> bool {
        self.shard(state).states.contains(&state)
    }

    fn insert(&self, state: Fingerprint) {
        let shard = &mut *self.shard(state);
        if shard.states.len() == shard.states.capacity() {
            let grown = 2 * shard.states.allocation_size();
            if grown > self.shard_bytes || !shard.lease.try_resize(grown) {
                shard.states.clear();
            }
        }
        shard.states.insert(state);
    }
}

/// A stack on the present path, with the undos that are still to be tried.
#[derive(Default)]
struct Frame {
    stack: Vec<Row>,
    clears: usize,
    untried: Vec<Undo>,
    trying: Option<Undo>,
}

pub(super) struct Exact<'a> {
    well: Well,
    picture: &'a [Row],
    budget: &'a Budget,
    hopeless: Hopeless<'a>,
}

impl<'a> Exact<'a> {
    /// The table of hopeless states grows to at most `bytes`.
    pub(super) fn new(well: Well, picture: &'a [Row], budget: &'a Budget, bytes: usize) -> Self {
        Exact { well, picture, budget, hopeless: Hopeless::new(budget, bytes) }
    }

    /// Looks for a play with at most `clears` clears, for about `nodes` nodes.
    pub(super) fn search(&self, clears: usize, nodes: u64) -> Result<Attempt, Stop> {
        let (threads, settled) = (self.budget.threads(), AtomicBool::new(false));
        let explore = |thread| {
            let attempt = self.explore(clears, nodes / threads as u64, thread, &settled);
            settled.fetch_or(!matches!(attempt, Ok(Attempt::GaveUp)), Relaxed);
            attempt
        };
        let mut attempts: Vec<_> = (0..threads).into_par_iter().map(explore).collect();
        attempts.retain(|attempt| !matches!(attempt, Ok(Attempt::GaveUp)));
        attempts.into_iter().min_by_key(Result::is_err).unwrap_or(Ok(Attempt::GaveUp))
    }

    fn explore(
        &self,
        clears: usize,
        mut nodes: u64,
        thread: usize,
        settled: &AtomicBool,
    ) -> Result<Attempt, Stop> {
        // One thread is always afforded.
        let mut lease = self.budget.lease();
        if !lease.try_resize(Cuts::BYTES) && thread > 0 {
            return Ok(Attempt::GaveUp);
        }
        let (mut undoer, mut cuts) = (Undoer::new(self.well), Cuts::new(self.well));
        let mut meter = self.budget.meter();
        // Frames past `depth` are spare, and keep their buffers.
        let mut path = vec![Frame { stack: self.picture.to_vec(), clears, ..Frame::default() }];
        let (mut depth, mut is_new) = (0, true);
        loop {
            if path.len() == depth + 1 {
                path.push(Frame::default());
            }
            let [frame, next] = &mut path[depth..depth + 2] else { unreachable!() };
            if frame.stack.is_empty() {
                let undos = path[..depth].iter().rev().filter_map(|frame| frame.trying);
                return Ok(Attempt::Found(undos.map(|undo| undo.played).collect()));
            }
            if is_new {
                let work = frame.list_undos(&mut undoer, &mut cuts, thread);
                meter.add(work)?;
                nodes = nodes.saturating_sub(work);
                if nodes == 0 || settled.load(Relaxed) {
                    return Ok(Attempt::GaveUp);
                }
            }
            frame.trying = frame.untried.pop();
            if let Some(undo) = frame.trying {
                next.stack.clear();
                undo.write(self.well, &frame.stack, &mut next.stack);
                next.clears = frame.clears - undo.clears();
                is_new = !self.hopeless.contains(Fingerprint::of(&next.stack, next.clears));
                depth += usize::from(is_new);
            } else if depth == 0 {
                return Ok(Attempt::Exhausted);
            } else {
                self.hopeless.insert(Fingerprint::of(&frame.stack, frame.clears));
                (depth, is_new) = (depth - 1, false);
            }
        }
    }
}

impl Frame {
    /// Lists the undos that the bound allows, and returns the nodes that this took.
    fn list_undos(&mut self, undoer: &mut Undoer, cuts: &mut Cuts, thread: usize) -> u64 {
        let mut seen = 1;
        undoer.for_each(&self.stack, self.clears, |undo, earlier| {
            seen += 1;
            if cuts.suffice(earlier, self.clears - undo.clears()) {
                self.untried.push(undo);
            }
        });
        let start = thread.div_ceil(2).checked_rem(self.untried.len());
        self.untried.rotate_left(start.unwrap_or(0));
        if thread % 2 == 1 {
            self.untried.reverse();
        }
        seen + cuts.take_steps()
    }
}
