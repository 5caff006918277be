use minolab::pc::{self, ChanceRequest};

use super::problem::ProblemArgs;
use super::text::{write_rate, write_setting};
use crate::door::{DrawnSearch, Outcome, Status, warn};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc chance --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --preview 1")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The pieces seen besides the falling one and the held one, which is the queue's first
    #[arg(short = 'n', long, alias = "previews", default_value_t = 5, value_name = "N")]
    preview: usize,
    /// How many to draw and list
    #[arg(long, default_value_t = 8, value_name = "N")]
    show: usize,
    #[command(flatten)]
    search: DrawnSearch,
}

pub fn run(args: Args) -> Outcome {
    let request = ChanceRequest::new(args.problem.read()?, args.preview);
    let report = args.search.limits.run(|control| pc::chance(&request, control))?;
    report.setting.warnings.iter().for_each(|warning| warn(warning));
    let gallery = report.gallery()?;
    args.search.json.print(&report, |out| {
        write_rate(
            out,
            &format!("seeing {} ahead", args.preview),
            report.success,
            report.total,
            report.stopped,
        )?;
        write_rate(
            out,
            "knowing the whole queue",
            report.success_if_known,
            report.total,
            report.stopped,
        )?;
        write_setting(out, &report.setting)?;
        let (shown, all) = (args.show.min(report.openings.len()), report.openings.len());
        write!(
            out,
            "\nThe best move for the pieces in view ({shown} of {all}):\n\n{}",
            gallery.terminal(shown)
        )
    })?;
    args.search.render.write(|| Ok(gallery.picture()))?;
    Ok(Status::answered_if(report.complete))
}
