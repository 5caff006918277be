//! A quick part of the fill test, for a search that meets the same tiles on board after board.
//!
//! If a tile shuts off or strands some cells of the first board, it does so on every later one,
//! since cells are only added. So that is worked out once for each tile, and cached.

use itertools::Itertools;
use minolab_search::{Budget, Stop};

use super::{NEARBY_CELLS, Nogoods, Region};

impl Region {
    /// Whether the last board tested might survive `tile`: the tile shuts off no open cell by
    /// itself, and the cells around it have a cover. This needs no flood of the new board.
    pub(crate) fn may_take(&mut self, tile: usize, budget: &Budget) -> Result<bool, Stop> {
        if self.is_known_to_kill(tile) {
            return Ok(false);
        }
        self.set(tile, true);
        let cells = &self.tiles.cells[tile];
        let near = self.around(cells, cells.len() + NEARBY_CELLS);
        let cover = self.tiles.cover(&near, &mut self.filled, budget);
        self.set(tile, false);
        if cover?.is_none() {
            if self.nogoods[tile].conflict.is_none() {
                let is_conflict = self.is_conflict(tile, &near, budget)?;
                self.nogoods[tile].conflict = Some(if is_conflict { near } else { Vec::new() });
            }
            return Ok(false);
        }
        if self.nogoods[tile].shut_off.is_none() {
            budget.check()?;
            self.nogoods[tile].shut_off = Some(self.cells_shut_off_by(tile));
        }
        Ok(!self.is_known_to_kill(tile))
    }

    fn is_known_to_kill(&self, tile: usize) -> bool {
        let Nogoods { shut_off, conflict } = &self.nogoods[tile];
        let is_open = |&cell: &usize| self.is_open(cell);
        shut_off.iter().flatten().any(is_open)
            || conflict
                .as_ref()
                .is_some_and(|conflict| !conflict.is_empty() && conflict.iter().all(is_open))
    }

    /// The filled cells, if `tile` alone is added to the first board.
    fn alone(&self, tile: usize) -> Vec<bool> {
        let mut filled = vec![false; self.frame.area()];
        self.tiles.cells[tile].iter().for_each(|&cell| filled[cell] = true);
        filled
    }

    fn is_conflict(&mut self, tile: usize, cells: &[usize], budget: &Budget) -> Result<bool, Stop> {
        let live = std::mem::replace(&mut self.tiles.live, vec![true; self.tiles.cells.len()]);
        let cover = self.tiles.cover(cells, &mut self.alone(tile), budget);
        self.tiles.live = live;
        Ok(cover?.is_none())
    }

    fn cells_shut_off_by(&self, tile: usize) -> Vec<usize> {
        let filled = self.alone(tile);
        let mut is_reachable = filled.clone();
        for kind in &self.kinds {
            kind.flood(&filled, |reached| {
                self.tiles.cells[reached].iter().for_each(|&cell| is_reachable[cell] = true);
            });
        }
        let unreachable =
            (0..is_reachable.len()).filter(|&cell| self.required[cell] && !is_reachable[cell]);
        let origin = self.tiles.cells[tile][0];
        unreachable.k_smallest_by_key(NEARBY_CELLS, |cell| cell.abs_diff(origin)).collect()
    }
}
