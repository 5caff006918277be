use minolab_tetravex::plain;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::{GRID, PuzzleOptions};
use super::{Grid, Puzzle};
use crate::Control;
use crate::Error;
use crate::definition::{Job, Status, Text, Usage};
use crate::options::request;

/// A grid that is claimed to solve a puzzle.
#[request]
pub struct CheckRequest {
    /// The puzzle.
    #[option(flatten = PuzzleOptions::puzzle, without = ["keep_placed"])]
    pub puzzle: Puzzle,
    /// The claimed solution. By default that of the report which holds the puzzle.
    #[option(read = GRID, positional, or = "puzzle")]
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

impl CheckReport {
    pub(super) fn describe(&self, out: &mut Text) {
        match &self.fault {
            None => writeln!(out, "The solution is valid."),
            Some(fault) => writeln!(out, "Wrong: {fault}."),
        }
    }
}

impl Job for CheckRequest {
    const NAME: &str = "tetravex check";
    const USAGES: &[Usage] = &[Usage {
        about: "Check a solution by the plain rules, and name the first fault.",
        example: "\
Example:
  minolab tetravex generate --out puzzle.json
  minolab tetravex solve puzzle.json --json | minolab tetravex check puzzle.json -",
        python: "tetravex.check(puzzle, grid)",
        doctest: "\
>>> made = generate(size=3)
>>> check(made.puzzle, solve(made)).valid
True",
        ..Usage::INSTANT
    }];
    type Report = CheckReport;

    fn run(&self, _: &Control) -> Result<CheckReport, Error> {
        check(self)
    }

    fn status(&self, report: &CheckReport) -> Status {
        Status::valid_if(report.valid)
    }

    fn describe(&self, report: &CheckReport, out: &mut Text) -> Result<(), Error> {
        report.describe(out);
        Ok(())
    }
}
