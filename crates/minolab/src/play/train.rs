use minolab_play::bot::train::Training;
use minolab_scene::{Plot, Series};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bot, WeightsFile, fresh_seed};
use crate::{Control, Error, Picture, Stop};

/// Asks for weights for the research game. The defaults and seed 1 make the bot `trained`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrainRequest {
    /// The bot whose weights are the start.
    pub bot: Bot,
    /// The rows of the board, from 8 to 14. It has ten columns.
    pub height: usize,
    /// Rounds of selection.
    pub generations: usize,
    /// Candidates in each round.
    pub population: usize,
    /// Pieces that each candidate plays.
    pub pieces: u64,
    /// The seed, or a fresh one.
    pub seed: Option<u64>,
}

impl Default for TrainRequest {
    fn default() -> TrainRequest {
        TrainRequest::new(Bot::new("dt-10"))
    }
}

impl TrainRequest {
    /// Asks to improve on a bot.
    pub fn new(bot: Bot) -> TrainRequest {
        TrainRequest {
            bot,
            height: 10,
            generations: 50,
            population: 48,
            pieces: 100_000,
            seed: None,
        }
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
