//! Pictures typed as rows of characters.

use itertools::Itertools;
use minolab_input::{Error, Line};

use super::image::refuse_other_formats;
use crate::well::{Row, Well};

const FILLED: [char; 3] = ['*', '#', '█'];
/// `draw solve` prints each cell as the letter of its piece, among dots.
const PIECES: [char; 7] = ['I', 'J', 'L', 'O', 'S', 'T', 'Z'];
const DOTS: [char; 2] = ['.', '_'];
const TAB_STOP: usize = 8;
const MOST_MIB: usize = 1;

/// A visible character, and the column of the picture in which it stands.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    pub x: usize,
    pub letter: char,
    pub place: Line<'a>,
}

/// The marks of each line, placed as a reader sees them.
///
/// Where empty cells are dots, white space is only layout. Otherwise a space is an empty cell and a
/// tab reaches the next multiple of 8 columns.
pub fn read_marks<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = impl Iterator<Item = Mark<'a>>> {
    let has_dots = lines.iter().any(|line| line.text.contains(DOTS));
    let lengths = lines.iter().map(|line| line.text.chars().filter(|c| !c.is_whitespace()).count());
    let unspaced = lines.iter().all(|line| !line.text.trim().contains(char::is_whitespace));
    let space_is_layout = has_dots && (unspaced || lengths.filter(|&cells| cells > 0).all_equal());
    lines.iter().map(move |&line| {
        let mut next = 0_usize;
        line.text.char_indices().filter_map(move |(at, letter)| {
            let x = next;
            next = match letter {
                _ if letter.is_whitespace() && space_is_layout => x,
                '\t' => (x + 1).next_multiple_of(TAB_STOP),
                _ => x + 1,
            };
            let place = line.part(&line.text[at..at + letter.len_utf8()]);
            (!letter.is_whitespace()).then_some(Mark { x, letter, place })
        })
    })
}

/// The lines of a typed picture, unless it is far longer than any board needs.
pub fn picture_lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    refuse_other_formats(text.as_bytes())?;
    if text.contains('\0') {
        return Err(Error::new(
            "this is not text; of images only PNG is read, from a file whose name ends in `.png`",
        ));
    }
    minolab_input::check_size("the picture", text, MOST_MIB)?;
    Ok(minolab_input::lines(text).collect())
}

/// The columns that a typed picture spans, with any dots at its right.
pub fn art_width(text: &str) -> Result<usize, Error> {
    Ok(read_marks(&picture_lines(text)?).flatten().map(|mark| mark.x + 1).max().unwrap_or(0))
}

/// A star file, or art of `#` and `.`. Short lines are padded, and blank lines around it dropped.
pub fn read_art(text: &str, well: Well) -> Result<Vec<Row>, Error> {
    let lines = picture_lines(text)?;
    let has_dots = text.contains(DOTS);
    let is_filled = |letter| FILLED.contains(&letter) || (has_dots && PIECES.contains(&letter));
    let mut rows = Vec::new();
    for (line, marks) in lines.iter().zip(read_marks(&lines)) {
        let mut row = 0;
        for Mark { x, letter, place } in marks {
            if !is_filled(letter) && !DOTS.contains(&letter) {
                return Err(place.error(format!(
                    "`{}` is not a cell; use `*` or `#` for a filled one, and a space or `.` for an \
                     empty one",
                    letter.escape_debug()
                )));
            } else if x >= Well::WIDEST {
                return Err(place.error(format!("a board has at most {} columns", Well::WIDEST)));
            } else if x >= well.width() {
                return Err(place.error(format!(
                    "the board is {} columns wide; give a larger width for this picture",
                    well.width()
                )));
            }
            row |= Row::from(is_filled(letter)) << x;
        }
        if row != 0 && rows.len() >= well.height() {
            return Err(line.trim().error(format!(
                "the board is {} rows high; give a larger height for this picture",
                well.height()
            )));
        } else if row != 0 || !rows.is_empty() {
            rows.push(row);
        }
    }
    Ok(super::settle(rows))
}

/// A stack's rows, top first, with these two characters for its cells.
pub fn row_texts(stack: &[Row], width: usize, [empty, filled]: [char; 2]) -> Vec<String> {
    let text =
        |row: &Row| (0..width).map(|x| if row >> x & 1 == 1 { filled } else { empty }).collect();
    stack.iter().rev().map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Row>, String> {
        read_art(text, Well::CONTEST).map_err(|error| error.to_string())
    }

    #[test]
    fn a_picture_reads_the_same_however_it_was_typed() {
        for text in [
            " *      *\n**\n",
            "\u{feff}\r\n *      * \t\r\n**\r\n\r\n",
            " *\t*\r**",
            ".#......#\n##.......\n.........\n",
            "    .#......#\n    ##\n",
            ". T . . . . . . I \nO O . . . . . . . \n",
            ". # . . . . . . #\n#\t#\t.\t.\t.\t.\t.\t.\t.\n",
        ] {
            assert_eq!(read(text), Ok(vec![0b11, 0b1_0000_0010]), "{text:?}");
        }
        assert_eq!(read("*\n\n*"), Ok(vec![1, 0, 1]));
    }

    #[test]
    fn a_fault_has_its_line_and_column() {
        assert!(read("*\n *o").unwrap_err().starts_with("line 2, column 3: `o` is not a cell"));
        assert!(read("         *").unwrap_err().starts_with("line 1, column 10: the board is 9"));
        assert!(
            read(&" *\n".repeat(21)).unwrap_err().starts_with("line 21, column 2: the board is 20")
        );
    }
}
