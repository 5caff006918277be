use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What one side of a tile carries. The number `1` and the text `"1"` are different labels.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(untagged, expecting = "a label must be a string or a whole number of up to 18 digits")]
#[non_exhaustive]
pub enum Label {
    /// A whole number.
    Number(i64),
    /// Any text.
    Text(String),
}

impl Label {
    pub(crate) fn number(&self) -> Option<i64> {
        match self {
            Label::Number(number) => Some(*number),
            Label::Text(_) => None,
        }
    }

    pub(crate) fn is_text(&self, text: &str) -> bool {
        matches!(self, Label::Text(own) if own == text)
    }

    /// As in JSON, so that a message tells `1` from `"1"`.
    pub(crate) fn quoted(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl From<i64> for Label {
    fn from(number: i64) -> Label {
        Label::Number(number)
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Label {
        Label::Text(text.to_owned())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Number(number) => number.fmt(f),
            Label::Text(text) => text.fmt(f),
        }
    }
}
