//! The kinds of piece that a game's queue holds.

use crate::engine::Mover;
use crate::{Game, PieceId, Shape};

/// For each shape of the game, whether the queue holds it.
pub(super) fn in_queue(game: &Game) -> Vec<bool> {
    let mut in_queue = vec![false; game.pieces.shapes().len()];
    game.queue.iter().for_each(|piece| in_queue[piece.index()] = true);
    in_queue
}

pub(super) fn queued_shapes(game: &Game) -> Vec<&Shape> {
    let shapes = game.pieces.shapes().iter().zip(in_queue(game));
    shapes.filter_map(|(shape, is_queued)| is_queued.then_some(shape)).collect()
}

pub(super) fn mover_of(movers: &[Option<Mover>], piece: PieceId) -> &Mover {
    movers[piece.index()].as_ref().expect("each piece of the queue has a mover")
}
