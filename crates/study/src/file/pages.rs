//! Pages of instructions and questions, and what counts as an answer.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use minolab_input::{Error, suggest};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::check::column_name;
use super::place::Place;
use crate::Refusal;

/// Characters in a free-text answer.
const LONGEST_ANSWER: usize = 4000;
const MOST_QUESTIONS: usize = 100;
const MOST_OPTIONS: usize = 1000;

/// Answers by question: a number for a scale or a number, and otherwise a text.
pub type Answers = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    pub title: String,
    pub text: String,
    pub questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: QuestionKind,
    pub text: String,
    #[serde(default)]
    pub optional: bool,
    /// The points of a scale, which count from 1.
    pub points: Option<usize>,
    /// Words for a scale's two ends, or for each point.
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub options: Vec<String>,
    /// The options that end the study. Participants are not told which they are.
    #[serde(default, skip_serializing)]
    pub screen_out: Vec<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Numbers past these end the study. Participants are not told them either.
    #[serde(skip_serializing)]
    pub screen_out_below: Option<f64>,
    #[serde(skip_serializing)]
    pub screen_out_above: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum QuestionKind {
    Likert,
    Choice,
    Number,
    Text,
}

impl Page {
    /// Checks the page, and adds its questions' ids to those taken.
    pub(super) fn check(&self, place: &Place, ids: &mut BTreeSet<String>) -> Result<(), Error> {
        let is_empty = self.text.trim().is_empty() && self.questions.is_empty();
        place.require(!is_empty, "this page has neither `text` nor `questions`")?;
        for (index, question) in self.questions.iter().enumerate() {
            let (place, id) = (place.key("questions").key(index), &question.id);
            let message = format!("a page may have {MOST_QUESTIONS} questions");
            place.require(index < MOST_QUESTIONS, message)?;
            column_name(id, &place.key("id"))?;
            let message = format!("two questions have the id `{id}`");
            place.key("id").require(ids.insert(id.clone()), message)?;
            question.check(&place)?;
        }
        Ok(())
    }

    /// Checks a participant's answers, and tells whether they screen the participant out.
    pub(crate) fn judge(&self, answers: &Answers) -> crate::Result<bool> {
        for id in answers.keys() {
            let is_asked = self.questions.iter().any(|question| question.id == *id);
            Refusal::Invalid.unless(is_asked, format_args!("This page does not ask `{id}`."))?;
        }
        let mut is_out = false;
        for question in &self.questions {
            let answer = answers.get(&question.id);
            Refusal::Invalid.unless(
                answer.map_or(question.optional, |answer| question.takes(answer)),
                format_args!("“{}” needs {}.", question.text, question.domain()),
            )?;
            is_out |= answer.is_some_and(|answer| question.screens_out(answer));
        }
        Ok(is_out)
    }
}

impl Question {
    fn check(&self, place: &Place) -> Result<(), Error> {
        use QuestionKind::{Choice, Likert, Number, Text};
        let given = [
            ("points", self.points.is_some(), Likert),
            ("labels", !self.labels.is_empty(), Likert),
            ("options", !self.options.is_empty(), Choice),
            ("screen_out", !self.screen_out.is_empty(), Choice),
            ("min", self.min.is_some(), Number),
            ("max", self.max.is_some(), Number),
            ("screen_out_below", self.screen_out_below.is_some(), Number),
            ("screen_out_above", self.screen_out_above.is_some(), Number),
        ];
        for (key, is_given, kind) in given {
            let message = format!("`{key}` is for questions of type {}", serde_json::json!(kind));
            place.key(key).require(!is_given || kind == self.kind, message)?;
        }
        place.key("text").require(!self.text.trim().is_empty(), "the question is empty")?;
        match self.kind {
            Likert => {
                let points = self.points.ok_or_else(|| place.error("a scale needs `points`"))?;
                place.range("points", points, 2..=11)?;
                let message =
                    format!("give 2 labels, for the ends, or {points}, one for each point");
                place.key("labels").require([0, 2, points].contains(&self.labels.len()), message)
            }
            Choice => self.check_options(place),
            Number => self.check_bounds(place),
            Text => Ok(()),
        }
    }

    fn check_options(&self, place: &Place) -> Result<(), Error> {
        let options = place.key("options");
        let message = format!("a choice needs from 2 to {MOST_OPTIONS} `options`");
        options.require((2..=MOST_OPTIONS).contains(&self.options.len()), message)?;
        options.require(self.options.iter().all(|text| !text.is_empty()), "an option is empty")?;
        if let Some(option) = self.options.iter().duplicates().next() {
            return Err(options.error(format!("`{option}` is listed twice")));
        }
        let place = place.key("screen_out");
        if let Some(option) = self.screen_out.iter().duplicates().next() {
            return Err(place.error(format!("`{option}` is listed twice")));
        }
        if let Some(stray) = self.screen_out.iter().find(|option| !self.options.contains(option)) {
            let hint = suggest(stray, self.options.iter().map(String::as_str));
            return Err(place.error(format!("`{stray}` is not among the `options`; {hint}")));
        }
        let has_way_on = self.options.iter().any(|option| !self.screen_out.contains(option));
        place.require(has_way_on, "every option screens out")?;
        let is_sure = self.screen_out.is_empty() || !self.optional;
        place.require(is_sure, "a question that screens out cannot be `optional`")
    }

    fn check_bounds(&self, place: &Place) -> Result<(), Error> {
        let (min, max) = self.bounds();
        let is_sound = min <= max && min.is_finite() && max.is_finite();
        place.key("min").require(is_sound, "no number lies from `min` to `max`")?;
        let (low, high) = self.passing();
        let limits = [
            ("screen_out_below", self.screen_out_below.map(|limit| limit > min), "above `min`"),
            ("screen_out_above", self.screen_out_above.map(|limit| limit < max), "below `max`"),
        ];
        for (key, can_be_passed, side) in limits {
            let (Some(can_be_passed), place) = (can_be_passed, place.key(key)) else { continue };
            place.require(
                can_be_passed,
                format!("`{key}` must be {side}, or it screens nobody out"),
            )?;
            place.require(low <= high, "every number screens out")?;
            place.require(!self.optional, "a question that screens out cannot be `optional`")?;
        }
        Ok(())
    }

    fn screens_out(&self, answer: &Value) -> bool {
        let (low, high) = self.passing();
        self.screen_out.iter().any(|option| answer == option)
            || answer.as_f64().is_some_and(|number| number < low || number > high)
    }

    /// The least and the greatest number with which the study goes on.
    fn passing(&self) -> (f64, f64) {
        let (min, max) = self.bounds();
        (self.screen_out_below.unwrap_or(min), self.screen_out_above.unwrap_or(max))
    }

    fn bounds(&self) -> (f64, f64) {
        (self.min.unwrap_or(f64::MIN), self.max.unwrap_or(f64::MAX))
    }

    fn takes(&self, answer: &Value) -> bool {
        let ((min, max), points) = (self.bounds(), self.points.unwrap_or_default() as u64);
        match self.kind {
            QuestionKind::Likert => answer.as_u64().is_some_and(|at| (1..=points).contains(&at)),
            QuestionKind::Choice => self.options.iter().any(|option| answer == option),
            QuestionKind::Number => answer.as_f64().is_some_and(|at| (min..=max).contains(&at)),
            QuestionKind::Text => answer.as_str().is_some_and(|text| {
                !text.trim().is_empty() && text.chars().count() <= LONGEST_ANSWER
            }),
        }
    }

    /// The answers that it takes, in words.
    pub(crate) fn domain(&self) -> String {
        match (self.kind, self.min, self.max) {
            (QuestionKind::Likert, ..) => {
                let scale = format!("a point from 1 to {}", self.points.unwrap_or_default());
                match self.labels.is_empty() {
                    true => scale,
                    false => format!("{scale} ({})", self.labels.join(" / ")),
                }
            }
            (QuestionKind::Choice, ..) => format!("one of: {}", self.options.join(" / ")),
            (QuestionKind::Text, ..) => format!("a text of up to {LONGEST_ANSWER} characters"),
            (_, Some(min), Some(max)) => format!("a number from {min} to {max}"),
            (_, Some(min), None) => format!("a number from {min} up"),
            (_, None, Some(max)) => format!("a number up to {max}"),
            (_, None, None) => "a number".to_owned(),
        }
    }
}
