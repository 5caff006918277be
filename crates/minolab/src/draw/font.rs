use itertools::Itertools;
use minolab_draw::font::{self as engine, Lettering, Look, Placed};
use minolab_scene::Color;
use minolab_tetris::Play;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::picture::WORDS;
use crate::definition::{Draw, Job, Text, Usage};
use crate::options::{Arg, Given, Reader, request};
use crate::{Checked, Control};
use crate::{Error, Picture};

/// Two characters to a cell, so this fills 100 columns.
const TERMINAL_CELLS: usize = 50;

/// Where the pieces of a glyph are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FontStyle {
    /// In place.
    #[default]
    Assembled,
    /// In their columns, but spread upwards in the order in which they fall.
    Puzzle,
}

/// A text to write in tetrominoes.
#[request]
#[derive(PartialEq, Eq)]
pub struct FontRequest {
    /// Letters of either case, digits, punctuation, spaces and line breaks; at most 2,000.
    #[option(read = TEXT, positional, repeated)]
    pub text: String,
    /// Spread each glyph's pieces upwards, in the order in which they fall.
    #[option(default, name = "puzzle", read = STYLE, usual = false)]
    pub style: FontStyle,
    /// One colour for all pieces.
    #[option(read = COLOR, alias = "colour")]
    pub color: Option<[u8; 3]>,
    /// Break lines that are wider than this many cells. A terminal's lines are broken at 50.
    #[option(value = "CELLS")]
    pub wrap: Option<usize>,
}

impl FontRequest {
    /// A text, assembled and in the pieces' own colours.
    pub fn new(text: impl Into<String>) -> FontRequest {
        FontRequest::with(text.into())
    }
}

const TEXT: Reader<String> = Reader {
    in_shell: "`\\n` starts a line, and `-` reads standard input.",
    ..WORDS.reading(|arg| match &arg.several()[..] {
        [dash] if dash.given == Given::Word("-".into()) => Ok(dash.source()?.into_text()),
        words => words.iter().cloned().map(WORDS.read).process_results(|mut words| words.join(" ")),
    })
};

const STYLE: Reader<FontStyle> = Reader::<bool>::PLAIN
    .reading(|arg| Ok(if arg.plain()? { FontStyle::Puzzle } else { FontStyle::Assembled }));

const COLOR: Reader<[u8; 3]> = Reader {
    value: "COLOR",
    in_shell: "Give a name such as `black`, or `#3b62d9`.",
    in_python: "Give its red, green and blue, a name such as `black`, or `#3b62d9`.",
    ..Reader::input("Color", read_color)
};

fn read_color(arg: Arg) -> Result<[u8; 3], Error> {
    let Some(text) = arg.typed() else { return arg.plain() };
    let hex = match text.to_ascii_lowercase().as_str() {
        "black" => "000000",
        "grey" | "gray" => "808080",
        "red" => "ff0000",
        "green" => "008000",
        "blue" => "0000ff",
        "navy" => "000080",
        _ => text.strip_prefix('#').unwrap_or(&text),
    };
    match u32::from_str_radix(hex, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if hex.len() == 6 => Ok([red, green, blue]),
        _ => Err(arg.error("give #RRGGBB, or one of black, grey, red, green, blue, navy")),
    }
}

/// One character: a stack of the seven tetrominoes, or of fewer for punctuation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Glyph {
    /// The capital letter, digit or punctuation mark. Curly quotes and dashes are given as `'`, `"` and `-`.
    pub char: char,
    /// Its columns.
    pub width: usize,
    /// Its rows: always 8.
    pub height: usize,
    /// Straight drops that build it. A row as wide as the glyph does not clear.
    pub plays: Checked<Vec<Play>>,
    /// For each play, how many rows over its place it is drawn. Only punctuation has any but 0.
    #[serde(default)]
    pub lifts: Vec<usize>,
    /// Its line of the text, from 0.
    pub line: usize,
    /// The cells to its left on that line.
    pub x: usize,
}

/// A text in glyphs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FontReport {
    /// A glyph for each character that is not white space.
    pub glyphs: Vec<Glyph>,
    /// As requested.
    pub style: FontStyle,
    /// As requested.
    pub color: Option<[u8; 3]>,
}

/// Writes a text in the font.
///
/// # Errors
/// If the text is blank or too long, or has a character that the font lacks, which is named.
pub fn font(request: &FontRequest) -> Result<FontReport, Error> {
    let placed = engine::typeset(&request.text, request.wrap.unwrap_or(usize::MAX))?;
    let glyph = |Placed { letter, glyph, line, x }| {
        let engine::Glyph { width, plays, lifts } = glyph;
        Glyph { char: letter, width, height: engine::Glyph::HEIGHT, plays, lifts, line, x }
    };
    let glyphs = placed.into_iter().map(glyph).collect();
    Ok(FontReport { glyphs, style: request.style, color: request.color })
}

impl FontReport {
    /// The text, and an animation in which its pieces fall into place.
    pub fn picture(&self) -> Picture {
        picture_of(self.lettering())
    }

    /// The text for a terminal, two characters to a cell.
    pub fn terminal_rows(&self) -> Vec<String> {
        self.lettering().terminal_rows()
    }

    fn lettering(&self) -> Lettering {
        let placed = |glyph: &Glyph| Placed {
            letter: glyph.char,
            glyph: engine::Glyph {
                width: glyph.width,
                plays: glyph.plays.clone(),
                lifts: glyph.lifts.clone(),
            },
            line: glyph.line,
            x: glyph.x,
        };
        let ink = self.color.map(|[red, green, blue]| Color(red, green, blue));
        let look = Look { spread: self.style == FontStyle::Puzzle, ink };
        Lettering { glyphs: self.glyphs.iter().map(placed).collect(), look }
    }
}

pub(super) fn picture_of(lettering: Lettering) -> Picture {
    Picture::new(lettering.still(), Some(lettering.animation()))
}

impl Job for FontRequest {
    const NAME: &str = "font";
    const USAGES: &[Usage] = &[Usage {
        about: "Write in a font whose glyphs are stacks of the seven tetrominoes.",
        example: r#"
Examples:
  minolab font HELLO
  minolab font 'GAME\nOVER' --render over.gif
  minolab font SECRET --puzzle --color navy --render secret.svg"#,
        python: "draw.font(text)",
        doctest: r#"
>>> [glyph["char"] for glyph in font("Hi").glyphs]
['H', 'I']"#,
        ..Usage::INSTANT
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.picture()));
    const TABLE: Option<&str> = Some("glyphs");
    type Report = FontReport;

    fn run(&self, _: &Control) -> Result<FontReport, Error> {
        font(self)
    }

    fn describe(&self, _: &FontReport, out: &mut Text) -> Result<(), Error> {
        let wrap = self.wrap.or(Some(TERMINAL_CELLS));
        out.lines(font(&FontRequest { wrap, ..self.clone() })?.terminal_rows());
        Ok(())
    }
}
