use minolab_tetravex::format::json::PuzzleFile;
use minolab_tetravex::format::{link, pieces};
use minolab_tetravex::{self as engine, Pin, Shape, Tiling, format, picture};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Label, SideOrder};
use crate::{Checked, Error, Picture};

/// Rows of indices into a puzzle's tiles, top row first. Layers follow each other, front first.
pub type Grid = Vec<Vec<usize>>;

/// The quarter turns clockwise of the tiles of a [`Grid`], in rows of the same shape.
pub type Turns = Vec<Vec<u8>>;

/// Reads a grid from JSON: bare rows, or a report that has a `grid`.
pub fn read_grid(text: &str) -> Result<Grid, Error> {
    Ok(format::json::read_grid(text)?)
}

/// A board and one tile for each of its cells. It serialises as the puzzle file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "PuzzleFile", into = "PuzzleFile")]
pub struct Puzzle(pub(super) engine::Puzzle);

impl Puzzle {
    /// `size` is the width, the height and any further extents. A tile is its top, right, bottom
    /// and left label, then the near and far label of each further axis.
    pub fn new(size: &[usize], torus: bool, tiles: Vec<Vec<Label>>) -> Result<Puzzle, Error> {
        Ok(Puzzle(engine::Puzzle::new(Shape::new(size, torus)?, tiles)?))
    }

    /// Reads a puzzle file, a report that has a `puzzle`, a piece file, a link to a board, or a GNOME
    /// Tetravex saved game.
    pub fn parse(text: &str) -> Result<Puzzle, Error> {
        Ok(Puzzle(format::read(text)?))
    }

    /// Reads a GNOME Tetravex saved game, and pins the tiles that the player has placed.
    pub fn parse_gnome_position(text: &str) -> Result<Puzzle, Error> {
        Ok(Puzzle(format::gnome::read(text, true)?))
    }

    /// Reads a piece file: four numbers to a line, with 0 for the frame. Without `size` the board is
    /// that of the first line, or a square. Without `sides` the frame must show their order.
    pub fn parse_pieces(
        text: &str,
        size: Option<&[usize]>,
        sides: Option<SideOrder>,
    ) -> Result<Puzzle, Error> {
        Ok(Puzzle(pieces::read(text, &pieces::Layout { size: size.map(<[_]>::to_vec), sides })?))
    }

    /// Pins each tile that a link to a partly filled board shows.
    pub fn with_clues(self, link: &str) -> Result<Puzzle, Error> {
        let pins = link::Board::read(link)?.pins(&self.0)?;
        Ok(Puzzle(self.0.with_pins(&pins)?))
    }

    /// Fixes a tile on a cell: `[x, y]` from the bottom left, then any further axes.
    pub fn pin(self, tile: usize, cell: &[usize]) -> Result<Puzzle, Error> {
        let mut pins = self.0.pins();
        pins.push(Pin { tile, cell: cell.to_vec(), turn: None });
        Ok(Puzzle(self.0.with_pins(&pins)?))
    }

    /// The width, the height and any further extents.
    pub fn size(&self) -> &[usize] {
        self.0.shape().extents()
    }

    /// Whether opposite borders must match.
    pub fn is_torus(&self) -> bool {
        self.0.shape().is_torus()
    }

    /// Whether tiles may be turned.
    pub fn turns(&self) -> bool {
        self.0.rules().turn
    }

    /// The label that all outer sides carry, and no inner side.
    pub fn frame(&self) -> Option<&Label> {
        self.0.rules().frame.as_ref()
    }

    /// Each tile's labels.
    pub fn tiles(&self) -> &[Vec<Label>] {
        self.0.tiles()
    }

    /// Each pinned tile and its cell.
    pub fn pins(&self) -> Vec<(usize, Vec<usize>)> {
        self.0.pins().into_iter().map(|pin| (pin.tile, pin.cell)).collect()
    }

    /// The puzzle file, with a tile to a line.
    pub fn to_json(&self) -> String {
        format::json::write(&self.0)
    }

    /// The empty board beside its tiles.
    ///
    /// # Errors
    /// If it has more than 20,000 tiles.
    pub fn picture(&self) -> Result<Picture, Error> {
        Ok(Picture::new(picture::puzzle(&self.0)?, None))
    }

    /// A report's grid and turns, which only a checked tiling can make.
    pub(super) fn rows(&self, tiling: &Checked<Tiling>) -> (Grid, Turns) {
        (self.0.shape().rows(&tiling.tiles), self.0.shape().rows(&tiling.turns))
    }

    /// The tiling that `grid` and `turns` hold, if it solves this puzzle.
    pub(super) fn tiling(&self, grid: &Grid, turns: Option<&Turns>) -> Result<Tiling, Error> {
        let tiling = Tiling::from_rows(self.0.shape(), grid, turns.map(Vec::as_slice));
        let checked = tiling.and_then(|tiling| Checked::by(&self.0, tiling));
        checked.map(Checked::into_inner).map_err(Error::new)
    }

    /// A link to a board of this puzzle, if a link can hold it.
    pub(super) fn link(&self, tiling: &Tiling) -> Option<String> {
        link::write(&self.0, tiling).ok()
    }
}

#[doc(hidden)]
impl TryFrom<PuzzleFile> for Puzzle {
    type Error = Error;

    fn try_from(file: PuzzleFile) -> Result<Puzzle, Error> {
        Ok(Puzzle(file.try_into()?))
    }
}

#[doc(hidden)]
impl From<Puzzle> for PuzzleFile {
    fn from(puzzle: Puzzle) -> PuzzleFile {
        PuzzleFile::from(&puzzle.0)
    }
}
