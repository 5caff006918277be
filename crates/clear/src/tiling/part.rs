use minolab_tetris::engine::Rows;
use minolab_tetris::{Cell, Orientation, Piece, Placement};

use crate::Reach;
use crate::reach::{FULL_ROW, Form, WIDTH};

/// A placement on the board with its cleared rows kept, so it may be split across rows that clear
/// before it is played. These are the *parts* of a tiling or a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SplitPlacement {
    pub piece: Piece,
    pub(crate) orientation: Orientation,
    pub(crate) x: u8,
    /// A bit for each row that it has cells in.
    pub(crate) rows: u32,
    /// Its cells as it is played, with the corner (the bottom left of their bounding box) at the
    /// origin.
    pub(crate) bits: u64,
}

impl SplitPlacement {
    fn new(piece: Piece, form: &Form, x: usize, rows: u32) -> SplitPlacement {
        SplitPlacement { piece, orientation: form.orientation, x: x as u8, rows, bits: form.bits }
    }

    /// Every part that lies inside `region`, and skips only rows that have a bit in `may_clear`.
    pub(crate) fn all_within<R: Rows>(
        region: R,
        may_clear: u32,
        reach: &Reach,
    ) -> Vec<SplitPlacement> {
        let rows: Vec<u64> = (0..region.length().div_ceil(WIDTH))
            .map(|y| (region >> (WIDTH * y)).low() & FULL_ROW)
            .collect();
        let mut parts = Vec::new();
        for piece in Piece::ALL {
            for form in reach.forms(piece) {
                // The rows chosen so far, and the columns in which the corner can still stand.
                let mut todo = vec![(0u32, FULL_ROW)];
                while let Some((used, columns)) = todo.pop() {
                    let level = used.count_ones() as i32;
                    if level as usize == form.height {
                        parts.extend(
                            columns.bits().map(|x| SplitPlacement::new(piece, form, x, used)),
                        );
                        continue;
                    }
                    for (y, row) in rows
                        .iter()
                        .enumerate()
                        .skip(used.checked_ilog2().map_or(0, |top| top as usize + 1))
                    {
                        let cells = form.cells.iter().filter(|cell| cell.1 == level);
                        let columns = cells.fold(columns, |columns, cell| columns & row >> cell.0);
                        todo.extend((columns != 0).then_some((used | 1 << y, columns)));
                        if used != 0 && may_clear >> y & 1 == 0 {
                            break;
                        }
                    }
                }
            }
        }
        parts
    }

    /// The part that covers these cells of a board with its cleared rows kept, if they are the piece's.
    pub fn covering(piece: Piece, cells: &[Cell], reach: &Reach) -> Option<SplitPlacement> {
        let rows = cells
            .iter()
            .try_fold(0u32, |rows, cell| Some(rows | 1u32.checked_shl(cell.1.try_into().ok()?)?))?;
        let x = cells.iter().map(|cell| cell.0).min()?;
        let closed_up = cells
            .iter()
            .map(|cell| Cell(cell.0 - x, (rows & ((1 << cell.1) - 1)).count_ones() as i32));
        let bits = u64::of_cells(closed_up);
        reach
            .forms(piece)
            .iter()
            .find(|form| form.bits == bits)
            .map(|form| SplitPlacement::new(piece, form, x as usize, rows))
    }

    /// Its cells as bits, on the board with the cleared rows kept.
    pub(crate) fn area<R: Rows>(self) -> R {
        R::of_cells(self.cells())
    }

    /// Its placement once the rows that it skips have cleared, with none below it gone.
    pub fn placement(self) -> Option<Placement> {
        let corner = Cell(self.x.into(), self.rows.trailing_zeros() as i32);
        Placement::covering(
            self.piece,
            &self.bits.cells().map(|cell| cell + corner).collect::<Vec<_>>(),
        )
    }

    /// The same part in a mirror.
    pub fn mirrored(self, reach: &Reach) -> Option<SplitPlacement> {
        let cells: Vec<Cell> =
            self.cells().map(|Cell(x, y)| Cell(WIDTH as i32 - 1 - x, y)).collect();
        SplitPlacement::covering(self.piece.mirrored(), &cells, reach)
    }

    /// The rows between its own, which must clear before it is played.
    #[inline]
    pub(crate) fn skipped_rows(self) -> u32 {
        let span = (2 << self.rows.ilog2()) - (1 << self.rows.trailing_zeros());
        span & !self.rows
    }

    /// The bit index of its corner, once the rows in the mask `cleared` are gone.
    #[inline]
    pub(crate) fn corner_without(self, cleared: u32) -> usize {
        let lowest = self.rows.trailing_zeros();
        let sunk = if cleared == 0 { 0 } else { (cleared & ((1 << lowest) - 1)).count_ones() };
        (lowest - sunk) as usize * WIDTH + usize::from(self.x)
    }

    /// Its cells on the board with the cleared rows kept.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let row = move |y| u64::from(self.rows).bits().nth(y as usize).unwrap_or(0) as i32;
        self.bits.cells().map(move |Cell(x, y)| Cell(x + i32::from(self.x), row(y)))
    }
}
