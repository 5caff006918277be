//! Federico Poloni's Bastet: the piece with which the player can do least.

use minolab_search::{Dice, VectorPath};
use minolab_tetris::Piece::{self, I, J, L, T};
use minolab_tetris::{KickTable, Movement};

use crate::Field;
use crate::bot::Reach;

/// The chances, in percent, of the worst piece and the three after it.
const CHANCES: [usize; 4] = [81, 12, 6, 1];
const HIDDEN_ROWS: usize = 2;
const LINE: i64 = 100_000_000;
const ROW: i64 = 1000;
const LOSS: i64 = -LINE;
const TIE_BREAK: usize = 100;

#[derive(Clone, Debug)]
pub struct Bastet {
    announces: bool,
    last: Option<Piece>,
    dealt: u64,
    /// Made at the first deal, which tells the width.
    reach: Option<Box<Reach>>,
}

impl Bastet {
    /// With `announces`, it plans for a player who has yet to place the piece dealt before.
    pub fn new(announces: bool) -> Bastet {
        Bastet { announces, last: None, dealt: 0, reach: None }
    }

    pub fn announces(&self) -> bool {
        self.announces
    }

    pub fn deal(&mut self, field: &Field, dice: &mut Dice, path: VectorPath) -> Piece {
        let piece = match self.dealt {
            0 => dice.pick(&[I, J, L, T]),
            1 if self.announces => dice.pick(&Piece::ALL),
            _ => self.worst(field, dice, path),
        };
        self.dealt += 1;
        *self.last.insert(piece)
    }

    fn worst(&mut self, field: &Field, dice: &mut Dice, path: VectorPath) -> Piece {
        let reach = self.reach.get_or_insert_with(|| {
            let kicks = KickTable::named("classic").expect("it is built in");
            Box::new(Reach::new(field.width(), &kicks, Movement::Soft, path))
        });
        let announced = self.last.filter(|_| self.announces);
        let starts = match announced {
            Some(piece) => results(reach, *field, piece).collect(),
            None => vec![(*field, 0)],
        };
        let mut ranked = Piece::ALL.map(|piece| {
            let values = starts.iter().flat_map(|&(start, earlier)| {
                results(reach, start, piece).map(move |(end, lines)| {
                    let room = (end.height() + HIDDEN_ROWS) as i64 - end.stack() as i64;
                    LINE * i64::from(earlier + lines) + ROW * room
                })
            });
            (values.max().unwrap_or(LOSS) + dice.below(TIE_BREAK) as i64, piece)
        });
        ranked.sort_unstable();
        match announced {
            Some(piece) if piece != ranked[0].1 => ranked[0].1,
            _ => ranked[dice.weighted_index(&CHANCES)].1,
        }
    }
}

/// The field and the lines cleared after each move that does not lose.
fn results(reach: &Reach, field: Field, piece: Piece) -> impl Iterator<Item = (Field, u32)> {
    let survives = reach.placements(&field, piece).into_iter().filter(move |placement| {
        (placement.at.corner.1 as usize) < field.height()
            && placement.top() <= field.height() + HIDDEN_ROWS
    });
    survives.map(move |placement| {
        let mut after = field;
        let lines = after.lock(placement).lines;
        (after, lines)
    })
}
