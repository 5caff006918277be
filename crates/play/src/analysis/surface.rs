use itertools::{Itertools, iproduct};
use minolab_tetris::Cell;

use crate::Field;
use crate::bot::plain::Cells;

/// A board, taken apart for Meta-T's measures.
#[derive(Clone, Debug)]
pub struct Surface {
    pub cells: Cells,
    pub heights: Vec<i32>,
    /// Empty cells with a filled cell anywhere above.
    pub pits: Vec<Cell>,
}

impl Surface {
    pub fn new(field: &Field) -> Surface {
        let cells = Cells::from(field);
        let heights = cells.heights();
        let covered = (0..).zip(&heights).flat_map(|(x, &top)| (0..top).map(move |y| Cell(x, y)));
        let pits = covered.filter(|&Cell(x, y)| !cells.is_filled(x, y)).collect();
        Surface { cells, heights, pits }
    }

    pub fn max_height(&self) -> i32 {
        self.heights.iter().copied().fold(0, i32::max)
    }

    pub fn min_height(&self) -> i32 {
        self.heights.iter().copied().fold(i32::MAX, i32::min)
    }

    /// Each column's height less that of the one on its left.
    pub fn steps(&self) -> impl Iterator<Item = i32> {
        self.heights.windows(2).map(|pair| pair[1] - pair[0])
    }

    pub fn jaggedness(&self) -> i32 {
        self.steps().map(i32::abs).sum()
    }

    /// Each column's depth below its lower neighbour. The walls are of full height.
    pub fn wells(&self) -> impl Iterator<Item = i32> {
        let wall = [self.cells.height];
        let heights = wall.into_iter().chain(self.heights.iter().copied()).chain(wall);
        heights.tuple_windows().map(|(left, own, right)| (left.min(right) - own).max(0))
    }

    pub fn pit_rows(&self) -> usize {
        self.pits.iter().map(|pit| pit.1).unique().count()
    }

    pub fn lumped_pits(&self) -> usize {
        self.pits.iter().filter(|&&Cell(x, y)| self.cells.is_filled(x, y + 1)).count()
    }

    pub fn pit_depth(&self) -> usize {
        let above = |&Cell(x, y): &Cell| (y..self.cells.height).map(move |y| (x, y));
        self.pits.iter().flat_map(above).filter(|&(x, y)| self.cells.is_filled(x, y)).count()
    }

    /// The row of each filled cell, from 1.
    pub fn filled_rows(&self) -> impl Iterator<Item = i32> {
        let cells = iproduct!(0..self.cells.width, 0..self.cells.height);
        cells.filter(|&(x, y)| self.cells.is_filled(x, y)).map(|(_, y)| y + 1)
    }

    pub fn tetris_progress(&self) -> usize {
        let gaps = |y| (0..self.cells.width).filter(|&x| !self.cells.is_filled(x, y)).count();
        (self.min_height()..self.cells.height).take_while(|&y| gaps(y) == 1).count()
    }
}
