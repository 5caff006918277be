use minolab_draw::contest::{self, Evaluation, Fault};
use minolab_draw::read::row_texts;
use minolab_scene::Canvas;
use minolab_tetris::picture::{self, Story};
use minolab_tetris::{Board, Play};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::picture::{MOVES, TargetOptions};
use super::{Size, Target};
use crate::Control;
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{Args, Options, request};
use crate::tetris::MOST_DRAWN_PLAYS;
use crate::{Error, Picture};

/// Far more than the first answer for the largest board takes.
const MOST_MOVES: usize = 1_000_000;

pub(super) fn check_length(moves: &str) -> Result<(), Error> {
    match moves.split_whitespace().nth(MOST_MOVES) {
        None => Ok(()),
        Some(_) => Err(Error::new(format!("the moves are past the limit of {MOST_MOVES}"))),
    }
}

/// Moves for the contest's evaluator.
#[request(then = CheckRequest::take_size)]
#[derive(PartialEq, Eq)]
pub struct CheckRequest {
    /// The picture that the moves should leave.
    #[option(flatten = TargetOptions::for_check, heading = "Picture")]
    #[option(meaning = ("picture", "The picture that the moves should leave. With none, their board is shown."))]
    pub target: Option<Target>,
    /// Moves such as `AH3 BJ0`, parted by white space.
    #[option(read = MOVES, piped)]
    pub moves: String,
    /// The board, if there is no target.
    #[option(skip, default)]
    pub size: Size,
}

impl CheckRequest {
    /// Asks whether the moves leave a picture.
    pub fn new(moves: impl Into<String>, target: Target) -> CheckRequest {
        CheckRequest { moves: moves.into(), size: target.size(), target: Some(target) }
    }

    /// Asks only what the moves leave.
    pub fn replay(moves: impl Into<String>, size: Size) -> CheckRequest {
        CheckRequest { moves: moves.into(), target: None, size }
    }

    fn take_size(&mut self, args: &Args) -> Result<(), Error> {
        self.size = self.target.as_ref().map_or(Size::read(args)?, Target::size);
        Ok(())
    }

    /// The board that the moves leave, beside all their pieces with the cleared rows kept; and an
    /// animation of the drops and clears. It ends before a faulty move.
    ///
    /// # Errors
    /// As [`check`], or if there are more than 20,000 moves.
    pub fn picture(&self) -> Result<Picture, Error> {
        let Evaluation { board, plays, .. } = self.evaluate()?;
        if plays.len() > MOST_DRAWN_PLAYS {
            return Err(Error::new(format!("a picture may have {MOST_DRAWN_PLAYS} moves at most")));
        }
        let story = Story { board: &Board::new(board.width()), plays: &plays };
        let overview = story.overview();
        let panels = vec![
            picture::framed(
                &picture::board_grid(&board, overview.height()),
                &format!("{} moves", plays.len()),
            ),
            picture::framed(&overview, "with cleared rows"),
        ];
        Ok(Picture::new(Canvas::gallery(panels, 2, 0.0), Some(story.animation())))
    }

    fn evaluate(&self) -> Result<Evaluation, Error> {
        check_length(&self.moves)?;
        Ok(match &self.target {
            Some(target) => {
                let (well, stack) = target.read()?;
                contest::evaluate(well, &self.moves, Some(&stack))
            }
            None => contest::evaluate(self.size.well()?, &self.moves, None),
        })
    }
}

/// What the evaluator made of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CheckOutcome {
    /// They are legal, and there was no picture to compare.
    Played,
    /// They leave the picture.
    Correct,
    /// They are legal, but leave something else.
    Incorrect,
    /// A word is no move.
    IllegalMove,
    /// A piece landed over the top row.
    TooHigh,
}

/// The evaluator's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReport {
    /// Whether the moves are legal and, if there is a picture, leave it.
    pub valid: bool,
    /// Which of the evaluator's answers this is.
    pub outcome: CheckOutcome,
    /// What the contest's evaluator prints, byte for byte.
    pub output: String,
    /// The moves that were played, up to the first fault.
    pub count: usize,
    /// The board after them, top first, with the letter of each cell's piece.
    pub board: Vec<String>,
    /// Where each piece landed.
    #[cfg_attr(doc, doc = "They echo the input and claim no solution, so they are not `Checked`.")]
    pub plays: Vec<Play>,
}

/// Plays moves cell by cell, as the contest's evaluator does. Wrong moves are a report.
///
/// # Errors
/// If the board's size is out of range, the target does not fit it, or the moves pass a million.
pub fn check(request: &CheckRequest) -> Result<CheckReport, Error> {
    let Evaluation { board, plays, fault, .. } = request.evaluate()?;
    let outcome = match fault {
        Some(Fault::IllegalMove(_)) => CheckOutcome::IllegalMove,
        Some(Fault::TooHigh) => CheckOutcome::TooHigh,
        Some(Fault::Incorrect) => CheckOutcome::Incorrect,
        None if request.target.is_some() => CheckOutcome::Correct,
        None => CheckOutcome::Played,
    };
    let lines = match (&fault, &request.target) {
        (Some(fault), _) => vec![fault.to_string()],
        (None, Some(_)) => vec![format!("Correct, Number of moves: {}", plays.len())],
        (None, None) => row_texts(&contest::stack_of(&board), board.width(), [' ', '*']),
    };
    Ok(CheckReport {
        valid: fault.is_none(),
        outcome,
        output: lines.into_iter().map(|line| line + "\n").collect(),
        count: plays.len(),
        board: board.row_texts(),
        plays,
    })
}

impl Job for CheckRequest {
    const NAME: &str = "draw check";
    const USAGES: &[Usage] = &[Usage {
        about: "Play moves as the contest's evaluator does, and compare what they leave with any picture.",
        example: "\
Examples:
  echo AH3 BJ0 BJ4 AH0 EL6 | minolab draw check
  minolab draw solve examples/draw/contest/icon-heart.txt --out heart.moves
  minolab draw check examples/draw/contest/icon-heart.txt --render heart.gif < heart.moves",
        python: "draw.check(picture)",
        doctest: r#"
>>> check(["****"], moves=solve(["****"]).moves).outcome
'correct'"#,
        ..Usage::INSTANT
    }];
    const PICTURE: Draw<Self> = Some(|request, _| request.picture());
    type Report = CheckReport;

    fn run(&self, _: &Control) -> Result<CheckReport, Error> {
        check(self)
    }

    fn status(&self, report: &CheckReport) -> Status {
        Status::valid_if(report.valid)
    }

    fn describe(&self, report: &CheckReport, out: &mut Text) -> Result<(), Error> {
        write!(out, "{}", report.output);
        Ok(())
    }
}
