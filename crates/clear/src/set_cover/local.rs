//! Small covers by local search: swap one column for another, with more weight on the rows that
//! stay uncovered. A good first cover is what lets the bound cut.

use itertools::{Itertools, chain};
use minolab_search::{Budget, Dice, Stop};

use super::Covers;
use super::lists::Lists;
use super::node::Node;

const SWAPS_PER_COLUMN: usize = 30;

/// Offers `covers` what it meets while it looks for smaller covers, and then for ties.
pub fn search(node: &Node, covers: &mut Covers, budget: &Budget) -> Result<(), Stop> {
    let (mut walk, mut dice, mut meter) = (Walk::new(node), Dice::new(0), budget.meter());
    let swaps = SWAPS_PER_COLUMN * node.names.len();
    for step in 1..=2 * swaps {
        let seeks_ties = step > swaps;
        if seeks_ties && covers.overflow() {
            break;
        }
        if walk.uncovered.is_empty() {
            let own = walk.chosen.iter().map(|&column| node.names[column]);
            covers.offer(chain(node.chosen.iter().copied(), own).collect(), budget);
        }
        let size = covers.size.saturating_sub(node.chosen.len() + usize::from(!seeks_ties));
        let mut work = 0;
        while walk.uncovered.is_empty() || walk.chosen.len() >= size.max(1) {
            work += walk.drop_cheapest(step);
        }
        work += walk.take_best(dice.pick(&walk.uncovered), step);
        meter.add(1 + work as u64 / 64)?;
    }
    Ok(())
}

struct Walk<'a> {
    rows: &'a Lists,
    met: Lists,
    chosen: Vec<usize>,
    uncovered: Vec<usize>,
    states: Vec<Row>,
    /// The weight that taking each column would cover, or that dropping it would uncover.
    stakes: Vec<u64>,
    moved_at: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Row {
    weight: u64,
    /// How many chosen columns meet it, and their numbers joined by exclusive or.
    times: u32,
    owners: usize,
}

impl Walk<'_> {
    fn new(node: &Node) -> Walk<'_> {
        let met = node.rows.transposed(node.names.len());
        Walk {
            rows: &node.rows,
            chosen: Vec::new(),
            uncovered: (0..node.rows.len()).collect(),
            states: vec![Row { weight: 1, times: 0, owners: 0 }; node.rows.len()],
            stakes: met.iter().map(|rows| rows.len() as u64).collect(),
            moved_at: vec![0; met.len()],
            met,
        }
    }

    /// Returns the work done, as does [`Walk::take_best`].
    fn drop_cheapest(&mut self, step: usize) -> usize {
        let cost =
            |&&at: &&usize| (self.moved_at[at] + 1 == step, self.stakes[at], self.moved_at[at]);
        let column =
            self.chosen.swap_remove(self.chosen.iter().position_min_by_key(cost).unwrap_or(0));
        self.moved_at[column] = step;
        for &row in self.met.get(column) {
            let state = &mut self.states[row as usize];
            (state.times, state.owners) = (state.times - 1, state.owners ^ column);
            if state.times == 1 {
                self.stakes[state.owners] += state.weight;
            } else if state.times == 0 {
                self.uncovered.push(row as usize);
                let others =
                    self.rows.get(row as usize).iter().filter(|&&at| at as usize != column);
                others.for_each(|&at| self.stakes[at as usize] += state.weight);
            }
        }
        self.chosen.len() + self.met.get(column).len()
    }

    /// Covers `row`, and adds weight to those that stay uncovered.
    fn take_best(&mut self, row: usize, step: usize) -> usize {
        let gain =
            |&at: &usize| (self.moved_at[at] != step, self.stakes[at], step - self.moved_at[at]);
        let column = self.rows.get(row).iter().map(|&at| at as usize).max_by_key(gain).unwrap_or(0);
        self.moved_at[column] = step;
        self.chosen.push(column);
        for &row in self.met.get(column) {
            let state = &mut self.states[row as usize];
            if state.times == 1 {
                self.stakes[state.owners] -= state.weight;
            } else if state.times == 0 {
                let others =
                    self.rows.get(row as usize).iter().filter(|&&at| at as usize != column);
                others.for_each(|&at| self.stakes[at as usize] -= state.weight);
            }
            (state.times, state.owners) = (state.times + 1, state.owners ^ column);
        }
        self.uncovered.retain(|&row| self.states[row].times == 0);
        let mut work = self.met.get(column).len();
        for &row in &self.uncovered {
            self.states[row].weight += 1;
            self.rows.get(row).iter().for_each(|&at| self.stakes[at as usize] += 1);
            work += self.rows.get(row).len();
        }
        work
    }
}
