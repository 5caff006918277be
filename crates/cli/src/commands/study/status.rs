use std::io::{self, Write};

use itertools::Itertools;
use minolab_study::status::{Pool, Status as Report, Which};
use serde_json::json;

use super::{Db, count};
use crate::commands::one_of;
use crate::door::{Json, Outcome, Render, Status};

/// Show a study's progress by group and condition, and plot its measures
#[derive(Debug, clap::Args)]
#[command(after_help = "\
With --json it lists each participant, of every version.

Example:
  minolab study status --db study.db --render so-far.png")]
pub struct Args {
    #[command(flatten)]
    db: Db,
    /// Whose runs to count [default: real, or simulated if only that has any]
    #[arg(long, value_parser = one_of::<Pool>(&["real", "pilot", "simulated"]))]
    pool: Option<Pool>,
    /// The version of the study to count, or `all` [default: the current one]
    #[arg(long, value_name = "N")]
    version: Option<Which>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    render: Render,
}

impl Args {
    pub fn run(self) -> Outcome {
        let report = self.db.name_in(self.db.open_to_read()?.status(self.pool, self.version))?;
        self.json.print(&report, |out| describe(&report, out))?;
        self.render.write(|| Ok(report.picture()))?;
        Ok(Status::Answered)
    }
}

fn describe(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let runs = format!("{} run", json!(report.pool).as_str().unwrap_or_default());
    let (counted, others): (Vec<_>, Vec<_>) = (report.versions.iter().copied())
        .partition(|&(number, _)| report.all_versions || number == report.version);
    let runs = count(counted.iter().map(|version| version.1).sum::<usize>(), &runs);
    let scope = match report.all_versions {
        true => "all versions".to_owned(),
        false => format!("version {}", report.version),
    };
    writeln!(out, "“{}”, {scope}: {runs}, {} erased.", report.title, report.erased)?;
    let others = others.iter().filter(|version| version.1 > 0);
    let others = others.map(|(number, runs)| format!("{} of version {number}", count(runs, "run")));
    let others = others.collect_vec().join(", ");
    if !others.is_empty() {
        writeln!(out, "Not counted: {others}. To see them, give --version N or --version all.")?;
    }
    writeln!(out, "\nfinished  live  abandoned  screened out  group")?;
    for group in &report.groups {
        writeln!(
            out,
            "{:8}  {:4}  {:9}  {:12}  {}",
            group.finished, group.live, group.abandoned, group.screened_out, group.name
        )?;
    }
    let headings =
        report.measures.iter().map(|measure| format!("{:>6}", measure.name.to_lowercase()));
    let headings: Vec<String> = headings.collect();
    writeln!(out, "\nparticipants  games  {}  condition", headings.join("  "))?;
    for (row, condition) in report.conditions.iter().enumerate() {
        write!(out, "{:12}  {:5}  ", condition.participants, condition.games)?;
        for (measure, heading) in report.measures.iter().zip(&headings) {
            let sample = &measure.conditions[row];
            let mean = sample.mean.map(|mean| mean.value).or(sample.values.first().copied());
            let mean = mean.map_or("-".to_owned(), |mean| format!("{mean:.1}"));
            write!(out, "{mean:>0$}  ", heading.len())?;
        }
        writeln!(out, "{}", condition.name)?;
    }
    Ok(())
}
