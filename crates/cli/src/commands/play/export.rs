use std::path::PathBuf;

use minolab::play::{self, ExportRequest, RecordingFile};
use serde_json::json;

use super::flags::{BotFlags, finish};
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
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    bot: BotFlags,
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
        let report = self.limits.run(|control| play::export(&request, control))?;
        std::fs::create_dir_all(&self.out).map_err(|error| {
            Failure::new(format!("cannot create {}: {error}", self.out.display()))
        })?;
        for (name, table) in report.tables() {
            write_file(&self.out.join(format!("{name}.csv")), play::to_csv(table).as_bytes())?;
        }
        write_file(&self.out.join("dictionary.csv"), report.dictionary_csv().as_bytes())?;

        report.warnings.iter().for_each(|warning| warn(warning));
        let [events, pieces, games] = report.tables().map(|(_, table)| table.rows.len());
        let summary = json!({
            "events": events, "pieces": pieces, "games": games,
            "warnings": report.warnings, "complete": report.complete, "stopped": report.stopped,
        });
        self.json.print(&summary, |out| {
            let folder = self.out.display();
            writeln!(
                out,
                "Rows written to {folder}: events {events}, pieces {pieces}, games {games}."
            )
        })?;
        Ok(finish(report.stopped))
    }
}
