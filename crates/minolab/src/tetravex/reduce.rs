use itertools::Itertools;
use minolab_search::Budget;
use minolab_tetravex::picture;
use minolab_tetravex::reduction::{Assignment, Formula, Reduction};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Grid, Puzzle};
use crate::{Control, Error, Picture, Stop, Verdict};

/// Asks for the puzzle that stands for a formula of positive 1-in-3-SAT.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReduceRequest {
    /// Triples of variables, numbered from 1. Each needs exactly one of its slots true.
    pub clauses: Vec<[usize; 3]>,
    /// The number of variables, if more than the clauses name.
    pub variables: Option<usize>,
    /// The kind of board; a rectangle by default.
    #[serde(default)]
    pub board: Board,
    /// The true variables to lay the tiles out for. If absent, the formula is solved.
    pub assignment: Option<Vec<usize>>,
}

impl ReduceRequest {
    /// Reduces these clauses to a rectangle.
    pub fn new(clauses: Vec<[usize; 3]>) -> ReduceRequest {
        ReduceRequest { clauses, variables: None, board: Board::default(), assignment: None }
    }

    /// Reads the formula from text: `1,2,3; 1,2,4`, a clause to a line, or DIMACS.
    pub fn parse(text: &str) -> Result<ReduceRequest, Error> {
        let formula = Formula::parse(text)?;
        let variables = Some(formula.variables());
        Ok(ReduceRequest { variables, ..ReduceRequest::new(formula.clauses().to_vec()) })
    }
}

/// A formula's puzzle, and its tiling if the formula can be satisfied.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReduceReport {
    /// The number of variables.
    pub variables: usize,
    /// The clauses, each sorted, without repeats.
    pub clauses: Vec<[usize; 3]>,
    /// The puzzle, which has one solution for each satisfying assignment (on a torus, up to shifts).
    pub puzzle: Puzzle,
    /// Whether the formula can be satisfied, and so the puzzle solved.
    pub verdict: Verdict,
    /// The true variables of a satisfying assignment.
    pub assignment: Option<Vec<usize>>,
    /// The tiling that stands for it, checked by the plain rules.
    pub grid: Option<Grid>,
    /// The limit that ended the search for an assignment.
    pub stopped: Option<Stop>,
}

impl ReduceReport {
    /// The tiling, tinted by gadget. Without one, the tiles lie as if all variables were false.
    pub fn picture(&self, request: &ReduceRequest) -> Result<Picture, Error> {
        let reduction =
            Reduction::new(Formula::new(Some(self.variables), &self.clauses)?, request.board)?;
        let assignment = self.assignment.iter().flatten().copied().collect();
        let (tiles, caption) =
            (reduction.arrangement(&assignment), caption(self.assignment.as_deref()));
        Ok(Picture::new(picture::gadgets(reduction.puzzle(), &tiles, &caption), None))
    }
}

pub(super) fn caption(assignment: Option<&[usize]>) -> String {
    match assignment {
        Some(variables) => format!("True variables: {}", variables.iter().join(", ")),
        None => "No tiling: with all variables false, the clauses do not fit".to_owned(),
    }
}

/// Builds the puzzle, and tiles it from a satisfying assignment if there is one.
pub fn reduce(request: &ReduceRequest, control: &Control) -> Result<ReduceReport, Error> {
    let budget = Budget::new(control);
    let formula = Formula::new(request.variables, &request.clauses)?;
    let reduction = Reduction::new(formula.clone(), request.board)?;
    let solved = match &request.assignment {
        Some(given) => Ok(Some(Assignment::from_iter(given.iter().copied()))),
        None => formula.solve(&budget),
    };
    let (verdict, assignment, stopped) = match solved {
        Ok(Some(assignment)) => (Verdict::Yes, Some(assignment), None),
        Ok(None) => (Verdict::No, None, None),
        Err(stop) => (Verdict::Unknown, None, Some(stop)),
    };
    let tiling = assignment.as_ref().map(|assignment| reduction.tiling(assignment)).transpose();
    let tiling = tiling.map_err(|error| error.within("the assignment"))?;
    let puzzle = Puzzle(reduction.puzzle().clone());
    Ok(ReduceReport {
        variables: formula.variables(),
        clauses: formula.clauses().to_vec(),
        verdict,
        assignment: assignment.map(Vec::from_iter),
        grid: tiling.map(|tiling| puzzle.grid(&tiling)),
        puzzle,
        stopped,
    })
}
