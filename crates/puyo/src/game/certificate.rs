//! A winner's strategy, spelled out so that the plain rules can check it.

use minolab_search::{Budget, Stop, Table};

use super::key::Key;
use super::packed::Word;
use super::space::Space;
use super::status::Status;
use super::{Rules, Side};
use crate::{Board, Move, Pair};

/// A strategy for one side of one game. It lists each position once, up to mirror images and
/// renamed colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub rules: Rules,
    pub winner: Side,
    /// The adversary's come in an order in which play only moves to earlier ones, and so ends.
    pub positions: Vec<Position>,
}

/// A position in which the adversary is to name a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    /// The pieces named and not placed. At the start there are fewer than the lookahead.
    pub queue: Vec<Pair>,
    /// For the adversary, the piece to name.
    pub piece: Option<Pair>,
    /// For the player, where the falling piece goes for each piece named, in the order of
    /// [`Pair::all`]. Empty while the queue fills.
    pub moves: Vec<Move>,
}

/// Collects the positions that the winner's strategy can reach, each after those that it leads to.
pub(super) fn extract<W: Word, const P: usize, const N: usize>(
    space: &Space<W, P, N>,
    winner: Side,
    mut status: impl FnMut(Key<N>) -> Status,
    budget: &Budget,
) -> Result<Certificate, Stop> {
    enum Task<const N: usize> {
        Visit(Key<N>),
        Record(Position),
    }
    budget.note("writing the certificate");
    let (mut visited, mut lease) = (Table::new(budget), budget.lease());
    let (mut tasks, mut positions) = (vec![Task::Visit(space.start())], Vec::new());
    let (mut meter, mut held) = (budget.meter(), 0);
    while let Some(task) = tasks.pop() {
        match task {
            Task::Record(position) => positions.push(position),
            Task::Visit(key) if visited.contains(&key) => {}
            Task::Visit(key) => {
                meter.tick().and_then(|()| meter.flush())?;
                visited.insert(&key)?;
                held += space.rules.position_bytes();
                lease.resize(held + tasks.capacity() * size_of::<Task<N>>())?;
                let (position, next) = describe(space, key, &mut status);
                tasks.push(Task::Record(position));
                tasks.extend(next.into_iter().map(Task::Visit));
            }
        }
    }
    Ok(Certificate { rules: space.rules, winner, positions })
}

/// A position with its winner's choices, and the keys to which those can lead.
fn describe<W: Word, const P: usize, const N: usize>(
    space: &Space<W, P, N>,
    key: Key<N>,
    mut status: impl FnMut(Key<N>) -> Status,
) -> (Position, Vec<Key<N>>) {
    let state = space.decode(key);
    let (board, queue) = (space.well.unpack(&state.board), state.queue.pairs().to_vec());
    let (mut position, mut next) = (Position { board, queue, piece: None, moves: vec![] }, vec![]);
    if let Status::Lost(piece) = status(key) {
        position.piece = Some(piece);
        space.replies(&state, piece, |_, _, reply| next.push(reply));
        return (position, next);
    }
    for piece in Pair::all(space.rules.colors) {
        let mut safe = Vec::new();
        space.replies(&state, piece, |play, board, reply| {
            if status(reply) == Status::Trusted {
                safe.push((space.well.danger(board), play, reply));
            }
        });
        if let Some((_, play, reply)) = safe.into_iter().min() {
            position.moves.extend(play);
            next.push(reply);
        }
    }
    (position, next)
}
