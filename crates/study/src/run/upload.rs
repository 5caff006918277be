//! Numbered batches of inputs.

use minolab_play::game::Input;
use minolab_search::Budget;

use super::Visit;
use crate::api::Batch;
use crate::store::{Game, Log, Outcome};
use crate::{Refusal, Result};

/// Inputs and marks in one game: over 50 a second for the longest.
const MOST_ENTRIES: u32 = 200_000;
const MOST_BATCHES: u32 = 20_000;

/// What became of a batch.
#[derive(Debug)]
pub enum Upload {
    /// It is stored, now or from before.
    Stored,
    /// It claims to end the game, which this log would then be. Send it again with its [`outcome`].
    /// A replay takes too long to hold the database for.
    NeedsReplay(Box<Log>),
}

/// Replays a game that is said to be over.
pub fn outcome(log: &Log, budget: &Budget) -> Result<Outcome> {
    let message = "By the server's replay, the game is not over at that time.";
    Outcome::of(&log.replay(budget)?).ok_or_else(|| Refusal::Invalid.because(message))
}

impl Visit<'_> {
    pub fn upload(
        &mut self,
        (step, number): (u32, u32),
        batch: &Batch,
        outcome: Option<Outcome>,
    ) -> Result<Upload> {
        let game = self.db.game(self.who.id, step)?;
        let game = game.ok_or_else(|| Refusal::Missing.because("No game is open at that step."))?;
        if let Some(stored) = self.db.batch(&game, number)? {
            let message = format_args!("Batch {number} is stored already, with other contents.");
            return Refusal::Conflict.unless(stored == *batch, message).map(|()| Upload::Stored);
        }
        Refusal::Conflict.unless(game.outcome.is_none(), "That game is over.")?;
        let message = format_args!("The next batch is {}, not {number}.", game.batches);
        Refusal::Conflict.unless(number == game.batches, message)?;
        batch.check(&game)?;
        if batch.last && outcome.is_none() {
            let mut log = self.db.log(&game)?;
            log.add(batch);
            return Ok(Upload::NeedsReplay(Box::new(log)));
        }
        self.db.add_batch(&game, batch, outcome, self.who.seen)?;
        if batch.last {
            self.who.step += 1;
            self.begin_step()?;
        } else {
            self.db.update(&self.who)?;
        }
        Ok(Upload::Stored)
    }
}

impl Batch {
    pub(crate) fn entries(&self) -> u32 {
        (self.inputs.len() + self.marks.len()) as u32
    }

    fn check(&self, game: &Game) -> Result<()> {
        let is_in_order = |times: Vec<u32>| {
            [game.until_ms].into_iter().chain(times).chain([self.until_ms]).is_sorted()
        };
        Refusal::Invalid.unless(
            is_in_order(self.inputs.iter().map(|input| input.ms).collect())
                && is_in_order(self.marks.iter().map(|mark| mark.ms).collect()),
            format_args!("Times must rise from {} ms to `until_ms`.", game.until_ms),
        )?;
        let quits = self.inputs.iter().any(|timed| timed.input == Input::Quit);
        Refusal::Invalid.unless(!quits, "A game of a study cannot be quit.")?;
        Refusal::TooLarge.unless(
            game.entries + self.entries() <= MOST_ENTRIES && game.batches < MOST_BATCHES,
            format_args!(
                "A game may have {MOST_ENTRIES} inputs and marks, in {MOST_BATCHES} batches."
            ),
        )
    }
}
