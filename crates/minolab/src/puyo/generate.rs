use minolab_puyo::nazo::{self, Recipe};
use minolab_search::{Budget, Dice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Site;
use super::input::GOAL;
use super::text::{TERMINAL_COLUMNS, json_file, spell_moves};
use super::{Goal, Move, Puzzle};
use crate::definition::{Draw, Job, Status, Text, Usage, UsualLimits};
use crate::options::request;
use crate::{Checked, Control, Error, Picture, Stop};

/// Asks for a nazo puzzle with exactly one solution.
#[request]
pub struct GenerateRequest {
    /// What the puzzle asks for, such as `chain 4`, `colors 3` or `chain 3 clear all`.
    #[option(read = GOAL, usual = "chain 4")]
    pub goal: Goal,
    /// Its pairs, from 1 to 6. The solution uses them all.
    #[option(default = 2)]
    pub pairs: usize,
    /// The most colours that it uses, from 1 to 5.
    #[option(default = 4, alias = "colours")]
    pub colors: usize,
    /// The seed. By default a fresh one, which the report gives.
    pub seed: Option<u64>,
    /// Write the puzzle to this file.
    #[option(output, short = 'o')]
    out: bool,
}

impl GenerateRequest {
    /// Asks for a puzzle in four colours.
    pub fn new(goal: Goal, pairs: usize) -> GenerateRequest {
        GenerateRequest { pairs, ..GenerateRequest::with(goal) }
    }
}

/// A new puzzle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GenerateReport {
    /// Nothing if a limit came first.
    pub puzzle: Option<Puzzle>,
    /// Its only solution.
    pub solution: Checked<Vec<Move>>,
    /// The seed that makes it again.
    pub seed: u64,
    /// The limit that came first, if one did.
    pub stopped: Option<Stop>,
}

impl GenerateReport {
    /// The puzzle, unsolved.
    ///
    /// # Errors
    /// If none was found.
    pub fn picture(&self) -> Result<Picture, Error> {
        self.puzzle.as_ref().ok_or_else(|| Error::new("there is no puzzle to draw"))?.picture()
    }
}

/// Makes a puzzle. It tries until it has one, so give a limit for a goal that may have none.
///
/// # Errors
/// If a setting is out of range, or no field could meet the goal.
pub fn generate(request: &GenerateRequest, control: &Control) -> Result<GenerateReport, Error> {
    let recipe = Recipe { goal: request.goal, pairs: request.pairs, colors: request.colors };
    recipe.validate()?;
    let seed = request.seed.unwrap_or_else(Dice::fresh_seed);
    Ok(match nazo::generate(recipe, seed, &Budget::new(control)) {
        Ok((made, solution)) => {
            let puzzle =
                Puzzle { goal: Some(made.goal), ..Puzzle::from_board(&made.field, &made.pairs) };
            GenerateReport { puzzle: Some(puzzle), solution, seed, stopped: None }
        }
        Err(stop) => {
            GenerateReport { puzzle: None, solution: Checked::default(), seed, stopped: Some(stop) }
        }
    })
}

impl Job for GenerateRequest {
    const NAME: &str = "puyo generate";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Make a nazo puzzle with exactly one solution.

Some goals have no puzzle, so it gives up after 60 seconds unless it has a limit of time or nodes.",
        example: "\
Example:
  minolab puyo generate --goal 'chain 5' --pairs 3 --seed 1 --out puzzle.json",
        python: "puyo.generate()",
        doctest: r#"
>>> nazo(generate(goal="chain 3", seed=1)).count
1"#,
        ..Usage::SEARCH
    }];
    const USUAL_LIMITS: UsualLimits = UsualLimits::new(60, None);
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    type Report = GenerateReport;

    fn run(&self, control: &Control) -> Result<GenerateReport, Error> {
        generate(self, control)
    }

    fn status(&self, report: &GenerateReport) -> Status {
        Status::answered_if(report.puzzle.is_some())
    }

    fn describe(&self, report: &GenerateReport, out: &mut Text) -> Result<(), Error> {
        let Some(puzzle) = &report.puzzle else {
            writeln!(out, "No puzzle was found (seed {}).", report.seed);
            out.stop(report.stopped);
            return Ok(());
        };
        writeln!(out, "{}", puzzle.to_terminal(TERMINAL_COLUMNS)?);
        writeln!(out, "Goal `{}` (seed {}).", self.goal, report.seed);
        out.lines(puzzle.to_url(Site::Ishikawa));
        writeln!(out, "Its only solution: {}", spell_moves(&puzzle.pairs, &report.solution));
        Ok(())
    }

    fn file(&self, _: &str, report: &mut GenerateReport) -> Result<Option<String>, Error> {
        Ok(report.puzzle.as_ref().map(json_file))
    }
}
