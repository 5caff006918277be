use itertools::Itertools;
use minolab_clear::chance::{openings, view};
use minolab_clear::percent::{Method, solvable};
use minolab_search::Budget;
use minolab_tetris::picture::Story;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::solution::percentage;
use super::text::{rate_row, write_rate, write_setting};
use super::{Problem, Setting};
use crate::definition::{Draw, Job, Row, Status, Text, Usage};
use crate::options::request;
use crate::tetris::Play;
use crate::{Checked, Control, Error, Gallery, Stop};

/// Asks for the success rate of a player who knows the pattern but sees only a few pieces.
#[request]
#[derive(PartialEq, Eq)]
pub struct ChanceRequest {
    /// The board and the queues.
    #[option(flatten)]
    pub problem: Problem,
    /// The pieces seen besides the falling one and the held one, which is the queue's first.
    #[option(default = 5, short = 'n', alias = "previews")]
    pub preview: usize,
    /// How many to draw and list.
    #[option(default = 8)]
    show: usize,
}

impl ChanceRequest {
    /// A request for a player with so many previews.
    pub fn new(problem: Problem, preview: usize) -> ChanceRequest {
        ChanceRequest { preview, ..ChanceRequest::with(problem) }
    }
}

/// What a player may see at the start, and the best move then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Opening {
    /// The held piece, the falling one and the previews.
    pub seen: String,
    /// The queues that best play wins from here.
    pub success: u64,
    /// The queues that begin so.
    pub total: u64,
    /// A move that wins that many, on the board without its full rows; none if all are lost.
    pub best: Option<Checked<Play>>,
}

/// The rate under best play, beside the rate of a player who knows the whole queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ChanceReport {
    /// The queues that best play wins.
    pub success: u64,
    /// The queues that can be won when the whole queue is known, as `percent` counts.
    pub success_if_known: u64,
    /// Distinct queues. They are cut to the pieces that can matter, if that leaves them equally likely.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// Every opening, in the order T I L J S Z O.
    pub openings: Vec<Opening>,
    /// The problem as it was understood.
    #[serde(flatten)]
    pub setting: Setting,
}

/// Finds the true success rate, and the best move for each opening.
pub fn chance(request: &ChanceRequest, control: &Control) -> Result<ChanceReport, Error> {
    let budget = Budget::new(control);
    let prepared = request.problem.prepare(&budget)?;
    let Prepared { problem, queues, .. } = &prepared;
    let view = view(problem, queues, request.preview)?;
    let success_if_known = solvable(problem, queues, Method::best_for(problem), &budget).0.count();
    let (found, stopped) = openings(problem, queues, view, &budget);
    let stopped = stopped.or(budget.stopped());
    let success = found.iter().map(|opening| opening.won).sum();
    let opening = |opening: minolab_clear::chance::Opening| Opening {
        seen: opening.seen.iter().join(""),
        success: opening.won,
        total: opening.queues,
        best: opening.best,
    };
    let openings = found.into_iter().map(opening).collect();
    Ok(ChanceReport {
        success,
        success_if_known,
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        openings,
        setting: prepared.setting(success_if_known, stopped, &budget),
    })
}

impl ChanceReport {
    /// Each opening's best move, under the pieces seen and its rate.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let board = self.setting.board_in_play()?;
        let panel = |opening: &Opening| {
            let plays = opening.best.as_deref().map(std::slice::from_ref).unwrap_or_default();
            let story = Story { board: &board, plays };
            (
                format!("{} {}", opening.seen, percentage(opening.success, opening.total)),
                story.overview(),
            )
        };
        Ok(Gallery::of(self.openings.iter().map(panel)))
    }
}

impl Job for ChanceRequest {
    const NAME: &str = "pc chance";
    const USAGES: &[Usage] = &[Usage {
        about: "Find the true rate of a player who sees only a few previews, and the best move.",
        example: "\
Example:
  minolab pc chance --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --preview 1",
        python: "pc.chance(board)",
        doctest: r#"
>>> report = chance("v115@9gE8EeF8DeG8CeF8NeAgH", patterns="I,*p4", preview=1)
>>> report.success < report.success_if_known
True"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("openings");
    type Report = ChanceReport;

    fn run(&self, control: &Control) -> Result<ChanceReport, Error> {
        chance(self, control)
    }

    fn warnings(&self, report: &ChanceReport) -> Vec<String> {
        report.setting.warnings.clone()
    }

    fn status(&self, report: &ChanceReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &ChanceReport, out: &mut Text) -> Result<(), Error> {
        let ChanceReport { success, success_if_known, total, stopped, .. } = *report;
        write_rate(out, &format!("seeing {} ahead", self.preview), success, total, stopped);
        write_rate(out, "knowing the whole queue", success_if_known, total, stopped);
        write_setting(out, &report.setting, &self.problem.rules);
        let (shown, all) = (self.show.min(report.openings.len()), report.openings.len());
        writeln!(out, "\nThe best move for the pieces in view ({shown} of {all}):\n");
        write!(out, "{}", report.gallery()?.terminal(shown));
        Ok(())
    }

    fn row(&self, report: &ChanceReport) -> Row {
        rate_row(report.success, report.total, &report.setting)
            .with("success_if_known", report.success_if_known)
    }
}
