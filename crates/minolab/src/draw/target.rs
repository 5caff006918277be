use minolab_draw::read::{self, Ink};
use minolab_draw::well::{Row, Well};
use minolab_tetris::fumen;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::options::request;

/// A board's size. What is not given is the contest's 9 by 20, but a fumen is 10 wide, and
/// typed rows that are wider than 9 set the width.
#[request]
#[derive(Copy, PartialEq, Eq)]
pub struct Size {
    /// The board's columns. By default 9, or 10 for a fumen. Wider rows of text set it, except in a
    /// check.
    #[option(range = 1..=64)]
    pub width: Option<usize>,
    /// The board's rows. By default 20.
    #[option(range = 1..=255)]
    pub height: Option<usize>,
}

impl Size {
    /// A size of which either part may be left to its default.
    pub fn new(width: impl Into<Option<usize>>, height: impl Into<Option<usize>>) -> Size {
        Size { width: width.into(), height: height.into() }
    }

    pub(crate) fn well(self) -> Result<Well, Error> {
        let width = self.width.unwrap_or(Well::CONTEST.width());
        Ok(Well::new(width, self.height.unwrap_or(Well::CONTEST.height()))?)
    }
}

/// Which parts of an image become cells. Transparent parts never do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scan {
    /// The share of a cell that must be dark, or coloured on a transparent ground: over 0 and up to 1.
    pub threshold: f64,
    /// Whether the light parts are drawn instead.
    pub invert: bool,
}

impl Default for Scan {
    fn default() -> Scan {
        Scan { threshold: 0.5, invert: false }
    }
}

/// A picture to draw, on its board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Target {
    /// The board's columns.
    pub width: usize,
    /// The board's rows.
    pub height: usize,
    /// The picture's rows, top first: `#` or `*` is filled, and `.` or a space is empty.
    pub rows: Vec<String>,
}

impl Target {
    /// Reads a star file, art of `#` and `.`, or the first page of a fumen. With no width given,
    /// rows that are wider than 9 set it.
    ///
    /// # Errors
    /// If the text is none of those or does not fit the board, with the line and column.
    pub fn parse(text: &str, mut size: Size) -> Result<Target, Error> {
        if size.width.is_none() && !fumen::is_fumen(text) {
            size.width = Some(read::art_width(text)?.clamp(Well::CONTEST.width(), Well::WIDEST));
        }
        Target::parse_unwidened(text, size)
    }

    /// As the evaluator reads it: a picture cannot change the contest's board.
    pub(super) fn parse_unwidened(text: &str, size: Size) -> Result<Target, Error> {
        if fumen::is_fumen(text) {
            let well = Size { width: size.width.or(Some(fumen::WIDTH)), ..size }.well()?;
            return Ok(Target::of(well, &read::read_fumen(text, well)?));
        }
        let well = size.well()?;
        Ok(Target::of(well, &read::read_art(text, well)?))
    }

    /// Scales a PNG image to the board, and keeps its dark parts, or all that stands on a
    /// transparent ground.
    ///
    /// # Errors
    /// If the bytes are no PNG, it has over 64 million pixels, or nothing of it is left.
    pub fn from_png(bytes: &[u8], size: Size, scan: Scan) -> Result<Target, Error> {
        let (well, ink) = (size.well()?, Ink { threshold: scan.threshold, light: scan.invert });
        Ok(Target::of(well, &read::read_png(bytes, well, ink)?))
    }

    /// Writes words in letters five cells high, wrapped at the board's width.
    ///
    /// # Errors
    /// At the first character that is no letter, digit or space, or that does not fit.
    pub fn from_words(words: &str, size: Size) -> Result<Target, Error> {
        let well = size.well()?;
        Ok(Target::of(well, &read::read_words(words, well)?))
    }

    /// This picture with a few cells changed, so that no row is full or empty and its parity is
    /// right.
    ///
    /// # Errors
    /// If the rows do not fit the board.
    pub fn mended(&self) -> Result<Target, Error> {
        let (well, stack) = self.read()?;
        Ok(Target::of(well, &read::mend(well, &stack)))
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    pub(super) fn of(well: Well, stack: &[Row]) -> Target {
        let rows = read::row_texts(stack, well.width(), ['.', '#']);
        Target { width: well.width(), height: well.height(), rows }
    }

    pub(super) fn read(&self) -> Result<(Well, Vec<Row>), Error> {
        let well = self.size().well()?;
        let stack = read::read_art(&self.rows.join("\n"), well);
        Ok((well, stack.map_err(|error| error.within("`rows`"))?))
    }
}
