//! The order in which solutions are best learned.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use minolab_search::Budget;

use crate::QueueSet;

/// The indices of up to `most` covers, each with the queues that it and those before it hold. Each
/// adds as many queues as any that is left, and ties go to the earlier. If the budget ends the
/// work, the rest are in no such order.
pub fn greedy_order(covers: &[&QueueSet], most: usize, budget: &Budget) -> Vec<(usize, u64)> {
    // A cover's gain only shrinks, so one that is still on top when it is counted again is the best.
    let mut gains: BinaryHeap<_> =
        covers.iter().enumerate().map(|(index, cover)| (cover.count(), Reverse(index))).collect();
    let (mut order, mut union, mut covered) = (Vec::new(), QueueSet::default(), 0);
    let (mut meter, mut has_time) = (budget.meter(), budget.stopped().is_none());
    while order.len() < most
        && let Some((_, Reverse(index))) = gains.pop()
    {
        let gain = covers[index].clone().without(&union).count();
        has_time = has_time && meter.add(1 + union.0.len() as u64 / 64).is_ok();
        if has_time && gains.peek().is_some_and(|&next| next > (gain, Reverse(index))) {
            gains.push((gain, Reverse(index)));
        } else {
            union.add(covers[index]);
            covered += gain;
            order.push((index, covered));
        }
    }
    order
}
