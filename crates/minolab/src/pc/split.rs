//! What a shard of the rate or of the paths stores.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use minolab_clear::path::Solution;
use minolab_clear::percent::{Method, solvable};
use minolab_clear::{Checker, Queues, SplitPlacement};
use minolab_search::Budget;
use minolab_tetris::{Cell, Piece};
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use crate::Stop;

/// The version of the reading of patterns that a job needs, if that is not the first. The first
/// cut all queues short, read `{OO<S}` as `{O<S}`, and bound `&&` tighter than `||`.
pub(super) fn reading(patterns: &str, queues: &Queues) -> Option<u32> {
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

/// A solution as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Tiling {
    /// In the order of play, on the board without its full rows.
    parts: Vec<(char, Vec<Cell>)>,
    /// A bit for each queue in sorted order, lowest bit first: deflated, in base 64.
    cover: String,
}

impl Tiling {
    pub(super) fn of(solution: &Solution, queues: &Queues) -> Tiling {
        let parts = solution.parts.iter().map(|part| (part.piece.letter(), part.cells().collect()));
        let packed = miniz_oxide::deflate::compress_to_vec(&queues.to_bytes(&solution.cover), 1);
        Tiling { parts: parts.collect(), cover: BASE64_STANDARD.encode(packed) }
    }

    /// The solution, if the checker can replay it with the first of its queues.
    pub(super) fn read(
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
        let parts: Vec<_> = self.parts.iter().map(part).collect::<Option<_>>()?;
        let parts = checker.perfect_clear(&queues.list(&cover).next()?, parts).ok()?;
        Some(Solution { parts, covered: cover.count(), cover })
    }
}
