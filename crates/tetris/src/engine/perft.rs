//! Counting every line of play, to test and time move generation.

use minolab_search::{Budget, Meter, Stop};
use num_bigint::BigUint;
use rayon::prelude::*;

use super::column::clear_rows;
use super::rows::USUAL_WIDTH;
use super::{BatchPosition, Column, Mover, columns_of};
use crate::{Game, Orientation};

/// Boards are handed on in runs of about this many columns, which stay in the cache.
const COLUMNS_PER_RUN: usize = 15_360;
/// The first level with this many boards is divided among the threads.
const ENOUGH_TASKS: usize = 1000;
const MOST_SHARED_COLUMNS: usize = 1 << 21;

/// How many sequences of placements play the whole queue, with no hold and no ceiling.
/// It is a lower bound if the budget ends the count.
pub fn perft(game: &Game, budget: &Budget) -> u128 {
    let width = game.board.width();
    let shapes = || game.queue.iter().map(|&piece| &game.pieces[piece]);
    let movers: Vec<Mover> = shapes().map(|shape| Mover::new(shape, width, game.rules)).collect();
    let tallest =
        shapes().map(|shape| shape.width(Orientation::North).max(shape.height(Orientation::North)));
    let stack = game.board.stack() + tallest.sum::<usize>();
    if movers.iter().all(|mover| mover.rows_needed(stack) <= 64) {
        count::<u64>(columns_of(&game.board), &movers, budget)
    } else {
        count::<BigUint>(columns_of(&game.board), &movers, budget)
    }
}

fn count<C: Column>(mut boards: Vec<C>, mut movers: &[Mover], budget: &Budget) -> u128 {
    let Some(width) = movers.first().map(|mover| mover.width) else { return 1 };
    while let [mover, rest @ ..] = movers
        && !rest.is_empty()
        && boards.len() < ENOUGH_TASKS
    {
        let (mut placements, mut children) = (Vec::new(), Vec::new());
        let listed = C::placements_within(budget, mover, &boards, &mut placements);
        if listed.is_err() || placements.len() * width > MOST_SHARED_COLUMNS {
            break;
        }
        play(mover, &boards, &placements, &mut children);
        (boards, movers) = (children, rest);
    }
    budget.begin("counting", (boards.len() / width) as u64);
    let tasks = boards.par_chunks(width * (boards.len() / width).div_ceil(ENOUGH_TASKS).max(1));
    let run = |boards: &[C]| {
        let mut counter = Counter { budget, meter: budget.meter(), total: 0 };
        let mut levels = vec![(Vec::new(), Vec::new()); movers.len()];
        let _ = budget.check().and_then(|()| counter.descend(boards, movers, &mut levels));
        budget.advance((boards.len() / width) as u64);
        counter.total
    };
    budget.install(|| tasks.map(run).sum())
}

fn play<C: Column>(
    mover: &Mover,
    boards: &[C],
    placements: &[BatchPosition],
    children: &mut Vec<C>,
) {
    match mover.width {
        // The same code, but with a known width its loops unroll.
        USUAL_WIDTH => play_at(USUAL_WIDTH, mover, boards, placements, children),
        width => play_at(width, mover, boards, placements, children),
    }
}

#[inline(always)]
fn play_at<C: Column>(
    width: usize,
    mover: &Mover,
    boards: &[C],
    placements: &[BatchPosition],
    children: &mut Vec<C>,
) {
    children.resize(placements.len() * width, C::default());
    for (placement, child) in placements.iter().zip(children.chunks_exact_mut(width)) {
        child.clone_from_slice(&boards[placement.board as usize * width..][..width]);
        placement.stamp(mover, child);
    }
    // In a pass of its own, its wide loads do not stall on the narrow stores just made.
    children.chunks_exact_mut(width).for_each(clear_rows);
}

struct Counter<'a> {
    budget: &'a Budget,
    meter: Meter<'a>,
    total: u128,
}

impl Counter<'_> {
    /// `levels` is working space: a list of placements and one of boards for each piece.
    fn descend<C: Column>(
        &mut self,
        boards: &[C],
        movers: &[Mover],
        levels: &mut [(Vec<BatchPosition>, Vec<C>)],
    ) -> Result<(), Stop> {
        let ([mover, later @ ..], [(placements, children), deeper @ ..]) = (movers, levels) else {
            return Ok(());
        };
        if later.is_empty() {
            let found = C::count_placements(self.budget, mover, boards)?;
            self.total += u128::from(found);
            return self.meter.add(found);
        }
        placements.clear();
        C::placements_within(self.budget, mover, boards, placements)?;
        self.budget.check()?;
        placements.chunks(COLUMNS_PER_RUN.div_ceil(mover.width)).try_for_each(|run| {
            play(mover, boards, run, children);
            self.descend(children, later, deeper)
        })
    }
}
