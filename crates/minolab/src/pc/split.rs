//! The rate and the paths in units.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use minolab_clear::build::Build;
use minolab_clear::path::{self, Solution};
use minolab_clear::percent::{Method, solvable};
use minolab_clear::{Checker, Queues, SplitPlacement};
use minolab_search::{Budget, Crew, Unit};
use minolab_tetris::{Cell, Piece};
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::{PathReport, PathRequest, PercentReport, PercentRequest};
use crate::shard::{Split, damaged, units_for};
use crate::{Error, Stop};

/// Each unit of a rate starts its search afresh, so there are few.
const LEAST_RATE_UNITS: usize = 32;
const LEAST_PATH_UNITS: usize = 256;

/// The version of the reading of patterns that a job needs, if that is not the first. The first
/// cut all queues short, read `{OO<S}` as `{O<S}`, and bound `&&` tighter than `||`.
fn reading(patterns: &str, queues: &Queues) -> Option<u32> {
    let differs = |filter: &str| {
        let filter = filter.replace(char::is_whitespace, "").to_uppercase();
        let mut sides = filter.split(|letter: char| !letter.is_alphabetic());
        sides.any(|side| !side.chars().all_unique())
            || filter.split_once("||").is_some_and(|(_, later)| later.contains("&&"))
    };
    let mut filters = minolab_input::lines(patterns).filter_map(|line| line.text.split_once('{'));
    (queues.length() > queues.horizon() || filters.any(|(_, filter)| differs(filter))).then_some(2)
}

/// Which of some queues have a perfect clear.
#[derive(Serialize, Deserialize)]
pub struct Rate {
    pub(super) success: u64,
    /// The first that has one.
    pub(super) first: Option<String>,
    /// The first that are proved to have none.
    pub(super) failures: Vec<String>,
}

impl Rate {
    pub(super) fn of(
        problem: &minolab_clear::Problem,
        queues: &Queues,
        failures: usize,
        budget: &Budget,
    ) -> (Rate, Option<Stop>) {
        let (solved, stopped) = solvable(problem, queues, Method::best_for(problem), budget);
        let failed = stopped.is_none().then(|| queues.all().without(&solved));
        let spell = |queue: Vec<Piece>| queue.iter().map(|piece| piece.letter()).collect();
        let failed = failed.iter().flat_map(|failed| queues.list(failed));
        let rate = Rate {
            success: solved.count(),
            first: queues.list(&solved).next().map(spell),
            failures: failed.take(failures).map(spell).collect(),
        };
        (rate, stopped)
    }
}

/// A unit is a run of queues, in their sorted order.
impl Split for PercentRequest {
    type Plan = Option<u32>;
    type Outcome = Rate;

    fn plan(&self, shards: usize, budget: &Budget) -> Result<(usize, Option<u32>), Error> {
        let prepared = self.problem.prepare(budget)?;
        Ok((
            units_for(prepared.queues.total(), LEAST_RATE_UNITS, shards),
            reading(&self.problem.patterns, &prepared.queues),
        ))
    }

    fn is_current(&self, plan: &Option<u32>, budget: &Budget) -> Result<bool, Error> {
        Ok(*plan == reading(&self.problem.patterns, &self.problem.prepare(budget)?.queues))
    }

    fn work(&self, _: &Option<u32>, crew: &Crew<Rate>) -> Result<(), Error> {
        let Prepared { problem, queues, .. } = self.problem.prepare(crew.budget)?;
        // The whole job lists no failure that this shard's earlier ones would crowd out.
        let mut wanted = self.failures;
        for unit in crew.in_turn() {
            let queues = queues.slice(unit.span(queues.total())).ok_or_else(damaged)?;
            if let (rate, None) = Rate::of(&problem, &queues, wanted, crew.budget) {
                wanted -= rate.failures.len();
                crew.finish(unit, rate);
            }
        }
        Ok(())
    }

    fn assemble(
        &self,
        outcomes: Vec<(Unit, Rate)>,
        stopped: Option<Stop>,
        budget: &Budget,
    ) -> Result<PercentReport, Error> {
        let prepared = self.problem.prepare(budget)?;
        let mut all = Rate { success: 0, first: None, failures: Vec::new() };
        for (unit, rate) in outcomes {
            let Range { start, end } = unit.span(prepared.queues.total());
            if rate.success > end - start {
                return Err(damaged());
            }
            all.success += rate.success;
            all.first = all.first.or(rate.first);
            all.failures.extend(rate.failures.into_iter().take(self.failures - all.failures.len()));
        }
        PercentReport::of(prepared, all, stopped, budget)
    }
}

/// A solution as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Tiling {
    /// In the order of play, on the board without its full rows.
    parts: Vec<(char, Vec<Cell>)>,
    /// A bit for each queue in sorted order, lowest bit first: deflated, in base 64.
    cover: String,
}

impl Tiling {
    fn of(solution: &Solution, queues: &Queues) -> Tiling {
        let parts = solution.parts.iter().map(|part| (part.piece.letter(), part.cells().collect()));
        let packed = miniz_oxide::deflate::compress_to_vec(&queues.to_bytes(&solution.cover), 1);
        Tiling { parts: parts.collect(), cover: BASE64_STANDARD.encode(packed) }
    }

    /// The solution, if the checker can replay it with the first of its queues.
    fn read(
        &self,
        Prepared { problem, queues, .. }: &Prepared,
        checker: &mut Checker,
    ) -> Option<Solution> {
        let part = |(letter, cells): &(char, Vec<Cell>)| {
            let is_inside =
                |&Cell(x, y): &Cell| (0..10).contains(&x) && (0..problem.rows as i32).contains(&y);
            let cells =
                Some(cells).filter(|cells| cells.len() == 4 && cells.iter().all(is_inside))?;
            SplitPlacement::covering(Piece::from_letter(*letter)?, cells, &problem.reach)
        };
        let packed = BASE64_STANDARD.decode(&self.cover).ok()?;
        let longest = queues.total().div_ceil(8) as usize;
        let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, longest).ok()?;
        let cover = queues.set_of_bytes(&bytes)?;
        let parts = self.parts.iter().map(part).collect::<Option<_>>()?;
        let build = Build { board: problem.board.clone(), parts };
        checker.perfect_clear(&queues.list(&cover).next()?, &build.plays()).ok()?;
        Some(Solution { parts: build.parts, covered: cover.count(), cover })
    }
}

/// A unit is a share of the tilings, by their pieces and their first part.
impl Split for PathRequest {
    type Plan = Option<u32>;
    type Outcome = Vec<Tiling>;

    fn plan(&self, shards: usize, budget: &Budget) -> Result<(usize, Option<u32>), Error> {
        let prepared = self.problem.prepare(budget)?;
        prepared.problem.check_listable()?;
        Ok((
            units_for(u64::MAX, LEAST_PATH_UNITS, shards),
            reading(&self.problem.patterns, &prepared.queues),
        ))
    }

    fn is_current(&self, plan: &Option<u32>, budget: &Budget) -> Result<bool, Error> {
        Ok(*plan == reading(&self.problem.patterns, &self.problem.prepare(budget)?.queues))
    }

    fn work(&self, _: &Option<u32>, crew: &Crew<Vec<Tiling>>) -> Result<(), Error> {
        let Prepared { problem, queues, .. } = self.problem.prepare(crew.budget)?;
        problem.check_listable()?;
        let store =
            |found: Vec<Solution>| found.iter().map(|one| Tiling::of(one, &queues)).collect();
        path::in_units(&problem, &queues, crew, store);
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
        let mut found: Vec<Solution> = tilings
            .map(|tiling| tiling.read(&prepared, &mut checker).ok_or_else(damaged))
            .try_collect()?;
        path::sort(&mut found);
        Ok(PathReport::of(prepared, &found, stopped, budget))
    }
}
