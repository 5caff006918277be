//! T-spins, by the three-corner rule.
//!
//! A T whose last step was a turn has spun if three of the four cells diagonal to its centre are
//! filled. The spin is full if both corners by its point are among them, or if the kick is one that
//! the table [marks](Kick::full_spin). Otherwise it is a mini.
//!
//! ```text
//! #T#        #T.
//! TTT  full  TTT  mini
//! #..        #.#
//! ```
//!
//! The checker has its own statement of the rule, [`plain::t_spin`](crate::plain::t_spin).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::plain::Traveller;
use crate::{Board, Cell, Kick, KickTable, Orientation, Piece, Placement, Position, Rules, Shape};

/// How good a T-spin is, if it is one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// The four cells diagonal to the centre of a T, the two by its point first.
    #[inline]
    pub fn corners(at: Position) -> [Cell; 4] {
        let centre = Placement { piece: Piece::T, at }.centre();
        [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|corner| centre + at.orientation.turn(corner))
    }

    /// What the corners alone make of a T that has turned. Walls and floor must count as filled.
    #[inline]
    pub fn by_corners(at: Position, is_filled: impl Fn(Cell) -> bool) -> Spin {
        match Spin::corners(at).map(is_filled) {
            [true, true, left, right] if left || right => Spin::Full,
            [left, right, true, true] if left || right => Spin::Mini,
            _ => Spin::None,
        }
    }

    /// The spin that one step from `from` to `to` makes.
    pub fn of_step(board: &Board, kicks: &KickTable, from: Placement, to: Placement) -> Spin {
        if to.piece != Piece::T || from.at.orientation == to.at.orientation {
            return Spin::None;
        }
        let tried = kicks.kicks(Piece::T, from.at.orientation, to.at.orientation);
        let taken = tried.iter().filter(|kick| kick.offset == to.centre() - from.centre());
        taken.fold(Spin::by_corners(to.at, |cell| !board.is_free(cell)), Spin::after)
    }

    fn after(self, kick: &Kick) -> Spin {
        if self == Spin::Mini && kick.full_spin { Spin::Full } else { self }
    }
}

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

impl TSpin {
    /// The best spin by which a T that is steered from above can come to `at`. `shape` is the T's
    /// under `kicks`.
    pub fn best(board: &Board, kicks: &KickTable, shape: &Shape, at: Position) -> Option<TSpin> {
        let traveller = Traveller { board, shape, rules: Rules::default() };
        TSpin::best_from(board, kicks, shape, at, |from| traveller.can_reach(&[from]))
    }

    /// The same where the turn must begin at a position that `can_reach` accepts.
    pub fn best_from(
        board: &Board,
        kicks: &KickTable,
        shape: &Shape,
        at: Position,
        can_reach: impl Fn(Position) -> bool,
    ) -> Option<TSpin> {
        let by_corners = Spin::by_corners(at, |cell| !board.is_free(cell));
        if by_corners == Spin::None {
            return None;
        }
        let traveller = Traveller { board, shape, rules: Rules::default() };
        let turns = shape.turns().iter().filter(|turn| turn.to == at.orientation);
        let tests = turns.flat_map(|turn| (0..turn.kicks.len()).map(move |test| (turn, test)));
        let spins = tests.filter_map(|(turn, test)| {
            let from = Position { orientation: turn.from, corner: at.corner - turn.kicks[test] };
            let leads_here =
                traveller.fits(from) && traveller.turned(from, turn) == Some(at) && can_reach(from);
            let stands_up = turn.from == Orientation::South && turn.to != Orientation::North;
            let name = match (stands_up, test, by_corners) {
                (true, 3, Spin::Full) => Some(SpinName::Iso),
                (true, 3, _) => Some(SpinName::Neo),
                (true, 4, _) => Some(SpinName::Fin),
                _ => None,
            };
            let spin = by_corners.after(&kicks.kicks(Piece::T, turn.from, turn.to)[test]);
            leads_here.then_some(TSpin { is_mini: spin == Spin::Mini, name })
        });
        spins.min()
    }
}
