//! A Tetris solution, a play at a time.

use minolab::Picture;
use minolab_input::Line;
use minolab_tetris::format::read_rows;
use minolab_tetris::picture::Story;
use minolab_tetris::{Block, Board, Cell, Play};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Fault;

/// Plays from a report, which a checker has passed.
#[derive(Deserialize, JsonSchema)]
pub struct Walk {
    width: usize,
    /// The rows at the start, top first.
    board: Vec<String>,
    plays: Vec<Play>,
    /// Whether the plays' cells count the rows that have cleared, as a perfect clear's do.
    #[serde(default)]
    rows_kept: bool,
}

/// One moment of a solution.
#[derive(Serialize, JsonSchema)]
pub struct Step {
    /// What is left of the starting board, top first.
    board: Vec<String>,
    /// What is left of each piece played, the newest last.
    pieces: Vec<Play>,
    /// The rows that are about to clear.
    full: Vec<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Steps {
    /// Every piece on the starting board, with the cleared rows kept.
    overview: Step,
    /// The start, each play as it locks, and the end.
    steps: Vec<Step>,
}

pub fn board_of(rows: &[String], width: usize) -> Result<Board, Fault> {
    let lines: Vec<Line> = rows.iter().map(|row| Line::whole(row)).collect();
    Ok(read_rows(&lines, width)
        .map_err(|(row, error)| error.in_value(format!("row {}", row + 1)))?)
}

/// A board from which no row is ever removed.
struct Pile {
    start: Board,
    filled: Board,
    placed: Vec<Play>,
}

impl Pile {
    fn is_full(&self, y: usize) -> bool {
        y < self.filled.stack() && self.filled.is_full_row(y)
    }

    /// The rows that have not cleared, and the empty ones above them as far as `top`.
    fn standing(&self, top: usize) -> Vec<usize> {
        (0..=self.filled.stack() + top).filter(|&y| !self.is_full(y)).collect()
    }

    /// The pile with only these of its rows.
    fn step(&self, rows: &[usize]) -> Step {
        let lower =
            |&Cell(x, y): &Cell| Some(Cell(x, rows.binary_search(&(y as usize)).ok()? as i32));
        let remains = |play: &Play| Play::new(&play.piece, play.cells.iter().filter_map(lower));
        let start = self.start.row_texts();
        let start_row = |&y: &usize| Some(start[start.len().checked_sub(y + 1)?].clone());
        Step {
            board: rows.iter().rev().filter_map(start_row).collect(),
            pieces: self.placed.iter().map(remains).filter(|play| !play.cells.is_empty()).collect(),
            full: (0..rows.len()).filter(|&y| self.is_full(rows[y])).collect(),
        }
    }
}

pub fn steps(walk: Walk) -> Result<Steps, Fault> {
    let start = board_of(&walk.board, walk.width)?;
    let mut pile = Pile { filled: start.clone(), start, placed: Vec::new() };
    let mut steps = vec![pile.step(&pile.standing(0))];
    for mut play in walk.plays {
        let rows = pile.standing(play.cells.iter().map(|cell| cell.1 as usize).max().unwrap_or(0));
        for cell in &mut play.cells {
            cell.1 = if walk.rows_kept { cell.1 } else { rows[cell.1 as usize] as i32 };
            pile.filled.set(*cell, Block::Grey);
        }
        pile.placed.push(play);
        steps.push(pile.step(&rows));
    }
    steps.push(pile.step(&pile.standing(0)));
    let overview = pile.step(&Vec::from_iter(0..pile.filled.stack()));
    Ok(Steps { overview: Step { full: Vec::new(), ..overview }, steps })
}

pub fn picture(walk: Walk) -> Result<Picture, Fault> {
    let (board, count) = (board_of(&walk.board, walk.width)?, walk.plays.len());
    let locks = steps(walk)?.steps.into_iter().skip(1).take(count);
    let plays: Vec<Play> = locks.filter_map(|mut step| step.pieces.pop()).collect();
    let story = Story { board: &board, plays: &plays };
    Ok(Picture::new(story.still(""), Some(story.animation())))
}
