//! Where all seven pieces can land in a well, and Hatetris' reply.
//!
//! Pieces never move up, so one pass down the well finds every landing. Each piece has a lane for
//! each turn, with a bit for each column in which its box can be. A shift moves all the pieces, and
//! an exchange of lanes turns them.

use std::array::from_fn;
use std::iter::successors;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use minolab_tetris::Piece;

use crate::game::{Game, WORST_FIRST};
use crate::well::{Landing, Mover, Shape, Well};

/// A box may reach so far past the left wall and the floor.
const MARGIN: usize = 2;
/// The rows of floor, which are enough to stop every box.
const FLOOR: usize = MARGIN + 1;
/// A box's *level* is the row of its bottom, counted from under the floor.
const LEVELS: usize = FLOOR + Game::TALLEST + 1;
const PLACES: u32 = (1 << (Game::WIDEST + 2 * MARGIN)) - 1;

/// A number for each piece and turn. One vector has the even turns, and the other the odd ones.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Lanes([[u32; 16]; 2]);

impl Lanes {
    fn of(mover: &Mover, number: impl Fn(&Shape) -> u32) -> Lanes {
        let lane = |odd: usize, lane: usize| {
            Piece::ALL.get(lane % 8).map_or(0, |&it| number(mover.shape(it, odd + lane / 8 * 2)))
        };
        Lanes(from_fn(|odd| from_fn(|at| lane(odd, at))))
    }

    #[inline(always)]
    fn get(&self, piece: Piece, turns: usize) -> u32 {
        self.0[turns % 2][turns / 2 * 8 + piece as usize]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, odd: usize) -> u32x16<S> {
        u32x16::simd_from(simd, self.0[odd])
    }
}

/// The shapes, lane by lane.
#[derive(Clone, Debug, Default)]
pub struct Stencils {
    /// By row and column of the box: all bits if the shape has that cell.
    cells: [[Lanes; 4]; 4],
    /// By row of the box and its number of cells: 8, shifted right by the first of their columns.
    fillers: [[Lanes; 5]; 4],
    /// The box's rows up to the shape's top.
    tops: Lanes,
    places: Lanes,
}

impl Stencils {
    pub fn new(mover: &Mover) -> Stencils {
        let cell = |x, y| Lanes::of(mover, |it| 0u32.wrapping_sub(it.box_row(y) >> x & 1));
        let filler = |y, cells: usize| {
            Lanes::of(mover, |it| match it.box_row(y) {
                row if row != 0 && row.count_ones() as usize == cells => 8 >> row.trailing_zeros(),
                _ => 0,
            })
        };
        Stencils {
            cells: from_fn(|y| from_fn(|x| cell(x, y))),
            fillers: from_fn(|y| from_fn(|cells| filler(y, cells))),
            tops: Lanes::of(mover, |it| u32::from(it.bottom + it.height)),
            places: Lanes::of(mover, |_| PLACES),
        }
    }
}

/// Some places of the boxes, level by level.
#[derive(Default)]
struct Places {
    columns: [Lanes; LEVELS],
    /// A bit for each level that has any. The columns of the other levels mean nothing.
    levels: Lanes,
}

/// The landings in the well that it has last surveyed.
pub struct Site<'a> {
    mover: &'a Mover,
    resting: Places,
    clearing: Places,
    /// The lowest stack that each shape can leave, counted from under the floor.
    lowest: Lanes,
}

impl<'a> Site<'a> {
    pub fn new(mover: &'a Mover) -> Site<'a> {
        let (resting, clearing, lowest) = Default::default();
        Site { mover, resting, clearing, lowest }
    }

    #[inline(always)]
    pub fn survey<S: Simd>(&mut self, simd: S, well: &Well) {
        let (Mover { stencils, full, height, .. }, stack) = (self.mover, well.stack());
        // The rows between their walls, and the width and the column of a gap that one piece could fill.
        let (mut walled, mut widths, mut columns) = ([u32::MAX; 32], [0; 32], [0; 32]);
        for (at, y) in (FLOOR..32).zip(0..stack + 4) {
            let gap = u32::from(full ^ well.0.get(y).unwrap_or(&0));
            let run = gap >> gap.trailing_zeros();
            let width = if run < 16 && run & (run + 1) == 0 { run.count_ones() } else { 0 };
            (walled[at], widths[at], columns[at]) = (!(gap << MARGIN), width, gap.trailing_zeros());
        }
        let (zero, one) = (u32x16::splat(simd, 0), u32x16::splat(simd, 1));
        let (mut lowest, mut resting_levels, mut clearing_levels) =
            ([!zero; 2], [zero; 2], [zero; 2]);
        // Above the stack, a box can get anywhere.
        let mut level = stack + FLOOR;
        let mut reached = room(simd, stencils, &walled, level);
        while (reached[0] | reached[1]).simd_ne(zero).any_true() {
            let below = room(simd, stencils, &walled, level - 1);
            for odd in 0..2 {
                let (resting, top) =
                    (reached[odd] & !below[odd], stencils.tops.load(simd, odd) + level as u32);
                let inside = top.simd_le((height + FLOOR) as u32).select(resting, zero);
                // The places in which more than 0, 1, 2 and 3 rows clear.
                let mut more = [zero; 4];
                for y in 0..4 {
                    let filler = stencils.fillers[y][widths[level + y] as usize].load(simd, odd);
                    let fills = (filler << columns[level + y]) >> 1 & inside;
                    more = [
                        more[0] | fills,
                        more[1] | more[0] & fills,
                        more[2] | more[1] & fills,
                        more[2] & fills,
                    ];
                }
                let mut left = top.max(u32x16::splat(simd, (stack + FLOOR) as u32));
                for places in more {
                    left -= places.min(one);
                }
                lowest[odd] = resting.simd_ne(zero).select(lowest[odd].min(left), lowest[odd]);
                resting_levels[odd] |= inside.min(one) << level as u32;
                clearing_levels[odd] |= more[0].min(one) << level as u32;
                self.resting.columns[level].0[odd] = inside.into();
                self.clearing.columns[level].0[odd] = more[0].into();
            }
            (reached, level) =
                (spread([reached[0] & below[0], reached[1] & below[1]], below), level - 1);
        }
        for odd in 0..2 {
            self.lowest.0[odd] = lowest[odd].into();
            self.resting.levels.0[odd] = resting_levels[odd].into();
            self.clearing.levels.0[odd] = clearing_levels[odd].into();
        }
    }

    /// Replaces `found` with the piece's landings inside the well, each once.
    #[inline(always)]
    pub fn landings(&self, piece: Piece, found: &mut Vec<Landing>) {
        self.list(&self.resting, piece, found);
    }

    /// The same, but only those that clear a row.
    #[inline(always)]
    pub fn clears(&self, piece: Piece, found: &mut Vec<Landing>) {
        self.list(&self.clearing, piece, found);
    }

    #[inline(always)]
    fn list(&self, places: &Places, piece: Piece, found: &mut Vec<Landing>) {
        let mut known = [[0; Game::TALLEST]; 4];
        found.clear();
        for turns in 0..4 {
            let shape = self.mover.shape(piece, turns);
            for level in bits(places.levels.get(piece, turns)) {
                let columns = places.columns[level].get(piece, turns) << shape.left >> MARGIN;
                let y = level + usize::from(shape.bottom) - FLOOR;
                let known: &mut u16 = &mut known[usize::from(shape.twin)][y];
                for x in bits(columns & !u32::from(*known)) {
                    found.push(Landing::new(piece, shape.twin, x, y));
                }
                *known |= columns as u16;
            }
        }
    }

    /// The lowest stack that the piece can leave, from under the floor.
    #[inline(always)]
    pub fn lowest_stack(&self, piece: Piece) -> u32 {
        (0..4).map(|turns| self.lowest.get(piece, turns)).fold(u32::MAX, u32::min)
    }

    /// What Hatetris deals if no piece can repeat a board.
    #[inline(always)]
    pub fn worst_piece(&self) -> Piece {
        let rank = |at: usize| self.lowest_stack(WORST_FIRST[at]) << 3 | (7 - at as u32);
        WORST_FIRST[7 - ((0..7).map(rank).fold(0, u32::max) & 7) as usize]
    }
}

/// The places in which the boxes fit at this level.
#[inline(always)]
fn room<S: Simd>(simd: S, stencils: &Stencils, walled: &[u32; 32], level: usize) -> [u32x16<S>; 2] {
    let mut room = [stencils.places.load(simd, 0); 2];
    for (y, cells) in stencils.cells.iter().enumerate() {
        let row = u32x16::splat(simd, walled[level + y]);
        for (x, cell) in cells.iter().enumerate() {
            // No shape has a corner of its box.
            if x % 3 != 0 || y % 3 != 0 {
                room[0] &= !(row >> x as u32 & cell.load(simd, 0));
                room[1] &= !(row >> x as u32 & cell.load(simd, 1));
            }
        }
    }
    room
}

/// Every place in `room` to which the boxes can move and turn.
#[inline(always)]
fn spread<S: Simd>([mut even, mut odd]: [u32x16<S>; 2], room: [u32x16<S>; 2]) -> [u32x16<S>; 2] {
    loop {
        let before = [even, odd];
        // Most need no more than this, and a loop that ends at once is foreseen.
        for _ in 0..2 {
            let (first, third) = odd.split();
            even = room[0] & (even | even << 1 | even >> 1 | third.combine(first));
            odd = room[1] & (odd | odd << 1 | odd >> 1 | even);
        }
        let missed = (room[0] ^ even) | (room[1] ^ odd);
        let gained = (before[0] ^ even) | (before[1] ^ odd);
        if missed.simd_eq(0).all_true() | gained.simd_eq(0).all_true() {
            return [even, odd];
        }
    }
}

#[inline(always)]
fn bits(set: u32) -> impl Iterator<Item = usize> {
    let sets = successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    sets.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}
