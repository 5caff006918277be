//! Exact set cover: the fewest columns that meet every row.
//!
//! Local search finds good covers, and branch and bound proves that none is smaller. Each node
//! bounds both sides of several branches at once, and takes the branch that gains most on both.

mod bound;
mod lists;
mod local;
mod node;

use std::collections::BTreeSet;

use minolab_search::{Budget, Meter, Stop};

use self::bound::Probe;
pub use self::lists::Lists;
use self::node::{Fate, Node};

/// Steps of the bound at the root, and at a node that starts from its parent's prices.
const ROOT_STEPS: usize = 400;
const NODE_STEPS: usize = 40;
/// Ties can take many times as long as the proof, so unless they are asked for they get this much.
const NODES_FOR_TIES: usize = 200;

/// The smallest covers met so far.
pub struct Covers {
    /// Sorted, all of one size, and at most one more than is wanted.
    pub sets: BTreeSet<Vec<u32>>,
    size: usize,
    wanted: usize,
    /// No cover is smaller.
    pub lower_bound: usize,
}

impl Covers {
    /// Starts from any cover.
    pub fn new(mut first: Vec<u32>, wanted: usize) -> Covers {
        first.sort_unstable();
        Covers { size: first.len(), sets: BTreeSet::from([first]), wanted, lower_bound: 0 }
    }

    /// Whether more are known than are wanted.
    fn overflow(&self) -> bool {
        self.sets.len() > self.wanted
    }

    fn offer(&mut self, mut cover: Vec<u32>, budget: &Budget) {
        if cover.len() < self.size {
            self.size = cover.len();
            self.sets.clear();
            budget.note(format!("{} solutions are enough", self.size));
        }
        if cover.len() == self.size && !self.overflow() {
            cover.sort_unstable();
            self.sets.insert(cover);
        }
    }
}

/// Makes `covers` the smallest, and returns whether it holds every cover of that size. Each row
/// lists its columns in order, and none is empty.
pub fn solve(
    rows: Lists,
    columns: usize,
    covers: &mut Covers,
    needs_ties: bool,
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut search =
        Search { covers, lists_ties: false, nodes_left: usize::MAX, meter: budget.meter(), budget };
    let mut lease = budget.lease();
    let whole = Node::new(rows, columns);
    lease.resize(whole.bytes())?;
    let Some(root) = whole.decided(vec![Fate::Open; columns]) else { return Ok(false) };
    drop(whole);
    let mut root = root.without_implied_rows(&mut search.meter)?;
    local::search(&root, search.covers, budget)?;
    if !root.is_covered() {
        let probe = Probe::new(&root).run(ROOT_STEPS, usize::MAX, budget)?;
        search.covers.lower_bound = root.chosen.len() + probe.bound();
        probe.warm(&mut root, 0);
    }
    search.branch(root.clone())?;
    search.covers.lower_bound = search.covers.size;
    search.lists_ties = true;
    search.nodes_left = if needs_ties { usize::MAX } else { NODES_FOR_TIES };
    search.branch(root)?;
    Ok(!search.has_ended())
}

struct Search<'a> {
    covers: &'a mut Covers,
    /// Whether covers as large as the best are wanted, and not only smaller ones.
    lists_ties: bool,
    nodes_left: usize,
    meter: Meter<'a>,
    budget: &'a Budget,
}

impl Search<'_> {
    fn has_ended(&self) -> bool {
        self.nodes_left == 0 || (self.lists_ties && self.covers.overflow())
    }

    /// How many more columns a wanted cover can take.
    fn room(&self, node: &Node) -> Option<usize> {
        if self.has_ended() {
            return None;
        }
        self.covers.size.checked_sub(node.chosen.len() + usize::from(!self.lists_ties))
    }

    fn branch(&mut self, mut node: Node) -> Result<(), Stop> {
        let mut lease = self.budget.lease();
        lease.resize(node.bytes())?;
        while let Some(room) = self.room(&node) {
            if node.is_covered() {
                self.covers.offer(node.chosen, self.budget);
                break;
            }
            self.nodes_left -= 1;
            node = node.without_implied_rows(&mut self.meter)?;
            let probe = Probe::new(&node).run(NODE_STEPS, room, self.budget)?;
            let mut sides = Vec::new();
            for (lane, mut fates) in probe.sides(room) {
                if !self.lists_ties {
                    probe.drop_weaker_columns(&mut fates);
                }
                probe.warm(&mut node, lane);
                sides.extend(node.decided(fates));
            }
            drop(probe);
            let Some(last) = sides.pop() else { break };
            node = last;
            sides.into_iter().try_for_each(|side| self.branch(side))?;
        }
        Ok(())
    }
}
