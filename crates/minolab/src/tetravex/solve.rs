use minolab_search::{Budget, Crew, Unit};
use minolab_tetravex::solver::split;
use minolab_tetravex::{picture, solver};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Grid, Method, Puzzle, Total};
use crate::shard::{Split, units_for};
use crate::{Control, Count, Error, Picture, Stop, Verdict};

/// Asks for one solution.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Also decide whether the solution is the only one.
    #[serde(default)]
    pub unique: bool,
    /// The method to use, in place of the one that suits the puzzle.
    pub method: Option<Method>,
}

impl SolveRequest {
    /// Any solution, by the method that suits the puzzle.
    pub fn new(puzzle: Puzzle) -> SolveRequest {
        SolveRequest { puzzle, unique: false, method: None }
    }
}

/// Whether a puzzle can be solved, and how.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveReport {
    /// Whether there is a solution.
    pub verdict: Verdict,
    /// A solution, checked by the plain rules.
    pub grid: Option<Grid>,
    /// Whether it is the only one, if that was asked and decided.
    pub unique: Option<bool>,
    /// The method that was used.
    pub method: Method,
    /// Tiles placed during the search.
    pub nodes: Count,
    /// The limit that ended the search before it had answered.
    pub stopped: Option<Stop>,
}

impl SolveReport {
    /// The solved board, or the puzzle itself if there is no solution to show.
    pub fn picture(&self, puzzle: &Puzzle) -> Result<Picture, Error> {
        let Some(grid) = &self.grid else { return puzzle.picture() };
        Ok(Picture::new(picture::board(&puzzle.0, &puzzle.tiling(grid)?)?, None))
    }
}

/// Finds a solution or proves that there is none. The result is the same on any number of threads.
pub fn solve(request: &SolveRequest, control: &Control) -> Result<SolveReport, Error> {
    let budget = Budget::new(control);
    let enough = if request.unique { 2 } else { 1 };
    let answer = solver::solve(&request.puzzle.0, enough, request.method, &budget)?;
    let answered = answer.complete || answer.solutions >= enough.into();
    let verdict = match answer.tiling {
        Some(_) => Verdict::Yes,
        None if answered => Verdict::No,
        None => Verdict::Unknown,
    };
    let knows_uniqueness = request.unique && answered && verdict == Verdict::Yes;
    Ok(SolveReport {
        verdict,
        grid: answer.tiling.map(|tiling| request.puzzle.grid(&tiling)),
        unique: knows_uniqueness.then(|| answer.solutions == 1.into()),
        method: answer.method,
        nodes: budget.nodes().into(),
        stopped: budget.stopped().filter(|_| !answered),
    })
}

/// Asks for the number of solutions.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CountRequest {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The method to use, in place of the one that suits the puzzle.
    pub method: Option<Method>,
}

impl CountRequest {
    /// Counts by the method that suits the puzzle.
    pub fn new(puzzle: Puzzle) -> CountRequest {
        CountRequest { puzzle, method: None }
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CountReport {
    /// Different grids of labels: swapping equal tiles makes no new one, but shifting a torus may.
    pub count: Total,
    /// If false, `count` is a lower bound.
    pub complete: bool,
    /// The method that was used.
    pub method: Method,
    /// Tiles placed during the search.
    pub nodes: Count,
    /// The limit that ended the search early.
    pub stopped: Option<Stop>,
}

/// Counts solutions exactly, however many there are.
pub fn count(request: &CountRequest, control: &Control) -> Result<CountReport, Error> {
    let budget = Budget::new(control);
    let answer = solver::count(&request.puzzle.0, request.method, &budget)?;
    Ok(CountReport {
        count: answer.solutions,
        complete: answer.complete,
        method: answer.method,
        nodes: budget.nodes().into(),
        stopped: budget.stopped().filter(|_| !answer.complete),
    })
}

/// A unit is a run of openings. A count that does not backtrack is one unit.
impl Split for CountRequest {
    type Plan = Option<solver::Split>;
    type Outcome = split::Subtotal;

    fn plan(&self, shards: usize, budget: &Budget) -> Result<(usize, Self::Plan), Error> {
        const LEAST_UNITS: usize = 1024;
        let plan = split::plan(&self.puzzle.0, self.method, shards, budget)?;
        Ok((plan.map_or(1, |_| units_for(u64::MAX, LEAST_UNITS, shards)), plan))
    }

    fn work(&self, plan: &Self::Plan, crew: &Crew<split::Subtotal>) -> Result<(), Error> {
        Ok(split::work(&self.puzzle.0, self.method, *plan, crew)?)
    }

    fn assemble(
        &self,
        outcomes: Vec<(Unit, split::Subtotal)>,
        stopped: Option<Stop>,
        _: &Budget,
    ) -> Result<CountReport, Error> {
        let subtotals = outcomes.into_iter().map(|(_, subtotal)| subtotal);
        let (count, method, nodes) = split::sum(&self.puzzle.0, subtotals);
        Ok(CountReport { count, complete: stopped.is_none(), method, nodes: nodes.into(), stopped })
    }
}
