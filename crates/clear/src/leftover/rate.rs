//! The rate of each setup, from the solutions that its cuts give it.

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;
use minolab_search::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::Choice;
use super::cuts::{Cut, Cuts};
use crate::per_thread::PerThread;
use crate::queues::BlockMask;
use crate::tiling::{Cover, Orders};
use crate::{Bag, Problem, QueueSet};

/// The queues that have a perfect clear, of so many. Rates compare as fractions.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub success: u64,
    pub total: u64,
}

impl Ord for Rate {
    fn cmp(&self, other: &Rate) -> Ordering {
        let cross = |a: &Rate, b: &Rate| u128::from(a.success) * u128::from(b.total);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Rate {
    fn partial_cmp(&self, other: &Rate) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Rate {
    fn eq(&self, other: &Rate) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Rate {}

pub(super) struct Rated<'a> {
    pub cuts: &'a [Cut],
    pub rate: Rate,
    /// The successes among the queues of each of its choice's openings.
    pub by_opening: Box<[u64]>,
}

impl Rated<'_> {
    pub fn choice(&self) -> usize {
        self.cuts[0].choice.into()
    }

    pub fn board(&self) -> u64 {
        self.cuts[0].board
    }
}

/// The setups, best first. If the budget ends the search, those rated so far.
pub(super) fn rate_all<'a>(
    cuts: &'a Cuts,
    choices: &[Choice],
    empty: &Problem,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Rated<'a>>, Stop> {
    let count = cuts.by_setup().count();
    let openings = choices.iter().map(|choice| choice.openings.len()).max().unwrap_or(0);
    lease.resize(count * (3 * size_of::<Rated>() + size_of::<u64>() * openings))?;
    // Those with the most solutions are likely the best, which a stopped search should have.
    let setups = cuts.by_setup().sorted_by_key(|cuts| Reverse(cuts.len())).collect_vec();
    budget.begin("rating each setup", count as u64);
    let workers = PerThread::new(|| {
        (Orders::new(&empty.reach, 0u64, false), Cover::new(empty.hold, budget), budget.meter())
    });
    let rate = |own: &'a [Cut]| {
        let (orders, cover, meter) = &mut *workers.mine();
        meter.add(own.len() as u64).and_then(|()| budget.stopped().map_or(Ok(()), Err)).ok()?;
        let choice = &choices[usize::from(own[0].choice)];
        let solved = solved(cuts, own, choice, orders, cover).ok()?;
        budget.advance(1);
        Some(Rated {
            cuts: own,
            rate: Rate { success: solved.count(), total: choice.queues.total() },
            by_opening: choice.openings.iter().map(|at| solved.count_shared(&at.queues)).collect(),
        })
    };
    let mut rated: Vec<Rated> = setups.into_iter().par_bridge().filter_map(rate).collect();
    rated.par_sort_unstable_by_key(|setup| (Reverse(setup.rate), setup.choice(), setup.board()));
    Ok(rated)
}

fn solved(
    cuts: &Cuts,
    own: &[Cut],
    choice: &Choice,
    orders: &mut Orders<u64>,
    cover: &mut Cover,
) -> Result<QueueSet, Stop> {
    // Each way to build the board has the same solutions, so one way's are enough.
    let setup = cuts.setup(&own[0]).collect_vec();
    orders.restart(setup.iter().fold(0, |board, part| board | part.area::<u64>()));
    let mut unsolved = choice.queues.all();
    let (mut rest, mut bag, mut wanted) = (Vec::new(), Bag::EMPTY, Vec::<BlockMask>::new());
    for cut in own.iter().filter(|cut| cuts.setup(cut).eq(setup.iter().copied())) {
        rest.clear();
        rest.extend(cuts.rest(cut));
        // The cuts come bag by bag.
        if std::mem::replace(&mut bag, rest.iter().map(|part| part.piece).collect()) != bag {
            wanted = choice.queues.containing(bag, |block| unsolved.0[block]);
        }
        if wanted.is_empty() {
            continue;
        }
        orders.load(&rest);
        cover.each_of_tiling(orders, &choice.queues, &wanted, &mut |mask| {
            unsolved.0[mask.block as usize] &= !mask.bits;
        })?;
        wanted.retain_mut(|mask| {
            mask.bits &= unsolved.0[mask.block as usize];
            mask.bits != 0
        });
    }
    Ok(choice.queues.all().without(&unsolved))
}
