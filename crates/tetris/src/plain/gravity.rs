//! Where a piece can get to at 20G.

use hashbrown::HashSet;

use super::Traveller;
use super::moves::{DOWN, LEFT, RIGHT};
use crate::{Orientation, Position};

impl Traveller<'_> {
    /// Every position of a piece that starts as drawn in the middle, and falls as far as it can
    /// then and after each shift and turn.
    pub fn positions_at_20g(self) -> HashSet<Position> {
        let (mut todo, mut seen) = (Vec::from_iter(self.start(Orientation::North)), HashSet::new());
        while let Some(at) = todo.pop() {
            let at = self.slid(at, DOWN);
            if seen.insert(at) {
                let turns = self.shape.turns().iter().filter(|turn| turn.from == at.orientation);
                todo.extend(turns.filter_map(|turn| self.turned(at, turn)));
                todo.extend([LEFT, RIGHT].into_iter().filter_map(|by| self.shifted(at, by)));
            }
        }
        seen
    }
}
