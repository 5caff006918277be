//! Paths of keys, which errors turn into a line and a column.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use minolab_input::Error;
use minolab_play::check_range;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug)]
pub struct Place<'a> {
    text: &'a str,
    path: Vec<String>,
}

impl<'a> Place<'a> {
    pub fn top(text: &'a str) -> Place<'a> {
        Place { text, path: Vec::new() }
    }

    /// A key of this table, or an index of this array.
    pub fn key(&self, key: impl Display) -> Place<'a> {
        Place { text: self.text, path: [&self.path[..], &[key.to_string()]].concat() }
    }

    /// An error that points here, or at the nearest table above that the file has.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(self.text, self.span().unwrap_or_default(), message)
    }

    pub fn require(&self, holds: bool, message: impl Into<String>) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }

    /// Checks the value of a key of this table.
    pub fn range<T>(
        &self,
        key: &'static str,
        value: T,
        valid: RangeInclusive<T>,
    ) -> Result<(), Error>
    where
        T: PartialOrd + Display,
    {
        check_range(key, value, valid).map_err(|error| self.key(key).error(error.message()))
    }

    fn span(&self) -> Option<Range<usize>> {
        let top = DeValue::Table(DeTable::parse(self.text).ok()?.into_inner());
        let (mut value, mut span) = (&top, None);
        for key in &self.path {
            let inner = match value {
                DeValue::Array(items) => key.parse().ok().and_then(|at: usize| items.get(at)),
                other => other.get(key.as_str()),
            };
            let Some(inner) = inner else { break };
            (value, span) = (inner.get_ref(), Some(inner.span()));
        }
        span
    }
}
