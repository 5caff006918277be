//! The T-spin rule against the checker's, and the points that spins win.

use std::collections::BTreeSet;

use itertools::iproduct;
use minolab_tetris::plain::{Traveller, t_spin};
use minolab_tetris::{
    Board, Cell, KickTable, Orientation, Piece, Placement, Position, Rules, Scoring, Shape, Spin,
    Streak, TSpin,
};
use proptest::test_runner::TestRunner;

use crate::strategies::{boards, seeded, tables};

/// The best spin at `to`, of each single turn that a game could make into it.
fn best_step(traveller: Traveller, kicks: &KickTable, to: Placement) -> Spin {
    let turns = traveller.shape.turns().iter().filter(|turn| turn.to == to.at.orientation);
    let steps = turns.flat_map(|turn| turn.kicks.iter().map(move |&kick| (turn, kick)));
    let spins = steps.filter_map(|(turn, kick)| {
        let at = Position { orientation: turn.from, corner: to.at.corner - kick };
        let leads_here = traveller.fits(at)
            && traveller.turned(at, turn) == Some(to.at)
            && traveller.can_reach(&[at]);
        leads_here.then(|| Spin::of_step(traveller.board, kicks, Placement { at, ..to }, to))
    });
    spins.max().unwrap_or_default()
}

/// Each place's spin by its corners and at best, once the three routes have agreed on it.
fn agreed_spins(board: &Board, kicks: &KickTable) -> Vec<(Spin, Spin)> {
    let shape = Shape::tetromino(Piece::T, kicks);
    let traveller = Traveller { board, shape: &shape, rules: Rules::default() };
    let all = iproduct!(Orientation::ALL, 0..board.width() as i32, 0..=board.stack() as i32)
        .map(|(facing, x, y)| Placement::new(Piece::T, facing, Cell(x, y)));
    let agreed = |t: Placement| {
        let mini = t_spin(traveller, kicks, &t.cells());
        let best = TSpin::best(board, kicks, &shape, t.at);
        assert_eq!(best.map(|spin| spin.is_mini), mini, "{t:?}");
        let spin = mini.map_or(Spin::None, |mini| if mini { Spin::Mini } else { Spin::Full });
        assert_eq!(best_step(traveller, kicks, t), spin, "{t:?}");
        (Spin::by_corners(t.at, |cell| !board.is_free(cell)), spin)
    };
    all.filter(|t| traveller.fits(t.at)).map(agreed).collect()
}

#[test]
fn the_rule_and_the_checker_give_every_t_the_same_spin() {
    let kinds = std::cell::RefCell::new(BTreeSet::new());
    let cases = (boards(5..11usize, 3..9usize), tables());
    let outcome = TestRunner::new(seeded(3000)).run(&cases, |(board, kicks)| {
        kinds.borrow_mut().extend(agreed_spins(&board, &kicks));
        Ok(())
    });
    outcome.unwrap();
    // Among them are corners with no way in, and a mini that its kick makes full.
    use Spin::{Full, Mini, None};
    let all = [(None, None), (Mini, None), (Mini, Mini), (Mini, Full), (Full, None), (Full, Full)];
    assert_eq!(kinds.into_inner(), all.into());
}

#[test]
fn combos_and_back_to_back_clears_add_to_the_guideline_points() {
    let mut streak = Streak::new(Scoring::Guideline);
    let locks =
        [(2, Spin::Full), (4, Spin::None), (0, Spin::Mini), (1, Spin::None), (4, Spin::None)];
    let points = locks.map(|(lines, spin)| streak.lock(1, lines, spin, false));
    assert_eq!(points, [1200, 800 * 3 / 2 + 50, 100, 100, 800 + 50]);
    assert_eq!(streak.lock(2, 4, Spin::None, true), 2 * (800 * 3 / 2 + 2 * 50 + 3200));
}
