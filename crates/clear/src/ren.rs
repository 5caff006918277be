//! Combos: lines of play in which every piece clears a line.

use ethnum::U256;
use minolab_input::Error;
use minolab_search::{Budget, Checked, Stop, Table};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Board, Piece, Play};

use crate::build::{MOST_ROWS, PLAY_BYTES};
use crate::checker::WRONG;
use crate::reach::{full_rows, without_rows};
use crate::{Checker, Clear, Pattern, Reach};

/// So many combos are listed even once the budget has ended.
pub const FEWEST_LISTED: usize = 20;

#[derive(Clone, Copy)]
struct Step {
    board: U256,
    hand: Option<Piece>,
    /// The step before, the piece played and its cells.
    from: Option<(usize, Piece, U256)>,
}

/// The pattern's one queue, if the board is low enough to play it on.
pub fn checked_queue(board: &Board, pattern: &Pattern) -> Result<Vec<Piece>, Error> {
    if board.stack() > MOST_ROWS {
        return Err(Error::new(format!("the board is past the limit of {MOST_ROWS} rows")));
    }
    let queues = pattern.compile(pattern.length())?;
    match queues.total() {
        1 => Ok(queues.list(&queues.all()).flatten().collect()),
        count => Err(Error::new(format!("a combo needs one queue, but the pattern has {count}"))),
    }
}

/// The combos that cannot go on, longest first. Lines that meet on one board with one piece in hand
/// count once, but every play of the last piece counts.
pub fn combos(
    board: &Board,
    queue: &[Piece],
    hold: bool,
    reach: &Reach,
    budget: &Budget,
) -> (Vec<Checked<Vec<Play>>>, Option<Stop>) {
    let (mut checker, board) = (Checker::new(board, hold, reach), U256::of_board(board));
    let mut steps = vec![Step {
        board: without_rows(board, full_rows(board)),
        hand: queue.first().copied(),
        from: None,
    }];
    let (mut layer, mut ends, mut lease) = (0..1, Vec::new(), budget.lease());
    let mut meter = budget.meter();
    'depths: for depth in 1..=queue.len() {
        let (next, mut seen) = (queue.get(depth).copied(), Table::new(budget));
        for index in layer.clone() {
            let bytes = size_of::<Step>() * steps.capacity() + size_of_val(&ends[..]);
            if meter.add(16).and_then(|()| lease.reserve(bytes)).is_err() {
                break 'depths;
            }
            let Step { board, hand, .. } = steps[index];
            let swap = next.filter(|_| hold && next != hand).map(|next| (next, hand));
            let mut goes_on = false;
            for (piece, hand) in hand.map(|hand| (hand, next)).into_iter().chain(swap) {
                for (cells, board) in clearing_plays(board, piece, reach) {
                    goes_on = true;
                    let Ok(is_new) = seen.insert(&(board, hand)) else { break 'depths };
                    if depth == queue.len() || is_new {
                        steps.push(Step { board, hand, from: Some((index, piece, cells)) });
                    }
                }
            }
            ends.extend((!goes_on && index > 0).then_some(index));
        }
        layer = layer.end..steps.len();
        budget.note(format!("{depth} pieces played"));
    }
    ends.extend(layer.filter(|&index| index > 0));
    let line = |&end: &usize| {
        let back = std::iter::successors(steps[end].from, |from| steps[from.0].from);
        let mut plays: Vec<Play> =
            back.map(|(_, piece, cells)| Play::new(piece.letter(), cells.cells())).collect();
        plays.reverse();
        plays
    };
    let mut found: Vec<Checked<Vec<Play>>> = Vec::new();
    for plays in ends.iter().rev().map(line) {
        let claimed = lease.resize(lease.bytes() + PLAY_BYTES * plays.len());
        if claimed.and_then(|()| budget.check()).is_err() && found.len() >= FEWEST_LISTED {
            break;
        }
        let is_combo = |clears: &[Clear]| clears.iter().all(|clear| clear.lines > 0);
        found.push(checker.line(queue, plays, is_combo).expect(WRONG));
    }
    (found, budget.stopped())
}

/// The cells of each play that clears a line, and the board after it.
fn clearing_plays(board: U256, piece: Piece, reach: &Reach) -> impl Iterator<Item = (U256, U256)> {
    let corners = reach.resting(board, piece);
    let plays = reach.forms(piece).iter().flat_map(move |form| {
        let corners = corners[form.orientation as usize] & U256::under(MOST_ROWS + 1 - form.height);
        corners.bits().map(|corner| U256::from(form.bits) << corner)
    });
    plays.filter_map(move |cells| {
        let full = full_rows(board | cells);
        (full != 0).then(|| (cells, without_rows(board | cells, full)))
    })
}
