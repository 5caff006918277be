//! Tidy tables of recorded games. A column's name, meaning and formula stand together, so that the
//! data dictionary cannot drift from the data.

mod events;
mod games;
mod pieces;

use itertools::{Itertools, chain};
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
    pub fn new(columns: Vec<Column>, rows: Vec<Vec<Value>>) -> Table {
        Table { columns, rows }
    }
}

pub fn columns<Row>(measures: &[Measure<Row>]) -> impl Iterator<Item = Column> {
    measures.iter().map(|&(name, kind, unit, text, _)| Column::new(name, kind, unit, text))
}

pub fn cells<Row>(measures: &[Measure<Row>], row: &Row) -> impl Iterator<Item = Value> {
    measures.iter().map(move |measure| measure.4(row))
}

fn values<Row>(game: &str, measures: &[Measure<Row>], row: &Row) -> Vec<Value> {
    [game.into()].into_iter().chain(cells(measures, row)).collect()
}

/// A ratio to three decimals, or null if it divides by zero.
fn ratio(top: impl Into<f64>, bottom: impl Into<f64>) -> Value {
    ((top.into() / bottom.into() * 1e3).round() / 1e3).into()
}

/// What a table has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Events,
    Pieces,
    Games,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Events, Level::Pieces, Level::Games];
}

/// The three tables of some games.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// That of the widest board. `pieces` ends in a column for each of its steps, which are empty
    /// for narrower ones.
    pub width: usize,
    /// Those that rank the moves.
    pub weights: Weights,
}

impl Layout {
    pub fn columns(&self, level: Level) -> Vec<Column> {
        let game = [Column::new(
            "game",
            Kind::Text,
            "",
            "The recording's name. It joins the three tables.",
        )];
        let step = |x: usize| {
            let text = format!("The height of column {x} less that of column {}, from 0.", x - 1);
            Column::new(&format!("cd_{x}"), Kind::Whole, "rows", &text)
        };
        match level {
            Level::Events => chain(game, columns(events::MEASURES)).collect(),
            Level::Pieces => {
                chain!(game, columns(pieces::MEASURES), (1..self.width).map(step)).collect()
            }
            Level::Games => chain(game, columns(games::MEASURES)).collect(),
        }
    }

    /// Hands `emit` the rows of one game, until it fails. `asides`, in order of time, stand among
    /// the events.
    pub fn rows<E>(
        &self,
        name: &str,
        replayed: Replayed,
        asides: &[Aside],
        mut emit: impl FnMut(Level, Vec<Value>) -> Result<(), E>,
    ) -> Result<(), E> {
        for moment in events::moments(&replayed.events, asides) {
            emit(Level::Events, values(name, events::MEASURES, &moment))?;
        }
        let mut sums = games::Sums::default();
        for episode in episodes(&replayed, self.weights) {
            let mut row = values(name, pieces::MEASURES, &episode);
            let steps = episode.after.steps().map(Value::from);
            row.extend(steps.pad_using(self.width - 1, |_| Value::Null));
            emit(Level::Pieces, row)?;
            sums.add(&episode);
        }
        emit(Level::Games, values(name, games::MEASURES, &games::Summary::new(replayed, sums)))
    }
}
