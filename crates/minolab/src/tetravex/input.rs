//! Puzzles, grids and sizes as users give them.

use super::{Grid, Puzzle, read_grid};
use crate::Error;
use crate::options::{Arg, Args, Given, Reader, Source, options};

const PUZZLE: Reader<Source> = Reader {
    in_shell: "Give its JSON, a report that holds one, or a GNOME Tetravex saved game, as a file or -.",
    in_python: "Give a dict or JSON, a GNOME Tetravex saved game, a file, or a report that has one.",
    ..Reader::input("Document", |arg| arg.source())
};

#[options]
pub(super) struct PuzzleOptions {
    /// The puzzle.
    #[option(read = PUZZLE, positional)]
    puzzle: Source,
    /// For a GNOME saved game, pin the tiles that the player has placed.
    keep_placed: bool,
}

impl PuzzleOptions {
    pub(super) fn puzzle(self, _: &Args) -> Result<Puzzle, Error> {
        self.puzzle.parse(if self.keep_placed {
            Puzzle::parse_gnome_position
        } else {
            Puzzle::parse
        })
    }
}

pub(super) const GRID: Reader<Grid> = Reader {
    in_shell: "Give a report with a `grid`, or bare rows of tile numbers, as a file or -.",
    in_python: "Give rows of indices into the tiles, a report that has them, or a file.",
    ..Reader::input("Grid", |arg| arg.parse(read_grid))
};

pub(super) const SIZE: Reader<Vec<usize>> = Reader {
    value: "SIZE",
    in_shell: "Write it as 5x4 or 3x3x3.",
    in_python: "Give a side, `5x4`, or a list.",
    ..Reader::input("Size", read_size)
};

fn read_size(arg: Arg) -> Result<Vec<usize>, Error> {
    let extents: Vec<usize> = match arg.typed() {
        Some(text) => {
            let extents = text.split(['x', 'X', '×']).map(|extent| extent.trim().parse().ok());
            let wrong = || arg.error(format!("`{text}` is no size; give one such as 5x4 or 3x3x3"));
            extents.collect::<Option<_>>().ok_or_else(wrong)?
        }
        None if matches!(arg.given, Given::List(_)) => arg.plain()?,
        None => vec![arg.plain()?],
    };
    Ok(if let [side] = extents[..] { vec![side, side] } else { extents })
}
