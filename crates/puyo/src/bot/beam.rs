//! The beam search: the most promising fields after each pair, and the best chains fired so far.

use std::cmp::Reverse;

use fearless_simd::Simd;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use minolab_search::{Budget, vectorised};

use super::evaluate::evaluate;
use crate::tsu::WIDTH;
use crate::tsu::vector::{Field, Planes};
use crate::{Board, Move, Pair};

const MOST_MOVES: usize = 4 * WIDTH - 2;
/// A line that fires this many points has spent its chain, and is not followed further.
const SPENT: u32 = 5000;
const PER_WASTED_STEP: i32 = -250;
/// The fields expanded between two looks at the budget.
const BATCH: usize = 512;
/// Room for a move of each direction in each column.
const FIRST_MOVES: usize = 4 * WIDTH;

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
pub(super) struct Beam {
    width: usize,
    /// The one first move that it follows, unless all compete.
    only: Option<Move>,
    is_at_root: bool,
    nodes: Vec<Node>,
    /// The best score fired under each first move.
    best: [u32; FIRST_MOVES],
    children: Vec<Node>,
    /// The hashes of the children. A collision only loses a candidate.
    reached: HashTable<u64>,
}

impl Beam {
    /// The search after the first pair, for every move of it or `only` for one.
    pub fn new(
        field: &Board,
        first: Pair,
        only: Option<Move>,
        width: usize,
        budget: &Budget,
    ) -> Beam {
        let mut beam = Beam {
            width: width.max(MOST_MOVES),
            only,
            is_at_root: true,
            nodes: vec![Node { planes: field.into(), worth: 0, waste: 0, first: 0 }],
            best: [0; FIRST_MOVES],
            children: Vec::new(),
            reached: HashTable::new(),
        };
        beam.advance(first, budget);
        beam
    }

    /// The best score fired so far under a first move.
    pub fn best(&self, play: Move) -> u32 {
        self.best[slot(play)]
    }

    /// The worth of the best field kept under a first move. It is lowest if there is none.
    pub fn promise(&self, play: Move) -> i32 {
        let node = self.nodes.iter().find(|node| usize::from(node.first) == slot(play));
        node.map_or(i32::MIN, |node| node.worth)
    }

    /// The most memory that it keeps after one more pair.
    pub fn bytes(&self) -> usize {
        size_of::<Beam>() + self.width.min(self.nodes.len() * MOST_MOVES) * size_of::<Node>()
    }

    pub fn search(&mut self, pairs: impl Iterator<Item = Pair>, budget: &Budget) {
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
                if self.is_at_root && self.only.is_some_and(|only| only != play) {
                    continue;
                }
                let mut next = field;
                next.place(pair, play);
                let chain = next.resolve();
                if next.is_dead() {
                    continue;
                }
                let first = if self.is_at_root { slot(play) } else { parent.first.into() };
                self.best[first] = self.best[first].max(chain.score);
                let planes = next.store();
                let hash = FixedState::default().hash_one(planes);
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
