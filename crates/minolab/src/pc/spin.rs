use itertools::Itertools;
use minolab_clear::spin::{Listing, Pieces, Question, only_bag, search};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::{Board, BoardOptions, board_of};
use super::instead::PROBE_NODES;
use super::patterns::{Patterns, QUEUE};
use super::text::{at_least, write_drawings};
use super::{Drawing, Instead, Rules};
use crate::definition::{Draw, Job, Row, Status, Text, Usage, counted};
use crate::options::request;
use crate::{Checked, Control, Error, Gallery, Stop};

/// Asks for the ways to build a T-spin from some pieces, in any order.
#[request]
#[derive(PartialEq, Eq)]
pub struct SpinRequest {
    /// The board.
    #[option(flatten = BoardOptions::board, default)]
    pub board: Board,
    /// The pieces on offer, with a T among them: `TLJS` or `[TLJS]!`.
    #[option(read = QUEUE, short = 'p', alias = "patterns")]
    pub pieces: Patterns,
    /// The fewest lines that the T clears.
    #[option(default = 2, short = 'c')]
    pub lines: usize,
    /// Only rows under this one may be completed. By default the stack's height, or `lines` if more.
    #[option(value = "ROW")]
    pub fill_top: Option<usize>,
    /// No piece reaches this row. By default two above `fill_top`.
    #[option(value = "ROW")]
    pub margin_height: Option<usize>,
    /// The rotation system, and how the other pieces are dropped. Hold is not used.
    #[option(flatten, default, without = ["hold"])]
    pub rules: Rules,
    /// How many to draw and list.
    #[option(default = 12)]
    show: usize,
}

impl SpinRequest {
    /// A request for T-spin doubles or better.
    pub fn new(board: Vec<String>, pieces: &str) -> SpinRequest {
        SpinRequest { board: board.into(), ..SpinRequest::with(pieces.into()) }
    }
}

/// A T-spin that can be built. With only some of its pieces, the T cannot spin there and clear the
/// same rows. The plain checker has replayed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Spin {
    /// Its pieces, the T last.
    #[serde(flatten)]
    pub drawing: Checked<Drawing>,
    /// The lines that the T clears.
    pub lines: usize,
    /// Whether the spin is a mini.
    pub mini: bool,
    /// `FIN`, `ISO` or `NEO`, if the spin has such a name.
    pub name: Option<String>,
    /// Empty cells right under a block once the lines have cleared.
    pub holes: usize,
}

/// The T-spins that can be built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SpinReport {
    /// The number of `spins`.
    pub count: usize,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The rows that were filled already, top first.
    pub board: Vec<String>,
    /// Only rows under this one were completed.
    pub fill_top: usize,
    /// No piece reaches this row.
    pub margin_height: usize,
    /// Full spins first; then by most lines, fewest holes and fewest pieces.
    pub spins: Vec<Spin>,
    /// If there are none, settings with which a short search found one.
    pub instead: Vec<Instead>,
}

/// Lists the ways to build a T-spin.
pub fn spin(request: &SpinRequest, control: &Control) -> Result<SpinReport, Error> {
    let budget = Budget::for_listing(control);
    let (board, reach) = (request.board.parsed()?, request.rules.reach(&budget)?);
    let (bag, lines) = (only_bag(request.pieces.parsed("pieces")?)?, request.lines);
    let top = request.fill_top.unwrap_or(board.stack().max(lines));
    let margin = request.margin_height.unwrap_or(top.saturating_add(2));
    let question = Question {
        board,
        bag,
        lines,
        fill: 0..top,
        margin,
        listing: Listing::Playable,
        reach: &reach,
    };
    let (designs, stopped) = search(&question, &budget)?;
    let has_spin = |question: &Question| {
        search(question, &budget.aside(PROBE_NODES)).is_ok_and(|(designs, _)| !designs.is_empty())
    };
    let mut instead = Vec::new();
    if designs.is_empty() && stopped.is_none() {
        let fewer =
            (1..lines).rev().find(|&lines| has_spin(&Question { lines, ..question.clone() }));
        instead.extend(fewer.map(|lines| Instead::new("lines", lines)));
        let higher = (top + 1..top + 3).filter(|_| request.fill_top.is_none()).find(|&top| {
            let margin = request.margin_height.unwrap_or(top + 2);
            has_spin(&Question { fill: 0..top, margin, ..question.clone() })
        });
        instead.extend(higher.map(|top| Instead::new("fill_top", top)));
        let margin = margin + 2;
        if request.margin_height.is_none() && has_spin(&Question { margin, ..question.clone() }) {
            instead.push(Instead::new("margin_height", margin));
        }
    }
    let spins = designs.iter().filter_map(|design| {
        let (Pieces::Played(build), Some(spin)) = (&design.build, design.spin) else { return None };
        let name = spin.name.map(|name| name.to_string());
        Some(Spin {
            drawing: Drawing::checked(build),
            lines: design.lines.0,
            mini: spin.is_mini,
            name,
            holes: design.holes,
        })
    });
    let spins = spins.collect_vec();
    Ok(SpinReport {
        count: spins.len(),
        complete: stopped.is_none(),
        stopped,
        board: board.row_texts(),
        fill_top: top,
        margin_height: margin,
        spins,
        instead,
    })
}

impl SpinReport {
    /// The spins, each under its number and kind.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let board = board_of(&self.board)?;
        let panel = |(number, spin): (usize, &Spin)| {
            let lines = ["", "single", "double", "triple"].get(spin.lines).unwrap_or(&"");
            let kind = [spin.name.as_deref(), spin.mini.then_some("mini"), Some(lines)]
                .into_iter()
                .flatten()
                .join(" ");
            (format!("{number}. {kind}"), spin.drawing.grid(&board))
        };
        Ok(Gallery::of((1..).zip(&self.spins).map(panel)))
    }
}

impl Job for SpinRequest {
    const NAME: &str = "pc spin";
    const USAGES: &[Usage] = &[Usage {
        about: "List the ways to build a T-spin from some pieces, in any order.",
        example: "\
Example:
  minolab pc spin --board v115@9gA8IeB8HeC8CeH8AeE8JeAgH --pieces TLJS --fill-top 3",
        python: "pc.spin(board)",
        doctest: r#"
>>> spin("v115@9gA8IeB8HeC8CeH8AeE8JeAgH", pieces="TLJS", fill_top=3).spins[0]["mini"]
False"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("spins");
    type Report = SpinReport;

    fn run(&self, control: &Control) -> Result<SpinReport, Error> {
        spin(self, control)
    }

    fn status(&self, report: &SpinReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &SpinReport, out: &mut Text) -> Result<(), Error> {
        writeln!(out, "spins: {}", at_least(report.count, report.stopped));
        out.stop(report.stopped);
        let (lines, rows) = (counted(self.lines, "line"), counted(report.fill_top, "row"));
        write!(out, "of {lines} or more, completing only the lowest {rows}, ");
        writeln!(out, "with pieces in the lowest {}{}", report.margin_height, self.rules.unusual());
        out.lines(&report.instead);
        let spins = report.spins.iter().enumerate();
        let lines = spins.map(|(at, spin)| (at, format!("holes: {}", spin.holes), &*spin.drawing));
        write_drawings(out, &report.gallery()?, self.show, lines);
        Ok(())
    }

    fn row(&self, report: &SpinReport) -> Row {
        Row::default().with("count", report.count)
    }
}
