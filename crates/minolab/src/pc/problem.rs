//! What every perfect-clear job is asked about.

use minolab_clear as clear;
use minolab_clear::percent::{Method, solvable};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rules;
use super::board::{Board, BoardOptions, board_of};
use super::patterns::{PATTERNS, Patterns};
use crate::options::{Args, request};
use crate::{Error, Stop};

/// A board to clear, and the queues that may come.
#[request(then = Problem::take_lines_of_board)]
#[derive(PartialEq, Eq)]
pub struct Problem {
    /// Full rows count as cleared.
    #[option(flatten = BoardOptions::board, default)]
    pub board: Board,
    /// The queues.
    #[option(read = PATTERNS, short = 'p', alias = "queue")]
    pub patterns: Patterns,
    /// The lines to clear. By default those of a field file, or else the fewest from 4 that can
    /// work, or fewer if the pattern is too short for those.
    #[option(short = 'c')]
    pub lines: Option<usize>,
    /// Count a perfect clear in fewer lines too, such as two lines where `lines` is 4.
    pub or_fewer: bool,
    /// How the player may handle the pieces.
    #[option(flatten, default)]
    pub rules: Rules,
}

/// A problem as it was understood. Every report repeats it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Setting {
    /// The rows under the line count, top first.
    pub board: Vec<String>,
    /// The lines to clear.
    pub lines: usize,
    /// Whether a perfect clear in fewer lines counts too.
    #[serde(default)]
    pub or_fewer: bool,
    /// The pieces that clear them.
    pub pieces: usize,
    /// The name of the kick table.
    pub kicks: String,
    /// What was left out of the queues.
    pub warnings: Vec<String>,
    /// The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not 0.
    #[serde(default)]
    pub fewer_lines: Option<FewerLines>,
}

/// The rate of a perfect clear in fewer lines than were taken by default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FewerLines {
    /// The lines to clear.
    pub lines: usize,
    /// Queues with a perfect clear in so many lines.
    pub success: u64,
    /// The queues, as they are counted for so many lines.
    pub total: u64,
}

/// A checked [`Problem`].
pub(crate) struct Prepared<'a> {
    pub problem: clear::Problem,
    pub pattern: &'a clear::Pattern,
    pub queues: clear::Queues,
    setting: Setting,
    has_usual_lines: bool,
}

impl Problem {
    /// A problem with hold, soft drop and SRS.
    pub fn new<Row: Into<String>>(board: impl IntoIterator<Item = Row>, patterns: &str) -> Problem {
        let board = Vec::from_iter(board.into_iter().map(Into::into)).into();
        Problem { board, ..Problem::with(patterns.into()) }
    }

    fn take_lines_of_board(&mut self, _: &Args) -> Result<(), Error> {
        self.lines = self.lines.or(self.board.lines);
        Ok(())
    }

    pub(crate) fn prepare(&self, budget: &Budget) -> Result<Prepared<'_>, Error> {
        let (board, pattern) = (self.board.parsed()?, self.patterns.parsed("patterns")?);
        let lines =
            self.lines.unwrap_or_else(|| clear::Problem::usual_lines(board, pattern.length()));
        if (1..board.stack()).contains(&lines) {
            return Err(Error::new(format!(
                "the stack is {} rows high, so clearing {lines} of them is no perfect clear",
                board.stack()
            )));
        }
        let problem =
            clear::Problem::new(board, lines, self.rules.hold, self.rules.reach(budget)?)?;
        let problem = clear::Problem { or_fewer: self.or_fewer, ..problem };
        let queues = problem.even_queues(pattern).map_err(|error| error.about("patterns"))?;
        let (board, kicks) = (problem.given.row_texts(), problem.reach.kicks.name().to_owned());
        let warnings = Vec::from_iter(cut_warning(pattern, &queues));
        let setting = Setting {
            board,
            lines,
            or_fewer: self.or_fewer,
            pieces: problem.pieces,
            kicks,
            warnings,
            fewer_lines: None,
        };
        Ok(Prepared { problem, pattern, queues, setting, has_usual_lines: self.lines.is_none() })
    }
}

fn cut_warning(pattern: &clear::Pattern, queues: &clear::Queues) -> Option<String> {
    let (horizon, length, all) = (queues.horizon(), queues.length(), pattern.length());
    let how = match length {
        _ if horizon == all => return None,
        _ if length == horizon => "queues were cut there and each counts once".to_owned(),
        _ if length == all => {
            "whole queues are counted, as cut ones are not equally likely".to_owned()
        }
        _ => format!("queues were cut at {length}, as shorter ones are not equally likely"),
    };
    Some(format!("only the first {horizon} of the pattern's {all} pieces can matter; {how}"))
}

impl Prepared<'_> {
    /// The setting for the report of a search that found a perfect clear for `success` queues.
    pub fn setting(&self, success: u64, stopped: Option<Stop>, budget: &Budget) -> Setting {
        let is_wanted = self.has_usual_lines
            && !self.setting.or_fewer
            && stopped.is_none()
            && success < self.queues.total();
        let fewer_lines = is_wanted.then(|| self.fewer_lines(budget)).flatten();
        Setting { fewer_lines, ..self.setting.clone() }
    }

    fn fewer_lines(&self, budget: &Budget) -> Option<FewerLines> {
        let clear::Problem { given, hold, reach, pieces, .. } = &self.problem;
        let fewer = |&lines: &usize| clear::Problem::lines_within(given, lines - 1, *pieces);
        std::iter::successors(fewer(&self.setting.lines), fewer).find_map(|lines| {
            let problem = clear::Problem::new(given, lines, *hold, reach.clone()).ok()?;
            let queues = problem.even_queues(self.pattern).ok()?;
            let (solved, stop) = solvable(&problem, &queues, Method::best_for(&problem), budget);
            let (success, total) = (solved.count(), queues.total());
            (stop.is_none() && success > 0).then_some(FewerLines { lines, success, total })
        })
    }
}

impl Setting {
    /// The board on which plays are made: without its full rows.
    pub(super) fn board_in_play(&self) -> Result<minolab_tetris::Board, Error> {
        let mut board = board_of(&self.board)?;
        board.clear_full_rows();
        Ok(board)
    }
}
