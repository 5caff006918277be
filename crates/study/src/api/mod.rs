//! What the pages and the server say to each other.

mod participant;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;

pub use self::participant::{
    Batch, Consent, GameTask, Mark, MarkKind, Run, Task, TimedInput, Welcome,
};
pub use crate::ending::{Bar, End, Exit, Farewell};
pub use crate::file::{Answers, Page, Stack};
use crate::status::{Dossier, Status};

/// The JSON Schema of every body. The pages' types are made from its copy, `api.schema.json`.
pub fn schema() -> serde_json::Value {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    let bodies = serde_json::json!({
        "batch": generator.subschema_for::<Batch>(),
        "consent": generator.subschema_for::<Consent>(),
        "dossier": generator.subschema_for::<Dossier>(),
        "overview": generator.subschema_for::<Overview>(),
        "problem": generator.subschema_for::<Problem>(),
        "run": generator.subschema_for::<Run>(),
        "welcome": generator.subschema_for::<Welcome>(),
    });
    let definitions = generator.take_definitions(true);
    serde_json::json!({ "type": "object", "properties": bodies, "definitions": definitions })
}

/// The researcher's page.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Overview {
    pub status: Status,
    /// An SVG for each of the status's measures.
    pub plots: Vec<String>,
    /// The code of the researcher's own link.
    pub pilot_link: String,
}

/// The body of every refusal.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Problem {
    pub error: String,
    /// The ending of a run that was erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
}
