//! The order in which a beam fills the cells, and the tables for each of them.
//!
//! A partial board is a *record* of 16-bit words. First come the counters of the
//! [potential](super::potential), then the unused copies of each stock as bit fields, and then a
//! slot for the label of each open edge.

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};
use minolab_search::Dice;

use super::potential::{Potential, UNIT};
use crate::shape::{axis_of, opposite};
use crate::solver::problem::Problem;

/// Labels share a counter if there are more than this.
pub(super) const MOST_COUNTERS: usize = 64;
/// A route adds up to this much to the score of each kind, so that routes search different boards.
const JITTER: f64 = 0.01;
/// The share of the rows that is filled column by column at the end, which closes the last edges
/// a few at a time.
const TAIL_SHARE: f64 = 0.34;

/// The four labels of a tile, 16 bits each.
pub(super) type Sides = u64;

pub(super) fn on_side(side: usize, label: u16) -> Sides {
    Sides::from(label) << (16 * side)
}

pub(super) fn label_on(sides: Sides, side: usize) -> u16 {
    (sides >> (16 * side)) as u16
}

/// A kind, as it would lie on some sort of cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub sides: Sides,
    /// What it adds to which counters. Only changes of 0 share a counter.
    pub changes: [u16; 4],
    pub counters: [u8; 4],
    pub kind: u16,
    /// The word of the record with its unused copies, and their bits.
    pub word: u16,
    pub copies: u16,
    pub jitter: u16,
    /// On a torus that is one cell wide or high, a tile touches itself.
    pub own_breaks: u8,
}

/// Candidates by a hash of some of their sides.
pub(super) struct Index {
    /// Those sides.
    pub mask: Sides,
    shift: u32,
    starts: Vec<u32>,
    candidates: Vec<Candidate>,
}

impl Index {
    fn new(mask: Sides, mut candidates: Vec<Candidate>) -> Index {
        let keys = candidates.iter().map(|candidate| candidate.sides & mask).unique().count();
        let buckets = (8 * keys).next_power_of_two().max(2);
        let shift = Sides::BITS - buckets.ilog2();
        let mut index = Index { mask, shift, starts: Vec::new(), candidates: Vec::new() };
        candidates.sort_by_key(|candidate| index.bucket(candidate.sides));
        let start = |at| candidates.partition_point(|each| index.bucket(each.sides) < at) as u32;
        index.starts = (0..=buckets).map(start).collect();
        Index { candidates, ..index }
    }

    #[inline(always)]
    fn bucket(&self, sides: Sides) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let once = (sides & self.mask).wrapping_mul(ODD);
        ((once ^ once >> 32).wrapping_mul(ODD) >> self.shift) as usize
    }

    /// The candidates that have these labels on the sides of the mask, and maybe a few more.
    #[inline(always)]
    pub fn get(&self, sides: Sides) -> &[Candidate] {
        let bucket = self.bucket(sides);
        &self.candidates[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

/// The candidates for all cells of one sort whose earlier neighbours are on the same sides.
pub(super) struct Menu {
    /// The first two of those sides.
    pub keyed: Sides,
    /// By the number of those two that break, an index for each way to choose the others.
    pub tiers: [Vec<Index>; 3],
    candidates: Vec<Candidate>,
    /// Where each kind is among the candidates, counting kinds from the first of those.
    places: Vec<u16>,
}

pub(super) struct Step {
    pub cell: usize,
    pub menu: usize,
    /// The sides that have earlier neighbours.
    pub linked: Sides,
    /// The labels of those whose neighbours are fixed.
    pub fixed: Sides,
    /// A side and a slot for each of the others.
    pub reads: Vec<(usize, usize)>,
    /// Likewise for the sides that later cells will read.
    pub writes: Vec<(usize, usize)>,
    pub links: Vec<usize>,
}

pub(super) struct Route {
    pub steps: Vec<Step>,
    pub menus: Vec<Menu>,
    pub potential: Potential,
    /// The record of the empty board.
    pub empty: Vec<u16>,
    pub counters: usize,
    pub kinds: usize,
    /// For each axis, the counter of each label.
    counter_of: [Vec<u8>; 2],
}

impl Route {
    pub fn new(problem: &Problem, dice: &mut Dice) -> Route {
        let per_axis = if problem.turns { 0 } else { problem.labels };
        let counters = (problem.labels + per_axis).min(MOST_COUNTERS);
        let counter_of = [0, per_axis].map(|first| {
            (first..first + problem.labels).map(|at| (at % counters) as u8).collect_vec()
        });
        let counter = |kind, side| counter_of[axis_of(side)][problem.label(kind, side)];

        let mut empty = vec![0; counters];
        let (mut fields, mut used) = (vec![(0, 0); problem.kinds.len()], u16::BITS);
        for stock in problem.stocks() {
            let bits = problem.copies(stock).ilog2() + 1;
            if used + bits > u16::BITS {
                empty.push(0);
                used = 0;
            }
            let word = empty.len() - 1;
            empty[word] |= (problem.copies(stock) as u16) << used;
            fields[stock] = (word as u16, ((1 << bits) - 1) << used);
            used += bits;
        }
        let (mut steps, most_open) = lay_out(problem, &mut empty);

        let mut supplies = vec![0; counters];
        for (stock, side) in iproduct!(problem.stocks().collect_vec(), 0..4) {
            if !problem.is_frame(stock, side) {
                supplies[usize::from(counter(stock, side))] += problem.copies(stock);
            }
        }
        let potential = Potential::new(&supplies, most_open, problem.free_sides());
        for (word, &supply) in empty.iter_mut().zip(&supplies) {
            *word = supply as u16 * potential.supply;
        }

        let most_jitter = (JITTER * UNIT) as usize;
        let jitters = problem.kinds.iter().map(|_| dice.below(most_jitter) as u16).collect_vec();
        let candidate = |step: &Step, kind: usize| {
            let (mut changes, mut own_breaks) = ([0u16; 4], 0);
            let counters = std::array::from_fn(|side| counter(kind, side));
            for side in (0..4).filter(|&side| !problem.is_frame(kind, side)) {
                let next = problem.neighbour(step.cell, side);
                let opens =
                    next.is_some_and(|next| next != step.cell) && !step.links.contains(&side);
                let first = counters.iter().position(|&at| at == counters[side]).unwrap_or(side);
                let demand = u16::from(opens) * potential.demand;
                changes[first] = changes[first].wrapping_add(demand).wrapping_sub(potential.supply);
                let differs = problem.label(kind, side) != problem.label(kind, opposite(side));
                own_breaks += u8::from(next == Some(step.cell) && side < opposite(side) && differs);
            }
            let sides = (0..4).map(|side| on_side(side, problem.label(kind, side) as u16)).sum();
            let ((word, copies), jitter) = (fields[problem.stock(kind)], jitters[kind]);
            Candidate {
                sides,
                changes,
                counters,
                kind: kind as u16,
                word,
                copies,
                jitter,
                own_breaks,
            }
        };
        let (mut menus, mut known) = (Vec::new(), HashMap::new());
        for step in &mut steps {
            let outer = [0, 1, 2, 3].map(|side| problem.neighbour(step.cell, side).is_none());
            let sort = (problem.sort_of(step.cell), outer, step.linked);
            step.menu = *known.entry(sort).or_insert_with(|| {
                let kinds =
                    (0..problem.kinds.len()).filter(|&kind| problem.allows(step.cell, kind));
                menus.push(Menu::new(
                    &step.links,
                    kinds.map(|kind| candidate(step, kind)).collect(),
                ));
                menus.len() - 1
            });
        }
        Route { steps, menus, potential, empty, counters, kinds: problem.kinds.len(), counter_of }
    }

    #[inline(always)]
    pub fn counter(&self, side: usize, label: u16) -> usize {
        usize::from(self.counter_of[axis_of(side)][usize::from(label)])
    }

    /// The most boards in a layer that `bytes` have room for.
    pub fn widest_beam(&self, bytes: u64) -> usize {
        /// A board's rank, its ancestors, and room for the children that are not kept.
        const OTHER_BYTES: usize = 300;
        let each = 2 * size_of_val(&*self.empty) + OTHER_BYTES;
        (bytes / each as u64).clamp(1, u64::from(u32::MAX / 4)) as usize
    }
}

impl Menu {
    fn new(links: &[usize], candidates: Vec<Candidate>) -> Menu {
        let keyed = links.iter().take(2).map(|&side| on_side(side, u16::MAX)).collect_vec();
        let tiers = std::array::from_fn(|breaks| {
            let matching = keyed.len().checked_sub(breaks);
            let masks = matching.into_iter().flat_map(|count| keyed.iter().combinations(count));
            masks.map(|mask| Index::new(mask.into_iter().sum(), candidates.clone())).collect()
        });
        let mut places = Vec::new();
        for (place, candidate) in candidates.iter().enumerate() {
            places.resize(usize::from(candidate.kind - candidates[0].kind) + 1, place as u16);
        }
        Menu { keyed: keyed.iter().sum(), tiers, candidates, places }
    }

    #[inline(always)]
    pub fn get(&self, kind: u16) -> Candidate {
        self.candidates[usize::from(self.places[usize::from(kind - self.candidates[0].kind)])]
    }
}

/// The steps, with no menus yet, and the most edges that are open at once. Adds slots to `empty`.
fn lay_out(problem: &Problem, empty: &mut Vec<u16>) -> (Vec<Step>, usize) {
    let (mut steps, mut idle, mut most_open) = (Vec::new(), Vec::new(), 0);
    // For the later cell and side of each open edge: its slot, or else its fixed label.
    let mut open: HashMap<(usize, usize), Result<usize, u16>> = HashMap::new();
    for cell in order(problem) {
        let (reads, writes, links) = Default::default();
        let mut step = Step { cell, menu: 0, linked: 0, fixed: 0, reads, writes, links };
        for side in 0..4 {
            let Some(source) = open.remove(&(cell, side)) else { continue };
            step.links.push(side);
            step.linked |= on_side(side, u16::MAX);
            match source {
                Ok(slot) => step.reads.push((side, slot)),
                Err(label) => step.fixed |= on_side(side, label),
            }
        }
        idle.extend(step.reads.iter().map(|&(_, slot)| slot));
        for side in (0..4).filter(|side| !step.links.contains(side)) {
            let Some(next) = problem.neighbour(cell, side).filter(|&next| next != cell) else {
                continue;
            };
            let source = match problem.pinned(cell) {
                Some(&kind) => Err(problem.label(kind, side) as u16),
                None => Ok(idle.pop().unwrap_or_else(|| {
                    empty.push(0);
                    empty.len() - 1
                })),
            };
            step.writes.extend(source.map(|slot| (side, slot)));
            open.insert((next, opposite(side)), source);
        }
        most_open = most_open.max(open.len());
        steps.push(step);
    }
    (steps, most_open)
}

/// The fixed cells, then short rows, and last a band that is filled column by column. It starts in
/// the corner from which the pins are met soonest, while there are many tiles to fit around them.
fn order(problem: &Problem) -> Vec<usize> {
    let shape = &problem.shape;
    let rank = |(corner, across): (usize, usize), cell: usize| {
        let [x, y] = [across, 1 - across].map(|axis| {
            let at = shape.coordinate(cell, axis);
            if corner >> axis & 1 == 1 { shape.extents()[axis] - 1 - at } else { at }
        });
        let rows = shape.extents()[1 - across];
        let band = rows - (rows as f64 * TAIL_SHARE) as usize;
        (y.min(band), x, y)
    };
    let is_short =
        |&(_, across): &(usize, usize)| shape.extents()[across] <= shape.extents()[1 - across];
    let pins = (0..problem.cells()).filter(|&cell| problem.pinned(cell).is_some()).collect_vec();
    let lateness = |&start: &_| pins.iter().map(|&cell| rank(start, cell).2.pow(2)).sum::<usize>();
    let start = iproduct!(0..4, 0..2).filter(is_short).min_by_key(lateness).unwrap_or_default();
    let key = |&cell: &usize| (problem.pinned(cell).is_none(), rank(start, cell));
    (0..problem.cells()).sorted_by_cached_key(key).collect()
}
