//! A proved lower bound on the rows that a stack needs cleared.
//!
//! Every cleared row lay in some *gap*: under the stack, between two of its rows, or over it. Call
//! a gap that had one a *cut*. The rows between two neighbouring cuts form a *block*. They touched
//! all through the game, so the block is tiled by whole pieces, each resting on something, and by
//! the ends of pieces that reach across a cut.
//!
//! ```text
//! ..#..    The lone cell is no whole piece, and no piece joins it to the square.
//! ##...    So there is a cut just under it or just over it.
//! ##...
//! ```
//!
//! Part of a block that can be tiled can be tiled too. So making each block as tall as it can be,
//! from the floor up, gives the fewest cuts, and each cut takes a clear.

mod tiling;

use tiling::{Ends, Tiler};

use crate::well::{Above, Row, Well};

pub(crate) struct Cuts {
    tiler: Tiler,
}

impl Cuts {
    /// The memory that one takes.
    pub(crate) const BYTES: usize = tiling::CACHE_BYTES;

    pub(crate) fn new(well: Well) -> Cuts {
        Cuts { tiler: Tiler::new(well) }
    }

    /// The fewest cuts that `stack` needs.
    pub(crate) fn fewest(&mut self, stack: &[Row]) -> usize {
        let (mut rest, mut cuts) = (stack, 0);
        while !self.tiler.may_tile(rest, Ends { cut_below: cuts > 0, cut_above: false }) {
            rest = &rest[self.tallest_block(rest, cuts == 0)..];
            cuts += 1;
        }
        cuts
    }

    /// Whether `cuts` cuts are enough over the lowest `base` rows. With anything above, a cut over
    /// the top row is free.
    pub(crate) fn suffice(&mut self, rows: &[Row], base: usize, above: Above, cuts: usize) -> bool {
        // The base's top row starts the first block, as if there were a cut under it.
        let mut rest = &rows[base.saturating_sub(1)..];
        for made in 0..cuts {
            if rest.len() <= cuts - made {
                return true;
            }
            rest = &rest[self.tallest_block(rest, made + base == 0)..];
        }
        let ends = Ends { cut_below: cuts + base > 0, cut_above: above == Above::Anything };
        self.tiler.may_tile(rest, ends)
    }

    /// Whether `clears` cover what a base of `rows` is known to need, and the cuts over it.
    pub(crate) fn suffice_over(
        &mut self,
        rows: &[Row],
        (base, needed): (usize, usize),
        above: Above,
        clears: usize,
    ) -> bool {
        needed <= clears && self.suffice(rows, base, above, clears - needed)
    }

    /// The steps of tiling since the last call.
    pub(crate) fn take_steps(&mut self) -> u64 {
        self.tiler.take_steps()
    }

    /// Any single row can be tiled if there is a cut over it.
    fn tallest_block(&mut self, rows: &[Row], on_floor: bool) -> usize {
        let ends = Ends { cut_below: !on_floor, cut_above: true };
        (1..rows.len()).find(|&top| !self.tiler.may_tile(&rows[..=top], ends)).unwrap_or(rows.len())
    }
}

#[cfg(test)]
mod tests {
    use minolab_search::Dice;
    use minolab_tetris::Board;

    use super::*;
    use crate::contest::{drop_piece, stack_of};
    use crate::sample::random_picture;
    use crate::shape::Move;
    use crate::testing::SMALL_BOARDS;
    use crate::well::count_cells;

    #[test]
    fn no_stack_of_a_small_board_is_drawn_with_fewer_clears_than_cuts() {
        for board in SMALL_BOARDS.iter() {
            let mut cuts = Cuts::new(board.well);
            for (stack, reached) in &board.stacks {
                let fewest = cuts.fewest(stack);
                assert!(
                    fewest <= board.well.clears(count_cells(stack), reached.moves),
                    "{stack:?}"
                );
                assert!((0..4).all(|count| cuts.suffice(stack, 0, Above::Sky, count) == (fewest <= count)));
            }
        }
    }

    #[test]
    fn no_random_game_has_fewer_clears_than_cuts() {
        let mut dice = Dice::new(1);
        for width in [4, 5, 6, 7, 9, 10, 17, 30, 31, 64].repeat(12) {
            let well = Well::new(width, 20).unwrap();
            let (moves, mut cuts) = (Vec::from_iter(Move::all(width)), Cuts::new(well));
            let mut board = Board::new(width);
            for played in 1..60 {
                // The lowest of a few boards, so that rows do clear.
                let tries = (0..1 + dice.below(30)).filter_map(|_| {
                    let mut next = board.clone();
                    let play = drop_piece(&mut next, dice.pick(&moves), well.height()).ok()?;
                    Some((play.cells.iter().map(|cell| cell.1).sum::<i32>(), next))
                });
                let Some((_, next)) = tries.min_by_key(|tried| tried.0) else { break };
                board = next;
                let stack = stack_of(&board);
                assert!(
                    cuts.suffice(&stack, 0, Above::Sky, well.clears(count_cells(&stack), played)),
                    "{board}"
                );
            }
        }
    }

    #[test]
    fn a_stack_needs_the_cuts_of_a_base_and_those_over_it_but_for_one_at_most() {
        let (mut dice, mut cuts) = (Dice::new(3), Cuts::new(Well::CONTEST));
        for round in 0..200 {
            let stack = random_picture(Well::CONTEST, 2 + round % 8, &mut dice);
            let (height, whole) = (1 + dice.below(stack.len()), cuts.fewest(&stack));
            let mut fewest =
                |rows, base, above| (0..).find(|&n| cuts.suffice(rows, base, above, n));
            let under = fewest(&stack[..height], 0, Above::Anything).unwrap();
            let over = fewest(&stack, height, Above::Sky).unwrap();
            assert!((under + over..=under + over + 1).contains(&whole), "{stack:?} at {height}");
        }
    }

    /// A weaker bound is still a bound, but it changes these.
    #[test]
    fn random_stacks_need_their_known_cuts_and_steps() {
        let mut dice = Dice::new(2);
        let sums = [4, 9, 24, 30, 40].map(|width| {
            let (mut cuts, mut sum) = (Cuts::new(Well::new(width, 20).unwrap()), 0);
            for round in 0..150 {
                let mut row = || {
                    (0..width).fold(0, |row, _| row << 1 | Row::from(dice.below(9) <= round % 8))
                };
                let stack = Vec::from_iter((0..1 + round % 19).map(|_| row()));
                let fewest = cuts.fewest(&stack);
                assert!(
                    cuts.suffice(&stack, 0, Above::Sky, fewest)
                        && (fewest == 0 || !cuts.suffice(&stack, 0, Above::Sky, fewest - 1))
                );
                sum += fewest;
            }
            (sum, cuts.take_steps())
        });
        expect_test::expect!["[(337, 10849), (415, 146804), (536, 233454), (531, 252508), (0, 0)]"]
            .assert_eq(&format!("{sums:?}"));
    }

    #[test]
    fn cells_that_touch_still_need_a_cut_if_nothing_holds_them_up() {
        let mut cuts = Cuts::new(Well::CONTEST);
        assert_eq!(cuts.fewest(&[0b11, 0b11, 0b1_1110]), 0);
        assert_eq!(cuts.fewest(&[0b11, 0b11_1111]), 1);
    }
}
