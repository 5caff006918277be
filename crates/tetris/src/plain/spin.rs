//! Spins, worked out from a play's cells alone.

use super::Traveller;
use crate::{Board, Cell, KickTable, Orientation, Piece, Position};

/// Whether the best T-spin that ends on `cells` is a mini, if there is one. The traveller is a T
/// under `kicks`.
pub fn t_spin(traveller: Traveller, kicks: &KickTable, cells: &[Cell]) -> Option<bool> {
    t_spin_from(traveller, kicks, cells, |from| traveller.can_reach(&[from]))
}

/// The same where the turn must begin at a position that `can_reach` accepts.
pub fn t_spin_from(
    traveller: Traveller,
    kicks: &KickTable,
    cells: &[Cell],
    can_reach: impl Fn(Position) -> bool + Copy,
) -> Option<bool> {
    let board = traveller.board;
    let sides = [Cell(0, 1), Cell(1, 0), Cell(0, -1), Cell(-1, 0)];
    let arms = |cell: Cell| sides.into_iter().filter(move |&side| cells.contains(&(cell + side)));
    let centre = *cells.iter().find(|&&cell| arms(cell).count() == 3)?;
    // The two arms that face each other cancel out.
    let front = arms(centre).fold(Cell(0, 0), |sum, arm| sum + arm);
    let corners = [Cell(1, 1), Cell(1, -1), Cell(-1, 1), Cell(-1, -1)];
    let filled = || corners.into_iter().filter(|&corner| !board.is_free(centre + corner));
    if filled().count() < 3 {
        return None;
    }
    let in_front = filled().filter(|corner| corner.0 * front.0 + corner.1 * front.1 > 0).count();

    let orientation = Orientation::ALL[sides.iter().position(|&side| side == front)?];
    let corner = cells.iter().fold(centre, |low, cell| Cell(low.0.min(cell.0), low.1.min(cell.1)));
    let turns = traveller.shape.turns().iter().filter(|turn| turn.to == orientation);
    let ways = turns.flat_map(|turn| {
        let kinds = kicks.kicks(Piece::T, turn.from, turn.to);
        turn.kicks.iter().zip(kinds).filter_map(move |(&kick, kind)| {
            let from = Position { orientation: turn.from, corner: corner - kick };
            let leads_here = traveller.fits(from)
                && traveller.turned(from, turn) == Some(Position { orientation, corner })
                && can_reach(from);
            leads_here.then_some(in_front < 2 && !kind.full_spin)
        })
    });
    ways.min()
}

/// Whether a piece on `cells` can move neither left, right nor up. Only a turn can have put it
/// there.
pub fn is_immobile(board: &Board, cells: &[Cell]) -> bool {
    let is_blocked = |by: Cell| cells.iter().any(|&cell| !board.is_free(cell + by));
    [Cell(-1, 0), Cell(1, 0), Cell(0, 1)].into_iter().all(is_blocked)
}
