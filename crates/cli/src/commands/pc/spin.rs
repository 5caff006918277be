use minolab::pc::{self, SpinRequest};

use super::problem::{BoardArgs, RuleArgs};
use super::text::{write_drawings, write_stop};
use crate::door::{DrawnSearch, Outcome, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc spin --board v115@9gA8IeB8HeC8CeH8AeE8JeAgH --pieces TLJS --fill-top 3")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The pieces on offer, with a T among them
    #[arg(short, long, visible_alias = "patterns")]
    pieces: String,
    /// The fewest lines that the T clears
    #[arg(short = 'c', long, default_value_t = 2, value_name = "N")]
    lines: usize,
    /// Only rows under this one may be completed [default: the stack's height, or --lines if more]
    #[arg(long, value_name = "ROW")]
    fill_top: Option<usize>,
    /// No piece reaches this row [default: two above --fill-top]
    #[arg(long, value_name = "ROW")]
    margin_height: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
    /// How many to draw and list
    #[arg(long, default_value_t = 12, value_name = "N")]
    show: usize,
    #[command(flatten)]
    search: DrawnSearch,
}

pub fn run(args: Args) -> Outcome {
    let mut request = SpinRequest::new(args.board.read()?.board, &args.pieces);
    (request.lines, request.fill_top, request.margin_height) =
        (args.lines, args.fill_top, args.margin_height);
    request.rules = args.rules.read()?;
    let report = args.search.limits.run(|control| pc::spin(&request, control))?;
    let gallery = report.gallery()?;
    args.search.json.print(&report, |out| {
        write_stop(out, report.stopped)?;
        writeln!(out, "spins: {}", report.count)?;
        let lines = report.spins.iter().enumerate().map(|(index, spin)| {
            (format!("{:>3}. holes: {}", index + 1, spin.holes), &spin.drawing)
        });
        write_drawings(out, &gallery, args.show, lines)
    })?;
    args.search.render.write(|| Ok(gallery.picture()))?;
    Ok(Status::answered_if(report.complete))
}
