use std::fmt;
use std::ops::Range;

/// Why a job was refused: its input is wrong, or past a limit of size.
///
/// It prints as the file or key, the line and column, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) minolab_input::Error);

impl Error {
    /// Names the file or flag that held the input.
    #[must_use]
    pub fn within(self, origin: impl fmt::Display) -> Error {
        Error(self.0.within(origin))
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// The key of the request that is at fault, such as `patterns`, if one alone is.
    pub fn key(&self) -> Option<&'static str> {
        self.0.keys().first().copied()
    }

    /// The line and column at fault, from 1, if the input was text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place().map(|place| (place.line, place.column))
    }

    /// The line at fault, cut down if it is long, and the bytes of it to underline.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.place().map(|place| (place.excerpt.as_str(), place.span.clone()))
    }

    pub(crate) fn about(self, key: &'static str) -> Error {
        Error(self.0.about(key))
    }

    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Error {
        Error(minolab_input::Error::new(message))
    }
}

#[doc(hidden)]
impl From<minolab_input::Error> for Error {
    fn from(error: minolab_input::Error) -> Error {
        Error(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
