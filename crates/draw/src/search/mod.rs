//! The fewest moves for a picture: a first answer at once, then shorter ones and a rising bound.
//!
//! All three searches run backwards from the picture, and all count clears, since with the cells
//! known the clears fix the moves. After the [construction](construct), rounds of growing size
//! alternate between a [beam] for a shorter play and an [exact] search at the lower bound.

mod attempt;
mod beam;
mod construct;
mod exact;
mod needs;
mod obstacle;
mod rank;
mod shorten;
mod slab;

use std::time::Duration;

use attempt::Attempt;
use beam::Beam;
use construct::Construction;
pub(crate) use construct::spare_rows;
use exact::Exact;
use minolab_search::{Budget, Checked, Stop};
pub use obstacle::Obstacle;

use crate::bound::Cuts;
use crate::contest::{self, Evaluation};
use crate::estimate::Estimate;
use crate::shape::Move;
use crate::well::{Row, Well, count_cells};

const FIRST_WIDTH: usize = 8;
/// Each round is this many times the size of the one before.
const GROWTH: usize = 3;
/// The nodes that a step of the construction may take at first, for each column.
const FIRST_NODE_LIMIT: u64 = 40_000;
/// The beams that edit a play of this many moves are as wide as the round's own. Those of a longer
/// play are narrower in proportion.
const FULL_WIDTH_EDIT_MOVES: usize = 8;
const LEAST_PROOF_NODES: u64 = 20_000;
/// About how many nodes of the exact search take as long as one of the beam.
const BEAM_NODE_COST: u64 = 4;
/// The fraction of the time left that the last beam is sized to fill.
const LAST_BEAM_FRACTION: f64 = 0.85;

/// What is known of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Impossible(Obstacle),
    /// No play has fewer than `lower_bound` moves. If `best` has that many, it is optimal;
    /// otherwise a limit ended the search.
    Bounds {
        best: Option<Checked<Evaluation>>,
        lower_bound: usize,
    },
}

/// Searches until the best play is proved optimal or a limit is reached. `known` is a valid play to
/// start from. The picture must fit the board.
pub fn solve(
    well: Well,
    picture: &[Row],
    known: Option<Vec<Move>>,
    estimate: &Estimate,
    budget: &Budget,
) -> Finding {
    if let Some(obstacle) = Obstacle::at_a_glance(well, picture) {
        return Finding::Impossible(obstacle);
    }
    let cells = count_cells(picture);
    let mut solver =
        Solver { well, picture, cells, estimate, budget, best: known, least_clears: 0 };
    solver.raise_bound(Cuts::new(well).fewest(picture));
    match budget.install(|| solver.run()) {
        Ok(Some(obstacle)) => Finding::Impossible(obstacle),
        // A limit leaves the best so far, and its reason in the budget.
        Ok(None) | Err(_) => {
            let best = solver.best.as_ref().map(|moves| contest::check(well, moves, picture));
            let best = best.transpose().expect("the evaluator refuses the search's answer");
            Finding::Bounds { lower_bound: solver.lower_bound(), best }
        }
    }
}

struct Solver<'a> {
    well: Well,
    picture: &'a [Row],
    cells: usize,
    estimate: &'a Estimate,
    budget: &'a Budget,
    best: Option<Vec<Move>>,
    /// A proved lower bound, rounded up to a number of clears that the picture's cell count allows.
    least_clears: usize,
}

impl Solver<'_> {
    fn run(&mut self) -> Result<Option<Obstacle>, Stop> {
        let Solver { well, picture, budget, .. } = *self;
        let table_bytes = usize::try_from(budget.memory_left() / 2).unwrap_or(usize::MAX / 4);
        let mut exact = Exact::new(well, picture, budget, table_bytes);
        let node_limit = FIRST_NODE_LIMIT * well.width() as u64;
        // The construction is known to be quick only with the weights that ship.
        let estimate = Estimate::shipped(well);
        let mut construction = Construction { well, estimate, budget, node_limit };
        let (mut width, mut proof_nodes) = (Some(FIRST_WIDTH), LEAST_PROOF_NODES);
        // A given play is edited apart from the best, which a beam may soon replace.
        let mut given = self.best.clone();
        while !self.is_optimal() {
            if self.best.is_none() {
                match construction.build(picture)? {
                    Attempt::Found(moves) => self.improve(moves),
                    Attempt::Exhausted => return Ok(Some(Obstacle::NoWayBack)),
                    Attempt::GaveUp => construction.node_limit *= GROWTH as u64,
                }
            }
            let (nodes, clock) = (budget.nodes(), budget.elapsed());
            width = width.map(|width| self.run_beam(width)).transpose()?.flatten();
            let (beam_nodes, beam_time) = (budget.nodes() - nodes, budget.elapsed() - clock);
            proof_nodes = match width {
                Some(_) => (BEAM_NODE_COST * beam_nodes / self.steps_to_prove().min(4))
                    .max(LEAST_PROOF_NODES),
                None => proof_nodes.saturating_mul(GROWTH as u64),
            };
            self.prove(&mut exact, proof_nodes)?;
            if let Some((play, width)) = given.as_mut().zip(width).filter(|_| !self.is_optimal()) {
                self.edit(play, width)?;
            }
            width = width.and_then(|width| self.next_width(width, beam_time));
        }
        Ok(None)
    }

    /// Shortens `play` in places, for about the cost of one beam of `width`.
    fn edit(&mut self, play: &mut Vec<Move>, width: usize) -> Result<(), Stop> {
        let width = (width * FULL_WIDTH_EDIT_MOVES / play.len()).max(FIRST_WIDTH);
        let edited = shorten::shorten(self.well, self.estimate, play, width, self.budget);
        if self.best.as_ref().is_none_or(|best| play.len() < best.len()) {
            self.improve(play.clone());
        }
        edited
    }

    /// Runs a beam, and returns its width unless memory is too short for it.
    fn run_beam(&mut self, width: usize) -> Result<Option<usize>, Stop> {
        if self.is_optimal() {
            return Ok(None);
        }
        let most_clears = match &self.best {
            Some(best) => self.shorter_than(self.well.clears(self.cells, best.len())),
            None => self.least_clears + (self.picture.len() + 2) * (3 + self.well.width() / 4),
        };
        let beam = Beam { well: self.well, estimate: self.estimate, width, most_clears };
        let mut lease = self.budget.lease();
        if !lease.try_resize(beam.bytes(self.picture, self.budget.threads())) {
            return Ok(None);
        }
        if let Some(moves) = beam.search(self.picture, self.budget)? {
            self.improve(moves);
        }
        Ok(Some(width))
    }

    /// A beam that is cut short finds nothing, so the last one is sized to end in time.
    fn next_width(&self, width: usize, took: Duration) -> Option<usize> {
        let Some(limit) = self.budget.time_limit() else { return Some(width * GROWTH) };
        let left = limit.saturating_sub(self.budget.elapsed());
        let affordable = LAST_BEAM_FRACTION * left.div_duration_f64(took);
        if affordable > (GROWTH * GROWTH) as f64 {
            Some(width * GROWTH)
        } else {
            // Where one more step of the bound would prove the answer, leave it half the time.
            let affordable = affordable / if self.steps_to_prove() == 1 { 2.0 } else { 1.0 };
            (affordable > 1.0).then_some((width as f64 * affordable) as usize + 1)
        }
    }

    /// Raises the bound until the searches that fail to settle it have taken about `nodes` nodes.
    fn prove(&mut self, exact: &mut Exact, mut nodes: u64) -> Result<(), Stop> {
        if let Some(best) = self.best.as_ref().filter(|_| !self.is_optimal()) {
            let most = self.shorter_than(self.well.clears(self.cells, best.len()));
            let raised = exact.raise_bases(most, nodes);
            self.raise_bound(exact.base_clears().max(self.least_clears));
            nodes = raised?;
        }
        while !self.is_optimal() {
            self.budget.check()?;
            match exact.search(self.least_clears, nodes)? {
                Attempt::Found(moves) => self.improve(moves),
                Attempt::Exhausted => self.raise_bound(self.least_clears + 1),
                Attempt::GaveUp => break,
            }
            if self.best.is_none() {
                // The bound of an impossible picture rises for ever.
                break;
            }
        }
        Ok(())
    }

    fn improve(&mut self, moves: Vec<Move>) {
        self.best = Some(moves);
        self.report();
    }

    fn raise_bound(&mut self, clears: usize) {
        self.least_clears = self.well.next_clears(self.cells, clears).expect("the parity is right");
        self.report();
    }

    fn report(&self) {
        let best = self
            .best
            .as_ref()
            .map_or("no answer yet".to_owned(), |best| format!("{} moves", best.len()));
        self.budget.note(format!("{best}, bound {}", self.lower_bound()));
    }

    fn lower_bound(&self) -> usize {
        self.well.moves(self.cells, self.least_clears)
    }

    fn is_optimal(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() == self.lower_bound())
    }

    /// The clears of the longest play that would beat one with `clears`.
    fn shorter_than(&self, clears: usize) -> usize {
        clears - self.well.clear_step()
    }

    /// How many times the bound must yet rise to meet the best play; at least 1.
    fn steps_to_prove(&self) -> u64 {
        let Some(best) = &self.best else { return u64::MAX };
        let gap = self.well.clears(self.cells, best.len()) - self.least_clears;
        (gap / self.well.clear_step()).max(1) as u64
    }
}

#[cfg(test)]
mod tests;
