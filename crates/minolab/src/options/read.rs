//! Reading a whole request, once its options are known to go together.

use itertools::Itertools;

use super::{Args, Interface, Kind, Param, Params};
use crate::Error;

/// A struct whose fields are options. `#[request]` and `#[options]` implement it.
pub trait Options: Sized {
    /// The options, in the order of the fields.
    fn params() -> Params;

    /// Makes the struct from what a user gave.
    fn read(args: &Args) -> Result<Self, Error>;

    /// Refuses a number that is out of its field's range.
    fn check_ranges(&self) -> Result<(), Error> {
        Ok(())
    }
}

impl Args<'_> {
    /// Reads a request, or another struct with these options.
    pub fn read<T: Options>(&self) -> Result<T, Error> {
        let mut given = self.params().iter().filter(|param| self.is_given(param.name));
        given.try_for_each(|param| self.check(param))?;
        self.check_standard_input()?;
        T::read(self)
    }

    fn check(&self, param: &Param) -> Result<(), Error> {
        let (own, rules) = (|| self.label(param.name), &param.rules);
        // A program may spell out a default, as in a loop over another option.
        let is_usual = self.arg(param.name).map(|arg| arg.given.to_json()) == param.default;
        if is_usual && self.interface == Interface::Python {
            return Ok(());
        }
        if let Some(other) = rules.requires.filter(|other| !self.is_given(other)) {
            return Err(Error::new(format!("{} goes with {}", own(), self.label(other))));
        }
        if let Some(other) = rules.conflicts.filter(|other| self.is_given(other)) {
            return Err(Error::new(format!("give {} or {}, not both", self.label(other), own())));
        }
        let ending = self.output(param.name).map(|path| path.extension().unwrap_or_default());
        match ending.zip(rules.endings.first()) {
            Some((ending, usual))
                if !rules.endings.iter().any(|valid| ending.eq_ignore_ascii_case(valid)) =>
            {
                Err(Error::new(format!("{}: the name must end in .{usual}", own())))
            }
            _ => Ok(()),
        }
    }

    /// It serves one option, and any that fall back on that one.
    fn check_standard_input(&self) -> Result<(), Error> {
        let is_piped = |param: &&Param| {
            let is_named =
                || self.is_word(param.name, "-") || (param.is_piped && !self.is_given(param.name));
            self.interface == Interface::Shell && matches!(param.kind, Kind::Input(_)) && is_named()
        };
        let mut pairs = self.params().iter().filter(is_piped).tuple_windows();
        let Some((first, second)) = pairs.find(|(first, second)| second.or != Some(first.name))
        else {
            return Ok(());
        };
        let (first, second) = (self.label(first.name), self.label(second.name));
        Err(Error::new(format!("only one of {first} and {second} can be standard input")))
    }
}
