//! The queues that solution-finder credits a solution with. Those are all that hold can make of the
//! pattern's, not only the pattern's own.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use minolab_clear::Problem;
use minolab_clear::build::{Build, Builder, orders_of};
use minolab_input::Error;
use minolab_search::Lease;
use minolab_tetris::Piece;

use super::Found;
use crate::hold::{handlings, source, spellings};
use crate::job::unfinished;
use crate::sheet::gather;

/// A queue's letters, and their place in a list or a map.
const QUEUE_BYTES: usize = 80;

pub struct Credit {
    /// The orders in which the solution can be played.
    pub orders: Vec<String>,
    /// Those that the pattern can deal.
    pub given_orders: Vec<String>,
    pub queues: BTreeSet<String>,
}

fn spelled(queue: &[Piece]) -> String {
    queue.iter().map(|piece| piece.letter()).collect()
}

impl Found<'_> {
    /// The credit of each solution, in `memory`.
    pub(super) fn credits(&self, memory: &mut Lease) -> Result<Vec<Credit>, Error> {
        let Problem { given, reach, hold, pieces, .. } = &self.problem;
        let (mut builder, dealt) = (Builder::new(given, reach, self.budget), self.queues.length());
        let handlings =
            if *hold { handlings(dealt, *pieces, true) } else { vec![((0..*pieces).collect(), 0)] };
        // Hold can bring one piece forward from beyond those that a solution sees.
        let longer = self.pattern.compile(self.pattern.length().min(dealt + 1))?;
        let (mut sources, mut is_dealt) = (HashMap::new(), HashMap::new());
        let mut make_room = |queues: usize| {
            let bytes = memory.bytes().saturating_add(queues.saturating_mul(QUEUE_BYTES));
            self.budget.check().and_then(|()| memory.resize(bytes)).map_err(unfinished)
        };
        let credit = |build: &Build| {
            let all = orders_of(build.bag())?;
            let playable = builder
                .cover_keeping(&build.parts, &all, false, reach, self.demands)
                .map_err(unfinished)?;
            make_room(playable.count() as usize)?;
            let orders = gather(all.list(&playable).map(|order| spelled(&order)), self.budget)?;
            let mut credit = Credit { orders, given_orders: Vec::new(), queues: BTreeSet::new() };
            for order in all.list(&playable).filter(|order| self.queues.can_deal(order, *hold)) {
                let before = credit.queues.len() + is_dealt.len();
                credit.given_orders.push(spelled(&order));
                let mut found = 0;
                let sources: &Vec<String> = sources.entry(order).or_insert_with_key(|order| {
                    let all = handlings
                        .iter()
                        .flat_map(|(places, _)| spellings(&source(order, places, dealt)));
                    let kept = all.filter(|queue| {
                        *is_dealt
                            .entry(queue.clone())
                            .or_insert_with(|| longer.can_deal(queue, *hold))
                    });
                    kept.map(|queue| spelled(&queue)).inspect(|_| found += 1).collect()
                });
                credit.queues.extend(sources.iter().cloned());
                make_room(1 + found + credit.queues.len() + is_dealt.len() - before)?;
            }
            Ok(credit)
        };
        self.builds.iter().map(credit).collect()
    }

    /// The older minimal solutions, which compare credits.
    pub(super) fn maximal_by_credit(&self) -> Result<Vec<usize>, Error> {
        let (mut memory, mut kept) = (self.budget.lease(), Vec::<usize>::new());
        let credits = self.credits(&mut memory)?;
        for index in (0..credits.len()).sorted_by_key(|&index| Reverse(credits[index].queues.len()))
        {
            self.budget.check().map_err(unfinished)?;
            if !kept.iter().any(|&wider| credits[index].queues.is_subset(&credits[wider].queues)) {
                kept.push(index);
            }
        }
        Ok(kept)
    }
}
