//! Flags that several commands share.

use std::path::PathBuf;

use minolab::tetravex::Puzzle;

use crate::door::{Failure, Source};

#[derive(Debug, clap::Args)]
pub struct PuzzleFile {
    /// A puzzle as JSON, a report that holds one, or a GNOME Tetravex saved game; - for standard input
    puzzle: PathBuf,
    /// For a GNOME saved game: pin the tiles that the player has placed
    #[arg(long)]
    keep_placed: bool,
}

impl PuzzleFile {
    pub fn read(&self) -> Result<Puzzle, Failure> {
        let parser = if self.keep_placed { Puzzle::parse_gnome_position } else { Puzzle::parse };
        Source::read(&self.puzzle)?.parse(parser)
    }
}

/// Extents of a board.
#[derive(Clone, Debug)]
pub struct Size(pub Vec<usize>);

pub fn size(text: &str) -> Result<Size, &'static str> {
    let extents = text.split(['x', 'X', '×']).map(|extent| extent.trim().parse().ok());
    match extents.collect::<Option<Vec<usize>>>().ok_or("give a size such as 5x4 or 3x3x3")?[..] {
        [side] => Ok(Size(vec![side, side])),
        ref extents => Ok(Size(extents.to_vec())),
    }
}
