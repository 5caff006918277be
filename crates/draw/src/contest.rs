//! The contest's evaluator, cell by cell. It is the judge of every answer, and shares nothing with
//! the searches but the table of shapes.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use minolab_search::{Check, Checked, Restate};
use minolab_tetris::{Block, Board, Cell, Play, plain};

use crate::shape::Move;
use crate::well::{Row, Well};

/// Why a list of moves is refused. It prints as the contest's message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    IllegalMove(String),
    TooHigh,
    Incorrect,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::IllegalMove(word) => write!(f, "Illegal move: {word}"),
            Fault::TooHigh => f.write_str("You lose by exceeding the maximum height."),
            Fault::Incorrect => f.write_str("Incorrect."),
        }
    }
}

/// A list of moves, played up to its end or its first fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub board: Board,
    pub moves: Vec<Move>,
    pub plays: Vec<Play>,
    pub fault: Option<Fault>,
}

/// Plays moves that are parted by white space, and compares the end with `picture` if there is one.
pub fn evaluate(well: Well, text: &str, picture: Option<&[Row]>) -> Evaluation {
    let legal: HashMap<String, Move> =
        Move::all(well.width()).map(|m| (m.to_string(), m)).collect();
    let board = Board::new(well.width());
    let mut game = Evaluation { board, moves: Vec::new(), plays: Vec::new(), fault: None };
    let play_word = |word: &str| {
        let &next = legal.get(word).ok_or_else(|| Fault::IllegalMove(word.to_owned()))?;
        game.plays.push(drop_piece(&mut game.board, next, well.height())?);
        game.moves.push(next);
        Ok(())
    };
    game.fault = minolab_input::without_bom(text).split_whitespace().try_for_each(play_word).err();
    if game.fault.is_none() && picture.is_some_and(|picture| stack_of(&game.board) != picture) {
        game.fault = Some(Fault::Incorrect);
    }
    game
}

/// The evaluation of `moves`, if they draw the picture.
pub(crate) fn check(
    well: Well,
    moves: &[Move],
    picture: &[Row],
) -> Result<Checked<Evaluation>, Fault> {
    Checked::by(Evaluator { well, picture }, moves)
}

struct Evaluator<'a> {
    well: Well,
    picture: &'a [Row],
}

impl Check<&[Move]> for Evaluator<'_> {
    type Passed = Evaluation;
    type Fault = Fault;

    fn check(self, moves: &[Move]) -> Result<Evaluation, Fault> {
        let game = evaluate(self.well, &moves.iter().join(" "), Some(self.picture));
        game.fault.clone().map_or(Ok(game), Err)
    }
}

/// An evaluation as the cells on which its pieces land.
pub struct Landings;

impl Restate<Evaluation> for Landings {
    type Restated = Vec<Play>;

    fn restate(self, game: &Evaluation) -> Vec<Play> {
        game.plays.clone()
    }
}

/// Lets a piece fall from above the stack, locks it and clears the rows that it fills.
pub(crate) fn drop_piece(board: &mut Board, next: Move, height: usize) -> Result<Play, Fault> {
    let fits = |y: i32| {
        let corner = Cell(next.column() as i32, y);
        next.shape().cells().all(|(x, y)| board.is_free(corner + Cell(x as i32, y as i32)))
    };
    let mut y = board.stack() as i32;
    while fits(y - 1) {
        y -= 1;
    }
    if y as usize + next.shape().height > height {
        return Err(Fault::TooHigh);
    }
    let play = next.shape().at(Cell(next.column() as i32, y));
    plain::lock(board, &play.cells, Block::Mino(next.shape().piece()));
    Ok(play)
}

/// A board of at most 64 columns, as rows of bits.
pub fn stack_of(board: &Board) -> Vec<Row> {
    let bits =
        |row: &[Block]| row.iter().rfold(0, |bits, cell| bits << 1 | Row::from(cell.is_filled()));
    board.rows().map(bits).collect()
}

#[cfg(test)]
mod tests {
    use minolab_tetris::Placement;

    use super::*;
    use crate::shape::SHAPES;

    #[test]
    fn the_contest_has_143_moves_and_each_shape_is_its_piece() {
        assert_eq!((Move::all(9).count(), Move::all(10).count()), (143, 162));
        for shape in &SHAPES {
            assert!(
                Placement::covering(shape.piece(), &shape.at(Cell(0, 0)).cells).is_some(),
                "{shape:?}"
            );
        }
    }

    #[test]
    fn the_end_is_compared_with_the_picture() {
        let fault = |moves, picture: &[Row]| {
            evaluate(Well::CONTEST, moves, Some(picture)).fault.map(|fault| fault.to_string())
        };
        assert_eq!(fault("BJ1 BH0", &[0b1_1111, 1, 1, 1]), None);
        assert_eq!(fault("BJ1 BH0", &[0b1_1111, 1, 1]).unwrap(), "Incorrect.");
        assert_eq!(fault("BJ1 BJ6", &[0b1_1110]).unwrap(), "Illegal move: BJ6");
    }

    #[test]
    fn a_piece_over_the_top_loses_even_if_it_would_clear_a_row() {
        let play = |height| evaluate(Well::new(5, height).unwrap(), "BJ0 BH4", None).fault;
        assert_eq!((play(3), play(4)), (Some(Fault::TooHigh), None));
    }
}
