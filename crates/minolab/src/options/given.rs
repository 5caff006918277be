use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Number, Value};

/// A value as a user gave it, before it is read.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    /// A word of a command line, which may stand for a number, a text or a file.
    Word(OsString),
    Nothing,
    Switch(bool),
    Number(Number),
    /// A program's string, which is a text unless it is clearly a file's name.
    Text(String),
    File(PathBuf),
    /// An earlier job's report, as JSON.
    Report {
        job: String,
        json: Arc<String>,
    },
    List(Vec<Given>),
    Map(Vec<(String, Given)>),
}

impl Given {
    pub(crate) fn texts(texts: impl IntoIterator<Item = String>) -> Given {
        Given::List(texts.into_iter().map(Given::Text).collect())
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Given::Word(word) => word.to_string_lossy().into(),
            Given::Nothing => Value::Null,
            Given::Switch(is_on) => (*is_on).into(),
            Given::Number(number) => number.clone().into(),
            Given::Text(text) => text.as_str().into(),
            Given::File(path) => path.to_string_lossy().into(),
            Given::Report { json, .. } => serde_json::from_str(json).unwrap_or_default(),
            Given::List(items) => items.iter().map(Given::to_json).collect(),
            Given::Map(keys) => keys.iter().map(|(key, to)| (key.clone(), to.to_json())).collect(),
        }
    }
}

impl From<Value> for Given {
    fn from(value: Value) -> Given {
        match value {
            Value::Null => Given::Nothing,
            Value::Bool(is_on) => Given::Switch(is_on),
            Value::Number(number) => Given::Number(number),
            Value::String(text) => Given::Text(text),
            Value::Array(items) => Given::List(items.into_iter().map(Given::from).collect()),
            Value::Object(keys) => {
                Given::Map(keys.into_iter().map(|(key, to)| (key, to.into())).collect())
            }
        }
    }
}
