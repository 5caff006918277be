//! Which bot plays the research game: one that is built in, a program, or a Python function.

use std::time::Duration;

use minolab_play::bot::{self, Design, Entrant, Method, Program};
use minolab_play::dealer::Rule;
use minolab_play::{Field, Guest};
use minolab_search::Budget;

use super::clears::Clears;
use super::{Bot, Contest};
use crate::Error;

const PROGRAM: &str = "tbp:";
/// The Python package names a function so, and its host knows the function by the rest.
const FUNCTION: &str = "python:";
const SEARCH_PREVIEW: usize = 5;

/// A bot whose options have been checked.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    BuiltIn(Design),
    /// By its command line.
    Program(String),
    Function(String),
    /// One perfect clear after another.
    Clears(Clears),
}

impl Bot {
    pub(super) fn entry(&self) -> Result<Entry, Error> {
        let entry = match (self.name.strip_prefix(PROGRAM), self.name.strip_prefix(FUNCTION)) {
            (Some(command), _) => Entry::Program(command.to_owned()),
            (_, Some(name)) => Entry::Function(name.to_owned()),
            (None, None) => match Clears::named(&self.name)? {
                Some(clears) => Entry::Clears(clears),
                None => {
                    let others = |error| Error::new(format!("{error}, `pc`, `{PROGRAM}COMMAND`"));
                    let design = Design::named(&self.name).map_err(others)?;
                    return self.adjusted(design).map(Entry::BuiltIn);
                }
            },
        };
        match self.weights.is_some() || self.beam_width.is_some() || self.plain {
            true => Err(Error::new(
                "`weights`, `beam_width` and `plain` are for a bot that scores boards",
            )),
            false => Ok(entry),
        }
    }
}

impl Entry {
    fn searches(&self) -> bool {
        let is_beam = matches!(self, Entry::BuiltIn(Design { method: Method::Beam(_), .. }));
        is_beam || matches!(self, Entry::Program(_) | Entry::Clears(_))
    }

    /// Its preview, unless the user or the dealer gives another.
    pub fn usual_preview(&self) -> usize {
        if self.searches() { SEARCH_PREVIEW } else { 0 }
    }

    /// Whether it may hold, unless the user denies that.
    pub fn holds(&self, preview: usize) -> bool {
        self.searches() || (matches!(self, Entry::Function(_)) && preview > 0)
    }

    pub fn entrant(
        &self,
        field: &Field,
        contest: &Contest,
        budget: &Budget,
    ) -> Result<Box<dyn Entrant>, Error> {
        let path = budget.vector_path();
        Ok(match self {
            Entry::BuiltIn(design) => Box::new(bot::Bot::new(*design, field, path)),
            Entry::Clears(clears) => Box::new(clears.clone()),
            Entry::Function(name) => {
                Box::new(bot::Function { guest: function(name, budget)?, path })
            }
            Entry::Program(_) if field.width() != Program::WIDTH => {
                return Err(Error::new("the Tetris Bot Protocol has only boards of 10 columns"));
            }
            Entry::Program(command) => {
                let [think, timeout] =
                    [contest.think_ms, contest.timeout_ms].map(Duration::from_millis);
                Box::new(Program::new(program(command, budget)?, think, timeout))
            }
        })
    }
}

/// The dealer of this name, which may be a function.
pub(super) fn dealer_rule(name: &str, budget: &Budget) -> Result<Rule, Error> {
    match name.strip_prefix(FUNCTION) {
        Some(name) => Ok(Rule::of_function(function(name, budget)?)),
        None => Ok(name.parse()?),
    }
}

fn function(name: &str, budget: &Budget) -> Result<Guest, Error> {
    match budget.host().filter(|host| host.has_function(name)) {
        Some(host) => Ok(Guest::new(host, name)),
        None => {
            Err(Error::new(format!("`{name}` is no function; in Python, give the function itself")))
        }
    }
}

fn program(name: &str, budget: &Budget) -> Result<Guest, Error> {
    let refusal = || Error::new("only the command and Python can run a program");
    Ok(Guest::new(budget.host().ok_or_else(refusal)?, name))
}
