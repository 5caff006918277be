//! A font in which each glyph is a stack of the seven tetrominoes, once each, that falls into place
//! by straight drops. The idea is from Asif and others, "Tetris is NP-hard even with O(1) rows or
//! columns"; the glyphs are our own.
//!
//! Punctuation has fewer pieces, which may repeat, and parts of it are drawn over where they land.
//!
//! Only the silhouettes are stored. The [search](fit) finds the pieces in them.

mod fit;
mod glyph;
mod lettering;

pub use fit::{Fit, fit};
pub use glyph::{Glyph, Outline};
use itertools::Itertools;
pub use lettering::{Lettering, Look, Placed, typeset};
use minolab_input::{Error, Line};
use minolab_search::Budget;

/// Shelves of silhouettes: a line that names them, then their rows side by side.
const SILHOUETTES: &str = include_str!("silhouettes.txt");
/// The punctuation among them.
const MARKS: &str = r#".,:;!?'"-()&/+=…"#;

impl Glyph {
    /// The font's glyph for a capital letter, a digit or a punctuation mark.
    pub fn of(letter: char) -> Option<Glyph> {
        let outline = Outline::parse(&silhouette(letter)?).expect("the font's outlines are valid");
        let (outline, sunk) = outline.settled();
        let mut glyph = [false, true].into_iter().find_map(|may_repeat_pieces| {
            let best =
                fit(&Outline { may_repeat_pieces, ..outline }, 1, &Budget::unlimited()).pop()?;
            (best.wrong_cells == 0).then_some(best.glyph)
        })?;
        glyph.lifts = glyph.plays.iter().map(|play| sunk[play.cells[0].1 as usize]).collect();
        Some(glyph)
    }
}

/// The character whose glyph is set for one that is typed.
fn plain_form(typed: char) -> char {
    match typed {
        '‘' | '’' | '‚' | '‛' | '‹' | '›' | 'ʼ' | '′' | '`' | '´' => '\'',
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        // Hyphens and dashes of every length, and the minus sign.
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => typed.to_ascii_uppercase(),
    }
}

fn silhouette(letter: char) -> Option<String> {
    let lines = SILHOUETTES.lines().filter(|line| !line.is_empty()).collect_vec();
    lines.chunks(1 + Glyph::HEIGHT).find_map(|shelf| {
        let slot = shelf[0].split_whitespace().position(|name| name.starts_with(letter))?;
        Some(shelf[1..].iter().filter_map(|row| row.split_whitespace().nth(slot)).join("\n"))
    })
}

/// The error for a character that has no glyph, in a font with these punctuation `marks`.
pub(crate) fn lacks(place: Line, marks: &str) -> Error {
    let letter = place.text.chars().next().unwrap_or_default();
    let shown = if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() };
    let code = u32::from(letter);
    let rest = match marks {
        "" => " and the space".to_owned(),
        _ => format!(", the space and {}", marks.chars().join(" ")),
    };
    place.error(format!("the font has no `{shown}` (U+{code:04X}); it has A to Z, 0 to 9{rest}"))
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
        }
    }

    #[test]
    fn every_mark_is_drawn_as_its_silhouette() {
        for mark in MARKS.chars() {
            let glyph = Glyph::of(mark).unwrap_or_else(|| panic!("no pieces make {mark}"));
            let mut rows = vec![vec!['.'; glyph.width]; Glyph::HEIGHT];
            for (play, lift) in glyph.plays.iter().zip(&glyph.lifts) {
                for cell in &play.cells {
                    rows[cell.1 as usize + lift][cell.0 as usize] = '#';
                }
            }
            let drawn = rows.iter().rev().map(String::from_iter).join("\n");
            assert_eq!(Some(drawn), silhouette(mark), "{mark}");
        }
    }

    #[test]
    fn a_greeting_is_the_same_with_typographic_marks() {
        let plain = typeset("\"It's Zoe's\" - isn't it? (Yes & no.) 1-2", 60).unwrap();
        let typed = typeset("“It’s Zoe´s” — isn‘t\u{a0}it? (Yes & no.) 1–2", 60).unwrap();
        assert_eq!(typed, plain);
    }

    #[test]
    fn the_check_refuses_pieces_in_the_wrong_order() {
        let Glyph { width, plays, .. } = Glyph::of('A').unwrap();
        assert!(Glyph::new(width, plays.into_iter().rev().collect()).is_err());
    }

    #[test]
    fn a_glyph_with_a_cell_added_is_one_cell_off() {
        let spoiled = silhouette('L').unwrap().replacen('.', "#", 1);
        let fits = fit(&Outline::parse(&spoiled).unwrap(), 3, &Budget::unlimited());
        assert_eq!((fits.len(), fits[0].wrong_cells), (3, 1));
        assert!(fits.is_sorted_by_key(|fit| fit.wrong_cells));
    }
}
