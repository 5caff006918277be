use std::fmt::{self, Display, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::Stop;

/// A report for a terminal, with ANSI colours that may be stripped. `writeln!` adds to it, and
/// cannot fail.
#[derive(Debug, Default)]
pub struct Text(pub String, pub Listing);

/// What becomes of the part of a list that is not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// It is only counted.
    #[default]
    Short,
    /// It is listed, since another command may read the text.
    Whole,
}

impl Text {
    pub(crate) fn write_fmt(&mut self, text: fmt::Arguments) {
        self.0.write_fmt(text).expect("a string can be written to");
    }

    pub(crate) fn lines(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| writeln!(self, "{line}"));
    }

    pub(crate) fn stop(&mut self, stop: Option<Stop>) {
        self.lines(stop.map(|stop| format!("Stopped early: {stop}.")));
    }
}

/// `1,234,567`.
pub(crate) fn with_commas(count: impl Display) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A choice as a flag or a key spells it.
pub(crate) fn spelled(choice: impl Serialize) -> impl Display {
    fmt::from_fn(move |f| choice.serialize(f))
}
