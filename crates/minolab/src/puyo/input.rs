//! Puzzles, pairs and goals as users give them.

use itertools::Itertools;

use super::{Goal, Puzzle};
use crate::Error;
use crate::options::{Arg, Args, Given, Literal, Reader, options};

pub(super) const PUZZLE: Reader<Puzzle> = Reader {
    in_shell: "Give a text or JSON file, a share URL, or -.",
    in_python: "Give a dict or JSON, rows with any `pairs:` and `goal:` lines, a share URL, a \
                file, an array, or a report that has a puzzle.",
    literal: Literal {
        called: Some("the URL"),
        is: |word, exists| !exists && Puzzle::is_url(word),
    },
    ..Reader::input("PuyoPuzzle", read_puzzle)
};

fn read_puzzle(arg: Arg) -> Result<Puzzle, Error> {
    let mut puzzle = rows(arg.clone().inside("puzzle")?)?;
    if let Given::Map(keys) = &mut puzzle.given
        && let Some((_, field)) = keys.iter_mut().find(|(key, _)| key == "field")
    {
        *field = rows(arg.with(field.clone()))?.given;
    }
    puzzle.parse(Puzzle::parse)
}

/// An array as rows of letters, and anything else as it is.
fn rows(arg: Arg) -> Result<Arg, Error> {
    let Some(array) = arg.array()? else { return Ok(arg) };
    Ok(arg.with(Given::texts(arg.cited(array.puyo_rows())?)))
}

pub(super) const PAIRS: Reader<Vec<String>> = Reader {
    value: "PAIRS",
    ..Reader::input("Pairs", |arg| {
        let pairs: Vec<String> = match arg.typed() {
            Some(text) => text.replace(',', " ").split_whitespace().map_into().collect(),
            None => rows(arg)?.plain()?,
        };
        Ok(pairs.iter().map(|pair| pair.to_uppercase()).collect())
    })
};

pub(super) const GOAL: Reader<Goal> = Reader {
    value: "GOAL",
    ..Reader::input("PuyoGoal", |arg| match arg.typed() {
        Some(text) => text.parse().map_err(|cause| arg.error(cause)),
        None => arg.plain(),
    })
};

#[options]
pub(super) struct PuzzleOptions {
    /// The puzzle.
    #[option(read = PUZZLE, positional)]
    puzzle: Puzzle,
    /// Pairs such as `RG BB`, in place of the puzzle's own and of their moves.
    #[option(read = PAIRS)]
    pairs: Option<Vec<String>>,
    /// A goal such as `chain 4`, `group 8+ B` or `clear all`, in place of the puzzle's own.
    #[option(read = GOAL)]
    goal: Option<Goal>,
}

impl PuzzleOptions {
    pub(super) fn puzzle(self, _: &Args) -> Result<Puzzle, Error> {
        let puzzle = Puzzle { goal: self.goal.or(self.puzzle.goal), ..self.puzzle };
        Ok(match self.pairs {
            Some(pairs) => Puzzle { pairs, moves: Vec::new(), ..puzzle },
            None => puzzle,
        })
    }
}
