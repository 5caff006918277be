//! The judge of every play that is reported. It works cell by cell, and shares no logic with the
//! searches.

use std::borrow::Cow;

use minolab_search::{Check, Checked};
use minolab_tetris::plain::{Fault, Replay, Traveller, t_spin};
use minolab_tetris::{Board, Cell, Game, Goal, KickTable, Movement, Piece, PieceSet, Play, Rules};

use crate::{Drop, Reach};

/// What a fault means in a play that a search has found.
pub const WRONG: &str = "the search found a wrong play";
/// Higher than any piece of a setup, a spin or a combo.
const NO_CEILING: usize = 64;

/// What one play did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub lines: usize,
    /// Whether the best T-spin that it can be is a mini, if it can be one.
    pub mini: Option<bool>,
}

/// A line of play in some notation.
pub trait Playable {
    /// Its plays from `board`, each on the board as it then is.
    fn plays_from(&self, board: &Board) -> Cow<'_, [Play]>;
}

impl Playable for Vec<Play> {
    fn plays_from(&self, _: &Board) -> Cow<'_, [Play]> {
        self.into()
    }
}

pub struct Checker {
    game: Game,
    drop: Drop,
    kicks: KickTable,
}

impl Checker {
    /// The board's full rows count as cleared.
    pub fn new(board: &Board, hold: bool, reach: &Reach) -> Checker {
        let movement = if reach.drop == Drop::Hard { Movement::Hard } else { Movement::Soft };
        let mut board = board.clone();
        board.clear_full_rows();
        let game = Game {
            board,
            height: NO_CEILING,
            pieces: PieceSet::new(&reach.kicks),
            queue: Vec::new(),
            goal: Goal::Survive,
            rules: Rules { movement, hold, ..Rules::default() },
        };
        Checker { game, drop: reach.drop, kicks: reach.kicks.clone() }
    }

    /// The same with a ceiling over so many rows.
    #[must_use]
    pub(crate) fn under(mut self, rows: usize) -> Checker {
        self.game.height = rows;
        self
    }

    /// The line, if `queue` can play it and it clears exactly the rows under the ceiling.
    pub fn perfect_clear<T: Playable>(
        &mut self,
        queue: &[Piece],
        line: T,
    ) -> Result<Checked<T>, Fault> {
        Checked::by(Dealt { checker: self, queue, aim: Aim::PerfectClear }, line)
    }

    /// The line, if `queue` can play it and `is_wanted` accepts what its plays do.
    pub fn line<T: Playable>(
        &mut self,
        queue: &[Piece],
        line: T,
        is_wanted: impl Fn(&[Clear]) -> bool,
    ) -> Result<Checked<T>, Fault> {
        Checked::by(Dealt { checker: self, queue, aim: Aim::Clears(&is_wanted) }, line)
    }

    fn empties_board(&mut self, queue: &[Piece], plays: &[Play]) -> Result<(), Fault> {
        self.deal(queue);
        let mut replay = Replay::new(&self.game);
        (1..).zip(plays).try_for_each(|(number, play)| self.play(&mut replay, number, play))?;
        let cells = self.game.board.filled().count() + 4 * plays.len();
        match replay.board().is_empty() && cells == self.game.height * self.game.board.width() {
            true => Ok(()),
            false => Err(Fault { play: None, cause: "this is no perfect clear".to_owned() }),
        }
    }

    /// What each play does, if `queue` can make them all.
    pub fn clears(&mut self, queue: &[Piece], plays: &[Play]) -> Result<Vec<Clear>, Fault> {
        self.deal(queue);
        let mut replay = Replay::new(&self.game);
        let clear = |(number, play): (usize, &Play)| {
            let before = replay.board().clone();
            self.play(&mut replay, number, play)?;
            let lines =
                (before.filled().count() + 4 - replay.board().filled().count()) / before.width();
            Ok(Clear { lines, mini: self.t_spin(&before, play) })
        };
        (1..).zip(plays).map(clear).collect()
    }

    fn deal(&mut self, queue: &[Piece]) {
        self.game.queue = queue.iter().map(|&piece| piece.into()).collect();
    }

    fn play(&self, replay: &mut Replay, number: usize, play: &Play) -> Result<(), Fault> {
        if self.drop == Drop::SoftT && play.piece != "T" {
            let board = replay.board();
            let is_open =
                |&Cell(x, y): &Cell| (y..board.stack() as i32).all(|y| board.is_free(Cell(x, y)));
            if !play.cells.iter().all(is_open) {
                let cause = format!("the {} cannot fall straight to its cells", play.piece);
                return Err(Fault { play: Some(number), cause });
            }
        }
        replay.play(play).map(drop)
    }

    /// Whether a legal play's best T-spin is a mini, if it can be one.
    fn t_spin(&self, board: &Board, play: &Play) -> Option<bool> {
        if play.piece != "T" || self.drop == Drop::Hard {
            return None;
        }
        let traveller =
            Traveller { board, shape: &self.game.pieces[Piece::T.into()], rules: self.game.rules };
        t_spin(traveller, &self.kicks, &play.cells)
    }
}

/// What a line must do besides being legal.
enum Aim<'a> {
    PerfectClear,
    Clears(&'a dyn Fn(&[Clear]) -> bool),
}

/// The checker with one queue.
struct Dealt<'a> {
    checker: &'a mut Checker,
    queue: &'a [Piece],
    aim: Aim<'a>,
}

impl<T: Playable> Check<T> for Dealt<'_> {
    type Passed = T;
    type Fault = Fault;

    fn check(self, line: T) -> Result<T, Fault> {
        let plays = line.plays_from(&self.checker.game.board);
        match self.aim {
            Aim::PerfectClear => self.checker.empties_board(self.queue, &plays)?,
            Aim::Clears(is_wanted) => {
                if !is_wanted(&self.checker.clears(self.queue, &plays)?) {
                    return Err(Fault {
                        play: None,
                        cause: "these are not the clears that were wanted".to_owned(),
                    });
                }
            }
        }
        Ok(line)
    }
}
