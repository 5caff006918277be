//! Tidy tables, derived by replay and written a row at a time, so that memory stays level.

mod columns;
mod parquet;
mod rows;
mod scope;
mod sink;

use std::collections::BTreeMap;
use std::io::Write;

use minolab_search::{Budget, Control, Stop};
use rusqlite::Transaction;
use serde::Serialize;

use self::rows::Exporter;
pub use self::scope::Selection;
use self::scope::{LEVELS, Level};
use self::sink::{Format, Sink};
use crate::{Database, Error, Refusal, Result};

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
    pub(crate) fn write(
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
    /// The bots that are in the database, but not in the tables.
    pub simulated_left_out: usize,
    pub files: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether the files were written. An export that is cut short leaves the folder as it was.
    pub complete: bool,
    pub stopped: Option<Stop>,
}

/// Every table as CSV and as Parquet, and the file of each version that has data, all as of the
/// moment at which it began.
pub struct Export<'a> {
    exporter: Exporter<'a>,
    _moment: Transaction<'a>,
}

impl<'a> Export<'a> {
    pub fn begin(db: &'a Database, selection: Selection) -> Result<Export<'a>> {
        let moment = db.begin_reading()?;
        Ok(Export { exporter: Exporter::new(db, selection)?, _moment: moment })
    }

    pub fn file_names(&self) -> Vec<String> {
        let studies = self.exporter.versions.0.keys().map(|number| format!("study-v{number}.toml"));
        File::all().map(|file| file.name).chain(studies).collect()
    }

    /// Fills one of `outs` for each of the file names. They are of no use unless it is complete.
    pub fn write(self, outs: Vec<impl Write + Send>, control: &Control) -> Result<Exported> {
        let (tables, mut outs) = (File::all().collect::<Vec<_>>(), outs.into_iter());
        let sinks = tables.iter().zip(&mut outs).collect();
        let mut report = write(&self.exporter, sinks, &Budget::new(control))?;
        for (study, mut out) in self.exporter.versions.0.values().zip(outs) {
            out.write_all(study.text.as_bytes())?;
        }
        if report.complete {
            report.files = self.file_names();
        }
        Ok(report)
    }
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
        simulated_left_out: exporter.simulated_left_out,
        files: Vec::new(),
        warnings,
        complete: budget.stopped().is_none(),
        stopped: budget.stopped(),
    })
}
