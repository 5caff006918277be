use std::fmt;

use crate::{Cell, Piece};

/// What a cell holds. The rules only ask whether it is empty; the rest is colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Block {
    #[default]
    Empty,
    Grey,
    Mino(Piece),
}

impl Block {
    pub fn from_letter(letter: char) -> Option<Block> {
        match letter {
            '.' | '_' | ' ' => Some(Block::Empty),
            '#' | 'X' | 'x' => Some(Block::Grey),
            _ => Piece::from_letter(letter).map(Block::Mino),
        }
    }

    pub fn letter(self) -> char {
        match self {
            Block::Empty => '.',
            Block::Grey => '#',
            Block::Mino(piece) => piece.letter(),
        }
    }

    #[inline]
    pub fn is_filled(self) -> bool {
        self != Block::Empty
    }
}

/// Cells between two walls and over a floor, with open sky above.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    /// Rows from the floor up. The last one is never empty.
    blocks: Vec<Block>,
}

impl Board {
    /// An empty board. `width` must be positive.
    pub fn new(width: usize) -> Board {
        Board::from_blocks(width, Vec::new())
    }

    /// A board of whole rows, from the floor up.
    pub fn from_blocks(width: usize, blocks: Vec<Block>) -> Board {
        assert!(width > 0 && blocks.len().is_multiple_of(width));
        let mut board = Board { width, blocks };
        board.trim();
        board
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows up to the highest filled cell.
    pub fn stack(&self) -> usize {
        self.blocks.len() / self.width
    }

    pub fn heap_bytes(&self) -> usize {
        minolab_search::heap_bytes(&self.blocks)
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The stack's rows, from the floor up.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Block> {
        self.blocks.chunks_exact(self.width)
    }

    /// The stack's rows as text, top first.
    pub fn row_texts(&self) -> Vec<String> {
        self.rows().rev().map(|row| row.iter().map(|block| block.letter()).collect()).collect()
    }

    /// The filled cells, from the floor up.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Block)> {
        let cell = |at: usize| Cell((at % self.width) as i32, (at / self.width) as i32);
        let blocks = self.blocks.iter().enumerate().filter(|(_, block)| block.is_filled());
        blocks.map(move |(at, &block)| (cell(at), block))
    }

    /// What `cell` holds, or nothing if it lies in a wall or the floor.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Block> {
        Some(self.blocks.get(self.index(cell)?).copied().unwrap_or_default())
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.get(cell) == Some(Block::Empty)
    }

    /// Changes a cell. The walls and the floor stay as they are.
    #[inline]
    pub fn set(&mut self, cell: Cell, block: Block) {
        let Some(index) = self.index(cell) else { return };
        if index >= self.blocks.len() {
            self.blocks.resize((index + 1).next_multiple_of(self.width), Block::Empty);
        }
        self.blocks[index] = block;
        if !block.is_filled() {
            self.trim();
        }
    }

    pub fn is_full_row(&self, y: usize) -> bool {
        let row = self.blocks.get(y * self.width..(y + 1) * self.width);
        row.is_some_and(|row| row.iter().all(|block| block.is_filled()))
    }

    /// Takes out row `y` of the stack, so that the rows above it move down.
    pub fn remove_row(&mut self, y: usize) {
        self.blocks.drain(y * self.width..(y + 1) * self.width);
        self.trim();
    }

    /// Takes out every full row, and returns how many there were.
    pub fn clear_full_rows(&mut self) -> usize {
        let full: Vec<usize> = (0..self.stack()).filter(|&y| self.is_full_row(y)).collect();
        full.iter().rev().for_each(|&y| self.remove_row(y));
        full.len()
    }

    /// This board with each filled cell changed by `change`.
    #[must_use]
    pub fn recoloured(&self, change: impl Fn(Block) -> Block) -> Board {
        let blocks =
            self.blocks.iter().map(|&block| if block.is_filled() { change(block) } else { block });
        Board::from_blocks(self.width, blocks.collect())
    }

    /// This board with left and right swapped. Colours stay as they are.
    #[must_use]
    pub fn flipped(&self) -> Board {
        Board::from_blocks(
            self.width,
            self.rows().flat_map(|row| row.iter().rev()).copied().collect(),
        )
    }

    #[inline]
    fn index(&self, Cell(x, y): Cell) -> Option<usize> {
        (x >= 0 && y >= 0 && (x as usize) < self.width)
            .then(|| y as usize * self.width + x as usize)
    }

    fn trim(&mut self) {
        let used =
            self.blocks.iter().rposition(|block| block.is_filled()).map_or(0, |last| last + 1);
        self.blocks.truncate(used.next_multiple_of(self.width));
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.row_texts().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}
