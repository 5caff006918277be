//! The nineteen ways in which a tetromino can lie, under the contest's names.

use std::fmt;

use minolab_tetris::{Cell, Piece, Play};

use crate::well::{Row, columns};

/// A tetromino in one orientation.
#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    /// The contest's letters for the piece and the orientation.
    pub name: &'static str,
    /// From the bottom up, padded with empty rows.
    pub rows: [Row; 4],
    pub width: usize,
    pub height: usize,
}

/// The contest's figure of these is lost. Its list of moves and its example fix pieces A, B and E;
/// for the rest, H, J, K and L turn clockwise.
pub static SHAPES: [Shape; 19] = [
    Shape::new("AH", "**/**"),
    Shape::new("BH", "*/*/*/*"),
    Shape::new("BJ", "****"),
    Shape::new("CH", "*./**/.*"),
    Shape::new("CJ", ".**/**."),
    Shape::new("DH", ".*/**/*."),
    Shape::new("DJ", "**./.**"),
    Shape::new("EH", ".*/.*/**"),
    Shape::new("EJ", "*../***"),
    Shape::new("EK", "**/*./*."),
    Shape::new("EL", "***/..*"),
    Shape::new("FH", "*./*./**"),
    Shape::new("FJ", "***/*.."),
    Shape::new("FK", "**/.*/.*"),
    Shape::new("FL", "..*/***"),
    Shape::new("GH", "*./**/*."),
    Shape::new("GJ", "***/.*."),
    Shape::new("GK", ".*/**/.*"),
    Shape::new("GL", ".*./***"),
];

impl Shape {
    /// `art` has the rows top first, parted by `/`.
    const fn new(name: &'static str, art: &str) -> Shape {
        let mut shape = Shape { name, rows: [0; 4], width: 0, height: 1 };
        let mut rest = art.as_bytes();
        while let [mark, later @ ..] = rest {
            if *mark == b'/' {
                shape.rows = [0, shape.rows[0], shape.rows[1], shape.rows[2]];
                (shape.width, shape.height) = (0, shape.height + 1);
            } else {
                shape.rows[0] |= ((*mark == b'*') as Row) << shape.width;
                shape.width += 1;
            }
            rest = later;
        }
        shape
    }

    pub fn piece(&self) -> Piece {
        const A_TO_G: [Piece; 7] =
            [Piece::O, Piece::I, Piece::S, Piece::Z, Piece::J, Piece::L, Piece::T];
        A_TO_G[usize::from(self.name.as_bytes()[0] - b'A')]
    }

    /// The piece with the bottom left of its box at `corner`.
    pub fn at(&self, corner: Cell) -> Play {
        let cells = self.cells().map(|(x, y)| corner + Cell(x as i32, y as i32));
        Play::new(self.piece().letter(), cells)
    }

    /// The cells as `(x, y)`, from the bottom left.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(|y| columns(self.rows[y]).map(move |x| (x, y)))
    }

    pub(crate) fn has(&self, x: usize, y: usize) -> bool {
        y < self.height && self.rows[y] >> x & 1 == 1
    }

    /// The cells with no cell of the shape right under them: those that it can rest on.
    pub(crate) fn underside(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells().filter(|&(x, y)| y == 0 || !self.has(x, y - 1))
    }
}

/// A shape dropped with its leftmost cell in a column. It prints as the contest writes it: `EL6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    shape: u8,
    column: u8,
}

impl Move {
    /// `shape` is an index into [`SHAPES`].
    pub(crate) fn new(shape: usize, column: usize) -> Move {
        Move { shape: shape as u8, column: column as u8 }
    }

    /// Every move on a board of this width, in the contest's order.
    pub fn all(width: usize) -> impl Iterator<Item = Move> {
        SHAPES.iter().enumerate().flat_map(move |(index, shape)| {
            (0..(width + 1).saturating_sub(shape.width)).map(move |x| Move::new(index, x))
        })
    }

    pub fn shape(self) -> &'static Shape {
        &SHAPES[usize::from(self.shape)]
    }

    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The columns in which the piece falls.
    pub(crate) fn columns(self) -> Row {
        ((1 << self.shape().width) - 1) << self.column
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.shape().name, self.column)
    }
}

/// A move, and the row in which its piece's bottom comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LandedMove {
    pub(crate) played: Move,
    pub(crate) y: usize,
}

impl LandedMove {
    pub(crate) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        self.played.shape().cells().map(move |(x, y)| (self.played.column() + x, self.y + y))
    }

    fn is_over(self, other: LandedMove) -> bool {
        self != other && self.cells().any(|a| other.cells().any(|b| a.0 == b.0 && a.1 > b.1))
    }
}

/// Pieces that do not overlap, each after all that lie under it. If each rests on another or on the
/// floor, they fall into place in this order.
pub(crate) fn falling_order(mut pieces: Vec<LandedMove>) -> Vec<LandedMove> {
    pieces.sort_by_key(|piece| piece.y);
    for done in 0..pieces.len() {
        let rest = &mut pieces[done..];
        // A tetromino meets each column in one run, so no ring of pieces covers one another.
        let lowest = rest.iter().position(|piece| !rest.iter().any(|&other| piece.is_over(other)));
        rest[..=lowest.expect("some piece is over no other")].rotate_right(1);
    }
    pieces
}
