//! Tidy tables, derived by replay and written a row at a time, so that memory stays level.

mod columns;
mod parquet;
mod rows;
mod sink;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use minolab_search::{Budget, Control, Stop};
use serde::{Deserialize, Serialize};

use self::rows::Exporter;
use self::sink::Sink;
use crate::store::{Pool, draft_beside};
use crate::{Database, Error, Refusal, Result};

/// Whose data to export. By default it is that of real and simulated participants.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    pub pilots: bool,
    pub no_simulated: bool,
}

impl Selection {
    fn takes(self, pool: Pool) -> bool {
        match pool {
            Pool::Real => true,
            Pool::Pilot => self.pilots,
            Pool::Simulated => !self.no_simulated,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Participants,
    Games,
    Pieces,
    Events,
    Dictionary,
}

const LEVELS: [(Level, &str); 5] = [
    (Level::Participants, "participants"),
    (Level::Games, "games"),
    (Level::Pieces, "pieces"),
    (Level::Events, "events"),
    (Level::Dictionary, "dictionary"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Csv,
    Parquet,
}

/// One file of an export.
#[derive(Clone, Debug)]
pub struct File {
    name: String,
    level: Level,
    format: Format,
}

impl File {
    fn all() -> impl Iterator<Item = File> {
        LEVELS.into_iter().flat_map(|(level, table)| {
            [(Format::Csv, "csv"), (Format::Parquet, "parquet")].map(|(format, ending)| File {
                name: format!("{table}.{ending}"),
                level,
                format,
            })
        })
    }

    pub(crate) fn named(name: &str) -> Result<File> {
        let missing = || Refusal::Missing.because("An export has no such file.");
        File::all().find(|file| file.name == name).ok_or_else(missing)
    }

    pub(crate) fn media_type(&self) -> &'static str {
        match self.format {
            Format::Csv => "text/csv; charset=utf-8",
            Format::Parquet => "application/vnd.apache.parquet",
        }
    }

    /// Writes this file alone.
    pub(crate) fn stream(
        &self,
        db: &Database,
        selection: Selection,
        out: impl Write + Send,
    ) -> Result<()> {
        db.read(|| {
            let exporter = Exporter::new(db, selection)?;
            write(&exporter, vec![(self, out)], &Budget::unlimited()).map(drop)
        })
    }
}

/// The rows of each table.
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    pub participants: u64,
    pub games: u64,
    pub pieces: u64,
    pub events: u64,
    /// How many of the participants are bots.
    pub simulated: usize,
    pub files: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether the files were written. An export that is cut short leaves the folder as it was.
    pub complete: bool,
    pub stopped: Option<Stop>,
}

/// Writes every table as CSV and as Parquet, and the file of each version that has data, all as of
/// one moment.
pub fn to_folder(
    db: &Database,
    selection: Selection,
    folder: &Path,
    control: &Control,
) -> Result<Exported> {
    std::fs::create_dir_all(folder)?;
    let (budget, files) = (Budget::new(control), File::all().collect::<Vec<_>>());
    let draft = |name: &str| Ok((name.to_owned(), draft_beside(&folder.join(name))?));
    let mut drafts = files.iter().map(|file| draft(&file.name)).collect::<Result<Vec<_>>>()?;
    let mut report = db.read(|| {
        let exporter = Exporter::new(db, selection)?;
        let outs = files.iter().zip(drafts.iter().map(|(_, draft)| draft.as_file())).collect();
        let report = write(&exporter, outs, &budget)?;
        for (number, study) in &exporter.versions.0 {
            let (name, mut file) = draft(&format!("study-v{number}.toml"))?;
            file.write_all(study.text.as_bytes())?;
            drafts.push((name, file));
        }
        Ok(report)
    })?;
    for (name, draft) in drafts.into_iter().filter(|_| report.complete) {
        draft.as_file().sync_data()?;
        draft.persist(folder.join(&name)).map_err(|error| error.error)?;
        report.files.push(name);
    }
    Ok(report)
}

fn write<W: Write + Send>(
    exporter: &Exporter,
    outs: Vec<(&File, W)>,
    budget: &Budget,
) -> Result<Exported> {
    // Half of the memory is for rows that wait to be written, and half for a replay.
    let (mut memory, share) = (budget.lease(), (budget.memory_left() / 2) as usize / LEVELS.len());
    let _ = memory.resize(share * LEVELS.len());
    let open = |(file, out): (&File, W)| {
        Ok((file.level, Sink::new(file.format, &exporter.columns(file.level), share, out)?))
    };
    let mut sinks = outs.into_iter().map(open).collect::<Result<Vec<_>>>()?;
    let levels: Vec<Level> = sinks.iter().map(|(level, _)| *level).collect();
    let mut counts = BTreeMap::new();
    let warnings = exporter.run(&levels, budget, &mut |level, row| {
        budget.check()?;
        *counts.entry(level).or_default() += 1;
        sinks.iter_mut().filter(|sink| sink.0 == level).try_for_each(|(_, sink)| sink.add(row))
    });
    let warnings = match warnings {
        Err(Error::Stopped(_)) => Vec::new(),
        warnings => {
            let warnings = warnings?;
            sinks.into_iter().try_for_each(|(_, sink)| sink.finish())?;
            warnings
        }
    };
    let count = |level| counts.get(&level).copied().unwrap_or_default();
    Ok(Exported {
        participants: count(Level::Participants),
        games: count(Level::Games),
        pieces: count(Level::Pieces),
        events: count(Level::Events),
        simulated: exporter.simulated,
        files: Vec::new(),
        warnings,
        complete: budget.stopped().is_none(),
        stopped: budget.stopped(),
    })
}
