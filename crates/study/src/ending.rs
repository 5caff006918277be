//! How a run ends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A way out of a study.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    Finished,
    Declined,
    ScreenedOut,
    Withdrawn,
    /// By `study forget`. The file has no ending for it.
    #[serde(skip_deserializing)]
    Erased,
}

/// What a participant is shown on the way out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Farewell {
    pub text: String,
    /// The completion code, or nothing.
    pub code: String,
    /// The address to go back to, or nothing.
    pub url: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct End {
    pub exit: Exit,
    pub farewell: Farewell,
    pub bar: Option<Bar>,
}

/// What keeps a person from beginning again, even once their run is erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bar {
    /// They were screened out, and the server knows a keyed hash of their identifier.
    Identifier,
    /// They were screened out and have no identifier, so their browser keeps its token.
    Browser,
    /// Their link is spent.
    Link,
}
