use std::fmt;

use minolab_input::{Line, from_json};
use minolab_search::Budget;
use minolab_tetris::format::read_lone_fumen;
use minolab_tetris::{Game, fumen, solve};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::View;
use super::puzzle::PuzzleOptions;
use super::{Play, Puzzle};
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{Literal, Reader, request};
use crate::{Control, Error, Stop, Verdict};

/// Asks whether some plays win a puzzle.
#[request]
#[derive(PartialEq, Eq)]
pub struct CheckRequest {
    /// The puzzle.
    #[option(flatten = PuzzleOptions::puzzle, heading = PuzzleOptions::HEADING, needs = "puzzle", meaning = ("puzzle", "The puzzle."))]
    pub puzzle: Puzzle,
    /// The plays, each by its cells, its keys or both.
    #[option(read = PLAYS, positional)]
    pub plays: Vec<Play>,
}

impl CheckRequest {
    /// A request to replay `plays`.
    pub fn new(puzzle: Puzzle, plays: impl Into<Vec<Play>>) -> CheckRequest {
        CheckRequest { puzzle, plays: plays.into() }
    }
}

/// What the plain checker found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReport {
    /// Whether the plays win: unknown if a limit ended the replay.
    pub verdict: Verdict,
    /// Whether the replay ended with every play legal and the goal met.
    pub valid: bool,
    /// The first wrong play, from 1. Absent if only the goal is missed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<usize>,
    /// What is wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// The limit that ended the replay before it met a fault or the end.
    pub stopped: Option<Stop>,
}

/// The verdict in words, with the fault if there is one.
impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.fault, self.stopped) {
            (Some(fault), _) => write!(f, "wrong: {fault}"),
            (_, Some(stop)) => write!(f, "unknown: {stop} during the replay"),
            _ => f.write_str("valid"),
        }
    }
}

/// Replays plays cell by cell.
pub fn check(request: &CheckRequest, control: &Control) -> Result<CheckReport, Error> {
    let game = Game::from_puzzle(&request.puzzle)?;
    let (verdict, fault, stopped) =
        match solve::replay(&game, &request.plays, &Budget::new(control), drop) {
            Ok(Ok(_)) => (Verdict::Yes, None, None),
            Ok(Err(fault)) => (Verdict::No, Some(fault), None),
            Err(stop) => (Verdict::Unknown, None, Some(stop)),
        };
    Ok(CheckReport {
        verdict,
        valid: verdict == Verdict::Yes,
        stopped,
        play: fault.as_ref().and_then(|fault| fault.play),
        fault: fault.map(|fault| fault.to_string()),
    })
}

/// Reads the `plays` of a JSON report, a JSON list of plays, or a fumen with a piece on each page.
pub fn read_plays(text: &str) -> Result<Vec<Play>, Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a report, which is an object with `plays`")]
    struct Report {
        plays: Option<Vec<Play>>,
    }
    let whole = Line::whole(text).trim();
    if whole.text.starts_with('[') {
        Ok(from_json(text)?)
    } else if !whole.text.starts_with('{') && fumen::is_fumen(text) {
        let locking = read_lone_fumen(whole)?.into_iter().filter(|page| page.lock);
        Ok(locking.filter_map(|page| page.piece).map(Play::from).collect())
    } else {
        from_json::<Report>(text)?
            .plays
            .ok_or_else(|| Error::new("the report has no `plays` to check"))
    }
}

pub(crate) const PLAYS: Reader<Vec<Play>> = Reader {
    in_shell: "Give a JSON report with `plays`, a list of plays, a fumen with a piece a page, or -.",
    in_python: "Give a list of plays, a report that has them, a fumen with a piece a page, or a file.",
    literal: Literal::FUMEN,
    ..Reader::input("Plays", |arg| arg.parse(read_plays))
};

impl Job for CheckRequest {
    const NAME: &str = "tetris check";
    const USAGES: &[Usage] = &[Usage {
        about: "Replay a solution cell by cell, and name the first wrong play.",
        example: "\
The exit status is 1 if it is wrong.

Example:
  minolab tetris solve puzzle.txt --json | minolab tetris check puzzle.txt -",
        python: "tetris.check(puzzle, plays)",
        doctest: r#"
>>> puzzle = {"width": 4, "queue": "LLJJ"}
>>> check(puzzle, solve(puzzle)).valid
True"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|request, report| {
        Ok(View::new(&request.puzzle, &request.plays, &report.to_string())?.picture())
    });
    type Report = CheckReport;

    fn run(&self, control: &Control) -> Result<CheckReport, Error> {
        check(self, control)
    }

    fn status(&self, report: &CheckReport) -> Status {
        Status::of_check(report.verdict)
    }

    fn describe(&self, report: &CheckReport, out: &mut Text) -> Result<(), Error> {
        writeln!(out, "{report}");
        Ok(())
    }
}
