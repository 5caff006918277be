//! Tiling a few rows with pieces that fall into place, in one sweep from wall to wall.

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use crate::shape::{LandedMove, Move, SHAPES, falling_order};
use crate::well::{Row, Well, columns};

/// Four columns side by side, the leftmost in the lowest bits.
type Window = u64;
const COLUMN_BITS: usize = 16;
const COLUMN: Window = (1 << COLUMN_BITS) - 1;
const LOWEST_ROW: Window = Window::MAX / COLUMN;
const LAST_COLUMN: usize = 3 * COLUMN_BITS;

/// A depth-first search that remembers the windows that led nowhere. It finds a tiling if there is
/// one, and a column has only so many windows, so the time is linear in the width.
pub(super) struct Sweep {
    well: Well,
    shapes: [Window; SHAPES.len()],
    /// The cells to cover in each column, with four empty columns past the right wall.
    free: Vec<Window>,
    /// For each column, the cells just over a filled one, in the window that starts there.
    held: Vec<Window>,
    /// Those of them that are still held once the full rows under them have gone.
    firm: Vec<Window>,
    tiles: Vec<LandedMove>,
    dead_ends: HashSet<(usize, Window), FixedState>,
}

impl Sweep {
    pub(super) fn new(well: Well) -> Sweep {
        let window = |index: usize| {
            SHAPES[index].cells().fold(0, |window, (x, y)| window | 1 << (x * COLUMN_BITS + y))
        };
        Sweep {
            well,
            shapes: std::array::from_fn(window),
            free: vec![0; well.width() + 4],
            held: vec![0; well.width() + 4],
            firm: vec![0; well.width() + 4],
            tiles: Vec::new(),
            dead_ends: HashSet::default(),
        }
    }

    /// Moves that turn `start` into `rows`, both lying on the row `base`.
    ///
    /// Full rows among `rows` are cleared on the way, and a piece that was to rest on one then meets
    /// the next row down. No row goes while a piece has a cell to add to it, so this matters only
    /// for what lies under a piece's lowest row.
    pub(super) fn tile(&mut self, base: Row, start: &[Row], rows: &[Row]) -> Option<Vec<Move>> {
        let row_at = |y: usize| rows.get(y).copied().unwrap_or(0);
        if start.iter().enumerate().any(|(y, &cells)| cells & !row_at(y) != 0) {
            return None;
        }
        self.free.fill(0);
        self.held.fill(0);
        self.firm.fill(0);
        let (mut below, mut firm) = (base, base);
        for (y, &row) in rows.iter().enumerate() {
            columns(below).for_each(|x| self.held[x] |= 1 << y);
            columns(firm).for_each(|x| self.firm[x] |= 1 << y);
            columns(row ^ start.get(y).unwrap_or(&0)).for_each(|x| self.free[x] |= 1 << y);
            below = row;
            if row != self.well.full_row() {
                firm = row;
            }
        }
        for x in (0..self.well.width()).rev() {
            self.held[x] |= self.held[x + 1] << COLUMN_BITS;
            self.firm[x] |= self.firm[x + 1] << COLUMN_BITS;
        }
        self.tiles.clear();
        self.dead_ends.clear();
        let window = (0..4).fold(0, |window, x| window | self.free[x] << (x * COLUMN_BITS));
        self.cover(0, window).then(|| {
            falling_order(std::mem::take(&mut self.tiles)).iter().map(|tile| tile.played).collect()
        })
    }

    /// Covers all from column `x` on. The depth is at most the pieces of one slab.
    fn cover(&mut self, mut x: usize, mut free: Window) -> bool {
        while free & COLUMN == 0 {
            if x + 1 == self.well.width() {
                return true;
            }
            free = free >> COLUMN_BITS | self.free[x + 4] << LAST_COLUMN;
            x += 1;
        }
        if !self.dead_ends.insert((x, free)) {
            return false;
        }
        for index in 0..SHAPES.len() {
            let shape = self.shapes[index];
            let Some(y) = free.trailing_zeros().checked_sub(shape.trailing_zeros()) else {
                continue;
            };
            let cells = shape << y;
            let holds = self.firm[x] | self.held[x] & !(LOWEST_ROW << y);
            if cells & !free == 0 && cells & !(cells << 1) & holds != 0 {
                self.tiles.push(LandedMove { played: Move::new(index, x), y: y as usize });
                if self.cover(x, free ^ cells) {
                    return true;
                }
                self.tiles.pop();
            }
        }
        false
    }
}
