//! The commands that are no job, and the jobs whose commands do more than print a report.

mod draw;
mod duel;
mod merge;
mod play;
mod sfinder;
mod shell;
mod study;
mod tree;
mod web;

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

pub use self::tree::{root, run};
use crate::door::Failure;

/// Parses one of `names` into the enum that has them as its JSON names.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names)
        .try_map(|name| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) })
}

/// Refuses to write over what may be someone's work.
fn ensure_new(path: &Path) -> Result<(), Failure> {
    match path.is_file() {
        true => Err(Failure::new(format!("{} exists already; give a new name", path.display()))),
        false => Ok(()),
    }
}
