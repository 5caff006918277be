//! Where a piece can get to.

use std::collections::{BTreeSet, VecDeque};

use hashbrown::HashSet;

use super::Traveller;
use super::moves::{DOWN, LEFT, RIGHT, UP};
use crate::{Cell, Orientation, Position};

/// Cells between the marks of a run: few enough to end a repeated run soon, and enough to be cheap.
const MARK_SPACING: i32 = 64;
/// Most ways out are found among this many.
const USUAL_POSITIONS: usize = 28;

impl Traveller<'_> {
    /// Every set of cells on which the piece can come to rest, by trying each step from above.
    pub fn placements(self) -> BTreeSet<Vec<Cell>> {
        let starts = itertools::iproduct!(Orientation::ALL, 0..self.board.width() as i32)
            .map(|(orientation, x)| Position { orientation, corner: Cell(x, self.sky()) })
            .filter(|&at| self.may_start(at.orientation) && self.fits(at));
        let mut todo: Vec<Position> = starts.collect();
        let mut seen: HashSet<Position> = todo.iter().copied().collect();
        while let Some(at) = todo.pop() {
            let mut steps = vec![self.shifted(at, DOWN)];
            if self.may_steer() {
                steps.extend([self.shifted(at, LEFT), self.shifted(at, RIGHT)]);
                let turns = self.shape.turns().iter().filter(|turn| turn.from == at.orientation);
                steps.extend(turns.map(|turn| self.turned(at, turn)));
            }
            let steps = steps.into_iter().flatten();
            todo.extend(steps.filter(|&to| to.corner.1 <= self.sky() && seen.insert(to)));
        }
        seen.into_iter().filter(|&at| self.rests(at)).map(|at| self.cells(at).collect()).collect()
    }

    /// Whether some start above the stack leads to one of `targets`, which must fit.
    ///
    /// It retraces steps, nearest first. A whole climb or slide also counts as one step, so that on
    /// a huge board it sees little but the way out.
    pub fn can_reach(self, targets: &[Position]) -> bool {
        let mut marks = HashSet::new();
        let is_start = |at: Position| self.is_above_stack(at) && self.may_start(at.orientation);
        if targets.iter().any(|&at| self.far_end(at, UP, &mut marks).is_some_and(is_start)) {
            return true;
        }
        if !self.may_steer() {
            return false;
        }
        let (sky, mut seen) = (self.sky(), HashSet::with_capacity(USUAL_POSITIONS));
        // The other targets wait behind the first one's slides, which are often the way out.
        let mut targets = targets.iter().copied();
        let mut todo = VecDeque::from_iter(targets.next());
        marks.clear();
        while let Some(at) = todo.pop_front() {
            let top = self.far_end(at, UP, &mut marks);
            if top.is_some_and(is_start) {
                return true;
            }
            let [left, right] = [LEFT, RIGHT].map(|by| self.far_end(at, by, &mut marks));
            let steps = [left, right, top, self.shifted(at, UP)].into_iter().flatten();
            for from in steps.chain(self.steers_into(at)).chain(&mut targets) {
                if is_start(from) {
                    return true;
                }
                if from.corner.1 <= sky && seen.insert(from) {
                    todo.push_back(from);
                }
            }
        }
        false
    }

    /// Where repeated shifts end, at an obstacle or clear of the stack. Long runs leave `marks`,
    /// and one that meets an earlier run's gives nothing, as its end is known.
    fn far_end(
        self,
        mut at: Position,
        by: Cell,
        marks: &mut HashSet<(Position, Cell)>,
    ) -> Option<Position> {
        let stack = self.board.stack() as i32;
        while at.corner.1 < stack
            && let Some(next) = self.shifted(at, by)
        {
            at = next;
            if (at.corner.0 + at.corner.1) % MARK_SPACING == 0 && !marks.insert((at, by)) {
                return None;
            }
        }
        Some(at)
    }

    /// The positions from which one shift or turn leads to `at`.
    fn steers_into(self, at: Position) -> impl Iterator<Item = Position> {
        let turns = self.shape.turns().iter().filter(move |turn| turn.to == at.orientation);
        let unturned = turns.flat_map(move |turn| {
            let before = move |&kick| Position { orientation: turn.from, corner: at.corner - kick };
            let leads_here =
                move |&from: &Position| self.fits(from) && self.turned(from, turn) == Some(at);
            turn.kicks.iter().map(before).filter(leads_here)
        });
        unturned.chain(self.shifted(at, LEFT)).chain(self.shifted(at, RIGHT))
    }
}
