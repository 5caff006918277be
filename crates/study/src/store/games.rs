//! Games, and the batches of inputs that they arrive in.

use minolab_play::game::{Ending, Score};
use minolab_play::record::{Header, Replayed};
use minolab_search::Budget;
use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::interruptions::Interruptions;
use super::{Database, Json, Participant};
use crate::Result;
use crate::api::{Batch, Mark, TimedInput};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub participant: i64,
    pub step: u32,
    pub header: Header,
    pub opened: i64,
    pub batches: u32,
    /// Inputs and marks.
    pub entries: u32,
    pub until_ms: u32,
    pub outcome: Option<Outcome>,
}

/// How a game ended, by the server's replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub ending: Ending,
    pub score: Score,
    pub played_ms: u32,
}

impl Outcome {
    pub(crate) fn of(replayed: &Replayed) -> Option<Outcome> {
        let (score, played_ms) = (replayed.score, replayed.played_ms());
        Some(Outcome { ending: replayed.ending()?, score, played_ms })
    }
}

/// A game's batches, joined.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub header: Header,
    pub inputs: Vec<TimedInput>,
    pub marks: Vec<Mark>,
    pub interruptions: Interruptions,
    /// Whether any press came from the buttons on the screen, if the page said.
    pub touch: Option<bool>,
    pub until_ms: u32,
    /// When the last batch came.
    pub received: i64,
}

impl Log {
    pub fn add(&mut self, batch: &Batch) {
        self.inputs.extend(&batch.inputs);
        self.marks.extend(&batch.marks);
        self.interruptions.add(batch);
        // One batch that does not say leaves a no in doubt, but not a yes.
        self.touch = match (self.touch, batch.touch) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            (so_far, now) => so_far.and(now),
        };
        self.until_ms = batch.until_ms;
    }

    pub fn replay(&self, budget: &Budget) -> Result<Replayed> {
        let inputs = self.inputs.iter().map(|timed| (timed.ms, timed.input));
        let replayed = Replayed::from_inputs(self.header.clone(), inputs, self.until_ms, budget)?;
        budget.check()?;
        Ok(replayed)
    }
}

impl Database {
    /// Fixes the rules of the game at the participant's present step.
    pub(crate) fn open_game(&self, who: &Participant, header: &Header) -> Result<()> {
        let query = "INSERT INTO games (participant, step, header, opened) VALUES (?, ?, ?, ?)";
        self.execute(query, params![who.id, who.step, Json(header), who.seen]).map(drop)
    }

    pub(crate) fn game(&self, participant: i64, step: u32) -> Result<Option<Game>> {
        Ok(self.find_games("participant = ? AND step = ?", params![participant, step])?.pop())
    }

    /// The games that a participant has begun.
    pub(crate) fn games(&self, participant: i64) -> Result<Vec<Game>> {
        self.find_games("participant = ? AND batches > 0", [participant])
    }

    fn find_games(&self, filter: &str, values: impl rusqlite::Params) -> Result<Vec<Game>> {
        let query = format!(
            "SELECT participant, step, header, opened, batches, entries, until_ms, outcome
             FROM games WHERE {filter} ORDER BY step"
        );
        self.rows(&query, values, |row| {
            let (participant, step, Json(header), opened, batches, entries, until_ms, outcome) =
                row.try_into()?;
            let outcome = Option::map(outcome, |Json(outcome)| outcome);
            Ok(Game { participant, step, header, opened, batches, entries, until_ms, outcome })
        })
    }

    pub(crate) fn batch(&self, game: &Game, number: u32) -> Result<Option<Batch>> {
        let query = "SELECT body FROM batches WHERE participant = ? AND step = ? AND number = ?";
        let body = self.value(query, params![game.participant, game.step, number])?;
        Ok(body.map(|Json(batch)| batch))
    }

    pub(crate) fn add_batch(
        &self,
        game: &Game,
        batch: &Batch,
        outcome: Option<Outcome>,
        now: i64,
    ) -> Result<()> {
        let values = params![game.participant, game.step, game.batches, Json(batch), now];
        self.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", values)?;
        self.execute(
            "UPDATE games SET batches = batches + 1, entries = entries + ?, until_ms = ?, outcome = ?
             WHERE participant = ? AND step = ?",
            params![batch.entries(), batch.until_ms, outcome.map(Json), game.participant, game.step],
        )?;
        Ok(())
    }

    pub(crate) fn log(&self, game: &Game) -> Result<Log> {
        let (mut header, received) = (game.header.clone(), game.opened);
        header.player = game.participant.to_string();
        let mut log = Log {
            header,
            inputs: Vec::new(),
            marks: Vec::new(),
            interruptions: Interruptions::default(),
            touch: Some(false),
            until_ms: 0,
            received,
        };
        let query =
            "SELECT body, received FROM batches WHERE participant = ? AND step = ? ORDER BY number";
        self.rows(query, params![game.participant, game.step], |row| {
            log.add(&row.get::<_, Json<Batch>>(0)?.0);
            log.received = row.get(1)?;
            let began = (log.received - i64::from(log.until_ms)).max(game.opened);
            log.header.started.get_or_insert(began as u64 / 1000);
            Ok(())
        })?;
        Ok(log)
    }
}
