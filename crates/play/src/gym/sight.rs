//! What learners see, laid out as arrays.

use minolab_tetris::{Cell, Piece};

use super::Actions;
use crate::game::Game;

/// What stands for no piece. The pieces are 0 to 6, in the order I J L O S T Z.
const NO_PIECE: u8 = Piece::ALL.len() as u8;

/// Flat arrays, each with the entries of one game after another. Rows are top first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    /// 1 for each locked cell.
    pub board: Vec<u8>,
    /// 1 for each cell of the piece in play. Only with key actions.
    pub falling: Vec<u8>,
    /// Its clockwise quarter turns. Only with key actions.
    pub orientation: Vec<u8>,
    pub piece: Vec<u8>,
    pub preview: Vec<u8>,
    pub held: Vec<u8>,
    /// 1 for each action worth choosing.
    pub action_mask: Vec<u8>,
    pub lines: Vec<u64>,
    pub points: Vec<u64>,
    pub pieces: Vec<u64>,
}

impl Sight {
    pub(super) fn add(&mut self, game: &Game, actions: Actions) {
        let (settings, placement) = (game.settings(), game.piece());
        let (width, height) = (settings.width, settings.height);
        let lines = zeros(&mut self.board, width * height).chunks_exact_mut(width).rev();
        for (line, row) in lines.zip(game.board().rows()) {
            line.iter_mut().zip(row).for_each(|(cell, block)| *cell = block.is_filled().into());
        }
        if actions == Actions::Keys {
            let plane = zeros(&mut self.falling, width * height);
            for Cell(x, y) in placement.iter().flat_map(|placement| placement.cells()) {
                if let Some(row) = height.checked_sub(y as usize + 1) {
                    plane[row * width + x as usize] = 1;
                }
            }
            self.orientation.push(placement.map_or(0, |placement| placement.at.orientation as u8));
        }
        self.piece.push(placement.map_or(NO_PIECE, |placement| placement.piece as u8));
        self.preview.extend(game.preview().map(|piece| piece as u8));
        self.held.push(game.held().map_or(NO_PIECE, |piece| piece as u8));
        actions.mark(game, zeros(&mut self.action_mask, actions.count(settings)));
        let score = game.score();
        self.lines.push(score.lines.into());
        self.points.push(score.points);
        self.pieces.push(score.pieces.into());
    }
}

/// Appends so many zeros, and returns them.
fn zeros(array: &mut Vec<u8>, count: usize) -> &mut [u8] {
    let start = array.len();
    array.resize(start + count, 0);
    &mut array[start..]
}
