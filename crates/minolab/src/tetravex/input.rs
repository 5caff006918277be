//! Puzzles, grids and sizes as users give them.

use minolab_input::from_json;
use minolab_tetravex::format::{is_piece_file, json, link};
use minolab_tetravex::read_extents;

use super::{Grid, Puzzle, SideOrder, Turns, read_grid};
use crate::Error;
use crate::options::{Arg, Args, Given, Literal, Reader, Source, options};

/// On a command line, a link stands for itself.
const LINK: Literal = Literal {
    called: Some("the link"),
    is: |word, exists| !exists && (word.contains("://") || word.contains("board_edges=")),
};

const PUZZLE: Reader<Source> = Reader {
    in_shell: "Give a link to a board, or a file or - with JSON, a report, pieces, a link or a GNOME Tetravex saved game.",
    in_python: "Give a dict, a report that has one, or the text or file of JSON, pieces, a link or a GNOME Tetravex saved game.",
    literal: LINK,
    ..Reader::input("Document", |arg| arg.source())
};

const CLUES: Reader<Source> =
    Reader { value: "LINK", literal: LINK, ..Reader::input("Text", |arg| arg.source()) };

#[options]
pub(super) struct PuzzleOptions {
    /// The puzzle.
    #[option(read = PUZZLE, positional)]
    puzzle: Source,
    /// For a GNOME saved game, pin the tiles that the player has placed.
    keep_placed: bool,
    /// For a piece file, the board. By default that of its first line, or else a square.
    #[option(read = SIZE)]
    size: Option<Vec<usize>>,
    /// For a piece file, the order of the sides. By default the one in which the frame closes.
    #[option(value = "ORDER")]
    sides: Option<SideOrder>,
    /// A link to a partly filled board, or a file with one. Its tiles are pinned.
    #[option(read = CLUES)]
    clues: Option<Source>,
}

impl PuzzleOptions {
    pub(super) fn puzzle(self, args: &Args) -> Result<Puzzle, Error> {
        self.read(args, Puzzle::with_clues)
    }

    /// The clues may be part of a board that has mismatches.
    pub(super) fn puzzle_to_match(self, args: &Args) -> Result<Puzzle, Error> {
        self.read(args, |Puzzle(puzzle), link| {
            let pins = link::Board::read(link)?.pins(&puzzle)?;
            Ok(Puzzle(puzzle.with_unmatched_pins(&pins)?))
        })
    }

    fn read(
        self,
        args: &Args,
        with_clues: fn(Puzzle, &str) -> Result<Puzzle, Error>,
    ) -> Result<Puzzle, Error> {
        let is_for_pieces = self.size.is_some() || self.sides.is_some();
        if is_for_pieces && (self.keep_placed || !is_piece_file(&self.puzzle.text)) {
            let (size, sides) = (args.label("size"), args.label("sides"));
            return Err(Error::new(format!("{size} and {sides} are only for a piece file")));
        }
        let puzzle = self.puzzle.parse(|text| match self.keep_placed {
            true => Puzzle::parse_gnome_position(text),
            false if is_for_pieces => Puzzle::parse_pieces(text, self.size.as_deref(), self.sides),
            false => Puzzle::parse(text),
        })?;
        match self.clues {
            Some(clues) => clues.parse(|link| with_clues(puzzle, link)),
            None => Ok(puzzle),
        }
    }
}

/// A link names no tiles, so its grid is left empty here, and [`read_claim`] finds it in the puzzle.
pub(super) const GRID: Reader<Grid> = Reader {
    in_shell: "Give a link to a board, or a file or - with a report that has a `grid`, bare rows of tile numbers, or a link.",
    in_python: "Give rows of indices into the tiles, a report that has them, a link to a board, or a file.",
    literal: LINK,
    ..Reader::input("Grid", |arg| {
        arg.parse(|text| if link::is_link(text) { Ok(Grid::new()) } else { read_grid(text) })
    })
};

pub(super) const TURNS: Reader<Turns> = Reader {
    in_shell: "Give a file of rows, in JSON.",
    in_python: "Give rows of numbers, or a file.",
    ..Reader::input("Grid", |arg| arg.parse(|text| Ok(from_json(text)?)))
};

/// What the source of a grid holds beside bare rows: a report's turns, or a link's grid and turns.
pub(super) fn read_claim(
    text: &str,
    puzzle: &Puzzle,
) -> Result<(Option<Grid>, Option<Turns>), Error> {
    if !link::is_link(text) {
        return Ok((None, json::read_turns(text)?));
    }
    let (tiling, shape) = (link::Board::read(text)?.tiling(&puzzle.0)?, puzzle.0.shape());
    Ok((Some(shape.rows(&tiling.tiles)), Some(shape.rows(&tiling.turns))))
}

pub(super) const SIZES: Reader<Vec<Vec<usize>>> = Reader {
    value: "SIZE,...",
    in_shell: "Write each as 4, 5x4 or 3x3x3.",
    in_python: "Give a list, of which each is a side, `5x4`, or a list.",
    ..Reader::input("Sizes", |arg| match arg.typed() {
        Some(text) => {
            text.split(',').map(|size| read_size(arg.with(Given::Text(size.to_owned())))).collect()
        }
        None => arg.several().into_iter().map(read_size).collect(),
    })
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
            let wrong = || arg.error(format!("`{text}` is no size; give one such as 5x4 or 3x3x3"));
            read_extents(&text).ok_or_else(wrong)?
        }
        None if matches!(arg.given, Given::List(_)) => arg.plain()?,
        None => vec![arg.plain()?],
    };
    Ok(if let [side] = extents[..] { vec![side, side] } else { extents })
}
