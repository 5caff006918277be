use minolab_puyo::Board;
use minolab_puyo::bot::{self};
use minolab_puyo::tsu::WIDTH;
use minolab_search::{Budget, Dice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, Puzzle, Site};
use crate::definition::{Draw, Job, Status, Text, Usage, counted};
use crate::options::{Options, request};
use crate::{Control, Error, Picture, Stop};

/// The memory of one finished game, which holds a string for each pair dealt.
const RECORD_BYTES: usize = 8 << 10;

/// Asks the bot to play alone. A game ends after 50 pairs, or with a chain of 80,000 points.
#[request]
pub struct SolitaireRequest {
    /// How many games to play alone.
    #[option(default = 1, range = 1..=100_000)]
    pub games: usize,
    /// How hard to think.
    #[option(flatten, default)]
    pub bot: Bot,
    /// The seed. By default a fresh one, which the report gives.
    pub seed: Option<u64>,
}

impl SolitaireRequest {
    /// Asks the default bot for so many games.
    pub fn new(games: usize) -> SolitaireRequest {
        SolitaireRequest { games, ..SolitaireRequest::default() }
    }
}

/// One game, as the plain rules played it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SolitaireGame {
    /// The steps of its best chain.
    pub chain: usize,
    /// That chain's points.
    pub score: u32,
    /// The pairs dealt and the moves made.
    pub record: Puzzle,
}

/// The games played.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SolitaireReport {
    /// Those that were finished.
    pub games: Vec<SolitaireGame>,
    /// The mean of their scores.
    pub mean_score: f64,
    /// The standard error of that mean, given two games or more.
    pub standard_error: Option<f64>,
    /// The seed that deals them again.
    pub seed: u64,
    /// Whether there are as many as asked for.
    pub complete: bool,
    /// Why there are fewer, if there are.
    pub stopped: Option<Stop>,
}

impl SolitaireReport {
    /// The game with the highest score.
    pub fn best(&self) -> Option<&SolitaireGame> {
        self.games.iter().max_by_key(|game| game.score)
    }

    /// The best game.
    ///
    /// # Errors
    /// If no game was finished.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.best().ok_or_else(|| Error::new("there is no game to draw"))?.record.picture()
    }
}

/// Plays games with seeded pairs.
///
/// # Errors
/// If a setting is out of range.
pub fn solitaire(request: &SolitaireRequest, control: &Control) -> Result<SolitaireReport, Error> {
    request.check_ranges()?;
    let (settings, budget) = (request.bot.settings()?, Budget::new(control));
    let seed = request.seed.unwrap_or_else(Dice::fresh_seed);
    budget.begin("playing", request.games as u64);
    let mut lease = budget.lease();
    let play = |number| {
        lease.resize(lease.bytes() + RECORD_BYTES).ok()?;
        let pairs = bot::deal(&mut Dice::stream(seed, number));
        let game = bot::play_solitaire(&pairs, request.bot.lookahead, settings, &budget).ok()?;
        budget.advance(1);
        let record = Puzzle::from_board(&Board::new(WIDTH), &pairs).with_moves(&game.moves);
        Some(SolitaireGame { chain: game.best.length, score: game.best.score, record })
    };
    let games: Vec<_> = (0..request.games as u64).map_while(play).collect();

    let (scores, count) = (games.iter().map(|game| f64::from(game.score)), games.len() as f64);
    let mean_score = if games.is_empty() { 0.0 } else { scores.clone().sum::<f64>() / count };
    let squares: f64 = scores.map(|score| (score - mean_score).powi(2)).sum();
    let standard_error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt());
    let (complete, stopped) = (games.len() == request.games, budget.stopped());
    Ok(SolitaireReport { games, mean_score, standard_error, seed, complete, stopped })
}

impl Job for SolitaireRequest {
    const NAME: &str = "puyo build";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Let a bot play alone, building as long a chain as it can.

A game ends after 50 pairs, or with a chain of 80,000 points.",
        example: "\
Given a puzzle, the bot suggests a move for it instead.

Examples:
  minolab puyo build --seed 1 --render game.gif
  minolab puyo build examples/puyo/opening.txt --pairs 'RG YY BG'",
        python: "puyo.build()",
        doctest: "\
>>> len(build(games=2, beam_width=2, depth=2, seed=1).games)
2",
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    const TABLE: Option<&str> = Some("games");
    type Report = SolitaireReport;

    fn run(&self, control: &Control) -> Result<SolitaireReport, Error> {
        solitaire(self, control)
    }

    fn status(&self, report: &SolitaireReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &SolitaireReport, out: &mut Text) -> Result<(), Error> {
        let SolitaireReport { games, mean_score, seed, .. } = report;
        if let Some(best) = report.best() {
            writeln!(out, "game  pairs  chain   score");
            for (SolitaireGame { chain, score, record }, number) in games.iter().zip(1..) {
                writeln!(out, "{number:>4}  {:>5}  {chain:>5}  {score:>6}", record.moves.len());
            }
            let spread =
                report.standard_error.map(|error| format!(" ± {error:.0}")).unwrap_or_default();
            let games = counted(games.len(), "game");
            writeln!(out, "Mean score {mean_score:.0}{spread} over {games} (seed {seed}).");
            let mut played = best.record.clone();
            played.pairs.truncate(played.moves.len());
            writeln!(out, "The best game: {}", played.to_url(Site::Puyop)?);
        } else {
            writeln!(out, "No game was finished (seed {seed}).");
        }
        out.stop(report.stopped);
        Ok(())
    }
}
