use itertools::Itertools;
use minolab_search::{Budget, Crew, Unit};
use minolab_tetravex::phase::{Sample, Sweep};
use minolab_tetravex::{Shape, picture, random};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Model, PhaseRow};
use crate::shard::{self, Split, damaged, units_for};
use crate::{Control, Error, Picture, Stop};

const LEAST_UNITS: usize = 4096;

/// Asks how random puzzles of one size change with the number of colours.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PhaseRequest {
    /// The width, the height and any further extents.
    pub size: Vec<usize>,
    /// Whether opposite borders must match.
    pub torus: bool,
    /// The numbers of colours. If empty, from 2 to a little past twice the threshold.
    pub colors: Vec<usize>,
    /// How puzzles are drawn.
    pub model: Model,
    /// Puzzles for each number of colours.
    pub samples: usize,
    /// Nodes after which the search of one puzzle is cut short.
    pub sample_nodes: u64,
    /// The seed. If absent, a fresh one is drawn and reported.
    pub seed: Option<u64>,
}

impl Default for PhaseRequest {
    fn default() -> PhaseRequest {
        PhaseRequest::new(&[4, 4])
    }
}

impl PhaseRequest {
    /// A sweep across the threshold, with 100 scrambled puzzles at each step.
    pub fn new(size: &[usize]) -> PhaseRequest {
        PhaseRequest {
            size: size.to_vec(),
            torus: false,
            colors: Vec::new(),
            model: Model::default(),
            samples: 100,
            sample_nodes: 50_000_000,
            seed: None,
        }
    }
}

/// The result of a sweep.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PhaseReport {
    /// The board, in words.
    pub board: String,
    /// How puzzles were drawn.
    pub model: Model,
    /// The seed that repeats this report.
    pub seed: u64,
    /// K* = (N!)^(1/E): the colours at which one order of N tiles fits its E edges by chance.
    pub threshold: f64,
    /// A row for each number of colours that was finished.
    pub rows: Vec<PhaseRow>,
    /// Whether all were.
    pub complete: bool,
    /// The limit that ended the sweep early.
    pub stopped: Option<Stop>,
}

impl PhaseReport {
    /// Plots of the shares, the solutions and the search cost.
    pub fn picture(&self) -> Result<Picture, Error> {
        let title = format!("{}, {} puzzles", self.board, self.model);
        Ok(Picture::new(picture::sweep(&self.rows, self.threshold, &title), None))
    }

    /// The rows as CSV. Each estimate has a column for its value and for each end of its interval.
    pub fn to_csv(&self) -> String {
        let estimates = ["solvable", "unique", "solutions", "solve_nodes", "count_nodes"];
        let estimates = estimates.map(|name| format!("{name},{name}_low,{name}_high")).join(",");
        let header = format!(
            "colors,samples,undecided,uncounted,{estimates},predicted_solutions,threshold\n"
        );
        let line = |row: &PhaseRow| {
            let counts = [row.colors, row.samples, row.undecided, row.uncounted];
            let estimates =
                [row.solvable, row.unique, row.solutions, row.solve_nodes, row.count_nodes];
            let estimates =
                estimates.iter().flat_map(|figure| [figure.value, figure.low, figure.high]);
            let figures = estimates.chain([row.predicted_solutions, self.threshold]);
            format!("{},{:?}\n", counts.iter().format(","), figures.format(","))
        };
        std::iter::once(header).chain(self.rows.iter().map(line)).collect()
    }
}

/// Solves and counts a sample of puzzles for each number of colours.
pub fn phase(request: &PhaseRequest, control: &Control) -> Result<PhaseReport, Error> {
    shard::whole(request, control)
}

impl PhaseRequest {
    fn sweep(&self) -> Result<Sweep, Error> {
        let shape = Shape::new(&self.size, self.torus)?;
        let colors = match self.colors.is_empty() {
            true => (2..=(2.0 * random::threshold(&shape)).ceil() as usize + 1).collect(),
            false => self.colors.iter().copied().sorted().dedup().collect(),
        };
        let PhaseRequest { model, samples, sample_nodes, seed, .. } = *self;
        let sweep =
            Sweep { shape, colors, model, samples, sample_nodes, seed: seed.ok_or_else(damaged)? };
        sweep.check()?;
        Ok(sweep)
    }
}

/// A unit is a run of puzzles, taken row by row.
impl Split for PhaseRequest {
    type Plan = ();
    type Outcome = Vec<Sample>;

    fn plan(&self, shards: usize, _: &Budget) -> Result<(usize, ()), Error> {
        Ok((units_for(self.sweep()?.puzzles(), LEAST_UNITS, shards), ()))
    }

    fn work(&self, (): &(), crew: &Crew<Vec<Sample>>) -> Result<(), Error> {
        let sweep = self.sweep()?;
        let spans = crew.todo().iter().map(|unit| unit.span(sweep.puzzles()));
        let puzzles: u64 = spans.map(|span| span.end - span.start).sum();
        // The samples are kept until the end, and those of one row are then copied and sorted.
        let kept = puzzles as usize + 2 * sweep.samples;
        let mut lease = crew.budget.lease();
        if lease.resize(kept * size_of::<Sample>()).is_err() {
            return Ok(());
        }
        let sample = |puzzle| sweep.sample(puzzle, crew.budget);
        crew.side_by_side(|unit| unit.span(sweep.puzzles()).map(sample).collect());
        Ok(())
    }

    fn assemble(
        &self,
        outcomes: Vec<(Unit, Vec<Sample>)>,
        stopped: Option<Stop>,
        _: &Budget,
    ) -> Result<PhaseReport, Error> {
        let sweep = self.sweep()?;
        let numbered = |(unit, samples): (Unit, _)| unit.span(sweep.puzzles()).zip(samples);
        let rows = sweep.rows(outcomes.into_iter().flat_map(numbered));
        Ok(PhaseReport {
            board: sweep.shape.to_string(),
            model: sweep.model,
            seed: sweep.seed,
            threshold: random::threshold(&sweep.shape),
            complete: rows.len() == sweep.colors.len(),
            rows,
            stopped,
        })
    }

    fn seed(&mut self) -> Option<&mut Option<u64>> {
        Some(&mut self.seed)
    }
}
