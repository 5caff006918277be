//! Tests that fail only if no further pieces could help.
//!
//! More cells on the board help a piece in two ways: they hold it up, or they block a kick so that
//! a later one is taken. Here a piece may take any kick that fits, and rest on any cell that a
//! helper could fill. Under those rules more cells only get in the way.

use ethnum::U256;
use hashbrown::HashSet;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Cell, Position, Shape};

use crate::reach::{WIDTH, cell_of, full_rows, is_filled, without_rows};
use crate::{Reach, SplitPlacement};

/// Whether a piece could come to `target` with a turn as its last move.
pub fn can_turn_into(board: U256, shape: &Shape, target: Position) -> bool {
    leads_out(board, shape, before_turns(shape, target).collect())
}

/// Whether the parts could be played in some order, with helpers in the cells of `empty`.
pub fn can_build(start: U256, parts: &[SplitPlacement], empty: U256, reach: &Reach) -> bool {
    let (mut todo, mut seen) = (vec![(0u32, start)], HashSet::new());
    while let Some((played, cells)) = todo.pop() {
        if played.count_ones() as usize == parts.len() {
            return true;
        }
        for (index, &part) in parts.iter().enumerate() {
            let next = played | 1 << index;
            if next != played && !seen.contains(&next) && can_play(cells, part, empty, reach) {
                seen.insert(next);
                todo.push((next, cells | part.area::<U256>()));
            }
        }
    }
    false
}

fn can_play(cells: U256, part: SplitPlacement, empty: U256, reach: &Reach) -> bool {
    let cleared = full_rows(cells);
    if part.skipped_rows() & !cleared != 0 {
        return false;
    }
    let (board, corner) = (without_rows(cells, cleared), part.corner_without(cleared));
    let placed = U256::from(part.bits) << corner;
    if corner >= WIDTH && placed >> WIDTH & without_rows(cells | empty, cleared) == 0 {
        return false;
    }
    if !reach.drop.steers(part.piece) {
        return (0..board.length().div_ceil(WIDTH))
            .all(|rows| placed << (WIDTH * rows) & board == 0);
    }
    let shape = reach.shape(part.piece);
    let target = |orientation| Position { orientation, corner: cell_of(corner) };
    leads_out(board, shape, shape.alike(part.orientation).map(target).collect())
}

fn before_turns(shape: &Shape, at: Position) -> impl Iterator<Item = Position> {
    let turns = shape.turns().iter().filter(move |turn| turn.to == at.orientation);
    turns.flat_map(move |turn| {
        turn.kicks
            .iter()
            .map(move |&kick| Position { orientation: turn.from, corner: at.corner - kick })
    })
}

/// Whether steps retraced from one of these positions lead above the stack.
fn leads_out(board: U256, shape: &Shape, mut todo: Vec<Position>) -> bool {
    let (stack, mut seen) = (board.length().div_ceil(WIDTH) as i32, [U256::ZERO; 4]);
    let blocks = |cell: Cell| is_filled(board, Cell(cell.0, cell.1.min(stack)));
    while let Some(at) = todo.pop() {
        if shape.cells(at.orientation).iter().any(|&cell| blocks(at.corner + cell)) {
            continue;
        }
        if at.corner.1 >= stack {
            return true;
        }
        let (seen, bit) = (&mut seen[at.orientation as usize], U256::of_cells([at.corner]));
        if *seen & bit == 0 {
            *seen |= bit;
            todo.extend(before_turns(shape, at));
            todo.extend([Cell(-1, 0), Cell(1, 0), Cell(0, 1)].map(|by| at.moved(by)));
        }
    }
    false
}
