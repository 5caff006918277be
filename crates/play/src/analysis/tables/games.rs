//! A row for each game.

use serde_json::{Value, json};

use super::Kind::{Real, Text, Truth, Whole};
use super::Measure;
use super::table::ratio;
use crate::analysis::episode::Episode;
use crate::record::{Header, Replayed};

/// A game, and sums over its pieces.
pub struct Summary {
    replayed: Replayed,
    sums: Sums,
}

#[derive(Default)]
pub struct Sums {
    /// Pieces, by the lines that they cleared.
    clears: [u32; 5],
    max_height: Mean,
    jaggedness: Mean,
    pits: Mean,
    initial_latency: Mean,
    bot_rank: Mean,
}

/// The mean over the pieces that have a value.
#[derive(Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: Option<impl Into<f64>>) {
        self.count += u32::from(value.is_some());
        self.sum += value.map_or(0.0, Into::into);
    }

    fn value(&self) -> Value {
        ratio(self.sum, self.count)
    }
}

impl Sums {
    pub fn add(&mut self, episode: &Episode) {
        self.clears[episode.locked.lines as usize] += 1;
        self.max_height.add(Some(episode.after.max_height()));
        self.jaggedness.add(Some(episode.after.jaggedness()));
        self.pits.add(Some(episode.after.pits.len() as u32));
        self.initial_latency.add(episode.handling.presses.first().map(|press| press.0));
        self.bot_rank.add(episode.appraisal.map(|appraisal| appraisal.rank as u32));
    }
}

impl Summary {
    pub fn new(replayed: Replayed, sums: Sums) -> Summary {
        Summary { replayed, sums }
    }

    fn header(&self) -> &Header {
        &self.replayed.recording.header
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
    ("singles", Whole, "pieces", "Pieces that cleared one line.", |g| json!(g.sums.clears[1])),
    ("doubles", Whole, "pieces", "Pieces that cleared two.", |g| json!(g.sums.clears[2])),
    ("triples", Whole, "pieces", "Pieces that cleared three.", |g| json!(g.sums.clears[3])),
    ("tetrises", Whole, "pieces", "Pieces that cleared four.", |g| json!(g.sums.clears[4])),
    ("mean_max_ht", Real, "rows", "Mean pile height.", |g| g.sums.max_height.value()),
    ("mean_jaggedness", Real, "rows", "Mean bumpiness.", |g| g.sums.jaggedness.value()),
    ("mean_pits", Real, "cells", "Mean of pits.", |g| g.sums.pits.value()),
    ("mean_initial_lat", Real, "ms", "Mean of initial_lat.", |g| g.sums.initial_latency.value()),
    ("mean_bot_rank", Real, "", "Mean of bot_rank.", |g| g.sums.bot_rank.value()),
    ("settings", Text, "", "Every setting, as JSON.",
        |g| json!(json!(g.header().settings).to_string())),
];
