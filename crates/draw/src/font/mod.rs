//! A font in which each glyph is a stack of the seven tetrominoes, once each, that falls into place
//! by straight drops. The idea is from Asif and others, "Tetris is NP-hard even with O(1) rows or
//! columns"; the glyphs are our own.
//!
//! Only the silhouettes are stored. The [search](fit) finds the pieces in them.

mod fit;
mod lettering;

pub use fit::{Fit, fit};
use itertools::Itertools;
pub use lettering::{Lettering, Look, Placed, typeset};
use minolab_input::{Error, Line};
use minolab_search::Budget;
use minolab_tetris::{Board, Game, Goal, Movement, Piece, Play, plain};

use crate::read::{Mark, picture_lines, read_marks};

/// The cells of a glyph's box, a row after another from the floor up.
type Cells = u128;
const STRIDE: usize = 16;
const GLYPH_CELLS: u32 = 4 * Piece::ALL.len() as u32;

/// Shelves of silhouettes: a line that names them, then their rows side by side.
const SILHOUETTES: &str = include_str!("silhouettes.txt");

/// Seven pieces, in the order in which they fall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub width: usize,
    pub plays: Vec<Play>,
}

impl Glyph {
    pub const HEIGHT: usize = 8;

    /// The font's glyph for a capital letter or a digit.
    pub fn of(letter: char) -> Option<Glyph> {
        let outline = Outline::parse(&silhouette(letter)?).expect("the font's outlines are valid");
        fit(&outline, 1, &Budget::unlimited()).pop().map(|fit| fit.glyph)
    }

    /// Has the plain checker drop the pieces, on a board with a spare column so that no row clears.
    pub fn check(&self) -> Result<(), plain::Fault> {
        let mut game = Game::new(Board::new(self.width + 1), Glyph::HEIGHT, Vec::new());
        game.queue =
            self.plays.iter().filter_map(|play| game.pieces.find(&play.piece)).unique().collect();
        (game.goal, game.rules.movement) = (Goal::Survive, Movement::Hard);
        plain::check(&game, &self.plays)
    }
}

fn silhouette(letter: char) -> Option<String> {
    let lines = SILHOUETTES.lines().filter(|line| !line.is_empty()).collect_vec();
    lines.chunks(1 + Glyph::HEIGHT).find_map(|shelf| {
        let slot = shelf[0].split_whitespace().position(|name| name.starts_with(letter))?;
        Some(shelf[1..].iter().filter_map(|row| row.split_whitespace().nth(slot)).join("\n"))
    })
}

/// The error for a character that has no glyph.
pub(crate) fn lacks(place: Line) -> Error {
    let letter = place.text.chars().next().unwrap_or_default();
    let shown = if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() };
    let code = u32::from(letter);
    place.error(format!(
        "the font has no `{shown}` (U+{code:04X}); it has A to Z, 0 to 9 and the space"
    ))
}

/// What a glyph should look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    width: usize,
    wanted: Cells,
    /// Cells that may be filled or not.
    optional: Cells,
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
        let mut outline = Outline { width: 0, wanted: 0, optional: 0 };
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

    /// Every cell of the outline's box.
    fn frame(&self) -> Cells {
        (0..Glyph::HEIGHT).map(|y| ((1 << self.width) - 1) << (y * STRIDE)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_fills_its_silhouette_exactly_and_falls_into_place() {
        for letter in ('A'..='Z').chain('0'..='9') {
            let outline = Outline::parse(&silhouette(letter).unwrap()).unwrap();
            let best = fit(&outline, 1, &Budget::unlimited()).remove(0);
            assert_eq!((best.wrong_cells, best.glyph.plays.len()), (0, 7), "{letter}");
            assert_eq!(best.glyph.check(), Ok(()), "{letter}");
        }
    }

    #[test]
    fn the_check_refuses_pieces_in_the_wrong_order() {
        let mut glyph = Glyph::of('A').unwrap();
        glyph.plays.reverse();
        assert!(glyph.check().is_err());
    }

    #[test]
    fn a_glyph_with_a_cell_added_is_one_cell_off() {
        let spoiled = silhouette('L').unwrap().replacen('.', "#", 1);
        let fits = fit(&Outline::parse(&spoiled).unwrap(), 3, &Budget::unlimited());
        assert_eq!((fits.len(), fits[0].wrong_cells), (3, 1));
        assert!(fits.is_sorted_by_key(|fit| fit.wrong_cells));
        assert!(fits.iter().all(|fit| fit.glyph.check().is_ok()));
    }
}
