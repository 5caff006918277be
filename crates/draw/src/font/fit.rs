//! The search that fits a stack of the seven tetrominoes to an outline.
//!
//! It goes through the cells from the floor up, and leaves each empty or gives it to a piece. The
//! number of wrong cells allowed rises from zero, so the first fits found are the best there are.

use std::collections::BTreeMap;

use minolab_search::{Budget, Meter, Stop};
use minolab_tetris::{Cell, Piece};

use super::glyph::{Cells, FLOOR, GLYPH_CELLS, STRIDE};
use super::{Glyph, Outline};
use crate::shape::{LandedMove, Move, falling_order};

/// A landed move, with its cells as bits of the glyph.
#[derive(Clone, Copy)]
struct Tile {
    landed: LandedMove,
    piece: Piece,
    cells: Cells,
}

impl Tile {
    fn rests_in(&self, stack: Cells) -> bool {
        self.cells & FLOOR != 0 || self.cells >> STRIDE & stack & !self.cells != 0
    }
}

/// A glyph, and how far it is from its outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    pub glyph: Glyph,
    /// Wanted cells that it leaves empty, plus unwanted ones that it fills.
    pub wrong_cells: u32,
}

/// Up to `count` stacks of different silhouettes: the fewest wrong cells first, then the smoothest
/// edge. If a limit ends the search, these are the best so far.
pub fn fit(outline: &Outline, count: usize, budget: &Budget) -> Vec<Fit> {
    let mut fitter = Fitter {
        outline,
        count,
        tiles: tiles(outline),
        chosen: Vec::new(),
        best: BTreeMap::new(),
        meter: budget.meter(),
    };
    for allowed in 0..=outline.wanted.count_ones() + outline.cells {
        budget.note(format!("{allowed} wrong cells"));
        if fitter.extend(outline.frame(), 0, allowed).is_err() || fitter.best.len() == count {
            break;
        }
    }
    let best = fitter.best.into_iter();
    best.map(|((wrong_cells, ..), pieces)| Fit { glyph: stack_up(&pieces), wrong_cells }).collect()
}

/// For each cell, the tiles that start there.
fn tiles(outline: &Outline) -> Vec<Vec<Tile>> {
    let mut starting_at = vec![Vec::new(); Cells::BITS as usize];
    for played in Move::all(outline.width) {
        for y in 0..=Glyph::HEIGHT - played.shape().height {
            let (landed, piece) = (LandedMove { played, y }, played.shape().piece());
            let cells: Cells = landed.cells().map(|(x, y)| 1 << (y * STRIDE + x)).sum();
            if cells & cells << STRIDE & outline.seams == 0 {
                starting_at[cells.trailing_zeros() as usize].push(Tile { landed, piece, cells });
            }
        }
    }
    starting_at
}

struct Fitter<'a> {
    outline: &'a Outline,
    count: usize,
    tiles: Vec<Vec<Tile>>,
    chosen: Vec<Tile>,
    /// By wrong cells, length of edge and silhouette.
    best: BTreeMap<(u32, u32, Cells), Vec<Tile>>,
    meter: Meter<'a>,
}

impl Fitter<'_> {
    /// Decides the first cell of `open`, with `slack` more wrong cells allowed.
    fn extend(&mut self, mut open: Cells, stack: Cells, mut slack: u32) -> Result<(), Stop> {
        let Outline { wanted, optional, .. } = *self.outline;
        let unwanted = !(wanted | optional);
        let to_place = self.outline.cells - stack.count_ones();
        if to_place == 0 {
            // Fits with less wrong were kept in an earlier pass.
            if (open & wanted).count_ones() == slack {
                self.keep(stack);
            }
            return Ok(());
        }
        while open != 0 {
            self.meter.tick()?;
            let must_miss = (open & wanted).count_ones().saturating_sub(to_place);
            let must_stray = to_place.saturating_sub((open & !unwanted).count_ones());
            if must_miss + must_stray > slack {
                break;
            }
            let cell = open.trailing_zeros() as usize;
            for index in 0..self.tiles[cell].len() {
                let next = self.tiles[cell][index];
                let strays = (next.cells & unwanted).count_ones();
                let is_used = |used: &Tile| used.piece == next.piece;
                if next.cells & !open == 0
                    && strays <= slack
                    && next.rests_in(stack | open)
                    && (self.outline.may_repeat_pieces || !self.chosen.iter().any(is_used))
                {
                    self.chosen.push(next);
                    self.extend(open & !next.cells, stack | next.cells, slack - strays)?;
                    self.chosen.pop();
                }
            }
            let Some(less) = slack.checked_sub((wanted >> cell & 1) as u32) else { break };
            (open, slack) = (open & (open - 1), less);
        }
        Ok(())
    }

    fn keep(&mut self, stack: Cells) {
        let reaches_top = stack >> (STRIDE * (Glyph::HEIGHT - 1)) != 0;
        let is_punctuation = self.outline.cells < GLYPH_CELLS;
        if (reaches_top || is_punctuation) && self.chosen.iter().all(|piece| piece.rests_in(stack))
        {
            let Outline { wanted, optional, .. } = *self.outline;
            let wrong = ((stack ^ wanted) & !optional).count_ones();
            let joints = (stack & stack >> 1).count_ones() + (stack & stack >> STRIDE).count_ones();
            let edge = 4 * self.outline.cells - 2 * joints;
            self.best.entry((wrong, edge, stack)).or_insert_with(|| self.chosen.clone());
            if self.best.len() > self.count {
                self.best.pop_last();
            }
        }
    }
}

/// Puts the pieces in an order in which they fall into place, and moves them to the left wall.
fn stack_up(pieces: &[Tile]) -> Glyph {
    let landings = falling_order(pieces.iter().map(|piece| piece.landed).collect());
    let columns = || landings.iter().flat_map(|landed| landed.cells()).map(|(x, _)| x);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let play = |LandedMove { played, y }: &LandedMove| {
        played.shape().at(Cell((played.column() - left) as i32, *y as i32))
    };
    Glyph::new(right - left + 1, landings.iter().map(play).collect())
        .expect("the plain checker refuses a fitted glyph")
}
