use itertools::Itertools;
use minolab_clear::score::{self as engine, best_plays, plays_by_queue, scores};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clears::spelled;
use super::problem::Prepared;
use super::scoring::OWN_KICKS;
use super::text::{rate, rate_row, write_drawings, write_rate, write_setting};
use super::{Clear, Drawing, Problem, ScoreRules, Setting, board_of};
use crate::definition::{Draw, Job, Row, Status, Text, Usage};
use crate::options::{Args, request};
use crate::{Checked, Control, Error, Gallery, Stop};

/// Asks for the best score that each queue can make with a perfect clear.
#[request(then = ScoreRequest::fit_to_reader)]
#[derive(PartialEq, Eq)]
pub struct ScoreRequest {
    /// The board and the queues.
    #[option(flatten, unstated = ("kicks", "srs"), meaning = OWN_KICKS)]
    pub problem: Problem,
    /// How plays are scored.
    #[option(flatten, default)]
    pub score: ScoreRules,
    /// How many queues to list with their best plays. The command's text lists none unless this is
    /// given.
    #[option(default = 100_000)]
    pub list: usize,
    /// How many plays to draw and list.
    #[option(default = 12)]
    show: usize,
}

impl ScoreRequest {
    /// A request for guideline points, under the problem's own kicks.
    pub fn new(problem: Problem) -> ScoreRequest {
        ScoreRequest::with(problem)
    }

    fn fit_to_reader(&mut self, args: &Args) -> Result<(), Error> {
        self.score.lend_kicks(&mut self.problem.rules, args);
        if args.is_for_people && !args.is_given("list") {
            self.list = 0;
        }
        Ok(())
    }
}

/// Each queue's best score, for a player who knows the whole queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScoreReport {
    /// The mean best score of the queues that have a perfect clear, unless there are none. Unless
    /// `complete`, it is that of the best found so far, and may be above or below the true one.
    pub mean: Option<f64>,
    /// The mean over all queues, where one with no perfect clear scores 0. A lower bound unless
    /// `complete`.
    pub mean_of_all: f64,
    /// Queues with a perfect clear; a lower bound unless `complete`.
    pub success: u64,
    /// Distinct queues. They are cut to the pieces that can matter, if that leaves them equally likely.
    pub total: u64,
    /// Whether the search ran to its end. If not, `plays` and `queues` are empty.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// How many queues have each best score, highest first.
    pub scores: Vec<ScoreCount>,
    /// One best play for each queue: the highest score first, and then the most queues.
    pub plays: Vec<BestPlay>,
    /// The first queues that have a perfect clear, in the order T I L J S Z O.
    pub queues: Vec<QueueScore>,
    /// The problem as it was understood.
    #[serde(flatten)]
    pub setting: Setting,
}

/// The queues that have one best score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScoreCount {
    /// The score.
    pub score: u64,
    /// How many queues can make it, and no more.
    pub count: u64,
}

/// A solution in one order of play. The plain checker has replayed and rescored it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BestPlay {
    /// Its `attack` if that was asked for, or else its `points`.
    pub score: u64,
    /// The points that it wins.
    pub points: u64,
    /// The lines of garbage that it sends.
    pub attack: u64,
    /// How many queues are given this play.
    pub count: u64,
    /// Its pieces.
    #[serde(flatten)]
    pub drawing: Checked<Drawing>,
    /// Those of them that clear or spin.
    pub clears: Vec<Clear>,
}

/// One queue's best play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct QueueScore {
    /// The queue.
    pub queue: String,
    /// Its best score.
    pub score: u64,
    /// The index in `plays` of a play that makes it.
    pub play: usize,
}

/// Finds each queue's best play, and the mean of their scores.
pub fn score(request: &ScoreRequest, control: &Control) -> Result<ScoreReport, Error> {
    let (scoring, budget) = (request.score.checked()?, Budget::for_listing(control));
    let prepared = request.problem.prepare(&budget)?;
    let Prepared { problem, queues, .. } = &prepared;
    problem.check_listable()?;
    let found = scores(problem, queues, scoring, &budget);
    let plays = match found.stop {
        None => best_plays(problem, queues, scoring, &found, &budget),
        Some(stop) => Err(stop),
    };
    let (stopped, plays) = (plays.as_ref().err().copied(), plays.unwrap_or_default());
    let listed = plays_by_queue(queues, &plays, request.list).into_iter().map(|(queue, play)| {
        let queue = queue.iter().map(|piece| piece.letter()).collect();
        QueueScore { queue, score: plays[play].score, play }
    });
    let play = |play: &engine::BestPlay| BestPlay {
        score: play.score,
        points: play.rewards.iter().map(|reward| reward.points).sum(),
        attack: play.rewards.iter().map(|reward| reward.attack).sum(),
        count: play.count,
        drawing: Drawing::checked(&play.parts.restated(problem)),
        clears: Clear::list(&play.parts, &play.clears),
    };
    let (levels, success) = (&found.levels, found.levels.success());
    let counts = levels.0.iter().map(|(&score, set)| ScoreCount { score, count: set.count() });
    Ok(ScoreReport {
        mean: levels.mean(),
        mean_of_all: levels.sum() as f64 / queues.total() as f64,
        success,
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        scores: counts.rev().collect(),
        queues: listed.collect(),
        plays: plays.iter().map(play).collect(),
        setting: prepared.setting(success, stopped, &budget),
    })
}

impl ScoreReport {
    /// The plays, each under its number, score and order.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let board = board_of(&self.setting.board)?;
        let panel = |(number, play): (usize, &BestPlay)| {
            (format!("{number}. {} {}", play.score, play.drawing.order), play.drawing.grid(&board))
        };
        Ok(Gallery::of((1..).zip(&self.plays).map(panel)))
    }
}

impl Job for ScoreRequest {
    const NAME: &str = "pc score";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Find each queue's best-scoring perfect clear, and the mean score.

The player knows the whole queue. Drops win nothing, and the level is 1.",
        example: "\
Example:
  minolab pc score --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --scoring jstris --b2b",
        python: "pc.score(board)",
        doctest: r#"
>>> report = score("v115@9gE8EeF8DeG8CeF8NeAgH", patterns="I,*p4", attack=True)
>>> report.success, report.mean
(711, 1...)"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("queues");
    type Report = ScoreReport;

    fn run(&self, control: &Control) -> Result<ScoreReport, Error> {
        score(self, control)
    }

    fn warnings(&self, report: &ScoreReport) -> Vec<String> {
        report.setting.warnings.clone()
    }

    fn status(&self, report: &ScoreReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &ScoreReport, out: &mut Text) -> Result<(), Error> {
        let rules = self.score.description();
        match (report.mean, report.complete) {
            (Some(mean), true) => writeln!(out, "mean = {mean:.2} ({rules})"),
            (Some(mean), false) => writeln!(out, "mean unknown; {mean:.2} so far ({rules})"),
            (None, true) => writeln!(out, "no queue has a perfect clear"),
            (None, false) => writeln!(out, "mean unknown"),
        }
        write_rate(out, "success", report.success, report.total, report.stopped);
        write_setting(out, &report.setting, &self.problem.rules);
        if report.complete && (1..report.total).contains(&report.success) {
            writeln!(
                out,
                "With 0 for each queue that fails, the mean is {:.2}.",
                report.mean_of_all
            );
        }
        write_scores(out, report);
        let lines = report.plays.iter().enumerate().map(|(index, play)| {
            let (share, clears) = (rate(play.count, report.total), spelled(&play.clears));
            (index, format!("{}  {share}  {clears}", play.score), &*play.drawing)
        });
        write_drawings(out, &report.gallery()?, self.show, lines);
        if !report.queues.is_empty() {
            writeln!(
                out,
                "\nThe best plays of {} of {} queues:",
                report.queues.len(),
                report.success
            );
        }
        for QueueScore { queue, score, play } in &report.queues {
            let BestPlay { drawing, clears, .. } = &report.plays[*play];
            writeln!(
                out,
                "{queue}  {score}  play {}  {}  {}",
                play + 1,
                drawing.order,
                spelled(clears)
            );
        }
        Ok(())
    }

    fn row(&self, report: &ScoreReport) -> Row {
        rate_row(report.success, report.total, &report.setting).with("mean", report.mean)
    }
}

/// Each best score, with its share of the queues and the clears that most often make it.
fn write_scores(out: &mut Text, report: &ScoreReport) {
    if report.scores.is_empty() {
        return;
    }
    let clears = if report.plays.is_empty() { "" } else { "                  usual clears" };
    writeln!(out, "\nscore  queues{clears}");
    for &ScoreCount { score, count } in &report.scores {
        let plays = report.plays.iter().filter(|play| play.score == score);
        let counts =
            plays.map(|play| (spelled(&play.clears), play.count)).into_grouping_map().sum();
        let usual =
            counts.into_iter().map(|(clears, count)| (count, clears)).max().unwrap_or_default();
        let line = format!("{score:>5}  {:<24}{}", rate(count, report.total), usual.1);
        writeln!(out, "{}", line.trim_end());
    }
}
