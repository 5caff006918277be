use minolab_puyo::nazo::{self, MOST_PAIRS};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Site;
use super::input::PuzzleOptions;
use super::text::{TERMINAL_COLUMNS, spell_moves};
use super::{Goal, Move, Puzzle};
use crate::definition::{Draw, Job, Status, Text, Usage, counted};
use crate::options::{Args, Options, request};
use crate::{Checked, Control, Count, Error, Picture, Stop, Verdict};

const LISTED_FOR_PEOPLE: usize = 20;
/// The positions searched for a goal of "at least", after a no to "exactly".
const NODES_FOR_AT_LEAST: u64 = 200_000;

/// Asks for the solutions of a nazo puzzle.
#[request(then = NazoRequest::fit_to_reader)]
pub struct NazoRequest {
    /// It needs pairs and a goal. Its moves are ignored.
    #[option(flatten = PuzzleOptions::puzzle)]
    pub puzzle: Puzzle,
    /// The most solutions to list; all are counted. The command's text lists 20 unless this is given.
    #[option(default = 100_000, range = 0..=1_000_000)]
    pub list: usize,
}

impl NazoRequest {
    /// Asks for all solutions to be counted, and up to 100,000 to be listed.
    pub fn new(puzzle: Puzzle) -> NazoRequest {
        NazoRequest::with(puzzle)
    }

    fn fit_to_reader(&mut self, args: &Args) -> Result<(), Error> {
        if args.is_for_people && !args.is_given("list") {
            self.list = LISTED_FOR_PEOPLE;
        }
        Ok(())
    }
}

/// The solutions of a puzzle. Two are distinct if their moves differ.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NazoReport {
    /// Whether there is a solution.
    pub verdict: Verdict,
    /// How many there are, or a lower bound if the search is not complete.
    pub count: Count,
    /// Whether the search ran to its end.
    pub complete: bool,
    /// The first so many, each replayed by the plain rules.
    pub solutions: Vec<Checked<Vec<Move>>>,
    /// For a no to an exact number, the same goal with "at least", if a short search met that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winnable_with: Option<Goal>,
    /// The positions searched.
    pub nodes: u64,
    /// Why the search ended early, if it did.
    pub stopped: Option<Stop>,
    /// The puzzle that was solved.
    pub puzzle: Puzzle,
}

impl NazoReport {
    /// The puzzle with the moves of one listed solution.
    pub fn solved(&self, index: usize) -> Option<Puzzle> {
        self.solutions.get(index).map(|moves| self.puzzle.with_moves(moves))
    }

    /// The first solution, or the puzzle if there is none.
    ///
    /// # Errors
    /// If the report has been made invalid.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.solved(0).as_ref().unwrap_or(&self.puzzle).picture()
    }
}

/// Counts and lists the solutions of a puzzle.
///
/// # Errors
/// If the puzzle is malformed, has floating puyos, or lacks pairs or a goal.
pub fn nazo(request: &NazoRequest, control: &Control) -> Result<NazoReport, Error> {
    let (field, pairs) = request.puzzle.start().map_err(|error| error.about("puzzle"))?;
    let goal = request
        .puzzle
        .goal
        .ok_or_else(|| Error::new("the puzzle has no `goal`, such as `chain 4`").about("puzzle"))?;
    if !(1..=MOST_PAIRS).contains(&pairs.len()) {
        let cause = format!("the puzzle has {} `pairs`; it needs 1 to {MOST_PAIRS}", pairs.len());
        return Err(Error::new(cause).about("pairs").about("puzzle"));
    }
    request.check_ranges()?;
    let (puzzle, budget) = (nazo::Puzzle { field, pairs, goal }, Budget::new(control));
    let found = nazo::solve(&puzzle, request.list, &budget);
    let is_lost = found.count == 0 && found.stop.is_none();
    Ok(NazoReport {
        winnable_with: is_lost.then(|| winnable_with(puzzle, &budget)).flatten(),
        verdict: match (found.count, found.stop) {
            (1.., _) => Verdict::Yes,
            (0, None) => Verdict::No,
            (0, Some(_)) => Verdict::Unknown,
        },
        count: found.count.into(),
        complete: found.stop.is_none(),
        solutions: found.listed,
        nodes: budget.nodes(),
        stopped: found.stop,
        puzzle: request.puzzle.with_moves(&[]),
    })
}

fn winnable_with(mut puzzle: nazo::Puzzle, budget: &Budget) -> Option<Goal> {
    if puzzle.goal.kind.is_none() || puzzle.goal.at_least {
        return None;
    }
    puzzle.goal.at_least = true;
    let found = nazo::solve(&puzzle, 1, &budget.aside(NODES_FOR_AT_LEAST));
    (!found.listed.is_empty()).then_some(puzzle.goal)
}

impl Job for NazoRequest {
    const NAME: &str = "puyo nazo";
    const USAGES: &[Usage] = &[Usage {
        about: "Find all solutions of a nazo puzzle (`puyo generate` makes one).",
        example: "\
Examples:
  minolab puyo nazo examples/puyo/four-chain-puzzle.json --render solution.svg
  minolab puyo nazo 'https://ishikawapuyo.net/simu/pn.html?s68b38A4_61G1E1__u04'",
        python: "puyo.nazo(puzzle)",
        doctest: r#"
>>> nazo(["GG....", "RRRG.."], pairs="RG", goal="chain 2").verdict
'yes'"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    const TABLE: Option<&str> = Some("solutions");
    type Report = NazoReport;

    fn run(&self, control: &Control) -> Result<NazoReport, Error> {
        nazo(self, control)
    }

    fn status(&self, report: &NazoReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &NazoReport, out: &mut Text) -> Result<(), Error> {
        let shown = report.solved(0).unwrap_or_else(|| report.puzzle.clone());
        let (goal, found) = (shown.goal.unwrap_or_default(), counted(report.count, "solution"));
        writeln!(out, "{}", shown.to_terminal(TERMINAL_COLUMNS)?);
        write!(out, "Goal `{goal}` with {}: ", shown.pairs.join(" "));
        match (report.verdict, report.complete) {
            (Verdict::Yes, true) => writeln!(out, "{found}."),
            (Verdict::Yes, false) => writeln!(out, "at least {found}."),
            (Verdict::No, _) => writeln!(out, "no solution."),
            (Verdict::Unknown, _) => writeln!(out, "unknown."),
        }
        if let Some(other) = report.winnable_with {
            writeln!(
                out,
                "The number must be met exactly. With --goal '{other}' there is a solution."
            );
        }
        for (moves, number) in report.solutions.iter().zip(1..) {
            writeln!(out, "{number:>4}. {}", spell_moves(&shown.pairs, moves));
        }
        if report.count.get() > report.solutions.len() as u128 {
            writeln!(out, "Use --list to see more.");
        }
        out.lines(shown.to_url(Site::Ishikawa));
        out.stop(report.stopped);
        Ok(())
    }
}
