use minolab_play::arena::{Arena, Outcome};
use minolab_play::{bot, check_range};
use minolab_search::{Budget, estimate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, Conditions, fresh_seed};
use crate::{Control, Error, Estimate, Stop};

const MOST_GAMES: u32 = 100_000;

/// Asks how many lines a bot clears in the research game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrialRequest {
    /// The player: `trained` by default.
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
        TrialRequest::new(Bot::new("trained"))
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

    pub(super) fn report(
        &self,
        arena: &Arena,
        seed: u64,
        games: Games,
        stopped: Option<Stop>,
    ) -> TrialReport {
        let complete = games.lines.len() == self.games as usize;
        TrialReport {
            dealer: self.dealer.clone(),
            seed,
            width: arena.start.width(),
            height: arena.start.height(),
            preview: arena.preview,
            mean_lines: estimate::mean_count(games.lines.iter().map(|&lines| lines as f64)),
            lines: games.lines,
            survivors: games.survivors,
            pieces: games.pieces,
            complete,
            stopped: stopped.filter(|_| !complete),
        }
    }
}

/// How some games went.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Games {
    pub lines: Vec<u64>,
    pub survivors: usize,
    pub pieces: u64,
}

impl Games {
    pub fn add<O>(&mut self, game: &Outcome<O>, max_lines: u64) {
        self.lines.push(game.lines.min(max_lines));
        self.survivors += usize::from(!game.lost);
        self.pieces += game.pieces;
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
    let (arena, budget) = (request.arena()?, Budget::new(control));
    let bot = bot::Bot::new(request.bot.design()?, &arena.start, budget.vector_path());
    let (seed, mut games) = (request.seed.unwrap_or_else(fresh_seed), Games::default());
    budget.begin(format!("games against {}", request.dealer), request.games.into());
    for game in arena.play::<()>(&bot, seed, request.games, request.max_lines, &budget) {
        games.add(&game, request.max_lines);
    }
    Ok(request.report(&arena, seed, games, budget.stopped()))
}
