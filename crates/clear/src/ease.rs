//! How easy solutions are to play.
//!
//! A piece needs a *soft drop* if it cannot fall straight into its place, and so must be tucked or
//! turned in under a roof. The fewer of those, the easier.

use itertools::Itertools;
use minolab_search::{Budget, Stop};
use minolab_tetris::engine::Rows;

use crate::path::Solution;
use crate::tiling::Orders;
use crate::{Problem, QueueSet};

/// For each solution, the fewest soft drops of any order in which its pieces can be played.
pub fn soft_drops<'a>(
    problem: &Problem,
    solutions: impl IntoIterator<Item = &'a Solution>,
    budget: &Budget,
) -> Result<Vec<usize>, Stop> {
    let mut orders = Orders::new(&problem.reach, u128::of_board(&problem.board), false);
    let (mut meter, mut seen) = (budget.meter(), Vec::new());
    let fewest = |solution: &Solution| {
        orders.load(&solution.parts);
        let all = (1 << orders.len()) - 1;
        seen.clear();
        seen.resize(all as usize + 1, false);
        // Each round plays all the straight drops that it can, and leaves soft ones to the next.
        let (mut round, mut later, mut drops) = (vec![0], Vec::new(), 0);
        while !round.is_empty() {
            while let Some(played) = round.pop() {
                if played == all {
                    return Ok(drops);
                }
                if std::mem::replace(&mut seen[played as usize], true) {
                    continue;
                }
                meter.tick()?;
                for index in u64::from(orders.playable(played, all)).bits() {
                    let is_straight = orders.effect(played, index).is_straight;
                    (if is_straight { &mut round } else { &mut later }).push(played | 1 << index);
                }
            }
            (round, drops) = (std::mem::take(&mut later), drops + 1);
        }
        Ok(drops)
    };
    solutions.into_iter().map(fewest).collect()
}

/// The set after each member has been swapped for the easiest of `spares` that leaves its union as
/// it is, until no such swap is left or the budget ends.
pub(crate) fn eased(
    mut set: Vec<usize>,
    spares: &[usize],
    covers: &[&QueueSet],
    efforts: &[usize],
    budget: &Budget,
) -> Vec<usize> {
    let (mut meter, mut is_settled) = (budget.meter(), false);
    while !std::mem::replace(&mut is_settled, true) {
        for place in 0..set.len() {
            let member = set[place];
            if efforts[member] == 0 {
                continue;
            }
            if meter
                .add(1 + ((set.len() + spares.len()) * covers[member].0.len()) as u64 / 256)
                .is_err()
            {
                return set;
            }
            let others = set.iter().filter(|&&other| other != member);
            let own = others.fold(covers[member].clone(), |own, &other| own.without(covers[other]));
            let easier = spares.iter().copied().filter(|&spare| efforts[spare] < efforts[member]);
            let fit = easier.filter(|&spare| !set.contains(&spare) && own.is_subset(covers[spare]));
            if let Some(spare) = fit.min_by_key(|&spare| efforts[spare]) {
                (set[place], is_settled) = (spare, false);
            }
        }
    }
    set.into_iter().sorted_unstable().collect()
}
