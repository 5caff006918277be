//! Undoing the top row on a board 6 or more wide, in time that is linear in the width.
//!
//! A *slab* is up to four full rows, put back beside the top row. If pieces that each rest on
//! something tile the slab and the row together, they draw the row, and the slab is cleared. A slab
//! under the row is kept from going too soon by a notch at a wall, which a last piece, the *key*,
//! fills.
//!
//! ```text
//! ...+......    + the leftover of the row above
//! .#.#...#..    # the row to draw
//! oooooooooo    o the slab
//! ooooooooKK    K the key
//! oooooooooK
//! ooooo++ooK    + this row's leftover, which the slab is built on
//! ......#...    # the base
//! ```
//!
//! Pieces add 4 cells, so the count seldom comes out even. A run of up to three cells is then *left
//! over* on the base, and is undone with that row. On an even width that cannot be helped. The
//! floor is left bare because the whole picture has the right parity.
//!
//! # Why four free rows are always enough
//!
//! That a board of some height is enough is from Hoogeboom and Kosters, "How to construct Tetris
//! configurations", as is the idea of a platform. The sweep misses no tiling, so it is enough
//! that one exists. Each step below has finitely many cases, and a test runs through them all.
//!
//! 1. Widths 6 and 7 have few rows: each, under each leftover, is undone on each cell of a base.
//! 2. From width 8, any row under any leftover can be built on a *platform*, which is a row with
//!    its only hole at a wall and up to three cells on its other end. Put the hole at a wall that is
//!    three columns clear of the leftover, and take a slab of four rows, the platform among them.
//!    Up to width 11 this is a matter of cases. On a wider board cut a block off the other end: 8
//!    columns if the leftover starts within 5 of that end, and otherwise 5. Every such block can be
//!    tiled, with up to three cells sticking out along the platform. What remains is the same task
//!    on a narrower board: 7 or more wide, or 4 or more with no leftover.
//! 3. On each width, each platform is undone on each cell of a base, and on the floor.
//!
//! No step reaches more than four rows over the stack that it undoes.

mod sweep;

use itertools::Itertools;
use sweep::Sweep;

use crate::shape::Move;
use crate::undo::Undoer;
use crate::well::{Row, Well, columns, count_cells};

/// The most rows in a slab.
pub(super) const THICKEST: usize = 4;
/// Slabs are sure to succeed from this width up.
pub(super) const NARROWEST: usize = 6;

/// What a slab is built on.
#[derive(Clone, Copy, Debug)]
enum Start {
    /// The base alone.
    Bare,
    /// Nothing, or a run of up to three cells that touches the base.
    Leftover,
    /// A run of two to five cells near the pillar. A lone cell is too little to build on both ways.
    Perch,
    /// A row with one hole, at a wall, and up to three cells on its other end.
    Platform,
}

/// The ways down to a leftover, with a slab to each start. The first mostly serves, and the last is
/// of use only near the ceiling.
const ROUTES: [&[Start]; 4] = [
    &[Start::Leftover],
    &[Start::Platform, Start::Leftover],
    &[Start::Platform, Start::Perch, Start::Leftover],
    &[Start::Perch, Start::Leftover],
];

/// The filled column of a stack's top row that is nearest to the middle.
pub(super) fn pillar(well: Well, stack: &[Row]) -> Option<usize> {
    columns(*stack.last()?).min_by_key(|x| x.abs_diff(well.width() / 2))
}

/// What stays on the base, and the moves that lead from it to the rows that were peeled.
pub(super) struct Peeled {
    pub(super) leftover: Vec<Row>,
    pub(super) moves: Vec<Move>,
}

/// The last move of a slab, if it has one, and the rows before that move.
struct Key {
    played: Option<Move>,
    clears: usize,
    rows: Vec<Row>,
}

/// Undoes the rows that lie on one base.
pub(super) struct Slabs {
    well: Well,
    /// The row under them. The floor is a full row.
    base: Row,
    /// The cell of the base that a leftover touches.
    pillar: usize,
    /// The rows between the base and the ceiling.
    room: usize,
    sweep: Sweep,
}

impl Slabs {
    /// For what lies on the stack `below`.
    pub(super) fn on(well: Well, below: &[Row]) -> Slabs {
        Slabs {
            well,
            base: below.last().copied().unwrap_or(well.full_row()),
            pillar: pillar(well, below).unwrap_or(0),
            room: well.height() - below.len(),
            sweep: Sweep::new(well),
        }
    }

    /// Undoes a row and the leftover on it. Every choice is tried, so more cells in the base than
    /// the pillar, or more room, never turn a success into a failure.
    pub(super) fn peel(&mut self, rows: &[Row]) -> Option<Peeled> {
        let is_on_floor = self.base == self.well.full_row();
        let end = Vec::from_iter(is_on_floor.then_some(Start::Bare));
        let direct = is_on_floor.then(|| self.follow(rows, &end)).flatten();
        direct.or_else(|| {
            ROUTES.iter().find_map(|route| self.follow(rows, &[route, &end[..]].concat()))
        })
    }

    /// Leads `rows` back along `route`, by the thinnest slabs first.
    fn follow(&mut self, rows: &[Row], route: &[Start]) -> Option<Peeled> {
        let Some((&start, rest)) = route.split_first().filter(|_| !rows.is_empty()) else {
            return Some(Peeled { leftover: rows.to_vec(), moves: Vec::new() });
        };
        let keys = self.keys(rows);
        (0..=THICKEST.min(self.room.checked_sub(rows.len())?)).find_map(|clears| {
            let cells = count_cells(rows) + clears * self.well.width();
            self.forms(start, cells).iter().find_map(|form| {
                let moves = self.slab(form, &keys, clears)?;
                let mut peeled = self.follow(form, rest)?;
                peeled.moves.extend(moves);
                Some(peeled)
            })
        })
    }

    /// Moves that lead from `start` to the rows that `keys` are for, and clear `clears` rows.
    fn slab(&mut self, start: &[Row], keys: &[Key], clears: usize) -> Option<Vec<Move>> {
        keys.iter().find_map(|key| {
            // The rows that the key does not clear are full before it falls, and may lie anywhere.
            let full = vec![self.well.full_row(); clears.checked_sub(key.clears)?];
            let lowest = key.rows.len().min(1);
            let highest = if full.is_empty() { lowest } else { key.rows.len() };
            let mut moves = (lowest..=highest).find_map(|at| {
                let (under, over) = key.rows.split_at(at);
                self.sweep.tile(self.base, start, &[under, &full, over].concat())
            })?;
            moves.extend(key.played);
            Some(moves)
        })
    }

    /// No key, then each move at a wall that may have cleared rows just under `rows`.
    fn keys(&self, rows: &[Row]) -> Vec<Key> {
        let mut keys = vec![Key { played: None, clears: 0, rows: rows.to_vec() }];
        let walls = 1 | 1 << (self.well.width() - 1);
        let stack = [&[self.base], rows].concat();
        let well = Well::new(self.well.width(), stack.len() + THICKEST).expect("a slab is low");
        Undoer::new(well).for_each(&stack, THICKEST, |undo, earlier| {
            if undo.y() == 1 && undo.clears_its_lowest_rows() && undo.played.columns() & walls != 0
            {
                let rows = earlier[1..].to_vec();
                keys.push(Key { played: Some(undo.played), clears: undo.clears(), rows });
            }
        });
        keys
    }

    /// The forms of `start` that leave whole pieces to make up `cells` cells.
    fn forms(&self, start: Start, cells: usize) -> Vec<Vec<Row>> {
        let (well, width, pillar) = (self.well, self.well.width(), self.pillar);
        let run = |cells: usize, x: usize| ((1 << cells) - 1) << x;
        // Those that cover the pillar, or come within `reach` of it.
        let runs = |cells: usize, reach: usize| {
            let lefts =
                (pillar + 1).saturating_sub(cells + reach)..=(pillar + reach).min(width - cells);
            lefts.map(|x| vec![run(cells, x)]).collect_vec()
        };
        match (start, cells % 4) {
            (Start::Bare | Start::Leftover, 0) => vec![Vec::new()],
            (Start::Bare, _) => Vec::new(),
            (Start::Leftover, cells) => runs(cells, 0),
            (Start::Perch, _) => runs(2 + (cells + 2) % 4, 2),
            (Start::Platform, _) => {
                let mut rows = vec![well.full_row() >> 1, run((cells + 3 * (width - 1)) % 4, 0)];
                rows.retain(|&row| row != 0);
                vec![rows.iter().map(|&row| well.mirrored(row)).collect(), rows]
            }
        }
    }
}

#[cfg(test)]
mod tests;
