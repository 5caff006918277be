//! Pictures of words, in letters five cells high.

use minolab_input::{Error, Line};

use crate::font::lacks;
use crate::well::{Row, Well};

const HEIGHT: usize = 5;
const SPACE: usize = 2;

/// Each letter's rows, top first.
#[rustfmt::skip]
const LETTERS: [(char, &str); 36] = [
    ('A', ".#. #.# ### #.# #.#"), ('B', "##. #.# ##. #.# ##."), ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."), ('E', "### #.. ##. #.. ###"), ('F', "### #.. ##. #.. #.."),
    ('G', ".### #... #.## #..# .###"), ('H', "#.# #.# ### #.# #.#"), ('I', "### .#. .#. .#. ###"),
    ('J', "..# ..# ..# #.# .#."), ('K', "#.# #.# ##. #.# #.#"), ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"), ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."), ('P', "##. #.# ##. #.. #.."),
    ('Q', ".##. #..# #..# #.#. .#.#"), ('R', "##. #.# ##. #.# #.#"), ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."), ('U', "#.# #.# #.# #.# ###"), ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"), ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."), ('Z', "### ..# .#. #.. ###"), ('0', "### #.# #.# #.# ###"),
    ('1', ".#. ##. .#. .#. ###"), ('2', "##. ..# .#. #.. ###"), ('3', "##. ..# .#. ..# ##."),
    ('4', "#.# #.# ### ..# ..#"), ('5', "### #.. ##. ..# ##."), ('6', ".## #.. ### #.# ###"),
    ('7', "### ..# .#. .#. .#."), ('8', "### #.# ### #.# ###"), ('9', "### #.# ### ..# ##."),
];

/// Words from the top left, wrapped at the board's width. An empty row cannot be drawn, so the row
/// between two lines has one cell, at the right wall.
pub fn read_words(text: &str, well: Well) -> Result<Vec<Row>, Error> {
    let whole = Line::whole(text);
    let mut rows: Vec<Row> = Vec::new();
    let mut pen = usize::MAX;
    for (at, letter) in whole.text.char_indices() {
        if letter.is_whitespace() {
            pen = if letter == '\n' { usize::MAX } else { pen.saturating_add(SPACE) };
            continue;
        }
        let place = whole.part(&whole.text[at..at + letter.len_utf8()]);
        let found = LETTERS.iter().find(|entry| entry.0 == letter.to_ascii_uppercase());
        let art = found.ok_or_else(|| lacks(place, ""))?.1;
        let width = art.len() / HEIGHT;
        if pen.saturating_add(width) > well.width() {
            rows.extend((!rows.is_empty()).then_some(1 << (well.width() - 1)));
            rows.extend([0; HEIGHT]);
            pen = 0;
        }
        if width > well.width() || rows.len() > well.height() {
            let (width, height) = (well.width(), well.height());
            return Err(place.error(format!(
                "from here on, the text does not fit a board of {width} by {height}"
            )));
        }
        let top = rows.len() - HEIGHT;
        for (row, cells) in rows[top..].iter_mut().zip(art.split(' ')) {
            *row |= cells.match_indices('#').map(|(x, _)| 1 << (pen + x)).sum::<Row>();
        }
        pen += width + 1;
    }
    Ok(super::settle(rows))
}
