//! Fumen, the text in which players share boards: pages of a field, a piece and a comment.
//! It is written as v115, and read as that or v110.

mod action;
mod comment;
mod digits;
mod field;
mod quiz;

use minolab_input::{Error, Line};

use self::digits::{Reader, Writer};
use self::field::Field;
pub use self::quiz::Quiz;
use crate::{Block, Board, Cell, Piece, Placement, Play, plain};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 23;
/// The most pages that are read.
pub const MOST_PAGES: usize = 20_000;
/// Put before a fumen, this makes a link to the editor.
pub const EDITOR: &str = "https://fumen.zui.jp/?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the page's piece. It is 10 wide and at most 23 high.
    pub board: Board,
    /// The row under the floor.
    pub garbage: [Block; WIDTH],
    pub piece: Option<Placement>,
    pub comment: String,
    /// Whether the piece is stamped and full rows clear before the next page.
    pub lock: bool,
    /// Whether the garbage row then rises.
    pub rise: bool,
    /// Whether the field is then flipped.
    pub mirror: bool,
    /// Whether the editor shows guideline colours. Only the first page's counts.
    pub guideline: bool,
}

impl Page {
    pub fn new(board: Board) -> Page {
        let (garbage, comment) = (Default::default(), String::new());
        Page {
            board,
            garbage,
            piece: None,
            comment,
            lock: true,
            rise: false,
            mirror: false,
            guideline: true,
        }
    }

    /// The field with the page's piece on it, and no row cleared.
    pub fn stamped(&self) -> Board {
        let mut board = self.board.clone();
        if let Some(placement) = self.piece {
            placement
                .cells()
                .into_iter()
                .for_each(|cell| board.set(cell, Block::Mino(placement.piece)));
        }
        board
    }

    /// This page in a mirror, with L and J swapped, and S and Z.
    #[must_use]
    pub fn mirrored(&self) -> Page {
        let swap = |block| {
            if let Block::Mino(piece) = block { Block::Mino(piece.mirrored()) } else { block }
        };
        let flip = |placement: Placement| {
            Placement::covering(
                placement.piece.mirrored(),
                &placement.cells().map(|Cell(x, y)| Cell(WIDTH as i32 - 1 - x, y)),
            )
        };
        Page {
            board: self.board.flipped().recoloured(swap),
            garbage: std::array::from_fn(|x| swap(self.garbage[WIDTH - 1 - x])),
            piece: self.piece.and_then(flip),
            comment: Quiz::parse(&self.comment)
                .map_or_else(|| self.comment.clone(), |quiz| quiz.mirrored().to_string()),
            ..*self
        }
    }

    /// What the next page's comment is, unless that page has its own.
    fn next_comment(&self) -> String {
        match (Quiz::parse(&self.comment), self.piece) {
            (Some(quiz), Some(placement)) if self.lock => quiz.after(placement.piece).to_string(),
            (Some(quiz), _) => quiz.to_string(),
            (None, _) => self.comment.clone(),
        }
    }
}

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
