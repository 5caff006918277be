//! A board of ten columns in one integer, laid out as [`Well`](super::Well) draws it.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use ethnum::U256;

use crate::{Board, Cell};

/// The width that is worth code of its own.
pub(super) const USUAL_WIDTH: usize = 10;

/// An integer that holds a board of ten columns: 6 rows in `u64`, 12 in `u128`, 25 in `U256`.
pub trait Rows:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + From<u64>
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const NONE: Self;

    /// The low 64 bits.
    fn low(self) -> u64;
    fn lowest_bit(self) -> usize;
    /// The bits up to the highest one set.
    fn length(self) -> usize;
    fn count(self) -> usize;

    fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let bit = |Cell(x, y)| Self::from(1) << (y as usize * USUAL_WIDTH + x as usize);
        cells.into_iter().fold(Self::NONE, |bits, cell| bits | bit(cell))
    }

    fn of_board(board: &Board) -> Self {
        Self::of_cells(board.filled().map(|(cell, _)| cell))
    }

    /// Every cell of the lowest `rows` rows.
    #[inline]
    fn under(rows: usize) -> Self {
        (Self::from(1) << (rows * USUAL_WIDTH)) - Self::from(1)
    }

    /// The set bits, lowest first.
    #[inline]
    fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let bit = (self != Self::NONE).then(|| self.lowest_bit())?;
            self = self & (self - Self::from(1));
            Some(bit)
        })
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        self.bits().map(|bit| Cell((bit % USUAL_WIDTH) as i32, (bit / USUAL_WIDTH) as i32))
    }
}

macro_rules! rows {
    ($integer:ty, $zero:expr, $low:expr) => {
        impl Rows for $integer {
            const BITS: usize = <$integer>::BITS as usize;
            const NONE: Self = $zero;

            #[inline]
            fn low(self) -> u64 {
                $low(self)
            }

            #[inline]
            fn lowest_bit(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn length(self) -> usize {
                (<$integer>::BITS - self.leading_zeros()) as usize
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }
        }
    };
}

rows!(u64, 0, std::convert::identity);
rows!(u128, 0, |bits| bits as u64);
rows!(U256, U256::ZERO, U256::as_u64);
