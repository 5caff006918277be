//! Puzzles as people and programs write them.

mod kick_file;
mod puzzle;
mod queue;
mod rows;
mod text;

pub use kick_file::{read_kick_file, read_kicks};
pub use puzzle::{Puzzle, Queue, Rotation};
pub use queue::{LONGEST_QUEUE, read_queue};
pub use rows::{LONGEST_SIDE, MOST_CELLS, check_size, is_comment, read_rows, typed_rows};
pub use text::{Settings, check_strings, read_puzzle};
