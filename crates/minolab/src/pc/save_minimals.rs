//! The fewest solutions for each of many saves, from one listing of the solutions.

use itertools::Itertools;
use minolab_clear::minimals::smallest_sets;
use minolab_clear::path::Solution;
use minolab_clear::saves::{BySave, Saves};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::GuidePage;
use super::guide::pages_of;
use super::problem::Prepared;
use super::solution::union;
use super::wishes::granting;

/// A smallest set of solutions that make a save wherever one solution can.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveMinimals {
    /// The size of the set.
    pub count: usize,
    /// No smaller set covers the queues.
    pub lower_bound: usize,
    /// Whether `count` is proved to be the fewest.
    pub optimal: bool,
    /// The queues that the set covers.
    pub success: u64,
    /// Its solutions. Each adds as many queues as any later one would.
    pub solutions: Vec<GuidePage>,
    /// The same as one fumen, with the rates as comments. Nothing if there is no solution.
    pub fumen: Option<String>,
}

impl SaveMinimals {
    /// `found` are all the solutions. Nothing if a limit is reached before the set cover begins.
    pub(super) fn of(
        prepared: &Prepared,
        found: &[Solution],
        saves: &Saves,
        wanted: &BySave,
        budget: &Budget,
    ) -> Option<SaveMinimals> {
        let mut lease = budget.lease();
        lease.resize(found.len() * prepared.queues.set_bytes()).ok()?;
        let granted = granting(found.iter().cloned(), saves, wanted, budget);
        budget.check().ok()?;
        let covers = granted.iter().map(|solution| &solution.cover).collect_vec();
        let best = smallest_sets(&covers, None, budget);
        let set = best.sets[0].iter().map(|&index| &granted[index]).collect_vec();
        let success = union(set.iter().map(|solution| &solution.cover)).count();
        let (solutions, fumen) = pages_of(prepared, &set, Some(saves), budget);
        Some(SaveMinimals {
            count: set.len(),
            lower_bound: best.lower_bound,
            optimal: best.lower_bound == set.len() && success == union(wanted.values()).count(),
            success,
            solutions,
            fumen,
        })
    }
}
