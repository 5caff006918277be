use std::io::{self, Write};

use itertools::Itertools;
use minolab::puyo::{TableCell, TableReport, TableRequest};

use crate::commands::long::{Shown, whole_or_return};
use crate::commands::report::write_stop;
use crate::door::{Outcome, Search, Shards, Status};

/// Tabulate the winner by width, colours and lookahead, beside the paper's bounds
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minolab puyo table --width 3 --colors 3 --lookahead 1")]
pub struct Args {
    /// The greatest width
    #[arg(long, value_name = "N", default_value_t = TableRequest::default().width)]
    width: usize,
    /// The most colours
    #[arg(long, alias = "colours", value_name = "N", default_value_t = TableRequest::default().colors)]
    colors: usize,
    /// The greatest lookahead
    #[arg(long, value_name = "N", default_value_t = TableRequest::default().lookahead)]
    lookahead: usize,
    /// The greatest height to try
    #[arg(long, value_name = "N", default_value_t = TableRequest::default().height)]
    height: usize,
    /// Nodes to spend on each cell
    #[arg(long, value_name = "N", default_value_t = TableRequest::default().cell_nodes)]
    cell_nodes: u64,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    shards: Shards,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut request = TableRequest::default();
        (request.width, request.colors) = (self.width, self.colors);
        (request.lookahead, request.height, request.cell_nodes) =
            (self.lookahead, self.height, self.cell_nodes);
        let report = whole_or_return!(self.shards.run(&request, &self.search.limits));
        request.show(&report, self.search.json)
    }
}

impl Shown for TableRequest {
    fn describe(&self, out: &mut dyn Write, report: &TableReport) -> io::Result<()> {
        let heads = (0..=self.lookahead).map(|m| format!("paper, m = {m} | search, m = {m}"));
        writeln!(out, "| width | colours | {} |", heads.format(" | "))?;
        writeln!(out, "|{}", "---|".repeat(2 * self.lookahead + 4))?;
        for row in report.cells.chunk_by(|a, b| (a.width, a.colors) == (b.width, b.colors)) {
            let cell = |m| row.iter().find(|cell| cell.lookahead == m).map_or(" | ".into(), spell);
            let cells = (0..=self.lookahead).map(cell).format(" | ");
            writeln!(out, "| {} | {} | {cells} |", row[0].width, row[0].colors)?;
        }
        writeln!(out, "\n`P h`: the player wins at height h, and so wins the unbounded game.")?;
        writeln!(
            out,
            "`A ≤ h`: the adversary wins up to height h; greater heights are not known."
        )?;
        writeln!(out, "★: the paper leaves the cell open, and the search settles it.")?;
        write_stop(out, report.stopped)
    }

    fn status(report: &TableReport) -> Status {
        Status::answered_if(report.complete)
    }
}

fn spell(cell: &TableCell) -> String {
    let paper = match cell.paper_winner.zip(cell.theorem) {
        Some((winner, theorem)) => format!("{winner} (T{theorem})"),
        None => "open".to_owned(),
    };
    let star = if cell.settled { " ★" } else { "" };
    match cell.player_height {
        Some(height) => format!("{paper} | P {height}{star}"),
        None => format!("{paper} | A ≤ {}", cell.adversary_height),
    }
}
