//! The bodies of a participant's requests and their answers.

use std::collections::BTreeMap;

use minolab_play::game::Input;
use minolab_play::record::Header;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ending::End;
use crate::file::{Page, Stack};

/// What is shown before consent. Asking for it stores nothing.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Welcome {
    pub title: String,
    pub version: u32,
    pub consent: String,
    pub pilot: bool,
    /// The names of the link's parameters that the study keeps.
    pub parameters: Vec<String>,
    /// The one that identifies a person.
    pub identifier: Option<String>,
}

/// Starts a run, or asks whether it could.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Consent {
    /// The version whose consent text was shown.
    pub version: u32,
    /// The code of a personal or pilot link.
    pub link: Option<String>,
    #[serde(default)]
    pub parameters: BTreeMap<String, String>,
}

/// Where a participant stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Run {
    pub participant: i64,
    pub title: String,
    pub pilot: bool,
    /// Whether the link may be used again afterwards.
    pub multiple: bool,
    /// Whether the run has an identifier, by which a withdrawal finds the person's other runs.
    pub identified: bool,
    /// The steps that are done, which is also the index of `task`.
    pub step: u32,
    pub steps: u32,
    pub task: Task,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    Page { page: Page },
    Game { game: Box<GameTask> },
    End { end: End },
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GameTask {
    pub header: Header,
    pub instructions: String,
    pub stack: Stack,
    pub hint: Option<String>,
    pub full_screen: bool,
    pub practice: bool,
    /// Which game this is, from 1, of how many. Practice is counted apart.
    pub number: usize,
    pub games: usize,
    /// The number of the next batch.
    pub batches: u32,
    /// What the server holds of this game so far.
    pub inputs: Vec<TimedInput>,
    pub until_ms: u32,
}

/// A stretch of a game. Times are milliseconds since its start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub inputs: Vec<TimedInput>,
    #[serde(default)]
    pub marks: Vec<Mark>,
    /// Whether any of these inputs came from the buttons on the screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub touch: Option<bool>,
    /// How far the game has run.
    pub until_ms: u32,
    /// Whether the game is over by then. The server replays it to see.
    #[serde(default)]
    pub last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TimedInput {
    pub ms: u32,
    pub input: Input,
}

/// Something that the browser noticed during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub ms: u32,
    pub kind: MarkKind,
    /// For a late frame, the time since the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MarkKind {
    LateFrame,
    Blur,
    Focus,
    FullScreenOn,
    FullScreenOff,
    Reload,
}

impl MarkKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            MarkKind::LateFrame => "late-frame",
            MarkKind::Blur => "blur",
            MarkKind::Focus => "focus",
            MarkKind::FullScreenOn => "full-screen-on",
            MarkKind::FullScreenOff => "full-screen-off",
            MarkKind::Reload => "reload",
        }
    }
}
