//! The queues of a perfect clear.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use minolab_clear::Pattern;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::options::{Arg, Array, Given, Literal, Reader, Takes};

/// Queues in solution-finder's grammar, such as `I,*p4`, with a pattern on each line.
///
/// Any text makes one. It is parsed by the first job that is given it or a clone of it, which says
/// so if it is wrong.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
#[schemars(inline)]
pub struct Patterns(Arc<(String, OnceLock<Result<Pattern, minolab_input::Error>>)>);

impl Patterns {
    /// `key` is the request's key that holds it.
    pub(super) fn parsed(&self, key: &'static str) -> Result<&Pattern, Error> {
        let (text, parsed) = &*self.0;
        let parsed = parsed.get_or_init(|| Pattern::parse(text)).as_ref();
        Ok(parsed.map_err(|error| error.clone().in_value(format!("`{key}`")).about(key))?)
    }
}

impl From<String> for Patterns {
    fn from(text: String) -> Patterns {
        Patterns(Arc::new((text, OnceLock::new())))
    }
}

impl From<&str> for Patterns {
    fn from(text: &str) -> Patterns {
        text.to_owned().into()
    }
}

impl From<Patterns> for String {
    fn from(patterns: Patterns) -> String {
        patterns.0.0.clone()
    }
}

impl Deref for Patterns {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.0
    }
}

impl PartialEq for Patterns {
    fn eq(&self, other: &Patterns) -> bool {
        **self == **other
    }
}

impl Eq for Patterns {}

pub(super) const PATTERNS: Reader<Patterns> = Reader {
    value: "PATTERN_OR_FILE",
    in_shell: "Give a pattern such as 'I,*p4' or '[TIL]!,*p4', or a file of them.",
    in_python: "Give a pattern such as `I,*p4`, a file or a list of them, or rows of pieces.",
    // Outside filters and comments, no pattern has a dot or a slash.
    literal: Literal::when(|word, _| {
        word != "-" && (!word.contains(['.', '/']) || word.contains(['{', '#']))
    }),
    ..Reader::input("Patterns", read_patterns)
};

fn read_patterns(arg: Arg) -> Result<Patterns, Error> {
    let arg = arg.dealt()?;
    let Given::List(items) = &arg.given else { return Ok(arg.source()?.into_text().into()) };
    let row = |item: &Given| match item.to_json() {
        row @ Value::Array(_) => row,
        pattern => [pattern].into(),
    };
    let rows = match items.iter().all(|item| matches!(item, Given::Number(_))) {
        _ if items.is_empty() => return Err(Error::new(format!("{} is empty", arg.label()))),
        true => [arg.given.to_json()].into(),
        false => items.iter().map(row).collect(),
    };
    Ok(arg.cited(Array::of(rows).and_then(|queues| queues.queues(",")))?.join("\n").into())
}

pub(super) const QUEUE: Reader<Patterns> = Reader {
    value: "PIECES",
    in_shell: "",
    in_python: "Give a text, a list of pieces, or the report of a deal.",
    takes: Takes::Input("Queue"),
    read: |arg| match arg.path() {
        Some(_) => read_patterns(arg),
        None => arg.queue("").map(Patterns::from),
    },
    ..PATTERNS
};
