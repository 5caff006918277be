//! Rotation systems, as tables of kicks.

use crate::piece::bounds;
use crate::{Cell, Orientation, Piece};

/// One test of a turn: where the SRS centre would move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kick {
    pub offset: Cell,
    /// Whether a T-spin by this kick is never a mini.
    pub full_spin: bool,
}

/// For each tetromino and each turn, the kicks in the order they are tried.
///
/// As in solution-finder's files, a piece turns about a cell, so the offsets of I and O include
/// the wobble that keeps them in their box. That lets one table hold every rotation system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KickTable {
    name: String,
    /// By piece, start and end. A turn with no kicks cannot be made.
    kicks: Box<[[[Vec<Kick>; 4]; 4]; 7]>,
}

/// The tests that follow (0, 0), for a turn from north, east, south and west.
type Tests = [&'static [(i32, i32)]; 4];

const NONE: Tests = [&[]; 4];
const SRS: [Tests; 2] = [
    [
        &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        &[(1, 0), (1, -1), (0, 2), (1, 2)],
        &[(1, 0), (1, 1), (0, -2), (1, -2)],
        &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
    [
        &[(1, 0), (1, 1), (0, -2), (1, -2)],
        &[(1, 0), (1, -1), (0, 2), (1, 2)],
        &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
];
const SRS_I: [Tests; 2] = [
    [
        &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
        &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
        &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
        &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
    [
        &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
        &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
        &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
        &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
    ],
];
const SRS_PLUS_I: [Tests; 2] = [
    [
        &[(1, 0), (-2, 0), (-2, -1), (1, 2)],
        &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
        &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
        &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
    [
        &[(-1, 0), (2, 0), (2, -1), (-1, 2)],
        &[(-1, 0), (2, 0), (-1, -2), (2, 1)],
        &[(-2, 0), (1, 0), (-2, 1), (1, -2)],
        &[(1, 0), (-2, 0), (1, 2), (-2, -1)],
    ],
];
const JSTRIS_180: Tests = [&[(0, 1)], &[(1, 0)], &[(0, -1)], &[(-1, 0)]];
const TETRIO_180: Tests = [
    &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

impl KickTable {
    pub const NAMES: [&str; 5] = ["srs", "classic", "nes", "srs+", "jstris-180"];

    /// The built-in table of this name, in any case. `tetrio` is another name for `srs+`.
    pub fn named(name: &str) -> Option<KickTable> {
        let name = if name.eq_ignore_ascii_case("tetrio") { "srs+" } else { name };
        let name = KickTable::NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let mut table = KickTable::empty(name);
        for piece in Piece::ALL {
            let [clockwise, anticlockwise] = match (name, piece) {
                ("classic" | "nes", _) | (_, Piece::O) => [NONE; 2],
                ("srs+", Piece::I) => SRS_PLUS_I,
                (_, Piece::I) => SRS_I,
                _ => SRS,
            };
            let half = match (name, piece) {
                ("srs+" | "jstris-180", Piece::O) => Some(NONE),
                ("srs+", Piece::I) | ("jstris-180", _) => Some(JSTRIS_180),
                ("srs+", _) => Some(TETRIO_180),
                _ => None,
            };
            let centres = if name == "nes" { nes_centres(piece) } else { box_centres(piece) };
            for (quarters, tests) in [(1, Some(clockwise)), (2, half), (3, Some(anticlockwise))] {
                for (from, tests) in Orientation::ALL.into_iter().zip(tests.into_iter().flatten()) {
                    let to = from.turned(quarters);
                    let wobble = centres[to as usize] - centres[from as usize];
                    let kicks = [(0, 0)].iter().chain(tests).map(|&(x, y)| Kick {
                        offset: wobble + Cell(x, y),
                        full_spin: piece == Piece::T && (x.abs(), y) == (1, -2),
                    });
                    table.set(piece, from, to, kicks.collect());
                }
            }
        }
        Some(table)
    }

    pub(crate) fn empty(name: &str) -> KickTable {
        KickTable { name: name.to_owned(), kicks: Box::default() }
    }

    pub(crate) fn set(
        &mut self,
        piece: Piece,
        from: Orientation,
        to: Orientation,
        kicks: Vec<Kick>,
    ) {
        self.kicks[piece as usize][from as usize][to as usize] = kicks;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kicks(&self, piece: Piece, from: Orientation, to: Orientation) -> &[Kick] {
        &self.kicks[piece as usize][from as usize][to as usize]
    }

    pub fn has_half_turns(&self) -> bool {
        !self.kicks(Piece::T, Orientation::North, Orientation::South).is_empty()
    }

    /// This table with each of the T's turns marked for a full spin at its fifth test, and no other.
    /// The built-in tables mark only those fifth tests that go down.
    #[must_use]
    pub fn with_full_spins_by_last_kick(mut self) -> KickTable {
        for kicks in self.kicks[Piece::T as usize].iter_mut().flatten() {
            kicks.iter_mut().enumerate().for_each(|(test, kick)| kick.full_spin = test == 4);
        }
        self
    }

    /// This table with no kick marked for a full spin.
    #[must_use]
    pub fn without_full_spins(mut self) -> KickTable {
        let kicks = self.kicks[Piece::T as usize].iter_mut().flatten().flatten();
        kicks.for_each(|kick| kick.full_spin = false);
        self
    }

    /// This table with quarter turns only.
    #[must_use]
    pub fn without_half_turns(mut self) -> KickTable {
        for (piece, from) in itertools::iproduct!(Piece::ALL, Orientation::ALL) {
            self.set(piece, from, from.turned(2), Vec::new());
        }
        self
    }
}

impl Default for KickTable {
    fn default() -> KickTable {
        KickTable::named("srs").expect("SRS is built in")
    }
}

/// Where the centre lies, in each orientation, when a piece turns with its bounding square.
fn box_centres(piece: Piece) -> [Cell; 4] {
    match piece {
        Piece::I => [Cell(0, 0), Cell(1, 0), Cell(1, -1), Cell(0, -1)],
        Piece::O => [Cell(0, 0), Cell(0, 1), Cell(1, 1), Cell(1, 0)],
        _ => [Cell(0, 0); 4],
    }
}

/// The same on the NES, where I, S and Z have a flat and an upright state about a fixed pivot.
fn nes_centres(piece: Piece) -> [Cell; 4] {
    let corners = match piece {
        Piece::I => [Cell(-2, 0), Cell(0, -1)],
        Piece::S | Piece::Z => [Cell(-1, -1), Cell(0, -1)],
        _ => return box_centres(piece),
    };
    Orientation::ALL.map(|o| corners[o as usize % 2] - bounds(&piece.cells(o)).0)
}
