//! From a coloured picture to the pieces that make it.

use ethnum::U256;
use minolab_input::Error;
use minolab_search::Budget;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Block, Board, Piece};

use crate::build::{Build, Builder, MOST_PIECES};
use crate::checker::WRONG;
use crate::filling::Stock;
use crate::reach::full_rows;
use crate::{Checker, Reach, SplitPlacement};

/// The memory of a reading, with its fumen.
const READING_BYTES: usize = 1024;

/// Every way to read the coloured cells as pieces that can be played, each in such an order.
/// Grey cells are the board that was there before. Having none is an error, unless the budget ended
/// the search.
pub fn readings(picture: &Board, reach: &Reach, budget: &Budget) -> Result<Vec<Build>, Error> {
    let cells_of =
        |block| U256::of_cells(picture.filled().filter(|cell| cell.1 == block).map(|cell| cell.0));
    let colours = Piece::ALL.map(|piece| cells_of(Block::Mino(piece)));
    if let Some((piece, cells)) =
        Piece::ALL.into_iter().zip(colours).find(|(_, cells)| cells.count() % 4 != 0)
    {
        return Err(Error::new(format!(
            "the {} cells of {piece} do not make whole pieces",
            cells.count()
        )));
    }
    let coloured = U256::of_board(picture) & !cells_of(Block::Grey);
    if coloured.count() > 4 * MOST_PIECES {
        return Err(Error::new(format!("the picture is past the limit of {MOST_PIECES} pieces")));
    }
    let parts = SplitPlacement::all_within(coloured, full_rows(U256::of_board(picture)), reach);
    let mut stock = Stock::new(parts);
    stock.0.retain(|(area, part)| *area & !colours[part.piece as usize] == 0);

    let board = picture.recoloured(|block| if block == Block::Grey { block } else { Block::Empty });
    let (mut builder, mut found) = (Builder::new(&board, reach, budget), Vec::new());
    let (mut checker, mut lease) = (Checker::new(&board, false, reach), budget.lease());
    let outcome =
        stock.each_filling(coloured, &|_| true, &mut budget.meter(), &mut |parts, meter| {
            if let Some(parts) = builder.playable_order(parts) {
                let build = Build { board: board.clone(), parts };
                checker.clears(&build.order(), &build.plays()).expect(WRONG);
                found.push(build);
            }
            lease.resize(READING_BYTES * found.len())?;
            meter.add(parts.len().pow(2) as u64)
        });
    if outcome.is_ok() && found.is_empty() {
        return Err(Error::new("the coloured cells cannot be read as pieces that can be played"));
    }
    Ok(found)
}
