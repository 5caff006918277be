//! Exact cover, by a sweep that remembers the profiles that failed.

use minolab_search::{Budget, Stop, Table, heap_bytes};
use smallvec::SmallVec;

/// Sets of cells that a piece could lock on.
pub struct Tiles {
    pub cells: Vec<Box<[usize]>>,
    /// For each cell, the tiles that cover it.
    pub over: Vec<Vec<usize>>,
    /// Whether each tile may be used.
    pub live: Vec<bool>,
    /// The greatest distance between two cells of one tile.
    pub span: usize,
}

/// The first uncovered cell, and where the runs of taken cells end, as far as a tile reaches.
type Profile = SmallVec<[u32; 12]>;

impl Tiles {
    /// Disjoint live tiles that cover the cells `wanted`, which are sorted, and no `taken` cell.
    /// They may cover other cells too. `taken` comes back as it was.
    pub fn cover(
        &self,
        wanted: &[usize],
        taken: &mut [bool],
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let mut laid = Vec::new();
        let found = self.sweep(wanted, taken, &mut laid, budget);
        laid.iter().for_each(|&tile| self.mark(tile, taken, false));
        Ok(found?.then_some(laid))
    }

    fn sweep(
        &self,
        wanted: &[usize],
        taken: &mut [bool],
        laid: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        const FAILURES_PER_CHECK: usize = 1 << 12;
        if wanted.is_empty() {
            return Ok(true);
        }
        let span = self.span;
        // For each tile laid and the one to come: the index of its cell, and the tiles tried there.
        let mut choices = vec![(0, 0)];
        let weigh = |profile: &Profile| if profile.spilled() { heap_bytes(profile) } else { 0 };
        let mut failed = Table::with_heap_keys(budget, weigh);
        let profile = |cell: usize, taken: &[bool]| -> Profile {
            let near = cell.saturating_sub(span)..taken.len().min(cell + span + 1);
            let ends = near.filter(|&at| at > 0 && taken[at] != taken[at - 1]);
            let lowest = u32::from(taken[cell.saturating_sub(span)]);
            [cell as u32, lowest].into_iter().chain(ends.map(|at| at as u32)).collect()
        };
        while let Some((index, tried)) = choices.last_mut() {
            let (index, cell) = (*index, wanted[*index]);
            let is_usable = |&tile: &usize| {
                self.live[tile] && self.cells[tile].iter().all(|&cell| !taken[cell])
            };
            if let Some(skipped) = self.over[cell][*tried..].iter().position(is_usable) {
                let tile = self.over[cell][*tried + skipped];
                *tried += skipped + 1;
                self.mark(tile, taken, true);
                laid.push(tile);
                let Some(next) = (index..wanted.len()).find(|&next| !taken[wanted[next]]) else {
                    return Ok(true);
                };
                if failed.is_empty() || !failed.contains(&profile(wanted[next], taken)) {
                    choices.push((next, 0));
                    continue;
                }
            } else {
                let is_new = *tried > 0 && failed.insert(&profile(cell, taken))?;
                if is_new && failed.len().is_multiple_of(FAILURES_PER_CHECK) {
                    budget.check()?;
                }
                choices.pop();
            }
            laid.pop().into_iter().for_each(|tile| self.mark(tile, taken, false));
        }
        Ok(false)
    }

    fn mark(&self, tile: usize, taken: &mut [bool], value: bool) {
        self.cells[tile].iter().for_each(|&cell| taken[cell] = value);
    }
}
