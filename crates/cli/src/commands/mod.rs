//! A module for each group of commands.

mod draw;
mod fumen;
mod long;
mod merge;
mod pc;
mod play;
mod puyo;
mod sfinder;
mod shell;
mod study;
mod tetravex;
mod tetris;
mod theory;
mod web;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Pc(pc::Command),
    Sfinder(sfinder::Args),
    #[command(subcommand)]
    Fumen(fumen::Command),
    #[command(subcommand)]
    Tetris(tetris::Command),
    #[command(flatten)]
    Draw(draw::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(subcommand)]
    Study(study::Command),
    #[command(subcommand)]
    Puyo(puyo::Command),
    #[command(subcommand)]
    Tetravex(tetravex::Command),
    Merge(merge::Args),
    /// Serve the workbench to a browser on this machine
    Web(web::Args),
    #[command(flatten)]
    Shell(shell::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Pc(command) => command.run(),
            Command::Sfinder(args) => sfinder::run(&args),
            Command::Fumen(command) => command.run(),
            Command::Tetris(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Study(command) => command.run(),
            Command::Puyo(command) => command.run(),
            Command::Tetravex(command) => command.run(),
            Command::Merge(args) => args.run(),
            Command::Web(args) => args.run(),
            Command::Shell(command) => command.run(),
        }
    }
}

/// Parses one of `names` into the enum that has them as its JSON names.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names)
        .try_map(|name| -> Result<T, value::Error> { T::deserialize(name.into_deserializer()) })
}
