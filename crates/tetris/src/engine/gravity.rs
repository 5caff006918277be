//! Move generation at 20G, where a piece lies on the stack from the moment that it appears.
//!
//! It appears flat side down in the middle, and falls as far as it can after each shift and turn.
//! So it never leaves the ground, and few positions are visited: they are taken one at a time.

use super::Rows;
use super::rows::USUAL_WIDTH as WIDTH;
use crate::{Cell, Orientation, Position, Shape};

/// Above any board of [`Rows`].
const SKY: i32 = 40;

/// For each orientation and each column of the corner, a bit for each row.
type Places = [[u64; WIDTH]; 4];

/// The positions that a piece can take at 20G, on one board of ten columns.
pub struct Grounded(Places);

impl Grounded {
    pub fn new<R: Rows>(board: R, shape: &Shape) -> Grounded {
        let mut columns = [0u64; WIDTH];
        board.cells().for_each(|Cell(x, y)| columns[x as usize] |= 1 << y);
        let mut free = Places::default();
        for (orientation, free) in Orientation::ALL.into_iter().zip(&mut free) {
            for (x, free) in free.iter_mut().enumerate().take(WIDTH + 1 - shape.width(orientation))
            {
                let blocked = |cell: &Cell| columns[x + cell.0 as usize] >> cell.1;
                *free = !shape.cells(orientation).iter().map(blocked).fold(0, |all, one| all | one);
            }
        }

        let middle = (WIDTH - shape.width(Orientation::North)) as i32 / 2;
        let start = Position { orientation: Orientation::North, corner: Cell(middle, SKY) };
        let (mut reached, mut falling) = (Places::default(), vec![start]);
        while let Some(Position { orientation, corner: Cell(x, y) }) = falling.pop() {
            let (lane, column) = (orientation as usize, x as usize);
            let y = u64::BITS - (!free[lane][column] & ((1 << y) - 1)).leading_zeros();
            if reached[lane][column] >> y & 1 == 1 {
                continue;
            }
            reached[lane][column] |= 1 << y;
            let at = Position { orientation, corner: Cell(x, y as i32) };
            let shifts = [Cell(-1, 0), Cell(1, 0)].map(|by| at.moved(by));
            falling.extend(shifts.into_iter().filter(|&to| has(&free, to)));
            for turn in shape.turns().iter().filter(|turn| turn.from == orientation) {
                let kicked = |&kick| Position { orientation: turn.to, corner: at.corner + kick };
                falling.extend(turn.kicks.iter().map(kicked).find(|&to| has(&free, to)));
            }
        }
        Grounded(reached)
    }

    pub fn contains(&self, at: Position) -> bool {
        has(&self.0, at)
    }

    /// As [`Well::resting`](super::Well::resting) lists them.
    pub fn corners<R: Rows>(&self, shape: &Shape) -> [R; 4] {
        let mut corners = [R::NONE; 4];
        for (orientation, columns) in Orientation::ALL.into_iter().zip(&self.0) {
            let first = shape.alike(orientation).next().unwrap_or(orientation) as usize;
            for (x, rows) in (0..).zip(columns) {
                let inside = rows.bits().filter(|&y| y < R::BITS / WIDTH);
                corners[first] = corners[first] | R::of_cells(inside.map(|y| Cell(x, y as i32)));
            }
        }
        corners
    }
}

fn has(places: &Places, Position { orientation, corner: Cell(x, y) }: Position) -> bool {
    let rows = usize::try_from(x).ok().and_then(|x| places[orientation as usize].get(x));
    y >= 0 && rows.is_some_and(|rows| rows >> y & 1 == 1)
}
