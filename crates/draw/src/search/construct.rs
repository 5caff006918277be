//! A first answer, one row at a time.
//!
//! On a board 9 wide, any row can be drawn on any filled cell of the row below by pieces that stay
//! within three rows; a test runs through all 4,590 cases. So the top row can always be undone by
//! a small search that leaves the rest alone, and a picture with two rows to spare is possible.
//!
//! A board 10 wide is tried alike, but no play changes the parity of its cells. An odd row is undone
//! down to one cell, which then goes with the row below.
//!
//! Near the ceiling and on other widths, the search is given the whole board, and
//! [slabs](super::slab) help it out. If it exhausts every stack that the picture itself leads back
//! to, the picture is impossible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use minolab_search::{Budget, Stop, vectorised};

use super::attempt::Attempt;
use super::rank::Rank;
use super::slab::{Peeled, Slabs};
use crate::estimate::Estimate;
use crate::shape::Move;
use crate::undo::{Undo, Undoer};
use crate::well::{Row, Well, columns};

/// The free rows that the construction needs over a picture.
pub(crate) const SPARE_ROWS: usize = 2;
const STANDARD_WIDTH: usize = 10;
/// On that width a band is tried on several footings: the row below or single cells of it.
const MOST_FOOTINGS: usize = 3;
/// Every footing is tried with the node limit divided by each of these in turn.
const NODE_LIMIT_DIVISORS: [u64; 2] = [16, 1];
const MIDDLE: usize = 4;
/// The weight of the clears already spent against those estimated, as in weighted A*. Below 1, the
/// search ends sooner and its plays are longer.
const SPENT_CLEAR_WEIGHT: f32 = 0.5;
/// The construction may pass a limit for this many nodes, so that even a limit of zero gets an
/// answer. On a board past 10 by 20 that may take seconds, so there it passes only a limit of nodes.
const GRACE_NODES: u64 = 4_000_000;

/// The rows that a search may change, the height that it must get down to, and its node limit.
#[derive(Clone, Copy)]
struct Band {
    lowest: usize,
    ceiling: usize,
    goal: usize,
    /// Whether one cell may stay in the row over the goal.
    spares_a_cell: bool,
    node_limit: u64,
}

impl Band {
    /// All of `stack` from row `lowest` up, and the spare rows over it.
    fn over(stack: &[Row], lowest: usize, node_limit: u64) -> Band {
        let ceiling = stack.len() + SPARE_ROWS;
        Band { lowest, ceiling, goal: lowest, spares_a_cell: false, node_limit }
    }

    #[inline]
    fn is_met(self, stack: &[Row]) -> bool {
        stack.len() <= self.goal
            || self.spares_a_cell && matches!(stack[self.goal..], [row] if row.is_power_of_two())
    }
}

/// How a stack was first reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    from: Option<(u32, Undo)>,
    clears: u32,
}

pub(super) struct Construction<'a> {
    pub(super) well: Well,
    pub(super) estimate: &'a Estimate,
    pub(super) budget: &'a Budget,
    /// The nodes that each search may take.
    pub(super) node_limit: u64,
}

impl Construction<'_> {
    pub(super) fn build(&self, picture: &[Row]) -> Result<Attempt, Stop> {
        let mut stack = picture.to_vec();
        let roomy = self.well.height().saturating_sub(SPARE_ROWS);
        let mut moves = match self.descend(&mut stack, self.whole_board(roomy))? {
            Attempt::Found(moves) => moves,
            failure => return Ok(failure),
        };
        for row in (0..stack.len()).rev() {
            match self.peel(&mut stack, row)? {
                Attempt::Found(earlier) => moves = [earlier, moves].concat(),
                _ => return self.descend(&mut picture.to_vec(), self.whole_board(0)),
            }
        }
        Ok(Attempt::Found(moves))
    }

    /// Takes away `row` and all over it, but for what a slab leaves over. A free search gives fewer
    /// moves than a slab, but loses its way on a wide board.
    fn peel(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        if stack.len() <= row {
            return Ok(Attempt::Found(Vec::new()));
        } else if self.well.width() == Well::CONTEST.width() {
            return self.peel_from_pillar(stack);
        }
        if self.well.width() == STANDARD_WIDTH
            && let found @ Attempt::Found(_) = self.peel_in_band(stack, row)?
        {
            return Ok(found);
        }
        let free = self.whole_board(row);
        let is_narrow = self.well.width() <= *Estimate::WIDTHS.end();
        let first =
            if is_narrow { self.descend(stack, free)? } else { self.try_slabs(stack, row)? };
        match first {
            Attempt::Found(_) => Ok(first),
            _ if is_narrow => self.try_slabs(stack, row),
            _ => self.descend(stack, free),
        }
    }

    /// Undoes the top row as if a single cell of the row below were all there is to stand on.
    fn peel_from_pillar(&self, stack: &mut Vec<Row>) -> Result<Attempt, Stop> {
        let top = stack.pop();
        let pillar =
            stack.last().and_then(|&base| columns(base).min_by_key(|x| x.abs_diff(MIDDLE)));
        let mut alone = Vec::from_iter(pillar.map(|x| 1 << x).into_iter().chain(top));
        let band = Band::over(&alone, alone.len() - 1, u64::MAX);
        self.descend(&mut alone, band)
    }

    /// Undoes `row` and the cell that may lie on it, down to one cell at most. The search now and
    /// then strays, so it starts afresh on single cells of the row below.
    fn peel_in_band(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        let base = stack[..row].last().copied();
        let pillars = columns(base.unwrap_or(0)).map(|x| Some(1 << x));
        let footings =
            std::iter::once(base).chain(pillars).dedup().take(MOST_FOOTINGS).collect_vec();
        for (divisor, footing) in iproduct!(NODE_LIMIT_DIVISORS, footings) {
            let mut alone = [footing.as_slice(), &stack[row..]].concat();
            let band = Band::over(&alone, row.min(1), self.node_limit / divisor);
            let ceiling = band.ceiling.min(self.well.height() - row + band.lowest);
            let attempt =
                self.descend(&mut alone, Band { ceiling, spares_a_cell: true, ..band })?;
            if let Attempt::Found(_) = attempt {
                stack.splice(row.., alone.drain(band.lowest..));
                return Ok(attempt);
            }
        }
        Ok(Attempt::GaveUp)
    }

    fn try_slabs(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        let (mut slabs, mut meter) = (Slabs::new(self.well, stack, row), self.budget.meter());
        while slabs.steps < self.node_limit {
            let before = slabs.steps;
            if let Some(Peeled { lower, moves }) = slabs.next_try() {
                *stack = lower;
                return Ok(Attempt::Found(moves));
            }
            self.after_grace(meter.add(slabs.steps - before))?;
        }
        Ok(Attempt::GaveUp)
    }

    fn after_grace(&self, allowed: Result<(), Stop>) -> Result<(), Stop> {
        let is_small =
            self.well.width() <= STANDARD_WIDTH && self.well.height() <= Well::CONTEST.height();
        let may_pass = is_small || allowed == Err(Stop::NodeLimit);
        if may_pass && self.budget.nodes() <= GRACE_NODES { Ok(()) } else { allowed }
    }

    fn whole_board(&self, goal: usize) -> Band {
        let (ceiling, node_limit) = (self.well.height(), self.node_limit);
        Band { lowest: 0, ceiling, goal, spares_a_cell: false, node_limit }
    }

    /// Best-first search within a band. If it finds moves, `stack` becomes the one before them.
    fn descend(&self, stack: &mut Vec<Row>, band: Band) -> Result<Attempt, Stop> {
        let well = self.well.capped(band.ceiling);
        let mut undoer = Undoer::new(well);
        let (mut meter, mut lease) = (self.budget.meter(), self.budget.lease());
        let mut reached: IndexMap<Vec<Row>, Arrival, FixedState> = IndexMap::default();
        let mut open =
            BinaryHeap::from([Reverse((Rank::FIRST, Arrival { from: None, clears: 0 }))]);
        let mut nodes = 0;
        while let Some(Reverse((_, arrival))) = open.pop() {
            let mut here = Vec::new();
            match arrival.from {
                Some((parent, undo)) => {
                    undo.write(well, &reached.keys()[parent as usize], &mut here)
                }
                None => here.clone_from(stack),
            }
            if band.is_met(&here) {
                *stack = here;
                return Ok(Attempt::Found(retrace(&reached, arrival)));
            }
            if reached.contains_key(&here) {
                continue;
            }
            let (index, mut rated) = (reached.len() as u32, 1);
            let mut offer = |undo: Undo, earlier: &[Row], rest: f32| {
                rated += 1;
                let clears = arrival.clears + undo.clears() as u32;
                let rank = match band.is_met(earlier) {
                    true => Rank::FIRST,
                    false => Rank::of(SPENT_CLEAR_WEIGHT * clears as f32 + rest),
                };
                if undo.y() >= band.lowest {
                    open.push(Reverse((rank, Arrival { from: Some((index, undo)), clears })));
                }
            };
            vectorised!(self.budget.vector_path(), simd => {
                self.estimate.rate_undos(simd, &mut undoer, &here, usize::MAX, &mut offer)
            });
            reached.insert(here, arrival);

            nodes += rated;
            let entry = size_of::<(u64, Vec<Row>, Arrival)>() + well.height() * size_of::<Row>();
            let bytes = reached.capacity() * entry + open.capacity() * size_of::<(Rank, Arrival)>();
            lease.resize(bytes)?;
            self.after_grace(meter.add(rated))?;
            if nodes > band.node_limit {
                return Ok(Attempt::GaveUp);
            }
        }
        Ok(Attempt::Exhausted)
    }
}

fn retrace(reached: &IndexMap<Vec<Row>, Arrival, FixedState>, last: Arrival) -> Vec<Move> {
    let steps = std::iter::successors(last.from, |&(parent, _)| reached[parent as usize].from);
    steps.map(|(_, undo)| undo.played).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Mirror images cover the other four pillars.
    #[test]
    fn every_row_can_be_drawn_on_every_pillar_within_three_rows() {
        let (well, budget) = (Well::CONTEST, Budget::unlimited());
        let estimate = Estimate::shipped(well);
        let construction = Construction { well, estimate, budget: &budget, node_limit: u64::MAX };
        for (pillar, row) in itertools::iproduct!(0..5, 1..well.full_row()) {
            let mut stack = vec![1 << pillar, row];
            let attempt = construction.peel_from_pillar(&mut stack);
            assert!(matches!(attempt, Ok(Attempt::Found(_))), "{row:09b} on {pillar}");
        }
    }
}
