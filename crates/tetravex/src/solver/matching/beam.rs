//! One pass of beam search: a cell at a time, keep the partial boards that score best.
//!
//! A score is the [potential](super::potential) less a cost for each break. Most boards are too
//! poor for a child with a new break to be kept, and such children are many. So a sample of the
//! boards is extended in full, and shows which score a child needs, and which a parent needs before
//! one break or two are worth trying.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use itertools::Itertools;
use minolab_search::{Budget, Stop};
use rayon::prelude::*;

use super::ancestry::{Ancestry, Birth};
use super::clock::Clock;
use super::potential::UNIT;
use super::route::{Candidate, MOST_COUNTERS, Route, Sides, Step, label_on, on_side};

/// What a break takes from a score.
const BREAK_COST: i32 = (5.0 * UNIT) as i32;
/// The sample is one board in this many, within the range below.
const SAMPLE_EVERY: usize = 16;
const SMALLEST_SAMPLE: usize = 256;
const LARGEST_SAMPLE: usize = 8192;
/// The best parents of a sample whose children with breaks are all tried.
const ALWAYS_TRIED: usize = 4;
/// Boards that one thread takes at a time.
const TASK: usize = 2048;
/// Once the budget has ended, the pass is finished with a beam that tries about this many tiles.
const HURRIED_TRIES: usize = 20_000_000;

pub(super) struct Pass<'a> {
    pub route: &'a Route,
    /// With a deadline, this is only where the beam starts. It then widens to fill the time.
    pub width: usize,
    pub deadline: Option<Duration>,
    /// Boards with this many breaks are dropped.
    pub to_beat: usize,
    /// Settles ties.
    pub salt: u64,
    pub budget: &'a Budget,
}

pub(super) struct Outcome {
    /// The kind on each cell of the best board, and its breaks.
    pub found: Option<(Vec<usize>, usize)>,
    /// Whether no board was dropped for want of width, so that nothing better exists.
    pub is_exhaustive: bool,
    /// The widest that the beam was allowed to be.
    pub width: usize,
}

/// A board of the next layer, before its record is made. The greater is the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    score: i32,
    lot: u16,
    kind: u16,
    parent: u32,
    breaks: u16,
}

struct Layer {
    boards: Vec<Child>,
    records: Vec<u16>,
}

/// What a sample says of a layer.
struct Forecast {
    /// The children of the sample that would be kept.
    kept: Vec<Child>,
    /// The least child to keep, unless there is room for all.
    cutoff: Option<Child>,
    /// For each tier of the menu, the least score of a parent for which it is tried.
    gates: [i32; 3],
}

impl Pass<'_> {
    pub fn run(&self) -> Outcome {
        let (route, budget) = (self.route, self.budget);
        let mut layer = Layer { boards: vec![Child::default()], records: route.empty.clone() };
        let (mut spare, mut ancestry) = (Vec::new(), Ancestry::default());
        let (mut widest, mut lease) = (route.widest_beam(budget.memory_left()), budget.lease());
        let (mut width, mut clock) = (self.width, Clock::new(budget.elapsed()));
        let mut outcome = Outcome { found: None, is_exhaustive: true, width };
        for (depth, step) in route.steps.iter().enumerate() {
            let cells_left = route.steps.len() - depth;
            if let Some(deadline) = self.deadline {
                let paced = clock.width(budget.elapsed(), deadline, layer.boards.len(), cells_left);
                width = paced.unwrap_or(width).clamp(1, (2 * width).min(widest));
                outcome.width = outcome.width.max(width);
            }
            let selected = budget.check().and_then(|()| self.select(step, &layer, width));
            let (children, is_whole) = selected.unwrap_or_else(|_| {
                let width = (HURRIED_TRIES / (cells_left * route.kinds)).clamp(1, width.min(TASK));
                (self.hurry(step, &layer, width), false)
            });
            outcome.is_exhaustive &= is_whole;
            if children.is_empty() {
                return outcome;
            }
            let _ = budget.meter().add(children.len() as u64);
            budget.advance(1);
            self.make_records(step, &layer, &children, &mut spare);
            let births = children.iter().map(|&Child { parent, kind, .. }| Birth { parent, kind });
            ancestry.push(births);
            std::mem::swap(&mut layer.records, &mut spare);
            layer.boards = children;
            let records = (layer.records.capacity() + spare.capacity()) * size_of::<u16>();
            if !lease.try_resize(records + 3 * size_of_val(&*layer.boards) + ancestry.bytes()) {
                width = width.div_ceil(2);
                widest = width;
            }
        }
        outcome.found = layer.boards.iter().position_min_by_key(|board| board.breaks).map(|best| {
            let mut arrangement = vec![0; route.steps.len()];
            for (step, kind) in route.steps.iter().zip(ancestry.kinds(best)) {
                arrangement[step.cell] = kind;
            }
            (arrangement, usize::from(layer.boards[best].breaks))
        });
        outcome
    }

    /// About the `width` best children, by parent, and whether there are no others.
    fn select(&self, step: &Step, layer: &Layer, width: usize) -> Result<(Vec<Child>, bool), Stop> {
        let boards = layer.boards.len();
        let sampled = (boards / SAMPLE_EVERY).clamp(SMALLEST_SAMPLE, LARGEST_SAMPLE).min(boards);
        let sample = (0..sampled as u64).map(|nth| (nth * boards as u64 / sampled as u64) as usize);
        let room = (width as u64 * sampled as u64).div_ceil(boards as u64) as usize;
        let Forecast { kept, cutoff, gates } = self.forecast(step, layer, sample.collect(), room);
        if sampled == boards {
            return Ok((kept, cutoff.is_none()));
        }
        let least = cutoff.map_or((i32::MIN, 0), |cutoff| (cutoff.score, cutoff.lot));
        let task = |first: usize| {
            self.budget.check()?;
            let mut children = Vec::with_capacity(2 * TASK);
            for parent in first..boards.min(first + TASK) {
                let tiers =
                    gates.iter().filter(|&&gate| layer.boards[parent].score >= gate).count();
                self.extend(step, layer, parent, 0..tiers, |child| {
                    if (child.score, child.lot) >= least {
                        children.push(child);
                    }
                });
            }
            Ok(children)
        };
        let firsts = (0..boards).into_par_iter().step_by(TASK);
        let parts: Vec<Vec<Child>> =
            self.budget.install(|| firsts.map(task).collect::<Result<_, _>>())?;
        let mut children = parts.concat();
        drop(parts);
        let is_crowded = children.len() > width + width / 8;
        if is_crowded {
            let least =
                *children.clone().select_nth_unstable_by_key(width - 1, |&at| Reverse(at)).1;
            children.retain(|&child| child >= least);
        }
        Ok((children, cutoff.is_none() && !is_crowded))
    }

    /// The best children of the best few boards.
    fn hurry(&self, step: &Step, layer: &Layer, width: usize) -> Vec<Child> {
        let parents = (0..layer.boards.len()).k_largest_by_key(width, |&at| layer.boards[at]);
        self.forecast(step, layer, parents.collect(), width).kept
    }

    fn forecast(
        &self,
        step: &Step,
        layer: &Layer,
        mut sample: Vec<usize>,
        room: usize,
    ) -> Forecast {
        sample.sort_unstable_by_key(|&parent| Reverse(layer.boards[parent]));
        let mut best: BinaryHeap<Reverse<(Child, usize)>> = BinaryHeap::new();
        let mut is_full = false;
        for tier in 0..3 {
            // The most that a child of this tier has gained on its parent.
            let mut gain = i32::MIN / 2;
            for (rank, &parent) in sample.iter().enumerate() {
                let score = layer.boards[parent].score;
                let is_hopeless = best.peek().is_some_and(|least| score + gain < least.0.0.score);
                if tier > 0 && rank >= ALWAYS_TRIED && is_full && is_hopeless {
                    break;
                }
                self.extend(step, layer, parent, tier..tier + 1, |child| {
                    gain = gain.max(child.score - score);
                    if best.len() < room {
                        return best.push(Reverse((child, tier)));
                    }
                    is_full = true;
                    if let Some(mut least) = best.peek_mut().filter(|least| child > least.0.0) {
                        *least = Reverse((child, tier));
                    }
                });
            }
        }
        let cutoff = best.peek().filter(|_| is_full).map(|least| least.0.0);
        let mut gates = [if is_full { i32::MAX } else { i32::MIN }; 3];
        // A board that is better than any in the sample is worth all its tiers.
        let top = sample.first().map_or(i32::MAX, |&parent| layer.boards[parent].score);
        gates[1] = gates[1].min(top);
        gates[2] = gates[2].min(top);
        for &Reverse((child, tier)) in &best {
            let score = layer.boards[child.parent as usize].score;
            gates[..=tier].iter_mut().for_each(|gate| *gate = score.min(*gate));
        }
        gates[0] = i32::MIN;
        let kept = best.into_iter().map(|Reverse((child, _))| child);
        Forecast {
            kept: kept.sorted_unstable_by_key(|child| (child.parent, child.kind)).collect(),
            cutoff,
            gates,
        }
    }

    /// The labels that the next tile should have.
    #[inline(always)]
    fn wanted(step: &Step, record: &[u16]) -> Sides {
        step.reads
            .iter()
            .fold(step.fixed, |sides, &(side, slot)| sides | on_side(side, record[slot]))
    }

    /// Shows `visit` the children of one board that are in some tiers of the menu.
    #[inline(always)]
    fn extend(
        &self,
        step: &Step,
        layer: &Layer,
        parent: usize,
        tiers: std::ops::Range<usize>,
        mut visit: impl FnMut(Child),
    ) {
        let (route, board) = (self.route, layer.boards[parent]);
        let (menu, potential) = (&route.menus[step.menu], &route.potential);
        let record = &layer.records[parent * route.empty.len()..][..route.empty.len()];
        let wanted = Self::wanted(step, record);
        let mut counters = [0; MOST_COUNTERS];
        counters[..route.counters].copy_from_slice(&record[..route.counters]);
        let (mut score, close) = (board.score, potential.demand.wrapping_neg());
        for &side in &step.links {
            let counter =
                &mut counters[route.counter(side, label_on(wanted, side)) % MOST_COUNTERS];
            score += potential.gain(*counter, close);
            *counter = counter.wrapping_add(close);
        }
        for index in menu.tiers[tiers].iter().flatten() {
            let broken = differing(menu.keyed & !index.mask);
            for candidate in index.get(wanted) {
                let differ = differing((candidate.sides ^ wanted) & step.linked);
                let is_unused = record[usize::from(candidate.word)] & candidate.copies != 0;
                if !(is_unused & (differ & menu.keyed == broken)) {
                    continue;
                }
                let new_breaks = differ.count_ones() as u16 + u16::from(candidate.own_breaks);
                let breaks = board.breaks + new_breaks;
                if usize::from(breaks) >= self.to_beat {
                    continue;
                }
                let gains =
                    candidate.counters.iter().zip(candidate.changes).map(|(&at, change)| {
                        potential.gain(counters[usize::from(at) % MOST_COUNTERS], change)
                    });
                let score = score + gains.sum::<i32>() + i32::from(candidate.jitter)
                    - i32::from(new_breaks) * BREAK_COST;
                let ticket = (parent as u64) << 16 | u64::from(candidate.kind);
                let lot = ((ticket ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16;
                visit(Child { score, lot, kind: candidate.kind, parent: parent as u32, breaks });
            }
        }
    }

    fn make_records(&self, step: &Step, layer: &Layer, children: &[Child], records: &mut Vec<u16>) {
        let (route, words) = (self.route, self.route.empty.len());
        let menu = &route.menus[step.menu];
        let make = |(child, record): (&Child, &mut [u16])| {
            let parent = &layer.records[child.parent as usize * words..][..words];
            record.copy_from_slice(parent);
            let wanted = Self::wanted(step, parent);
            for &side in &step.links {
                let counter = &mut record[route.counter(side, label_on(wanted, side))];
                *counter = counter.wrapping_sub(route.potential.demand);
            }
            let Candidate { sides, changes, counters, word, copies, .. } = menu.get(child.kind);
            for (&at, change) in counters.iter().zip(changes) {
                record[usize::from(at)] = record[usize::from(at)].wrapping_add(change);
            }
            record[usize::from(word)] -= copies & copies.wrapping_neg();
            step.writes.iter().for_each(|&(side, slot)| record[slot] = label_on(sides, side));
        };
        let task = |(children, records): (&[Child], &mut [u16])| {
            children.iter().zip(records.chunks_exact_mut(words)).for_each(make);
        };
        records.reserve_exact((children.len() * words).saturating_sub(records.len()));
        records.resize(children.len() * words, 0);
        if children.len() <= TASK {
            return task((children, records));
        }
        let tasks = children.par_chunks(TASK).zip(records.par_chunks_mut(TASK * words));
        self.budget.install(|| tasks.for_each(task));
    }
}

/// One bit on each side whose label is not 0.
#[inline(always)]
fn differing(sides: Sides) -> Sides {
    const TOP_BITS: Sides = 0x8000_8000_8000_8000;
    // Labels are below 2^15, so nothing carries into the next side.
    ((sides & !TOP_BITS) + !TOP_BITS) & TOP_BITS
}
