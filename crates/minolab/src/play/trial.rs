use minolab_play::arena::{Arena, Outcome};
use minolab_play::bot;
use minolab_search::{Budget, estimate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, Conditions, fresh_seed};
use crate::definition::{Job, Status, Text, Usage, with_stop};
use crate::options::{Options, request};
use crate::{Control, Error, Estimate, Stop};

const MOST_LINES: u64 = 1 << 40;

/// Asks how many lines a bot clears in the research game.
#[request]
pub struct TrialRequest {
    /// The player.
    #[option(flatten, default = Bot::new("trained"), heading = "Bot")]
    pub bot: Bot,
    /// One of `deal list`, with any parameter after a colon, as in `skewed:0.4`.
    #[option(default = "true-random".to_owned(), value = "NAME")]
    pub dealer: String,
    /// The board and the queue. Here the height is 10 by default.
    #[option(flatten, default, heading = "Board", meaning = Conditions::SCORED)]
    pub conditions: Conditions,
    /// Games to play.
    #[option(default = 100, range = 1..=100_000)]
    pub games: u32,
    /// Lines at which a game is stopped.
    #[option(default = 1_000_000, range = 1..=MOST_LINES)]
    pub max_lines: u64,
    /// The seed. By default a fresh one, which the report gives.
    pub seed: Option<u64>,
}

impl TrialRequest {
    /// Asks for 100 games on ten rows of ten, stopped at a million lines.
    pub fn new(bot: Bot) -> TrialRequest {
        TrialRequest { bot, ..TrialRequest::default() }
    }

    pub(super) fn arena(&self) -> Result<Arena, Error> {
        self.check_ranges()?;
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

impl TrialReport {
    /// The mean lines with their interval. Games that were stopped make it a lower bound.
    pub(super) fn mean_text(&self) -> String {
        let bound = if self.survivors > 0 { "≥ " } else { "" };
        match (self.mean_lines, self.lines.first()) {
            (Some(mean), _) => format!("{bound}{:.0} ± {:.0}", mean.value, mean.high - mean.value),
            (None, Some(only)) => format!("{bound}{only}"),
            (None, None) => "unknown".to_owned(),
        }
    }
}

impl Job for TrialRequest {
    const NAME: &str = "bot run";
    const USAGES: &[Usage] = &[Usage {
        about: "Measure a bot's mean lines under the research rules, with a 95% interval.",
        example: "\
Example:
  minolab bot run --bot bcts --games 500 --seed 1",
        python: "bot.run(bot)",
        doctest: r#"
>>> run("bcts", dealer="7-bag", games=3, max_lines=100, seed=1).lines
[100, 100, 100]"#,
        ..Usage::SEARCH
    }];
    const TABLE: Option<&str> = Some("lines");
    type Report = TrialReport;

    fn run(&self, control: &Control) -> Result<TrialReport, Error> {
        trial(self, control)
    }

    fn warnings(&self, report: &TrialReport) -> Vec<String> {
        with_stop(&[], report.stopped)
    }

    fn status(&self, report: &TrialReport) -> Status {
        Status::answered_if(report.stopped.is_none())
    }

    fn describe(&self, report: &TrialReport, out: &mut Text) -> Result<(), Error> {
        let TrialReport { dealer, width, height, preview, pieces, seed, survivors, .. } = report;
        writeln!(out, "{} clears {} lines a game.", self.bot.name, report.mean_text());
        write!(out, "Games: {} of {dealer} on {width}x{height}, ", report.lines.len());
        writeln!(out, "preview {preview}, {pieces} pieces, seed {seed}.");
        if *survivors > 0 {
            writeln!(out, "{survivors} were stopped at {} lines.", self.max_lines);
        }
        Ok(())
    }
}
