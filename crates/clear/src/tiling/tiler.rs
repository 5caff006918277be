//! Exact covers of the empty cells by a given bag, filling the first empty cell each time.

use hashbrown::HashMap;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Cell, Piece};

use super::Part;
use crate::reach::WIDTH;
use crate::{Bag, Problem};

/// Which rows must clear before which: bit `10 * a + b` says that `a` goes before `b`.
#[derive(Clone, Copy, Debug, Default)]
struct RowOrder(u128);

impl RowOrder {
    /// Adds that the rows `first` clear before the rows `later`, unless that makes a cycle.
    fn and(self, first: u32, later: u32) -> Option<RowOrder> {
        let after = |row: usize| (self.0 >> (WIDTH * row)) as u32 & 0x3ff;
        let later = u64::from(later).bits().fold(later, |all, row| all | after(row));
        if first & later != 0 {
            return None;
        }
        // A bit at the start of the entry of each row that is in `first` or goes before one of them.
        const STARTS: u128 = ((1 << (WIDTH * Tiler::MOST_ROWS)) - 1) / 0x3ff;
        let earlier = u64::from(first)
            .bits()
            .fold(0, |all, row| all | self.0 >> row & STARTS | 1 << (WIDTH * row));
        Some(RowOrder(self.0 | (earlier * u128::from(later))))
    }
}

/// For empty cells and a bag, a bit for each part that fits next and may still lead to a tiling.
/// The last bit stands for all further parts.
pub(crate) type Leads = HashMap<(u64, Bag), u64>;

/// Every part that fits a problem's empty cells. Cells are numbered column by column: a piece can
/// be split across rows but never across columns, so the edge of the filled area stays short.
pub(crate) struct Tiler {
    pub parts: Vec<Part>,
    /// Each part's cells.
    cells: Vec<u64>,
    /// For each cell, the parts that begin there.
    starts: Vec<Vec<Run>>,
    even_columns: u64,
}

/// Up to 64 neighbouring parts, a bit for each.
#[derive(Clone)]
struct Run {
    first: u32,
    of_piece: [u64; 7],
    /// The cells that any of them covers, and for each cell those that cover it.
    span: u64,
    crossing: [u64; 64],
}

/// A place in the list of tilings, from which it can go on.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    frames: Vec<Frame>,
    /// The parts that each frame has yet to try, each with its bit among the frame's leads.
    untried: Vec<(u32, u8)>,
    tiling: Vec<Part>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The part that led here.
    part: (u32, u8),
    empty: u64,
    bag: Bag,
    order: RowOrder,
    /// Where its parts begin in `untried`.
    first: usize,
    /// The parts tried from here that shapes alone do not rule out.
    leads: u64,
}

pub(crate) enum Step<'a> {
    Tiling(&'a [Part]),
    OutOfFuel,
    Done,
}

impl Tiler {
    pub const MOST_ROWS: usize = 10;
    pub const MOST_PIECES: usize = 16;

    pub fn new(problem: &Problem) -> Tiler {
        let region = u128::under(problem.rows) & !u128::of_board(&problem.board);
        let mut cells: Vec<Cell> = region.cells().collect();
        cells.sort_unstable();
        let mut number = [[0u64; WIDTH]; Tiler::MOST_ROWS];
        (0..).zip(&cells).for_each(|(bit, &Cell(x, y))| number[y as usize][x as usize] = 1 << bit);
        let bits_of = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|Cell(x, y)| number[y as usize][x as usize]).sum::<u64>()
        };

        let parts = Part::all_within(region, u32::MAX, &problem.reach);
        let mut parts: Vec<(u64, Part)> =
            parts.into_iter().map(|part| (bits_of(&mut part.cells()), part)).collect();
        // The last is tried first, and whole pieces are the likeliest to be playable.
        parts.sort_by_key(|(bits, part)| {
            (bits.trailing_zeros(), part.piece, part.skipped_rows() == 0)
        });
        let mut starts: Vec<Vec<Run>> = vec![Vec::new(); cells.len()];
        for (index, &(bits, part)) in (0..).zip(&parts) {
            let runs = &mut starts[bits.trailing_zeros() as usize];
            if runs.last().is_none_or(|run| index - run.first == u64::BITS) {
                runs.push(Run { first: index, of_piece: [0; 7], span: 0, crossing: [0; 64] });
            }
            let Some(run) = runs.last_mut() else { continue };
            let bit = 1 << (index - run.first);
            run.of_piece[part.piece as usize] |= bit;
            run.span |= bits;
            bits.bits().for_each(|cell| run.crossing[cell] |= bit);
        }
        let even_columns = bits_of(&mut cells.iter().copied().filter(|cell| cell.0 % 2 == 0));
        let (cells, parts) = parts.into_iter().unzip();
        Tiler { parts, cells, starts, even_columns }
    }

    /// A cursor for each first part. Between them they list each tiling by `bag` once.
    pub fn cursors(&self, bag: Bag) -> Vec<Cursor> {
        let empty = u64::MAX >> (64 - self.starts.len());
        let root =
            Frame { part: (0, 0), empty, bag, order: RowOrder::default(), first: 0, leads: 0 };
        let mut firsts = Vec::new();
        if self.columns_balance(empty, bag) {
            self.list_fitting(&root, u64::MAX, &mut firsts);
        }
        firsts
            .into_iter()
            .map(|first| Cursor { frames: vec![root], untried: vec![first], tiling: Vec::new() })
            .collect()
    }

    /// Column parity: L and J cover two more cells of one kind of column than of the other, T does
    /// so if upright, an upright I covers four more, and nothing else tips the balance.
    fn columns_balance(&self, empty: u64, bag: Bag) -> bool {
        let surplus =
            (empty & self.even_columns).count().abs_diff((empty & !self.even_columns).count()) / 2;
        let hooks = bag.count(Piece::L) + bag.count(Piece::J);
        surplus <= hooks + bag.count(Piece::T) + 2 * bag.count(Piece::I)
            && (bag.count(Piece::T) > 0 || surplus % 2 == hooks % 2)
    }

    #[inline]
    fn list_fitting(&self, frame: &Frame, leads: u64, list: &mut Vec<(u32, u8)>) {
        let mut slot = 0;
        for run in &self.starts[frame.empty.trailing_zeros() as usize] {
            let in_bag =
                |piece: Piece| run.of_piece[piece as usize] * u64::from(frame.bag.count(piece) > 0);
            let offered = Piece::ALL.into_iter().fold(0, |parts, piece| parts | in_bag(piece));
            let filled = (run.span & !frame.empty).bits();
            for index in filled.fold(offered, |parts, cell| parts & !run.crossing[cell % 64]).bits()
            {
                if leads >> slot & 1 == 1 {
                    list.push((run.first + index as u32, slot));
                }
                slot = (slot + 1).min(63);
            }
        }
    }

    /// Goes on to the next tiling whose rows can clear in some order. Each part tried uses fuel.
    pub fn step<'a>(&self, cursor: &'a mut Cursor, known: &mut Leads, fuel: &mut u64) -> Step<'a> {
        let Cursor { frames, untried, tiling } = cursor;
        if frames.capacity() == 1 {
            frames.reserve(self.starts.len() / 4);
            untried.reserve(self.starts.len());
        }
        while let Some(frame) = frames.last_mut() {
            if untried.len() == frame.first {
                let done = *frame;
                frames.pop();
                // The root is left out: each of its cursors tries only one of its parts.
                if let Some(parent) = frames.last_mut() {
                    known.insert((done.empty, done.bag), done.leads);
                    parent.leads |= u64::from(done.leads != 0) << done.part.1;
                }
                continue;
            }
            let Some(left) = fuel.checked_sub(1) else { return Step::OutOfFuel };
            *fuel = left;
            let Some((index, slot)) = untried.pop() else { break };
            let part = self.parts[index as usize];
            let (empty, bag) = (
                frame.empty ^ self.cells[index as usize],
                frame.bag.without(part.piece).unwrap_or_default(),
            );
            if part.piece == Piece::T && !self.columns_balance(empty, bag) {
                continue;
            }
            let leads = known.get(&(empty, bag)).copied().unwrap_or(u64::MAX);
            if leads == 0 {
                continue;
            }
            let order = match part.skipped_rows() {
                0 => Some(frame.order),
                skipped => frame.order.and(skipped, part.rows),
            };
            match order {
                Some(order) if empty != 0 => {
                    let child = Frame {
                        part: (index, slot),
                        empty,
                        bag,
                        order,
                        first: untried.len(),
                        leads: 0,
                    };
                    self.list_fitting(&child, leads, untried);
                    if untried.len() > child.first {
                        frames.push(child);
                    }
                }
                Some(_) => {
                    frame.leads |= 1 << slot;
                    tiling.clear();
                    tiling
                        .extend(frames[1..].iter().map(|frame| self.parts[frame.part.0 as usize]));
                    tiling.push(part);
                    return Step::Tiling(tiling);
                }
                None => frame.leads |= 1 << slot,
            }
        }
        Step::Done
    }
}
