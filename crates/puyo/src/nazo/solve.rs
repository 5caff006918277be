//! Counts a puzzle's solutions by depth-first search, meeting each state once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use minolab_search::{Budget, Checked, Lease, Meter, ShardedTable, Stop, Table};
use rayon::prelude::*;

use super::Puzzle;
use super::expand::{Branches, Expander, State};
use crate::Move;

/// The list claims memory for this many solutions at a time, once it holds them.
const LISTED_PER_CLAIM: usize = 256;
/// What a listed solution takes besides its moves, in one thread's list and in the merged one.
const LISTED_BYTES: usize = 2 * size_of::<Vec<Move>>() + 24;

/// What a search found. If it was stopped, the count is a lower bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    pub count: u128,
    /// The first solutions, in an order that no thread count changes.
    pub listed: Vec<Checked<Vec<Move>>>,
    pub stop: Option<Stop>,
}

/// Counts every solution, and lists up to `most_listed` of them.
pub fn solve(puzzle: &Puzzle, most_listed: usize, budget: &Budget) -> Solutions {
    let expander = Expander::new(puzzle, budget.vector_path());
    let memo = Memo::new(|| Table::new(budget));
    let mut root = Branches::default();
    expander.expand(&expander.start(), &mut root);

    budget.begin("counting solutions", root.open.len() as u64);
    let listed_by: Vec<_> = root.open.iter().map(|_| AtomicUsize::new(0)).collect();
    let search_under = |(index, (play, state)): (usize, &(Move, State))| {
        let listed_earlier: usize = listed_by[..index].iter().map(|n| n.load(Relaxed)).sum();
        let mut search = Search {
            puzzle,
            budget,
            expander: &expander,
            memo: &memo,
            meter: budget.meter(),
            lease: budget.lease(),
            line: vec![*play],
            room: most_listed.saturating_sub(listed_earlier),
            found: Solutions::default(),
        };
        let mut scratch: Vec<_> = puzzle.pairs.iter().map(|_| Branches::default()).collect();
        search.found.stop = search.visit(state, &mut scratch).err();
        listed_by[index].store(search.found.listed.len(), Relaxed);
        budget.advance(1);
        (index, search.found, search.lease)
    };
    let tasks = root.open.iter().enumerate();
    let mut parts: Vec<_> = budget.install(|| tasks.par_bridge().map(search_under).collect());
    parts.sort_by_key(|&(index, ..)| index);

    let listed = root.solving.iter().map(|&play| checked(puzzle, vec![play])).collect();
    let mut all = Solutions { count: root.solving.len() as u128, listed, stop: None };
    for (_, part, _) in parts {
        all.count += part.count;
        all.listed.extend(part.listed);
        all.stop = all.stop.or(part.stop);
    }
    all.listed.truncate(most_listed);
    all
}

fn checked(puzzle: &Puzzle, moves: Vec<Move>) -> Checked<Vec<Move>> {
    Checked::by(puzzle, moves).expect("a wrong solution")
}

/// The number of solutions from each state that has been searched. It is kept as bytes, since a
/// `u128` would pad each entry to its alignment.
type Memo<'a> = ShardedTable<'a, State, [u8; 16]>;

/// The search under one first move.
struct Search<'a, 'b> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    expander: &'a Expander<'a>,
    memo: &'a Memo<'b>,
    meter: Meter<'a>,
    /// For the list.
    lease: Lease<'a>,
    line: Vec<Move>,
    /// How many solutions to list.
    room: usize,
    found: Solutions,
}

impl Search<'_, '_> {
    fn visit(&mut self, state: &State, scratch: &mut [Branches]) -> Result<(), Stop> {
        // The last pair is cheaper to play than to look up.
        if self.expander.pairs_left(state) == 1 {
            return self.branch(state, scratch);
        }
        let known = self.memo.lock(state).get(state).map(u128::from_ne_bytes);
        // While there is room in the list, solutions are walked again to spell them out.
        if let Some(count) = known.filter(|&n| n == 0 || self.found.listed.len() >= self.room) {
            self.found.count += count;
            return Ok(());
        }
        let before = self.found.count;
        self.branch(state, scratch)?;
        self.memo.lock(state).cache(*state, (self.found.count - before).to_ne_bytes());
        Ok(())
    }

    fn branch(&mut self, state: &State, scratch: &mut [Branches]) -> Result<(), Stop> {
        let Some((branches, deeper)) = scratch.split_first_mut() else { return Ok(()) };
        self.meter.tick()?;
        self.expander.expand(state, branches);
        self.found.count += branches.solving.len() as u128;
        for &play in branches.solving.iter().take(self.room - self.found.listed.len()) {
            self.list(play)?;
        }
        for (play, next) in &branches.open {
            self.line.push(*play);
            self.visit(next, deeper)?;
            self.line.pop();
        }
        Ok(())
    }

    /// The plain rules take far longer than finding a solution, so they too run on the clock.
    fn list(&mut self, last: Move) -> Result<(), Stop> {
        self.found.listed.push(checked(self.puzzle, [&self.line[..], &[last]].concat()));
        let listed = self.found.listed.len();
        if listed.is_multiple_of(LISTED_PER_CLAIM) {
            self.lease
                .resize(listed * (LISTED_BYTES + self.puzzle.pairs.len() * size_of::<Move>()))?;
        }
        self.budget.check()
    }
}
