use itertools::Itertools;
use minolab_play::analysis::tables::{Layout, Level};
use minolab_play::record::{Recording, Replayed};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::csv::{add_csv_row, csv_text};
use super::{Bot, Column, Header, ReplayReport, Table};
use crate::definition::{Job, Status, Text, Usage, with_stop};
use crate::options::{Arg, Reader, request};
use crate::{Control, Error, Stop};

const TABLE_NAMES: [&str; 3] = ["events", "pieces", "games"];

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

const RECORDINGS: Reader<Vec<RecordingFile>> = Reader {
    in_shell: "Give their files, or -.",
    in_python: "Give their files, or their texts.",
    ..Reader::input("Texts", |arg| (1..).zip(arg.several()).map(read_recording).collect())
};

fn read_recording((number, arg): (usize, Arg)) -> Result<RecordingFile, Error> {
    let source = arg.source()?;
    let name = arg.path().map_or(format!("recording {number}"), |_| source.name.clone());
    Ok(RecordingFile { name, text: source.into_text() })
}

/// Asks for tidy tables of some games.
#[request]
pub struct ExportRequest {
    /// The games.
    #[option(read = RECORDINGS, positional, repeated)]
    pub recordings: Vec<RecordingFile>,
    /// The bot whose weights rank each move.
    #[option(flatten, default = Bot::new("bcts"), heading = "Bot", without = ["beam_width", "plain"])]
    #[option(meaning = ("bot", "The bot whose weights rank each move."))]
    pub bot: Bot,
}

impl ExportRequest {
    /// Asks for tables in which `bcts` ranks the moves.
    pub fn new(recordings: Vec<RecordingFile>) -> ExportRequest {
        ExportRequest::with(recordings)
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

/// The same tables as files, which take a tenth of the memory.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CsvExport {
    /// The name and bytes of each table, and of the data dictionary.
    #[serde(skip)]
    pub files: Vec<(String, Vec<u8>)>,
    /// The rows of `events.csv`.
    pub events: usize,
    /// The rows of `pieces.csv`.
    pub pieces: usize,
    /// The rows of `games.csv`.
    pub games: usize,
    /// A sentence for each recording that was used only in part.
    pub warnings: Vec<String>,
    /// Whether every recording was worked through.
    pub complete: bool,
    /// Why not, if a limit was reached.
    pub stopped: Option<Stop>,
}

impl CsvExport {
    /// The names in [`CsvExport::files`], in order.
    pub const FILE_NAMES: [&str; 4] = ["events.csv", "pieces.csv", "games.csv", "dictionary.csv"];
}

/// Derives the tables by replay, each game up to any damage or divergence. If a limit is reached,
/// they hold the games that were finished by then.
///
/// # Errors
/// If a recording's header cannot be used, or two have the same name.
pub fn export(request: &ExportRequest, control: &Control) -> Result<ExportReport, Error> {
    let keep = |rows: &mut Vec<Vec<Value>>, mut row: Vec<Value>| {
        // What an allocator takes for a short text.
        const LEAST_BYTES: usize = 32;
        row.shrink_to_fit();
        let texts = row.iter().filter_map(Value::as_str).map(|text| LEAST_BYTES + text.len());
        let bytes = size_of_val(&row) + size_of_val(&*row) + texts.sum::<usize>();
        rows.push(row);
        bytes
    };
    let Derived { sheets, warnings, stopped } = derive(request, control, |_| Vec::new(), keep)?;
    let [events, pieces, games] = sheets.map(|sheet| Table::new(sheet.columns, sheet.kept));
    Ok(ExportReport { events, pieces, games, warnings, complete: stopped.is_none(), stopped })
}

/// As [`export`], as CSV.
pub fn export_csv(request: &ExportRequest, control: &Control) -> Result<CsvExport, Error> {
    let header =
        |columns: &[Column]| super::to_csv(&Table::new(columns.to_vec(), Vec::new())).into_bytes();
    let keep = |text: &mut Vec<u8>, row: Vec<Value>| {
        let before = text.len();
        add_csv_row(text, &row);
        text.len() - before
    };
    let Derived { sheets, warnings, stopped } = derive(request, control, header, keep)?;
    let entries = TABLE_NAMES.iter().zip(&sheets).flat_map(|(name, sheet)| {
        sheet.columns.iter().map(move |column| {
            [json!(name), json!(column.name), json!(column.unit), json!(column.description)]
        })
    });
    let dictionary = csv_text(["table", "column", "unit", "description"], entries);
    let [events, pieces, games] = sheets.each_ref().map(|sheet| sheet.rows);
    let texts = sheets.into_iter().map(|sheet| sheet.kept).chain([dictionary.into_bytes()]);
    let files = CsvExport::FILE_NAMES.map(String::from).into_iter().zip(texts).collect();
    Ok(CsvExport { files, events, pieces, games, warnings, complete: stopped.is_none(), stopped })
}

struct Derived<T> {
    sheets: [Sheet<T>; 3],
    warnings: Vec<String>,
    stopped: Option<Stop>,
}

/// One table, in the form in which its rows are kept.
struct Sheet<T> {
    columns: Vec<Column>,
    kept: Vec<T>,
    rows: usize,
}

/// `keep` adds a row to what `start` began, and gives the bytes that this took.
fn derive<T>(
    request: &ExportRequest,
    control: &Control,
    start: impl Fn(&[Column]) -> Vec<T>,
    keep: impl Fn(&mut Vec<T>, Vec<Value>) -> usize,
) -> Result<Derived<T>, Error> {
    let (budget, layout) = (Budget::new(control), request.layout()?);
    let mut sheets = Level::ALL.map(|level| {
        let columns = layout.columns(level);
        Sheet { kept: start(&columns), columns, rows: 0 }
    });
    let (mut warnings, mut memory) = (Vec::new(), budget.lease());
    let mut bytes: usize = request.recordings.iter().map(|file| file.text.len()).sum();
    budget.begin("replaying", request.recordings.len() as u64);
    for RecordingFile { name, text } in &request.recordings {
        if memory.resize(bytes).is_err() {
            break;
        }
        let replayed = Recording::read(text, &budget).and_then(|read| Replayed::new(read, &budget));
        let replayed = replayed.map_err(|error| error.within(name))?;
        let (flaws, replay_bytes) = (ReplayReport::of(&replayed).warnings(), replayed.bytes());
        let before = sheets.each_ref().map(|sheet| (sheet.kept.len(), sheet.rows));
        let added = layout.rows(name, replayed, &[], |level, row| {
            let sheet = &mut sheets[level as usize];
            bytes += keep(&mut sheet.kept, row);
            sheet.rows += 1;
            budget.check().and_then(|()| memory.resize(bytes + replay_bytes))
        });
        if added.is_err() {
            for (sheet, (length, rows)) in sheets.iter_mut().zip(before) {
                sheet.kept.truncate(length);
                sheet.rows = rows;
            }
            break;
        }
        warnings.extend(flaws.iter().map(|warning| format!("{name}: {warning}")));
        budget.advance(1);
    }
    Ok(Derived { sheets, warnings, stopped: budget.stopped() })
}

impl ExportRequest {
    fn layout(&self) -> Result<Layout, Error> {
        if let Some(name) = self.recordings.iter().map(|file| &file.name).duplicates().next() {
            return Err(Error::new(format!("two recordings are named `{name}`")));
        }
        let mut layout = Layout { width: 0, weights: self.bot.design()?.weights };
        for RecordingFile { name, text } in &self.recordings {
            let width = Header::read(text).map_err(|error| error.within(name))?.settings.width;
            // The replay refuses a board that is too wide.
            layout.width = layout.width.max(width.min(minolab_play::Field::WIDEST));
        }
        Ok(layout)
    }
}

impl Job for ExportRequest {
    const NAME: &str = "export";
    const USAGES: &[Usage] = &[Usage {
        about: "Turn recordings into tidy tables of `events`, `pieces` and `games`.",
        example: "\
It writes events.csv, pieces.csv, games.csv and a data dictionary, dictionary.csv.

Example:
  minolab export examples/play/game-v1.jsonl --out tables",
        python: "_recordings.export(recordings)",
        doctest: r#"
>>> len(export("examples/play/game-v1.jsonl").to_frame("games"))
1"#,
        ..Usage::SEARCH
    }];
    const TABLE: Option<&str> = Some("pieces");
    type Report = ExportReport;

    fn run(&self, control: &Control) -> Result<ExportReport, Error> {
        export(self, control)
    }

    fn warnings(&self, report: &ExportReport) -> Vec<String> {
        with_stop(&report.warnings, report.stopped)
    }

    fn status(&self, report: &ExportReport) -> Status {
        Status::answered_if(report.stopped.is_none())
    }

    fn describe(&self, report: &ExportReport, out: &mut Text) -> Result<(), Error> {
        write!(out, "{}", super::to_csv(&report.games));
        Ok(())
    }
}
