//! The scores that one tiling can make, and the queues that can make each.
//!
//! What a play wins depends only on the parts played before it and on the chain that they left. So
//! the orders of a tiling fold into a small graph, with a node for each set of parts, chain and
//! score so far. The queues pass through it as bit sets, as in the sieve of `tiling`: an edge
//! lets through those that hold enough of its piece by then.

use std::ops::Range;

use hashbrown::HashMap;
use minolab_search::{Budget, Lease, Meter, Stop, Table, vectorised};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Chain, Lock, Piece, Spin};

use super::{Scoring, spin_of};
use crate::census::Census;
use crate::queues::BlockMask;
use crate::tiling::Orders;
use crate::{Problem, QueueSet, SplitPlacement};

/// The queues go through in runs of blocks, so that all nodes' sets fit in about so many words.
const WORDS_IN_CACHE: usize = 1 << 16;
const LEAST_RUN: usize = 4;
/// The memory of a node in the list and in its index.
const NODE_BYTES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    played: u32,
    chain: Chain,
    score: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Edge<'a> {
    from: usize,
    to: usize,
    pub part: SplitPlacement,
    /// The queues that have dealt enough of its piece, a word for each block.
    pub dealt: &'a [u64],
}

pub(super) struct ScoreGraph<'a> {
    problem: &'a Problem,
    scoring: Scoring,
    census: &'a Census,
    orders: Orders<'a, u128>,
    /// By the board, the cells of the T, and their corner.
    t_spins: Table<'a, (u128, u64, usize), Spin>,
    /// Both in the order of the number of parts played.
    nodes: Vec<Node>,
    edges: Vec<Edge<'a>>,
    numbers: HashMap<Node, usize>,
    /// For each node, a run of words, and whether any queue is in it.
    rows: Vec<u64>,
    is_reached: Vec<bool>,
    meter: Meter<'a>,
    lease: Lease<'a>,
}

impl<'a> ScoreGraph<'a> {
    pub fn new(
        problem: &'a Problem,
        scoring: Scoring,
        census: &'a Census,
        budget: &'a Budget,
    ) -> Self {
        ScoreGraph {
            problem,
            scoring,
            census,
            orders: Orders::new(&problem.reach, u128::of_board(&problem.board), true),
            t_spins: Table::new(budget),
            nodes: Vec::new(),
            edges: Vec::new(),
            numbers: HashMap::new(),
            rows: Vec::new(),
            is_reached: Vec::new(),
            meter: budget.meter(),
            lease: budget.lease(),
        }
    }

    /// Makes it the graph of this tiling.
    pub fn load(&mut self, parts: &[SplitPlacement]) -> Result<(), Stop> {
        self.orders.load(parts);
        self.nodes.clear();
        self.edges.clear();
        self.numbers.clear();
        self.nodes.push(Node { played: 0, chain: self.scoring.chain, score: 0 });
        let (all, mut from) = (self.all_parts(), 0);
        while let Some(&node) = self.nodes.get(from) {
            let seen = node.played.count_ones() as usize + 1 + usize::from(self.problem.hold);
            for index in u64::from(self.orders.playable(node.played, all)).bits() {
                let (part, played) = (parts[index], node.played | 1 << index);
                let copies = self.orders.copies(played, part.piece);
                let Some(dealt) = self.census.containing(seen, part.piece, copies) else {
                    continue;
                };
                let (lock, mut chain) = (self.lock(node.played, index), node.chain);
                let score = node.score + self.scoring.of(self.scoring.table.lock(&mut chain, lock));
                // One last node for each score.
                let chain = if played == all { Chain::default() } else { chain };
                let next = Node { played, chain, score };
                let to = *self.numbers.entry(next).or_insert_with(|| {
                    self.nodes.push(next);
                    self.nodes.len() - 1
                });
                self.edges.push(Edge { from, to, part, dealt });
            }
            from += 1;
            self.meter.tick()?;
            let per_node = NODE_BYTES + LEAST_RUN * size_of::<u64>();
            self.lease.reserve(per_node * self.nodes.len() + size_of_val(&self.edges[..]))?;
        }
        Ok(())
    }

    fn all_parts(&self) -> u32 {
        (1 << self.orders.len()) - 1
    }

    fn lock(&mut self, played: u32, index: usize) -> Lock {
        let (part, effect) = (self.orders.parts()[index], self.orders.effect(played, index));
        let reach = &self.problem.reach;
        let best = || spin_of(reach.spin(effect.board, part, effect.corner).map(|s| s.is_mini));
        let spin = match part.piece {
            piece if !reach.drop.steers(piece) => Spin::None,
            Piece::T => {
                let key = (effect.board, part.bits, effect.corner);
                self.t_spins.get(&key).unwrap_or_else(|| {
                    let spin = best();
                    self.t_spins.cache(key, spin);
                    spin
                })
            }
            _ => best(),
        };
        Lock { lines: effect.lines, spin, is_perfect: effect.empties_board }
    }

    /// The nodes at which every part is played.
    fn ends(&self) -> Range<usize> {
        let all = self.all_parts();
        self.nodes.partition_point(|node| node.played != all)..self.nodes.len()
    }

    /// Shows `visit` each score with queues of `among` that can make it: the first block of a run,
    /// and a word for each block from there.
    pub fn each_score(
        &mut self,
        among: &QueueSet,
        mut visit: impl FnMut(u64, usize, &[u64]),
    ) -> Result<(), Stop> {
        if self.ends().is_empty() {
            return Ok(());
        }
        let run = (WORDS_IN_CACHE / self.nodes.len()).max(LEAST_RUN);
        for (first, words) in (0..).step_by(run).zip(among.0.chunks(run)) {
            self.pass(first, words);
            self.meter.add(1 + (self.edges.len() * words.len()) as u64 / 256)?;
            for end in self.ends().filter(|&end| self.is_reached[end]) {
                visit(self.nodes[end].score, first, &self.rows[end * words.len()..][..words.len()]);
            }
        }
        Ok(())
    }

    /// Fills the rows with those queues of `words`, from block `first` on, that reach each node.
    fn pass(&mut self, first: usize, words: &[u64]) {
        let ScoreGraph { rows, is_reached, edges, nodes, .. } = self;
        let width = words.len();
        rows.clear();
        rows.extend(words);
        rows.resize(nodes.len() * width, 0);
        is_reached.clear();
        is_reached.resize(nodes.len(), false);
        is_reached[0] = words.iter().any(|&word| word != 0);
        vectorised!(self.problem.reach.path, _simd => {
            for edge in edges.iter() {
                if !is_reached[edge.from] {
                    continue;
                }
                let (before, after) = rows.split_at_mut(edge.to * width);
                let (from, mut any) = (&before[edge.from * width..][..width], 0);
                for ((word, from), dealt) in after.iter_mut().zip(from).zip(&edge.dealt[first..]) {
                    *word |= from & dealt;
                    any |= *word;
                }
                is_reached[edge.to] = any != 0;
            }
        });
    }

    /// The plays by which the first queue of `mask` makes `score`, if it can.
    pub fn line(&mut self, mask: BlockMask, score: u64) -> Option<Vec<Edge<'a>>> {
        let (block, queue) = (mask.block as usize, mask.bits & mask.bits.wrapping_neg());
        self.pass(block, &[queue]);
        let mut at = self.ends().find(|&end| self.nodes[end].score == score)?;
        let mut line = Vec::new();
        for edge in self.edges.iter().rev() {
            if edge.to == at && self.rows[edge.from] & edge.dealt[block] != 0 {
                line.push(*edge);
                at = edge.from;
            }
        }
        line.reverse();
        (at == 0).then_some(line)
    }
}
