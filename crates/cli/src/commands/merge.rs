use std::path::PathBuf;

use itertools::Itertools;
use minolab::shard::Part;

use crate::door::{Failure, Outcome, Output, Render, Search, read_part, warn};
use crate::jobs::{File, Show, listed};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc percent --patterns '*p7,*p4' --shard 1/2 > part-1.json
  minolab pc percent --patterns '*p7,*p4' --shard 2/2 > part-2.json
  minolab merge part-1.json part-2.json")]
pub struct Args {
    /// What each shard printed, or its checkpoint, in any order
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write the table of `tetravex phase` or `deal compare` as CSV; - for stdout
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    csv: Option<Output>,
    #[command(flatten)]
    render: Render,
    #[command(flatten)]
    search: Search,
}

impl Args {
    pub fn run(self) -> Outcome {
        let parts: Vec<Part> = self.files.iter().map(|path| read_part(path)).try_collect()?;
        let (name, first) = (parts[0].job(), self.files[0].display());
        let job = listed().iter().find(|job| job.command.job == name);
        let Some((job, merge)) = job.and_then(|job| Some((job.command, job.merge?))) else {
            return Err(Failure::new(format!("{first}: this minolab cannot merge `{name}`")));
        };
        if self.csv.is_some() && job.params().named("csv").is_none() {
            return Err(Failure::new(format!("`{name}` has no table for --csv")));
        }
        let mut answer = self.search.limits.run(|control| merge(&parts, control))?;
        let unfinished =
            parts.iter().filter(|part| !part.is_complete()).map(Part::shard).join(", ");
        if !unfinished.is_empty() {
            warn(&format!("these shards are not finished: {unfinished}"));
        }
        let files =
            Vec::from_iter(self.csv.map(|path| File { option: "csv", path, is_costly: false }));
        Show { json: self.search.json, render: self.render, files, is_counted: false }
            .all(&mut *answer)
    }
}
