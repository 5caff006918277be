//! Plays forwards from the board, a block of queues at a time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use minolab_search::{Budget, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, Play};
use rayon::prelude::*;

use crate::boards::Boards;
use crate::per_thread::PerThread;
use crate::wins::{Moment, Wins};
use crate::{Problem, Queues};

/// Clears the bit in `unsolved` of each queue that has a perfect clear.
pub fn strike_solved<R: Rows>(
    problem: &Problem,
    queues: &Queues,
    unsolved: &[AtomicU64],
    budget: &Budget,
) -> Result<(), Stop> {
    let fresh = || {
        (Boards::<R>::new(problem, budget), Wins::new(problem.hold, budget), queues.builder.clone())
    };
    let workers = PerThread::new(fresh);
    budget.begin("playing each block of queues", unsolved.len() as u64);
    unsolved.par_iter().enumerate().try_for_each(|(block, unsolved)| {
        let worker = &mut *workers.mine();
        // Empties the tables now if their next doubling would pass the memory limit.
        if budget.memory_left() < 2 * (worker.0.bytes() + worker.1.bytes()) as u64 {
            *worker = fresh();
        }
        let (boards, wins, nodes) = worker;
        // The prefix becomes a chain of narrow nodes. Equal chains merge, so blocks can reuse each
        // other's memo entries.
        let (prefix, last) = queues.block(block);
        let node = prefix[1..].iter().rfold(last, |node, &piece| nodes.node(&[(piece, node)]));
        let start = Moment { state: 0, hand: prefix[0], node, plays_left: problem.pieces };
        unsolved.fetch_and(
            !wins.winning_suffixes(boards, nodes, start, unsolved.load(Relaxed))?,
            Relaxed,
        );
        budget.advance(1);
        Ok(())
    })
}

pub fn solve<R: Rows>(
    problem: &Problem,
    queue: &[Piece],
    budget: &Budget,
) -> Result<Option<Vec<Play>>, Stop> {
    let mut boards = Boards::<R>::new(problem, budget);
    let line = Wins::new(problem.hold, budget).line(&mut boards, queue, problem.pieces)?;
    let mut state = 0;
    let play = |(piece, next)| boards.play(std::mem::replace(&mut state, next), piece, next);
    Ok(line.map(|line| line.into_iter().map(play).collect()))
}
