//! Every place where a piece can lock under the Tetris Bot Protocol's default rules, found step by
//! step from its spawn, with the spins that it can arrive by.

use hashbrown::HashSet;
use minolab_tetris::plain::Traveller;
use minolab_tetris::{
    Board, Cell, KickTable, Orientation, Piece, PieceSet, Placement, Rules, Spin,
};

use crate::game::{Button, step};

pub const ROWS: usize = 40;
/// The centre of a new piece, and where it goes if the stack is in the way there.
const SPAWNS: [Cell; 2] = [Cell(4, 19), Cell(4, 20)];
const STEPS: [Button; 5] = [Button::Left, Button::Right, Button::SoftDrop, Button::Cw, Button::Ccw];

/// A place of rest, and what the last step to it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrival {
    pub placement: Placement,
    pub spin: Spin,
}

#[derive(Clone, Debug)]
pub struct Finder {
    kicks: KickTable,
    shapes: PieceSet,
}

impl Finder {
    pub fn new() -> Finder {
        let kicks = KickTable::default().with_full_spins_by_last_kick();
        Finder { shapes: PieceSet::new(&kicks), kicks }
    }

    /// Orientations that cover the same cells are each listed.
    pub fn arrivals(&self, board: &Board, piece: Piece) -> Vec<Arrival> {
        let shape = &self.shapes[piece.into()];
        let traveller = Traveller { board, shape, rules: Rules::default() };
        let start = spawn(board, piece).map(|placement| Arrival { placement, spin: Spin::None });
        let mut reached = Vec::from_iter(start);
        let (mut seen, mut done) = (HashSet::<Arrival>::from_iter(start), 0);
        while let Some(&Arrival { placement: from, .. }) = reached.get(done) {
            let steps = STEPS.into_iter().filter_map(|button| step(traveller, from, button));
            for placement in steps.filter(|placement| placement.top() <= ROWS) {
                let arrival =
                    Arrival { placement, spin: Spin::of_step(board, &self.kicks, from, placement) };
                if seen.insert(arrival) {
                    reached.push(arrival);
                }
            }
            done += 1;
        }
        reached.retain(|arrival| traveller.rests(arrival.placement.at));
        reached
    }
}

/// Where a piece appears, unless the stack blocks it out.
pub fn spawn(board: &Board, piece: Piece) -> Option<Placement> {
    let placements = SPAWNS.map(|centre| Placement::centred(piece, Orientation::North, centre));
    placements
        .into_iter()
        .find(|placement| placement.cells().iter().all(|&cell| board.is_free(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Field;
    use crate::game::start_board;

    #[test]
    fn a_t_spin_by_the_last_kick_is_full_with_one_corner_by_its_point() {
        // The T stands in the column 1 and points right. Its turn lifts it two rows.
        let rows = [".#.#", "#...", "...#", "#...", "..#."].map(String::from);
        let board = start_board(&rows, &Field::new(4, 8).unwrap()).unwrap();
        let (finder, piece) = (Finder::new(), Piece::T);
        let shape = &finder.shapes[piece.into()];
        let from = Placement::centred(piece, Orientation::East, Cell(1, 1));
        let traveller = Traveller { board: &board, shape, rules: Rules::default() };
        let to = step(traveller, from, Button::Cw).unwrap();
        assert_eq!(to.centre(), Cell(2, 3));
        assert_eq!(Spin::of_step(&board, &KickTable::default(), from, to), Spin::Mini);
        assert_eq!(Spin::of_step(&board, &finder.kicks, from, to), Spin::Full);
    }
}
