//! Plain search forwards from the empty board, against which the backward searches are tested.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use minolab_tetris::Board;

use crate::contest::{drop_piece, stack_of};
use crate::shape::Move;
use crate::well::{Row, Well};

#[derive(Default)]
pub(crate) struct Reached {
    /// The fewest moves that draw the stack.
    pub(crate) moves: usize,
    /// Each stack and move that lead to it, in order.
    pub(crate) arrivals: Vec<(Vec<Row>, Move)>,
}

/// Every stack that can be drawn on a board.
pub(crate) struct Explored {
    pub(crate) well: Well,
    pub(crate) stacks: BTreeMap<Vec<Row>, Reached>,
}

pub(crate) static SMALL_BOARDS: LazyLock<[Explored; 6]> =
    LazyLock::new(|| [(2, 6), (3, 5), (4, 4), (4, 5), (5, 3), (7, 2)].map(|(w, h)| explore(w, h)));

fn explore(width: usize, height: usize) -> Explored {
    let mut stacks = BTreeMap::from([(Vec::new(), Reached::default())]);
    let mut queue = VecDeque::from([(Board::new(width), 0)]);
    while let Some((board, moves)) = queue.pop_front() {
        for next in Move::all(width) {
            let mut after = board.clone();
            if drop_piece(&mut after, next, height).is_ok() {
                let reached = stacks.entry(stack_of(&after)).or_insert_with(|| {
                    queue.push_back((after, moves + 1));
                    Reached { moves: moves + 1, arrivals: Vec::new() }
                });
                reached.arrivals.push((stack_of(&board), next));
            }
        }
    }
    stacks.values_mut().for_each(|reached| reached.arrivals.sort());
    Explored { well: Well::new(width, height).unwrap(), stacks }
}
