use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use minolab::draw::{self, FitReport, FitRequest};

use crate::door::{DrawnSearch, Outcome, Source, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab draw glyph examples/draw/outline.txt --count 5 --render fits.png")]
pub struct Args {
    /// Eight rows of `#` (wanted), `+` (optional) and `.` (unwanted)
    outline: PathBuf,
    /// How many of the best silhouettes to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=100))]
    count: u8,
    #[command(flatten)]
    search: DrawnSearch,
}

impl Args {
    pub fn run(self) -> Outcome {
        let Source { name, text } = Source::read(&self.outline)?;
        let mut request = FitRequest::new(text);
        request.count = self.count.into();
        let report = self
            .search
            .limits
            .run(|control| draw::fit(&request, control).map_err(|error| error.within(name)))?;
        self.search.json.print(&report, |out| write_report(out, &report))?;
        self.search.render.report(&request, &report)?;
        Ok(Status::answered_if(report.complete))
    }
}

fn write_report(out: &mut dyn Write, report: &FitReport) -> io::Result<()> {
    if !report.fits.is_empty() {
        report.terminal_rows().iter().try_for_each(|row| writeln!(out, "{row}"))?;
        writeln!(
            out,
            "\nwrong cells: {}",
            report.fits.iter().map(|fit| fit.wrong_cells).join(", ")
        )?;
    }
    match report.stopped {
        Some(stop) => writeln!(out, "unknown whether there are better fits: {stop}"),
        None if report.fits.is_empty() => {
            writeln!(out, "no: the outline is too narrow for seven pieces")
        }
        None => Ok(()),
    }
}
