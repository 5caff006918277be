//! The queues, sorted by their best scores.

use std::collections::BTreeMap;

use minolab_search::{Budget, Stop};

use super::{Scoring, graphs};
use crate::per_thread::PerThread;
use crate::{Problem, QueueSet, Queues, SplitPlacement};

/// For each score, the queues whose best it is. No set is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Levels(pub BTreeMap<u64, QueueSet>);

/// Scores a tiling for some queues, and says whether any of them can play it.
type Offer<'a> = dyn Fn(&[SplitPlacement], &QueueSet) -> Result<bool, Stop> + Sync + 'a;

impl Levels {
    /// The best scores of the tilings that `search` offers, or of those until it stopped.
    pub(super) fn gather(
        problem: &Problem,
        queues: &Queues,
        scoring: Scoring,
        budget: &Budget,
        search: impl FnOnce(&Offer) -> Result<(), Stop>,
    ) -> (Levels, Option<Stop>) {
        let mut lease = budget.lease();
        if let Err(stop) = lease.resize(queues.census_bytes() + 2 * queues.set_bytes()) {
            return (Levels::default(), Some(stop));
        }
        let graphs = graphs(problem, queues, scoring, budget);
        let made = PerThread::new(|| (BTreeMap::<u64, QueueSet>::new(), budget.lease()));
        let outcome = search(&|parts, among| {
            let (mut graph, (made, lease)) = (graphs.mine(), &mut *made.mine());
            let mut is_played = false;
            graph.load(parts)?;
            graph.each_score(among, |score, first, words| {
                let set = made.entry(score).or_insert_with(|| queues.none());
                set.0[first..].iter_mut().zip(words).for_each(|(known, word)| *known |= word);
                is_played = true;
            })?;
            lease.resize(made.len() * queues.set_bytes())?;
            Ok(is_played)
        });

        let mut levels = BTreeMap::<u64, QueueSet>::new();
        for (score, set) in made.into_inner().flat_map(|(made, _)| made) {
            levels.entry(score).or_default().add(&set);
        }
        let mut better = queues.none();
        for set in levels.values_mut().rev() {
            *set = std::mem::take(set).without(&better);
            better.add(set);
        }
        levels.retain(|_, set| !set.is_empty());
        (Levels(levels), outcome.err())
    }

    /// How many queues have a perfect clear.
    pub fn success(&self) -> u64 {
        self.0.values().map(QueueSet::count).sum()
    }

    /// The sum of their best scores.
    pub fn sum(&self) -> u64 {
        self.0.iter().map(|(score, set)| score * set.count()).sum()
    }

    /// Their mean best score, unless there are none.
    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.sum() as f64 / self.success() as f64)
    }
}
