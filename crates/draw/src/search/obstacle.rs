//! Why a picture cannot be drawn.

use std::fmt;

use crate::well::{Row, Well, count_cells};

/// Rows are counted from the top, from 1, as a reader of the picture would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    FullRow(usize),
    EmptyRow(usize),
    Parity { width: usize, cells: usize },
    NoWayBack,
}

impl Obstacle {
    /// The obstacles that need no search. By Hoogeboom and Kosters, "How to construct Tetris
    /// configurations", a board that is high enough has no others.
    pub(super) fn at_a_glance(well: Well, picture: &[Row]) -> Option<Obstacle> {
        let find = |wanted: Row| picture.iter().rev().position(|&row| row == wanted);
        let (width, cells) = (well.width(), count_cells(picture));
        if let Some(depth) = find(well.full_row()) {
            Some(Obstacle::FullRow(depth + 1))
        } else if let Some(depth) = find(0) {
            Some(Obstacle::EmptyRow(depth + 1))
        } else {
            well.next_clears(cells, 0).is_none().then_some(Obstacle::Parity { width, cells })
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Obstacle::FullRow(row) => {
                write!(f, "row {row} from the top is full, and a full row is cleared at once")
            }
            Obstacle::EmptyRow(row) => {
                write!(
                    f,
                    "row {row} from the top is empty, and no piece can rest over an empty row"
                )
            }
            Obstacle::Parity { width, cells } => write!(
                f,
                "parity: pieces add 4 cells and clears take {width}, so the number of cells is \
                 always {}, but the picture has {cells}",
                if width.is_multiple_of(4) { "a multiple of 4" } else { "even" }
            ),
            Obstacle::NoWayBack => f.write_str(
                "the board leaves too little room: every way of undoing moves from the picture \
                 runs into a dead end",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_obstacle_names_its_row_or_its_count() {
        let obstacle = |picture: &[Row]| Obstacle::at_a_glance(Well::new(4, 9).unwrap(), picture);
        assert_eq!(obstacle(&[0b11, 0b11]), None);
        assert_eq!(obstacle(&[0b1111, 1, 1]), Some(Obstacle::FullRow(3)));
        assert_eq!(obstacle(&[1, 0, 1]), Some(Obstacle::EmptyRow(2)));
        assert!(obstacle(&[0b11]).unwrap().to_string().ends_with("of 4, but the picture has 2"));
    }
}
