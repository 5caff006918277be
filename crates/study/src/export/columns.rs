//! The columns that a study adds to those of a recording.

use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_play::analysis::tables::Kind::{Real, Text, Truth, Whole};
use minolab_play::analysis::tables::{Column, Kind, Measure};
use serde_json::{Value, json};

use crate::api::MarkKind;
use crate::design::Step;
use crate::file::{Condition, File, Page, QuestionKind};
use crate::store::{Game, Log, Participant, Pool, Progress, Versions};

pub struct Person {
    pub who: Participant,
    pub progress: Progress,
    pub games: usize,
}

pub struct Trial {
    pub game: Game,
    pub step: Step,
    pub condition: Condition,
    pub log: Log,
    /// Whether today's replay ends as the server's did then.
    pub reproduced: Option<bool>,
}

impl Trial {
    fn marks(&self, kind: MarkKind) -> Value {
        json!(self.log.marks.iter().filter(|mark| mark.kind == kind).count())
    }

    fn trial_and_repeat(&self) -> Option<(usize, usize)> {
        if let Step::Game { trial, repeat, .. } = self.step { Some((trial, repeat)) } else { None }
    }
}

/// These begin every table.
#[rustfmt::skip]
pub const WHO: &[Measure<Person>] = &[
    ("participant", Whole, "", "The number of a person's run. It joins the tables.",
        |p| json!(p.who.id)),
    ("version", Whole, "", "The version of the study that they consented to and took.",
        |p| json!(p.who.version)),
    ("simulated", Truth, "", "Whether a bot took part, and not a person.",
        |p| json!(p.who.pool == Pool::Simulated)),
    ("pilot", Truth, "", "Whether they came by a pilot link.", |p| json!(p.who.pool == Pool::Pilot)),
    ("finished", Truth, "", "Whether they did the whole study.",
        |p| json!(p.progress == Progress::Finished)),
];

#[rustfmt::skip]
pub const PERSON: &[Measure<Person>] = &[
    ("status", Text, "", "finished, screened_out, live, or abandoned: silent for longer than \
        abandon_after.", |p| json!(p.progress)),
    ("group", Text, "", "Their condition, or their order of conditions.", |p| json!(p.who.group)),
    ("link", Text, "", "The label of their personal link.", |p| json!(p.who.label())),
    ("consented", Whole, "s", "When they consented, since 1970.", |p| json!(p.who.consented / 1000)),
    ("duration", Whole, "ms", "From then to their ending. Empty if they reached none.",
        |p| json!(p.who.ended.map(|ended| ended - p.who.consented))),
    ("games", Whole, "games", "Games played to the end, less practice.", |p| json!(p.games)),
    ("reloads", Whole, "", "Times that they loaded the page again.", |p| json!(p.who.reloads)),
];

/// These follow [`WHO`] in the tables of games, pieces and events.
#[rustfmt::skip]
pub const WHICH: &[Measure<Trial>] = &[
    ("condition", Text, "", "The name of the condition, or of the practice game.",
        |t| json!(t.condition.name)),
    ("practice", Truth, "", "Whether the game was practice.",
        |t| json!(t.trial_and_repeat().is_none())),
    ("trial", Whole, "", "Which of the participant's games it was, from 1. Empty for practice.",
        |t| json!(t.trial_and_repeat().map(|at| at.0))),
];

#[rustfmt::skip]
pub const TRIAL: &[Measure<Trial>] = &[
    ("repeat", Whole, "", "Which of their games in this condition it was, from 1.",
        |t| json!(t.trial_and_repeat().map(|at| at.1))),
    ("stack", Text, "", "Whether the stack was visible, masked or invisible.",
        |t| json!(t.condition.stack)),
    ("hint", Text, "", "The bot whose moves were shown, if any.", |t| json!(t.condition.hint)),
    ("pauses", Whole, "", "Pauses: by the player, on a loss of focus, and on leaving full screen. \
        A reload is not one.", |t| json!(t.log.interruptions.pauses)),
    ("late_frames", Whole, "frames", "Frames that the browser drew late.",
        |t| t.marks(MarkKind::LateFrame)),
    ("longest_frame", Whole, "ms", "The longest gap before one. Empty if none was late.",
        |t| json!(t.log.marks.iter().filter_map(|mark| mark.gap_ms).max())),
    ("focus_losses", Whole, "", "Times that the game lost the focus, other than to a reload.",
        |t| json!(t.log.interruptions.focus_losses)),
    ("full_screen_exits", Whole, "", "Times that it left full screen.",
        |t| t.marks(MarkKind::FullScreenOff)),
    ("reloads", Whole, "", "Times that the page was loaded again during the game.",
        |t| t.marks(MarkKind::Reload)),
    ("server_duration", Whole, "ms", "By the server's clock, from offering the game to its last \
        upload. It exceeds duration unless the browser's clock ran fast.",
        |t| json!(t.log.received - t.game.opened)),
    ("reproduced", Truth, "", "Whether this export's replay ends as the server's did when the game \
        was played. Empty if the game is unfinished.", |t| json!(t.reproduced)),
    ("touch", Truth, "", "Whether any press came from the buttons on the screen, and not from a \
        keyboard. Empty if the page did not record it.", |t| json!(t.log.touch)),
];

/// Columns that the study file names, by the id or parameter that fills them.
#[derive(Clone, Debug, Default)]
pub struct Named(Vec<(String, Column)>);

impl Named {
    pub fn parameters(versions: &Versions) -> Named {
        let names = versions.0.values().flat_map(|study| &study.file.recruitment.parameters);
        let column = |name: &String| {
            let text = format!("The link's parameter {name}.");
            (name.clone(), Column::new(&format!("url_{name}"), Text, "", &text))
        };
        Named(names.unique().map(column).collect())
    }

    /// A column for each question on the `pages` of any version.
    pub fn questions(versions: &Versions, pages: fn(&File) -> Vec<&Page>) -> Named {
        let asked = versions.0.iter().flat_map(|(number, study)| {
            let questions = pages(&study.file).into_iter().flat_map(|page| &page.questions);
            questions.map(move |question| (number, question))
        });
        let asked = asked.collect_vec();
        let column = |id: &String| {
            let forms = asked.iter().filter(|(_, question)| question.id == *id);
            let kinds = forms.clone().map(|(_, question)| kind(question.kind));
            let texts = forms.map(|(number, question)| {
                (number, format!("“{}” The answer is {}.", question.text, question.domain()))
            });
            let text = texts.clone().map(|(_, text)| text).all_equal_value().unwrap_or_else(|_| {
                texts.map(|(number, text)| format!("Version {number}: {text}")).join(" ")
            });
            let kind = kinds.into_iter().all_equal_value().unwrap_or(Text);
            (id.clone(), Column::new(&format!("q_{id}"), kind, "", &text))
        };
        Named(asked.iter().map(|(_, question)| &question.id).unique().map(column).collect())
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.0.iter().map(|(_, column)| column.clone())
    }

    pub fn cells<T: serde::Serialize>(&self, given: &BTreeMap<String, T>) -> Vec<Value> {
        self.0.iter().map(|(key, _)| json!(given.get(key))).collect()
    }
}

fn kind(question: QuestionKind) -> Kind {
    match question {
        QuestionKind::Likert => Whole,
        QuestionKind::Number => Real,
        QuestionKind::Choice | QuestionKind::Text => Text,
    }
}
