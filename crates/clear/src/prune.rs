//! Proofs that a board has no perfect clear.

use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;

use crate::Bag;
use crate::reach::WIDTH;

/// Whether `bag` can cover so many more cells in the even columns than in the odd, or the reverse.
///
/// L and J cover two more of one kind, T does so if upright, an upright I covers four more, and
/// nothing else tips the balance. Clears move no cell sideways.
#[inline]
pub(crate) fn columns_balance(surplus: usize, bag: Bag) -> bool {
    let (pairs, hooks) = (surplus / 2, bag.count(Piece::L) + bag.count(Piece::J));
    pairs <= hooks + bag.count(Piece::T) + 2 * bag.count(Piece::I)
        && (bag.count(Piece::T) > 0 || pairs % 2 == hooks % 2)
}

/// No piece crosses between two columns if no row is empty in both, so each side must be filled by
/// whole tetrominoes. `left_column` has a bit in each of the `rows`, or more.
///
/// ```text
/// ..#.######    3 empty cells on the left and
/// #.#....###    5 on the right
/// ```
#[inline]
pub(crate) fn wall_strands_cells<R: Rows>(board: R, rows: usize, left_column: R) -> bool {
    let empty = R::under(rows) & !board;
    let mut crossings = empty & empty >> 1;
    for shift in [1, 2, 4, 8, 16].into_iter().take_while(|&shift| shift < rows) {
        crossings = crossings | crossings >> (WIDTH * shift);
    }
    let left_of = |x: usize| (left_column << (x + 1)) - left_column;
    (!crossings.low() & 0x1ff).bits().any(|x| !(empty & left_of(x)).count().is_multiple_of(4))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::{Itertools, iproduct};
    use minolab_search::Dice;
    use minolab_tetris::{Cell, KickTable, Orientation, Shape};

    use super::*;

    #[test]
    fn the_columns_balance_just_if_some_orientations_add_up_to_the_surplus() {
        let surpluses = |piece| {
            let shape = Shape::tetromino(piece, &KickTable::default());
            let of =
                |facing| shape.cells(facing).iter().map(|cell| 1 - cell.0 % 2 * 2).sum::<i32>();
            Orientation::ALL.into_iter().flat_map(|facing| [of(facing), -of(facing)]).collect_vec()
        };
        for pieces in Piece::ALL.into_iter().combinations_with_replacement(4) {
            let sums = pieces.iter().fold(BTreeSet::from([0]), |sums, &piece| {
                iproduct!(sums, surpluses(piece)).map(|(sum, more)| sum + more).collect()
            });
            let bag = pieces.into_iter().collect();
            for surplus in (0..20).step_by(2) {
                let balance = columns_balance(surplus as usize, bag);
                assert_eq!(balance, sums.contains(&surplus), "{surplus} with {bag}");
            }
        }
    }

    #[test]
    fn walls_are_those_that_counting_cells_finds() {
        let (mut dice, mut walled) = (Dice::new(1), 0);
        for (rows, _) in iproduct!(1..=12, 0..200) {
            let cells = iproduct!(0..WIDTH as i32, 0..rows as i32).map(|(x, y)| Cell(x, y));
            let (filled, empty): (Vec<_>, Vec<_>) = cells.partition(|_| dice.below(5) < 2);
            let strands = |x: i32| {
                let crosses = |cell: &Cell| cell.0 == x && empty.contains(&(*cell + Cell(1, 0)));
                let on_left = empty.iter().filter(|cell| cell.0 <= x).count();
                !empty.iter().any(crosses) && on_left % 4 != 0
            };
            let left_column = u128::of_cells((0..rows as i32).map(|y| Cell(0, y)));
            let is_walled = wall_strands_cells(u128::of_cells(filled), rows, left_column);
            assert_eq!(is_walled, (0..WIDTH as i32 - 1).any(strands));
            walled += usize::from(is_walled);
        }
        assert!((500..2000).contains(&walled), "{walled}");
    }
}
