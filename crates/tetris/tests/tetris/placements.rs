//! The tables of the tetrominoes agree with what is worked out for any polyomino.

use itertools::iproduct;
use minolab_tetris::{Cell, KickTable, Orientation, Outline, Piece, Placement, Shape};

#[test]
fn distinct_orientations_are_the_first_of_each_shape() {
    for piece in Piece::ALL {
        let shape = Shape::tetromino(piece, &KickTable::default());
        let is_first = |&facing: &Orientation| shape.alike(facing).next() == Some(facing);
        let firsts: Vec<_> = Orientation::ALL.into_iter().filter(is_first).collect();
        assert_eq!(piece.distinct_orientations(), firsts);
    }
}

#[test]
fn an_outline_has_the_cells_of_the_shape() {
    for (piece, facing) in iproduct!(Piece::ALL, Orientation::ALL) {
        let shape = Shape::tetromino(piece, &KickTable::default());
        let outline = Outline::of(piece, facing);
        assert_eq!(outline.cells, shape.cells(facing));
        assert_eq!((outline.width, outline.height), (shape.width(facing), shape.height(facing)));
        let mut columns = vec![0; shape.width(facing)];
        shape.cells(facing).iter().for_each(|&Cell(x, y)| columns[x as usize] |= 1 << y);
        assert_eq!(outline.columns(), columns);
    }
}

#[test]
fn a_placement_is_found_again_from_its_centre_or_its_cells() {
    for (piece, facing) in iproduct!(Piece::ALL, Orientation::ALL) {
        let placement = Placement::centred(piece, facing, Cell(5, 7));
        let mut cells = piece.cells(facing).map(|cell| cell + Cell(5, 7));
        assert_eq!(Placement::covering(piece, &cells).unwrap().cells(), placement.cells());
        cells.sort();
        assert_eq!((placement.centre(), placement.cells()), (Cell(5, 7), cells));
    }
    assert_eq!(Placement::covering(Piece::S, &Piece::Z.cells(Orientation::North)), None);
}
