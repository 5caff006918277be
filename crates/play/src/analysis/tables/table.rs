//! A table, and the measures that fill its columns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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

impl Column {
    #[doc(hidden)]
    pub fn new(name: &str, kind: Kind, unit: &str, description: &str) -> Column {
        Column { name: name.into(), unit: unit.into(), description: description.into(), kind }
    }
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

/// Rows of numbers, texts and truth values. Null is a value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Table {
    /// The columns, in order.
    pub columns: Vec<Column>,
    /// A value for each column, for each row.
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    #[doc(hidden)]
    pub fn new(columns: Vec<Column>, rows: Vec<Vec<Value>>) -> Table {
        Table { columns, rows }
    }
}

/// A column's name, type, unit, description and formula.
pub type Measure<Row> = (&'static str, Kind, &'static str, &'static str, fn(&Row) -> Value);

pub fn columns<Row>(measures: &[Measure<Row>]) -> impl Iterator<Item = Column> {
    measures.iter().map(|&(name, kind, unit, text, _)| Column::new(name, kind, unit, text))
}

pub fn cells<Row>(measures: &[Measure<Row>], row: &Row) -> impl Iterator<Item = Value> {
    measures.iter().map(move |measure| measure.4(row))
}

/// A ratio to three decimals, or null if it divides by zero.
pub(super) fn ratio(top: impl Into<f64>, bottom: impl Into<f64>) -> Value {
    ((top.into() / bottom.into() * 1e3).round() / 1e3).into()
}
