//! Pictures from what people have: typed art, fumen, images and words.

mod art;
mod figure;
mod image;
mod mend;
mod words;

pub(crate) use art::{Mark, picture_lines, read_marks};
pub use art::{art_width, read_art, row_texts};
pub use image::{Ink, read_png};
pub use mend::mend;
use minolab_input::{Error, Line};
use minolab_tetris::format::read_lone_fumen;
pub use words::read_words;

use crate::contest::stack_of;
use crate::well::{Row, Well};

/// The first page of a fumen, with its piece.
pub fn read_fumen(text: &str, well: Well) -> Result<Vec<Row>, Error> {
    let line = Line::whole(text).trim();
    let stack = stack_of(&read_lone_fumen(line)?[0].stamped());
    if stack.len() > well.height() || stack.iter().any(|&row| row > well.full_row()) {
        let (width, height) = (well.width(), well.height());
        return Err(line.error(format!("this fumen does not fit a board of {width} by {height}")));
    }
    Ok(stack)
}

/// Rows listed top first, as a stack: the lowest row with a cell lies on the floor.
fn settle(mut rows: Vec<Row>) -> Vec<Row> {
    rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|&&row| row == 0).count());
    rows.reverse();
    rows
}
