//! Each tiling strikes off the queues that it covers.
//!
//! Every bag and first part gets a turn in each round, and turns grow longer. So easy queues fall
//! to the first tilings of any bag, and a bag is exhausted only for the sake of queues that fail.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use minolab_search::{Budget, Lease, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, Play};
use rayon::prelude::*;

use super::PerThread;
use crate::queues::Share;
use crate::tiling::{Cover, Cursor, Leads, Orders, Step, Tiler};
use crate::{Bag, Problem, Queues};

const FIRST_TURN: u64 = 32;
/// Parts tried between two looks at the budget.
const SIP: u64 = 2048;

struct Worker<'a, R> {
    orders: Orders<'a, R>,
    cover: Cover<'a>,
    leads: Leads,
    lease: Lease<'a>,
}

struct Job {
    bag: Bag,
    cursors: Vec<Option<Cursor>>,
}

fn jobs(problem: &Problem, queues: &Queues, tiler: &Tiler) -> Vec<Job> {
    let job = |bag| Job { bag, cursors: tiler.cursors(bag).into_iter().map(Some).collect() };
    queues.playable_bags(problem.pieces).into_iter().map(job).collect()
}

/// Clears the bit in `open` of each queue that has a perfect clear.
pub fn strike<R: Rows>(
    problem: &Problem,
    queues: &Queues,
    open: &[AtomicU64],
    budget: &Budget,
) -> Result<(), Stop> {
    let tiler = Tiler::new(problem);
    let workers = PerThread::new(|| Worker::<R>::new(problem, budget));
    let (mut jobs, mut fuel) = (jobs(problem, queues, &tiler), FIRST_TURN);
    while !jobs.is_empty() {
        let unsolved: u64 =
            open.iter().map(|bits| u64::from(bits.load(Relaxed).count_ones())).sum();
        budget.begin(format!("{unsolved} queues have no solution yet"), jobs.len() as u64);
        jobs.par_iter_mut().try_for_each(|job| {
            let wanted = queues.holding(job.bag, |block| open[block].load(Relaxed));
            let mut lease = budget.lease();
            lease.resize(2 * size_of_val(&wanted[..]))?;
            job.cursors.par_iter_mut().try_for_each_with(wanted, |wanted, slot| {
                let Some(cursor) = slot else { return Ok(()) };
                let turn = Turn { tiler: &tiler, queues, open, budget };
                if !workers.mine().take_turn(&turn, cursor, wanted, fuel)? {
                    *slot = None;
                }
                Ok(())
            })?;
            job.cursors.retain(Option::is_some);
            budget.advance(1);
            Ok(())
        })?;
        jobs.retain(|job| !job.cursors.is_empty());
        fuel *= 2;
    }
    Ok(())
}

pub fn solve<R: Rows>(
    problem: &Problem,
    queue: &[Piece],
    budget: &Budget,
) -> Result<Option<Vec<Play>>, Stop> {
    let (tiler, queues, open) = (Tiler::new(problem), Queues::single(queue), [AtomicU64::new(1)]);
    let turn = Turn { tiler: &tiler, queues: &queues, open: &open, budget };
    let mut worker = Worker::<R>::new(problem, budget);
    let mut cursors: Vec<Cursor> =
        jobs(problem, &queues, &tiler).into_iter().flat_map(|job| job.cursors).flatten().collect();
    let (mut wanted, mut fuel) = (vec![Share { block: 0, bits: 1 }], FIRST_TURN);
    while !cursors.is_empty() {
        for mut cursor in std::mem::take(&mut cursors) {
            let goes_on = worker.take_turn(&turn, &mut cursor, &mut wanted, fuel)?;
            if wanted.is_empty() {
                return Ok(worker.cover.line(&mut worker.orders, queue)?.map(|(_, plays)| plays));
            }
            cursors.extend(goes_on.then_some(cursor));
        }
        fuel *= 2;
    }
    Ok(None)
}

struct Turn<'a> {
    tiler: &'a Tiler,
    queues: &'a Queues,
    open: &'a [AtomicU64],
    budget: &'a Budget,
}

impl<'a, R: Rows> Worker<'a, R> {
    fn new(problem: &'a Problem, budget: &'a Budget) -> Self {
        let orders = Orders::new(&problem.reach, R::of_board(&problem.board), false);
        Worker {
            orders,
            cover: Cover::new(problem.hold, budget),
            leads: Leads::new(),
            lease: budget.lease(),
        }
    }

    /// Returns whether the cursor needs another turn.
    fn take_turn(
        &mut self,
        turn: &Turn,
        cursor: &mut Cursor,
        wanted: &mut Vec<Share>,
        fuel: u64,
    ) -> Result<bool, Stop> {
        let mut meter = turn.budget.meter();
        for _ in 0..fuel.div_ceil(SIP) {
            let mut sip = fuel.min(SIP);
            meter.flush()?;
            // Room for the table to double; if there is none, it starts again.
            if !self.lease.try_resize(3 * self.leads.allocation_size()) {
                self.leads = Leads::new();
            }
            while !wanted.is_empty() {
                let before = sip;
                let step = turn.tiler.step(cursor, &mut self.leads, &mut sip);
                meter.add(before - sip)?;
                match step {
                    Step::Tiling(parts) => self.orders.load(parts),
                    Step::OutOfFuel => break,
                    Step::Done => return Ok(false),
                }
                let mut covers_any = false;
                self.cover.each_of_tiling(&mut self.orders, turn.queues, wanted, &mut |share| {
                    turn.open[share.block as usize].fetch_and(!share.bits, Relaxed);
                    covers_any = true;
                })?;
                if covers_any {
                    wanted.retain_mut(|share| {
                        share.bits &= turn.open[share.block as usize].load(Relaxed);
                        share.bits != 0
                    });
                }
            }
            if wanted.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
