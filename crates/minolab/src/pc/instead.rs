//! What to ask for, when a default is why a search finds nothing.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How long each other setting is tried: about a tenth of a second.
pub(super) const PROBE_NODES: u64 = 1_000_000;

/// A change of one setting, with which the search finds something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Instead {
    /// The setting's key in the request.
    pub key: String,
    /// The value to give it.
    pub value: usize,
}

impl Instead {
    pub(super) fn new(key: &str, value: usize) -> Instead {
        Instead { key: key.to_owned(), value }
    }
}

/// As advice: `With --fill-top 4 there are some.`
impl fmt::Display for Instead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "With --{} {} there are some.", self.key.replace('_', "-"), self.value)
    }
}
