//! Boards and polyominoes as rows of letters.

use hashbrown::HashSet;
use itertools::Itertools;
use minolab_input::counted;
use minolab_input::{Error, Line};

use crate::{Block, Board, Cell};

pub const LONGEST_SIDE: usize = 1 << 24;
pub const MOST_CELLS: usize = 1 << 26;

pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width == 0 || height == 0 {
        Err(Error::new("`width` and `height` must be at least 1"))
    } else if width.max(height) > LONGEST_SIDE || width.saturating_mul(height) > MOST_CELLS {
        Err(Error::new(format!(
            "a board of `width` {width} and `height` {height} is past the limit of {LONGEST_SIDE} \
             on a side and {MOST_CELLS} cells"
        )))
    } else {
        Ok(())
    }
}

/// Whether a typed line is a comment. `# ` opens one, unless the line could be a row.
pub fn is_comment(line: Line) -> bool {
    let text = line.text.trim();
    let could_be_cell =
        |c: char| Block::from_letter(c).is_some() && (c == 'x' || !c.is_lowercase());
    let has_mark = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_whitespace));
    // A printed row may hold any letter, for a piece of the puzzle's own.
    let is_printed = || spaced_cells(text) > Some(2) && text[1..].contains(['.', '#']);
    text.starts_with("//") || (has_mark && !text.chars().all(could_be_cell) && !is_printed())
}

/// How many cells a row has, if one space sets each apart from the next, as minolab prints them.
pub fn spaced_cells(row: &str) -> Option<usize> {
    let is_cell = |word: &str| word.chars().count() == 1;
    row.trim()
        .split(char::is_whitespace)
        .try_fold(0, |cells, word| is_cell(word).then_some(cells + 1))
}

/// The width of a board that does not state one: the cells of its first row.
///
/// Spaces only set cells apart if they do so in every row, and the board has a dot, or a letter
/// and four cells to a row. Otherwise `# #` and `L J` are wells between two walls.
pub fn width_of(rows: &[impl AsRef<str>]) -> Option<usize> {
    let (first, texts) = (rows.first()?.as_ref(), || rows.iter().map(AsRef::as_ref));
    let is_telling = |c: char| match Block::from_letter(c) {
        Some(Block::Empty) => !c.is_whitespace(),
        block => !c.is_whitespace() && block != Some(Block::Grey) && spaced_cells(first) >= Some(4),
    };
    let is_spaced = texts().all(|row| spaced_cells(row).is_some())
        && texts().any(|row| row.contains(is_telling));
    spaced_cells(first).filter(|&cells| is_spaced && cells > 1).or(Some(first.chars().count()))
}

/// Whether a line runs through several printed boards.
fn spans_boards(row: &str) -> bool {
    let parts = || row.split("    ").filter(|part| !part.trim().is_empty());
    row.contains('.')
        && parts().nth(1).is_some()
        && parts().all(|part| spaced_cells(part) > Some(1))
}

/// Typed rows without their indent and trailing spaces, unless those spaces can only be cells.
pub fn typed_rows<'a>(rows: &[Line<'a>]) -> Vec<Line<'a>> {
    let length = |row: &Line| row.text.chars().count();
    let trimmed: Vec<Line> = rows.iter().map(|row| row.trim()).collect();
    let has_dots = rows.iter().any(|row| row.text.contains(['.', '_']));
    let spaces_are_cells = !has_dots
        || (!trimmed.iter().map(length).all_equal() && rows.iter().map(length).all_equal());
    if spaces_are_cells { rows.to_vec() } else { trimmed }
}

/// Reads rows, top first, of `width` cells each, which spaces may set apart. An error comes with
/// the index of its row.
pub fn read_rows(rows: &[Line], width: usize) -> Result<Board, (usize, Error)> {
    let mut blocks = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if spans_boards(row.text) {
            return Err((index, row.error("these are several boards side by side; give only one")));
        }
        let is_spaced = row.text.len() != width && spaced_cells(row.text) > Some(1);
        let letters = row.text.char_indices().filter(|(_, c)| !(is_spaced && c.is_whitespace()));
        for (at, letter) in letters.clone() {
            let help = "use `.` for an empty cell, and `#` or a piece's letter for a filled one";
            let fault = || row.error_at(at..at + 1, format!("`{letter}` is not a cell; {help}"));
            blocks.push(Block::from_letter(letter).ok_or_else(|| (index, fault()))?);
        }
        let (length, end) = (blocks.len() - index * width, row.text.len());
        if length != width {
            let message =
                format!("this row has {}, but the width is {width}", counted(length, "cell"));
            let excess = letters.map(|(at, _)| at).nth(width).unwrap_or(end);
            return Err((index, row.error_at(excess..end, message)));
        }
    }
    Ok(Board::from_blocks(width, blocks.rchunks(width).flatten().copied().collect()))
}

/// As [`read_rows`], for a board that a game starts from.
pub(super) fn read_start(rows: &[Line], width: usize) -> Result<Board, (usize, Error)> {
    let board = read_rows(rows, width)?;
    match (0..board.stack()).rfind(|&y| board.is_full_row(y)).map(|y| rows.len() - 1 - y) {
        Some(index) => {
            Err((index, rows[index].error("this row is full, so it would have cleared already")))
        }
        None => Ok(board),
    }
}

/// Reads the cells of a piece, which must be joined by their sides.
pub(super) fn read_polyomino(rows: &[Line]) -> Result<Vec<Cell>, (usize, Error)> {
    let width = rows.first().map_or(0, |row| row.text.chars().count()).max(1);
    let cells: Vec<Cell> = read_rows(rows, width)?.filled().map(|(cell, _)| cell).collect();
    let whole = |message| (0, rows.first().map_or(Error::new(message), |row| row.error(message)));
    let mut todo = vec![*cells.first().ok_or_else(|| whole("the piece has no cells"))?];
    let mut apart: HashSet<Cell> = cells[1..].iter().copied().collect();
    while let Some(cell) = todo.pop() {
        let beside = [Cell(1, 0), Cell(-1, 0), Cell(0, 1), Cell(0, -1)].map(|step| cell + step);
        todo.extend(beside.into_iter().filter(|next| apart.remove(next)));
    }
    if apart.is_empty() {
        Ok(cells)
    } else {
        Err(whole("the piece's cells are not all joined by their sides"))
    }
}
