//! A dropped piece, as the word that it writes on the stack of sides.

use itertools::Itertools;

use crate::{Cell, Game, Movement, Orientation, Shape, Spawn};

/// The column, 0 or 1, of a row's only cell.
pub(super) type Side = u8;

/// One way to drop a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub cells: Vec<Cell>,
    pub height: usize,
    /// The rows that hold one cell, from the bottom. The others clear themselves.
    pub sides: Vec<Side>,
    /// How many of `sides` lie under the first full row, and so can sink into the stack.
    pub stem: usize,
}

impl Word {
    pub(super) fn new(cells: Vec<Cell>) -> Word {
        let sorted = cells.iter().copied().sorted_by_key(|cell| cell.1).collect_vec();
        let rows = sorted.chunk_by(|a, b| a.1 == b.1).collect_vec();
        Word {
            height: rows.len(),
            sides: rows.iter().filter(|row| row.len() == 1).map(|row| row[0].0 as Side).collect(),
            stem: rows.iter().take_while(|row| row.len() == 1).count(),
            cells,
        }
    }

    pub(super) fn all(shape: &Shape, game: &Game) -> Vec<Word> {
        let is_small = Orientation::ALL.iter().all(|&facing| shape.width(facing) <= 2);
        let faces_any_way =
            game.rules.spawn == Spawn::Any || (is_small && game.rules.movement == Movement::Soft);
        let facings = &Orientation::ALL[..if faces_any_way { 4 } else { 1 }];
        let spots = itertools::iproduct!(facings.iter().copied(), 0..2)
            .filter(|&(facing, x)| x + shape.width(facing) <= 2);
        let cells = |(facing, x): (_, usize)| {
            shape.cells(facing).iter().map(|&cell| cell + Cell(x as i32, 0)).collect_vec()
        };
        spots.map(cells).sorted().dedup().map(Word::new).collect()
    }

    /// The side of the stem. Without a stem, either will do.
    pub(super) fn side(&self) -> Side {
        self.sides.first().copied().unwrap_or(0)
    }
}
