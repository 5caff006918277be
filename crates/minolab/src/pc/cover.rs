use itertools::Itertools;
use minolab_clear::build::{self, Build};
use minolab_clear::demands::{Demands, Mode, SpinGoal};
use minolab_clear::{Reach, glue};
use minolab_input::Line;
use minolab_search::Budget;
use minolab_tetris::fumen;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::{board_of, pattern_of};
use super::solution::{share, union};
use super::{Drawing, Rules};
use crate::{Control, Error, Gallery, Stop};

const MOST_FAILURES: usize = 100_000;

/// What the clears must be while a setup is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CoverMode {
    /// Anything.
    #[default]
    Normal,
    /// One of them has four lines.
    Tetris,
    /// The last piece clears four lines.
    TetrisEnd,
    /// One of them is a T-spin, which may be a mini.
    Tsm,
    /// One of them is a full T-spin.
    Tss,
    /// One of them is a full T-spin of at least two lines.
    Tsd,
    /// One of them is a full T-spin of three lines.
    Tst,
    /// All of them are T-spins or have four lines.
    B2b,
}

impl CoverMode {
    fn demands(self) -> Demands {
        let spin = |lines, minis_count| Mode::Spin {
            goal: SpinGoal { lines, minis_count },
            starting_b2b: 0,
        };
        let mode = match self {
            CoverMode::Normal => Mode::Normal,
            CoverMode::Tetris => Mode::Tetris,
            CoverMode::TetrisEnd => Mode::TetrisEnd,
            CoverMode::Tsm => spin(1, true),
            CoverMode::Tss => spin(1, false),
            CoverMode::Tsd => spin(2, false),
            CoverMode::Tst => spin(3, false),
            CoverMode::B2b => Mode::BackToBack,
        };
        Demands { mode, ..Demands::default() }
    }
}

/// Asks which queues can build some setups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CoverRequest {
    /// Fumens. One with pieces on its pages is one setup. In any other, each page is a setup in
    /// colour on grey, and counts under every way to read it as pieces.
    pub setups: Vec<String>,
    /// The queues. They are not cut, and one that is too short builds nothing.
    pub patterns: String,
    /// How the player may handle the pieces.
    #[serde(default)]
    pub rules: Rules,
    /// Whether each setup is followed by its mirror image.
    #[serde(default)]
    pub mirror: bool,
    /// What the clears must be.
    #[serde(default)]
    pub mode: CoverMode,
}

impl CoverRequest {
    /// A request with hold, soft drop and SRS.
    pub fn new(setups: Vec<String>, patterns: &str) -> CoverRequest {
        CoverRequest {
            setups,
            patterns: patterns.to_owned(),
            rules: Rules::default(),
            mirror: false,
            mode: CoverMode::Normal,
        }
    }
}

/// A setup and its share of the queues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoveredSetup {
    /// The rows under the pieces, top first.
    pub board: Vec<String>,
    /// Its pieces, by the first reading.
    #[serde(flatten)]
    pub drawing: Drawing,
    /// The queues that can build it.
    pub covered: u64,
}

/// Which queues can build the setups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverReport {
    /// The queues that can build at least one.
    pub any: u64,
    /// The queues that can build each one.
    pub all: u64,
    /// Distinct queues.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The setups, in the order given.
    pub setups: Vec<CoveredSetup>,
    /// The first 100,000 queues that are proved to build none.
    pub failures: Vec<String>,
}

/// Each setup of a fumen, with its readings.
fn read_setups(
    text: &str,
    reach: &Reach,
    budget: &Budget,
) -> Result<Vec<Vec<Build>>, minolab_input::Error> {
    let pages = fumen::decode(Line::whole(text))?;
    let mut setups = Vec::new();
    if pages.iter().any(|page| page.piece.is_some()) {
        setups.push(vec![Build::of_pages(&pages, reach)?]);
    } else {
        for (number, page) in (1..).zip(&pages) {
            let readings = glue::readings(&page.board, reach, budget);
            setups.push(readings.map_err(|error| error.within(format!("page {number}")))?);
        }
    }
    setups.iter().flatten().try_for_each(Build::check_size)?;
    Ok(setups)
}

/// Finds the queues that can build each setup, in any order that hold allows.
pub fn cover(request: &CoverRequest, control: &Control) -> Result<CoverReport, Error> {
    let budget = Budget::new(control);
    let (reach, pattern) = (request.rules.reach(&budget)?, pattern_of(&request.patterns)?);
    let queues = pattern.compile(pattern.length())?;
    let mut setups = Vec::new();
    for (number, text) in (1..).zip(&request.setups) {
        let read = read_setups(text, &reach.dropping(minolab_clear::Drop::Soft), &budget);
        for readings in read.map_err(|error| error.in_value(format!("setup {number}")))? {
            let mirrored = request
                .mirror
                .then(|| readings.iter().map(|build| build.mirrored(&reach)).collect());
            setups.extend([Some(readings), mirrored].into_iter().flatten());
        }
    }
    budget.begin("covering each setup", setups.len() as u64);
    let (mut any, mut all, mut covered) = (queues.none(), queues.all(), Vec::new());
    for readings in setups.iter().take_while(|_| budget.check().is_ok()) {
        let (hold, demands) = (request.rules.hold, request.mode.demands());
        let cover = |build| build::cover(build, &queues, hold, &reach, demands, &budget);
        let set = union(&queues, readings.iter().flat_map(cover));
        (any, all) = (any.or(&set), all.and(&set));
        covered.extend(readings.first().map(|first| CoveredSetup {
            board: first.board.row_texts(),
            drawing: Drawing::of(first),
            covered: set.count(),
        }));
        budget.advance(1);
    }
    let (stopped, failed) = (budget.stopped(), queues.all().without(&any));
    let failures = queues.list(&failed).take(if stopped.is_none() { MOST_FAILURES } else { 0 });
    Ok(CoverReport {
        any: any.count(),
        all: if stopped.is_none() { all.and(&any).count() } else { 0 },
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        setups: covered,
        failures: failures.map(|queue| queue.iter().join("")).collect(),
    })
}

impl CoverReport {
    /// The setups, each under its number and share of the queues.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let panel = |(number, setup): (usize, &CoveredSetup)| {
            Ok((
                format!("{number}. {}", share(setup.covered, self.total)),
                setup.drawing.grid(&board_of(&setup.board)?),
            ))
        };
        (1..).zip(&self.setups).map(panel).collect::<Result<_, Error>>().map(Gallery)
    }
}
