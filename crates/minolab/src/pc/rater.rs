//! The perfect-clear rates by which setups are ranked.

use std::collections::hash_map::{Entry, HashMap};

use itertools::Itertools;
use minolab_clear::build::Build;
use minolab_clear::last_bag::sequel;
use minolab_clear::percent::{Method, solvable};
use minolab_clear::{Bag, Pattern, Problem, Queues, Reach};
use minolab_input::Error;
use minolab_search::Budget;
use minolab_tetris::{Block, Board};

use super::Patterns;

/// The queues with a perfect clear and all of them, and their pattern.
type Rate = ((u64, u64), String);

pub(super) struct Rater<'a> {
    lines: Option<usize>,
    hold: bool,
    /// The queues that build the setups.
    pattern: &'a Pattern,
    next: Option<(&'a Pattern, &'a str)>,
    reach: &'a Reach,
    /// By the board, and by the pieces used unless `next` is given.
    known: HashMap<(Board, Option<Bag>), Result<Option<Rate>, Error>>,
    /// The queues of `next`, by the pieces that a clear takes.
    compiled: HashMap<usize, Queues>,
}

impl<'a> Rater<'a> {
    pub fn new(
        lines: Option<usize>,
        hold: bool,
        pattern: &'a Pattern,
        next: Option<&'a Patterns>,
        reach: &'a Reach,
    ) -> Result<Self, crate::Error> {
        let next =
            next.map(|text| text.parsed("next").map(|parsed| (parsed, &**text))).transpose()?;
        let (lines, known, compiled) =
            (lines.filter(|&lines| lines > 0), HashMap::new(), HashMap::new());
        Ok(Rater { lines, hold, pattern, next, reach, known, compiled })
    }

    pub fn rate(&mut self, build: &Build, budget: &Budget) -> Option<Rate> {
        let board = build.painted().recoloured(|_| Block::Grey);
        let lines = self.lines.filter(|&lines| board.stack() <= lines)?;
        let key = (board, self.next.is_none().then(|| build.bag()));
        if !self.known.contains_key(&key) {
            budget.check().ok()?;
            let rate = self.search(&key.0, lines, build.bag(), budget);
            self.known.insert(key.clone(), rate);
        }
        self.known[&key].clone().ok()?
    }

    fn search(
        &mut self,
        board: &Board,
        lines: usize,
        used: Bag,
        budget: &Budget,
    ) -> Result<Option<Rate>, Error> {
        let problem = Problem::new(board, lines, self.hold, self.reach.clone())?;
        let (queues, next) = match self.next {
            Some((pattern, text)) => {
                let queues = match self.compiled.entry(problem.pieces) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(
                        problem.even_queues(pattern).map_err(|error| error.within("`next`"))?,
                    ),
                };
                (&*queues, text.to_owned())
            }
            None => {
                let text = sequel(self.pattern, used, problem.horizon()).ok_or_else(|| {
                    Error::new("the pattern does not show what is left in its bag; give the queues that follow as `next`")
                })?;
                (&problem.even_queues(&Pattern::parse(&text)?)?, text)
            }
        };
        let (solved, stop) = solvable(&problem, queues, Method::best_for(&problem), budget);
        Ok(stop.is_none().then(|| ((solved.count(), queues.total()), next)))
    }

    /// Each reason why a setup could not be rated.
    pub fn warnings(&self) -> Vec<String> {
        let causes = self.known.values().filter_map(|rate| rate.as_ref().err());
        let warning =
            |cause: &Error| format!("some setups are not ranked by a perfect clear: {cause}");
        causes.map(warning).sorted().dedup().collect()
    }
}
