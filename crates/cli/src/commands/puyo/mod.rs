//! `minolab puyo`.

mod bounds;
mod build;
mod chain;
mod duel;
mod game;
mod generate;
mod nazo;
mod speed;
mod survive;
mod table;
mod url;
mod verify;

use std::io;
use std::path::Path;

use itertools::Itertools;
use minolab::puyo::{Move, Puzzle};

use crate::door::{Failure, Outcome, Source};

/// The width at which rows of boards wrap.
const TERMINAL_COLUMNS: usize = 80;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Chain(chain::Args),
    Nazo(nazo::Args),
    Generate(generate::Args),
    Build(build::Args),
    Url(url::Args),
    Speed(speed::Args),
    Bounds(bounds::Args),
    Duel(duel::Args),
    Game(game::Args),
    Verify(verify::Args),
    Table(table::Args),
    Survive(survive::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Chain(args) => args.run(),
            Command::Nazo(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Build(args) => args.run(),
            Command::Url(args) => args.run(),
            Command::Speed(args) => args.run(),
            Command::Bounds(args) => args.run(),
            Command::Duel(args) => args.run(),
            Command::Game(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Table(args) => args.run(),
            Command::Survive(args) => args.run(),
        }
    }
}

/// Reads a puzzle from a file, standard input or a URL. Also gives the name to cite it by.
fn read_puzzle(file: &Path) -> Result<(Puzzle, String), Failure> {
    let source = match file.to_str().filter(|text| Puzzle::is_url(text) && !file.is_file()) {
        Some(url) => Source { name: "the URL".to_owned(), text: url.to_owned() },
        None => Source::read(file)?,
    };
    Ok((source.parse(Puzzle::parse)?, source.name))
}

/// `RG 2 up, BB 0 right`.
fn spell_moves(pairs: &[String], moves: &[Move]) -> String {
    pairs.iter().zip(moves).map(|(pair, play)| format!("{pair} {play}")).join(", ")
}

/// Puts the pairs of a flag in place of a puzzle's own, and of their moves.
fn replace_pairs(puzzle: &mut Puzzle, pairs: Option<String>) {
    if let Some(pairs) = pairs {
        let words = pairs.split([' ', ',']).filter(|word| !word.is_empty());
        puzzle.pairs = words.map(str::to_uppercase).collect();
        puzzle.moves.clear();
    }
}

fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(io::Error::from)?;
    crate::door::write_file(path, (json + "\n").as_bytes())
}
