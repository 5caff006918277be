//! The piece in play: its steps, by the engine's plain rules, and its timers.

use std::iter::successors;

use minolab_tetris::plain::Traveller;
use minolab_tetris::{Board, Cell, KickTable, Placement, Spin};

use super::{Button, Settings};

/// Where one tap of a shift, a turn or the soft drop takes the piece, if it can move.
pub fn step(traveller: Traveller, placement: Placement, button: Button) -> Option<Placement> {
    let turn = |quarters| {
        let way = (placement.at.orientation, placement.at.orientation.turned(quarters));
        let turn = traveller.shape.turns().iter().find(|turn| (turn.from, turn.to) == way)?;
        traveller.turned(placement.at, turn)
    };
    let at = match button {
        Button::Left => traveller.shifted(placement.at, Cell(-1, 0)),
        Button::Right => traveller.shifted(placement.at, Cell(1, 0)),
        Button::SoftDrop => traveller.shifted(placement.at, Cell(0, -1)),
        Button::Cw => turn(1),
        Button::Half => turn(2),
        Button::Ccw => turn(3),
        Button::HardDrop | Button::Hold => None,
    };
    Some(Placement { at: at?, ..placement })
}

/// Where the piece comes to rest if it falls.
pub fn landing(traveller: Traveller, placement: Placement) -> Placement {
    successors(Some(placement), |&placement| step(traveller, placement, Button::SoftDrop))
        .last()
        .unwrap_or(placement)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Falling {
    pub placement: Placement,
    /// Ticks since it last fell.
    pub airborne: u32,
    /// Ticks of the lock delay that are used up.
    pub rested: u32,
    resets: u32,
    lowest: i32,
    /// Where it was before its last step, if that was a turn.
    turned_from: Option<Placement>,
}

impl Falling {
    pub fn new(placement: Placement) -> Falling {
        let lowest = placement.at.corner.1;
        Falling { placement, airborne: 0, rested: 0, resets: 0, lowest, turned_from: None }
    }

    pub fn move_to(&mut self, placement: Placement, settings: &Settings) {
        let (from, to) = (self.placement.at, placement.at);
        let has_turned = from.orientation != to.orientation;
        let has_fallen = !has_turned && to.corner.1 < from.corner.1;
        self.turned_from = has_turned.then_some(self.placement);
        self.placement = placement;
        if has_fallen {
            self.airborne = 0;
        }
        if to.corner.1 < self.lowest {
            (self.lowest, self.rested, self.resets) = (to.corner.1, 0, 0);
        } else if !has_fallen && self.rested > 0 && self.resets < settings.lock_resets {
            (self.rested, self.resets) = (0, self.resets + 1);
        }
    }

    pub fn spin(&self, board: &Board, kicks: &KickTable) -> Spin {
        self.turned_from
            .map_or(Spin::None, |from| Spin::of_step(board, kicks, from, self.placement))
    }
}
