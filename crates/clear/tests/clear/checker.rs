use minolab_clear::{Checker, Clear, Drop, Reach, read_field};
use minolab_search::VectorPath;
use minolab_tetris::{Cell, KickTable, Piece, Play};

use crate::plain::problem;

fn clears(rows: &str, drop: Drop, piece: Piece, cells: [(i32, i32); 4]) -> Option<Clear> {
    let reach = Reach::new(KickTable::default(), drop, VectorPath::default());
    let play = Play::new(piece.letter(), cells.map(|(x, y)| Cell(x, y)));
    let mut checker = Checker::new(&read_field(rows, 1).unwrap().board, false, &reach);
    checker.clears(&[piece], &[play]).ok().map(|clears| clears[0])
}

#[test]
fn under_soft_t_only_the_t_is_steered() {
    let roof = "X_________\n__________\n__________";
    let is_legal = |piece, cells| {
        [Drop::Soft, Drop::SoftT, Drop::Hard].map(|drop| clears(roof, drop, piece, cells).is_some())
    };
    assert_eq!(is_legal(Piece::O, [(0, 0), (1, 0), (0, 1), (1, 1)]), [true, false, false]);
    assert_eq!(is_legal(Piece::O, [(1, 0), (2, 0), (1, 1), (2, 1)]), [true, true, true]);
    assert_eq!(is_legal(Piece::T, [(0, 0), (1, 0), (2, 0), (1, 1)]), [true, true, false]);
}

#[test]
fn a_spin_needs_three_corners_and_a_turn() {
    let slot = [(3, 1), (4, 1), (5, 1), (4, 0)];
    let double = clears("XXXX______\nXXX___XXXX\nXXXX_XXXXX", Drop::Soft, Piece::T, slot);
    assert_eq!(double, Some(Clear { lines: 2, mini: Some(false) }));
    let roofless = clears("XXX___XXXX\nXXXX_XXXXX", Drop::Soft, Piece::T, slot);
    assert_eq!(roofless, Some(Clear { lines: 2, mini: None }));
    let at_wall = |drop| clears("_XXXXXXXXX", drop, Piece::T, [(0, 0), (0, 1), (0, 2), (1, 1)]);
    assert_eq!(at_wall(Drop::Soft), Some(Clear { lines: 1, mini: Some(true) }));
    assert_eq!(at_wall(Drop::Hard), Some(Clear { lines: 1, mini: None }));
}

#[test]
fn a_perfect_clear_takes_exactly_its_lines() {
    let play = [Play::new('I', (6..10).map(|x| Cell(x, 0)))];
    let is_accepted = |lines, queue: &[Piece]| {
        problem("XXXXXX____", lines, true, Drop::Soft)
            .checker()
            .perfect_clear(queue, play.to_vec())
            .is_ok()
    };
    assert!(is_accepted(1, &[Piece::O, Piece::I]));
    assert!(!is_accepted(3, &[Piece::O, Piece::I]));
    assert!(!is_accepted(1, &[Piece::O, Piece::O, Piece::I]));
}
