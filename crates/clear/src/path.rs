//! Every solution of a perfect clear, with the queues that it covers.

use std::cell::LazyCell;
use std::cmp::Reverse;

use itertools::Itertools;
use minolab_search::{Budget, Checked, Crew, Lease, Stop};
use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;
use rayon::prelude::*;

use crate::build::PLAY_BYTES;
use crate::checker::WRONG;
use crate::per_thread::PerThread;
use crate::queues::BlockMask;
use crate::tiling::{Cover, Cursor, Orders, SplitPlacement, Step, Tiler, Viable};
use crate::{Bag, Checker, Problem, QueueSet, Queues};

/// Parts tried between two looks at the budget.
const SIP: u64 = 2048;

/// A tiling that at least one queue can play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// In an order that the first queue covered can deal and play.
    pub parts: Checked<Vec<SplitPlacement>>,
    pub cover: QueueSet,
    /// The size of `cover`.
    pub covered: u64,
}

impl Solution {
    /// That of a board whose lines are full already.
    fn of_no_pieces(queues: &Queues) -> Solution {
        Solution { parts: Checked::default(), cover: queues.all(), covered: queues.total() }
    }

    pub fn bag(&self) -> Bag {
        self.parts.iter().map(|part| part.piece).collect()
    }

    pub fn order(&self) -> Vec<Piece> {
        self.parts.iter().map(|part| part.piece).collect()
    }
}

/// The solutions, widest cover first, in an order that is the same on every run. If the budget
/// ends the search, those found so far. The problem must pass [`Problem::check_listable`].
pub fn solutions(
    problem: &Problem,
    queues: &Queues,
    budget: &Budget,
) -> (Vec<Solution>, Option<Stop>) {
    if problem.pieces == 0 {
        return (vec![Solution::of_no_pieces(queues)], None);
    }
    let search = if problem.rows <= 6 { search::<u64> } else { search::<u128> };
    let (mut found, stop) = budget.install(|| search(problem, queues, budget));
    sort(&mut found);
    (found, stop)
}

/// Puts the widest cover first, and the rest in an order that is the same on every run.
pub fn sort(found: &mut [Solution]) {
    found.sort_unstable_by(|a, b| {
        (Reverse(a.covered), &a.parts).cmp(&(Reverse(b.covered), &b.parts))
    });
}

/// Finds the solutions of each unit, and files what `store` makes of them.
///
/// Each bag's first parts are dealt into the same number of slices, and a unit is a run of slices.
pub fn in_units<T>(
    problem: &Problem,
    queues: &Queues,
    crew: &Crew<T>,
    store: impl Fn(Vec<Solution>) -> T + Sync,
) {
    if problem.pieces == 0 {
        for unit in crew.in_turn() {
            let only = (unit.index == 0).then(|| Solution::of_no_pieces(queues));
            crew.finish(unit, store(only.into_iter().collect()));
        }
        return;
    }
    let search = if problem.rows <= 6 { search_units::<u64, T> } else { search_units::<u128, T> };
    crew.budget.install(|| search(problem, queues, crew, &store));
}

/// The indices of the sets that no other one contains, and of the first of any that are equal.
/// For the covers of all solutions, these are solution-finder's minimal ones. If the budget ends
/// the work, only the widest of them.
pub fn maximal<'a>(sets: impl IntoIterator<Item = &'a QueueSet>, budget: &Budget) -> Vec<usize> {
    let widest_first =
        sets.into_iter().enumerate().sorted_by_cached_key(|(_, set)| Reverse(set.count()));
    let mut kept: Vec<(usize, &QueueSet)> = Vec::new();
    let mut meter = budget.meter();
    for (index, set) in widest_first {
        if meter.add((kept.len() + set.0.len() / 4) as u64 / 64).is_err() {
            break;
        }
        // Nearly every wider set already misses a queue of the first block, so look there first.
        let first = set.0.iter().position(|&bits| bits != 0).unwrap_or(0);
        if !kept
            .iter()
            .any(|(_, wider)| set.0[first] & !wider.0[first] == 0 && set.is_subset(wider))
        {
            kept.push((index, set));
        }
    }
    kept.into_iter().map(|(index, _)| index).collect()
}

struct Worker<'a, R> {
    orders: Orders<'a, R>,
    cover: Cover<'a>,
    viable: Viable<'a>,
    checker: Checker,
    found: Vec<Solution>,
    lease: Lease<'a>,
}

fn search<R: Rows>(
    problem: &Problem,
    queues: &Queues,
    budget: &Budget,
) -> (Vec<Solution>, Option<Stop>) {
    let mut lease = budget.lease();
    if let Err(stop) = lease.resize(queues.cover_bytes()) {
        return (Vec::new(), Some(stop));
    }
    let tiler = problem.tiler();
    let workers = PerThread::new(|| Worker::<R>::new(problem, budget));
    let bags = queues.playable_bags(problem.pieces);
    budget.begin("tiling with each bag of pieces", bags.len() as u64);
    let outcome = bags.into_par_iter().try_for_each(|bag| {
        let wanted = queues.containing(bag, |_| u64::MAX);
        let cursors = tiler.cursors(bag).into_par_iter();
        cursors.try_for_each(|cursor| {
            workers.mine().exhaust(&tiler, cursor, queues, &wanted, budget)
        })?;
        budget.advance(1);
        Ok(())
    });
    (workers.into_inner().flat_map(|worker| worker.found).collect(), outcome.err())
}

fn search_units<R: Rows, T>(
    problem: &Problem,
    queues: &Queues,
    crew: &Crew<T>,
    store: &(dyn Fn(Vec<Solution>) -> T + Sync),
) {
    let budget = crew.budget;
    let mut lease = budget.lease();
    if lease.resize(queues.cover_bytes()).is_err() {
        return;
    }
    let (tiler, bags) = (problem.tiler(), queues.playable_bags(problem.pieces));
    let workers = PerThread::new(|| Worker::<R>::new(problem, budget));
    crew.side_by_side(|unit| {
        let (mut worker, slices) = (workers.mine(), unit.of.div_ceil(bags.len().max(1)));
        for slice in unit.span((bags.len() * slices) as u64) {
            let bag = bags[slice as usize / slices];
            let cursors = tiler.cursors(bag).into_iter().skip(slice as usize % slices);
            let wanted = LazyCell::new(|| queues.containing(bag, |_| u64::MAX));
            for cursor in cursors.step_by(slices) {
                worker.exhaust(&tiler, cursor, queues, &wanted, budget).ok()?;
            }
        }
        let mut found = std::mem::take(&mut worker.found);
        sort(&mut found);
        Some(store(found))
    });
}

impl<'a, R: Rows> Worker<'a, R> {
    fn new(problem: &'a Problem, budget: &'a Budget) -> Self {
        Worker {
            orders: Orders::new(&problem.reach, R::of_board(&problem.board), true),
            cover: Cover::new(problem.hold, budget),
            viable: Viable::new(budget),
            checker: problem.checker(),
            found: Vec::new(),
            lease: budget.lease(),
        }
    }

    fn exhaust(
        &mut self,
        tiler: &Tiler,
        mut cursor: Cursor,
        queues: &Queues,
        wanted: &[BlockMask],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut meter = budget.meter();
        loop {
            let mut fuel = SIP;
            let step = tiler.step(&mut cursor, &mut self.viable, &mut fuel);
            meter.add(SIP - fuel)?;
            match step {
                Step::Tiling(parts) => self.orders.load(parts),
                Step::OutOfFuel => continue,
                Step::Done => return Ok(()),
            }
            if self.orders.can_finish(0) {
                self.keep_if_covering(queues, wanted)?;
                meter.add(queues.blocks() as u64 / 64)?;
            }
        }
    }

    fn keep_if_covering(&mut self, queues: &Queues, wanted: &[BlockMask]) -> Result<(), Stop> {
        let mut cover = queues.none();
        let mut keep = |mask: BlockMask| cover.0[mask.block as usize] = mask.bits;
        self.cover.each_of_tiling(&mut self.orders, queues, wanted, &mut keep)?;
        let Some(queue) = queues.list(&cover).next() else { return Ok(()) };
        let Some((parts, _)) = self.cover.line(&mut self.orders, &queue)? else {
            return Ok(());
        };
        let each = queues.set_bytes() + PLAY_BYTES * parts.len();
        self.lease.resize((self.found.len() + 1) * each)?;
        let parts = self.checker.perfect_clear(&queue, parts).expect(WRONG);
        self.found.push(Solution { parts, covered: cover.count(), cover });
        Ok(())
    }
}
