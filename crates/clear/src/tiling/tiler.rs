//! Exact covers of the empty cells by a given bag, filling the first empty cell each time.

use hashbrown::HashMap;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Cell, Piece};

use super::Part;
use crate::reach::WIDTH;
use crate::{Bag, Problem, prune};

/// Which rows must clear before which: bit `10 * a + b` says that `a` goes before `b`.
#[derive(Clone, Copy, Debug, Default)]
struct RowOrder(u128);

impl RowOrder {
    /// That each of the rows `first` goes before each of the rows `later`.
    fn of(first: u32, later: u32) -> RowOrder {
        RowOrder(u64::from(first).bits().map(|row| u128::from(later) << (WIDTH * row)).sum())
    }

    /// Adds that the rows `first` clear before the rows `later`, and all that follows from it.
    fn and(self, first: u32, later: u32) -> RowOrder {
        let after = |row: usize| (self.0 >> (WIDTH * row)) as u32 & 0x3ff;
        let later = u64::from(later).bits().fold(later, |all, row| all | after(row));
        // A bit at the start of the entry of each row that is in `first` or goes before one of them.
        const STARTS: u128 = ((1 << (WIDTH * Tiler::MOST_ROWS)) - 1) / 0x3ff;
        let earlier = u64::from(first)
            .bits()
            .fold(0, |all, row| all | self.0 >> row & STARTS | 1 << (WIDTH * row));
        RowOrder(self.0 | (earlier * u128::from(later)))
    }
}

/// For empty cells and a bag, a bit for each part that fits next and may still lead to a tiling.
/// The last bit stands for all further parts.
pub(crate) type Leads = HashMap<(u64, Bag), u64>;

/// Every part that fits a problem's empty cells. Cells are numbered column by column: a piece can
/// be split across rows but never across columns, so the edge of the filled area stays short.
pub(crate) struct Tiler {
    pub parts: Vec<Part>,
    tiles: Vec<Tile>,
    /// For each cell, the parts that begin there.
    starts: Vec<Vec<Run>>,
    even_columns: u64,
}

/// What the search needs of a part.
#[derive(Clone, Copy)]
struct Tile {
    cells: u64,
    piece: Piece,
    /// That the rows which it skips clear before its own, and the reverse.
    needs: RowOrder,
    rules_out: RowOrder,
}

/// Up to 64 neighbouring parts, a bit for each.
#[derive(Clone)]
struct Run {
    first: u32,
    /// Those of any kinds of piece, by the low and the high half of [`Bag::kind_bits`].
    of_kinds: [[u64; 16]; 2],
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
                runs.push(Run { first: index, of_kinds: [[0; 16]; 2], span: 0, crossing: [0; 64] });
            }
            let Some(run) = runs.last_mut() else { continue };
            let bit = 1 << (index - run.first);
            let (half, kind) = (part.piece as usize / 4, part.piece as usize % 4);
            (0..16).for_each(|kinds| run.of_kinds[half][kinds] |= bit * (kinds as u64 >> kind & 1));
            run.span |= bits;
            bits.bits().for_each(|cell| run.crossing[cell] |= bit);
        }
        let even_columns = bits_of(&mut cells.iter().copied().filter(|cell| cell.0 % 2 == 0));
        let tile = |&(cells, part): &(u64, Part)| Tile {
            cells,
            piece: part.piece,
            needs: RowOrder::of(part.skipped_rows(), part.rows),
            rules_out: RowOrder::of(part.rows, part.skipped_rows()),
        };
        let tiles = parts.iter().map(tile).collect();
        Tiler {
            parts: parts.into_iter().map(|(_, part)| part).collect(),
            tiles,
            starts,
            even_columns,
        }
    }

    /// A cursor for each first part. Between them they list each tiling by `bag` once.
    pub fn cursors(&self, bag: Bag) -> Vec<Cursor> {
        let empty = u64::MAX >> (64 - self.starts.len());
        let root =
            Frame { part: (0, 0), empty, bag, order: RowOrder::default(), first: 0, leads: 0 };
        let mut firsts = Vec::new();
        if self.columns_balance(empty, bag) {
            self.list_fitting(empty, bag, u64::MAX, &mut firsts);
        }
        firsts
            .into_iter()
            .map(|first| Cursor { frames: vec![root], untried: vec![first], tiling: Vec::new() })
            .collect()
    }

    fn columns_balance(&self, empty: u64, bag: Bag) -> bool {
        let surplus = (2 * (empty & self.even_columns).count()).abs_diff(4 * bag.len());
        prune::columns_balance(surplus, bag)
    }

    #[inline(always)]
    fn list_fitting(&self, empty: u64, bag: Bag, leads: u64, list: &mut Vec<(u32, u8)>) {
        let (mut slot, kinds) = (0, bag.kind_bits());
        for run in &self.starts[empty.trailing_zeros() as usize] {
            let offered = run.of_kinds[0][kinds % 16] | run.of_kinds[1][kinds / 16 % 16];
            let filled = (run.span & !empty).bits();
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
            let tile = &self.tiles[index as usize];
            let empty = frame.empty ^ tile.cells;
            let bag = frame.bag.without(tile.piece).unwrap_or_default();
            if tile.piece == Piece::T && !self.columns_balance(empty, bag) {
                continue;
            }
            let leads = known.get(&(empty, bag)).copied().unwrap_or(u64::MAX);
            if leads == 0 {
                continue;
            }
            let is_cyclic = frame.order.0 & tile.rules_out.0 != 0;
            frame.leads |= u64::from(is_cyclic || empty == 0) << slot;
            if is_cyclic {
                continue;
            }
            if empty == 0 {
                let indices = frames[1..].iter().map(|frame| frame.part.0).chain([index]);
                tiling.clear();
                tiling.extend(indices.map(|index| self.parts[index as usize]));
                return Step::Tiling(tiling);
            }
            let (mut order, first) = (frame.order, untried.len());
            self.list_fitting(empty, bag, leads, untried);
            if untried.len() > first {
                if tile.needs.0 & !order.0 != 0 {
                    let part = self.parts[index as usize];
                    order = order.and(part.skipped_rows(), part.rows);
                }
                frames.push(Frame { part: (index, slot), empty, bag, order, first, leads: 0 });
            }
        }
        Step::Done
    }
}
