use itertools::Itertools;
use minolab_clear::path::{self as engine, maximal, solutions};
use minolab_clear::saves::Saves;
use minolab_search::{Budget, Crew, Unit};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::solution::{gallery, union};
use super::split::{Tiling, reading};
use super::text::{at_least, rate_row, write_drawings, write_rate, write_setting};
use super::wishes::Dealing;
use super::{Guide, Leftover, Posting, Problem, Setting, Solution};
use crate::definition::{Draw, Job, Row, Status, Text, Usage, counted};
use crate::options::{Options, request};
use crate::shard::{Split, damaged, units_for};
use crate::{Control, Error, Gallery, Stop};

const LEAST_UNITS: usize = 256;

/// Asks for every solution of a perfect clear.
#[request]
#[derive(PartialEq, Eq)]
pub struct PathRequest {
    /// The board and the queues.
    #[option(flatten)]
    pub problem: Problem,
    /// Whether to arrange the solutions as a guide.
    #[option(flatten, default)]
    pub posting: Posting,
    /// For a guide's saves: how the queues are dealt, as a pattern such as `*,*p4`, or `none`.
    #[option(value = "PATTERN")]
    pub bag: Option<String>,
    /// How the clear began, in place of `bag`.
    #[option(flatten, default)]
    pub leftover: Leftover,
    /// Draw only the solutions whose queues no other one covers.
    minimal: bool,
    /// How many to draw and list.
    #[option(default = 12)]
    show: usize,
}

impl PathRequest {
    /// A request for all solutions.
    pub fn new(problem: Problem) -> PathRequest {
        PathRequest::with(problem)
    }

    fn saves<'a>(
        &self,
        prepared: &Prepared,
        budget: &'a Budget,
    ) -> Result<Option<Saves<'a>>, Error> {
        self.check_ranges()?;
        let dealing = Dealing { bag: self.bag.as_deref(), leftover: &self.leftover };
        self.posting.saves(dealing, prepared, budget)
    }
}

/// Every solution that covers a queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PathReport {
    /// The number of solutions. Piece borders tell them apart; the order of play does not.
    pub unique: usize,
    /// The number of `minimal_solutions`, which is not the fewest that cover all. Unless `complete`
    /// it is at most 1, since one solution not yet found might cover the queues of all the others.
    pub minimal: usize,
    /// Queues with a perfect clear.
    pub success: u64,
    /// Distinct queues. They are cut to the pieces that can matter, if that leaves them equally likely.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The solutions, widest cover first.
    pub solutions: Vec<Solution>,
    /// The indices of those whose queues no other one covers, with one of any that cover the same.
    pub minimal_solutions: Vec<usize>,
    /// The solutions as a guide, if that was asked for.
    #[serde(default)]
    pub guide: Option<Guide>,
    /// The problem as it was understood.
    #[serde(flatten)]
    pub setting: Setting,
}

/// Lists every solution.
pub fn path(request: &PathRequest, control: &Control) -> Result<PathReport, Error> {
    let budget = Budget::for_listing(control);
    let prepared = request.problem.prepare(&budget)?;
    prepared.problem.check_listable()?;
    let saves = request.saves(&prepared, &budget)?;
    let (found, stopped) = solutions(&prepared.problem, &prepared.queues, &budget);
    PathReport::of(request, prepared, &found, saves, stopped, &budget)
}

impl PathReport {
    fn of(
        request: &PathRequest,
        prepared: Prepared,
        found: &[engine::Solution],
        saves: Option<Saves>,
        stopped: Option<Stop>,
        budget: &Budget,
    ) -> Result<PathReport, Error> {
        let Prepared { problem, queues, .. } = &prepared;
        let covers = || found.iter().map(|solution| &solution.cover);
        let minimal_solutions = maximal(covers(), budget);
        let guide = request.posting.draft(&request.problem, &[], saves.as_ref()).map(|draft| {
            let chosen = match request.minimal {
                true => minimal_solutions.iter().map(|&index| &found[index]).collect_vec(),
                false => found.iter().collect(),
            };
            draft.guide(&prepared, &chosen, stopped.is_none(), budget)
        });
        let stopped = stopped.or(budget.stopped());
        let success = union(covers()).count();
        Ok(PathReport {
            unique: found.len(),
            minimal: minimal_solutions.len().min(if stopped.is_none() { usize::MAX } else { 1 }),
            success,
            total: queues.total(),
            complete: stopped.is_none(),
            stopped,
            solutions: found.iter().map(|solution| Solution::of(problem, solution)).collect(),
            minimal_solutions,
            guide: guide.transpose()?,
            setting: prepared.setting(success, stopped, budget),
        })
    }

    /// The solutions, or only the minimal ones, each under its number and share of the queues.
    pub fn gallery(&self, only_minimal: bool) -> Result<Gallery, Error> {
        let is_shown = |(index, _): &(usize, _)| {
            !only_minimal || self.minimal_solutions.binary_search(index).is_ok()
        };
        gallery(&self.setting.board, self.solutions.iter().enumerate().filter(is_shown), self.total)
    }
}

impl Job for PathRequest {
    const NAME: &str = "pc path";
    const USAGES: &[Usage] = &[Usage {
        about: "List every solution, with its share of the queues.",
        example: "\
Examples:
  minolab pc path --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --render all.png
  minolab pc path --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --title Opener --guide opener.html --fumen opener.txt",
        python: "pc.path(board)",
        doctest: r#"
>>> path("v115@9gE8EeF8DeG8CeF8NeAgH", patterns="I,*p4").solutions[0]["fumen"]
'v115@...'"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|request, report| match &report.guide {
        Some(guide) => guide.picture(),
        None => Ok(report.gallery(request.minimal)?.picture()),
    });
    const TABLE: Option<&str> = Some("solutions");
    type Report = PathReport;

    fn run(&self, control: &Control) -> Result<PathReport, Error> {
        path(self, control)
    }

    fn warnings(&self, report: &PathReport) -> Vec<String> {
        let unsaved = report.guide.as_ref().and_then(Guide::warning);
        report.setting.warnings.iter().cloned().chain(unsaved).collect()
    }

    fn file(&self, option: &str, report: &mut PathReport) -> Result<Option<String>, Error> {
        Ok(report.guide.as_mut().and_then(|guide| guide.file(option)))
    }

    fn status(&self, report: &PathReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &PathReport, out: &mut Text) -> Result<(), Error> {
        let (solutions, minimal) =
            (at_least(counted(report.unique, "solution"), report.stopped), report.minimal);
        let verb = if minimal == 1 { "is" } else { "are" };
        match report.complete {
            true => writeln!(
                out,
                "{solutions}, of which {minimal} {verb} minimal (`pc minimals` finds the fewest)"
            ),
            false => writeln!(out, "{solutions}; which are minimal is unknown"),
        }
        write_rate(out, "success", report.success, report.total, report.stopped);
        write_setting(out, &report.setting, &self.problem.rules);
        if let Some(guide) = &report.guide {
            return guide.describe(out, self.show);
        }
        let listed = if self.minimal {
            report.minimal_solutions.clone()
        } else {
            (0..report.unique).collect()
        };
        let lines = listed.into_iter().map(|index| {
            let solution = &report.solutions[index];
            (index, solution.label(report.total), &*solution.drawing)
        });
        write_drawings(out, &report.gallery(self.minimal)?, self.show, lines);
        Ok(())
    }

    fn row(&self, report: &PathReport) -> Row {
        rate_row(report.success, report.total, &report.setting)
            .with("unique", report.unique)
            .with("minimal", report.minimal)
    }
}

/// A unit is a share of the tilings, by their pieces and their first part.
impl Split for PathRequest {
    type Plan = Option<u32>;
    type Outcome = Vec<Tiling>;

    fn plan(&self, shards: usize, budget: &Budget) -> Result<(usize, Option<u32>), Error> {
        let prepared = self.problem.prepare(budget)?;
        prepared.problem.check_listable()?;
        self.saves(&prepared, budget)?;
        Ok((
            units_for(u64::MAX, LEAST_UNITS, shards),
            reading(&self.problem.patterns, &prepared.queues),
        ))
    }

    fn forget_hints(&mut self) {
        (self.posting, self.bag, self.leftover) = Default::default();
    }

    fn adopt(&mut self, asked: &PathRequest) {
        self.clone_from(asked);
    }

    fn is_current(&self, plan: &Option<u32>, budget: &Budget) -> Result<bool, Error> {
        Ok(*plan == reading(&self.problem.patterns, &self.problem.prepare(budget)?.queues))
    }

    fn work(&self, _: &Option<u32>, crew: &Crew<Vec<Tiling>>) -> Result<(), Error> {
        let Prepared { problem, queues, .. } = self.problem.prepare(crew.budget)?;
        problem.check_listable()?;
        let store = |found: Vec<engine::Solution>| {
            found.iter().map(|one| Tiling::of(one, &queues)).collect()
        };
        engine::in_units(&problem, &queues, crew, store);
        Ok(())
    }

    fn assemble(
        &self,
        outcomes: Vec<(Unit, Vec<Tiling>)>,
        stopped: Option<Stop>,
        budget: &Budget,
    ) -> Result<PathReport, Error> {
        let prepared = self.problem.prepare(budget)?;
        let tilings = outcomes.iter().flat_map(|(_, tilings)| tilings);
        let mut checker = prepared.problem.checker();
        let mut found: Vec<engine::Solution> = tilings
            .map(|tiling| tiling.read(&prepared, &mut checker).ok_or_else(damaged))
            .try_collect()?;
        engine::sort(&mut found);
        let saves = self.saves(&prepared, budget)?;
        PathReport::of(self, prepared, &found, saves, stopped, budget)
    }
}
