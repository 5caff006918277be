use std::path::PathBuf;

use minolab::play::{self, CsvExport, ExportRequest, RecordingFile};

use super::flags::{WeightFlags, finish};
use crate::door::{Failure, Json, Limits, Outcome, Source, warn, write_file};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
It writes events.csv, pieces.csv, games.csv and dictionary.csv. The bot that ranks each move is
bcts unless another is given.

Example:
  minolab export examples/play/game-v1.jsonl --out tables")]
pub struct Args {
    /// Recordings, or -
    #[arg(required = true)]
    recordings: Vec<PathBuf>,
    /// The folder for the tables
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    bot: WeightFlags,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        let read = |path: &PathBuf| {
            Source::read(path).map(|file| RecordingFile::new(file.name, file.text))
        };
        let mut request =
            ExportRequest::new(self.recordings.iter().map(read).collect::<Result<_, _>>()?);
        request.bot = self.bot.read(&request.bot.name)?;
        let report = self.limits.run(|control| play::export_csv(&request, control))?;
        std::fs::create_dir_all(&self.out).map_err(|error| {
            Failure::new(format!("cannot create {}: {error}", self.out.display()))
        })?;
        for (name, text) in &report.files {
            write_file(&self.out.join(name), text)?;
        }
        report.warnings.iter().for_each(|warning| warn(warning));
        self.json.print(&report, |out| {
            let (CsvExport { events, pieces, games, .. }, folder) = (&report, self.out.display());
            writeln!(
                out,
                "Rows written to {folder}: events {events}, pieces {pieces}, games {games}."
            )
        })?;
        Ok(finish(report.stopped))
    }
}
