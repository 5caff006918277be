//! A row for each game.

use serde_json::{Value, json};

use super::Kind::{Real, Text, Truth, Whole};
use super::{Measure, ratio};
use crate::analysis::episode::Episode;
use crate::record::{Header, Replayed};

pub struct Summary {
    pub replayed: Replayed,
    pub episodes: Vec<Episode>,
}

impl Summary {
    fn header(&self) -> &Header {
        &self.replayed.recording.header
    }

    fn clears(&self, lines: u32) -> Value {
        json!(self.episodes.iter().filter(|episode| episode.locked.lines == lines).count())
    }

    /// The mean over the pieces that have a value.
    fn mean(&self, value: impl Fn(&Episode) -> Option<i32>) -> Value {
        let values: Vec<f64> = self.episodes.iter().filter_map(value).map(f64::from).collect();
        ratio(values.iter().sum::<f64>(), values.len() as f64)
    }
}

#[rustfmt::skip]
pub const MEASURES: &[Measure<Summary>] = &[
    ("player", Text, "", "Who played.", |g| json!(g.header().player)),
    ("started", Whole, "s", "When the game began, since 1970.", |g| json!(g.header().started)),
    ("seed", Whole, "", "The dealer's seed.", |g| json!(g.header().seed)),
    ("rules", Whole, "", "The version of the rules that it was played under.",
        |g| json!(g.header().rules)),
    ("dealer", Text, "", "The dealer.", |g| json!(g.header().settings.dealer)),
    ("width", Whole, "columns", "The board's width.", |g| json!(g.header().settings.width)),
    ("height", Whole, "rows", "The board's height.", |g| json!(g.header().settings.height)),
    ("preview", Whole, "pieces", "Pieces shown ahead.", |g| json!(g.header().settings.preview)),
    ("key_release", Truth, "", "Whether releases are real. If not, a held key counts as many \
        presses.", |g| json!(g.header().key_release)),
    ("ending", Text, "", "lock-out, block-out, time-limit, line-goal or quit. Empty if the data \
        stops before the end.", |g| json!(g.replayed.ending())),
    ("damaged_line", Whole, "", "The line from which a damaged recording was not used.",
        |g| json!(g.replayed.recording.damage.as_ref().map(|damage| damage.line))),
    ("diverged_piece", Whole, "", "The piece from which the replay differed, and was not used.",
        |g| json!(g.replayed.divergence.as_ref().map(|divergence| divergence.piece))),
    ("duration", Whole, "ms", "Time played, less pauses.", |g| json!(g.replayed.played_ms())),
    ("pieces", Whole, "pieces", "Pieces locked.", |g| json!(g.replayed.score.pieces)),
    ("lines", Whole, "lines", "Lines cleared.", |g| json!(g.replayed.score.lines)),
    ("level", Whole, "", "The last level.", |g| json!(g.replayed.score.level)),
    ("score", Whole, "points", "The last score.", |g| json!(g.replayed.score.points)),
    ("singles", Whole, "pieces", "Pieces that cleared one line.", |g| g.clears(1)),
    ("doubles", Whole, "pieces", "Pieces that cleared two.", |g| g.clears(2)),
    ("triples", Whole, "pieces", "Pieces that cleared three.", |g| g.clears(3)),
    ("tetrises", Whole, "pieces", "Pieces that cleared four.", |g| g.clears(4)),
    ("mean_max_ht", Real, "rows", "Mean pile height.", |g| g.mean(|e| Some(e.after.max_height()))),
    ("mean_jaggedness", Real, "rows", "Mean bumpiness.",
        |g| g.mean(|e| Some(e.after.steps().map(i32::abs).sum()))),
    ("mean_pits", Real, "cells", "Mean of pits.", |g| g.mean(|e| Some(e.after.pits.len() as i32))),
    ("mean_initial_lat", Real, "ms", "Mean of initial_lat.",
        |g| g.mean(|e| Some(e.handling.presses.first()?.0 as i32))),
    ("mean_bot_rank", Real, "", "Mean of bot_rank.",
        |g| g.mean(|e| Some(e.appraisal?.rank as i32))),
    ("settings", Text, "", "Every setting, as JSON.",
        |g| json!(json!(g.header().settings).to_string())),
];
