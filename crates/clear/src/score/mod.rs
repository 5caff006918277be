//! The best score of each queue's perfect clears.
//!
//! A first pass over the tilings finds each queue's best score, which is all that a mean needs. A
//! second finds which tilings make it. Both work on sets of queues.
//!
//! The problem must pass [`Problem::check_listable`].

mod graph;
mod levels;
mod plays;

use std::sync::Mutex;

use minolab_search::{Budget, Stop};
use minolab_tetris::{Chain, Lock, Reward, ScoreTable, Spin};
use rayon::prelude::*;

use self::graph::ScoreGraph;
pub use self::levels::Levels;
pub use self::plays::{BestPlay, best_plays, keep_best, plays_by_queue};
use crate::path::{Region, SIP};
use crate::per_thread::PerThread;
use crate::reach::WIDTH;
use crate::tiling::{Step, Viable};
use crate::{Clear, Problem, Queues, Reach, SplitPlacement};

/// What a score is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub table: ScoreTable,
    /// Whether it counts the lines sent, and not the points.
    pub counts_attack: bool,
    /// The back-to-back and combo before the first piece.
    pub chain: Chain,
}

impl Scoring {
    /// Points, from no back-to-back and no combo.
    pub fn new(table: ScoreTable) -> Scoring {
        Scoring { table, counts_attack: false, chain: Chain::default() }
    }

    pub fn of(self, reward: Reward) -> u64 {
        if self.counts_attack { reward.attack } else { reward.points }
    }

    /// What each play wins, from what the plain checker saw of it.
    pub fn rewards(self, problem: &Problem, clears: &[Clear]) -> Vec<Reward> {
        let (mut cells, mut chain) = (problem.board.filled().count(), self.chain);
        let reward = |&Clear { lines, mini }: &Clear| {
            cells = cells + 4 - WIDTH * lines;
            self.table.lock(&mut chain, Lock { lines, spin: spin_of(mini), is_perfect: cells == 0 })
        };
        clears.iter().map(reward).collect()
    }

    /// The problem under this game's rule for minis.
    fn rule(self, problem: &Problem) -> Problem {
        if self.table.upgrades_minis() {
            return problem.clone();
        }
        let Reach { kicks, drop, spins, path, .. } = &problem.reach;
        let reach = Reach::new(kicks.clone().without_full_spins(), *drop, *path).spinning(*spins);
        Problem { reach, ..problem.clone() }
    }
}

/// From whether a spin is a mini, if there is one.
fn spin_of(mini: Option<bool>) -> Spin {
    mini.map_or(Spin::None, |is_mini| if is_mini { Spin::Mini } else { Spin::Full })
}

/// The mean best score of the queues that have a perfect clear, unless none has.
pub fn mean_score(
    problem: &Problem,
    queues: &Queues,
    scoring: Scoring,
    budget: &Budget,
) -> Result<Option<f64>, Stop> {
    let Scores { levels, stop, .. } = scores(problem, queues, scoring, budget);
    stop.map_or(Ok(levels.mean()), Err)
}

/// What the first pass finds.
pub struct Scores {
    /// If the budget ended the search, the best scores so far.
    pub levels: Levels,
    /// Those that some queue can play, in an order that is the same on every run.
    tilings: Vec<Vec<SplitPlacement>>,
    pub stop: Option<Stop>,
}

/// Each queue's best score.
pub fn scores(problem: &Problem, queues: &Queues, scoring: Scoring, budget: &Budget) -> Scores {
    let found = Mutex::new(Vec::new());
    let (levels, stop) = budget.install(|| {
        let problem = scoring.rule(problem);
        Levels::gather(&problem, queues, scoring, budget, |offer| {
            let (all, lease) = (queues.all(), Mutex::new(budget.lease()));
            each_tiling(&problem, queues, budget, &|parts| {
                if offer(parts, &all)?
                    && let (Ok(mut found), Ok(mut lease)) = (found.lock(), lease.lock())
                {
                    found.push(parts.to_vec());
                    let each = size_of::<Vec<u8>>() + problem.pieces * size_of::<SplitPlacement>();
                    lease.reserve(each * found.len())?;
                }
                Ok(())
            })
        })
    });
    let mut tilings = found.into_inner().unwrap_or_default();
    tilings.sort_unstable();
    Scores { levels, tilings, stop }
}

/// Shows `visit` every tiling by a bag that some queue can play, from all threads.
fn each_tiling(
    problem: &Problem,
    queues: &Queues,
    budget: &Budget,
    visit: &(dyn Fn(&[SplitPlacement]) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    if problem.pieces == 0 {
        return visit(&[]);
    }
    let shorter = problem.shorter(queues);
    let regions = Region::all(problem, queues, &shorter);
    budget.begin("scoring with each bag of pieces", Region::bags(&regions).len() as u64);
    regions.iter().try_for_each(|region| {
        let memos = PerThread::new(|| Viable::new(budget));
        Region::bags(std::slice::from_ref(region)).into_par_iter().try_for_each(|(_, bag)| {
            region.tiler.cursors(bag).into_par_iter().try_for_each(|mut cursor| {
                let (mut viable, mut meter) = (memos.mine(), budget.meter());
                loop {
                    let mut fuel = SIP;
                    let step = region.tiler.step(&mut cursor, &mut viable, &mut fuel);
                    meter.add(SIP - fuel)?;
                    match step {
                        Step::Tiling(parts) => visit(parts)?,
                        Step::OutOfFuel => {}
                        Step::Done => return Ok(()),
                    }
                }
            })?;
            budget.advance(1);
            Ok(())
        })
    })
}

/// A graph for each thread.
fn graphs<'a>(
    problem: &'a Problem,
    queues: &'a Queues,
    scoring: Scoring,
    budget: &'a Budget,
) -> PerThread<ScoreGraph<'a>> {
    PerThread::new(|| ScoreGraph::new(problem, scoring, queues.census_at_any_size(), budget))
}
