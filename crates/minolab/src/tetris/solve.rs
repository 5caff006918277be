use itertools::Itertools;
use minolab_search::Budget;
use minolab_tetris::{Game, fumen, plain};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::other_rules::{question, winnable_with};
use super::puzzle::PuzzleOptions;
use super::{OtherRules, Play, Puzzle};
use super::{View, cells_text};
use crate::definition::{Draw, Job, Status, Text, Usage, counted};
use crate::fumen::link;
use crate::options::request;
use crate::{Checked, Control, Count, Error, Stop, Verdict};

/// A longer solution is left to the JSON.
const MOST_LISTED_PLAYS: usize = 200;

/// Asks whether a puzzle can be won.
#[request]
#[derive(PartialEq, Eq)]
pub struct SolveRequest {
    /// The puzzle.
    #[option(flatten = PuzzleOptions::puzzle, heading = PuzzleOptions::HEADING)]
    pub puzzle: Puzzle,
    /// Also give each play as the fewest keys that make it.
    pub keys: bool,
}

impl SolveRequest {
    /// A request for plays without keys.
    pub fn new(puzzle: Puzzle) -> SolveRequest {
        SolveRequest::with(puzzle)
    }
}

/// Whether a puzzle can be won, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveReport {
    /// The answer.
    pub verdict: Verdict,
    /// For a yes, plays that the plain checker has replayed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plays: Option<Checked<Vec<Play>>>,
    /// `search`; an easy case, `one-column`, `one-row` or `two-columns`; or the pruning rule that
    /// settled the puzzle before any move.
    pub method: String,
    /// Placements that the search tried.
    pub nodes: Count,
    /// For a no, what proved it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// For a no, what was asked, with every rule that the answer rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// For a no, other rules under which a short search won the puzzle, if it found any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winnable_with: Option<OtherRules>,
    /// For an unknown, the limit that ended the search.
    pub stopped: Option<Stop>,
    /// For an unknown, the longest line of play so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<Checked<Vec<Play>>>,
    /// The solution with a page for each play, if fumen can hold it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fumen: Option<String>,
}

/// Decides a puzzle exactly.
pub fn solve(request: &SolveRequest, control: &Control) -> Result<SolveReport, Error> {
    let budget = Budget::new(control);
    let game = Game::from_puzzle(&request.puzzle)?;
    let mut answer = minolab_tetris::solve::solve(&game, &budget);
    if request.keys && answer.verdict == Verdict::Yes {
        answer.plays = plain::with_keys(&game, answer.plays, || budget.check().is_ok())
            .unwrap_or_else(|fault| unreachable!("keys that were just found fail: {fault}"));
    }
    let (plays, best) = match answer.verdict {
        Verdict::Yes => (Some(answer.plays), None),
        Verdict::No => (None, None),
        Verdict::Unknown => (None, Some(answer.plays)),
    };
    let pages = plays.as_ref().and_then(|plays| fumen::pages_of_plays(&game.board, plays));
    let is_lost = answer.verdict == Verdict::No;
    Ok(SolveReport {
        verdict: answer.verdict,
        plays,
        method: answer.method.to_owned(),
        nodes: budget.nodes().into(),
        proof: answer.proof,
        question: is_lost.then(|| question(&request.puzzle, &game)).transpose()?,
        winnable_with: is_lost.then(|| winnable_with(&game, answer.method, &budget)).flatten(),
        stopped: answer.stop.or(budget.stopped().filter(|_| request.keys)),
        best,
        fumen: pages.map(|pages| fumen::encode(&pages)),
    })
}

impl SolveReport {
    /// The solution, or else the longest line that an unfinished search found.
    pub fn line(&self) -> &[Play] {
        self.plays.as_ref().or(self.best.as_ref()).map_or(&[], |plays| plays)
    }
}

impl Job for SolveRequest {
    const NAME: &str = "tetris solve";
    const USAGES: &[Usage] = &[Usage {
        about: "Decide a puzzle exactly, and show a solution.",
        example: "\
Examples:
  minolab tetris solve examples/tetris/t-spin-triple.txt --keys --render spin.gif
  minolab tetris solve --width 4 --queue LLJJ",
        python: "tetris.solve(puzzle)",
        doctest: r###"
>>> solve(["#...", "##.#"], queue="T").verdict
'yes'"###,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|request, report| {
        Ok(View::new(&request.puzzle, report.line(), &report.verdict.to_string())?.picture())
    });
    type Report = SolveReport;

    fn run(&self, control: &Control) -> Result<SolveReport, Error> {
        solve(self, control)
    }

    fn status(&self, report: &SolveReport) -> Status {
        Status::answered_if(report.verdict != Verdict::Unknown)
    }

    fn describe(&self, report: &SolveReport, out: &mut Text) -> Result<(), Error> {
        let (plays, count) = (report.line(), counted(report.line().len(), "play"));
        match (&report.proof, report.stopped) {
            (Some(proof), _) => writeln!(out, "no: {proof}"),
            (_, Some(stop)) => {
                writeln!(out, "unknown: {stop}; the longest line so far has {count}")
            }
            _ => writeln!(out, "yes: {count}"),
        }
        out.lines(report.question.as_ref().map(|question| format!("asked: {question}")));
        out.lines(report.winnable_with.map(|rules| format!("it can be won with {rules}")));
        writeln!(out, "method: {}, {} nodes", report.method, report.nodes);
        if plays.len() > MOST_LISTED_PLAYS {
            writeln!(out, "--json lists the plays");
            return Ok(());
        }
        let drawing = View::new(&self.puzzle, plays, "")?.terminal();
        write!(out, "{}{drawing}", if drawing.is_empty() { "" } else { "\n" });
        for (number, play) in (1..).zip(plays) {
            let (cells, keys) = (cells_text(&play.cells), play.keys.iter().join(" "));
            let line = format!("{number:>3}. {} {cells}  {keys}", play.piece);
            writeln!(out, "{}{}", if number == 1 { "\n" } else { "" }, line.trim_end());
        }
        out.lines(report.fumen.iter().map(|fumen| format!("\n{}", link(fumen))));
        Ok(())
    }
}
