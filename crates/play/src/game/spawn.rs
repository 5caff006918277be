//! Where a piece appears.

use minolab_tetris::{Cell, KickTable, Orientation, Outline, Piece, Placement};

use crate::Field;

/// The rows by which a guideline piece may appear higher, if the stack is in the way.
const LIFT: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// Flat side down in the top rows, or just above them.
    Guideline,
    /// Flat side up in the top rows, as on the NES, and in Meta-T's columns.
    Nes,
}

impl Spawn {
    /// The spawn of a rotation system, under a version of the rules.
    pub fn of(kicks: &KickTable, rules: u32) -> Spawn {
        if kicks.name() == "nes" && rules >= 2 { Spawn::Nes } else { Spawn::Guideline }
    }

    /// The places that a piece tries in turn.
    pub(super) fn placements(
        self,
        piece: Piece,
        field: &Field,
    ) -> impl Iterator<Item = Placement> + use<> {
        let orientation = match (self, piece) {
            (Spawn::Nes, Piece::T | Piece::J | Piece::L) => Orientation::South,
            _ => Orientation::North,
        };
        let outline = Outline::of(piece, orientation);
        let (x, lift) = match self {
            Spawn::Guideline => ((field.width() - outline.width) / 2, LIFT),
            Spawn::Nes => (field.width() / 2 - 2 + usize::from(piece == Piece::O), 0),
        };
        let y = (field.height() - outline.height) as i32;
        (y..=y + lift).map(move |y| Placement::new(piece, orientation, Cell(x as i32, y)))
    }
}
