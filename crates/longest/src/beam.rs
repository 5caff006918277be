//! A beam search through the dealer's replies: after each piece, it keeps the most promising wells.
//!
//! Wells of one depth that are equal have cleared equally many lines, so they are merged. A beam
//! that never had to drop any other well has seen every game.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::Simd;
use minolab_search::{Budget, Lease, Stop};
use rayon::prelude::*;

use crate::brood::Brood;
use crate::estimate::{Estimate, LINE, Sum};
use crate::game::Game;
use crate::trail::{Node, Trail};
use crate::well::{Landing, Mover};

/// The nodes that a thread expands between two looks at the budget.
const CHUNK: usize = 128;
/// The children that are sorted at a time, for each place in the beam, since some are equal.
const SORTED: usize = 2;

/// What a beam searches, and with what.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    pub game: &'a Game,
    pub mover: &'a Mover,
    pub estimate: &'a Estimate,
    pub prices: Prices,
    /// The most wells that are tried along the chains of one child. In a narrow well they may never end.
    pub chain_wells: usize,
}

impl Guide<'_> {
    /// The score of a well with this sum and these spoilt rows, but for its lines so far.
    #[inline(always)]
    pub fn promise<S: Simd>(&self, simd: S, (sum, spoilt): &(Sum, usize)) -> f32 {
        self.estimate.value(simd, sum) + self.prices.spoilt_row * *spoilt as f32
    }
}

/// What a well's score adds to its estimate.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    /// For each line so far.
    pub line: f32,
    pub spoilt_row: f32,
}

impl Prices {
    /// The lines so far count as those to come do.
    pub const FAIR: Prices = Prices { line: LINE, spoilt_row: 0.0 };
}

#[derive(Clone, Copy, Debug)]
pub struct Child {
    /// Its estimate, with the guide's prices.
    pub score: f32,
    pub parent: u32,
    pub landing: Landing,
}

/// A play that returns to the board after `start` plays, with the dealer as it then was.
#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    pub parent: usize,
    pub landing: Landing,
    pub start: usize,
}

pub struct Beam<'a> {
    pub guide: Guide<'a>,
    /// It may be lowered between steps.
    pub width: usize,
    /// Whether equal wells are merged.
    merges: bool,
    pub trail: Trail,
    /// The nodes that are yet to be expanded, which are the last of the trail.
    pub front: Range<usize>,
    /// The children of the last step. The first are those that became the front, in its order.
    pub children: Vec<Child>,
    /// The first node with the most lines.
    pub best: usize,
    pub cycle: Option<Cycle>,
    /// Whether a well was dropped for want of room.
    pub has_dropped: bool,
    /// The score of the first well that the last step dropped, if it dropped any.
    pub cut_off: Option<f32>,
    /// Whether Hatetris has changed a piece to avoid a repeat. Equal wells may then differ in what
    /// they are dealt, so merging them proves nothing.
    pub is_steered: bool,
    /// The nodes that the last sweep left.
    swept: usize,
    memory: Lease<'a>,
}

impl<'a> Beam<'a> {
    pub fn new(
        guide: Guide<'a>,
        root: Node,
        width: usize,
        merges: bool,
        budget: &'a Budget,
    ) -> Beam<'a> {
        let mut trail = Trail::default();
        trail.push(Node { parent: 0, ..root }, root.well.hash());
        Beam {
            guide,
            width,
            merges,
            trail,
            front: 0..1,
            children: Vec::new(),
            best: 0,
            cycle: None,
            has_dropped: false,
            cut_off: None,
            is_steered: false,
            swept: 0,
            memory: budget.lease(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.front.is_empty() || self.cycle.is_some()
    }

    /// Plays one more piece in every well of the front.
    pub fn step(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.claim_memory()?;
        let expand = |start: usize| {
            let nodes = start..self.front.end.min(start + CHUNK);
            let mut meter = budget.meter();
            meter.add(nodes.len() as u64).and_then(|()| meter.flush())?;
            Ok(self.expand(nodes, budget.vector_path()))
        };
        let broods: Vec<Brood> = match self.front.len() {
            ..=CHUNK => vec![expand(self.front.start)?],
            _ => self
                .front
                .clone()
                .into_par_iter()
                .step_by(CHUNK)
                .map(expand)
                .collect::<Result<_, _>>()?,
        };
        self.children.clear();
        for mut brood in broods {
            self.children.append(&mut brood.children);
            self.cycle = self.cycle.or(brood.cycle);
            self.is_steered |= brood.is_steered;
        }
        self.select();
        Ok(())
    }

    fn claim_memory(&mut self) -> Result<(), Stop> {
        // Each column has about four landings, and each child stands in two lists.
        let children = self.front.len() * 4 * self.guide.game.width;
        let nodes = self.trail.nodes.len() + children.min(self.width);
        self.memory.reserve(nodes * Trail::NODE_BYTES + 2 * children * size_of::<Child>())
    }

    /// Makes the best children the front.
    fn select(&mut self) {
        let order = |child: &Child| {
            // Flipping all but the sign of a negative number gives its bits the order of the numbers.
            let bits = child.score.to_bits() as i32;
            Reverse(bits ^ (bits >> 31 & i32::MAX))
        };
        let (first, mut sorted, mut kept) = (self.trail.nodes.len(), 0, 0);
        self.cut_off = None;
        for index in 0..self.children.len() {
            if index == sorted {
                let rest = &mut self.children[sorted..];
                let count = rest.len().min(SORTED * self.width);
                rest.select_nth_unstable_by_key(count - 1, order);
                rest[..count].sort_unstable_by_key(order);
                sorted += count;
            }
            let Child { parent, landing, score } = self.children[index];
            let node = self.trail.nodes[parent as usize].after(landing, self.guide.mover);
            let (node, hash) = (Node { parent, ..node }, node.well.hash());
            if self.merges && self.trail.holding(&node.well, hash).any(|at| at >= first) {
                continue;
            }
            if kept == self.width {
                (self.has_dropped, self.cut_off) = (true, Some(score));
                break;
            }
            if node.lines > self.trail.nodes[self.best].lines {
                self.best = first + kept;
            }
            self.trail.push(node, hash);
            self.children.swap(kept, index);
            kept += 1;
        }
        self.front = first..first + kept;
    }

    /// Frees the nodes that led nowhere, once they are many.
    pub fn tidy(&mut self) {
        if self.trail.nodes.len() > 2 * self.swept + 4 * self.width && !self.is_over() {
            self.best = self.trail.sweep(self.front.start, self.best);
            self.swept = self.trail.nodes.len();
            self.front = self.swept - self.front.len()..self.swept;
        }
    }
}
