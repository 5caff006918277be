use std::path::PathBuf;

use minolab::draw::{self, TrainRequest};

use crate::commands::report::write_stop;
use crate::door::{Failure, Json, Limits, Outcome, Status, write_file};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab draw train --width 7 --steps 2000000 --seed 1 --out seven.bin
  minolab draw solve --text OK --width 7 --weights seven.bin")]
pub struct Args {
    /// Learn one width, from 4 to 10 [default: an estimate for any width]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// The moves to learn from
    #[arg(long, value_name = "N", default_value_t = 2_000_000)]
    steps: u64,
    /// The same seed gives the same weights [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The file of weights to write
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: PathBuf,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        if let Some(folder) = self.out.parent() {
            // A folder that cannot be made should fail before the training, not after it.
            std::fs::create_dir_all(folder).map_err(|error| {
                Failure::new(format!("cannot make {}: {error}", folder.display()))
            })?;
        }
        let mut request = TrainRequest::new(self.width, self.steps);
        request.seed = self.seed;
        let (weights, report) = self.limits.run(|control| draw::train(&request, control))?;
        write_file(&self.out, &weights.to_bytes())?;
        self.json.print(&report, |out| {
            writeln!(
                out,
                "wrote {}: {} steps, seed {}",
                self.out.display(),
                report.steps,
                report.seed
            )?;
            write_stop(out, report.stopped)
        })?;
        Ok(Status::answered_if(report.complete))
    }
}
