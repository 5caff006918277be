//! Where each board of a beam came from.

use std::ops::Range;

/// Layers between two sweeps.
const SWEEP_EVERY: usize = 4;

/// A board, as its parent in the layer before and the kind that it adds.
#[derive(Clone, Copy)]
pub(super) struct Birth {
    pub parent: u32,
    pub kind: u16,
}

/// A layer for each cell so far. Within a layer, parents never decrease.
///
/// The layers share one buffer. If each had its own, their shrinking would leave holes in the heap
/// that no limit counts.
#[derive(Default)]
pub(super) struct Ancestry {
    births: Vec<Birth>,
    layers: Vec<Range<usize>>,
}

impl Ancestry {
    pub fn push(&mut self, layer: impl ExactSizeIterator<Item = Birth>) {
        self.layers.push(self.births.len()..self.births.len() + layer.len());
        self.births.reserve_exact(layer.len());
        self.births.extend(layer);
        if self.layers.len().is_multiple_of(SWEEP_EVERY) {
            self.sweep();
            self.close_gaps();
        }
    }

    /// Forgets the boards that have no descendant in the last layer. Most lines soon die out.
    fn sweep(&mut self) {
        for depth in (1..self.layers.len()).rev() {
            let ranges = [depth - 1, depth].map(|at| self.layers[at].clone());
            let [parents, children] = self.births.get_disjoint_mut(ranges).expect("two layers");
            let (mut kept, mut last) = (0, u32::MAX);
            for child in children {
                kept += usize::from(child.parent != last);
                last = child.parent;
                parents[kept - 1] = parents[last as usize];
                child.parent = kept as u32 - 1;
            }
            if kept == parents.len() && self.layers.len() - depth > SWEEP_EVERY {
                return;
            }
            self.layers[depth - 1].end -= parents.len() - kept;
        }
    }

    fn close_gaps(&mut self) {
        let mut end = 0;
        for layer in &mut self.layers {
            if layer.start > end {
                self.births.copy_within(layer.clone(), end);
                *layer = end..end + layer.len();
            }
            end = layer.end;
        }
        self.births.truncate(end);
    }

    pub fn bytes(&self) -> usize {
        self.births.capacity() * size_of::<Birth>()
    }

    /// The kinds on a board of the last layer, in the order of their placing.
    pub fn kinds(&self, mut board: usize) -> Vec<usize> {
        let back = |layer: &Range<usize>| {
            let Birth { parent, kind } = self.births[layer.start + board];
            board = parent as usize;
            usize::from(kind)
        };
        let mut kinds: Vec<usize> = self.layers.iter().rev().map(back).collect();
        kinds.reverse();
        kinds
    }
}
