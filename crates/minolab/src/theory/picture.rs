//! A reduction's game, drawn.

use itertools::Itertools;
use minolab_tetris::Game;
use minolab_theory::reduction::recognise;

use crate::tetris::picture_of_long;
use crate::tetris::{Play, Puzzle};
use crate::{Error, Picture};

/// A reduction's puzzle, with each bucket labelled by its triple.
pub(super) fn labelled(
    puzzle: &Puzzle,
    plays: &[Play],
    partition: Option<&[[u64; 3]]>,
) -> Result<Picture, Error> {
    let game = Game::from_puzzle(puzzle)?;
    let (plan, reduction) =
        recognise(&game).ok_or_else(|| Error::new("the puzzle is not that of a reduction"))?;
    let mut parts = reduction.parts;
    for (bucket, triple) in parts.iter_mut().zip(partition.unwrap_or_default()) {
        bucket.name += &format!(": {}", triple.iter().join("+"));
    }
    let (kind, width, height) = (plan.kind(), game.board.width(), game.height);
    let caption = format!("{kind}, {}: {width} × {height}", kind.reference());
    Ok(picture_of_long(&game.board, height, plays, &parts, &caption))
}
