use minolab_search::Budget;
use minolab_tetris::{Game, engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use super::puzzle::PuzzleOptions;
use crate::definition::{Job, Status, Text, Usage};
use crate::options::request;
use crate::{Control, Count, Error, Stop};

const MOST_PIECES: usize = 64;
const WIDEST: usize = 1000;

/// Asks how many sequences of placements play a puzzle's queue. Its goal, height and hold are not
/// used: no piece locks out.
#[request]
#[derive(PartialEq, Eq)]
pub struct PerftRequest {
    /// The board, the queue and the rules of movement.
    #[option(flatten = PuzzleOptions::puzzle, heading = PuzzleOptions::HEADING, without = ["goal", "height", "lockout", "hold"])]
    pub puzzle: Puzzle,
}

impl PerftRequest {
    /// A request to count from the puzzle's board.
    pub fn new(puzzle: Puzzle) -> PerftRequest {
        PerftRequest { puzzle }
    }
}

/// The count of lines of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PerftReport {
    /// Sequences of placements; a lower bound unless `complete`.
    pub nodes: Count,
    /// Whether the count ran to its end.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The vector path that counted.
    pub vector_path: String,
}

/// Counts every line of play, with no table of seen boards.
pub fn perft(request: &PerftRequest, control: &Control) -> Result<PerftReport, Error> {
    let game = Game::from_puzzle(&request.puzzle)?;
    if game.queue.len() > MOST_PIECES || game.board.width() > WIDEST {
        return Err(Error::new(format!(
            "perft has a limit of {MOST_PIECES} pieces and {WIDEST} columns"
        )));
    }
    let budget = Budget::new(control);
    let nodes = engine::perft(&game, &budget).into();
    let stopped = budget.stopped();
    Ok(PerftReport {
        nodes,
        complete: stopped.is_none(),
        stopped,
        vector_path: budget.vector_path().to_string(),
    })
}

impl Job for PerftRequest {
    const NAME: &str = "tetris perft";
    const USAGES: &[Usage] = &[Usage {
        about: "Count every sequence of placements of a queue, with no hold and no lock-out.",
        example: "\
Example:
  minolab tetris perft --queue IOLJSZ",
        python: "tetris.perft(puzzle)",
        doctest: r#"
>>> perft(queue="IO").nodes
153"#,
        ..Usage::SEARCH
    }];
    type Report = PerftReport;

    fn run(&self, control: &Control) -> Result<PerftReport, Error> {
        perft(self, control)
    }

    fn status(&self, report: &PerftReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &PerftReport, out: &mut Text) -> Result<(), Error> {
        match report.stopped {
            Some(stop) => writeln!(out, "at least {} nodes: {stop}", report.nodes),
            None => writeln!(out, "{} nodes", report.nodes),
        }
        Ok(())
    }
}
