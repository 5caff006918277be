use minolab_search::{Budget, Dice};
use minolab_tetravex::generate::{self as engine, Recipe};
use minolab_tetravex::{Shape, picture};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Difficulty, Grid, Level, Puzzle};
use crate::{Control, Error, Picture, Stop, Verdict};

/// Asks for a new puzzle. It always has a solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// The width, the height and any further extents.
    pub size: Vec<usize>,
    /// Whether opposite borders must match.
    pub torus: bool,
    /// The number of colours. If absent, it suits the size and the difficulty.
    pub colors: Option<usize>,
    /// Prove that there is only one solution. A torus then gets at least one pin.
    pub unique: bool,
    /// Tiles to pin in place, as hints.
    pub pins: usize,
    /// How hard the puzzle should be for its size.
    pub difficulty: Option<Level>,
    /// The least [`Difficulty::effort`] to accept.
    pub min_effort: Option<u64>,
    /// The most to accept.
    pub max_effort: Option<u64>,
    /// Puzzles to draw before giving up.
    pub tries: Option<u64>,
    /// The seed. If absent, a fresh one is drawn and reported.
    pub seed: Option<u64>,
}

impl GenerateRequest {
    /// Any solvable puzzle of this size.
    pub fn new(size: &[usize]) -> GenerateRequest {
        GenerateRequest { size: size.to_vec(), ..GenerateRequest::default() }
    }
}

/// A new puzzle, or word that none was found.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GenerateReport {
    /// `yes` if a puzzle was found, or else `unknown`.
    pub verdict: Verdict,
    /// The puzzle.
    pub puzzle: Option<Puzzle>,
    /// A solution, checked by the plain rules.
    pub grid: Option<Grid>,
    /// Whether that is the only solution, if it is known.
    pub unique: Option<bool>,
    /// How much search the puzzle takes.
    pub difficulty: Option<Difficulty>,
    /// The number of colours.
    pub colors: usize,
    /// The seed that repeats this report.
    pub seed: u64,
    /// Puzzles drawn.
    pub tries: u64,
    /// If none was found, what to change.
    pub advice: Option<String>,
    /// The limit that ended the search early.
    pub stopped: Option<Stop>,
}

impl GenerateReport {
    /// The empty board beside its tiles.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.found()?.0.picture()
    }

    /// An HTML page to print: the board and its tiles, and the solution on a page of its own.
    pub fn sheet(&self) -> Result<String, Error> {
        let (puzzle, grid) = self.found()?;
        let unique = if self.unique == Some(true) { ", one solution" } else { "" };
        let caption = format!("Seed {}{unique}", self.seed);
        Ok(picture::sheet(&puzzle.0, &puzzle.tiling(grid)?, &caption)?)
    }

    fn found(&self) -> Result<(&Puzzle, &Grid), Error> {
        let found = self.puzzle.as_ref().zip(self.grid.as_ref());
        found.ok_or_else(|| Error::new("no puzzle was found, so there is none to draw"))
    }
}

/// Draws puzzles until one is as asked. A seed gives the same one on any number of threads.
pub fn generate(request: &GenerateRequest, control: &Control) -> Result<GenerateReport, Error> {
    let shape = Shape::new(&request.size, request.torus)?;
    let recipe = Recipe {
        colors: request.colors.unwrap_or_else(|| engine::colors_for(&shape, request.difficulty)),
        shape,
        unique: request.unique,
        pins: request.pins,
        level: request.difficulty,
        effort: request.min_effort.unwrap_or(0)..=request.max_effort.unwrap_or(u64::MAX),
        tries: request.tries,
        seed: request.seed.unwrap_or_else(Dice::fresh_seed),
    };
    let budget = Budget::new(control);
    let generated = engine::generate(&recipe, &budget)?;
    let chosen = generated.chosen.as_ref();
    Ok(GenerateReport {
        verdict: if chosen.is_some() { Verdict::Yes } else { Verdict::Unknown },
        puzzle: chosen.map(|chosen| Puzzle(chosen.puzzle.clone())),
        grid: chosen.map(|chosen| recipe.shape.rows(&chosen.tiling)),
        unique: chosen.and_then(|chosen| chosen.unique),
        difficulty: chosen.map(|chosen| chosen.difficulty),
        colors: recipe.colors,
        seed: recipe.seed,
        tries: generated.tries,
        advice: chosen.is_none().then(|| match budget.stopped() {
            Some(stop) if generated.tries == 0 => format!("{stop} before the first try"),
            _ => recipe.advice(),
        }),
        stopped: budget.stopped(),
    })
}
