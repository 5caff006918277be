use std::fmt;
use std::ops::Range;

/// Characters of a long line that are kept on each side of a fault.
const CONTEXT: usize = 40;

/// Bad input: its cause, and where it stands if it came as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Inner>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Inner {
    message: String,
    origin: Option<String>,
    place: Option<Place>,
    /// The keys of the request that are at fault, innermost first.
    keys: Vec<&'static str>,
    /// Whether the text was a flag's or a key's value, whose "line 1" is not worth saying.
    is_value: bool,
}

/// A spot in a text, with enough of its line to underline it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The line's text, cut down if it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub span: Range<usize>,
}

impl Error {
    /// An error with no place in a text.
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Inner {
            message: message.into(),
            origin: None,
            place: None,
            keys: Vec::new(),
            is_value: false,
        }))
    }

    /// An error about the bytes `span` of `text`.
    pub fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> Error {
        let mut error = Error::new(message);
        error.0.place = Some(Place::new(text, span));
        error
    }

    /// Names the file, flag or key that held the input. Call it from the inside out.
    #[must_use]
    pub fn within(mut self, origin: impl fmt::Display) -> Error {
        self.0.origin = Some(match self.0.origin.take() {
            Some(inner) => format!("{origin}, {inner}"),
            None => origin.to_string(),
        });
        self
    }

    /// As [`Error::within`], for text that was the value of a flag or a key, not a file.
    #[must_use]
    pub fn in_value(mut self, origin: impl fmt::Display) -> Error {
        self.0.is_value = true;
        self.within(origin)
    }

    /// Blames a key of the request, so that an interface can point at its field. Call it from the
    /// inside out.
    #[must_use]
    pub fn about(mut self, key: &'static str) -> Error {
        self.0.keys.push(key);
        self
    }

    /// The keys that are blamed, innermost first.
    pub fn keys(&self) -> &[&'static str] {
        &self.0.keys
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, flag or key that held the input.
    pub fn origin(&self) -> Option<&str> {
        self.0.origin.as_deref()
    }

    /// Where in the text the fault stands.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl Place {
    fn new(text: &str, span: Range<usize>) -> Place {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind(['\r', '\n']).map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(span.end.min(start + CONTEXT).clamp(start, line_end));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = text.ceil_char_boundary((end + CONTEXT).min(line_end));
        let before = if from > line_start { "…" } else { "" };
        let after = if to < line_end { "…" } else { "" };
        Place {
            line: text[..line_start].replace("\r\n", "\n").matches(['\r', '\n']).count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: format!("{before}{}{after}", &text[from..to]),
            span: before.len() + start - from..before.len() + end - from,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = self.origin() {
            write!(f, "{origin}: ")?;
        }
        match self.place() {
            Some(Place { line: 1, column, .. }) if self.0.is_value => {
                write!(f, "column {column}: ")?
            }
            Some(Place { line, column, .. }) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_counts_lines_and_characters() {
        let error = Error::at("ab\r\néQ\r\n", 6..7, "bad").within("`queue`").within("a.txt");
        assert_eq!(error.to_string(), "a.txt, `queue`: line 2, column 2: bad");
        let place = error.place().unwrap();
        assert_eq!((place.excerpt.as_str(), &place.excerpt[place.span.clone()]), ("éQ", "Q"));
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let text = format!("{}Q{}", "é".repeat(500), "é".repeat(500));
        let place = Place::new(&text, 1000..1001);
        assert_eq!((place.column, &place.excerpt[place.span.clone()]), (501, "Q"));
        assert!(place.excerpt.len() < 100);
    }

    #[test]
    fn a_span_past_the_end_points_at_the_end() {
        assert_eq!(Place::new("ab", 7..9).span, 2..2);
    }
}
