use itertools::Itertools;
use minolab::pc::{self, MinimalsRequest};

use super::problem::ProblemArgs;
use super::text::{share, write_drawings, write_rate, write_setting};
use crate::commands::report::counted;
use crate::door::{DrawnSearch, Outcome, Status, warn};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc minimals --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --save T")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Count only solutions whose save meets this wish, such as T or 'LJ||O'
    #[arg(long, value_name = "WISH")]
    save: Option<String>,
    /// How many of the smallest sets to list [default: up to 10 that a short search finds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    alternatives: Option<u32>,
    /// Which of them to draw
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    set: u32,
    #[command(flatten)]
    search: DrawnSearch,
}

pub fn run(args: Args) -> Outcome {
    let mut request = MinimalsRequest::new(args.problem.read()?);
    (request.save, request.alternatives) = (args.save, args.alternatives.map(|most| most as usize));
    let report = args.search.limits.run(|control| pc::minimals(&request, control))?;
    report.setting.warnings.iter().for_each(|warning| warn(warning));
    let chosen = (args.set as usize).min(report.sets.len()) - 1;
    if chosen + 1 < args.set as usize {
        warn(&format!("there is no set {}; showing set {}", args.set, chosen + 1));
    }
    let gallery = report.gallery(chosen)?;
    args.search.json.print(&report, |out| {
        let solutions = counted(report.count, "solution");
        match (report.optimal, report.lower_bound) {
            (true, _) => writeln!(out, "{solutions}, proved the fewest")?,
            (false, 0) => writeln!(out, "{solutions} so far")?,
            (false, least) => writeln!(out, "{solutions} so far; the fewest is {least} or more")?,
        }
        write_rate(out, "covered", report.success, report.total, report.stopped)?;
        write_setting(out, &report.setting)?;
        let lines = report.sets[chosen].iter().map(|&index| {
            let solution = &report.solutions[index];
            (
                format!("{:>3}. {}", index + 1, share(solution.covered, report.total)),
                &solution.drawing,
            )
        });
        write_drawings(out, &gallery, usize::MAX, lines)?;
        if report.sets.len() > 1 {
            let which = if report.all_sets { "All" } else { "The first" };
            writeln!(
                out,
                "\n{which} {} sets of this size; --set N draws another:",
                report.sets.len()
            )?;
            for (number, set) in (1..).zip(&report.sets) {
                writeln!(out, "{number:>3}: {}", set.iter().map(|index| index + 1).join(" "))?;
            }
        }
        Ok(())
    })?;
    args.search.render.write(|| Ok(gallery.picture()))?;
    Ok(Status::answered_if(report.complete))
}
