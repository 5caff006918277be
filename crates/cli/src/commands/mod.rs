//! A module for each group of commands.

mod draw;
mod fumen;
mod long;
mod merge;
mod pc;
mod play;
mod puyo;
mod report;
mod sfinder;
mod shell;
mod study;
mod tetravex;
mod tetris;
mod theory;
mod web;

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::door::{Failure, Outcome};

// Deferred, since building every command takes as long as a small search.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Perfect clears, setups and spins over sets of queues
    #[command(subcommand)]
    Pc(pc::Command),
    /// solution-finder's own commands, flags and files
    Sfinder(sfinder::Args),
    /// Show, split, join, mirror, glue and unglue fumens
    #[command(subcommand)]
    Fumen(fumen::Command),
    /// Tetris on any board, with any pieces
    #[command(subcommand)]
    Tetris(tetris::Command),
    #[command(flatten)]
    Draw(draw::Command),
    #[command(flatten)]
    Play(play::Command),
    /// Run an experiment with participants, from one file to tidy data
    #[command(subcommand)]
    Study(study::Command),
    /// Puyo Puyo: chains, puzzles, exact games and the lookahead theorems
    #[command(subcommand)]
    Puyo(puyo::Command),
    /// Tetravex: solving, counting, generating, and the reduction from 1-in-3-SAT
    #[command(subcommand)]
    Tetravex(tetravex::Command),
    /// Join the shards of a long job into its report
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

/// Refuses to write over what may be someone's work.
fn ensure_new(path: &Path) -> Result<(), Failure> {
    match path.is_file() {
        true => Err(Failure::new(format!("{} exists already; give a new name", path.display()))),
        false => Ok(()),
    }
}
