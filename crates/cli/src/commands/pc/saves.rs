use minolab::pc::{self, SavesRequest};

use super::problem::ProblemArgs;
use super::text::{share, write_rate, write_setting};
use crate::door::{Json, Limits, Outcome, Status, warn};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc saves --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --wish T --wish 'LJ||!S'")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// A condition on a queue's saves: LS (one has both), !T (none has T), ^S (one lacks S), /regex/, &&, ||
    #[arg(short, long)]
    wish: Vec<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Outcome {
    let mut request = SavesRequest::new(args.problem.read()?);
    request.wishes = args.wish;
    let report = args.limits.run(|control| pc::saves(&request, control))?;
    report.setting.warnings.iter().for_each(|warning| warn(warning));
    args.json.print(&report, |out| {
        write_rate(out, "success", report.success, report.total, report.stopped)?;
        write_setting(out, &report.setting)?;
        let tables = match request.wishes.is_empty() {
            true => vec![("Keeping a piece", &report.kept), ("Whole saves", &report.saves)],
            false if !report.complete => {
                return writeln!(out, "\nWishes: unknown until the search is complete");
            }
            false => vec![("Wishes", &report.wishes)],
        };
        for (title, rates) in tables {
            writeln!(out, "\n{title}:")?;
            let width = rates.iter().map(|rate| rate.save.len()).max().unwrap_or(0);
            for rate in rates {
                let save = if rate.save.is_empty() { "nothing" } else { &rate.save };
                writeln!(out, "  {save:width$}  {}", share(rate.count, report.total))?;
            }
        }
        Ok(())
    })?;
    Ok(Status::answered_if(report.complete))
}
