//! Printing a report, and writing its files and its picture.

use std::io::{BufWriter, IsTerminal, Write};

use minolab::job::Listing;

use super::Answer;
use crate::door::{Failure, Json, Outcome, Output, Render, Status, check_outputs, is_stdout};
use crate::door::{print, warn, write_file, write_weights};

/// What was asked to become of a report.
pub struct Show {
    pub json: Json,
    pub render: Render,
    pub files: Vec<File>,
    /// Whether the user said how much of a list to show.
    pub is_counted: bool,
}

/// A file that the job makes of its report.
pub struct File {
    pub option: &'static str,
    pub path: Output,
    pub is_costly: bool,
}

impl Show {
    /// Prints the report first, so that a full disk loses no work. A file on standard output takes
    /// its place there.
    pub fn all(&self, answer: &mut dyn Answer) -> Outcome {
        self.beside(answer, false)
    }

    /// The same, with no report if standard output `is_taken` by something else.
    pub fn beside(&self, answer: &mut dyn Answer, is_taken: bool) -> Outcome {
        let (status, files) = (answer.status(), self.files.iter());
        answer.warnings().iter().for_each(|warning| warn(warning));
        let files = Vec::from_iter(files.map(|file| (file, answer.file(file.option))));
        match files.iter().find(|(file, _)| is_stdout(Some(&file.path))) {
            _ if is_taken => {}
            Some((_, Ok(None))) if !self.json.json => {
                _ = write!(anstream::stderr(), "{}", answer.text(Listing::Short)?)
            }
            Some((_, Ok(None))) | None => self.report(answer)?,
            Some(_) => {}
        }
        for (file, text) in files {
            match text? {
                Some(text) if file.is_costly => {
                    _ = write_weights(&file.path, text.as_bytes(), status == Status::Answered)?
                }
                Some(text) => write_file(&file.path, text.as_bytes())?,
                None => {}
            }
        }
        self.picture(answer).map(|()| status)
    }

    /// A pipe or a file gets a whole list, so that the next command misses nothing.
    pub fn listing(&self) -> Listing {
        let is_short = self.is_counted || std::io::stdout().is_terminal();
        if is_short { Listing::Short } else { Listing::Whole }
    }

    pub fn report(&self, answer: &dyn Answer) -> Result<(), Failure> {
        if !self.json.json {
            let text = answer.text(self.listing())?;
            return self.json.print(&(), |out| out.write_all(text.as_bytes()));
        }
        check_outputs()?;
        print(|out| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            answer.write_json(&mut out)?;
            writeln!(out).and_then(|()| out.flush())
        })
    }

    /// A job that has no answer may have nothing to draw, which leaves its status as it is.
    pub fn picture(&self, answer: &dyn Answer) -> Result<(), Failure> {
        match self.render.is_wanted().then(|| answer.picture()).transpose().map(Option::flatten) {
            Err(error) if answer.status() != Status::Answered => {
                warn(&format!("no picture was written: {error}"))
            }
            picture => self.render.write_any(|| picture)?,
        }
        Ok(())
    }
}
