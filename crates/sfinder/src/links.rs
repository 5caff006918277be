//! Solutions as fumens, and the names of their pieces.

use itertools::Itertools;
use minolab_clear::build::Build;
use minolab_tetris::fumen::{self, Page, Quiz};
use minolab_tetris::{Block, Cell, Orientation, Piece, Placement};

pub const EDITOR: &str = "http://fumen.zui.jp/?";

/// A fumen in the very letters that solution-finder writes, since scripts compare them as text.
pub fn encode(mut pages: Vec<Page>) -> String {
    /// The characters of a line, with the `?` that ends it.
    const LINE: usize = 48;
    pages.iter_mut().enumerate().for_each(|(number, page)| page.guideline = number == 0);
    let text = fumen::encode(&pages);
    if text.len() % LINE == LINE - 1 { text + "?" } else { text }
}

/// One coloured page, or a page for each piece.
pub fn fumen_of(build: &Build, is_split: bool) -> String {
    if !is_split {
        return encode(vec![build.page()]);
    }
    let board = build.board.recoloured(|_| Block::Grey);
    quiz_fumen(Build { board, parts: build.parts.clone() }.pages())
}

/// Pages that each play a piece, under a quiz that deals those pieces.
pub fn quiz_fumen(mut pages: Vec<Page>) -> String {
    let mut quiz = Quiz::dealing(pages.iter().filter_map(|page| Some(page.piece?.piece)));
    for page in &mut pages {
        let Some(placement) = page.piece else { continue };
        (page.piece, page.comment) = (Some(as_written(placement)), quiz.to_string());
        quiz = quiz.after(placement.piece);
    }
    encode(pages)
}

/// Of the two placements in which an I or an S stands upright, solution-finder writes the left one.
pub fn as_written(placement: Placement) -> Placement {
    match (placement.piece, placement.at.orientation) {
        (Piece::I | Piece::S, Orientation::East) => {
            Placement::new(placement.piece, Orientation::West, placement.at.corner)
        }
        _ => placement,
    }
}

pub fn order_of(build: &Build) -> String {
    build.parts.iter().map(|part| part.piece).join("")
}

/// An orientation as solution-finder writes it in an operation.
pub fn facing(orientation: Orientation) -> &'static str {
    ["0", "R", "2", "L"][orientation as usize]
}

pub fn rotation_name(orientation: Orientation) -> &'static str {
    ["Spawn", "Right", "Reverse", "Left"][orientation as usize]
}

/// The text of a link, such as `L-Spawn I-Left`.
pub fn placement_names(placements: impl IntoIterator<Item = Placement>) -> String {
    let name = |placement: Placement| {
        format!("{}-{}", placement.piece, rotation_name(placement.at.orientation))
    };
    placements.into_iter().map(as_written).map(name).join(" ")
}

pub fn part_names(build: &Build) -> String {
    placement_names(build.parts.iter().filter_map(|part| part.placement()))
}

/// A bit for each row that must clear before the part at `index` is whole.
pub fn skipped_rows(build: &Build, index: usize) -> u32 {
    let rows = build.parts[index].cells().fold(0u32, |rows, Cell(_, y)| rows | 1 << y);
    ((2 << rows.ilog2()) - (1 << rows.trailing_zeros())) & !rows
}
