use itertools::Itertools;
use minolab_draw::contest;
use minolab_draw::estimate::Estimate;
use minolab_draw::search::{self, Finding};
use minolab_draw::shape::Move;
use minolab_draw::well::{Row, Well};
use minolab_scene::Grid;
use minolab_search::Budget;
use minolab_tetris::{Block, Board, Play, picture};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::check_length;
use super::picture::{MOVES, TargetOptions};
use super::train::WEIGHTS;
use super::{CheckRequest, Target, Weights};
use crate::definition::{Draw, Job, Status, Text, Usage, UsualLimits};
use crate::options::request;
use crate::{Checked, Control, Count, Error, Picture, Stop, Verdict};

/// Most pictures are never proved optimal. With these tables the process stays under 2 GiB.
pub(super) const USUAL_LIMITS: UsualLimits = UsualLimits::new(10, Some(1536 << 20));

/// A picture to draw with as few pieces as possible.
#[request]
pub struct SolveRequest {
    /// The picture and its board.
    #[option(flatten = TargetOptions::target, heading = "Picture")]
    pub target: Target,
    /// Moves that already draw it. The answer is never longer.
    #[option(read = MOVES)]
    pub improve: Option<String>,
    /// An estimate from `draw train`, in place of the one that ships.
    #[option(read = WEIGHTS)]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub weights: Option<Weights>,
}

impl SolveRequest {
    /// A search from nothing.
    pub fn new(target: Target) -> SolveRequest {
        SolveRequest::with(target)
    }
}

/// The best drawing found, and how far from optimal it can be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveReport {
    /// Whether the picture can be drawn.
    pub verdict: Verdict,
    /// The moves in the contest's notation, if it can.
    pub moves: Option<String>,
    /// How many they are.
    pub count: Option<usize>,
    /// It is proved that no drawing has fewer moves. Nothing for an impossible picture.
    pub lower_bound: Option<usize>,
    /// Whether `count` meets `lower_bound`.
    pub optimal: bool,
    /// Why the picture is impossible.
    pub reason: Option<String>,
    /// The limit that ended the search before a proof.
    pub stopped: Option<Stop>,
    /// The picture, as it was read.
    pub target: Target,
    /// Where each piece lands.
    pub plays: Checked<Vec<Play>>,
    /// The stacks looked at, and the steps of the bound.
    pub nodes: Count,
}

/// Finds a drawing at once, then shorter ones until one is proved optimal or a limit is reached.
/// Give `control` a limit: a proof for a large picture may never end.
///
/// # Errors
/// If the target does not fit its board, or the moves to improve do not draw it.
pub fn solve(request: &SolveRequest, control: &Control) -> Result<SolveReport, Error> {
    Ok(solve_with(request, &Budget::new(control))?.1)
}

/// Also gives the number of the moves to improve.
pub(super) fn solve_with(
    request: &SolveRequest,
    budget: &Budget,
) -> Result<(Option<usize>, SolveReport), Error> {
    let (well, stack) = request.target.read()?;
    let known =
        request.improve.as_deref().map(|moves| known_moves(well, &stack, moves)).transpose()?;
    let previous = known.as_ref().map(Vec::len);
    let estimate = request.weights.as_ref().map_or_else(|| Estimate::shipped(well), |own| &own.0);
    let finding = search::solve(well, &stack, known, estimate, budget);
    let mut report = SolveReport {
        verdict: Verdict::Unknown,
        moves: None,
        count: None,
        lower_bound: None,
        optimal: false,
        reason: None,
        stopped: None,
        target: Target::of(well, &stack),
        plays: Checked::default(),
        nodes: budget.nodes().into(),
    };
    match finding {
        Finding::Impossible(obstacle) => {
            (report.verdict, report.reason) = (Verdict::No, Some(obstacle.to_string()));
        }
        Finding::Bounds { best, lower_bound } => {
            report.count = best.as_ref().map(|best| best.moves.len());
            report.lower_bound = Some(lower_bound);
            report.optimal = report.count == report.lower_bound;
            report.stopped = budget.stopped().filter(|_| !report.optimal);
            if let Some(best) = best {
                report.moves = Some(best.moves.iter().join(" "));
                (report.verdict, report.plays) = (Verdict::Yes, best.restated(contest::Landings));
            }
        }
    }
    Ok((previous, report))
}

fn known_moves(well: Well, stack: &[Row], moves: &str) -> Result<Vec<Move>, Error> {
    check_length(moves)?;
    let replay = contest::evaluate(well, moves, Some(stack));
    let Some(fault) = replay.fault else { return Ok(replay.moves) };
    Err(Error::new(format!(
        "the moves to improve do not draw the picture; after {} of them the evaluator says: {fault}",
        replay.moves.len()
    )))
}

impl SolveReport {
    /// The drawing and its animation, as [`CheckRequest::picture`]; or the target, if there is none.
    ///
    /// # Errors
    /// If the report was changed so that its target does not fit its board.
    pub fn picture(&self) -> Result<Picture, Error> {
        match &self.moves {
            Some(moves) => CheckRequest::new(moves, self.target.clone()).picture(),
            None => {
                Ok(Picture::new(picture::framed(&self.grid()?, &self.verdict.to_string()), None))
            }
        }
    }

    /// The picture for a terminal, each cell with the colour and the letter of its piece.
    ///
    /// # Errors
    /// As [`SolveReport::picture`].
    pub fn terminal_rows(&self) -> Result<Vec<String>, Error> {
        Ok(self.grid()?.terminal_rows())
    }

    pub(super) fn grid(&self) -> Result<Grid, Error> {
        let (well, stack) = self.target.read()?;
        let block = |row: Row, x| if row >> x & 1 == 1 { Block::Grey } else { Block::Empty };
        let blocks = stack.iter().flat_map(|&row| (0..well.width()).map(move |x| block(row, x)));
        let board = match &self.moves {
            Some(moves) => contest::evaluate(well, moves, None).board,
            None => Board::from_blocks(well.width(), blocks.collect()),
        };
        Ok(picture::board_grid(&board, 1))
    }
}

impl Job for SolveRequest {
    const NAME: &str = "draw solve";
    const USAGES: &[Usage] = &[Usage {
        about: "Find the shortest drops that leave a picture.",
        example: "\
The picture may be a folder of pictures. The limits then hold for each, and only such a job takes
--shard and --checkpoint.

Examples:
  minolab draw solve examples/draw/contest/icon-heart.txt --render heart.gif
  minolab draw solve --text HI --width 10
  minolab draw solve logo.png --mend --time-limit 30
  minolab draw solve examples/draw/contest --out answers --time-limit 1.5",
        python: "draw.solve(picture)",
        doctest: r#"
>>> report = solve(["**", "**    ***", "   **", "   **"])
>>> report.count, report.optimal
(5, True)"#,
        ..Usage::SEARCH
    }];
    const USUAL_LIMITS: UsualLimits = USUAL_LIMITS;
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    type Report = SolveReport;

    fn run(&self, control: &Control) -> Result<SolveReport, Error> {
        solve(self, control)
    }

    fn warnings(&self, report: &SolveReport) -> Vec<String> {
        Vec::from_iter(report.target.rows.is_empty().then(|| "the picture is blank".to_owned()))
    }

    fn status(&self, report: &SolveReport) -> Status {
        Status::answered_if(report.verdict != Verdict::Unknown)
    }

    fn describe(&self, report: &SolveReport, out: &mut Text) -> Result<(), Error> {
        out.lines(report.terminal_rows()?);
        let bound = report.lower_bound.unwrap_or(0);
        let stopped = report.stopped.map(|stop| format!(" ({stop})")).unwrap_or_default();
        match (report.count, &report.reason) {
            (Some(count), _) if report.optimal => writeln!(out, "\nyes: {count} moves, optimal"),
            (Some(count), _) => {
                writeln!(out, "\nyes: {count} moves; at least {bound} are needed{stopped}")
            }
            (None, Some(reason)) => writeln!(out, "\nno: {reason}"),
            (None, None) => writeln!(out, "\nunknown: at least {bound} moves are needed{stopped}"),
        }
        out.lines(&report.moves);
        Ok(())
    }
}
