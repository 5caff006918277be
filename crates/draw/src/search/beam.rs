//! Beam search from a picture back to the empty board.
//!
//! Each layer undoes one more move, and keeps the stacks that promise the fewest clears in all.

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::Simd;
use foldhash::quality::FixedState;
use minolab_search::{Budget, Stop, vectorised};
use rayon::prelude::*;

use super::rank::Rank;
use crate::estimate::Estimate;
use crate::shape::Move;
use crate::undo::{Undo, Undoer};
use crate::well::{Row, Well, count_cells};

/// Fewer stacks than this are not worth another thread.
const STACKS_PER_TASK: usize = 32;

/// A stack, and moves to play on it.
type Stretch = (Vec<Row>, Vec<Move>);

/// The stacks of one layer, end to end.
#[derive(Default)]
struct Layer {
    rows: Vec<Row>,
    stacks: Vec<Range<usize>>,
}

impl Layer {
    fn stack(&self, index: usize) -> &[Row] {
        &self.rows[self.stacks[index].clone()]
    }

    fn push(&mut self, write: impl FnOnce(&mut Vec<Row>)) {
        let start = self.rows.len();
        write(&mut self.rows);
        self.stacks.push(start..self.rows.len());
    }
}

/// How a stack came from the layer before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    undo: Undo,
}

/// The order is total, so the beam is the same on any number of threads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: Rank,
    /// Of the stack, so that equal stacks sort together.
    hash: u32,
    link: Link,
}

/// The best `width` distinct candidates of those offered.
struct Shortlist {
    width: usize,
    candidates: Vec<Candidate>,
    cutoff: Rank,
}

impl Shortlist {
    fn new(width: usize) -> Shortlist {
        Shortlist { width, candidates: Vec::new(), cutoff: Rank::LAST }
    }

    #[inline(always)]
    fn offer(&mut self, rank: Rank, stack: &[Row], link: Link) {
        if rank <= self.cutoff {
            let hash = FixedState::default().hash_one(stack) as u32;
            self.candidates.push(Candidate { rank, hash, link });
            if self.candidates.len() >= 3 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        self.candidates.sort_unstable();
        self.candidates.dedup_by_key(|candidate| (candidate.rank, candidate.hash));
        self.candidates.truncate(self.width);
        if let Some(last) = self.candidates.get(self.width - 1) {
            self.cutoff = last.rank;
        }
    }
}

/// A beam search for plays with at most `most_clears` clears.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub(super) well: Well,
    pub(super) estimate: &'a Estimate,
    pub(super) width: usize,
    pub(super) most_clears: usize,
}

impl Beam<'_> {
    /// About how many bytes a search of `picture` holds at its peak.
    pub(super) fn bytes(&self, picture: &[Row], threads: usize) -> usize {
        let layers = self.well.moves(count_cells(picture), self.most_clears);
        let tallest = self.well.height().min(picture.len() + self.most_clears);
        let stack = tallest * size_of::<Row>() + size_of::<Range<usize>>();
        let shortlists = 5 * threads * size_of::<Candidate>();
        self.width.saturating_mul(layers * size_of::<Link>() + 3 * stack + shortlists)
    }

    /// The shortest play that stays within the beam, if any does.
    pub(super) fn search(
        &self,
        picture: &[Row],
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let found = self.search_until(picture, |stack, _| stack.is_empty(), budget)?;
        Ok(found.map(|(_, moves)| moves))
    }

    /// The first stack that `is_goal` accepts, given the moves undone, and those moves.
    pub(super) fn search_until(
        &self,
        picture: &[Row],
        is_goal: impl Fn(&[Row], usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Stretch>, Stop> {
        let mut layer = Layer::default();
        layer.push(|rows| rows.extend(picture));
        let mut trail: Vec<Vec<Link>> = Vec::new();
        while !layer.stacks.is_empty() {
            let goal = (0..layer.stacks.len()).find(|&at| is_goal(layer.stack(at), trail.len()));
            if let Some(goal) = goal {
                return Ok(Some((layer.stack(goal).to_vec(), retrace(&trail, goal))));
            }
            // What each stack would hold if no row had been put back. It may be negative.
            let bare_cells = count_cells(picture) as isize - 4 * trail.len() as isize;
            let links = self.choose(&layer, bare_cells, budget)?;
            let mut next = Layer::default();
            for Link { parent, undo } in &links {
                next.push(|rows| undo.write(self.well, layer.stack(*parent as usize), rows));
            }
            layer = next;
            trail.push(links);
        }
        Ok(None)
    }

    fn choose(&self, layer: &Layer, bare_cells: isize, budget: &Budget) -> Result<Vec<Link>, Stop> {
        let tasks = layer.stacks.len().div_ceil(STACKS_PER_TASK).min(budget.threads());
        let run_task = |task: usize| {
            // Each task begins with some of the best parents, which sets its cutoff early.
            let parents = (task..layer.stacks.len()).step_by(tasks);
            vectorised!(budget.vector_path(), simd => self.rate(simd, layer, parents, bare_cells, budget))
        };
        let lists: Result<Vec<_>, Stop> = (0..tasks).into_par_iter().map(run_task).collect();
        let mut best = Shortlist { candidates: lists?.concat(), ..Shortlist::new(self.width) };
        best.trim();
        Ok(best.candidates.iter().map(|candidate| candidate.link).collect())
    }

    #[inline(always)]
    fn rate<S: Simd>(
        &self,
        simd: S,
        layer: &Layer,
        parents: impl Iterator<Item = usize>,
        bare_cells: isize,
        budget: &Budget,
    ) -> Result<Vec<Candidate>, Stop> {
        let (mut undoer, mut meter) = (Undoer::new(self.well), budget.meter());
        let mut shortlist = Shortlist::new(self.width);
        for parent in parents {
            let stack = layer.stack(parent);
            let clears = bare_cells.abs_diff(count_cells(stack) as isize) / self.well.width();
            let mut rated = 0;
            self.estimate.rate_undos(
                simd,
                &mut undoer,
                stack,
                self.most_clears - clears,
                #[inline(always)]
                |undo, earlier, rest| {
                    let spent = (clears + undo.clears()) as f32;
                    let rank =
                        if earlier.is_empty() { Rank::FIRST } else { Rank::of(spent + rest) };
                    shortlist.offer(rank, earlier, Link { parent: parent as u32, undo });
                    rated += 1;
                },
            );
            meter.add(rated)?;
        }
        meter.flush()?;
        shortlist.trim();
        Ok(shortlist.candidates)
    }
}

/// The moves that lead from stack `index` of the last layer to the picture.
fn retrace(trail: &[Vec<Link>], mut index: usize) -> Vec<Move> {
    let follow = |links: &Vec<Link>| {
        let link = links[index];
        index = link.parent as usize;
        link.undo.played
    };
    trail.iter().rev().map(follow).collect()
}
