use std::path::PathBuf;

use minolab::puyo::{self, Certificate};

use crate::commands::report::{counted, status_of_check, write_stop};
use crate::door::{Outcome, Search, Source};

/// Check a certificate of `puyo game` with the plain rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  minolab puyo verify examples/puyo/two-colors-player.json")]
pub struct Args {
    /// The certificate, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    search: Search,
}

impl Args {
    pub fn run(self) -> Outcome {
        let source = Source::read(&self.file)?;
        let certificate = source.parse(Certificate::parse)?;
        let verify =
            |control: &_| puyo::verify(&certificate, control).map_err(|e| e.within(&source.name));
        let report = self.search.limits.run(verify)?;
        self.search.json.print(&report, |out| match (&report.fault, report.stopped) {
            (Some(fault), _) => writeln!(out, "The certificate is wrong: {fault}."),
            (None, None) => {
                let Certificate { width, colors, lookahead, .. } = certificate;
                let game =
                    format!("width {width}, {}, lookahead {lookahead}", counted(colors, "colour"));
                let positions = counted(report.positions, "position");
                writeln!(out, "The certificate is valid ({game}; {positions}).\n{}", report.claim)
            }
            (None, stop) => write_stop(out, stop),
        })?;
        Ok(status_of_check(report.verdict))
    }
}
