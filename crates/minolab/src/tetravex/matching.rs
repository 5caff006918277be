use minolab_search::{Budget, Dice};
use minolab_tetravex::solver::matching;
use minolab_tetravex::{Tiling, picture, plain};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::PuzzleOptions;
use super::text::write_board;
use super::{Grid, Puzzle, Turns};
use crate::definition::{Draw, Job, Status, Text, Usage, UsualLimits, with_commas};
use crate::options::request;
use crate::{Control, Count, Error, Picture, Stop};

/// Asks for the board that matches on the most edges. It obeys the frame and the pins.
#[request]
pub struct MatchRequest {
    /// The puzzle, which must be flat.
    #[option(flatten = PuzzleOptions::puzzle_to_match)]
    pub puzzle: Puzzle,
    /// The seed. By default a fresh one, which the report gives.
    pub seed: Option<u64>,
}

impl MatchRequest {
    /// Searches with a fresh seed.
    pub fn new(puzzle: Puzzle) -> MatchRequest {
        MatchRequest::with(puzzle)
    }
}

/// The best board that was found.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchReport {
    /// The inner edges whose two sides agree, counted by the plain rules.
    pub matched: usize,
    /// All the inner edges.
    pub edges: usize,
    /// It is proved that no board matches on more edges than this.
    pub bound: usize,
    /// Whether it is proved that no board is better. If false, that is unknown.
    pub optimal: bool,
    /// The tile on each cell.
    pub grid: Grid,
    /// The quarter turns clockwise of the tile on each cell.
    pub turns: Turns,
    /// The board in the viewer at e2.bucas.name, if a link can hold it.
    pub link: Option<String>,
    /// The seed that was used.
    pub seed: u64,
    /// Tiles placed during the search.
    pub nodes: Count,
    /// The limit that ended the search before a proof.
    pub stopped: Option<Stop>,
}

impl MatchReport {
    /// The board, with a red bar on each edge that does not match.
    pub fn picture(&self, puzzle: &Puzzle) -> Result<Picture, Error> {
        let tiling = Tiling::from_rows(puzzle.0.shape(), &self.grid, Some(&self.turns));
        let tiling = tiling.map_err(Error::new)?;
        let matched = plain::score(&puzzle.0, &tiling).map_err(Error::new)?;
        let caption = format!("{matched} of {} edges match", puzzle.0.shape().edges());
        Ok(Picture::new(picture::attempt(&puzzle.0, &tiling, &caption)?, None))
    }
}

/// Searches until a board is proved the best, or a limit is reached; a hard puzzle needs one. With
/// a seed and only a node limit, the report is the same on any number of threads.
pub fn match_edges(request: &MatchRequest, control: &Control) -> Result<MatchReport, Error> {
    let (puzzle, budget) = (&request.puzzle, Budget::new(control));
    let seed = request.seed.unwrap_or_else(Dice::fresh_seed);
    let matching::Matching { best, bound } = matching::most_matched(&puzzle.0, seed, &budget)?;
    let (shape, optimal) = (puzzle.0.shape(), best.matched == bound);
    Ok(MatchReport {
        matched: best.matched,
        edges: shape.edges(),
        bound,
        optimal,
        grid: shape.rows(&best.tiling.tiles),
        turns: shape.rows(&best.tiling.turns),
        link: puzzle.link(&best.tiling),
        seed,
        nodes: budget.nodes().into(),
        stopped: budget.stopped().filter(|_| !optimal),
    })
}

impl Job for MatchRequest {
    const NAME: &str = "tetravex match";
    const USUAL_LIMITS: UsualLimits = UsualLimits::new(10, Some(1536 << 20));
    const USAGES: &[Usage] = &[Usage {
        about: "\
Place every tile so that the most edges match, for a puzzle that is too hard to solve.

The search fills its time, and gives its best board when a limit or Ctrl-C ends it.",
        example: "\
Example:
  minolab tetravex generate --size 12x12 --turn --frame --colors 14 --seed 1 --out big.json
  minolab tetravex match big.json --time-limit 2 --render best.png",
        python: "tetravex.match(puzzle)",
        doctest: r#"
>>> best = match({"width": 3, "height": 1, "tiles": [[0, 1, 0, 2], [0, 3, 0, 1], [0, 4, 0, 4]]})
>>> best.matched, best.optimal
(1, True)"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|request, report| report.picture(&request.puzzle));
    type Report = MatchReport;

    fn run(&self, control: &Control) -> Result<MatchReport, Error> {
        match_edges(self, control)
    }

    fn status(&self, report: &MatchReport) -> Status {
        Status::answered_if(report.optimal)
    }

    fn describe(&self, report: &MatchReport, out: &mut Text) -> Result<(), Error> {
        let MatchReport { matched, edges, bound, seed, .. } = report;
        write_board(out, &self.puzzle, &report.grid, Some(&report.turns));
        out.lines(&report.link);
        write!(out, "{matched} of {edges} edges match");
        match report.optimal {
            true => writeln!(out, ", which is optimal."),
            false => writeln!(out, ". The most is unknown, and is no more than {bound}."),
        }
        writeln!(out, "Seed: {seed}. Nodes: {}.", with_commas(report.nodes));
        out.stop(report.stopped);
        Ok(())
    }
}
