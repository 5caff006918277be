//! Expanding some of a beam's front: the dealer's reply to each well, and a score for each child.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::Simd;
use minolab_search::{VectorPath, vectorised};
use minolab_tetris::Piece;

use crate::beam::{Beam, Child, Cycle, Guide};
use crate::estimate::{Parent, Sum};
use crate::features::coming;
use crate::game::{Dealer, WORST_FIRST};
use crate::site::Site;
use crate::trail::Node;
use crate::well::{Landing, Well};

/// A chain is sought only in a child whose own score is within this of the last place in the beam.
const CHAIN_REACH: f32 = 0.15;
/// It is followed until its score is this far under its best,
const CHAIN_SLACK: f32 = 0.3;
/// and each of its moves costs this, as the discount would have it.
const CHAIN_MOVE: f32 = 0.02;

/// What expanding some nodes found.
#[derive(Default)]
pub struct Brood {
    pub children: Vec<Child>,
    pub cycle: Option<Cycle>,
    pub is_steered: bool,
}

impl Beam<'_> {
    #[inline(never)]
    pub fn expand(&self, nodes: Range<usize>, path: VectorPath) -> Brood {
        vectorised!(path, simd => self.expand_on(simd, nodes))
    }

    #[inline(always)]
    fn expand_on<S: Simd>(&self, simd: S, nodes: Range<usize>) -> Brood {
        let Guide { game, mover, estimate, prices, .. } = self.guide;
        let children = Vec::with_capacity(2 * game.width * nodes.len());
        let (mut brood, mut landings) = (Brood { children, ..Brood::default() }, Vec::new());
        let (mut wells, mut sums): (Vec<Well>, Vec<(Sum, usize)>) = Default::default();
        let (mut site, mut chains) = (Site::new(mover), Chains::default());
        let is_hatetris = !matches!(game.dealer, Dealer::Queue(_));
        for at in nodes {
            let Node { well, depth, lines, .. } = &self.trail.nodes[at];
            site.survey(simd, well);
            let piece = match &game.dealer {
                Dealer::Queue(pieces) => pieces[*depth as usize % pieces.len()],
                Dealer::Hatetris | Dealer::HatetrisMild => site.worst_piece(),
            };
            site.landings(piece, &mut landings);
            mover.land_each(well, &mut landings, &mut wells);
            match self.repeat(at, &landings, &wells) {
                Some(_) if game.dealer == Dealer::Hatetris => {
                    brood.is_steered = true;
                    self.steer(at, &site, &mut landings);
                    mover.land_each(well, &mut landings, &mut wells);
                }
                cycle => brood.cycle = brood.cycle.or(cycle),
            }
            if is_hatetris && self.cut_off.is_some() {
                self.drop_futile(at, &mut landings, &mut wells);
            }
            let (parent, coming) = (estimate.parent(simd, well), coming(game, depth + 1));
            // With no arithmetic waiting for them, the loads of several children overlap.
            sums.clear();
            for (&landing, after) in landings.iter().zip(&wells) {
                sums.push(estimate.child(&parent, after, mover.cells(landing), coming));
            }
            for ((&landing, sum), after) in landings.iter().zip(&sums).zip(&wells) {
                let earned = prices.line * (lines + landing.lines()) as f32;
                let mut score = earned + self.guide.promise(simd, sum);
                if is_hatetris && self.cut_off.is_none_or(|last| score > last - CHAIN_REACH) {
                    score =
                        chains.best(simd, self.guide, &mut site, &parent, (*after, earned), score);
                }
                brood.children.push(Child { score, parent: at as u32, landing });
            }
        }
        brood
    }

    /// A landing that brings back an earlier board of this game, at the same place in a queue.
    #[inline(always)]
    fn repeat(&self, parent: usize, landings: &[Landing], wells: &[Well]) -> Option<Cycle> {
        let (node, period) = (&self.trail.nodes[parent], self.guide.game.period().unwrap_or(1));
        landings.iter().zip(wells).find_map(|(&landing, well)| {
            let mut starts = self.trail.visits(parent, well).map(|it| it.depth as usize);
            let start =
                starts.find(|start| (node.depth as usize + 1 - start).is_multiple_of(period))?;
            Some(Cycle { parent, landing, start })
        })
    }

    /// Finds the landings of the piece that Hatetris deals when its first choice could repeat a board.
    #[cold]
    fn steer(&self, node: usize, site: &Site, landings: &mut Vec<Landing>) {
        let (mover, well) = (self.guide.mover, &self.trail.nodes[node].well);
        let kindness = |&piece: &Piece| {
            site.landings(piece, landings);
            let visits = |&landing| self.trail.visits(node, &mover.land(well, landing).0).count();
            (landings.iter().map(visits).fold(0, usize::max), Reverse(site.lowest_stack(piece)))
        };
        let worst = WORST_FIRST.into_iter().min_by_key(kindness).expect("there are pieces");
        site.landings(worst, landings);
    }

    /// Drops the landings that split the gaps of more rows than a node of this rank can afford.
    /// They would seldom get into a full beam, which proves nothing anyway.
    #[inline(always)]
    fn drop_futile(&self, node: usize, landings: &mut Vec<Landing>, wells: &mut Vec<Well>) {
        let (mover, rank, width) = (self.guide.mover, node - self.front.start, self.front.len());
        if rank < 16 + width / 16 {
            return;
        }
        let most = mover.split_rows(&self.trail.nodes[node].well) + u16::from(rank < width / 2);
        let mut kept = 0;
        for at in 0..landings.len() {
            (landings[kept], wells[kept]) = (landings[at], wells[at]);
            kept += usize::from(mover.split_rows(&wells[kept]) <= most);
        }
        landings.truncate(kept);
        wells.truncate(kept);
    }
}

/// A quiescence search through *chains*, which are moves that each clear a row.
///
/// Hatetris allows a clear only if all seven pieces could make one, which the estimate cannot tell.
#[derive(Default)]
struct Chains {
    /// The wells to go on from, each with the price of its lines.
    open: Vec<(Well, f32)>,
    clears: Vec<Landing>,
}

impl Chains {
    /// The best score along a chain from `start`, or `best` if none is higher.
    #[inline(always)]
    fn best<S: Simd>(
        &mut self,
        simd: S,
        guide: Guide,
        site: &mut Site,
        parent: &Parent<S>,
        start: (Well, f32),
        mut best: f32,
    ) -> f32 {
        let Guide { mover, estimate, prices, chain_wells, .. } = guide;
        self.open.clear();
        self.open.push(start);
        for _ in 0..chain_wells {
            let Some((well, earned)) = self.open.pop() else { break };
            site.survey(simd, &well);
            site.clears(site.worst_piece(), &mut self.clears);
            for &landing in &self.clears {
                let (after, lines) = mover.land(&well, landing);
                let earned = earned + prices.line * lines as f32 - CHAIN_MOVE;
                let sum = estimate.child(parent, &after, mover.cells(landing), 0);
                let score = earned + guide.promise(simd, &sum);
                if score > best - CHAIN_SLACK {
                    self.open.push((after, earned));
                }
                best = best.max(score);
            }
        }
        best
    }
}
