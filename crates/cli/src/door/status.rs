use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub use minolab::job::Status;
use minolab::options::Origins;

pub type Outcome = Result<Status, Failure>;

/// Why a command gave no report.
#[derive(Debug)]
pub enum Failure {
    Refused(minolab::Error),
    Other(String),
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Failure {
        Failure::Other(message.into())
    }

    /// Names the file in which a job found an error.
    pub fn cited(self, origins: &Origins) -> Failure {
        match self {
            Failure::Refused(error) => Failure::Refused(origins.cite(error)),
            other => other,
        }
    }

    /// Prints the failure, with the line at fault underlined.
    pub fn report(self) -> Status {
        let _ = writeln!(anstream::stderr(), "{}", self.render(Level::ERROR, &Renderer::styled()));
        Status::BadInput
    }

    /// The same with no colours and no `error:` before it.
    pub fn to_plain_text(&self) -> String {
        self.render(Level::ERROR.no_name(), &Renderer::plain())
    }

    fn render(&self, level: Level<'_>, renderer: &Renderer) -> String {
        let (title, place) = match self {
            Failure::Refused(error) => (error.to_string(), error.position().zip(error.excerpt())),
            Failure::Other(message) => (message.clone(), None),
        };
        let snippet = place.map(|((line, _), (excerpt, span))| {
            Snippet::source(excerpt).line_start(line).annotation(AnnotationKind::Primary.span(span))
        });
        renderer.render(&[Group::with_title(level.primary_title(title)).elements(snippet)])
    }
}

impl From<minolab::Error> for Failure {
    fn from(error: minolab::Error) -> Failure {
        Failure::Refused(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::new(error.to_string())
    }
}

impl From<Failure> for minolab::Error {
    fn from(failure: Failure) -> minolab::Error {
        match failure {
            Failure::Refused(error) => error,
            Failure::Other(message) => minolab::Error::new(message),
        }
    }
}
