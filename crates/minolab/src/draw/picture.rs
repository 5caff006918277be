//! A picture as users give it, and the options that say how it is read.

use std::path::PathBuf;

use serde::Deserialize;

use super::{Scan, Size, Target};
use crate::Error;
use crate::fumen::unread_board;
use crate::options::{Arg, Args, Given, Literal, Reader, Unread, options};

const PICTURE: Reader<Unread> = Reader {
    in_shell: "Give a star file, `#` and `.` art, a fumen or a PNG.",
    in_python: "Give rows of `#` and `.`, stars, a fumen, a file of those or a PNG, the report of \
                `solve`, or an array, for which the board grows.",
    literal: Literal::FUMEN,
    ..Unread::reader("Rows")
};

pub(super) const WORDS: Reader<String> = Reader {
    value: "WORDS",
    in_shell: "`\\n` starts a line.",
    ..Reader::<String>::PLAIN.reading(|arg| match &arg.given {
        Given::Word(words) => Ok(words.to_string_lossy().replace("\\n", "\n")),
        _ => arg.plain(),
    })
};

#[options]
pub(super) struct ScanOptions {
    #[option(flatten)]
    pub size: Size,
    /// The share of a PNG's cell that must be dark, or coloured on a transparent ground. By default
    /// a half.
    #[option(read = THRESHOLD)]
    threshold: Option<f64>,
    /// Draw the light parts of a PNG, or an array's empty cells, instead.
    invert: bool,
    /// Change a few cells, so that no row is full or empty and the parity is right.
    mend: bool,
}

const THRESHOLD: Reader<f64> = Reader {
    value: "SHARE",
    in_python: "In an array it is a share of the largest number, and by default all whole numbers \
                but 0 are filled.",
    ..Reader::PLAIN
};

/// How typed rows are read.
type Parse = fn(&str, Size) -> Result<Target, Error>;

impl ScanOptions {
    pub(super) fn target(&self, picture: Arg, parse: Parse) -> Result<Target, Error> {
        let is_png = |path: PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
        };
        self.mended(if picture.path().is_some_and(is_png) {
            let usual = Scan::default();
            let scan =
                Scan { threshold: self.threshold.unwrap_or(usual.threshold), invert: self.invert };
            picture.parse_bytes(|bytes| Target::from_png(bytes, self.size, scan))?
        } else if let Some(array) = picture.array()? {
            let rows = picture.cited(array.picture_rows(self.threshold, self.invert))?;
            let usual = Size::default().well()?;
            let size =
                self.size_or(usual.width().max(rows[0].len()), usual.height().max(rows.len()));
            picture.cited(Target::parse(&rows.join("\n"), size))?
        } else {
            self.art(picture, parse)?
        })
    }

    fn art(&self, picture: Arg, parse: Parse) -> Result<Target, Error> {
        let drawn = picture.report().and_then(|report| Target::deserialize(&report["target"]).ok());
        let size = drawn.map_or(self.size, |drawn| self.size_or(drawn.width, drawn.height));
        let picture = picture.board(['.', '#'])?;
        if picture.lines().is_some_and(|rows| rows.is_empty()) {
            return Target::parse("", size);
        }
        let source = picture.source()?;
        unread_board(&source.text).inspect(|warning| picture.args.warn(warning));
        source.parse(|text| parse(text, size))
    }

    fn size_or(&self, width: usize, height: usize) -> Size {
        Size::new(self.size.width.unwrap_or(width), self.size.height.unwrap_or(height))
    }

    fn mended(&self, target: Target) -> Result<Target, Error> {
        if self.mend { target.mended() } else { Ok(target) }
    }
}

#[options]
pub(super) struct TargetOptions {
    /// The picture.
    #[option(read = PICTURE, positional)]
    picture: Option<Unread>,
    /// Words to take as the picture, in letters five cells high.
    #[option(read = WORDS, conflicts = "picture")]
    text: Option<String>,
    #[option(flatten)]
    scan: ScanOptions,
}

impl TargetOptions {
    pub(super) fn for_check(self, args: &Args) -> Result<Option<Target>, Error> {
        self.if_given(args, Target::parse_unwidened)
    }

    fn if_given(self, args: &Args, parse: Parse) -> Result<Option<Target>, Error> {
        let Some(words) = self.text else {
            return self
                .picture
                .map(|picture| self.scan.target(picture.arg(args), parse))
                .transpose();
        };
        let target = Target::from_words(&words, self.scan.size);
        self.scan.mended(target.map_err(|error| error.within(args.label("text")))?).map(Some)
    }

    pub(super) fn target(self, args: &Args) -> Result<Target, Error> {
        self.if_given(args, Target::parse)?.ok_or_else(|| args.missing(&["picture", "text"]))
    }
}

pub(super) const MOVES: Reader<String> = Reader {
    value: "MOVES",
    in_shell: "Give a file of moves, or the moves themselves.",
    in_python: "Give a text, a file, or the report of `solve`.",
    literal: Literal::when(|word, exists| {
        !exists
            && word
                .chars()
                .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c.is_whitespace())
    }),
    ..Reader::input("Moves", |arg| Ok(arg.inside("moves")?.source()?.into_text()))
};
