use minolab_puyo::tsu::vector::{self, Planes};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::definition::{Job, Status, Text, Usage, counted};
use crate::options::request;
use crate::{Control, Error, Stop};

/// Asks how fast the vector engine scores a field's chain.
#[request]
pub struct SpeedRequest {
    /// Only its field is used.
    #[option(flatten)]
    pub puzzle: Puzzle,
    /// How often to run the chain.
    #[option(default = 2_000_000)]
    pub times: u64,
}

impl SpeedRequest {
    /// Asks for a field's chain to be run so many times.
    pub fn new(puzzle: Puzzle, times: u64) -> SpeedRequest {
        SpeedRequest { puzzle, times }
    }
}

/// The vector engine's answer, and what it cost.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeedReport {
    /// The number of steps.
    pub chain: usize,
    /// The points.
    pub score: u32,
    /// How often the chain was run.
    pub times: u64,
    /// The time for all of them.
    pub seconds: f64,
    /// Why it was run less often than asked, if it was.
    pub stopped: Option<Stop>,
}

/// Runs a field's chain again and again on one thread.
///
/// # Errors
/// If the puzzle is malformed.
pub fn speed(request: &SpeedRequest, control: &Control) -> Result<SpeedReport, Error> {
    const BATCH: u64 = 1 << 16;
    let planes = Planes::from(&request.puzzle.setup()?.field.fallen());
    let budget = Budget::new(control);
    let (mut chain, mut times) = (vector::resolve_repeatedly(budget.vector_path(), &planes, 1), 1);
    while times < request.times && budget.check().is_ok() {
        let batch = BATCH.min(request.times - times);
        chain = vector::resolve_repeatedly(budget.vector_path(), &planes, batch);
        times += batch;
    }
    let (seconds, stopped) = (budget.elapsed().as_secs_f64(), budget.stopped());
    Ok(SpeedReport { chain: chain.length, score: chain.score, times, seconds, stopped })
}

impl Job for SpeedRequest {
    const NAME: &str = "puyo speed";
    const USAGES: &[Usage] = &[Usage {
        about: "Measure how many times a second the vector engine scores a field's chain.",
        example: "\
Example:
  minolab puyo speed examples/puyo/five-chain.txt",
        python: "puyo.speed(puzzle)",
        doctest: r#"
>>> speed(["RRRR.."], times=1000).times
1000"#,
        ..Usage::SEARCH
    }];
    type Report = SpeedReport;

    fn run(&self, control: &Control) -> Result<SpeedReport, Error> {
        speed(self, control)
    }

    fn status(&self, report: &SpeedReport) -> Status {
        Status::answered_if(report.stopped.is_none())
    }

    fn describe(&self, report: &SpeedReport, out: &mut Text) -> Result<(), Error> {
        let (steps, rate) = (counted(report.chain, "step"), report.times as f64 / report.seconds);
        writeln!(out, "{steps}, {} points: {rate:.0} chains a second.", report.score);
        out.stop(report.stopped);
        Ok(())
    }
}
