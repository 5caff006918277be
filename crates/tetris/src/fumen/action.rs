//! A page's piece and flags: three digits in mixed radix.

use minolab_input::Error;

use super::digits::{Reader, Writer};
use super::field::{BLOCKS, code};
use super::{HEIGHT, Page, WIDTH};
use crate::Orientation::{self, East, North, South, West};
use crate::{Block, Cell, Piece, Placement};

const ORIENTATIONS: [Orientation; 4] = [South, East, North, West];
const POSITIONS: u32 = 240;

/// The step from fumen's position to the SRS centre.
fn to_centre(piece: Piece, orientation: Orientation) -> Cell {
    match (piece, orientation) {
        (Piece::O | Piece::S | Piece::Z, North) | (Piece::I, West) => Cell(0, -1),
        (Piece::O | Piece::I, South) | (Piece::Z, West) => Cell(1, 0),
        (Piece::O, West) => Cell(1, -1),
        (Piece::S, East) => Cell(-1, 0),
        _ => Cell(0, 0),
    }
}

/// Fills in the page's piece and flags, and returns whether a comment follows.
pub fn read(reader: &mut Reader, page: &mut Page) -> Result<bool, Error> {
    let mut number = reader.take(3)?;
    let [block, orientation, position, rise, mirror, guideline, comment, unlocked] =
        [8, 4, (WIDTH * (reader.height + 1)) as u32, 2, 2, 2, 2, 2].map(|radix| {
            let digit = number % radix;
            number /= radix;
            digit as usize
        });
    if let Block::Mino(piece) = BLOCKS[block] {
        let orientation = ORIENTATIONS[orientation];
        let position =
            Cell((position % WIDTH) as i32, reader.height as i32 - 1 - (position / WIDTH) as i32);
        let placement =
            Placement::centred(piece, orientation, position + to_centre(piece, orientation));
        if placement.cells().iter().any(|&cell| page.board.get(cell).is_none()) {
            return Err(
                reader.error(format!("the fumen is damaged: its {piece} is outside the field"))
            );
        }
        page.piece = Some(placement);
    }
    (page.rise, page.mirror, page.guideline) = (rise == 1, mirror == 1, guideline == 1);
    page.lock = unlocked == 0;
    Ok(comment == 1)
}

pub fn write(writer: &mut Writer, page: &Page, has_comment: bool) {
    let piece = page.piece.map_or(0, |placement| {
        let (piece, orientation) = (placement.piece, placement.at.orientation);
        let Cell(x, y) = placement.centre() - to_centre(piece, orientation);
        let position = ((HEIGHT as i32 - 1 - y).max(0) * WIDTH as i32 + x) as u32;
        let orientation = ORIENTATIONS.iter().take_while(|&&other| other != orientation).count();
        (position * 4 + orientation as u32) * 8 + u32::from(code(Block::Mino(piece)))
    });
    let flags = [!page.lock, has_comment, page.guideline, page.mirror, page.rise];
    let flags = flags.into_iter().fold(0, |number, flag| number * 2 + u32::from(flag));
    writer.put(flags * POSITIONS * 32 + piece, 3);
}
