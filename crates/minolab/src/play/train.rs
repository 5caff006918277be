use minolab_play::bot::train::Training;
use minolab_scene::{Plot, Series};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, WeightsFile, fresh_seed};
use crate::definition::{Draw, Job, Status, Text, Usage, with_stop};
use crate::options::request;
use crate::{Control, Error, Picture, Stop};

/// Asks for weights for the research game. The defaults and seed 1 make the bot `trained`.
#[request]
pub struct TrainRequest {
    /// The bot whose weights are the start.
    #[option(flatten, default = Bot::new("dt-10"), heading = "Bot", without = ["beam_width", "plain"])]
    #[option(meaning = ("bot", "The bot whose weights are the start."))]
    pub bot: Bot,
    /// The rows of the board, from 8 to 14. It has ten columns.
    #[option(default = 10)]
    pub height: usize,
    /// Rounds of selection.
    #[option(default = 50)]
    pub generations: usize,
    /// Candidates in each round.
    #[option(default = 48)]
    pub population: usize,
    /// Pieces that each candidate plays.
    #[option(default = 100_000)]
    pub pieces: u64,
    /// The seed. By default a fresh one, which the report gives.
    pub seed: Option<u64>,
    /// Write the weights to this file.
    #[option(output, costly, short = 'o')]
    out: bool,
}

impl TrainRequest {
    /// Asks to improve on a bot.
    pub fn new(bot: Bot) -> TrainRequest {
        TrainRequest { bot, ..TrainRequest::default() }
    }
}

/// What training arrived at.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainReport {
    /// The weights after the last whole generation.
    pub weights: WeightsFile,
    /// For each generation, the estimated lines a game of its median candidate.
    pub history: Vec<f64>,
    /// The seed used.
    pub seed: u64,
    /// Whether every generation was run.
    pub complete: bool,
    /// Why not, if a limit was reached.
    pub stopped: Option<Stop>,
}

impl TrainReport {
    fn weights_file(&self) -> String {
        serde_json::to_string_pretty(&self.weights).expect("weights are plain data") + "\n"
    }

    /// The learning curve.
    pub fn picture(&self) -> Picture {
        let points = (1..).map(f64::from).zip(self.history.iter().copied()).collect();
        let plot = Plot {
            title: "Training".into(),
            x_label: "generation".into(),
            y_label: "estimated lines a game, median candidate".into(),
            series: vec![Series { points, ..Series::default() }],
            ..Plot::default()
        };
        Picture::new(plot.to_canvas(), None)
    }
}

/// Trains weights. A seed gives the same ones with any threads and on any vector path.
///
/// # Errors
/// If a setting is wrong.
pub fn train(request: &TrainRequest, control: &Control) -> Result<TrainReport, Error> {
    let TrainRequest { height, generations, population, pieces, .. } = *request;
    let (start, seed) = (request.bot.design()?.weights, request.seed.unwrap_or_else(fresh_seed));
    let budget = Budget::new(control);
    let trained = Training { start, height, generations, population, pieces, seed }.run(&budget)?;
    let (weights, stopped) = (trained.weights.into(), budget.stopped());
    Ok(TrainReport {
        weights,
        history: trained.history,
        seed,
        complete: stopped.is_none(),
        stopped,
    })
}

impl Job for TrainRequest {
    const NAME: &str = "bot train";
    const USAGES: &[Usage] = &[Usage {
        about: "Train a bot's weights for the research game. A seed gives the same ones on any machine.",
        example: "\
Example, which remakes the bot `trained`:
  minolab bot train --seed 1 --out trained.json",
        python: "bot.train(bot)",
        doctest: "\
>>> trained = train(generations=1, population=8, pieces=1000, seed=1)
>>> run(weights=trained, games=2, max_lines=10).complete
True",
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.picture()));
    const TABLE: Option<&str> = Some("history");
    type Report = TrainReport;

    fn run(&self, control: &Control) -> Result<TrainReport, Error> {
        train(self, control)
    }

    fn warnings(&self, report: &TrainReport) -> Vec<String> {
        with_stop(&[], report.stopped)
    }

    fn status(&self, report: &TrainReport) -> Status {
        Status::answered_if(report.stopped.is_none())
    }

    fn describe(&self, report: &TrainReport, out: &mut Text) -> Result<(), Error> {
        let (generations, seed) = (report.history.len(), report.seed);
        let lines = report.history.last().map(|lines| format!(": about {lines:.0} lines a game"));
        writeln!(out, "{generations} generations from seed {seed}{}.", lines.unwrap_or_default());
        write!(out, "{}", report.weights_file());
        Ok(())
    }

    fn file(&self, _: &str, report: &mut TrainReport) -> Result<Option<String>, Error> {
        Ok(Some(report.weights_file()))
    }
}
