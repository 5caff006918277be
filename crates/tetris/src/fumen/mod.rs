//! Fumen, the text in which players share boards: pages of a field, a piece and a comment.
//! It is written as v115, and read as that or v110.

mod action;
mod comment;
mod digits;
mod field;
mod page;
mod quiz;

use minolab_input::{Error, Line};

use self::digits::{Reader, Writer};
use self::field::Field;
pub use self::page::{HEIGHT, Page, WIDTH};
pub use self::quiz::Quiz;
use crate::{Block, Board, Piece, Placement, Play, plain};

/// The most pages that are read.
pub const MOST_PAGES: usize = 20_000;
/// Put before a fumen, this makes a link to the editor.
pub const EDITOR: &str = "https://fumen.zui.jp/?";

/// Whether `text` holds a fumen, bare or in a link.
pub fn is_fumen(text: &str) -> bool {
    digits::find_header(text).is_some()
}

/// Reads a fumen, bare or in a link. There is always at least one page.
pub fn decode(text: Line) -> Result<Vec<Page>, Error> {
    let mut reader = Reader::new(text)?;
    let (mut pages, mut field, mut comment) = (Vec::new(), Field::EMPTY, String::new());
    let mut unchanged_pages = 0;
    while pages.is_empty() || !reader.is_done() {
        if pages.len() == MOST_PAGES {
            return Err(reader.error(format!("the fumen is past the limit of {MOST_PAGES} pages")));
        }
        if unchanged_pages > 0 {
            unchanged_pages -= 1;
        } else if !field.read_changes(&mut reader)? {
            unchanged_pages = reader.take(1)?;
        }
        let mut page = field.to_page();
        let has_comment = action::read(&mut reader, &mut page)?;
        page.comment = if has_comment { comment::read(&mut reader)? } else { comment };
        (field, comment) = (Field::after(&page), page.next_comment());
        pages.push(page);
    }
    Ok(pages)
}

/// Writes pages as `v115@…`. Cells above row 23 and comments past 4,095 characters are cut.
pub fn encode(pages: &[Page]) -> String {
    let mut writer = Writer::new();
    let mut unchanged_counter = None;
    for (before, page) in [None].into_iter().chain(pages.iter().map(Some)).zip(pages) {
        let (field, comment) = before.map_or((Field::EMPTY, String::new()), |page| {
            (Field::after(page), page.next_comment())
        });
        let shown = Field::of(page);
        if shown != field {
            shown.write_changes(&field, &mut writer);
            unchanged_counter = None;
        } else if !unchanged_counter.is_some_and(|at| writer.increment(at)) {
            shown.write_changes(&field, &mut writer);
            unchanged_counter = Some(writer.len());
            writer.put(0, 1);
        }
        action::write(&mut writer, page, page.comment != comment);
        if page.comment != comment {
            comment::write(&mut writer, &page.comment);
        }
    }
    writer.finish()
}

/// A page for each play, if fumen can hold them: tetrominoes on a board 10 wide and 23 high.
pub fn pages_of_plays(board: &Board, plays: &[Play]) -> Option<Vec<Page>> {
    if board.width() != WIDTH || board.stack() > HEIGHT || !(1..=MOST_PAGES).contains(&plays.len())
    {
        return None;
    }
    let mut board = board.clone();
    let page_of = |play: &Play| {
        let piece = Piece::ALL.into_iter().find(|piece| play.piece.chars().eq([piece.letter()]))?;
        let placement = Placement::covering(piece, &play.cells)?;
        let page = Page { piece: Some(placement), ..Page::new(board.clone()) };
        plain::lock(&mut board, &play.cells, Block::Mino(piece));
        play.cells.iter().all(|cell| cell.1 < HEIGHT as i32).then_some(page)
    };
    plays.iter().map(page_of).collect()
}
