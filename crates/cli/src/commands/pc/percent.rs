use std::io::{self, Write};

use minolab::pc::{PercentReport, PercentRequest};

use super::problem::ProblemArgs;
use super::text::{write_queues, write_rate, write_setting};
use crate::commands::long::{Shown, whole_or_return};
use crate::door::{DrawnSearch, Outcome, Shards, Status};

const FAILURES_FOR_PEOPLE: usize = 100;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc percent --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --render solution.png")]
#[command(mut_arg("shard", |arg| arg.conflicts_with_all(["render"])))]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// How many failing queues to list [default: 100, or 100000 with --json]
    #[arg(long, value_name = "N")]
    failures: Option<usize>,
    #[command(flatten)]
    search: DrawnSearch,
    #[command(flatten)]
    shards: Shards,
}

pub fn run(args: Args) -> Outcome {
    let mut request = PercentRequest::new(args.problem.read()?);
    let is_for_programs = args.search.json.json || args.shards.is_split();
    let usual = if is_for_programs { request.failures } else { FAILURES_FOR_PEOPLE };
    request.failures = args.failures.unwrap_or(usual);
    let report = whole_or_return!(args.shards.run(&request, &args.search.limits));
    let status = request.show(&report, args.search.json)?;
    args.search.render.report(&request, &report)?;
    Ok(status)
}

impl Shown for PercentRequest {
    fn describe(&self, out: &mut dyn Write, report: &PercentReport) -> io::Result<()> {
        write_rate(out, "success", report.success, report.total, report.stopped)?;
        write_setting(out, &report.setting)?;
        if let Some(example) = &report.example {
            let drawing = report.view().map_err(io::Error::other)?.terminal();
            write!(out, "\nA solution for {}:\n\n{drawing}", example.queue)?;
            example
                .fumen
                .iter()
                .try_for_each(|fumen| writeln!(out, "\n{}", minolab::fumen::link(fumen)))?;
        }
        let is_default = self.failures == PercentRequest::new(self.problem.clone()).failures;
        let most = if is_default { FAILURES_FOR_PEOPLE } else { self.failures };
        let listed = &report.failures[..report.failures.len().min(most)];
        write_queues(out, "Failing queues", listed, report.total - report.success)
    }

    fn status(report: &PercentReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn warnings(report: &PercentReport) -> Vec<String> {
        report.setting.warnings.clone()
    }
}
