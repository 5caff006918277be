//! What several commands say and do alike with a report.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use minolab::{Stop, Verdict};

use crate::door::Status;

pub fn write_stop(out: &mut dyn Write, stop: Option<Stop>) -> io::Result<()> {
    stop.map_or(Ok(()), |stop| writeln!(out, "Stopped early: {stop}."))
}

/// `1 pair`, `2 pairs`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Whether a file goes to standard output, where it takes the report's place.
pub fn is_stdout(file: Option<&Path>) -> bool {
    file == Some(Path::new("-"))
}

/// The status of a check, for which `no` means that what was checked is wrong.
pub fn status_of_check(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Yes => Status::Answered,
        Verdict::No => Status::WrongSolution,
        Verdict::Unknown => Status::LimitReached,
    }
}
