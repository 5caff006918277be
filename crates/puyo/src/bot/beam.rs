use std::cmp::Reverse;

use fearless_simd::Simd;
use hashbrown::HashTable;
use itertools::Itertools;
use minolab_search::{Budget, vectorised};
use rayon::prelude::*;

use super::evaluate::evaluate;
use crate::table::hash_of;
use crate::tsu::vector::{Field, Planes};
use crate::tsu::{COLORS, WIDTH, plain};
use crate::{Board, Color, Move, Pair};

const MOST_MOVES: usize = 4 * WIDTH - 2;
/// A line that fires this many points has spent its chain, and is not followed further.
const SPENT: u32 = 5000;
const PER_WASTED_STEP: i32 = -250;
/// What an imagined chain is worth beside one that is in view, which cannot fail to come. It is
/// least when no pair can be waited for, and grows with each that can.
const LEAST_TRUST_PERCENT: usize = 64;
const TRUST_PERCENT_PER_PAIR: usize = 12;
const MOST_TRUST_PERCENT: usize = 88;
/// A field of this many puyos has no room to wait for a colour.
const CROWDED: usize = 74;
/// The fields expanded between two looks at the budget.
const BATCH: usize = 512;
/// Room for a move of each direction in each column.
const FIRST_MOVES: usize = 4 * WIDTH;

/// How hard the bot thinks.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The fields kept after each pair.
    pub width: usize,
    /// The pairs searched, seen and imagined.
    pub depth: usize,
}

/// What the search thinks of one first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub play: Move,
    /// The mean, over the futures, of the best score under this move.
    pub expected: u32,
    /// The evaluation after the move, which breaks ties. It is lowest if the move dies.
    promise: i32,
}

/// Every move of the first pair, best first. If the budget ends, the search so far decides.
pub fn advise(field: &Board, pairs: &[Pair], settings: Settings, budget: &Budget) -> Vec<Advice> {
    let Some(&first) = pairs.first() else { return Vec::new() };
    let seen = &pairs[..pairs.len().min(settings.depth)];
    let mut beam = Beam::new(field, settings.width);
    beam.advance(first, budget);
    let mut promise = [i32::MIN; FIRST_MOVES];
    beam.nodes.iter().for_each(|node| promise[usize::from(node.first)] = node.worth);
    beam.search(seen[1..].iter().copied(), budget);

    let imagine = |future: &[Pair; 2]| {
        let mut beam = beam.clone();
        beam.search(future.iter().copied().cycle().take(settings.depth - seen.len()), budget);
        beam.best
    };
    let futures = futures(field, seen);
    let outcomes: Vec<_> = budget.install(|| futures.par_iter().map(imagine).collect());

    let waits = (CROWDED.saturating_sub(field.count()) / 2).min(settings.depth - seen.len());
    let trust = (LEAST_TRUST_PERCENT + TRUST_PERCENT_PER_PAIR * waits).min(MOST_TRUST_PERCENT);
    let advice = plain::moves(field, first).into_iter().map(|play| {
        let sure = beam.best[slot(play)];
        let trusted = |score: u32| (score * trust as u32 / 100).max(sure);
        let total: u32 = outcomes.iter().map(|best| trusted(best[slot(play)])).sum();
        Advice { play, expected: total / outcomes.len() as u32, promise: promise[slot(play)] }
    });
    advice.sorted_by_key(|advice| Reverse((advice.expected, advice.promise))).collect()
}

/// Each future alternates two pairs that hold the four commonest colours between them.
fn futures(field: &Board, seen: &[Pair]) -> Vec<[Pair; 2]> {
    let queued = seen.iter().flat_map(|pair| pair.colors());
    let counts = field.puyos().map(|(_, color)| color).chain(queued).counts();
    let by_count = Color::first(COLORS).sorted_by_key(|color| Reverse(counts.get(color)));
    let pairs = by_count.take(4).tuple_combinations().map(|(a, b)| Pair::new(a, b)).collect_vec();
    // In this order, the pairs at equal distances from the two ends share no colour.
    pairs.iter().zip(pairs.iter().rev()).map(|(&pair, &other)| [pair, other]).collect()
}

fn slot(play: Move) -> usize {
    4 * usize::from(play.x) + play.dir as usize
}

#[derive(Clone, Copy)]
struct Node {
    planes: Planes,
    worth: i32,
    /// The charge for the steps popped on the way.
    waste: i32,
    /// The slot of the line's first move.
    first: u8,
}

#[derive(Clone)]
struct Beam {
    width: usize,
    is_at_root: bool,
    nodes: Vec<Node>,
    /// The best score fired under each first move.
    best: [u32; FIRST_MOVES],
    children: Vec<Node>,
    /// The hashes of the children. A collision only loses a candidate.
    reached: HashTable<u64>,
}

impl Beam {
    fn new(field: &Board, width: usize) -> Beam {
        Beam {
            width: width.max(MOST_MOVES),
            is_at_root: true,
            nodes: vec![Node { planes: field.into(), worth: 0, waste: 0, first: 0 }],
            best: [0; FIRST_MOVES],
            children: Vec::new(),
            reached: HashTable::new(),
        }
    }

    fn search(&mut self, pairs: impl Iterator<Item = Pair>, budget: &Budget) {
        let mut lease = budget.lease();
        let bytes = self.width * MOST_MOVES * 2 * (size_of::<Node>() + size_of::<u64>());
        if lease.resize(bytes).is_ok() {
            pairs
                .take_while(|_| budget.check().is_ok())
                .for_each(|pair| self.advance(pair, budget));
        }
        // The scratch space ends with its lease.
        (self.children, self.reached) = Default::default();
    }

    /// Plays a pair on every field, and keeps the best results.
    fn advance(&mut self, pair: Pair, budget: &Budget) {
        self.children.clear();
        self.reached.clear();
        let (parents, mut meter) = (std::mem::take(&mut self.nodes), budget.meter());
        for batch in parents.chunks(BATCH) {
            let before = self.children.len();
            vectorised!(budget.vector_path(), simd => self.expand(simd, batch, pair));
            // Even a stopped search ranks the first moves.
            if meter.add((self.children.len() - before) as u64).is_err() && !self.is_at_root {
                return;
            }
        }
        if self.children.len() > self.width {
            self.children.select_nth_unstable_by_key(self.width, |node| Reverse(node.worth));
            self.children.truncate(self.width);
        }
        self.children.sort_by_key(|node| Reverse(node.worth));
        self.nodes = self.children.clone();
        self.is_at_root = false;
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, parents: &[Node], pair: Pair) {
        for parent in parents {
            let field = Field::load(simd, &parent.planes);
            for play in field.moves(pair) {
                let mut next = field;
                next.place(pair, play);
                let chain = next.resolve();
                if next.is_dead() {
                    continue;
                }
                let first = if self.is_at_root { slot(play) } else { parent.first.into() };
                self.best[first] = self.best[first].max(chain.score);
                let planes = next.store();
                let hash = hash_of(planes);
                if chain.score >= SPENT || self.reached.find(hash, |&old| old == hash).is_some() {
                    continue;
                }
                self.reached.insert_unique(hash, hash, |&old| old);
                let waste = parent.waste + PER_WASTED_STEP * chain.length as i32;
                let worth = evaluate(&next) + waste;
                self.children.push(Node { planes, worth, waste, first: first as u8 });
            }
        }
    }
}
