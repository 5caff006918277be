use minolab_play::arena::{Arena, Observer, Outcome};
use minolab_play::{bot, check_range};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, Conditions, Estimate, fresh_seed};
use crate::{Control, Error, Stop};

const MOST_GAMES: u32 = 100_000;

/// Asks how many lines a bot clears in the research game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrialRequest {
    /// The player: `dellacherie` by default.
    pub bot: Bot,
    /// The dealer: `true-random` by default.
    pub dealer: String,
    /// The board and the queue. Here the height is 10 by default.
    pub conditions: Conditions,
    /// Games to play, up to 100,000.
    pub games: u32,
    /// Lines at which a game is stopped.
    pub max_lines: u64,
    /// The seed, or a fresh one.
    pub seed: Option<u64>,
}

impl Default for TrialRequest {
    fn default() -> TrialRequest {
        TrialRequest::new(Bot::new("dellacherie"))
    }
}

impl TrialRequest {
    /// Asks for 100 games on ten rows of ten, stopped at a million lines.
    pub fn new(bot: Bot) -> TrialRequest {
        let (dealer, conditions) = ("true-random".to_owned(), Conditions::default());
        TrialRequest { bot, dealer, conditions, games: 100, max_lines: 1_000_000, seed: None }
    }

    pub(super) fn arena(&self) -> Result<Arena, Error> {
        check_range("games", self.games, 1..=MOST_GAMES)?;
        check_range("max_lines", self.max_lines, 1..=1 << 40)?;
        let height = self.conditions.height.or(Some(10));
        Conditions { height, ..self.conditions.clone() }
            .arena(&self.dealer, Some(self.bot.design()?))
    }

    /// Plays the games, and returns what was seen of each beside the report.
    pub(super) fn play<O: Observer>(
        &self,
        budget: &Budget,
    ) -> Result<(TrialReport, Vec<O>), Error> {
        let (arena, seed) = (self.arena()?, self.seed.unwrap_or_else(fresh_seed));
        let bot = bot::Bot::new(self.bot.design()?, &arena.start, budget.vector_path());
        budget.begin(format!("games against {}", self.dealer), self.games.into());
        let games: Vec<Outcome<O>> = arena.play(&bot, seed, self.games, self.max_lines, budget);
        let lines: Vec<u64> = games.iter().map(|game| game.lines.min(self.max_lines)).collect();
        let complete = games.len() == self.games as usize;
        let report = TrialReport {
            dealer: self.dealer.clone(),
            seed,
            width: arena.start.width(),
            height: arena.start.height(),
            preview: arena.preview,
            mean_lines: Estimate::mean(&lines),
            lines,
            survivors: games.iter().filter(|game| !game.lost).count(),
            pieces: games.iter().map(|game| game.pieces).sum(),
            complete,
            stopped: budget.stopped().filter(|_| !complete),
        };
        Ok((report, games.into_iter().map(|game| game.observer).collect()))
    }
}

/// How a bot fared.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrialReport {
    /// The dealer.
    pub dealer: String,
    /// The seed used.
    pub seed: u64,
    /// The board's columns.
    pub width: usize,
    /// The board's rows.
    pub height: usize,
    /// Pieces dealt ahead.
    pub preview: usize,
    /// The lines of each finished game, up to `max_lines`.
    pub lines: Vec<u64>,
    /// Their mean, if there are two or more. With `survivors`, the bot's true mean is higher.
    pub mean_lines: Option<Estimate>,
    /// Games that were stopped at `max_lines`.
    pub survivors: usize,
    /// Pieces placed in all.
    pub pieces: u64,
    /// Whether every game was played.
    pub complete: bool,
    /// Why not, if a limit was reached.
    pub stopped: Option<Stop>,
}

/// Lets a bot play. The report does not depend on the number of threads.
///
/// # Errors
/// If a setting is wrong.
pub fn trial(request: &TrialRequest, control: &Control) -> Result<TrialReport, Error> {
    Ok(request.play::<()>(&Budget::new(control))?.0)
}
