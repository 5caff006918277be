use std::path::PathBuf;
use std::time::{Duration, Instant};

use itertools::Itertools;
use minolab_study::export::{self, Selection};
use minolab_study::{Database, Whom};
use serde_json::json;

use super::{Db, count, ensure_new};
use crate::door::is_stdout;
use crate::door::{
    Draft, Failure, Json, Limits, Outcome, Output, Search, Status, make_folder, warn,
};

/// How long `forget` waits for another program to stop reading.
const PATIENCE: Duration = Duration::from_secs(10);

/// Write tidy CSV and Parquet of events, pieces, games and participants
#[derive(Debug, clap::Args)]
#[command(after_help = "\
It also writes a data dictionary, and the study file of each version. It is safe while serving.
Simulated runs are left out once a person has taken part.

Example:
  minolab study export --db study.db --out data")]
pub struct Export {
    #[command(flatten)]
    db: Db,
    /// The folder for the tables
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Include pilot runs
    #[arg(long)]
    pilots: bool,
    /// Include simulated runs, even beside people's
    #[arg(long, conflicts_with = "no_simulated")]
    simulated: bool,
    /// Leave out simulated runs, even if there are no others
    #[arg(long)]
    no_simulated: bool,
    #[command(flatten)]
    flags: Search,
}

impl Export {
    pub fn run(self) -> Outcome {
        let (db, folder) = (self.db.open_to_read()?, self.out.display());
        let no_simulated = (self.simulated || self.no_simulated).then_some(self.no_simulated);
        let selection = Selection { pilots: self.pilots, no_simulated };
        let export = self.db.name_in(export::Export::begin(&db, selection))?;
        make_folder(&self.out)?;
        let start = |name: &String| Draft::private(&self.out.join(name));
        let drafts: Vec<Draft> = export.file_names().iter().map(start).try_collect()?;
        let files = drafts.iter().map(Draft::file).collect();
        let report = self.flags.limits.run(|control| Ok(export.write(files, control)))?;
        let report =
            report.map_err(|error| Failure::new(format!("cannot export to {folder}: {error}")))?;
        if report.complete {
            drafts.into_iter().try_for_each(Draft::submit)?;
        }
        report.warnings.iter().for_each(|warning| warn(warning));
        if no_simulated.is_none() && report.simulated_left_out > 0 {
            let bots = count(report.simulated_left_out, "simulated run");
            warn(&format!(
                "people have taken part, so the tables omit {bots}; --simulated keeps all"
            ));
        }
        self.flags.json.print(&report, |out| match report.stopped {
            Some(stop) => writeln!(out, "Nothing was written: {stop}."),
            None => writeln!(
                out,
                "Rows written to {folder}: participants {}, games {}, pieces {}, events {}.",
                report.participants, report.games, report.pieces, report.events
            ),
        })?;
        Ok(Status::answered_if(report.complete))
    }
}

/// Erase one participant for good
#[derive(Debug, clap::Args)]
#[command(after_help = "\
It is safe while serving. Backups and exports that were made earlier still hold the participant.

Example:
  minolab study forget --db study.db --participant 17
  minolab study forget --db study.db --identifier 5f0c2a9e81d3b4001c7e6d55")]
#[command(group = clap::ArgGroup::new("whom").required(true))]
pub struct Forget {
    #[command(flatten)]
    db: Db,
    /// The number of one run, as in the tables
    #[arg(long, value_name = "N", group = "whom")]
    participant: Option<i64>,
    /// Their identifying parameter or the label of their link; this erases all their runs
    #[arg(long, value_name = "TEXT", group = "whom")]
    identifier: Option<String>,
    #[command(flatten)]
    json: Json,
}

impl Forget {
    pub fn run(self) -> Outcome {
        let by_name = Whom::Identifier(self.identifier.unwrap_or_default());
        let (db, whom) = (self.db.open()?, self.participant.map_or(by_name, Whom::Participant));
        let forgotten = db.forget(&whom);
        // Even when nobody is found, this finishes an earlier erasure.
        let unfinished = |error| {
            let (name, advice) = (self.db.path.display(), "run this command again once it can be");
            Failure::new(format!(
                "{name} holds erased rows, and cannot be rewritten: {error}; {advice}"
            ))
        };
        if !scrub_patiently(&db).map_err(unfinished)? {
            warn(
                "another program is reading, so the files still hold a copy; the server overwrites \
                 it when that program is done, or else run this command again",
            );
        }
        let report = self.db.name_in(forgotten)?;
        if !report.kept.is_empty() {
            let kept = report.kept.iter().join(" and ");
            warn(&format!("the same person is also participant {kept}; --identifier erases all"));
        }
        self.json.print(&report, |out| match report.erased.is_empty() {
            true => writeln!(out, "Erased the keyed hash that kept this person out."),
            false => writeln!(out, "Erased participant {}.", report.erased.iter().join(" and ")),
        })?;
        Ok(Status::Answered)
    }
}

fn scrub_patiently(db: &Database) -> minolab_study::Result<bool> {
    let start = Instant::now();
    while !db.scrub()? {
        if start.elapsed() > PATIENCE {
            return Ok(false);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(true)
}

/// Copy a study's database, also while it is being served
#[derive(Debug, clap::Args)]
#[command(after_help = "\
The copy is one file, of one moment, and every command takes it as --db.

Example:
  minolab study backup --db study.db --out monday.db")]
pub struct Backup {
    #[command(flatten)]
    db: Db,
    /// The file to make
    #[arg(long, short, value_name = "FILE")]
    out: Output,
    #[command(flatten)]
    json: Json,
}

impl Backup {
    pub fn run(self) -> Outcome {
        if is_stdout(Some(&self.out)) {
            return Err(Failure::new("a backup must be a file, and not `-`"));
        }
        ensure_new(&self.out)?;
        let (db, name) = (self.db.open_to_read()?, self.out.display());
        let copied = Limits::default().run(|control| Ok(db.backup(&self.out, control)))?;
        let copied =
            copied.map_err(|error| Failure::new(format!("cannot write {name}: {error}")))?;
        self.json.print(&json!({ "file": name.to_string(), "participants": copied }), |out| {
            writeln!(out, "Copied {} to {name}.", count(copied, "participant"))
        })?;
        Ok(Status::Answered)
    }
}
