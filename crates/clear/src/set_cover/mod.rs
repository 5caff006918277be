//! Minimum set cover, solved exactly: the fewest columns of a 0-1 matrix that cover every row.
//!
//! Local search finds good covers, and branch and bound proves that none is smaller. Each node
//! chooses its column by strong branching under a Lagrangian bound.

mod bound;
mod covers;
mod lists;
mod local;
mod node;

use minolab_search::{Budget, Meter, Stop};

use self::bound::Probe;
pub use self::covers::Covers;
pub use self::lists::Lists;
use self::node::{Decision, Node};

/// Primal-dual steps at the root, and at a node, which is warm-started from its parent.
const ROOT_STEPS: usize = 400;
const NODE_STEPS: usize = 40;
/// Listing ties can take many times as long as the proof, so unless they are asked for it stops
/// after this many nodes.
const NODES_FOR_TIES: usize = 200;

/// Shrinks `covers` to the minimum size, and returns whether it then holds every cover of that
/// size. Each row lists its columns in order, and none is empty.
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
    let Some(root) = whole.decided(vec![Decision::Open; columns]) else { return Ok(false) };
    drop(whole);
    let mut root = root.without_dominated_rows(&mut search.meter)?;
    local::search(&root, search.covers, budget)?;
    if !root.is_covered() {
        let probe = Probe::new(&root).run(ROOT_STEPS, usize::MAX, budget)?;
        search.covers.lower_bound = root.chosen.len() + probe.bound();
        probe.warm_start(&mut root, 0);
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
        self.nodes_left == 0 || (self.lists_ties && self.covers.has_enough())
    }

    /// How many more columns the node may take and still beat the incumbent, or tie with it when
    /// ties are being listed.
    fn slack(&self, node: &Node) -> Option<usize> {
        if self.has_ended() {
            return None;
        }
        self.covers.size.checked_sub(node.chosen.len() + usize::from(!self.lists_ties))
    }

    fn branch(&mut self, mut node: Node) -> Result<(), Stop> {
        let mut lease = self.budget.lease();
        lease.resize(node.bytes())?;
        while let Some(slack) = self.slack(&node) {
            if node.is_covered() {
                self.covers.offer(node.chosen, self.budget);
                break;
            }
            self.nodes_left -= 1;
            node = node.without_dominated_rows(&mut self.meter)?;
            let probe = Probe::new(&node).run(NODE_STEPS, slack, self.budget)?;
            let mut children = Vec::new();
            for (lane, mut decisions) in probe.children(slack) {
                if !self.lists_ties {
                    probe.drop_dominated_columns(&mut decisions);
                }
                probe.warm_start(&mut node, lane);
                children.extend(node.decided(decisions));
            }
            drop(probe);
            let Some(last) = children.pop() else { break };
            node = last;
            children.into_iter().try_for_each(|child| self.branch(child))?;
        }
        Ok(())
    }
}
