use itertools::Itertools;
use minolab_clear::build::{self, Build};
use minolab_clear::{Checker, Reach, WRONG, glue};
use minolab_input::Line;
use minolab_search::Budget;
use minolab_tetris::format::first_new_board;
use minolab_tetris::{Piece, fumen};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CoverMode;
use super::board::board_of;
use super::patterns::{PATTERNS, Patterns};
use super::solution::percentage;
use super::text::{least_rate, write_drawings, write_queues, write_rate};
use super::{Drawing, Rules};
use crate::definition::{Draw, Job, Status, Text, Usage, counted, spelled};
use crate::fumen::{FUMENS, SkippedPage, Skips, skip_warnings};
use crate::options::request;
use crate::{Checked, Control, Error, Gallery, Stop};

const MOST_FAILURES: usize = 100_000;
const FAILURES_FOR_PEOPLE: usize = 24;

/// Asks which queues can build some setups.
#[request]
#[derive(PartialEq, Eq)]
pub struct CoverRequest {
    /// Fumens. One with pieces on its pages is one setup. In any other, each page is a setup in
    /// colour on grey, and counts under every way to read it as pieces.
    #[option(read = FUMENS, positional, repeated)]
    pub setups: Vec<String>,
    /// The queues. They are not cut, and one that is too short builds nothing.
    #[option(read = PATTERNS, short = 'p', alias = "queue")]
    pub patterns: Patterns,
    /// How the player may handle the pieces.
    #[option(flatten, default)]
    pub rules: Rules,
    /// Follow each setup with its mirror image.
    pub mirror: bool,
    /// What the clears must be.
    #[option(default)]
    pub mode: CoverMode,
    /// How many to draw and list.
    #[option(default = 24)]
    show: usize,
}

impl CoverRequest {
    /// A request with hold, soft drop and SRS.
    pub fn new(setups: Vec<String>, patterns: &str) -> CoverRequest {
        CoverRequest::with(setups, patterns.into())
    }
}

/// A setup and its share of the queues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoveredSetup {
    /// The rows under the pieces, top first.
    pub board: Vec<String>,
    /// Its pieces, as the first queue that can build it plays them; the plain checker has replayed
    /// that. If no queue can, they are in no order of play.
    #[cfg_attr(doc, doc = "That is why they are not `Checked`.")]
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
    /// The pages that cannot be read as pieces. They count in no rate.
    #[serde(default)]
    pub skipped: Vec<SkippedPage>,
    /// Says so if the queues are too short for a setup, or if pages were passed over.
    #[serde(default)]
    pub warnings: Vec<String>,
}

/// Each setup of a fumen, and then its mirror image if that is asked for, as all of its readings.
fn read_setups(
    (number, text): (usize, &str),
    mirror: bool,
    reach: &Reach,
    skips: &mut Skips,
    budget: &Budget,
) -> Result<Vec<Vec<Build>>, minolab_input::Error> {
    let pages = fumen::decode(Line::whole(text))?;
    let mut setups = Vec::new();
    if pages.iter().any(|page| page.piece.is_some()) {
        if let Some(number) = first_new_board(&pages) {
            return Err(minolab_input::Error::new(format!(
                "page {number}: its field is not what the page before it leaves; give each setup as a fumen of its own"
            )));
        }
        let build = Build::of_pages(&pages, reach)?;
        let mirrored = mirror.then(|| vec![build.mirrored(reach)]);
        setups.extend([vec![build]].into_iter().chain(mirrored));
    } else {
        for (place, page) in (1..).zip(&pages) {
            let readings = glue::readings(&page.board, reach, budget).map_err(|error| {
                error.within(format!("page {place}")).in_value(format!("setup {number}"))
            });
            let Some(readings) = skips.read((number, place), readings) else { continue };
            // Kicks need not be symmetric, so the image may have readings of its own, or none.
            let mirrored = mirror.then(|| {
                glue::readings(&page.mirrored().board, reach, budget).unwrap_or_else(|_| {
                    readings.iter().map(|build| build.mirrored(reach)).collect()
                })
            });
            setups.extend([readings].into_iter().chain(mirrored));
        }
    }
    setups.iter().flatten().try_for_each(Build::check_size)?;
    Ok(setups)
}

impl CoverRequest {
    /// A build as `queue` plays it, replayed by the plain checker.
    fn played(&self, build: &Build, queue: &[Piece], reach: &Reach) -> Checked<Build> {
        let hold = self.rules.hold;
        let played = build::played_by(build, queue, hold, reach, self.mode.demands()).expect(WRONG);
        let mut checker = Checker::new(&played.board, hold, reach);
        checker.line(queue, played, |clears| self.mode.is_kept_by(clears)).expect(WRONG)
    }
}

/// Finds the queues that can build each setup, in any order that hold allows.
pub fn cover(request: &CoverRequest, control: &Control) -> Result<CoverReport, Error> {
    let budget = Budget::new(control);
    let (reach, pattern) = (request.rules.reach(&budget)?, request.patterns.parsed("patterns")?);
    let queues = pattern.compile(pattern.length()).map_err(|error| error.about("patterns"))?;
    let (mut setups, freest) = (Vec::new(), reach.dropping(minolab_clear::Drop::Soft));
    let mut skips = Skips::default();
    for (number, text) in (1..).zip(&request.setups) {
        let read = read_setups((number, text), request.mirror, &freest, &mut skips, &budget);
        setups.extend(read.map_err(|error| error.in_value(format!("setup {number}")))?);
    }
    let skipped = skips.finish(!setups.is_empty())?;
    budget.begin("covering each setup", setups.len() as u64);
    // The sets of queues that build any, all, this setup and this reading.
    let mut lease = budget.lease();
    let fits = lease.resize(4 * queues.set_bytes()).is_ok();
    let (mut any, mut all) = if fits { (queues.none(), queues.all()) } else { Default::default() };
    let mut covered = Vec::new();
    for readings in setups.iter().take_while(|_| budget.check().is_ok()) {
        let (hold, demands) = (request.rules.hold, request.mode.demands());
        let (mut set, mut shown) = (queues.none(), None);
        for build in readings {
            let Ok(own) = build::cover(build, &queues, hold, &reach, demands, &budget) else {
                break;
            };
            shown =
                shown.or_else(|| Some(request.played(build, &queues.list(&own).next()?, &reach)));
            set = set.or(&own);
        }
        (any, all) = (any.or(&set), all.and(&set));
        covered.extend(shown.as_deref().or(readings.first()).map(|build| CoveredSetup {
            board: build.board.row_texts(),
            drawing: Drawing::of(build),
            covered: set.count(),
        }));
        budget.advance(1);
    }
    let stopped = budget.stopped();
    let failed = stopped.is_none().then(|| queues.all().without(&any));
    let failures = failed.iter().flat_map(|failed| queues.list(failed)).take(MOST_FAILURES);
    let longest = setups.iter().flatten().map(|build| build.parts.len()).max().unwrap_or(0);
    let too_short = (longest > queues.length()).then(|| {
        format!(
            "the queues have {}, too few for a setup of {longest}",
            counted(queues.length(), "piece")
        )
    });
    Ok(CoverReport {
        any: any.count(),
        all: if stopped.is_none() { all.and(&any).count() } else { 0 },
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        setups: covered,
        failures: failures.map(|queue| queue.iter().join("")).collect(),
        warnings: skip_warnings(&skipped).chain(too_short).collect(),
        skipped,
    })
}

impl CoverReport {
    /// The setups, each under its number and share of the queues.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let at_least = if self.complete { "" } else { ">= " };
        let panel = |(number, setup): (usize, &CoveredSetup)| {
            Ok((
                format!("{number}. {at_least}{}", percentage(setup.covered, self.total)),
                setup.drawing.grid(&board_of(&setup.board)?),
            ))
        };
        (1..).zip(&self.setups).map(panel).collect::<Result<_, Error>>().map(Gallery)
    }
}

impl Job for CoverRequest {
    const NAME: &str = "pc cover";
    const USAGES: &[Usage] = &[Usage {
        about: "Find the queues that can build each of some setups.",
        example: "\
Examples:
  minolab pc cover v115@vhFRQJUGJKJJvMJTNJGBJ --patterns '*p7' --mirror
  minolab pc path --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' | minolab pc cover - --patterns 'I,*p4' --drop hard",
        python: "pc.cover(setups)",
        doctest: r#"
>>> len(cover("v115@vhFRQJUGJKJJvMJTNJGBJ", patterns="*p7", mirror=True).setups)
2"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("setups");
    type Report = CoverReport;

    fn run(&self, control: &Control) -> Result<CoverReport, Error> {
        cover(self, control)
    }

    fn warnings(&self, report: &CoverReport) -> Vec<String> {
        report.warnings.clone()
    }

    fn status(&self, report: &CoverReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &CoverReport, out: &mut Text) -> Result<(), Error> {
        let CoverReport { any, all, total, stopped, .. } = *report;
        write_rate(out, "any", any, total, stopped);
        write_rate(out, "all", all, total, stopped);
        if any == 0 {
            writeln!(out, "in mode {}{}", spelled(self.mode), self.rules.unusual());
        }
        let setups = report.setups.iter().enumerate();
        let lines = setups
            .map(|(at, setup)| (at, least_rate(setup.covered, total, stopped), &setup.drawing));
        write_drawings(out, &report.gallery()?, self.show, lines);
        let failures = &report.failures[..report.failures.len().min(FAILURES_FOR_PEOPLE)];
        write_queues(out, "Queues that build none", failures, total - any);
        Ok(())
    }
}
