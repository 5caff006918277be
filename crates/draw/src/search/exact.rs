//! Exhaustive search for a play with a given number of clears.
//!
//! Every thread runs the same depth-first search, each in its own order, and they share what stacks
//! are proved to [need](Needs). That is kept between attempts, so a search that ran out of nodes
//! picks up about where it stopped.
//!
//! A backward search meets the floor last, so it would waste its time on the top of a picture whose
//! bottom uses up the clears. It is therefore also run on the picture's *bases*: its lowest two
//! rows, its lowest three and so on, with anything above them. What one base needs prunes the
//! search of the next, as in Verfaillie, Lemaître and Schiex, "Russian Doll Search for Solving
//! Constraint Optimization Problems".

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use minolab_search::{Budget, Stop};
use rayon::prelude::*;

use super::attempt::Attempt;
use super::needs::Needs;
use crate::bound::Cuts;
use crate::undo::{Undo, Undoer};
use crate::well::{Above, Row, Well, count_cells};

/// The bases that may run out of nodes in one pass. A taller one is often easier than the one before.
const MOST_OPEN_BASES: u64 = 3;

/// An undo, with what lay above the rows that it leaves and the clears that remain for them.
#[derive(Clone, Copy)]
struct Branch {
    undo: Undo,
    above: Above,
    spare_clears: usize,
}

/// Rows on the present path, with the undos that are still to be tried.
#[derive(Default)]
struct Frame {
    rows: Vec<Row>,
    above: Above,
    spare_clears: usize,
    untried: Vec<Branch>,
    trying: Option<Undo>,
}

pub(super) struct Exact<'a> {
    well: Well,
    picture: &'a [Row],
    budget: &'a Budget,
    needs: Needs<'a>,
    /// For each height, the clears that the base is proved to need under its top row.
    bases: Vec<usize>,
    /// The tallest base that is known to need no more than that.
    settled_height: usize,
}

impl<'a> Exact<'a> {
    /// The table of needs grows to at most `bytes`.
    pub(super) fn new(well: Well, picture: &'a [Row], budget: &'a Budget, bytes: usize) -> Self {
        let (needs, bases) = (Needs::new(budget, bytes), vec![0; picture.len() + 1]);
        Exact { well, picture, budget, needs, bases, settled_height: 1 }
    }

    /// Looks for a play with at most `clears` clears, for about `nodes` nodes.
    pub(super) fn search(&self, clears: usize, nodes: u64) -> Result<Attempt, Stop> {
        self.search_rows(self.picture, Above::Sky, clears, nodes)
    }

    /// The clears that the picture is proved to need for its bases.
    pub(super) fn base_clears(&self) -> usize {
        self.bases[self.picture.len()]
    }

    /// Searches the bases until one needs more than `most` clears. Each that stays open uses up a
    /// quota of `nodes`, and what is left for the whole picture is returned.
    pub(super) fn raise_bases(&mut self, most: usize, nodes: u64) -> Result<u64, Stop> {
        let quota = nodes / (MOST_OPEN_BASES + 1);
        let (mut height, mut open) = (self.settled_height + 1, 0);
        while height <= self.picture.len() && open < MOST_OPEN_BASES && self.base_clears() <= most {
            self.budget.check()?;
            let clears = self.bases[height];
            match self.search_rows(&self.picture[..height], Above::Anything, clears, quota)? {
                Attempt::Exhausted => {
                    self.bases[height..]
                        .iter_mut()
                        .for_each(|base| *base = (clears + 1).max(*base));
                }
                Attempt::Found(_) => (self.settled_height, height) = (height, height + 1),
                Attempt::GaveUp => (open, height) = (open + 1, height + 1),
            }
        }
        Ok(nodes - open * quota)
    }

    fn search_rows(
        &self,
        rows: &[Row],
        above: Above,
        clears: usize,
        nodes: u64,
    ) -> Result<Attempt, Stop> {
        let (threads, settled) = (self.budget.threads(), AtomicBool::new(false));
        let explore = |thread| {
            let root =
                Frame { rows: rows.to_vec(), above, spare_clears: clears, ..Frame::default() };
            let attempt = self.explore(root, nodes / threads as u64, thread, &settled);
            settled.fetch_or(!matches!(attempt, Ok(Attempt::GaveUp)), Relaxed);
            attempt
        };
        let mut attempts: Vec<_> = (0..threads).into_par_iter().map(explore).collect();
        attempts.retain(|attempt| !matches!(attempt, Ok(Attempt::GaveUp)));
        attempts.into_iter().min_by_key(Result::is_err).unwrap_or(Ok(Attempt::GaveUp))
    }

    fn explore(
        &self,
        root: Frame,
        mut nodes: u64,
        thread: usize,
        settled: &AtomicBool,
    ) -> Result<Attempt, Stop> {
        // One thread is always afforded.
        let mut lease = self.budget.lease();
        if !lease.try_resize(Cuts::BYTES) && thread > 0 {
            return Ok(Attempt::GaveUp);
        }
        let (mut undoer, mut cuts) = (Undoer::new(self.well), Cuts::new(self.well));
        let mut meter = self.budget.meter();
        // Frames past `depth` are spare, and keep their buffers.
        let mut path = vec![root];
        let (mut depth, mut is_new) = (0, true);
        loop {
            if path.len() == depth + 1 {
                path.push(Frame::default());
            }
            let [frame, next] = &mut path[depth..depth + 2] else { unreachable!() };
            if frame.rows.is_empty() {
                let undos = path[..depth].iter().rev().filter_map(|frame| frame.trying);
                return Ok(Attempt::Found(undos.map(|undo| undo.played).collect()));
            }
            if is_new {
                let work = self.list_branches(frame, &mut undoer, &mut cuts) + cuts.take_steps();
                frame.order_branches(thread);
                meter.add(work)?;
                nodes = nodes.saturating_sub(work);
                if nodes == 0 || settled.load(Relaxed) {
                    return Ok(Attempt::GaveUp);
                }
            }
            if let Some(Branch { undo, above, spare_clears }) = frame.untried.pop() {
                (frame.trying, next.above, next.spare_clears) = (Some(undo), above, spare_clears);
                next.rows.clear();
                undo.write(self.well, &frame.rows, &mut next.rows);
                is_new = self.table_allows(next, &mut cuts);
                depth += usize::from(is_new);
            } else if depth == 0 {
                return Ok(Attempt::Exhausted);
            } else {
                self.needs.raise(&frame.rows, frame.above, frame.spare_clears + 1);
                (depth, is_new) = (depth - 1, false);
            }
        }
    }

    /// Lists the undos that the bases and the cuts allow, and returns how many it looked at.
    fn list_branches(&self, frame: &mut Frame, undoer: &mut Undoer, cuts: &mut Cuts) -> u64 {
        let mut seen = 1;
        let Frame { ref rows, spare_clears, .. } = *frame;
        undoer.for_each_under(rows, frame.above, spare_clears, |undo, earlier, above| {
            seen += 1;
            let mut spare_clears = spare_clears - undo.clears();
            // Before a base's top row had a cell, nothing was cleared over it. So the clears under
            // it are all that the stack had, and its cells fix their remainder.
            if (frame.above, above) == (Above::Anything, Above::Sky) {
                match self.well.previous_clears(count_cells(earlier), spare_clears) {
                    Some(clears) => spare_clears = clears,
                    None => return,
                }
            }
            if self.bases_allow(earlier, above, spare_clears, cuts) {
                frame.untried.push(Branch { undo, above, spare_clears });
            }
        });
        seen
    }

    /// Whether `clears` cover the cuts of `rows`, and each base of the picture that they still have
    /// with the cuts over it.
    fn bases_allow(&self, rows: &[Row], above: Above, clears: usize, cuts: &mut Cuts) -> bool {
        let rises = |&height: &usize| self.bases[height] > self.bases[height - 1];
        // Bases further down seldom prune what these two allow.
        let mut tallest = (1..=self.intact_height(rows)).rev().filter(rises).take(2);
        tallest.all(|height| cuts.suffice_over(rows, (height, self.bases[height]), above, clears))
            && cuts.suffice(rows, 0, above, clears)
    }

    /// Whether the frame's clears cover what is known of its rows, and of their own bases.
    fn table_allows(&self, frame: &Frame, cuts: &mut Cuts) -> bool {
        let Frame { ref rows, above, spare_clears: clears, .. } = *frame;
        let tallest = rows.len() - usize::from(above == Above::Anything);
        self.needs.at_least(rows, above) <= clears
            && (self.intact_height(rows) + 1..=tallest).rev().all(|height| {
                let needed = self.needs.at_least(&rows[..height], Above::Anything);
                needed == 0 || cuts.suffice_over(rows, (height, needed), above, clears)
            })
    }

    /// The rows, from the floor, that are as in the picture.
    fn intact_height(&self, rows: &[Row]) -> usize {
        rows.iter().zip(self.picture).take_while(|(row, drawn)| row == drawn).count()
    }
}

impl Frame {
    /// The first thread tries the undos with the fewest clears first, and works from the top. The
    /// others use other orders, so as not to repeat its work.
    fn order_branches(&mut self, thread: usize) {
        self.untried.sort_by_key(|branch| (branch.spare_clears, branch.undo.y()));
        let start = thread.div_ceil(2).checked_rem(self.untried.len());
        self.untried.rotate_left(start.unwrap_or(0));
        if thread % 2 == 1 {
            self.untried.reverse();
        }
    }
}
