//! Which placements a player can make on a board of ten columns.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use minolab_search::VectorPath;
use minolab_tetris::engine::{Rows, Well};
use minolab_tetris::{
    Block, Board, Cell, KickTable, Movement, Orientation, Outline, Piece, Position, Rules, Shape,
    Spin, TSpin,
};

pub const WIDTH: usize = 10;
pub const FULL_ROW: u64 = (1 << WIDTH) - 1;

/// Which pieces may be steered on the way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drop {
    Soft,
    Hard,
    /// Only the T.
    SoftT,
}

impl Drop {
    pub fn steers(self, piece: Piece) -> bool {
        self == Drop::Soft || (self == Drop::SoftT && piece == Piece::T)
    }
}

/// One of a piece's distinct orientations, with its corner at the origin.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub orientation: Orientation,
    pub cells: [Cell; 4],
    pub bits: u64,
    pub height: usize,
}

/// A rotation system and a way of dropping.
#[derive(Clone, Debug)]
pub struct Reach {
    pub kicks: KickTable,
    pub drop: Drop,
    pub(crate) path: VectorPath,
    shapes: [Shape; 7],
    wells: [Well; 7],
    forms: [Vec<Form>; 7],
}

impl Reach {
    pub fn new(kicks: KickTable, drop: Drop, path: VectorPath) -> Reach {
        let shapes = Piece::ALL.map(|piece| Shape::tetromino(piece, &kicks));
        let wells = Piece::ALL.map(|piece| {
            let movement = if drop.steers(piece) { Movement::Soft } else { Movement::Hard };
            Well::new(&shapes[piece as usize], Rules { movement, ..Rules::default() })
        });
        let forms = Piece::ALL.map(|piece| {
            let form = |&orientation| {
                let Outline { cells, height, .. } = *Outline::of(piece, orientation);
                Form { orientation, cells, bits: u64::of_cells(cells), height }
            };
            piece.distinct_orientations().iter().map(form).collect()
        });
        Reach { kicks, drop, path, shapes, wells, forms }
    }

    /// The same rotation system with another way of dropping.
    #[must_use]
    pub fn dropping(&self, drop: Drop) -> Reach {
        Reach::new(self.kicks.clone(), drop, self.path)
    }

    pub(crate) fn shape(&self, piece: Piece) -> &Shape {
        &self.shapes[piece as usize]
    }

    pub(crate) fn forms(&self, piece: Piece) -> &[Form] {
        &self.forms[piece as usize]
    }

    /// For each form's orientation, the corners at which the piece can lock.
    #[inline]
    pub(crate) fn resting<R: Rows>(&self, board: R, piece: Piece) -> [R; 4] {
        self.wells[piece as usize].resting(self.path, board)
    }

    /// The best spin by which a T that is steered can come to this corner.
    pub(crate) fn t_spin<R: Rows>(
        &self,
        board: R,
        orientation: Orientation,
        corner: usize,
    ) -> Option<TSpin> {
        let at = Position { orientation, corner: cell_of(corner) };
        // Most places fail on their corners, which is quicker to see in the bits.
        if Spin::by_corners(at, |cell| is_filled(board, cell)) == Spin::None {
            return None;
        }
        TSpin::best(&board_of(board), &self.kicks, self.shape(Piece::T), at)
    }
}

/// The latest answers of [`Reach::resting`]. Tilings that follow each other share most boards.
#[derive(Default)]
pub(crate) struct Floods<R> {
    asked: Vec<Option<(R, Piece)>>,
    answers: Vec<[R; 4]>,
}

impl<R: Rows> Floods<R> {
    const SLOTS: usize = 1024;

    #[inline]
    pub fn resting(&mut self, reach: &Reach, board: R, piece: Piece) -> &[R; 4] {
        self.asked.resize(Self::SLOTS, None);
        self.answers.resize(Self::SLOTS, [R::NONE; 4]);
        let slot = FixedState::default().hash_one((board, piece)) as usize % Self::SLOTS;
        if self.asked[slot].replace((board, piece)) != Some((board, piece)) {
            self.answers[slot] = reach.resting(board, piece);
        }
        &self.answers[slot]
    }
}

/// A bit for each full row.
pub(crate) fn full_rows<R: Rows>(board: R) -> u32 {
    (0..board.length() / WIDTH).filter(|&y| is_full_row(board, y)).map(|y| 1 << y).sum()
}

/// The board less the rows that have a bit in `rows`.
pub(crate) fn without_rows<R: Rows>(board: R, rows: u32) -> R {
    (0..u32::BITS as usize).rev().filter(|y| rows >> y & 1 == 1).fold(board, without_row)
}

pub(crate) fn board_of<R: Rows>(bits: R) -> Board {
    let mut board = Board::new(WIDTH);
    bits.cells().for_each(|cell| board.set(cell, Block::Grey));
    board
}

/// The corner that a bit stands for.
pub(crate) fn cell_of(bit: usize) -> Cell {
    Cell((bit % WIDTH) as i32, (bit / WIDTH) as i32)
}

/// Walls and floor count as filled.
pub(crate) fn is_filled<R: Rows>(board: R, cell: Cell) -> bool {
    !(0..WIDTH as i32).contains(&cell.0) || cell.1 < 0 || board & R::of_cells([cell]) != R::NONE
}

#[inline]
pub(crate) fn is_full_row<R: Rows>(board: R, y: usize) -> bool {
    (board >> (WIDTH * y)).low() & FULL_ROW == FULL_ROW
}

#[inline]
pub(crate) fn without_row<R: Rows>(board: R, y: usize) -> R {
    (board & R::under(y)) | (board >> WIDTH & !R::under(y))
}
