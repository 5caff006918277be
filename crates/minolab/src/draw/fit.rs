use itertools::Itertools;
use minolab_draw::font::{self as engine, Lettering, Look, Outline, Placed};
use minolab_search::Budget;
use minolab_tetris::Play;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::font::picture_of;
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{Options, Reader, request};
use crate::{Checked, Control, Count, Error, Picture, Stop};

const FITS_PER_LINE: usize = 5;

const OUTLINE: Reader<String> = Reader {
    in_shell: "Give their file, or -.",
    in_python: "Give rows, an array or a file.",
    ..Reader::input("Rows", |arg| Ok(arg.board(['.', '#'])?.source()?.into_text()))
};

/// An outline to which the seven tetrominoes are to be fitted.
#[request]
#[derive(PartialEq, Eq)]
pub struct FitRequest {
    /// Eight lines of up to 15 cells: `#` is wanted, `+` optional and `.` unwanted.
    #[option(read = OUTLINE, positional)]
    pub outline: String,
    /// How many of the best silhouettes to find.
    #[option(default = 1, range = 1..=100)]
    pub count: usize,
}

impl FitRequest {
    /// Asks for the one best fit.
    pub fn new(outline: impl Into<String>) -> FitRequest {
        FitRequest::with(outline.into())
    }
}

/// A stack of the seven tetrominoes, 8 rows high.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fit {
    /// Wanted cells that it leaves empty, plus unwanted ones that it fills.
    pub wrong_cells: u32,
    /// Its columns.
    pub width: usize,
    /// Straight drops that build it, moved to the left wall.
    pub plays: Checked<Vec<Play>>,
}

/// The stacks that are nearest to an outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FitReport {
    /// The fewest wrong cells first, then the smoothest edge. None if the outline is too narrow.
    pub fits: Vec<Fit>,
    /// Whether these are proved to be the best.
    pub complete: bool,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
    /// The cells decided.
    pub nodes: Count,
}

/// Designs a glyph: searches all stacks for those nearest to an outline.
///
/// # Errors
/// If the outline is malformed, with the line and column, or the count is out of range.
pub fn fit(request: &FitRequest, control: &Control) -> Result<FitReport, Error> {
    request.check_ranges()?;
    let budget = Budget::new(control);
    let outline = Outline::parse(&request.outline).map_err(|error| error.about("outline"))?;
    let found = engine::fit(&outline, request.count, &budget);
    let fit = |engine::Fit { glyph, wrong_cells }| {
        let engine::Glyph { width, plays, .. } = glyph;
        Fit { wrong_cells, width, plays }
    };
    let (fits, stopped) = (found.into_iter().map(fit).collect(), budget.stopped());
    Ok(FitReport { fits, complete: stopped.is_none(), stopped, nodes: budget.nodes().into() })
}

impl FitReport {
    /// The fits in reading order, and an animation in which their pieces fall into place.
    pub fn picture(&self) -> Picture {
        picture_of(self.lettering())
    }

    /// The fits for a terminal, two characters to a cell.
    pub fn terminal_rows(&self) -> Vec<String> {
        self.lettering().terminal_rows()
    }

    fn lettering(&self) -> Lettering {
        let pitch = self.fits.iter().map(|fit| fit.width + 2).max().unwrap_or(0);
        let placed = |(index, fit): (usize, &Fit)| Placed {
            letter: ' ',
            glyph: engine::Glyph { width: fit.width, plays: fit.plays.clone(), lifts: Vec::new() },
            line: index / FITS_PER_LINE,
            x: index % FITS_PER_LINE * pitch,
        };
        Lettering {
            glyphs: self.fits.iter().enumerate().map(placed).collect(),
            look: Look::default(),
        }
    }
}

impl Job for FitRequest {
    const NAME: &str = "draw glyph";
    const USAGES: &[Usage] = &[Usage {
        about: "Fit the seven tetrominoes to an outline, as for the font.",
        example: "\
Example:
  minolab draw glyph examples/draw/outline.txt --count 5 --render fits.png",
        python: "draw.glyph(outline)",
        doctest: r#####"
>>> glyph(["####"] * 8).fits[0]["width"]
4"#####,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.picture()));
    const TABLE: Option<&str> = Some("fits");
    type Report = FitReport;

    fn run(&self, control: &Control) -> Result<FitReport, Error> {
        fit(self, control)
    }

    fn status(&self, report: &FitReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &FitReport, out: &mut Text) -> Result<(), Error> {
        if !report.fits.is_empty() {
            out.lines(report.terminal_rows());
            writeln!(
                out,
                "\nwrong cells: {}",
                report.fits.iter().map(|fit| fit.wrong_cells).join(", ")
            );
        }
        match report.stopped {
            Some(stop) => writeln!(out, "unknown whether there are better fits: {stop}"),
            None if report.fits.is_empty() => {
                writeln!(out, "no: the outline is too narrow for seven pieces")
            }
            None => {}
        }
        Ok(())
    }
}
