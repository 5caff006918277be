use minolab::pc::{self, RenRequest};

use super::problem::{BoardArgs, QueueArgs};
use super::text::write_stop;
use crate::door::{DrawnSearch, Outcome, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc ren --board v115@VgF8DeF8DeF8DeF8DeF8DeF8DeF8DeI8KeAgH --queue TOLJISZ")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    queues: QueueArgs,
    /// How many to draw and list
    #[arg(long, default_value_t = 10, value_name = "N")]
    show: usize,
    #[command(flatten)]
    search: DrawnSearch,
}

pub fn run(args: Args) -> Outcome {
    let mut request = RenRequest::new(args.board.read()?.board, &args.queues.patterns()?);
    request.rules = args.queues.rules()?;
    let report = args.search.limits.run(|control| pc::ren(&request, control))?;
    let view = report.view()?;
    args.search.json.print(&report, |out| {
        write_stop(out, report.stopped)?;
        let Some(ren) = report.max_ren else { return writeln!(out, "no combo") };
        writeln!(
            out,
            "longest combo: {ren} ren ({} found)\n\n{}",
            report.combos.len(),
            view.terminal()
        )?;
        report.combos.iter().take(args.show).try_for_each(|combo| {
            let order: String = combo.plays.iter().map(|play| play.piece.as_str()).collect();
            let link = combo.fumen.as_deref().map(minolab::fumen::link).unwrap_or_default();
            writeln!(out, "{:>3} ren  {order}  {link}", combo.ren)
        })
    })?;
    args.search.render.write(|| Ok(view.picture()))?;
    Ok(Status::answered_if(report.complete))
}
