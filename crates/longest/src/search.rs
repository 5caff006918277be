//! The whole search: ever wider beams, until one has seen every game or a limit is reached.

use std::time::Duration;

use minolab_search::{Budget, Stop};
use minolab_tetris::Play;

use crate::beam::{Beam, Guide};
use crate::course::Course;
use crate::estimate::Estimate;
use crate::game::Game;
use crate::plain::Claim;
use crate::trail::Node;
use crate::train::Trainer;
use crate::well::{Landing, Mover};

pub const WIDEST_BEAM: usize = 1 << 26;
/// A longer game would take too long to check.
pub const MOST_PLAYS: u32 = 200_000;
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;
/// The last beam is at least so many times as wide as the one before.
const LEAST_GROWTH: f64 = 1.3;
/// A beam that is running out of time narrows, so that there is always time for this many more plays.
const ENDGAME: u32 = 40;
/// Small games are proved before a beam is this wide, and so need no estimate.
const UNGUIDED_WIDTH: usize = 1024;
const CHAIN_WELLS: usize = 40;
const LEARNING_SEED: u64 = 1;

/// The best game that a search found.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub claim: Claim,
    /// Whether no game clears more lines.
    pub is_optimal: bool,
    /// The width of the beam that found it.
    pub beam_width: usize,
}

/// Searches for the game that clears the most lines.
///
/// With no `estimate`, it learns one between its beams. With a `width`, it runs that beam alone.
pub fn longest(
    game: &Game,
    estimate: Option<&Estimate>,
    width: Option<usize>,
    budget: &Budget,
) -> Found {
    let mut search =
        Search { game, mover: Mover::new(game), only: width, budget, found: Found::default() };
    // The budget keeps the reason for an early end.
    let _ = budget.install(|| search.run(estimate));
    search.found
}

struct Search<'a> {
    game: &'a Game,
    mover: Mover,
    /// The width of the one beam that is asked for.
    only: Option<usize>,
    budget: &'a Budget,
    found: Found,
}

/// How a beam ended.
enum End {
    /// No other beam can do better.
    Final,
    /// It dropped wells for want of room.
    Narrow,
    /// It dropped none, but merged some that Hatetris may tell apart.
    Merged,
}

impl Search<'_> {
    fn run(&mut self, given: Option<&Estimate>) -> Result<(), Stop> {
        let Search { only, budget, .. } = *self;
        let (mut width, mut merges) = (only.unwrap_or(FIRST_WIDTH), true);
        let mut trainer = Trainer::new(self.game, LEARNING_SEED, budget);
        let mut lesson = 0;
        if only.is_some() && given.is_none() && width > UNGUIDED_WIDTH {
            // If a limit ends the learning, there is still a game to report.
            if let End::Final = self.beam(&trainer.estimate, UNGUIDED_WIDTH, merges)? {
                return Ok(());
            }
            lesson = budget.nodes() * (width / UNGUIDED_WIDTH) as u64;
        }
        loop {
            let started = budget.elapsed();
            if given.is_none() && width > UNGUIDED_WIDTH {
                budget.note(format!("{} lines so far; learning", self.found.claim.lines));
                trainer.train(std::mem::take(&mut lesson))?;
            }
            let nodes = budget.nodes();
            match self.beam(given.unwrap_or(&trainer.estimate), width, merges)? {
                End::Merged => merges = false,
                End::Narrow if only.is_none() && width < WIDEST_BEAM => {
                    let wider = self.wider(width, budget.elapsed() - started);
                    lesson = (budget.nodes() - nodes) * wider as u64 / width as u64;
                    width = wider;
                }
                End::Narrow | End::Final => return Ok(()),
            }
        }
    }

    /// The next width. The last beam that there is time for takes all of that time.
    fn wider(&self, width: usize, took: Duration) -> usize {
        let room = self.time_left().map(|left| left.as_secs_f64() / took.as_secs_f64());
        let last = room.filter(|&room| room < (GROWTH * GROWTH) as f64);
        let factor = last.map_or(GROWTH as f64, |room| room.max(LEAST_GROWTH));
        ((width as f64 * factor) as usize).min(WIDEST_BEAM)
    }

    fn time_left(&self) -> Option<Duration> {
        self.budget.time_limit().map(|limit| limit.saturating_sub(self.budget.elapsed()))
    }

    /// Narrows a beam whose last step took too much of the time that is left. A game's last lines
    /// come easily, but only to a beam that gets there.
    fn hurry(&self, beam: &mut Beam, took: Duration) {
        if self.time_left().is_some_and(|left| left < took * ENDGAME) && beam.has_dropped {
            beam.width -= beam.width * 2 / ENDGAME as usize;
        }
    }

    fn beam(&mut self, estimate: &Estimate, width: usize, merges: bool) -> Result<End, Stop> {
        let guide = Guide {
            game: self.game,
            mover: &self.mover,
            estimate,
            prices: Course::of(self.game).prices,
            chain_wells: CHAIN_WELLS,
        };
        let mut beam = Beam::new(guide, Node::default(), width, merges, self.budget);
        let (mut result, mut depth, before) = (Ok(()), 0, self.found.claim.lines);
        while result.is_ok() && !beam.is_over() && depth < MOST_PLAYS {
            let lines = u64::from(beam.trail.nodes[beam.best].lines);
            let best = lines.max(before);
            self.budget.note(format!("{best} lines so far; a beam of {width} is at {lines}"));
            beam.tidy();
            let started = self.budget.elapsed();
            (result, depth) = (beam.step(self.budget), depth + 1);
            if self.only.is_none() {
                self.hurry(&mut beam, self.budget.elapsed() - started);
            }
        }
        let end = match () {
            () if beam.cycle.is_some() || !beam.is_over() => End::Final,
            () if beam.has_dropped => End::Narrow,
            () if merges && beam.is_steered => End::Merged,
            () => End::Final,
        };
        let claim = self.claim(&beam);
        if claim.cycle_start.is_some() || claim.lines > before || self.found.beam_width == 0 {
            self.found = Found { claim, is_optimal: false, beam_width: width };
        }
        self.found.is_optimal = beam.is_over() && matches!(end, End::Final);
        result.map(|()| end)
    }

    fn claim(&self, beam: &Beam) -> Claim {
        let last = beam.cycle.map_or(beam.best, |cycle| cycle.parent);
        let (node, mut landings) = (&beam.trail.nodes[last], beam.trail.landings(last));
        let closing = beam.cycle.map(|cycle| cycle.landing);
        let lines = node.lines + closing.map_or(0, |it| self.mover.land(&node.well, it).1);
        landings.extend(closing);
        let play = |landing: Landing| {
            let mut cells = self.mover.cells(landing);
            cells.sort_unstable();
            Play::new(landing.piece().letter(), cells)
        };
        let plays = landings.into_iter().map(play).collect();
        Claim { plays, lines: lines.into(), cycle_start: beam.cycle.map(|cycle| cycle.start) }
    }
}
