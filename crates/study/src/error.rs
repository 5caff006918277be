use minolab_search::Stop;

use crate::ending::End;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request was at fault, and changed nothing.
    #[error("{1}")]
    Refused(Refusal, String),
    /// The request named a run that was erased, and this is its ending.
    #[error("The study holds no such run: it was erased.")]
    Erased(End),
    /// The database or a file could not be read or written.
    #[error("{0}")]
    Storage(String),
    /// A limit ended the work.
    #[error("{0}")]
    Stopped(Stop),
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        Error::Stopped(stop)
    }
}

/// What was wrong with a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid,
    /// It named no participant, or lacked the secret.
    Stranger,
    /// The study does not take this person.
    Closed,
    Missing,
    /// It disagrees with what is stored.
    Conflict,
    TooLarge,
    TooFrequent,
    Busy,
}

impl Refusal {
    pub(crate) fn because(self, message: impl Into<String>) -> Error {
        Error::Refused(self, message.into())
    }

    /// Refuses unless `holds`.
    pub(crate) fn unless(self, holds: bool, message: impl std::fmt::Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.because(message.to_string())) }
    }
}

macro_rules! storage_errors {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Error {
                Error::Storage(error.to_string())
            }
        }
    )*};
}

// Input errors belong here too: by now the text has come out of the database.
storage_errors!(
    std::io::Error,
    getrandom::Error,
    minolab_input::Error,
    parquet::errors::ParquetError,
    rusqlite::Error,
    rusqlite_migration::Error,
    serde_json::Error
);
