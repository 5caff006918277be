//! What is left for the next perfect clear: the piece not played, and the rest of its bag.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Lease, Stop};

use crate::last_bag::{LastBags, ask_for_bag};
use crate::path::Solution;
pub use crate::wish::Wish;
use crate::{Bag, QueueSet, Queues};

/// For each of some saves, a set of queues.
pub type BySave = BTreeMap<Bag, QueueSet>;

/// The queues, grouped by all the pieces that they and the rest of their bag hold.
pub struct Saves<'a> {
    groups: BTreeMap<Bag, QueueSet>,
    _lease: Lease<'a>,
}

impl<'a> Saves<'a> {
    /// If the budget ends the work, some queues are left out.
    pub fn new(bags: &LastBags, queues: &Queues, budget: &'a Budget) -> Result<Self, Error> {
        let (mut meter, mut lease) = (budget.meter(), budget.lease());
        let mut groups = BTreeMap::<Bag, QueueSet>::new();
        if lease.resize(2 * queues.set_bytes()).is_err() {
            return Ok(Saves { groups, _lease: lease });
        }
        let mut seen = queues.none();
        bags.each_rest(queues, &mut |queue, rest| {
            let Some(place) = queues.find(queue) else { return Ok(true) };
            let pieces = rest.plus(queue[..queues.horizon()].iter().copied().collect());
            if seen.contains(place) {
                if groups.get(&pieces).is_none_or(|group| !group.contains(place)) {
                    return Err(ask_for_bag(&format!(
                        "{} can leave two bags",
                        queue.iter().join("")
                    )));
                }
            } else if groups.contains_key(&pieces)
                || lease.resize((groups.len() + 2) * queues.set_bytes()).is_ok()
            {
                seen.insert(place);
                groups.entry(pieces).or_insert_with(|| queues.none()).insert(place);
            }
            Ok(meter.tick().is_ok())
        })?;
        Ok(Saves { groups, _lease: lease })
    }

    /// For each save, the queues that can make it.
    pub fn by_save(&self, solutions: &[Solution]) -> BySave {
        let mut by_bag: HashMap<Bag, QueueSet> = HashMap::new();
        for solution in solutions {
            by_bag
                .entry(solution.bag())
                .or_insert_with(|| solution.cover.clone())
                .add(&solution.cover);
        }
        let mut by_save = BySave::new();
        for ((bag, cover), (pieces, group)) in by_bag.iter().cartesian_product(&self.groups) {
            let Some(save) = pieces.minus(*bag) else { continue };
            let queues = cover.clone().and(group);
            if !queues.is_empty() {
                by_save.entry(save).or_insert_with(|| queues.clone()).add(&queues);
            }
        }
        by_save
    }

    /// The saves that one solution makes, with its queues for each.
    pub fn of_solution(&self, solution: &Solution) -> BySave {
        self.by_save(std::slice::from_ref(solution))
    }

    /// The queues with which this solution makes a save that is `wanted` for that queue.
    pub fn granted(&self, solution: &Solution, wanted: &BySave) -> QueueSet {
        let (bag, mut granted) = (solution.bag(), QueueSet(vec![0; solution.cover.0.len()]));
        for (pieces, group) in &self.groups {
            if let Some(queues) = pieces.minus(bag).and_then(|save| wanted.get(&save)) {
                granted.add(&queues.clone().and(group));
            }
        }
        granted.and(&solution.cover)
    }
}

/// For each wish, the saves that meet it alone, with those of their queues that can make no save
/// which meets an earlier wish.
pub fn by_priority(wishes: &[Wish], by_save: &BySave) -> Vec<BySave> {
    let mut served = QueueSet::default();
    let tier = |wish: &Wish| {
        let meeting = by_save.iter().filter(|&(&save, _)| wish.is_met(&[save]));
        let left = meeting.map(|(&save, queues)| (save, queues.clone().without(&served)));
        let tier: BySave = left.filter(|(_, queues)| !queues.is_empty()).collect();
        tier.values().for_each(|queues| served.add(queues));
        tier
    };
    wishes.iter().map(tier).collect()
}

/// How many queues have saves that meet the wish. `by_save` is from [`Saves::by_save`].
pub fn meeting(wish: &Wish, by_save: &BySave, budget: &Budget) -> Result<u64, Stop> {
    queues_meeting(wish, by_save, budget).map(|queues| queues.count())
}

/// The queues that [`meeting`] counts.
pub fn queues_meeting(wish: &Wish, by_save: &BySave, budget: &Budget) -> Result<QueueSet, Stop> {
    let mut met = QueueSet(vec![0; by_save.values().next().map_or(0, |set| set.0.len())]);
    let (mut known, mut meter) = (HashMap::<Vec<Bag>, bool>::new(), budget.meter());
    let mut saves = [const { Vec::new() }; 64];
    for block in 0..met.0.len() {
        QueueSet::list_holders(by_save.iter().map(|(&save, set)| (save, set)), block, &mut saves);
        for (bit, saves) in saves.iter().enumerate() {
            if *known.entry_ref(&saves[..]).or_insert_with(|| wish.is_met(saves)) {
                met.insert((block, bit));
            }
        }
        meter.add(64)?;
    }
    Ok(met)
}
