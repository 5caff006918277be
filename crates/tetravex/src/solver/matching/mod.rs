//! The most matching edges: beam search, again and again with a wider beam.
//!
//! A *break* is an inner edge whose two sides differ. The frame and the pins are always obeyed.

mod ancestry;
mod beam;
mod clock;
mod potential;
mod route;

use std::time::Duration;

use minolab_input::Error;
use minolab_search::{Budget, Checked, Dice};

use self::beam::Pass;
use self::route::Route;
use super::balance::parity_slack;
use super::hunt::Goal;
use super::problem::{FIRST_LIVE, Problem};
use crate::plain::{Attempt, Scored};
use crate::shape::sides_of;
use crate::{Puzzle, Tiling};

/// A partial board lists the unused tiles, so time and memory grow with the square of this.
const MOST_MATCHED: usize = 4096;
/// Each pass is this many times as wide as the one before.
const GROWTH: usize = 6;
/// The passes grow until the next would take this share of the time left. One then takes it all.
const LAST_SHORT_PASS: f64 = 0.06;
/// A beam can miss a solution that backtracking finds at once. So after each pass of a growing beam,
/// backtracking gets this many of its quicker nodes for each of the beam's.
const EXACT_NODES_PER_NODE: u64 = 2;
/// It gets more once a board has only a few breaks.
const NEARLY_SOLVED: usize = 6;
const EXACT_NODES_WHEN_NEAR: u64 = 16;

/// The best board that was found.
#[derive(Clone, Debug)]
pub struct Matching {
    pub best: Checked<Scored>,
    /// It is proved that no board matches on more edges.
    pub bound: usize,
}

/// Searches until the best board is proved optimal, or the budget ends. There is always a board.
pub fn most_matched(puzzle: &Puzzle, seed: u64, budget: &Budget) -> Result<Matching, Error> {
    let shape = puzzle.shape();
    if shape.axes() > 2 {
        return Err(Error::new(format!("only a flat board can be matched, not a {shape}")));
    } else if shape.cells() > MOST_MATCHED {
        return Err(Error::new(format!(
            "a {shape} is past the limit of {MOST_MATCHED} tiles to match"
        )));
    }
    let (problem, edges) = (Problem::new(puzzle), shape.edges());
    let mut dice = Dice::new(seed);
    let mut route = Route::new(&problem, &mut dice);
    let score = |tiling: Tiling| Checked::by(puzzle, Attempt(tiling)).expect("an illegal tiling");
    let least_breaks = unavoidable_breaks(&problem).max(puzzle.has_unmatched_pins().into());
    let (mut best, mut bound) = (None::<Checked<Scored>>, edges - least_breaks);
    let (mut width, mut deadline) = (1, None);
    for number in 1.. {
        let (start, nodes) = (budget.elapsed(), budget.nodes());
        let matched = best.as_ref().map(|best| best.matched);
        let so_far = matched.map(|matched| format!("best {matched} of {edges}, "));
        budget.begin(format!("{}pass {number}", so_far.unwrap_or_default()), shape.cells() as u64);
        let to_beat = matched.map_or(edges + 1, |matched| edges - matched);
        let salt = Dice::stream(seed, number).word();
        let outcome = Pass { route: &route, width, deadline, to_beat, salt, budget }.run();
        if let Some((arrangement, breaks)) = outcome.found {
            let scored = score(problem.tiling(&arrangement));
            assert_eq!(scored.matched + breaks, edges, "the beam miscounted its breaks");
            best = Some(scored);
        }
        let matched = best.as_ref().map_or(0, |best| best.matched);
        let took = budget.elapsed() - start;
        let widest = route.widest_beam(budget.memory_left());
        let is_near = edges - matched <= NEARLY_SOLVED;
        if outcome.is_exhaustive {
            bound = matched;
        } else if matched < bound && bound == edges && (is_near || outcome.width < widest) {
            let share = if is_near { EXACT_NODES_WHEN_NEAR } else { EXACT_NODES_PER_NODE };
            let goal = Goal::up_to(1).within(share * (budget.nodes() - nodes));
            let tally = super::backtrack::search(&problem, goal, budget);
            match tally.first {
                Some(arrangement) => best = Some(score(problem.tiling(&arrangement))),
                None => bound -= usize::from(tally.exhausted),
            }
        }
        if best.as_ref().is_some_and(|best| best.matched == bound) || budget.check().is_err() {
            break;
        }
        width = (outcome.width * GROWTH).min(widest);
        // A beam that cannot widen would keep much the same boards, unless it ranks them anew.
        if width <= outcome.width {
            route = Route::new(&problem, &mut dice);
        }
        deadline = budget.time_limit().filter(|&limit| is_last(took, limit, budget));
    }
    Ok(Matching { best: best.expect("the first pass has no score to beat"), bound })
}

fn is_last(took: Duration, limit: Duration, budget: &Budget) -> bool {
    took * GROWTH as u32 > limit.saturating_sub(budget.elapsed()).mul_f64(LAST_SHORT_PASS)
}

/// Breaks that the labels force, wherever the tiles lie.
fn unavoidable_breaks(problem: &Problem) -> usize {
    if problem.turns {
        // An odd label leaves a side with no partner: on the border, or else in a break.
        return (-parity_slack(problem)).max(0).unsigned_abs().div_ceil(2);
    }
    let count = |side, label| -> usize {
        problem.carriers(side, label).iter().map(|&kind| problem.copies(kind)).sum()
    };
    let along = |axis| {
        let (near, far) = sides_of(axis);
        let pairs = (FIRST_LIVE..problem.labels).map(|at| count(near, at).min(count(far, at)));
        problem.shape.inner_edges(axis).saturating_sub(pairs.sum())
    };
    along(0) + along(1)
}
