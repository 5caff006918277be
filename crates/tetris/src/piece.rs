//! The seven tetrominoes, their orientations, and cells.

use std::fmt;
use std::ops::{Add, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A cell as `(x, y)`, from the bottom left and from 0. It also serves as an offset.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Cell(pub i32, pub i32);

impl Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        Cell(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Cell {
    type Output = Cell;

    fn sub(self, other: Cell) -> Cell {
        Cell(self.0 - other.0, self.1 - other.1)
    }
}

/// The bottom left and top right corners of the box around some cells.
pub(crate) fn bounds(cells: &[Cell]) -> (Cell, Cell) {
    cells.iter().fold((Cell(i32::MAX, i32::MAX), Cell(i32::MIN, i32::MIN)), |(low, high), cell| {
        (Cell(low.0.min(cell.0), low.1.min(cell.1)), Cell(high.0.max(cell.0), high.1.max(cell.1)))
    })
}

/// The cells in order, moved so that their box starts at the origin. Equal shapes come out equal.
pub(crate) fn normalised(cells: &[Cell]) -> Vec<Cell> {
    let corner = bounds(cells).0;
    let mut cells: Vec<Cell> = cells.iter().map(|&cell| cell - corner).collect();
    cells.sort_unstable();
    cells
}

/// A tetromino.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Piece {
    pub const ALL: [Piece; 7] =
        [Piece::I, Piece::J, Piece::L, Piece::O, Piece::S, Piece::T, Piece::Z];

    /// The piece of this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Piece> {
        Piece::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    pub const fn letter(self) -> char {
        b"IJLOSTZ"[self as usize] as char
    }

    /// The piece that this one is in a mirror.
    #[must_use]
    pub const fn mirrored(self) -> Piece {
        match self {
            Piece::J => Piece::L,
            Piece::L => Piece::J,
            Piece::S => Piece::Z,
            Piece::Z => Piece::S,
            symmetric => symmetric,
        }
    }

    /// The cells around the SRS centre, which is itself a cell and turns with the piece.
    pub const fn cells(self, orientation: Orientation) -> [Cell; 4] {
        let [a, b, c, d] = match self {
            Piece::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Piece::J => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            Piece::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
            Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Piece::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            Piece::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            Piece::Z => [(0, 0), (1, 0), (-1, 1), (0, 1)],
        };
        [orientation.turn(a), orientation.turn(b), orientation.turn(c), orientation.turn(d)]
    }

    /// The first orientation of each shape that it can take, in order.
    #[inline]
    pub const fn distinct_orientations(self) -> &'static [Orientation] {
        match self {
            Piece::O => &[Orientation::North],
            Piece::I | Piece::S | Piece::Z => &[Orientation::North, Orientation::East],
            Piece::J | Piece::L | Piece::T => &Orientation::ALL,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// How far a piece has turned clockwise from the way it is drawn.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

impl Orientation {
    pub const ALL: [Orientation; 4] =
        [Orientation::North, Orientation::East, Orientation::South, Orientation::West];

    /// This orientation after so many clockwise quarter turns.
    #[must_use]
    pub const fn turned(self, quarters: usize) -> Orientation {
        Orientation::ALL[(self as usize + quarters) % 4]
    }

    /// Where an offset from the centre of a piece that faces north lies once it faces this way.
    pub(crate) const fn turn(self, (x, y): (i32, i32)) -> Cell {
        match self {
            Orientation::North => Cell(x, y),
            Orientation::East => Cell(y, -x),
            Orientation::South => Cell(-x, -y),
            Orientation::West => Cell(-y, x),
        }
    }

    pub const fn letter(self) -> char {
        b"NESW"[self as usize] as char
    }
}
