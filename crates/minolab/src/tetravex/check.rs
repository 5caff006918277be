use minolab_tetravex::{picture, plain, reduction};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reduce::caption;
use super::{Grid, Puzzle};
use crate::{Error, Picture};

/// A grid that is claimed to solve a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The claimed solution.
    pub grid: Grid,
}

impl CheckRequest {
    /// Claims that `grid` solves `puzzle`.
    pub fn new(puzzle: Puzzle, grid: Grid) -> CheckRequest {
        CheckRequest { puzzle, grid }
    }
}

/// Whether a grid is a solution.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReport {
    /// Whether it uses each tile once, obeys the pins and matches on every edge.
    pub valid: bool,
    /// The first thing that is wrong.
    pub fault: Option<String>,
}

/// Checks a grid by the plain rules, which share no logic with the solvers.
pub fn check(request: &CheckRequest) -> Result<CheckReport, Error> {
    let fault = plain::check(&request.puzzle.0, &request.grid).err();
    Ok(CheckReport { valid: fault.is_none(), fault })
}

/// Asks what a tiling of a reduced puzzle says.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct DecodeRequest(CheckRequest);

impl From<CheckRequest> for DecodeRequest {
    fn from(claim: CheckRequest) -> DecodeRequest {
        DecodeRequest(claim)
    }
}

/// What a tiling of a reduced puzzle says.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DecodeReport {
    /// Whether the grid is a solution. If not, nothing is decoded.
    #[serde(flatten)]
    pub check: CheckReport,
    /// The formula that the puzzle stands for.
    pub clauses: Option<Vec<[usize; 3]>>,
    /// The true variables, which satisfy the formula.
    pub assignment: Option<Vec<usize>>,
}

impl DecodeReport {
    /// The tiling, tinted by gadget.
    pub fn picture(&self, DecodeRequest(request): &DecodeRequest) -> Result<Picture, Error> {
        let tiling = request.puzzle.tiling(&request.grid)?;
        let caption = caption(self.assignment.as_deref());
        Ok(Picture::new(picture::gadgets(&request.puzzle.0, &tiling, &caption), None))
    }
}

/// Reads the formula and a satisfying assignment off any tiling of a puzzle that
/// [`reduce`](super::reduce()) made. The order of the puzzle's tiles does not matter.
pub fn decode(DecodeRequest(request): &DecodeRequest) -> Result<DecodeReport, Error> {
    let check = check(request)?;
    let decoded = check.valid.then(|| reduction::decode(&request.puzzle.0, &request.grid.concat()));
    let (formula, assignment) = decoded.transpose()?.unzip();
    Ok(DecodeReport {
        check,
        clauses: formula.map(|formula| formula.clauses().to_vec()),
        assignment: assignment.map(Vec::from_iter),
    })
}
