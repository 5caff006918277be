use itertools::{Itertools, iproduct};
use minolab_clear::SORTED;
use minolab_input::Error;
use minolab_tetris::fumen::{self, Page};
use minolab_tetris::{Block, Board, Cell, Orientation, Placement};

use crate::flags::Flag;
use crate::job::Job;
use crate::links::{encode, rotation_name};

pub const FLAGS: &[&[Flag]] = &[&[("K", "kicks", "srs")]];

/// For each piece and orientation, a fumen with a page for each kick, over the start in grey.
pub fn run(job: &mut Job) -> Result<(), Error> {
    let table = job.kick_table()?;
    for (piece, from) in iproduct!(SORTED, Orientation::ALL) {
        let columns = piece.cells(from).iter().map(|cell| cell.0).minmax().into_option();
        let x = if columns.is_some_and(|(left, right)| -left < right) { 4 } else { 5 };
        let (start, mut board) =
            (Placement::centred(piece, from, Cell(x, 10)), Board::new(fumen::WIDTH));
        start.cells().into_iter().for_each(|cell| board.set(cell, Block::Grey));
        let name = rotation_name(from);
        let mut pages = vec![Page {
            piece: Some(start),
            comment: format!("from {piece}-{name}"),
            ..Page::new(board.clone())
        }];
        for (quarters, way) in [(1, "right"), (3, "left"), (2, "180")] {
            for (test, kick) in (1..).zip(table.kicks(piece, from, from.turned(quarters))) {
                let placement =
                    Placement::centred(piece, from.turned(quarters), start.centre() + kick.offset);
                let shown = Some(placement).filter(|placement| {
                    placement.cells().iter().all(|&cell| board.get(cell).is_some())
                });
                let comment =
                    format!("to {way}: test {test}{}", if kick.full_spin { " @" } else { "" });
                pages.push(Page { piece: shown, comment, lock: false, ..Page::new(board.clone()) });
            }
        }
        if !table.has_half_turns() {
            pages.push(Page { comment: "180 is not supported".to_owned(), ..Page::new(board) });
        }
        // solution-finder links to another view of the editor, which `D` names.
        let listed = encode(pages).replacen('v', "D", 1);
        job.say(format!("{piece} (from {name}):\n{}{listed}", fumen::EDITOR));
    }
    Ok(())
}
