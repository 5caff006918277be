use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use minolab::tetravex::{self, CheckReport, CheckRequest, DecodeRequest, Puzzle};

use super::text;
use crate::door::{Failure, Json, Outcome, Render, Source, Status};

#[derive(Debug, clap::Args)]
struct Claim {
    /// The puzzle, or a report that holds it; - for standard input
    puzzle: PathBuf,
    /// A report with a `grid`, or bare rows of tile numbers [default: the first file]
    report: Option<PathBuf>,
}

impl Claim {
    fn read(&self) -> Result<CheckRequest, Failure> {
        let first = Source::read(&self.puzzle)?;
        let puzzle = first.parse(Puzzle::parse)?;
        let second = self.report.as_deref().filter(|&report| report != self.puzzle);
        let second = second.map(Source::read).transpose()?.unwrap_or(first);
        Ok(CheckRequest::new(puzzle, second.parse(tetravex::read_grid)?))
    }
}

fn verdict(out: &mut dyn Write, report: &CheckReport) -> io::Result<()> {
    match &report.fault {
        None => writeln!(out, "The solution is valid."),
        Some(fault) => writeln!(out, "Wrong: {fault}."),
    }
}

/// Check a solution by the plain rules, and name the first fault
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab tetravex generate --out puzzle.json
  minolab tetravex solve puzzle.json --json | minolab tetravex check puzzle.json -")]
pub struct Check {
    #[command(flatten)]
    claim: Claim,
    #[command(flatten)]
    json: Json,
}

impl Check {
    pub fn run(self) -> Outcome {
        let report = tetravex::check(&self.claim.read()?)?;
        self.json.print(&report, |out| verdict(out, &report))?;
        Ok(Status::valid_if(report.valid))
    }
}

/// Read the formula and its assignment off a tiling of a reduced puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab tetravex reduce --clauses '1,2,3;1,2,4' --out puzzle.json
  minolab tetravex solve puzzle.json --json | minolab tetravex decode puzzle.json -")]
pub struct Decode {
    #[command(flatten)]
    claim: Claim,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    render: Render,
}

impl Decode {
    pub fn run(self) -> Outcome {
        let request = DecodeRequest::from(self.claim.read()?);
        let report = tetravex::decode(&request)?;
        self.json.print(&report, |out| {
            match report.clauses.as_ref().zip(report.assignment.as_ref()) {
                Some((clauses, assignment)) => {
                    let clauses = clauses.iter().map(|clause| clause.iter().join(","));
                    writeln!(out, "Clauses: {}", clauses.format("; "))?;
                    text::true_variables(out, assignment)
                }
                None => verdict(out, &report.check),
            }
        })?;
        if report.check.valid {
            self.render.report(&request, &report)?;
        }
        Ok(Status::valid_if(report.check.valid))
    }
}
