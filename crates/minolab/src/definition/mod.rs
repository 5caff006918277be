//! What a job says about itself, once, for every interface.

mod limits;
mod text;
mod usage;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use limits::UsualLimits;
pub(crate) use minolab_input::counted;
pub use text::{Listing, Text};
pub(crate) use text::{spelled, with_commas};
pub use usage::Usage;

use crate::options::Options;
use crate::{Control, Error, Picture, Stop, Verdict};

/// A request that can be run. Only this crate implements it.
pub trait Job: Serialize + DeserializeOwned + JsonSchema + Options + Send + Sync + 'static {
    /// The job's name, which is as a rule its command.
    const NAME: &'static str;

    /// The limits of a run that is given none.
    const USUAL_LIMITS: UsualLimits = UsualLimits::NONE;

    /// Its command and its Python function, or several of each.
    #[doc(hidden)]
    const USAGES: &'static [Usage];

    #[doc(hidden)]
    const PICTURE: Draw<Self> = None;

    /// The list in its report that is a notebook's data frame.
    #[doc(hidden)]
    const TABLE: Option<&'static str> = None;

    /// What the job answers.
    type Report: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static;

    /// Does the job.
    fn run(&self, control: &Control) -> Result<Self::Report, Error>;

    /// A sentence for each thing in this request's report that its user could overlook.
    fn warnings(&self, _report: &Self::Report) -> Vec<String> {
        Vec::new()
    }

    /// The picture of this request's report, if the job has one.
    fn picture(&self, report: &Self::Report) -> Result<Option<Picture>, Error> {
        Self::PICTURE.map(|draw| draw(self, report)).transpose()
    }

    #[doc(hidden)]
    fn status(&self, _report: &Self::Report) -> Status {
        Status::Answered
    }

    /// Writes the report for people. For a job that takes a file of boards, the first line is the
    /// answer in short.
    #[doc(hidden)]
    fn describe(&self, report: &Self::Report, out: &mut Text) -> Result<(), Error>;

    /// The report's cells in the table for a file of boards.
    #[doc(hidden)]
    fn row(&self, _report: &Self::Report) -> Row {
        Row::default()
    }

    /// The text for an option that is an `output`, if the report has it.
    #[doc(hidden)]
    fn file(&self, _option: &str, _report: &mut Self::Report) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

/// How a job draws its report, if it does.
pub type Draw<J> = Option<fn(&J, &<J as Job>::Report) -> Result<Picture, Error>>;

/// How a job ended, numbered as the command's exit status.
#[doc(hidden)]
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

    /// For a check, whose `no` means that what was checked is wrong.
    pub(crate) fn of_check(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Yes => Status::Answered,
            Verdict::No => Status::WrongSolution,
            Verdict::Unknown => Status::LimitReached,
        }
    }
}

/// Some cells, each under the name of its column.
#[derive(Clone, Debug, Default)]
pub struct Row(pub Vec<(String, Value)>);

impl Row {
    pub(crate) fn with(mut self, column: &str, value: impl Into<Value>) -> Row {
        self.0.push((column.to_owned(), value.into()));
        self
    }
}

/// Some warnings, and one more if a limit ended the job.
pub fn with_stop(warnings: &[String], stop: Option<Stop>) -> Vec<String> {
    let cut = stop.map(|stop| format!("{stop}, so this is only a part of what was asked for"));
    warnings.iter().cloned().chain(cut).collect()
}
