use itertools::Itertools;
use minolab_clear as clear;
use minolab_clear::setup::{Question, Shape};
use minolab_input::Line;
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::{ShapeOptions, board_of};
use super::instead::PROBE_NODES;
use super::patterns::{PATTERNS, Patterns};
use super::rater::Rater;
use super::solution::percentage;
use super::text::{at_least, rate, write_drawings, write_rate};
use super::{Drawing, Instead, Rules};
use crate::definition::{Draw, Job, Row, Status, Text, Usage, counted};
use crate::options::request;
use crate::{Checked, Control, Error, Gallery, Stop};

/// Which finished boards to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Exclude {
    /// None.
    #[default]
    None,
    /// Those with an empty cell under a block.
    Holes,
    /// Those with an empty cell that has no way down to it.
    StrictHoles,
}

/// Asks for the ways to fill a shape. With no margin, these are its congruents.
#[request]
#[derive(PartialEq, Eq)]
pub struct SetupRequest {
    /// Rows of ten cells, top first: `*` must be covered, `.` may be, `+` may be and is never a hole,
    /// `_` must stay empty, and `X` is filled already.
    #[option(flatten = ShapeOptions::shape)]
    pub shape: Vec<String>,
    /// The queues that build the setup.
    #[option(read = PATTERNS, short = 'p', alias = "queue")]
    pub patterns: Patterns,
    /// How the player may handle the pieces.
    #[option(flatten, default)]
    pub rules: Rules,
    /// Exactly how many pieces to place. By default, only those that touch a cell to fill.
    pub pieces: Option<usize>,
    /// Which finished boards to leave out.
    #[option(default)]
    pub exclude: Exclude,
    /// Rank the setups by their rate of a perfect clear in this many lines, or with 0 by their
    /// queues alone.
    #[option(usual = 4, short = 'c')]
    pub lines: Option<usize>,
    /// The queues for that clear. By default, what the setup leaves of the pattern's bags in any
    /// order, then new bags. A pattern that does not show its bags ranks nothing without this.
    #[option(read = PATTERNS)]
    pub next: Option<Patterns>,
    /// How many to draw and list.
    #[option(default = 12)]
    show: usize,
}

impl SetupRequest {
    /// A request that does not rank by perfect clears.
    pub fn new(shape: Vec<String>, patterns: &str) -> SetupRequest {
        SetupRequest::with(shape, patterns.into())
    }
}

/// One way to fill a shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Setup {
    /// Its pieces. The plain checker has replayed them with one of their queues.
    #[serde(flatten)]
    pub drawing: Checked<Drawing>,
    /// The queues that can build it.
    pub covered: u64,
    /// The next queues that have a perfect clear, and all of them. Absent if it was not asked for,
    /// the setup stands above the lines, a limit came first, or a warning says why.
    pub perfect_clear: Option<(u64, u64)>,
    /// The pattern of those next queues.
    pub next: Option<String>,
}

/// The ways to fill a shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetupReport {
    /// The queues that can build at least one.
    pub any: u64,
    /// Distinct queues. They are cut to the pieces that can matter, if that leaves them equally likely.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The rows that were filled already, top first.
    pub board: Vec<String>,
    /// The setups, by their perfect-clear rate and then by their share of the queues.
    pub setups: Vec<Setup>,
    /// If there are none, settings with which a short search found one.
    pub instead: Vec<Instead>,
    /// Why some setups have no perfect-clear rate.
    pub warnings: Vec<String>,
}

/// Lists the ways to fill a shape.
pub fn setup(request: &SetupRequest, control: &Control) -> Result<SetupReport, Error> {
    let budget = Budget::for_listing(control);
    let shape = Shape::read(&request.shape.iter().map(|row| Line::whole(row)).collect_vec(), None)
        .map_err(|error| error.in_value("`shape`"))?;
    let (pattern, reach) = (request.patterns.parsed("patterns")?, request.rules.reach(&budget)?);
    let mut rater =
        Rater::new(request.lines, request.rules.hold, pattern, request.next.as_ref(), &reach)?;
    let exclude = match request.exclude {
        Exclude::None => clear::setup::Exclude::Nothing,
        Exclude::Holes => clear::setup::Exclude::Holes,
        Exclude::StrictHoles => clear::setup::Exclude::StrictHoles,
    };
    let (hold, pieces) = (request.rules.hold, request.pieces);
    let question = Question {
        shape: &shape,
        pattern,
        any_order: false,
        hold,
        pieces,
        exclude,
        operations: &[],
        like_solution_finder: false,
        reach: &reach,
    };
    let answer = clear::setup::search(&question, &budget)?;

    budget.begin("rating each setup", answer.setups.len() as u64);
    let mut setups = Vec::new();
    for found in &answer.setups {
        let (perfect_clear, next) = rater.rate(&found.build, &budget).unzip();
        setups.push(Setup {
            drawing: Drawing::checked(&found.build),
            covered: found.covered,
            perfect_clear,
            next,
        });
        budget.advance(1);
    }
    let stopped = budget.stopped();
    // A piece that touches no cell to fill may hold up one that does, or cover a hole.
    let is_cause = setups.is_empty() && stopped.is_none() && pieces.is_none();
    let more =
        (shape.fewest_pieces() + 1..=shape.room().min(pattern.length())).filter(|_| is_cause);
    let probe = budget.aside(PROBE_NODES);
    let instead = more.filter(|&pieces| {
        let question = Question { pieces: Some(pieces), ..question.clone() };
        clear::setup::search(&question, &probe).is_ok_and(|answer| !answer.setups.is_empty())
    });
    let instead = instead.take(1).map(|pieces| Instead::new("pieces", pieces)).collect();
    let rate = |setup: &Setup| {
        setup.perfect_clear.map_or(-1.0, |(success, total)| success as f64 / total as f64)
    };
    setups.sort_by(|a, b| rate(b).total_cmp(&rate(a)).then(b.covered.cmp(&a.covered)));
    Ok(SetupReport {
        any: answer.covered,
        total: answer.queues.total(),
        complete: stopped.is_none(),
        stopped,
        board: shape.board().row_texts(),
        setups,
        instead,
        warnings: rater.warnings(),
    })
}

impl SetupReport {
    /// The setups, each under its number and its perfect-clear rate, or else its share of the queues.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let board = board_of(&self.board)?;
        let panel = |(number, setup): (usize, &Setup)| {
            let caption = match setup.perfect_clear {
                Some((success, total)) => format!("{number}. PC {}", percentage(success, total)),
                None => format!("{number}. {}", percentage(setup.covered, self.total)),
            };
            (caption, setup.drawing.grid(&board))
        };
        Ok(Gallery::of((1..).zip(&self.setups).map(panel)))
    }
}

impl Job for SetupRequest {
    const NAME: &str = "pc setup";
    const USAGES: &[Usage] = &[
        Usage {
            about: "List the ways to fill a shape, ranked by their perfect-clear rate.",
            example: "\
Example:
  minolab pc setup examples/pc/box.txt --patterns '*p7' --exclude holes",
            python: "pc.setup(shape)",
            doctest: r#"
>>> setup(["**________", "**________"], patterns="*p2", lines=None).setups[0]["order"]
'O'"#,
            ..Usage::SEARCH
        },
        Usage {
            command: Some("pc congruents"),
            about: "List all ways to tile a setup's coloured cells, and the queues that they cover.",
            example: "\
Example:
  minolab pc congruents v115@9gzhFeilwwFeglRpwwFeg0RpwwPeAgH --patterns '*p7'",
            python: "pc.congruents(shape)",
            doctest: r#"
>>> congruents("v115@9gzhFeilwwFeglRpwwFeg0RpwwPeAgH", patterns="*p7").complete
True"#,
            adjust: |params| {
                params.with("lines", 0).without(["margin", "pieces", "exclude", "lines", "next"])
            },
            ..Usage::SEARCH
        },
    ];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("setups");
    type Report = SetupReport;

    fn run(&self, control: &Control) -> Result<SetupReport, Error> {
        setup(self, control)
    }

    fn warnings(&self, report: &SetupReport) -> Vec<String> {
        report.warnings.clone()
    }

    fn status(&self, report: &SetupReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &SetupReport, out: &mut Text) -> Result<(), Error> {
        writeln!(out, "setups: {}", at_least(report.setups.len(), report.stopped));
        write_rate(out, "built", report.any, report.total, report.stopped);
        if report.setups.is_empty() {
            let pieces = self.pieces.map(|pieces| counted(pieces, "piece"));
            let pieces = pieces.as_deref().unwrap_or("only pieces that touch a cell to fill");
            writeln!(out, "with {pieces}{}", self.rules.unusual());
            out.lines(&report.instead);
        }
        let lines = report.setups.iter().enumerate().map(|(index, setup)| {
            let mut label = format!("built {}", rate(setup.covered, report.total));
            if let Some(((success, total), next)) = setup.perfect_clear.zip(setup.next.as_ref()) {
                label += &format!(", clears {} with {next}", rate(success, total));
            }
            (index, label, &*setup.drawing)
        });
        write_drawings(out, &report.gallery()?, self.show, lines);
        Ok(())
    }

    fn row(&self, report: &SetupReport) -> Row {
        Row::default()
            .with("setups", report.setups.len())
            .with("any", report.any)
            .with("total", report.total)
    }
}
