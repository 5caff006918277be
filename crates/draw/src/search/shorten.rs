//! Local edits to a given play: a stretch of its moves is replaced by a shorter one that leads from
//! the same stack to the same stack.

use std::collections::HashMap;

use minolab_search::{Budget, Stop};
use minolab_tetris::Board;

use super::beam::Beam;
use crate::contest::{drop_piece, stack_of};
use crate::estimate::Estimate;
use crate::shape::Move;
use crate::well::{Row, Well, count_cells};

/// A beam starts after every this many moves.
const STRIDE: usize = 4;

/// Runs a beam backwards from stacks along `play`, and splices in each short cut that it finds to
/// an earlier one. The play stays valid if a limit ends this.
pub(super) fn shorten(
    well: Well,
    estimate: &Estimate,
    play: &mut Vec<Move>,
    width: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    // Each stack along the play is kept, and is a key too.
    let (mut kept_stacks, stack_bytes) = (budget.lease(), well.height() * size_of::<Row>() + 100);
    if !kept_stacks.try_resize(play.len() * stack_bytes) {
        return Ok(());
    }
    // Early stretches are the cheapest to search, and later beams can end on their results.
    for kept in (0..play.len()).step_by(STRIDE).rev() {
        budget.check()?;
        let end = play.len() - kept;
        let stacks = stacks_along(well, &play[..end]);
        let first_reached: HashMap<&[Row], usize> =
            stacks.iter().enumerate().rev().map(|(moves, stack)| (&stack[..], moves)).collect();
        let clears = well.clears(count_cells(&stacks[end]), end);
        let Some(most_clears) = clears.checked_sub(well.clear_step()) else { continue };
        let beam = Beam { well, estimate, width, most_clears };
        let mut lease = budget.lease();
        if !lease.try_resize(beam.bytes(&stacks[end], budget.threads())) {
            break;
        }
        let is_short_cut = |stack: &[Row], undone: usize| {
            first_reached.get(stack).is_some_and(|start| start + undone < end)
        };
        if let Some((stack, moves)) = beam.search_until(&stacks[end], is_short_cut, budget)? {
            play.splice(first_reached[&stack[..]]..end, moves);
        }
    }
    Ok(())
}

/// The stack before each move, and after the last.
fn stacks_along(well: Well, play: &[Move]) -> Vec<Vec<Row>> {
    let mut board = Board::new(well.width());
    let after = play.iter().map(|&next| {
        drop_piece(&mut board, next, well.height()).expect("the play is valid");
        stack_of(&board)
    });
    std::iter::once(Vec::new()).chain(after).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::contest::evaluate;

    #[test]
    fn detours_that_clear_the_board_are_cut_out() {
        let well = Well::CONTEST;
        // Nine upright bars clear four rows and leave the stack as it was.
        let detour = "BH0 BH1 BH2 BH3 BH4 BH5 BH6 BH7 BH8";
        let given = evaluate(
            well,
            &format!("BJ0 BJ4 BH8 BJ0 BJ4 BJ0 BJ4 BJ0 BJ4 {detour} AH3 BJ0 BJ4 AH0 EL6"),
            None,
        );
        let (mut play, picture) = (given.moves.clone(), stack_of(&given.board));
        shorten(well, Estimate::shipped(well), &mut play, 8, &Budget::unlimited()).unwrap();
        assert!(play.len() == 5, "{play:?}");
        assert_eq!(evaluate(well, &play.iter().join(" "), Some(&picture)).fault, None);
    }
}
