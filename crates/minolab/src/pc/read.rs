//! Boards and shapes from text, which may hold many.

use itertools::Itertools;
use minolab_clear as clear;
use minolab_clear::setup::Shape;
use minolab_input::{Line, lines};
use minolab_tetris::{Block, fumen};

use crate::Error;

const MOST_BOARDS: usize = 200_000;

/// A board that was read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its rows, top first.
    pub board: Vec<String>,
    /// The lines to clear, if the text says.
    pub lines: Option<usize>,
}

/// One of the boards of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardText {
    /// This board alone, as page 1 for [`read_field`] or [`read_shape`].
    pub text: String,
    /// The fumen as it was written, or this page alone if it has several. Nothing for rows.
    pub fumen: Option<String>,
    /// Its page in that fumen, from 1.
    pub page: usize,
    /// The pages of that fumen.
    pub pages: usize,
}

/// The boards of a text: its rows, or a page of the fumen on each of its lines. With no `page`,
/// every page is a board.
pub fn split_boards(text: &str, page: Option<usize>) -> Result<Vec<BoardText>, Error> {
    clear::check_field_size(text)?;
    let written = clear::field_lines(text);
    let (count, rows) = clear::split_count(&written)?;
    if !rows.first().is_some_and(|first| fumen::is_fumen(first.text)) {
        if let Some(page) = page.filter(|&page| page != 1) {
            return Err(Error::new(format!("there is no page {page}: only a fumen has pages")));
        }
        check_one_block(text)?;
        return Ok(vec![BoardText { text: text.to_owned(), fumen: None, page: 1, pages: 1 }]);
    }
    check_no_page_marks(text)?;
    let heading = count.map(|count| format!("{count}\n")).unwrap_or_default();
    let mut boards = Vec::new();
    for &row in rows {
        let pages = fumen::decode(row)?;
        let chosen = page.map_or(1..=pages.len(), |page| page..=page);
        for number in chosen {
            let missing =
                || row.error(format!("there is no page {number}: the fumen has {}", pages.len()));
            let page = pages.get(number.wrapping_sub(1)).ok_or_else(missing)?;
            let fumen = match pages.len() {
                1 => row.text.to_owned(),
                _ => fumen::encode(std::slice::from_ref(page)),
            };
            let text = format!("{heading}{fumen}");
            boards.push(BoardText { text, fumen: Some(fumen), page: number, pages: pages.len() });
        }
        if boards.len() > MOST_BOARDS {
            return Err(row
                .error(format!("this is past the limit of {MOST_BOARDS} boards"))
                .into());
        }
    }
    Ok(boards)
}

/// Refuses rows with a gap among them, which may be one board or several. Rows that all stand apart
/// are one board, and so are those under a line count, as in solution-finder.
fn check_one_block(text: &str) -> Result<(), Error> {
    let is_row = |line: &Line| clear::field_lines(line.text).len() == 1;
    let runs = lines(text).chunk_by(|line| line.is_blank());
    let blocks = runs.into_iter().map(|(_, run)| run.filter(is_row).collect_vec());
    let blocks = blocks.filter(|rows| !rows.is_empty()).collect_vec();
    let has_count =
        |rows: &[Line]| rows[0].text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    match &blocks[..] {
        [first, second, ..] if !has_count(first) && blocks.iter().any(|rows| rows.len() > 1) => {
            let advice = "a blank line parts this row from those above; take it out for one board, \
                          or give several boards as a fumen on each line";
            Err(second[0].error(advice).into())
        }
        _ => Ok(()),
    }
}

/// Refuses solution-finder's `FUMEN#2`, which would else pass for a comment.
fn check_no_page_marks(text: &str) -> Result<(), Error> {
    for line in lines(text) {
        if let Some((before, after)) = line.text.split_once('#')
            && fumen::is_fumen(before)
            && !before.ends_with(char::is_whitespace)
            && after.starts_with(|c: char| c.is_ascii_digit())
        {
            let span = before.len()..line.text.len();
            return Err(line.error_at(span, "give the page as `page`, and not after `#`").into());
        }
    }
    Ok(())
}

fn only_board(text: &str, page: usize) -> Result<String, Error> {
    let several = |boards: itertools::ExactlyOneError<_>| {
        Error::new(format!("this holds {} boards, and only one is taken here", boards.count()))
    };
    Ok(split_boards(text, Some(page))?.into_iter().exactly_one().map_err(several)?.text)
}

/// Reads a fumen or a link to one, solution-finder's field file, or bare rows. `page` is the
/// fumen's, from 1. A text of several fumens needs [`split_boards`] first.
pub fn read_field(text: &str, page: usize) -> Result<Field, Error> {
    let field = field_of(&only_board(text, page)?)?;
    Ok(Field { board: field.board.row_texts(), lines: field.lines })
}

pub(super) fn field_of(only_board: &str) -> Result<clear::Field, Error> {
    Ok(clear::read_field(only_board, 1)?)
}

/// Reads a shape: a field file, or a page of a fumen. There grey is filled already, the colours of
/// the pieces in `margin` are margin, and other colours are to be filled.
pub fn read_shape(text: &str, page: usize, margin: &str) -> Result<Vec<String>, Error> {
    shape_of(&only_board(text, page)?, margin)
}

pub(super) fn shape_of(only_board: &str, margin: &str) -> Result<Vec<String>, Error> {
    let lines = clear::field_lines(only_board);
    let (height, rows) = clear::split_count(&lines)?;
    if !rows.first().is_some_and(|first| fumen::is_fumen(first.text)) {
        Shape::read(rows, height)?;
        let (above, rows) = rows.split_at(rows.len().saturating_sub(height.unwrap_or(usize::MAX)));
        if let Some(row) = above.iter().find(|row| row.text.contains(|cell| !"_ ".contains(cell))) {
            return Err(row
                .error("this row lies above the line count; raise that, or take it out")
                .into());
        }
        return Ok(rows.iter().map(|row| row.text.to_owned()).collect());
    }
    let margin = Line::whole(margin);
    let margin = (!margin.is_blank()).then(|| clear::read_letters(margin)).transpose();
    let margin = margin.map_err(|error| error.in_value("`margin`"))?.unwrap_or_default();
    let letter = |block: &Block| match *block {
        Block::Empty => '_',
        Block::Grey => 'X',
        Block::Mino(piece) if margin.count(piece) > 0 => '.',
        Block::Mino(_) => '*',
    };
    let board = clear::read_field_lines(rows, 1)?.board;
    Ok(board.rows().rev().map(|row| row.iter().map(letter).collect()).collect())
}
