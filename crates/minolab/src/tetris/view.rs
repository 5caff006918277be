use itertools::Itertools;
use minolab_tetris::picture::Story;
use minolab_tetris::plain::Replay;
use minolab_tetris::{Board, Game};
use minolab_theory::picture::{follow, settle, strips};
use minolab_theory::reduction::Part;

use super::Cell;
use super::{Play, Puzzle};
use crate::{Error, Picture};

/// Later plays are left out of a picture.
pub(crate) const MOST_DRAWN_PLAYS: usize = 20_000;
/// A board with a longer side is not drawn in one piece.
const LONGEST_WHOLE_SIDE: usize = 80;

/// A board and some plays on it, ready to be shown.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) plays: Vec<Play>,
    pub(crate) caption: String,
}

impl View {
    /// A puzzle with as many of `plays` as are legal, up to 20,000, under a caption.
    pub fn new(puzzle: &Puzzle, plays: &[Play], caption: &str) -> Result<View, Error> {
        let game = Game::from_puzzle(puzzle)?;
        let plays = &plays[..plays.len().min(MOST_DRAWN_PLAYS)];
        let mut replay = Replay::new(&game);
        let name = |play: &Play| Some(game.pieces[game.pieces.find(&play.piece)?].name());
        let plays =
            plays.iter().map_while(|play| Some(Play::new(name(play)?, replay.play(play).ok()?)));
        Ok(View { plays: plays.collect(), board: game.board.clone(), caption: caption.to_owned() })
    }

    fn story(&self) -> Story<'_> {
        Story { board: &self.board, plays: &self.plays }
    }

    /// All plays on the starting board with cleared rows kept, then each step; and an animation.
    /// A long board is cut into strips, and its animation follows the piece.
    pub fn picture(&self) -> Picture {
        let story = self.story();
        let tops = self.plays.iter().flat_map(|play| &play.cells).map(|cell| cell.1 as usize + 1);
        let height = tops.fold(self.board.stack().max(1), usize::max);
        if self.board.width().max(height) <= LONGEST_WHOLE_SIDE {
            return Picture::new(story.still(&self.caption), Some(story.animation()));
        }
        picture_of_long(&self.board, height, &self.plays, &[], &self.caption)
    }

    /// The same still for a terminal, with ANSI colours that may be stripped. It is empty for a
    /// board that no terminal would hold.
    pub fn terminal(&self) -> String {
        self.story().terminal()
    }
}

/// Legal plays on a board of any size: strips, and an animation that follows the piece.
pub(crate) fn picture_of_long(
    board: &Board,
    height: usize,
    plays: &[Play],
    parts: &[Part],
    caption: &str,
) -> Picture {
    let plays = &plays[..plays.len().min(MOST_DRAWN_PLAYS)];
    let (ground, shown) = settle(board, plays);
    let caption = match shown.is_empty() {
        true => caption.to_owned(),
        false => format!("{caption}, with plays {} to {}", shown.start + 1, shown.end),
    };
    let still = strips(&ground, height, &plays[shown], parts, &caption);
    Picture::new(still, Some(follow(board, height, plays, parts)))
}

/// `[0,1] [1,1] …`
pub(crate) fn cells_text(cells: &[Cell]) -> String {
    cells.iter().map(|Cell(x, y)| format!("[{x},{y}]")).join(" ")
}
