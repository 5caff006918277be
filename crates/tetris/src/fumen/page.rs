//! One page of a fumen.

use super::quiz::Quiz;
use crate::{Block, Board, Cell, Placement};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 23;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the page's piece. It is 10 wide and at most 23 high.
    pub board: Board,
    /// The row under the floor.
    pub garbage: [Block; WIDTH],
    pub piece: Option<Placement>,
    pub comment: String,
    /// Whether the piece is stamped and full rows clear before the next page.
    pub lock: bool,
    /// Whether the garbage row then rises.
    pub rise: bool,
    /// Whether the field is then flipped.
    pub mirror: bool,
    /// Whether the editor shows guideline colours. Only the first page's counts.
    pub guideline: bool,
}

impl Page {
    pub fn new(board: Board) -> Page {
        let (garbage, comment) = (Default::default(), String::new());
        Page {
            board,
            garbage,
            piece: None,
            comment,
            lock: true,
            rise: false,
            mirror: false,
            guideline: true,
        }
    }

    /// The field with the page's piece on it, and no row cleared.
    pub fn stamped(&self) -> Board {
        let mut board = self.board.clone();
        if let Some(placement) = self.piece {
            placement
                .cells()
                .into_iter()
                .for_each(|cell| board.set(cell, Block::Mino(placement.piece)));
        }
        board
    }

    /// This page in a mirror, with L and J swapped, and S and Z.
    #[must_use]
    pub fn mirrored(&self) -> Page {
        let swap = |block| {
            if let Block::Mino(piece) = block { Block::Mino(piece.mirrored()) } else { block }
        };
        let flip = |placement: Placement| {
            Placement::covering(
                placement.piece.mirrored(),
                &placement.cells().map(|Cell(x, y)| Cell(WIDTH as i32 - 1 - x, y)),
            )
        };
        Page {
            board: self.board.flipped().recoloured(swap),
            garbage: std::array::from_fn(|x| swap(self.garbage[WIDTH - 1 - x])),
            piece: self.piece.and_then(flip),
            comment: Quiz::parse(&self.comment)
                .map_or_else(|| self.comment.clone(), |quiz| quiz.mirrored().to_string()),
            ..*self
        }
    }

    /// What the next page's comment is, unless that page has its own.
    pub(super) fn next_comment(&self) -> String {
        match (Quiz::parse(&self.comment), self.piece) {
            (Some(quiz), Some(placement)) if self.lock => quiz.after(placement.piece).to_string(),
            (Some(quiz), _) => quiz.to_string(),
            (None, _) => self.comment.clone(),
        }
    }
}
