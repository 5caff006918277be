//! From options to flags, and from the flags that were typed to values.

use std::ffi::{OsStr, OsString};
use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args as _, Command, value_parser};
use minolab::options::{Args, Choice, Given, Interface, Kind, Options, Param, Params};
use serde_json::Value;

use super::Listed;
use crate::door::{Disk, Failure, Json, Limits, Output, Render, Shards};

/// Gives a command the flags of its jobs, of which there may be several, and those that they share.
pub fn add_flags(mut command: Command, jobs: &[&Listed]) -> Command {
    for job in jobs {
        command = add_params(command, &job.command.params(), jobs.len() == 1);
    }
    let (first, options) = (jobs[0].command, Vec::from_iter(command.get_arguments().cloned()));
    let mut outputs =
        Vec::from_iter(options.iter().filter(|arg| is_output(arg)).map(|arg| arg.get_id().clone()));
    if options.iter().any(|arg| arg.get_id() == "page") {
        command = command.arg(
            output(Arg::new("csv").long("csv"))
                .help("Write a row for each board as CSV; - for stdout"),
        );
        outputs.push("csv".into());
    }
    command = Json::augment_args(command);
    if first.is_drawn {
        command = Render::augment_args(command);
        outputs.push("render".into());
    }
    if first.usage.is_search {
        command = Limits::describe_usual(Limits::augment_args(command), first.usual_limits);
    }
    if jobs.iter().any(|job| job.command.is_long) {
        command =
            Shards::augment_args(command).mut_arg("shard", |arg| arg.conflicts_with_all(outputs));
    }
    command.next_help_heading(None)
}

fn output(arg: Arg) -> Arg {
    arg.value_parser(value_parser!(Output)).value_name("FILE").help_heading("Output")
}

fn is_output(arg: &Arg) -> bool {
    arg.get_help_heading() == Some("Output")
}

/// An option of a second job is left out if the command has it, or has its place, already.
fn add_params(command: Command, params: &Params, can_require: bool) -> Command {
    let has_positional = command.get_positionals().next().is_some();
    let is_new = |param: &&Param| {
        !(param.is_positional && has_positional)
            && command.get_arguments().all(|arg| arg.get_id() != param.name)
    };
    let flags = params.iter().filter(|param| param.in_shell).filter(is_new);
    let flags = Vec::from_iter(flags.flat_map(|param| flags_of(param, can_require)));
    command.args(flags)
}

fn flags_of(param: &Param, can_require: bool) -> Vec<Arg> {
    let help = param.help(Interface::Shell);
    let mut arg = Arg::new(param.name)
        .help(help.trim_end_matches('.').to_owned())
        .help_heading(param.heading);
    if !param.is_positional {
        arg = arg.long(param.flag.clone()).short(param.short).visible_aliases(&param.aliases);
    }
    if param.is_output {
        return vec![output(arg)];
    }
    if param.kind != Kind::Switch {
        let is_required =
            can_require && param.default.is_none() && param.or.is_none() && !param.is_piped;
        return vec![taking_value(arg, param).required(is_required)];
    }
    let off = param.off.map(|help| {
        let off = Arg::new(negation(param)).long(format!("no-{}", param.flag));
        off.help(help).help_heading(param.heading).action(ArgAction::SetTrue)
    });
    let on = arg.action(ArgAction::SetTrue).overrides_with_all(off.as_ref().map(Arg::get_id));
    let is_on_already = param.default == Some(Value::Bool(true));
    (!is_on_already).then_some(on).into_iter().chain(off).collect()
}

fn negation(param: &Param) -> String {
    format!("no_{}", param.name)
}

fn taking_value(arg: Arg, param: &Param) -> Arg {
    let choice = |Choice { name, help }: &Choice| {
        PossibleValue::new(name).help(help.trim_end_matches('.').to_owned())
    };
    let arg = match param.kind.item() {
        Kind::Choice(choices) => {
            arg.value_parser(PossibleValuesParser::new(choices.iter().map(choice)))
        }
        _ => arg.value_parser(value_parser!(OsString)),
    };
    let value = match (param.value, param.kind.item()) {
        ("", Kind::Whole) => "N".to_owned(),
        (value, _) if value.is_empty() || param.is_positional => param.name.to_uppercase(),
        (value, _) => value.to_owned(),
    };
    let default = match &param.default {
        _ if param.is_piped => Some("-".to_owned()),
        Some(Value::String(text)) if !text.is_empty() => Some(text.clone()),
        Some(Value::Number(number)) => Some(number.to_string()),
        _ => None,
    };
    let arg = if param.is_repeated && param.is_positional { arg.num_args(1..) } else { arg };
    arg.action(if param.is_repeated { ArgAction::Append } else { ArgAction::Set })
        .value_name(value)
        .value_delimiter(param.delimiter)
        .allow_hyphen_values(param.takes_hyphens)
        .default_values(default)
}

pub fn is_typed(matches: &ArgMatches, id: &str) -> bool {
    matches.ids().any(|known| known == id)
        && matches.value_source(id) == Some(ValueSource::CommandLine)
}

/// What was typed for an option.
pub fn given(matches: &ArgMatches, param: &Param) -> Option<Given> {
    if param.off.is_some() && is_typed(matches, &negation(param)) {
        return Some(Given::Switch(false));
    }
    let mut words = is_typed(matches, param.name).then(|| matches.get_raw(param.name))??;
    let word = |word: &OsStr| Given::Word(word.to_owned());
    match param.kind {
        _ if param.is_output => words.next().map(|path| Given::File(path.into())),
        Kind::Switch => Some(Given::Switch(true)),
        _ if param.is_repeated => Some(Given::List(words.map(word).collect())),
        _ => words.next().map(word),
    }
}

pub fn args_of(params: Params, matches: &ArgMatches) -> Args<'static> {
    Args::new(params, Interface::Shell, &Disk, |param| given(matches, param))
}

/// The options of `T`, as flags of a command that is no job.
#[derive(Debug)]
pub struct Flags<T>(ArgMatches, PhantomData<T>);

impl<T: Options> Flags<T> {
    pub fn args(&self) -> Args<'static> {
        args_of(T::params(), &self.0)
    }

    pub fn read(&self) -> Result<T, Failure> {
        Ok(self.args().read()?)
    }
}

impl<T> clap::FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Flags(matches.clone(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl<T: Options> clap::Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        add_params(command, &T::params(), true)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
