//! Exact covers of the empty cells by a given multiset of pieces. The search backtracks on an
//! explicit stack, always filling the first empty cell, so it can be paused and resumed.

use minolab_search::Table;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Board, Cell, Piece};

use super::SplitPlacement;
use crate::reach::WIDTH;
use crate::{Bag, Reach, prune};

/// A partial order on rows, kept transitively closed: bit `10 * a + b` says that row `a` must clear
/// before row `b`.
#[derive(Clone, Copy, Debug, Default)]
struct RowOrder(u128);

impl RowOrder {
    /// The order in which each of the rows `first` clears before each of the rows `later`.
    fn of(first: u32, later: u32) -> RowOrder {
        RowOrder(u64::from(first).bits().map(|row| u128::from(later) << (WIDTH * row)).sum())
    }

    /// Adds that the rows `first` clear before the rows `later`, and takes the transitive closure.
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

/// The memo table. For some empty cells and a bag, it has a bit for each part that fits next, set
/// if that part may still lead to a tiling. Bit 63 stands for the 64th part and all later ones.
pub(crate) type Viable<'a> = Table<'a, (u64, Bag), u64>;

/// Every part that fits a problem's empty cells. Cells are numbered column by column: a piece can
/// be split across rows but never across columns, so the edge of the filled area stays short.
pub(crate) struct Tiler {
    pub parts: Vec<SplitPlacement>,
    tiles: Vec<Tile>,
    /// For each cell, the parts that begin there.
    starts: Vec<Vec<Chunk>>,
    even_columns: u64,
}

/// What the search needs of a part.
#[derive(Clone, Copy)]
struct Tile {
    cells: u64,
    piece: Piece,
    /// The rows that it skips must clear before its own. `rules_out` is the reverse order, which
    /// would close a cycle.
    needs: RowOrder,
    rules_out: RowOrder,
}

/// Up to 64 consecutive parts that begin at one cell, indexed so that masks pick out those that
/// fit.
#[derive(Clone)]
struct Chunk {
    first: u32,
    /// The parts of any set of piece kinds, looked up by the low and the high four bits of
    /// [`Bag::kind_bits`].
    of_kinds: [[u64; 16]; 2],
    /// The cells that any of them covers, and for each cell those that cover it.
    span: u64,
    covering: [u64; 64],
}

/// A paused search, from which the listing of tilings can resume.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    frames: Vec<Frame>,
    /// The parts that each frame has yet to try, each with its bit in the frame's `viable`.
    untried: Vec<(u32, u8)>,
    tiling: Vec<SplitPlacement>,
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
    /// The parts tried from here that geometry alone does not rule out. A part rejected for a cycle
    /// of rows stays viable, since the memo's key leaves the row order out.
    viable: u64,
}

pub(crate) enum Step<'a> {
    Tiling(&'a [SplitPlacement]),
    OutOfFuel,
    Done,
}

impl Tiler {
    pub const MOST_ROWS: usize = 10;
    pub const MOST_PIECES: usize = 16;

    /// `rows` of the board are to be filled.
    pub fn new(board: &Board, rows: usize, reach: &Reach) -> Tiler {
        let region = u128::under(rows) & !u128::of_board(board);
        let mut cells: Vec<Cell> = region.cells().collect();
        cells.sort_unstable();
        let mut number = [[0u64; WIDTH]; Tiler::MOST_ROWS];
        (0..).zip(&cells).for_each(|(bit, &Cell(x, y))| number[y as usize][x as usize] = 1 << bit);
        let bits_of = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|Cell(x, y)| number[y as usize][x as usize]).sum::<u64>()
        };

        let parts = SplitPlacement::all_within(region, u32::MAX, reach);
        let mut parts: Vec<(u64, SplitPlacement)> =
            parts.into_iter().map(|part| (bits_of(&mut part.cells()), part)).collect();
        // The last is tried first, and whole pieces are the likeliest to be playable.
        parts.sort_by_key(|(bits, part)| {
            (bits.trailing_zeros(), part.piece, part.skipped_rows() == 0)
        });
        let mut starts: Vec<Vec<Chunk>> = vec![Vec::new(); cells.len()];
        for (index, &(bits, part)) in (0..).zip(&parts) {
            let chunks = &mut starts[bits.trailing_zeros() as usize];
            if chunks.last().is_none_or(|chunk| index - chunk.first == u64::BITS) {
                chunks.push(Chunk {
                    first: index,
                    of_kinds: [[0; 16]; 2],
                    span: 0,
                    covering: [0; 64],
                });
            }
            let Some(chunk) = chunks.last_mut() else { continue };
            let bit = 1 << (index - chunk.first);
            let (half, kind) = (part.piece as usize / 4, part.piece as usize % 4);
            (0..16)
                .for_each(|kinds| chunk.of_kinds[half][kinds] |= bit * (kinds as u64 >> kind & 1));
            chunk.span |= bits;
            bits.bits().for_each(|cell| chunk.covering[cell] |= bit);
        }
        let even_columns = bits_of(&mut cells.iter().copied().filter(|cell| cell.0 % 2 == 0));
        let tile = |&(cells, part): &(u64, SplitPlacement)| Tile {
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
            Frame { part: (0, 0), empty, bag, order: RowOrder::default(), first: 0, viable: 0 };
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
    fn list_fitting(&self, empty: u64, bag: Bag, viable: u64, list: &mut Vec<(u32, u8)>) {
        let (mut slot, kinds) = (0, bag.kind_bits());
        for chunk in &self.starts[empty.trailing_zeros() as usize] {
            let offered = chunk.of_kinds[0][kinds % 16] | chunk.of_kinds[1][kinds / 16 % 16];
            let filled = (chunk.span & !empty).bits();
            for index in
                filled.fold(offered, |parts, cell| parts & !chunk.covering[cell % 64]).bits()
            {
                if viable >> slot & 1 == 1 {
                    list.push((chunk.first + index as u32, slot));
                }
                slot = (slot + 1).min(63);
            }
        }
    }

    /// Advances to the next tiling whose rows can clear in some order. Each part tried uses one
    /// unit of `fuel`.
    pub fn step<'a>(&self, cursor: &'a mut Cursor, memo: &mut Viable, fuel: &mut u64) -> Step<'a> {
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
                    memo.cache((done.empty, done.bag), done.viable);
                    parent.viable |= u64::from(done.viable != 0) << done.part.1;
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
            let viable = memo.get(&(empty, bag)).unwrap_or(u64::MAX);
            if viable == 0 {
                continue;
            }
            let is_cyclic = frame.order.0 & tile.rules_out.0 != 0;
            frame.viable |= u64::from(is_cyclic || empty == 0) << slot;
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
            self.list_fitting(empty, bag, viable, untried);
            if untried.len() > first {
                if tile.needs.0 & !order.0 != 0 {
                    let part = self.parts[index as usize];
                    order = order.and(part.skipped_rows(), part.rows);
                }
                frames.push(Frame { part: (index, slot), empty, bag, order, first, viable: 0 });
            }
        }
        Step::Done
    }
}
