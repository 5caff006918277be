//! The flood fill for boards of any size. A value holds one column of each of several boards.
//!
//! Here bit 0 is the *top* row of a window that reaches above the stack. Falling is then the
//! direction in which an addition carries, so a piece drops any distance in three operations.
//!
//! No closure touches a value, on purpose: one that is not inlined loses the vector instructions.

use std::ops::Range;

use super::Mover;
use crate::Cell;

/// Cells tested between two questions whether to go on.
const CELLS_PER_LOOK: usize = 4096;

/// One column from each of some boards.
pub trait Lanes: Clone {
    #[must_use]
    fn and(&self, other: &Self) -> Self;
    #[must_use]
    fn or(&self, other: &Self) -> Self;
    #[must_use]
    fn without(&self, other: &Self) -> Self;
    #[must_use]
    fn plus(&self, other: &Self) -> Self;
    /// Towards the high bits.
    #[must_use]
    fn shl(&self, bits: usize) -> Self;
    #[must_use]
    fn shr(&self, bits: usize) -> Self;
    fn is_zero(&self) -> bool;
}

/// The corner positions of one orientation in one column.
#[derive(Clone)]
struct Spot<L> {
    free: L,
    reached: L,
    /// The reached positions from which every turn has been tried.
    turned: L,
}

/// Working space, kept from one batch of boards to the next.
pub struct Flood<L> {
    planes: [Vec<Spot<L>>; 4],
    /// For each column, the positions whose turn has not yet found a kick that fits.
    waiting: Vec<L>,
    /// Upside-down columns, which the caller fills before [`Flood::begin`].
    pub columns: Vec<L>,
}

impl<L: Lanes> Flood<L> {
    pub fn new() -> Flood<L> {
        Flood { planes: Default::default(), waiting: Vec::new(), columns: Vec::new() }
    }

    /// Drops straight and slides once each way. `window` has a bit for each row.
    ///
    /// On most boards that reaches every resting position. Those on which it does not come back
    /// with bits set, and need [`Flood::finish`]. Once `go_on` says no, the results of both mean nothing.
    #[inline(always)]
    pub fn begin(&mut self, mover: &Mover, window: &L, go_on: &impl Fn() -> bool) -> L {
        let (nothing, top) = (window.without(window), window.without(&window.shl(1)));
        let mut missed = nothing.clone();
        for (index, (plane, state)) in self.planes.iter_mut().zip(&mover.states).enumerate() {
            let span = if state.twin == index { state.span } else { 0 };
            plane.resize(
                span,
                Spot { free: nothing.clone(), reached: nothing.clone(), turned: nothing.clone() },
            );
            match state.cells.as_array::<4>() {
                // The same code, but with a known length its loop over the cells unrolls.
                Some(cells) => find_free(plane, &self.columns, cells, window, go_on),
                None => find_free(plane, &self.columns, &state.cells, window, go_on),
            }
            let mut beside = nothing.clone();
            for spot in plane.iter_mut() {
                spot.reached = fall(&beside.and(&spot.free).or(&top), &spot.free);
                if mover.steers {
                    beside = spot.reached.clone();
                }
            }
            if mover.steers {
                for spot in plane.iter_mut().rev() {
                    beside = fall(&beside.and(&spot.free).or(&spot.reached), &spot.free);
                    missed = missed.or(&spot.free.without(&spot.free.shr(1).or(&beside)));
                    spot.reached = beside.clone();
                }
            }
        }
        missed
    }

    /// Turns and slides until nothing new is reached, or every resting position is.
    #[inline(always)]
    pub fn finish(&mut self, mover: &Mover, window: &L, go_on: &impl Fn() -> bool) {
        let nothing = window.without(window);
        for (index, state) in mover.states.iter().enumerate() {
            for spot in &mut self.planes[index] {
                spot.turned = nothing.clone();
            }
            if let Ok([plane, twin]) = self.planes.get_disjoint_mut([index, state.twin]) {
                plane.extend_from_slice(&twin[..state.span]);
            }
        }
        loop {
            let mut is_settled = true;
            for from in 0..4 {
                let plane = &mut self.planes[from];
                if fresh_columns(plane).is_empty() {
                    continue;
                }
                is_settled = false;
                sweep(plane.iter_mut(), &nothing);
                while !sweep(plane.iter_mut().rev(), &nothing).is_zero()
                    && !sweep(plane.iter_mut(), &nothing).is_zero()
                {}
                let fresh = fresh_columns(plane);
                for turn in mover.turns.iter().filter(|turn| turn.from as usize == from) {
                    if let Ok([from, to]) = self.planes.get_disjoint_mut([from, turn.to as usize]) {
                        make_turn(from, fresh.clone(), &turn.kicks, to, &mut self.waiting);
                    }
                }
                for spot in &mut self.planes[from][fresh] {
                    spot.turned = spot.reached.clone();
                }
            }
            if is_settled || !go_on() || self.missed_rests(mover, &nothing).is_zero() {
                return;
            }
        }
    }

    /// The reached resting corners in column `x` of orientation `state`, and of its twins.
    #[inline(always)]
    pub fn resting(&self, mover: &Mover, state: usize, x: usize) -> L {
        self.reached(mover, state, x).without(&self.planes[state][x].free.shr(1))
    }

    #[inline(always)]
    fn reached(&self, mover: &Mover, state: usize, x: usize) -> L {
        let mut reached = self.planes[state][x].reached.clone();
        for &other in &mover.states[state].others {
            if let Some(spot) = self.planes[other].get(x) {
                reached = reached.or(&spot.reached);
            }
        }
        reached
    }

    #[inline(always)]
    fn missed_rests(&self, mover: &Mover, nothing: &L) -> L {
        let mut missed = nothing.clone();
        for (state, plane) in self.planes.iter().enumerate() {
            if mover.states[state].twin == state {
                for (x, spot) in plane.iter().enumerate() {
                    let rests = spot.free.without(&spot.free.shr(1));
                    missed = missed.or(&rests.without(&self.reached(mover, state, x)));
                }
            }
        }
        missed
    }
}

#[inline(always)]
fn find_free<L: Lanes>(
    plane: &mut [Spot<L>],
    columns: &[L],
    cells: &[Cell],
    window: &L,
    go_on: &impl Fn() -> bool,
) {
    for (x, spot) in plane.iter_mut().enumerate() {
        if (x * cells.len()) % CELLS_PER_LOOK < cells.len() && !go_on() {
            return;
        }
        let mut free = window.clone();
        for cell in cells {
            free = free.without(&columns[x + cell.0 as usize].shl(cell.1 as usize));
        }
        spot.free = free;
    }
}

/// From the first to the last column with a position whose turns have not been tried.
#[inline(always)]
fn fresh_columns<L: Lanes>(plane: &[Spot<L>]) -> Range<usize> {
    let (mut start, mut end) = (usize::MAX, 0);
    for (x, spot) in plane.iter().enumerate() {
        if !spot.reached.without(&spot.turned).is_zero() {
            (start, end) = (start.min(x), x + 1);
        }
    }
    start..end
}

/// Tries a turn from the `fresh` columns.
#[inline(always)]
fn make_turn<L: Lanes>(
    from: &[Spot<L>],
    fresh: Range<usize>,
    kicks: &[Cell],
    to: &mut [Spot<L>],
    waiting: &mut Vec<L>,
) {
    waiting.clear();
    for spot in &from[fresh.clone()] {
        waiting.push(spot.reached.clone());
    }
    for &offset in kicks {
        kick(waiting, fresh.start, offset, to);
    }
}

/// A kick takes the positions for which it fits, and leaves the rest to the next. `waiting` begins
/// at column `start`.
#[inline(always)]
fn kick<L: Lanes>(waiting: &mut [L], start: usize, offset: Cell, plane: &mut [Spot<L>]) {
    let (first, rows) = (start as i32 + offset.0, offset.1.unsigned_abs() as usize);
    let waiting = waiting.get_mut((-first).max(0) as usize..).unwrap_or_default();
    let pairs = waiting.iter_mut().zip(plane.get_mut(first.max(0) as usize..).unwrap_or_default());
    if offset.1 >= 0 {
        for (waiting, spot) in pairs {
            // What leaves the top of the window has landed in open sky, and waits no longer.
            let moved = waiting.shr(rows);
            *waiting = moved.without(&spot.free).shl(rows);
            spot.reached = spot.reached.or(&moved.and(&spot.free));
        }
    } else {
        for (waiting, spot) in pairs {
            let moved = waiting.shl(rows);
            *waiting = waiting.without(&spot.free.shr(rows));
            spot.reached = spot.reached.or(&moved.and(&spot.free));
        }
    }
}

/// `seeds`, which are free, and the free runs under them.
#[inline(always)]
fn fall<L: Lanes>(seeds: &L, free: &L) -> L {
    free.without(&free.plus(seeds)).or(seeds)
}

/// Shifts and drops in one pass across the board. Returns the rows in which anything was gained.
#[inline(always)]
fn sweep<'a, L: Lanes + 'a>(spots: impl Iterator<Item = &'a mut Spot<L>>, nothing: &L) -> L {
    let (mut beside, mut gained) = (nothing.clone(), nothing.clone());
    for spot in spots {
        beside = fall(&beside.and(&spot.free).or(&spot.reached), &spot.free);
        gained = gained.or(&beside.without(&spot.reached));
        spot.reached = beside.clone();
    }
    gained
}
