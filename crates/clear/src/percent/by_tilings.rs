//! Each tiling strikes off the queues that it covers.
//!
//! The searches are dovetailed: each pair of a bag and a first part gets a turn in each round, and
//! the turns double in length. So easy queues are solved by the first tilings of any bag, and a bag
//! is searched to the end only for queues that have no solution.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use minolab_search::{Budget, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, Play};
use rayon::prelude::*;

use crate::per_thread::PerThread;
use crate::queues::BlockMask;
use crate::tiling::{Cover, Cursor, Orders, Step, Tiler, Viable};
use crate::{Bag, Problem, Queues};

const FIRST_FUEL: u64 = 32;
/// Parts tried between two checks of the budget.
const FUEL_PER_CHECK: u64 = 2048;

struct Worker<'a, R> {
    orders: Orders<'a, R>,
    cover: Cover<'a>,
    viable: Viable<'a>,
}

struct Job {
    bag: Bag,
    cursors: Vec<Option<Cursor>>,
}

fn jobs(problem: &Problem, queues: &Queues, tiler: &Tiler) -> Vec<Job> {
    let job = |bag| Job { bag, cursors: tiler.cursors(bag).into_iter().map(Some).collect() };
    queues.playable_bags(problem.pieces).into_iter().map(job).collect()
}

/// Clears the bit in `unsolved` of each queue that has a perfect clear.
pub fn strike_solved<R: Rows>(
    problem: &Problem,
    queues: &Queues,
    unsolved: &[AtomicU64],
    budget: &Budget,
) -> Result<(), Stop> {
    let tiler = problem.tiler();
    let workers = PerThread::new(|| Worker::<R>::new(problem, budget));
    let (mut jobs, mut fuel) = (jobs(problem, queues, &tiler), FIRST_FUEL);
    while !jobs.is_empty() {
        let count: u64 =
            unsolved.iter().map(|bits| u64::from(bits.load(Relaxed).count_ones())).sum();
        budget.begin(format!("{count} queues have no solution yet"), jobs.len() as u64);
        jobs.par_iter_mut().try_for_each(|job| {
            let wanted = queues.containing(job.bag, |block| unsolved[block].load(Relaxed));
            let mut lease = budget.lease();
            lease.resize(2 * size_of_val(&wanted[..]))?;
            job.cursors.par_iter_mut().try_for_each_with(wanted, |wanted, slot| {
                let Some(cursor) = slot else { return Ok(()) };
                let turn = Turn { tiler: &tiler, queues, unsolved, budget };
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
    let (tiler, queues, unsolved) = (problem.tiler(), Queues::single(queue), [AtomicU64::new(1)]);
    let turn = Turn { tiler: &tiler, queues: &queues, unsolved: &unsolved, budget };
    let mut worker = Worker::<R>::new(problem, budget);
    let mut cursors: Vec<Cursor> =
        jobs(problem, &queues, &tiler).into_iter().flat_map(|job| job.cursors).flatten().collect();
    let (mut wanted, mut fuel) = (vec![BlockMask { block: 0, bits: 1 }], FIRST_FUEL);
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
    unsolved: &'a [AtomicU64],
    budget: &'a Budget,
}

impl<'a, R: Rows> Worker<'a, R> {
    fn new(problem: &'a Problem, budget: &'a Budget) -> Self {
        let orders = Orders::new(&problem.reach, R::of_board(&problem.board), false);
        Worker { orders, cover: Cover::new(problem.hold, budget), viable: Viable::new(budget) }
    }

    /// Returns whether the cursor needs another turn.
    fn take_turn(
        &mut self,
        turn: &Turn,
        cursor: &mut Cursor,
        wanted: &mut Vec<BlockMask>,
        fuel: u64,
    ) -> Result<bool, Stop> {
        let mut meter = turn.budget.meter();
        for _ in 0..fuel.div_ceil(FUEL_PER_CHECK) {
            let mut fuel_left = fuel.min(FUEL_PER_CHECK);
            meter.flush()?;
            while !wanted.is_empty() {
                let before = fuel_left;
                let step = turn.tiler.step(cursor, &mut self.viable, &mut fuel_left);
                meter.add(before - fuel_left)?;
                match step {
                    Step::Tiling(parts) => self.orders.load(parts),
                    Step::OutOfFuel => break,
                    Step::Done => return Ok(false),
                }
                let mut covers_any = false;
                self.cover.each_of_tiling(&mut self.orders, turn.queues, wanted, &mut |mask| {
                    turn.unsolved[mask.block as usize].fetch_and(!mask.bits, Relaxed);
                    covers_any = true;
                })?;
                if covers_any {
                    wanted.retain_mut(|mask| {
                        mask.bits &= turn.unsolved[mask.block as usize].load(Relaxed);
                        mask.bits != 0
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
