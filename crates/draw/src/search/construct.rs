//! A first answer, one row at a time from the top.
//!
//! A picture with no full or empty row and the right parity is always drawn if it has
//! [`spare_rows`] free over it. Each row is undone in a way that assumes one cell of the row below,
//! the *pillar*, and nothing else, and that leaves the rows below alone. No play changes the parity
//! on an even width, so there up to three cells are left over, and go with the row below.
//!
//! [Slabs](super::slab) do that on any width from 6. Narrower boards have few enough cases for a
//! small search, which a test runs through. Width 9 is searched too, since that needs only two
//! free rows, as the contest's pictures may.
//!
//! With less room, slabs may still do. Where they do not, the search is given the whole board. If
//! it exhausts every stack that the picture itself leads back to, the picture is impossible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use minolab_search::{Budget, Stop, vectorised};

use super::attempt::Attempt;
use super::rank::Rank;
use super::slab::{self, Peeled, Slabs};
use crate::estimate::Estimate;
use crate::shape::Move;
use crate::undo::{Undo, Undoer};
use crate::well::{Row, Well, columns};

/// The free rows that are enough on the contest's width, and mostly on the standard one.
const FEW_SPARE_ROWS: usize = 2;
const STANDARD_WIDTH: usize = 10;
/// On that width a band is tried on several footings: the row below or single cells of it.
const MOST_FOOTINGS: usize = 3;
/// Every footing is tried with the node limit divided by each of these in turn.
const NODE_LIMIT_DIVISORS: [u64; 2] = [16, 1];
/// The weight of the clears already spent against those estimated, as in weighted A*. Below 1, the
/// search ends sooner and its plays are longer.
const SPENT_CLEAR_WEIGHT: f32 = 0.5;
/// A search that may fail can pass a limit for this many nodes, so that even a limit of zero mostly
/// gets an answer. On a board past 10 by 20 that may take seconds, so there it passes only a limit
/// of nodes.
const GRACE_NODES: u64 = 4_000_000;
/// The node limit of a search that is sure to end soon. No limit of time or nodes ends it.
const SURE: u64 = u64::MAX;

/// The free rows over a picture with which the construction always succeeds.
pub(crate) fn spare_rows(well: Well) -> usize {
    if well.width() == Well::CONTEST.width() { FEW_SPARE_ROWS } else { slab::THICKEST }
}

/// The rows that a search may change, the height that it must get down to, and its node limit.
#[derive(Clone, Copy)]
struct Band {
    lowest: usize,
    ceiling: usize,
    goal: usize,
    /// The most cells that may stay in the row over the goal.
    leftover: u32,
    node_limit: u64,
}

impl Band {
    #[inline]
    fn is_met(self, stack: &[Row]) -> bool {
        stack.len() <= self.goal
            || matches!(stack[self.goal..], [row] if row.count_ones() <= self.leftover)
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
        let roomy = self.well.height().saturating_sub(FEW_SPARE_ROWS);
        let mut stages = match self.descend(&mut stack, self.whole_board(roomy))? {
            Attempt::Found(moves) => vec![moves],
            failure => return Ok(failure),
        };
        for row in (0..stack.len()).rev() {
            match self.peel(&mut stack, row)? {
                Attempt::Found(earlier) => stages.push(earlier),
                _ => return self.descend(&mut picture.to_vec(), self.whole_board(0)),
            }
        }
        Ok(Attempt::Found(stages.into_iter().rev().flatten().collect()))
    }

    /// Takes away `row` and all over it, but for a leftover.
    fn peel(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        let width = self.well.width();
        if stack.len() <= row {
            return Ok(Attempt::Found(Vec::new()));
        }
        let mut attempt = if width < slab::NARROWEST || width == Well::CONTEST.width() {
            self.peel_from_pillar(stack, row)?
        } else {
            self.peel_by_slabs(stack, row)
        };
        if width == STANDARD_WIDTH && attempt == Attempt::GaveUp {
            attempt = self.peel_in_band(stack, row)?;
        }
        match attempt {
            Attempt::Found(_) => Ok(attempt),
            _ => self.descend(stack, self.whole_board(row)),
        }
    }

    fn peel_from_pillar(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        let pillar = slab::pillar(self.well, &stack[..row]).map(|x| 1 << x);
        let spare = spare_rows(self.well);
        let has_room = stack.len() + spare <= self.well.height();
        self.peel_on(stack, row, pillar, spare, if has_room { SURE } else { self.node_limit })
    }

    /// The search now and then strays, so it starts afresh on single cells of the row below.
    fn peel_in_band(&self, stack: &mut Vec<Row>, row: usize) -> Result<Attempt, Stop> {
        let base = stack[..row].last().copied();
        let pillars = columns(base.unwrap_or(0)).map(|x| Some(1 << x));
        let footings =
            std::iter::once(base).chain(pillars).dedup().take(MOST_FOOTINGS).collect_vec();
        for (divisor, footing) in iproduct!(NODE_LIMIT_DIVISORS, footings) {
            let node_limit = self.node_limit / divisor;
            let attempt = self.peel_on(stack, row, footing, FEW_SPARE_ROWS, node_limit)?;
            if let Attempt::Found(_) = attempt {
                return Ok(attempt);
            }
        }
        Ok(Attempt::GaveUp)
    }

    /// Searches within `spare` rows over the stack, as if `footing` were all there is under `row`.
    fn peel_on(
        &self,
        stack: &mut Vec<Row>,
        row: usize,
        footing: Option<Row>,
        spare: usize,
        node_limit: u64,
    ) -> Result<Attempt, Stop> {
        let mut alone = [footing.as_slice(), &stack[row..]].concat();
        let lowest = row.min(1);
        let ceiling = (alone.len() + spare).min(self.well.height() - row + lowest);
        let leftover = (4 / self.well.clear_step() - 1) as u32;
        let band = Band { lowest, ceiling, goal: lowest, leftover, node_limit };
        let attempt = self.descend(&mut alone, band)?;
        if let Attempt::Found(_) = attempt {
            stack.splice(row.., alone.drain(lowest..));
        }
        Ok(attempt)
    }

    fn peel_by_slabs(&self, stack: &mut Vec<Row>, row: usize) -> Attempt {
        let mut slabs = Slabs::on(self.well, &stack[..row]);
        let Some(Peeled { leftover, moves }) = slabs.peel(&stack[row..]) else {
            return Attempt::GaveUp;
        };
        stack.splice(row.., leftover);
        Attempt::Found(moves)
    }

    fn after_grace(&self, allowed: Result<(), Stop>) -> Result<(), Stop> {
        let is_small =
            self.well.width() <= STANDARD_WIDTH && self.well.height() <= Well::CONTEST.height();
        let may_pass = is_small || allowed == Err(Stop::NodeLimit);
        if may_pass && self.budget.nodes() <= GRACE_NODES { Ok(()) } else { allowed }
    }

    fn whole_board(&self, goal: usize) -> Band {
        let (ceiling, node_limit) = (self.well.height(), self.node_limit);
        Band { lowest: 0, ceiling, goal, leftover: 0, node_limit }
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
            let allowed = meter.add(rated);
            if band.node_limit != SURE {
                self.after_grace(allowed)?;
            }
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

    fn is_peeled(width: usize, mut stack: Vec<Row>, row: usize) -> bool {
        let (well, budget) = (Well::new(width, 20).unwrap(), Budget::unlimited());
        let estimate = Estimate::shipped(well);
        let construction = Construction { well, estimate, budget: &budget, node_limit: 0 };
        matches!(construction.peel_from_pillar(&mut stack, row), Ok(Attempt::Found(_)))
    }

    /// Mirror images cover the other four pillars, and the floor is as good as any.
    #[test]
    fn on_width_9_every_row_can_be_drawn_on_every_pillar_within_three_rows() {
        for (pillar, row) in iproduct!(0..5, 1..Well::CONTEST.full_row()) {
            assert!(is_peeled(9, vec![1 << pillar, row], 1), "{row:09b} on {pillar}");
        }
    }

    #[test]
    fn on_narrow_boards_every_row_and_leftover_can_be_drawn_on_every_base() {
        for width in 2..slab::NARROWEST {
            let well = Well::new(width, 20).unwrap();
            let leftovers = 0..if width % 2 == 0 { well.full_row() } else { 1 };
            for (row, leftover) in iproduct!(1..well.full_row(), leftovers) {
                let rows = if leftover == 0 { vec![row] } else { vec![row, leftover] };
                for pillar in 0..width {
                    let stack = [&[1 << pillar], &rows[..]].concat();
                    assert!(is_peeled(width, stack, 1), "{rows:?} on {pillar} of {width}");
                }
                if well.next_clears(crate::well::count_cells(&rows), 0).is_some() {
                    assert!(is_peeled(width, rows.clone(), 0), "{rows:?} of {width}");
                }
            }
        }
    }
}
