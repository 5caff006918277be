//! Tidy tables of recorded games. A column's name, meaning and formula stand together, so that the
//! data dictionary cannot drift from the data.

mod events;
mod games;
mod pieces;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::episode::episodes;
use crate::bot::Weights;
use crate::record::Replayed;

/// An entry of the data dictionary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Column {
    /// Its heading.
    pub name: String,
    /// What its numbers count, if it holds any.
    pub unit: String,
    /// What it holds.
    pub description: String,
    #[doc(hidden)]
    #[serde(skip)]
    pub kind: Kind,
}

/// The type of a column, for formats that must know it before the first row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    Whole,
    Real,
    Truth,
}

/// Something that happened around a game, and not in it, to be listed among its events.
#[derive(Clone, Debug)]
pub struct Aside {
    pub ms: u32,
    pub event: &'static str,
    pub detail: Option<String>,
}

/// Rows of numbers, texts and truth values. Null is a value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Table {
    /// The columns, in order.
    pub columns: Vec<Column>,
    /// A value for each column, for each row.
    pub rows: Vec<Vec<Value>>,
}

/// A column's name, type, unit, description and formula.
pub type Measure<Row> = (&'static str, Kind, &'static str, &'static str, fn(&Row) -> Value);

impl Column {
    #[doc(hidden)]
    pub fn new(name: &str, kind: Kind, unit: &str, description: &str) -> Column {
        Column { name: name.into(), unit: unit.into(), description: description.into(), kind }
    }
}

impl Table {
    #[doc(hidden)]
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Table {
        Table { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    #[doc(hidden)]
    pub fn of_texts<'a>(headings: impl IntoIterator<Item = &'a str>) -> Table {
        Table::new(headings.into_iter().map(|name| Column::new(name, Kind::Text, "", "")))
    }
}

pub fn columns<Row>(measures: &[Measure<Row>]) -> impl Iterator<Item = Column> {
    measures.iter().map(|&(name, kind, unit, text, _)| Column::new(name, kind, unit, text))
}

pub fn cells<Row>(measures: &[Measure<Row>], row: &Row) -> impl Iterator<Item = Value> {
    measures.iter().map(move |measure| measure.4(row))
}

fn table<Row>(measures: &[Measure<Row>]) -> Table {
    let text = "The recording's name. It joins the three tables.";
    Table::new([Column::new("game", Kind::Text, "", text)].into_iter().chain(columns(measures)))
}

fn values<Row>(game: &str, measures: &[Measure<Row>], row: &Row) -> Vec<Value> {
    [game.into()].into_iter().chain(cells(measures, row)).collect()
}

/// A ratio to three decimals, or null if it divides by zero.
fn ratio(top: impl Into<f64>, bottom: impl Into<f64>) -> Value {
    ((top.into() / bottom.into() * 1e3).round() / 1e3).into()
}

#[derive(Clone, Debug)]
pub struct Tables {
    pub events: Table,
    pub pieces: Table,
    pub games: Table,
}

impl Default for Tables {
    fn default() -> Tables {
        let (events, games) = (table(events::MEASURES), table(games::MEASURES));
        Tables { events, pieces: table(pieces::MEASURES), games }
    }
}

impl Tables {
    /// Tables whose columns no board of up to `width` will add to.
    pub fn for_width(width: usize) -> Tables {
        let mut tables = Tables::default();
        tables.add_step_columns(width);
        tables
    }

    /// Adds a game, whose moves are ranked by `weights`.
    pub fn add(&mut self, name: &str, replayed: Replayed, weights: Weights) {
        self.add_with(name, replayed, weights, &[]);
    }

    /// The same, with `asides`, in order of time, among its events.
    pub fn add_with(&mut self, name: &str, replayed: Replayed, weights: Weights, asides: &[Aside]) {
        let moments = events::moments(&replayed.events, asides);
        self.events.rows.extend(moments.map(|moment| values(name, events::MEASURES, &moment)));
        let episodes = episodes(&replayed, weights);
        for episode in &episodes {
            let mut row = values(name, pieces::MEASURES, episode);
            row.extend(episode.after.steps().map(Value::from));
            self.pieces.rows.push(row);
        }
        self.add_step_columns(replayed.start.settings().width);
        self.games.rows.push(values(name, games::MEASURES, &games::Summary { replayed, episodes }));
    }

    /// The last columns of `pieces` grow with the widest board, and are empty for narrower ones.
    fn add_step_columns(&mut self, width: usize) {
        let Table { columns, rows } = &mut self.pieces;
        for x in columns.len() - pieces::MEASURES.len()..width {
            let text = format!("The height of column {x} less that of column {}, from 0.", x - 1);
            columns.push(Column::new(&format!("cd_{x}"), Kind::Whole, "rows", &text));
        }
        rows.iter_mut().for_each(|row| row.resize(columns.len(), Value::Null));
    }
}
