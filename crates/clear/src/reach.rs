//! Which placements a player can make on a board of ten columns.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use minolab_search::VectorPath;
use minolab_tetris::engine::{Grounded, Rows, Well};
use minolab_tetris::{
    Block, Board, Cell, KickTable, Movement, Orientation, Outline, Piece, Position, Rules, Shape,
    Spin, TSpin,
};

use crate::SplitPlacement;

pub const WIDTH: usize = 10;
pub const FULL_ROW: u64 = (1 << WIDTH) - 1;

/// Which pieces may be steered on the way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drop {
    Soft,
    Hard,
    /// Only the T.
    SoftT,
    /// Every piece, but it falls at once: when it appears in the middle, and after each move.
    TwentyG,
}

/// Which pieces can spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spins {
    /// The T, by its corners.
    #[default]
    T,
    /// Also any piece that is immobile: it can move neither left, right nor up. An immobile T that
    /// lacks the corners is a mini.
    All,
    /// The same, but each spin that only immobility makes is a mini.
    AllMini,
}

impl Drop {
    pub fn steers(self, piece: Piece) -> bool {
        self != Drop::Hard && (self != Drop::SoftT || piece == Piece::T)
    }

    /// Whether a piece can get to any place that is open to the sky.
    #[inline]
    pub fn falls_from_anywhere(self) -> bool {
        self != Drop::TwentyG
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
    pub spins: Spins,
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
        Reach { kicks, drop, spins: Spins::T, path, shapes, wells, forms }
    }

    /// The same with another rule for spins.
    #[must_use]
    pub fn spinning(self, spins: Spins) -> Reach {
        Reach { spins, ..self }
    }

    /// The same rotation system with another way of dropping.
    #[must_use]
    pub fn dropping(&self, drop: Drop) -> Reach {
        Reach::new(self.kicks.clone(), drop, self.path).spinning(self.spins)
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
        if self.drop == Drop::TwentyG {
            return Grounded::new(board, self.shape(piece)).corners(self.shape(piece));
        }
        self.wells[piece as usize].resting(self.path, board)
    }

    /// The best spin of a part that is steered to this corner, which it must be able to reach.
    pub(crate) fn spin<R: Rows>(
        &self,
        board: R,
        part: SplitPlacement,
        corner: usize,
    ) -> Option<TSpin> {
        let is_t = part.piece == Piece::T;
        if is_t && let Some(spin) = self.t_spin(board, part.orientation, corner) {
            return Some(spin);
        }
        let (cells, x) = (R::from(part.bits) << corner, corner % WIDTH);
        let is_spin = self.spins != Spins::T
            && cells << WIDTH & board != R::NONE
            && (x == 0 || cells >> 1 & board != R::NONE)
            && (x + self.shape(part.piece).width(part.orientation) == WIDTH
                || cells << 1 & board != R::NONE);
        is_spin.then_some(TSpin { is_mini: is_t || self.spins == Spins::AllMini, name: None })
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
        let (cells, shape) = (board_of(board), self.shape(Piece::T));
        if self.drop == Drop::TwentyG {
            let grounded = Grounded::new(board, shape);
            return TSpin::best_from(&cells, &self.kicks, shape, at, |from| {
                grounded.contains(from)
            });
        }
        TSpin::best(&cells, &self.kicks, shape, at)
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
