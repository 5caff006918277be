use minolab::draw::{self, TrainRequest};

use crate::door::{Json, Limits, Outcome, Output, Status, make_folder, write_weights};
use crate::jobs::Flags;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab draw train --width 7 --steps 2000000 --seed 1 --out seven.bin
  minolab draw solve --text OK --width 7 --weights seven.bin")]
pub struct Args {
    #[command(flatten)]
    request: Flags<TrainRequest>,
    /// The file of weights to write
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Output,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        self.out.parent().map_or(Ok(()), make_folder)?;
        let request = self.request.read()?;
        let (weights, report) = self.limits.run(|control| draw::train(&request, control))?;
        let path = write_weights(&self.out, &weights.to_bytes(), report.complete)?;
        self.json.print(&report, |out| {
            writeln!(
                out,
                "wrote {}: {} steps, seed {}",
                path.display(),
                report.steps,
                report.seed
            )?;
            report.stopped.map_or(Ok(()), |stop| writeln!(out, "Stopped early: {stop}."))
        })?;
        Ok(Status::answered_if(report.complete))
    }
}
