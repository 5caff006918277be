//! Whether a T's placement is a spin, and of which kind.

use std::fmt;

use minolab_tetris::engine::Rows;
use minolab_tetris::plain::Traveller;
use minolab_tetris::{Cell, Orientation, Piece, Position, Rules};

use crate::Reach;
use crate::reach::{WIDTH, board_of, cell_of};

/// The spins that players know by name. They come in by an SRS kick that goes down two rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpinName {
    Fin,
    Iso,
    Neo,
}

impl fmt::Display for SpinName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["FIN", "ISO", "NEO"][*self as usize])
    }
}

/// A T placed by a turn, with three of its four corners filled. Better spins sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TSpin {
    /// Neither are both front corners filled, nor did the kick make it a full spin.
    pub is_mini: bool,
    pub name: Option<SpinName>,
}

/// The four cells diagonal to the centre of a T with this corner, the two in front first.
pub(crate) fn corners(orientation: Orientation, corner: usize) -> [Cell; 4] {
    let centre =
        cell_of(corner) + [Cell(1, 0), Cell(0, 1), Cell(1, 1), Cell(1, 1)][orientation as usize];
    let clockwise = [Cell(-1, 1), Cell(1, 1), Cell(1, -1), Cell(-1, -1)];
    [0, 1, 2, 3].map(|step| centre + clockwise[(orientation as usize + step) % 4])
}

/// Walls and floor count as filled.
pub(crate) fn is_filled<R: Rows>(board: R, cell: Cell) -> bool {
    !(0..WIDTH as i32).contains(&cell.0) || cell.1 < 0 || board & R::of_cells([cell]) != R::NONE
}

impl Reach {
    /// The best spin by which a T that is steered can come to this corner.
    pub(crate) fn t_spin<R: Rows>(
        &self,
        board: R,
        orientation: Orientation,
        corner: usize,
    ) -> Option<TSpin> {
        let filled = corners(orientation, corner).map(|cell| is_filled(board, cell));
        if filled.iter().filter(|&&filled| filled).count() < 3 {
            return None;
        }
        let (board, front_is_filled) = (board_of(board), filled[0] && filled[1]);
        let shape = self.shape(Piece::T);
        let traveller = Traveller { board: &board, shape, rules: Rules::default() };
        let target = Position { orientation, corner: cell_of(corner) };
        let mut spins = Vec::new();
        for turn in shape.turns().iter().filter(|turn| turn.to == orientation) {
            for (test, &kick) in turn.kicks.iter().enumerate() {
                let from = Position { orientation: turn.from, corner: target.corner - kick };
                if !(traveller.fits(from)
                    && traveller.turned(from, turn) == Some(target)
                    && traveller.can_reach(&[from]))
                {
                    continue;
                }
                let name = match (
                    turn.from == Orientation::South && orientation != Orientation::North,
                    test,
                ) {
                    (true, 3) if front_is_filled => Some(SpinName::Iso),
                    (true, 3) => Some(SpinName::Neo),
                    (true, 4) => Some(SpinName::Fin),
                    _ => None,
                };
                let is_full = front_is_filled
                    || self.kicks.kicks(Piece::T, turn.from, orientation)[test].full_spin;
                spins.push(TSpin { is_mini: !is_full, name });
            }
        }
        spins.into_iter().min()
    }
}
