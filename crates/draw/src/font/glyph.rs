//! A glyph, and the outline that one is fitted to.

use itertools::Itertools;
use minolab_input::{Error, Line};
use minolab_search::{Check, Checked};
use minolab_tetris::{Board, Game, Goal, Movement, Piece, Play, plain};

use crate::read::{Mark, picture_lines, read_marks};

/// The cells of a glyph's box, a row after another from the floor up.
pub(super) type Cells = u128;
pub(super) const STRIDE: usize = 16;
pub(super) const FLOOR: Cells = (1 << STRIDE) - 1;
pub(super) const GLYPH_CELLS: u32 = 4 * Piece::ALL.len() as u32;

/// Seven pieces, or fewer for punctuation, in the order in which they fall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub width: usize,
    pub plays: Checked<Vec<Play>>,
    /// For each play, how many rows over its place it is drawn. No piece can hang in the air as an
    /// apostrophe does.
    pub lifts: Vec<usize>,
}

impl Glyph {
    pub const HEIGHT: usize = 8;

    /// The glyph, if the plain checker can drop its pieces into place.
    pub fn new(width: usize, plays: Vec<Play>) -> Result<Glyph, plain::Fault> {
        let lifts = vec![0; plays.len()];
        Ok(Glyph { width, plays: Checked::by(Drops { width }, plays)?, lifts })
    }

    pub(super) fn lift(&self, index: usize) -> usize {
        self.lifts.get(index).copied().unwrap_or(0)
    }
}

/// Drops a glyph's pieces on a board with a spare column, so that no row clears.
struct Drops {
    width: usize,
}

impl Check<Vec<Play>> for Drops {
    type Passed = Vec<Play>;
    type Fault = plain::Fault;

    fn check(self, plays: Vec<Play>) -> Result<Vec<Play>, plain::Fault> {
        let mut game = Game::new(Board::new(self.width + 1), Glyph::HEIGHT, Vec::new());
        game.queue = plays.iter().filter_map(|play| game.pieces.find(&play.piece)).collect();
        if plays.len() >= Piece::ALL.len() {
            game.queue = game.queue.into_iter().unique().collect();
        }
        (game.goal, game.rules.movement) = (Goal::Survive, Movement::Hard);
        plain::check(&game, &plays).map(|()| plays)
    }
}

/// What a glyph should look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub(super) width: usize,
    pub(super) wanted: Cells,
    /// Cells that may be filled or not.
    pub(super) optional: Cells,
    /// How many cells the pieces have in all.
    pub(super) cells: u32,
    pub(super) may_repeat_pieces: bool,
    /// The rows that no piece may join to the row under them.
    pub(super) seams: Cells,
}

impl Outline {
    /// Eight rows of `#` (wanted), `+` (optional) and `.` (unwanted).
    pub fn parse(text: &str) -> Result<Outline, Error> {
        let mut lines = picture_lines(text)?;
        lines.retain(|line| !line.is_blank());
        if lines.len() != Glyph::HEIGHT {
            let message =
                format!("an outline has {} rows, but this has {}", Glyph::HEIGHT, lines.len());
            let place = lines.get(Glyph::HEIGHT).or(lines.last()).copied();
            return Err(place.unwrap_or(Line::whole(text)).error(message));
        }
        let mut outline = Outline {
            width: 0,
            wanted: 0,
            optional: 0,
            cells: GLYPH_CELLS,
            may_repeat_pieces: false,
            seams: 0,
        };
        for (y, marks) in (0..Glyph::HEIGHT).rev().zip(read_marks(&lines)) {
            for Mark { x, letter, place } in marks {
                if x + 1 >= STRIDE {
                    return Err(place.error(format!("an outline is at most {} wide", STRIDE - 1)));
                }
                outline.width = outline.width.max(x + 1);
                match letter {
                    '#' | '*' => outline.wanted |= 1 << (y * STRIDE + x),
                    '+' => outline.optional |= 1 << (y * STRIDE + x),
                    '.' => {}
                    _ => {
                        return Err(place.error(format!(
                            "`{}` is not a cell; use `#` for a wanted one, `+` for an optional one \
                             and `.` for an unwanted one",
                            letter.escape_debug()
                        )));
                    }
                }
            }
        }
        Ok(outline)
    }

    /// Just the wanted cells, with the empty rows among them taken out; and for each row that is
    /// left, how far it sank.
    pub(super) fn settled(&self) -> (Outline, Vec<usize>) {
        let mut settled = Outline { wanted: 0, cells: self.wanted.count_ones(), ..*self };
        let mut sunk = Vec::new();
        for y in 0..Glyph::HEIGHT {
            let (row, to) = (self.wanted >> (y * STRIDE) & FLOOR, sunk.len());
            if row != 0 {
                settled.wanted |= row << (to * STRIDE);
                if sunk.last() != Some(&(y - to)) {
                    settled.seams |= FLOOR << (to * STRIDE);
                }
                sunk.push(y - to);
            }
        }
        (settled, sunk)
    }

    /// Every cell of the outline's box.
    pub(super) fn frame(&self) -> Cells {
        (0..Glyph::HEIGHT).map(|y| ((1 << self.width) - 1) << (y * STRIDE)).sum()
    }
}
