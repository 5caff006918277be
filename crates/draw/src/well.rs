//! The board's size, and stacks as rows of bits.

use minolab_input::Error;

/// One row of a stack. Bit `x` is column `x`.
///
/// A stack is a slice of rows from the floor up to the highest filled one.
pub type Row = u64;

/// What lies over some rows that start from the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Above {
    /// Nothing: they are the whole stack.
    #[default]
    Sky,
    /// Any rows at all. What holds then is true of every stack that begins this way.
    Anything,
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Well {
    width: usize,
    height: usize,
}

impl Well {
    pub const CONTEST: Well = Well { width: 9, height: 20 };
    pub const WIDEST: usize = Row::BITS as usize;
    pub const TALLEST: usize = 255;

    pub fn new(width: usize, height: usize) -> Result<Well, Error> {
        if (1..=Well::WIDEST).contains(&width) && (1..=Well::TALLEST).contains(&height) {
            return Ok(Well { width, height });
        }
        Err(Error::new(format!(
            "a board has 1 to {} columns and 1 to {} rows, not {width} by {height}",
            Well::WIDEST,
            Well::TALLEST
        )))
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    /// This board, cut down to at most `height` rows.
    pub(crate) fn capped(self, height: usize) -> Well {
        Well { height: self.height.min(height), ..self }
    }

    pub fn full_row(self) -> Row {
        Row::MAX >> (Well::WIDEST - self.width)
    }

    pub(crate) fn mirrored(self, row: Row) -> Row {
        row.reverse_bits() >> (Well::WIDEST - self.width)
    }

    /// The least number of clears, from `at_least` up, that can leave `cells` cells. There is none
    /// if the count breaks an even width's parity condition.
    ///
    /// Every cell that a piece brings either stays or is cleared: `4·moves = cells + width·clears`.
    pub(crate) fn next_clears(self, cells: usize, at_least: usize) -> Option<usize> {
        (at_least..at_least + 4).find(|clears| (cells + self.width * clears).is_multiple_of(4))
    }

    /// As [`next_clears`](Self::next_clears), from `at_most` down.
    pub(crate) fn previous_clears(self, cells: usize, at_most: usize) -> Option<usize> {
        let fewest = self.next_clears(cells, 0)?;
        Some(at_most - at_most.checked_sub(fewest)? % self.clear_step())
    }

    /// The clears of two plays that leave the same cells differ by a multiple of this.
    pub(crate) fn clear_step(self) -> usize {
        4 >> self.width.trailing_zeros().min(2)
    }

    /// The moves of a play that leaves `cells` cells and clears `clears` rows.
    pub(crate) fn moves(self, cells: usize, clears: usize) -> usize {
        (cells + self.width * clears) / 4
    }

    /// The rows that a play of `moves` moves clears if it leaves `cells` cells.
    pub(crate) fn clears(self, cells: usize, moves: usize) -> usize {
        (4 * moves - cells) / self.width
    }
}

pub(crate) fn count_cells(stack: &[Row]) -> usize {
    stack.iter().map(|row| row.count_ones() as usize).sum()
}

/// The filled columns of a row, from the left.
#[inline(always)]
pub(crate) fn columns(mut row: Row) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = (row != 0).then(|| row.trailing_zeros() as usize);
        row &= row.wrapping_sub(1);
        x
    })
}
