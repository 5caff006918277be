use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    WrongSolution = 1,
    BadInput = 2,
    LimitReached = 3,
}

impl Status {
    pub fn answered_if(complete: bool) -> Status {
        if complete { Status::Answered } else { Status::LimitReached }
    }

    pub fn valid_if(valid: bool) -> Status {
        if valid { Status::Answered } else { Status::WrongSolution }
    }
}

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
