//! Moves played backwards: put back the rows that a piece cleared, then lift it out.
//!
//! ```text
//! ..#......        ..#......        ..#......
//! .#.......   ->   #####LLL#   ->   #####...#
//!                  .#...L...        .#.......
//! ```
//!
//! Searching from the picture to the empty board gives every picture the same goal.

use std::sync::LazyLock;

use crate::shape::{Move, SHAPES, Shape};
use crate::well::{Above, Row, Well, columns};

/// One way in which the last move may have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Undo {
    pub(crate) played: Move,
    y: u8,
    /// Bit `i` is set if the piece's row `i` was cleared.
    cleared: u8,
}

impl Undo {
    /// The piece's lowest row. The stack under it is unchanged.
    pub(crate) fn y(self) -> usize {
        self.y.into()
    }

    pub(crate) fn clears(self) -> usize {
        self.cleared.count_ones() as usize
    }

    /// Whether it cleared a row, and none over one that stayed.
    pub(crate) fn clears_its_lowest_rows(self) -> bool {
        self.cleared != 0 && (self.cleared + 1).is_power_of_two()
    }

    /// Appends the stack as it was before the move.
    pub(crate) fn write(self, well: Well, stack: &[Row], out: &mut Vec<Row>) {
        let start = out.len();
        out.extend(&stack[..self.y()]);
        out.resize(start + stack.len() + self.clears(), 0);
        let height = self.write_top(well, stack, &mut out[start..]);
        out.truncate(start + height.expect("only legal undos are made"));
    }

    fn rests_on(self, earlier: &[Row]) -> bool {
        self.played.shape().underside().any(|(x, y)| match (self.y() + y).checked_sub(1) {
            Some(y) => earlier.get(y).is_some_and(|row| row >> (self.played.column() + x) & 1 == 1),
            None => true,
        })
    }

    /// Writes the earlier stack from row `y` up and returns its height, unless it would have an
    /// empty row under a filled one.
    #[inline(always)]
    fn write_top(self, well: Well, stack: &[Row], out: &mut [Row]) -> Option<usize> {
        let shape = self.played.shape();
        let (mut from, mut height, mut filled) = (self.y(), self.y(), self.y());
        for (i, cells) in shape.rows[..shape.height].iter().enumerate() {
            let was_cleared = self.cleared >> i & 1 == 1;
            let row = if was_cleared { Some(well.full_row()) } else { stack.get(from).copied() };
            let Some(row) = row else { break };
            from += usize::from(!was_cleared);
            let rest = row ^ cells << self.played.column();
            out[self.y() + i] = rest;
            if rest != 0 {
                (height, filled) = (self.y() + i + 1, filled + 1);
            }
        }
        for (i, &row) in stack[from..].iter().enumerate() {
            let y = self.y() + shape.height + i;
            (out[y], height, filled) = (row, y + 1, filled + 1);
        }
        (filled == height).then_some(height)
    }
}

/// What the tests of a [`Pattern`] can ask of one level of the stack. Each is a set of columns.
type Level = [Row; 4];
/// Any column will do.
const ANY: usize = 0;
const FILLED: usize = 1;
/// Filled, with nothing higher up.
const TOPMOST: usize = 2;
/// Empty from here up.
const OPEN: usize = 3;
/// The levels that a piece can touch or rest on.
const REACH: usize = 5;

/// A question about column `x + dx`, at a level counted from the row under the piece.
#[derive(Clone, Copy)]
struct Test {
    slot: u8,
    dx: u8,
}

impl Test {
    fn new(level: usize, property: usize, dx: usize) -> Test {
        Test { slot: (4 * level + property) as u8, dx: dx as u8 }
    }

    #[inline(always)]
    fn columns(self, levels: &[Level]) -> Row {
        levels.as_flattened()[usize::from(self.slot)] >> self.dx
    }
}

/// A shape with a choice of rows that it cleared, as tests that run on all columns at once.
struct Pattern {
    cleared: u8,
    /// The piece's rows that stayed, under the highest that it cleared.
    kept_below: u8,
    /// All must hold: each cell is there, and the piece had open sky.
    cells: [Test; 4],
    /// One must hold: the piece had something to rest on.
    supports: [Test; 4],
}

impl Pattern {
    fn all(shape: &Shape) -> Vec<Pattern> {
        // A full row over one of the piece's columns would have kept the piece out.
        let tops = shape.cells().filter(|&(x, y)| !shape.has(x, y + 1));
        let clearable = tops.map(|(_, y)| y + 1).min().unwrap_or(0);
        let mut patterns: Vec<_> =
            (0..1 << clearable).map(|set| Pattern::new(shape, set)).collect();
        patterns.sort_by_key(|pattern| pattern.cleared.count_ones());
        patterns
    }

    fn new(shape: &Shape, cleared: u8) -> Pattern {
        let was_cleared = |y: usize| cleared >> y & 1 == 1;
        let level = |y: usize| 1 + (0..y).filter(|&below| !was_cleared(below)).count();
        let cells = shape.cells().map(|(x, y)| match (was_cleared(y), shape.has(x, y + 1)) {
            (false, true) => Test::new(level(y), FILLED, x),
            (false, false) => Test::new(level(y), TOPMOST, x),
            (true, true) => Test::new(level(y), ANY, x),
            (true, false) => Test::new(level(y), OPEN, x),
        });
        let supports = shape.underside().map(|(x, y)| {
            let on_cleared_row = y > 0 && was_cleared(y - 1);
            Test::new(level(y) - 1, if on_cleared_row { ANY } else { FILLED }, x)
        });
        let four = |tests: Vec<Test>| std::array::from_fn(|i| tests[i % tests.len()]);
        let kept_below = cleared.checked_ilog2().map_or(0, |top| level(top as usize) as u8 - 1);
        let (cells, supports) = (four(cells.collect()), four(supports.collect()));
        Pattern { cleared, kept_below, cells, supports }
    }
}

static PATTERNS: LazyLock<Vec<Vec<Pattern>>> =
    LazyLock::new(|| SHAPES.iter().map(Pattern::all).collect());

/// Lists the undos of one stack after another, reusing its buffers.
pub(crate) struct Undoer {
    well: Well,
    /// The floor, then each row, then the sky.
    levels: Vec<Level>,
    earlier: Vec<Row>,
}

impl Undoer {
    pub(crate) fn new(well: Well) -> Undoer {
        Undoer { well, levels: Vec::new(), earlier: vec![0; well.height()] }
    }

    pub(crate) fn well(&self) -> Well {
        self.well
    }

    /// Visits every undo that puts back at most `most_clears` rows, with the stack that it leaves.
    #[inline(always)]
    pub(crate) fn for_each(
        &mut self,
        stack: &[Row],
        most_clears: usize,
        visit: impl FnMut(Undo, &[Row]),
    ) {
        self.list(stack, Above::Sky, most_clears, visit);
    }

    /// As [`for_each`](Self::for_each), for the moves that changed `rows` whatever lies `above` them.
    /// Each comes with what lay above the earlier rows.
    #[inline(always)]
    pub(crate) fn for_each_under(
        &mut self,
        rows: &[Row],
        above: Above,
        most_clears: usize,
        mut visit: impl FnMut(Undo, &[Row], Above),
    ) {
        self.list(rows, above, most_clears, |undo, earlier| {
            if above == Above::Sky || earlier.len() == rows.len() + undo.clears() {
                visit(undo, earlier, above);
            } else if undo.rests_on(earlier) {
                // The top row was empty, so nothing lay over it to hold the piece.
                visit(undo, earlier, Above::Sky);
            }
        });
    }

    #[inline(always)]
    fn list(
        &mut self,
        stack: &[Row],
        above: Above,
        most_clears: usize,
        mut visit: impl FnMut(Undo, &[Row]),
    ) {
        let most_clears = most_clears.min(self.well.height() - stack.len());
        self.survey(stack, above);
        self.earlier[..stack.len()].copy_from_slice(stack);
        // Going down, each earlier stack overwrites all that the ones before it changed.
        for y in (0..=stack.len()).rev() {
            let levels = &self.levels[y..=y + REACH];
            if levels[REACH][OPEN] == 0 {
                break;
            }
            for (index, (shape, patterns)) in SHAPES.iter().zip(PATTERNS.iter()).enumerate() {
                let sky = levels[shape.height + 1][OPEN];
                let clear_fall = (0..shape.width).fold(sky, |fall, dx| fall & sky >> dx);
                if clear_fall == 0 {
                    continue;
                }
                for pattern in patterns {
                    if pattern.cleared.count_ones() as usize > most_clears {
                        break;
                    }
                    let fits = pattern.cells.iter().fold(clear_fall, |a, t| a & t.columns(levels));
                    // A move that clears out of sight is listed as the one without those clears.
                    let is_unseen = above == Above::Anything
                        && y + usize::from(pattern.kept_below) >= stack.len();
                    if fits == 0 || is_unseen {
                        continue;
                    }
                    let rests = pattern.supports.iter().fold(0, |a, t| a | t.columns(levels));
                    for x in columns(fits & rests) {
                        let played = Move::new(index, x);
                        let undo = Undo { played, y: y as u8, cleared: pattern.cleared };
                        if let Some(height) = undo.write_top(self.well, stack, &mut self.earlier) {
                            visit(undo, &self.earlier[..height]);
                        }
                    }
                }
            }
        }
    }

    fn survey(&mut self, stack: &[Row], above: Above) {
        let full = self.well.full_row();
        let unseen = if above == Above::Anything { full } else { 0 };
        self.levels.clear();
        self.levels.resize(1 + stack.len() + REACH, [full, unseen, unseen, full]);
        self.levels[0] = [full, full, 0, 0];
        let mut open = full;
        for (y, &row) in stack.iter().enumerate().rev() {
            self.levels[y + 1] = [full, row, row & open, open & !row];
            open &= !row;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use minolab_search::Dice;

    use super::*;
    use crate::sample::random_picture;
    use crate::testing::SMALL_BOARDS;

    #[test]
    fn the_undos_of_a_stack_are_the_moves_that_lead_to_it() {
        for board in SMALL_BOARDS.iter() {
            let mut undoer = Undoer::new(board.well);
            for (stack, reached) in &board.stacks {
                let mut undone = Vec::new();
                undoer.for_each(stack, usize::MAX, |undo, earlier| {
                    if board.stacks.contains_key(earlier) {
                        undone.push((earlier.to_vec(), undo.played));
                    }
                });
                undone.sort();
                assert_eq!(undone, reached.arrivals, "{stack:?} on {:?}", board.well);
            }
        }
    }

    #[test]
    fn whatever_an_undo_does_to_a_base_is_an_undo_of_that_base() {
        let mut dice = Dice::new(1);
        for round in 0..600 {
            let well = Well::new(3 + round % 7, 9).unwrap();
            let (stack, mut undoer) =
                (random_picture(well, 1 + dice.below(8), &mut dice), Undoer::new(well));
            for height in 1..=stack.len() {
                let mut listed = HashSet::from([(stack[..height].to_vec(), Above::Anything, 0)]);
                undoer.for_each_under(&stack[..height], Above::Anything, 4, |undo, rows, above| {
                    listed.insert((rows.to_vec(), above, undo.clears()));
                });
                undoer.for_each(&stack, 4, |undo, earlier| {
                    let was_cleared = |y: usize| {
                        y >= undo.y() && undo.cleared.unbounded_shr((y - undo.y()) as u32) & 1 == 1
                    };
                    let top = (0..).filter(|&y| !was_cleared(y)).nth(height - 1).unwrap();
                    let (rows, above) = match earlier.get(..=top) {
                        Some(rows) => (rows, Above::Anything),
                        None => (earlier, Above::Sky),
                    };
                    let seen = (rows.to_vec(), above, top + 1 - height);
                    assert!(listed.contains(&seen), "{undo:?} of {stack:?} at {height}");
                });
            }
        }
    }
}
