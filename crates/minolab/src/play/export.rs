use std::borrow::Cow;

use itertools::Itertools;
use minolab_play::analysis::tables::Tables;
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bot, Replay, Table};
use crate::{Control, Error, Stop};

/// A recording, and the name that its rows carry.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RecordingFile {
    /// A name that no other recording of the request has.
    pub name: String,
    /// Its text.
    pub text: String,
}

impl RecordingFile {
    /// A named recording.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> RecordingFile {
        RecordingFile { name: name.into(), text: text.into() }
    }
}

/// Asks for tidy tables of some games.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportRequest {
    /// The games.
    pub recordings: Vec<RecordingFile>,
    /// The bot whose weights rank each move.
    pub bot: Bot,
}

impl ExportRequest {
    /// Asks for tables in which `bcts` ranks the moves.
    pub fn new(recordings: Vec<RecordingFile>) -> ExportRequest {
        ExportRequest { recordings, bot: Bot::new("bcts") }
    }
}

/// Games at three levels of detail.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ExportReport {
    /// A row for each thing that happened.
    pub events: Table,
    /// A row for each piece locked.
    pub pieces: Table,
    /// A row for each game.
    pub games: Table,
    /// A sentence for each recording that was used only in part.
    pub warnings: Vec<String>,
    /// Whether every recording was worked through.
    pub complete: bool,
    /// Why not, if a limit was reached.
    pub stopped: Option<Stop>,
}

impl ExportReport {
    /// The tables by name.
    pub fn tables(&self) -> [(&'static str, &Table); 3] {
        [("events", &self.events), ("pieces", &self.pieces), ("games", &self.games)]
    }

    /// The data dictionary, as CSV: a row for each column of each table.
    pub fn dictionary_csv(&self) -> String {
        let rows = self.tables().into_iter().flat_map(|(name, table)| {
            table.columns.iter().map(move |column| {
                [json!(name), json!(column.name), json!(column.unit), json!(column.description)]
            })
        });
        csv_text(["table", "column", "unit", "description"], rows)
    }
}

/// Derives the tables by replay, each game up to any damage or divergence.
///
/// # Errors
/// If a recording's header cannot be used, or two have the same name.
pub fn export(request: &ExportRequest, control: &Control) -> Result<ExportReport, Error> {
    let (weights, budget) = (request.bot.design()?.weights, Budget::new(control));
    if let Some(name) = request.recordings.iter().map(|file| &file.name).duplicates().next() {
        return Err(Error::new(format!("two recordings are named `{name}`")));
    }
    let (mut tables, mut warnings) = (Tables::default(), Vec::new());
    budget.begin("replaying", request.recordings.len() as u64);
    for RecordingFile { name, text } in
        request.recordings.iter().take_while(|_| budget.check().is_ok())
    {
        let replay = Replay::read(text).map_err(|error| error.within(name))?;
        warnings
            .extend(replay.report().warnings().iter().map(|warning| format!("{name}: {warning}")));
        tables.add(name, replay.replayed, weights);
        budget.advance(1);
    }
    let (Tables { events, pieces, games }, stopped) = (tables, budget.stopped());
    Ok(ExportReport { events, pieces, games, warnings, complete: stopped.is_none(), stopped })
}

/// A table as CSV. A text that a spreadsheet would run as a formula gets a `'` before it.
pub fn to_csv(table: &Table) -> String {
    csv_text(table.columns.iter().map(|column| column.name.as_str()), &table.rows)
}

pub(super) fn csv_text<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = impl AsRef<[Value]>>,
) -> String {
    const SOUND: &str = "rows as long as the header can be written to memory";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect(SOUND);
    for row in rows {
        writer.write_record(row.as_ref().iter().map(csv_cell)).expect(SOUND);
    }
    String::from_utf8(writer.into_inner().expect(SOUND)).expect("the cells were text")
}

fn csv_cell(value: &Value) -> Cow<'_, [u8]> {
    match value {
        Value::Null => Cow::default(),
        Value::String(text)
            if text
                .trim_start_matches([' ', '\n'])
                .starts_with(['=', '+', '-', '@', '\t', '\r']) =>
        {
            format!("'{text}").into_bytes().into()
        }
        Value::String(text) => text.as_bytes().into(),
        other => other.to_string().into_bytes().into(),
    }
}
