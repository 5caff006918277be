use std::io::{self, Write};

use minolab::pc::{PathReport, PathRequest};

use super::problem::ProblemArgs;
use super::text::{share, write_drawings, write_rate, write_setting};
use crate::commands::long::{Shown, whole_or_return};
use crate::door::{DrawnSearch, Outcome, Shards, Status, warn};

const SHOWN: usize = 12;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc path --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --render all.png")]
#[command(mut_arg("shard", |arg| arg.conflicts_with_all(["render", "minimal"])))]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Draw only the solutions whose queues no other one covers
    #[arg(long)]
    minimal: bool,
    /// How many to draw and list
    #[arg(long, default_value_t = SHOWN, value_name = "N")]
    show: usize,
    #[command(flatten)]
    search: DrawnSearch,
    #[command(flatten)]
    shards: Shards,
}

pub fn run(args: Args) -> Outcome {
    let request = PathRequest::new(args.problem.read()?);
    let report = whole_or_return!(args.shards.run(&request, &args.search.limits));
    report.setting.warnings.iter().for_each(|warning| warn(warning));
    args.search.json.print(&report, |out| describe(out, &report, args.minimal, args.show))?;
    args.search.render.write(|| Ok(report.gallery(args.minimal)?.picture()))?;
    Ok(PathRequest::status(&report))
}

fn describe(
    out: &mut dyn Write,
    report: &PathReport,
    minimal: bool,
    most: usize,
) -> io::Result<()> {
    writeln!(
        out,
        "{} solutions, of which {} are minimal (`pc minimals` finds the fewest)",
        report.unique, report.minimal
    )?;
    write_rate(out, "success", report.success, report.total, report.stopped)?;
    write_setting(out, &report.setting)?;
    let listed =
        if minimal { report.minimal_solutions.clone() } else { (0..report.unique).collect() };
    let lines = listed.into_iter().map(|index| {
        let solution = &report.solutions[index];
        (format!("{:>3}. {}", index + 1, share(solution.covered, report.total)), &solution.drawing)
    });
    write_drawings(out, &report.gallery(minimal).map_err(io::Error::other)?, most, lines)
}

impl Shown for PathRequest {
    fn describe(&self, out: &mut dyn Write, report: &PathReport) -> io::Result<()> {
        describe(out, report, false, SHOWN)
    }

    fn status(report: &PathReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn warnings(report: &PathReport) -> Vec<String> {
        report.setting.warnings.clone()
    }
}
