//! The fast rules: a well as rows of bits, and what a piece that lands makes of it.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use minolab_tetris::{Cell, Piece};

use crate::game::{Game, box_cells};
use crate::site::Stencils;

/// Rows from the floor up, with bit 0 at the left. No empty row lies under a filled one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Well(pub [u16; Game::TALLEST]);

impl Well {
    #[inline(always)]
    pub fn stack(&self) -> usize {
        self.0.iter().map(|&row| usize::from(row != 0)).sum()
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        FixedState::default().hash_one(self.0)
    }
}

/// A piece at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landing {
    /// `4 * piece + turns`.
    shape: u8,
    /// Its leftmost column and lowest row.
    x: u8,
    y: u8,
    /// The rows that it clears, once [`Mover::land_each`] has counted them.
    lines: u8,
}

impl Landing {
    #[inline(always)]
    pub fn new(piece: Piece, turns: u8, x: usize, y: usize) -> Landing {
        Landing { shape: 4 * piece as u8 + turns, x: x as u8, y: y as u8, lines: 0 }
    }

    pub fn lines(self) -> u32 {
        self.lines.into()
    }

    pub fn piece(self) -> Piece {
        Piece::ALL[usize::from(self.shape / 4)]
    }
}

/// A piece after some turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// Its cells' columns and rows in the box.
    cells: [(u8, u8); 4],
    /// The box's empty columns to its left, and empty rows under it.
    pub left: u8,
    pub bottom: u8,
    pub height: u8,
    rows: [u16; 4],
    /// The fewest turns that give the same cells.
    pub twin: u8,
}

impl Shape {
    /// A bit for each of its cells in this row of the box.
    pub fn box_row(&self, y: usize) -> u32 {
        self.cells.iter().filter(|cell| usize::from(cell.1) == y).map(|cell| 1 << cell.0).sum()
    }
}

/// The move generator for one size of well.
#[derive(Clone, Debug)]
pub struct Mover {
    shapes: [Shape; 28],
    pub stencils: Stencils,
    pub full: u16,
    pub height: usize,
}

impl Mover {
    pub fn new(game: &Game) -> Mover {
        let mut shapes = [Shape::default(); 28];
        for index in 0..shapes.len() {
            let cells =
                box_cells(Piece::ALL[index / 4])[index % 4].map(|it| (it.0 as u8, it.1 as u8));
            let (left, bottom) =
                cells.iter().fold((3, 3), |low, it| (it.0.min(low.0), it.1.min(low.1)));
            let mut rows = [0; 4];
            cells.iter().for_each(|&(x, y)| rows[usize::from(y - bottom)] |= 1 << (x - left));
            let height = rows.iter().filter(|&&row| row != 0).count() as u8;
            let twin = (index / 4 * 4..index).find(|&other| shapes[other].rows == rows);
            let twin = (twin.unwrap_or(index) % 4) as u8;
            shapes[index] = Shape { cells, left, bottom, height, rows, twin };
        }
        let full = u16::MAX >> (u16::BITS as usize - game.width);
        let mover = Mover { shapes, stencils: Stencils::default(), full, height: game.height };
        Mover { stencils: Stencils::new(&mover), ..mover }
    }

    #[inline(always)]
    pub fn shape(&self, piece: Piece, turns: usize) -> &Shape {
        &self.shapes[4 * piece as usize + turns]
    }

    /// The well after a landing that stays inside it, and the rows that clear.
    #[inline(always)]
    pub fn land(&self, well: &Well, landing: Landing) -> (Well, u32) {
        let (shape, mut after, mut lines) = (&self.shapes[usize::from(landing.shape)], *well, 0);
        for (y, cells) in (usize::from(landing.y)..).zip(&shape.rows[..shape.height.into()]) {
            let y = y - lines;
            after.0[y] |= cells << landing.x;
            if after.0[y] == self.full {
                after.0.copy_within(y + 1.., y);
                after.0[Game::TALLEST - 1] = 0;
                lines += 1;
            }
        }
        (after, lines as u32)
    }

    /// Replaces `wells` with the well after each landing, and counts the lines of each.
    #[inline(always)]
    pub fn land_each(&self, well: &Well, landings: &mut [Landing], wells: &mut Vec<Well>) {
        wells.clear();
        for landing in landings {
            let (after, lines) = self.land(well, *landing);
            landing.lines = lines as u8;
            wells.push(after);
        }
    }

    /// The rows that have more than one gap.
    #[inline(always)]
    pub fn split_rows(&self, well: &Well) -> u16 {
        let is_split = |&row: &u16| {
            let gaps = row ^ self.full;
            // Adding the lowest bit of the first gap carries that gap away.
            u16::from((row.wrapping_add(1) & gaps).wrapping_add(gaps) & gaps != 0)
        };
        well.0.iter().map(is_split).sum()
    }

    #[inline(always)]
    pub fn cells(&self, Landing { shape, x, y, .. }: Landing) -> [Cell; 4] {
        let Shape { cells, left, bottom, .. } = self.shapes[usize::from(shape)];
        cells.map(|cell| Cell((cell.0 - left + x).into(), (cell.1 - bottom + y).into()))
    }
}
