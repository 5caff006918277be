//! A piece at a place.

use crate::piece::{bounds, normalised};
use crate::{Cell, Orientation, Piece};

/// The way that a piece of any shape faces, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub orientation: Orientation,
    /// The bottom left of the box around its cells.
    pub corner: Cell,
}

impl Position {
    #[must_use]
    pub fn moved(self, by: Cell) -> Position {
        Position { corner: self.corner + by, ..self }
    }
}

/// A tetromino at a position, whether or not it rests there.
///
/// ```
/// # use minolab_tetris::{Cell, Orientation, Piece, Placement};
/// let t = Placement::centred(Piece::T, Orientation::South, Cell(4, 1));
/// assert_eq!(t.at.corner, Cell(3, 0));
/// assert_eq!(t.cells(), [Cell(3, 1), Cell(4, 0), Cell(4, 1), Cell(5, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub piece: Piece,
    pub at: Position,
}

impl Placement {
    #[inline]
    pub fn new(piece: Piece, orientation: Orientation, corner: Cell) -> Placement {
        Placement { piece, at: Position { orientation, corner } }
    }

    /// The placement with this SRS centre, as fumen, solution-finder and bots give it.
    pub fn centred(piece: Piece, orientation: Orientation, centre: Cell) -> Placement {
        Placement::new(piece, orientation, centre - Outline::of(piece, orientation).centre)
    }

    /// The first placement of `piece` that covers exactly `cells`.
    pub fn covering(piece: Piece, cells: &[Cell]) -> Option<Placement> {
        let shape = normalised(cells);
        let has_shape = |&facing: &Orientation| shape == Outline::of(piece, facing).cells;
        let orientation = Orientation::ALL.into_iter().find(has_shape)?;
        Some(Placement::new(piece, orientation, bounds(cells).0))
    }

    #[inline]
    pub fn outline(self) -> &'static Outline {
        Outline::of(self.piece, self.at.orientation)
    }

    /// The SRS centre: the cell about which it turns.
    #[inline]
    pub fn centre(self) -> Cell {
        self.at.corner + self.outline().centre
    }

    /// The cells covered, in order.
    #[inline]
    pub fn cells(self) -> [Cell; 4] {
        self.outline().cells.map(|cell| cell + self.at.corner)
    }

    /// The rows up to its highest cell.
    #[inline]
    pub fn top(self) -> usize {
        self.at.corner.1 as usize + self.outline().height
    }
}

/// One orientation of a tetromino, measured from its corner.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// In order.
    pub cells: [Cell; 4],
    pub width: usize,
    pub height: usize,
    centre: Cell,
    columns: [u32; 4],
}

static OUTLINES: [[Outline; 4]; 7] = {
    let mut all = [[Outline::EMPTY; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (piece, orientation) = (index / 4, index % 4);
        all[piece][orientation] =
            Outline::new(Piece::ALL[piece].cells(Orientation::ALL[orientation]));
        index += 1;
    }
    all
};

impl Outline {
    const EMPTY: Outline = Outline {
        cells: [Cell(0, 0); 4],
        width: 0,
        height: 0,
        centre: Cell(0, 0),
        columns: [0; 4],
    };

    /// `cells` are about the centre.
    const fn new(cells: [Cell; 4]) -> Outline {
        const fn least([a, b, c, d]: [i32; 4]) -> i32 {
            let (one, other) = (if a < b { a } else { b }, if c < d { c } else { d });
            if one < other { one } else { other }
        }
        let [a, b, c, d] = cells;
        let centre = Cell(-least([a.0, b.0, c.0, d.0]), -least([a.1, b.1, c.1, d.1]));
        // Bit `4 * x + y` stands for a cell, so the bits come in the order of the cells.
        let (mut bits, mut index) = (0u32, 0);
        while index < 4 {
            bits |= 1 << (4 * (cells[index].0 + centre.0) + cells[index].1 + centre.1);
            index += 1;
        }
        let mut outline = Outline { centre, ..Outline::EMPTY };
        while bits != 0 {
            let (x, y) = (bits.trailing_zeros() as usize / 4, bits.trailing_zeros() as usize % 4);
            outline.cells[4 - bits.count_ones() as usize] = Cell(x as i32, y as i32);
            outline.columns[x] |= 1 << y;
            outline.width = x + 1;
            if y >= outline.height {
                outline.height = y + 1;
            }
            bits &= bits - 1;
        }
        outline
    }

    #[inline]
    pub fn of(piece: Piece, orientation: Orientation) -> &'static Outline {
        &OUTLINES[piece as usize][orientation as usize]
    }

    /// Its cells as a word for each column, with bit 0 at the bottom.
    #[inline]
    pub fn columns(&self) -> &[u32] {
        &self.columns[..self.width]
    }

    /// The empty cells under each column.
    #[inline]
    pub fn gaps(&self) -> impl Iterator<Item = usize> {
        self.columns().iter().map(|column| column.trailing_zeros() as usize)
    }
}
