use minolab::puyo::{self, BoundsRequest, Side};

use crate::commands::report::counted;
use crate::door::{Json, Outcome, Status};

/// Say what the paper's theorems give for a width, colour count and lookahead
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minolab puyo bounds --width 6 --colors 4 --lookahead 2")]
pub struct Args {
    /// Columns
    #[arg(long, value_name = "N")]
    width: usize,
    /// A number of colours to name the winner for
    #[arg(long, alias = "colours", value_name = "N")]
    colors: Option<usize>,
    /// Pieces seen beyond the falling one, or `all`
    #[arg(long, value_name = "N", default_value = "0", value_parser = lookahead)]
    lookahead: Lookahead,
    #[command(flatten)]
    json: Json,
}

#[derive(Clone, Copy, Debug)]
struct Lookahead(Option<usize>);

fn lookahead(text: &str) -> Result<Lookahead, &'static str> {
    match text {
        "all" | "inf" | "infinite" | "unlimited" => Ok(Lookahead(None)),
        _ => text.parse().map(|seen| Lookahead(Some(seen))).or(Err("give a number, or `all`")),
    }
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut request = BoundsRequest::new(self.width, self.lookahead.0);
        request.colors = self.colors;
        let report = puyo::bounds(&request)?;
        self.json.print(&report, |out| {
            for bound in &report.bounds {
                let range = if bound.winner == Side::Player { "fewer" } else { "more" };
                let colors = counted(bound.colors, "colour");
                writeln!(
                    out,
                    "Theorem {}: the {} wins with {colors} or {range}.",
                    bound.theorem, bound.winner
                )?;
            }
            let first_open = report.player_colors + 1;
            match report.adversary_colors.map(|colors| colors - 1) {
                None => writeln!(out, "Open: {first_open} colours or more.")?,
                Some(last) if last < first_open => writeln!(out, "Nothing is left open.")?,
                Some(last) if last == first_open => writeln!(out, "Open: {last} colours.")?,
                Some(last) => writeln!(out, "Open: {first_open} to {last} colours.")?,
            }
            match (self.colors.map(|n| counted(n, "colour")), report.winner.zip(report.theorem)) {
                (None, _) => Ok(()),
                (Some(colors), None) => writeln!(out, "With {colors}, the paper names no winner."),
                (Some(colors), Some((winner, theorem))) => {
                    writeln!(out, "With {colors}, the {winner} wins by Theorem {theorem}.")
                }
            }
        })?;
        Ok(Status::Answered)
    }
}
