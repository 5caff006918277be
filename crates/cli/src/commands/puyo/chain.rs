use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use minolab::puyo::{self, ChainReport};

use super::{TERMINAL_COLUMNS, read_puzzle};
use crate::commands::report::counted;
use crate::door::{Json, Outcome, Render, Status};

/// Run a field's chain step by step, with its score and the garbage sent
///
/// Floating puyos fall first. If the file or URL has moves, they are played.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  minolab puyo chain examples/puyo/five-chain.txt --render chain.gif
  minolab puyo chain 'https://ishikawapuyo.net/simu/pe.html?o00gg0kw0jo0JGgjIy'")]
pub struct Args {
    /// A field as text or JSON, a share URL, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    render: Render,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (puzzle, name) = read_puzzle(&self.file)?;
        let report = puyo::chain(&puzzle).map_err(|error| error.within(name))?;
        let boards = puzzle.to_terminal(TERMINAL_COLUMNS)?;
        self.json.print(&report, |out| {
            writeln!(out, "{boards}")?;
            write_steps(out, &report)
        })?;
        self.render.report(&puzzle, &report)?;
        Ok(Status::Answered)
    }
}

fn write_steps(out: &mut dyn Write, report: &ChainReport) -> io::Result<()> {
    for (step, number) in report.steps.iter().zip(1..) {
        let groups = step.groups.iter().map(|(color, size)| format!("{size} {color}")).join(", ");
        writeln!(out, "step {number:>2} {:>7}  {groups}", step.score)?;
    }
    let ChainReport { score, garbage, .. } = report;
    match report.chain {
        0 => writeln!(out, "Nothing pops.")?,
        steps => writeln!(
            out,
            "A chain of {}: {score} points, {garbage} garbage sent.",
            counted(steps, "step")
        )?,
    }
    if report.all_clear_bonus > 0 {
        writeln!(out, "All clear: the next attack sends {} more.", report.all_clear_bonus)?;
    }
    if report.dead {
        writeln!(out, "The third column is full: the game is over.")?;
    }
    Ok(())
}
