//! Undoing the top row on a board of any width, in time that grows only with the width.
//!
//! Put back a slab of full rows next to the top row, by undoing a few moves that clear. If all that
//! then stands from there up can be tiled by pieces that each rest on something, those pieces can be
//! lifted out with no more clears. A slab a few rows thick often can, and the tiling is one sweep
//! from the left wall to the right.
//!
//! On an even width no slab can mend a row's parity. Up to three of its cells are then left over,
//! on top of a cell of the row below, and go with that row.

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use minolab_search::Dice;

use crate::shape::{LandedMove, Move, SHAPES, falling_order};
use crate::undo::Undoer;
use crate::well::{Row, Well, columns, count_cells};

/// The cells of one column. Bit 0 is the row that the slab stands on.
type Column = u32;
/// The most rows to tile, which leaves a piece room to overhang within a [`Column`].
const THICKEST: usize = 24;
/// The steps that one tiling may take, for each column.
const STEPS_PER_COLUMN: u64 = 300;
/// The slab may be a row thicker after each this many tries, and is thin again after a cycle.
const TRIES_PER_ROW: usize = 8;
const TRIES_PER_CYCLE: usize = 9 * TRIES_PER_ROW;

/// A lower stack, and the moves that lead from it to the one that was peeled.
pub(super) struct Peeled {
    pub(super) lower: Vec<Row>,
    pub(super) moves: Vec<Move>,
}

/// Tries slabs, chosen by chance but the same on every run, for the top of one stack.
pub(super) struct Slabs<'a> {
    well: Well,
    stack: &'a [Row],
    /// The lowest row that must go.
    lowest: usize,
    undoer: Undoer,
    dice: Dice,
    tries: usize,
    pub(super) steps: u64,
}

impl<'a> Slabs<'a> {
    pub(super) fn new(well: Well, stack: &'a [Row], lowest: usize) -> Slabs<'a> {
        let (undoer, dice) = (Undoer::new(well.capped(lowest + THICKEST)), Dice::new(0));
        Slabs { well, stack, lowest, undoer, dice, tries: 0, steps: 0 }
    }

    pub(super) fn next_try(&mut self) -> Option<Peeled> {
        self.tries += 1;
        self.steps += 1;
        let spare =
            |clears| (count_cells(&self.stack[self.lowest..]) + clears * self.well.width()) % 4;
        let most_clears = self.tries % TRIES_PER_CYCLE / TRIES_PER_ROW;
        let clears =
            (0..=most_clears).rfind(|&clears| spare(clears) < 4 / self.well.clear_step())?;
        let spare = spare(clears);

        let Peeled { lower: mut stack, moves: clearing } = self.put_back(clears)?;
        let leftover = self.leftover(&stack, spare)?;
        let mut sweep = Sweep::new(self.well, &stack, self.lowest, leftover);
        let is_tiled = sweep.cover(0);
        self.steps += sweep.steps;
        is_tiled.then(|| {
            stack.truncate(self.lowest);
            stack.extend((leftover != 0).then_some(leftover));
            let tiles = falling_order(sweep.tiles).into_iter().map(|tile| tile.played);
            Peeled { lower: stack, moves: tiles.chain(clearing).collect() }
        })
    }

    /// Undoes moves that cleared `clears` rows in all.
    fn put_back(&mut self, mut clears: usize) -> Option<Peeled> {
        let (mut stack, mut moves) = (self.stack.to_vec(), Vec::new());
        while clears > 0 {
            let mut undos = Vec::new();
            self.undoer.for_each(&stack, clears, |undo, _| undos.push(undo));
            self.steps += undos.len() as u64;
            undos.retain(|undo| undo.y() >= self.lowest && undo.clears() > 0);
            // A notch in the middle cuts off all of the slab that has nothing under it.
            if self.dice.below(3) > 0 {
                let walls = 1 | 1 << (self.well.width() - 1);
                undos.retain(|undo| undo.played.columns() & walls != 0);
            }
            // Each piece taken out makes the slab harder to tile, so favour those that clear most.
            let drawn = (0..undos.len().min(8)).map(|_| self.dice.pick(&undos));
            let undo = drawn.max_by_key(|undo| undo.clears())?;
            undo.write(self.well, &std::mem::take(&mut stack), &mut stack);
            moves.insert(0, undo.played);
            clears -= undo.clears();
        }
        Some(Peeled { lower: stack, moves })
    }

    /// A run of `cells` cells of the lowest row that touches the row below.
    fn leftover(&mut self, stack: &[Row], cells: usize) -> Option<Row> {
        if cells == 0 {
            return Some(0);
        }
        let (row, below) = (*stack.get(self.lowest)?, stack[self.lowest.checked_sub(1)?]);
        let runs = (0..=self.well.width() - cells).map(|x| ((1 << cells) - 1) << x);
        let runs: Vec<Row> = runs.filter(|run| run & !row == 0 && run & below != 0).collect();
        (!runs.is_empty()).then(|| self.dice.pick(&runs))
    }
}

/// A depth-first tiling, column by column, that remembers the frontiers that led nowhere.
struct Sweep {
    /// Each shape as columns.
    shapes: [[Column; 4]; SHAPES.len()],
    /// All that a piece can rest on, with three empty columns past the right wall.
    solid: Vec<Column>,
    free: Vec<Column>,
    tiles: Vec<LandedMove>,
    dead_ends: HashSet<(usize, [Column; 4]), FixedState>,
    steps: u64,
}

impl Sweep {
    fn new(well: Well, stack: &[Row], lowest: usize, leftover: Row) -> Sweep {
        let mut solid = vec![0; well.width() + 3];
        let rows = std::iter::once(well.full_row()).chain(stack.iter().copied()).skip(lowest);
        for (y, row) in rows.enumerate() {
            columns(row).for_each(|x| solid[x] |= 1 << y);
        }
        let mut free: Vec<Column> = solid.iter().map(|column| column & !1).collect();
        columns(leftover).for_each(|x| free[x] &= !0b10);
        let shapes = SHAPES.each_ref().map(|shape| {
            let mut cells = [0; 4];
            shape.cells().for_each(|(x, y)| cells[x] |= 1 << y);
            cells
        });
        Sweep { shapes, solid, free, tiles: Vec::new(), dead_ends: HashSet::default(), steps: 0 }
    }

    /// Covers all from column `x` on. The depth is at most the pieces of one slab.
    fn cover(&mut self, x: usize) -> bool {
        let Some(x) = (x..self.free.len()).find(|&x| self.free[x] != 0) else { return true };
        let frontier: [Column; 4] = std::array::from_fn(|dx| self.free[x + dx]);
        self.steps += 1;
        if self.steps > STEPS_PER_COLUMN * self.free.len() as u64
            || !self.dead_ends.insert((x, frontier))
        {
            return false;
        }
        let first = frontier[0].trailing_zeros();
        for (index, shape) in self.shapes.into_iter().enumerate() {
            let Some(y) = first.checked_sub(shape[0].trailing_zeros()) else { continue };
            let cells = shape.map(|column| column << y);
            let fits = (0..4).all(|dx| cells[dx] & !frontier[dx] == 0);
            if fits && (0..4).any(|dx| cells[dx] >> 1 & self.solid[x + dx] & !cells[dx] != 0) {
                (0..4).for_each(|dx| self.free[x + dx] &= !cells[dx]);
                self.tiles.push(LandedMove { played: Move::new(index, x), y: y as usize });
                if self.cover(x) {
                    return true;
                }
                self.tiles.pop();
                self.free[x..x + 4].copy_from_slice(&frontier);
            }
        }
        false
    }
}
