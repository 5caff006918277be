//! The exact solver for any game.

mod answer;
mod easy;
mod fill;
mod packed;
mod prune;
mod queued;
mod replay;
mod search;

use minolab_search::{Budget, Checked};
use num_bigint::BigUint;

pub use self::answer::Answer;
pub use self::fill::{Death, Region};
pub use self::prune::{Cut, Cuts};
use self::prune::{Pruner, Supply};
use self::queued::in_queue;
pub use self::replay::replay;
use self::search::{Ending, Search};
use crate::engine::{Column, Mover, columns_of};
use crate::{Game, Goal, Lockout, Orientation, Play};

/// Decides a game.
pub fn solve(game: &Game, budget: &Budget) -> Answer<Checked<Vec<Play>>> {
    let answer = easy::decide(game, budget).unwrap_or_else(|| search(game, &Cut::ALL, budget));
    replay::checked(game, answer, budget)
}

/// The general search, with only the given pruning rules and no replay.
pub fn search(game: &Game, rules: &[Cut], budget: &Budget) -> Answer {
    let width = game.board.width();
    let shapes = game.pieces.shapes();
    let in_queue = in_queue(game);
    let mover = |(shape, &used): (_, &bool)| used.then(|| Mover::new(shape, width, game.rules));
    let movers: Vec<Option<Mover>> = shapes.iter().zip(&in_queue).map(mover).collect();

    let sides = shapes.iter().zip(&in_queue).filter(|(_, used)| **used);
    let tallest =
        sides.map(|(s, _)| s.width(Orientation::North).max(s.height(Orientation::North))).max();
    let tallest = tallest.unwrap_or(0);
    let overhang = if game.rules.lockout == Lockout::Full { tallest } else { 0 };
    let stack = (game.height + overhang).min(game.board.stack() + tallest * game.queue.len());
    if movers.iter().flatten().all(|mover| mover.rows_needed(stack).max(stack + tallest) < 64) {
        search_in::<u64>(game, &movers, rules, budget)
    } else {
        search_in::<BigUint>(game, &movers, rules, budget)
    }
}

fn search_in<C: Column>(
    game: &Game,
    movers: &[Option<Mover>],
    rules: &[Cut],
    budget: &Budget,
) -> Answer {
    let general = |game: &Game| search_each_target::<C>(game, movers, rules, budget);
    let areas_match = || Supply::new(game).targets(rules).is_ok();
    if rules.contains(&Cut::Fill) && !game.queue.is_empty() && areas_match() {
        fill::decide::<C>(game, movers, budget, general)
    } else {
        general(game)
    }
}

fn search_each_target<C: Column>(
    game: &Game,
    movers: &[Option<Mover>],
    rules: &[Cut],
    budget: &Budget,
) -> Answer {
    let no = |method, proof| Answer { method, ..Answer::no(proof) };
    let start = columns_of::<C>(&game.board);
    let Some(&first) = game.queue.first() else {
        let wins =
            game.goal == Goal::Survive || (game.goal == Goal::Clear && game.board.is_empty());
        return if wins {
            Answer::yes(Vec::new())
        } else {
            no("area", "the queue is empty".to_owned())
        };
    };
    let supply = Supply::new(game);
    let targets = match supply.targets(rules) {
        Ok(targets) => targets,
        Err(proof) => return no(Cut::Area.name(), proof),
    };
    let (mut cuts, mut searched, mut best) = (Cuts::default(), false, Vec::new());
    for target in targets {
        let pruner = Pruner { supply: &supply, target, rules };
        if let Some(cut) = pruner.cut(&start, 0, first) {
            cuts.add(cut);
            continue;
        }
        searched = true;
        match Search::new(game, movers, pruner, budget).run(&start, &mut cuts, &mut best) {
            Ending::Won(plays) => return Answer::yes(plays),
            Ending::Stopped(stop) => return Answer::unknown(stop, best),
            Ending::Exhausted => {}
        }
    }
    match cuts.rules().collect::<Vec<Cut>>()[..] {
        ref used @ [.., last] if !searched => no(
            last.name(),
            used.iter().map(|cut| cut.reason()).collect::<Vec<_>>().join("; or else "),
        ),
        [] => no("search", "every line of play was tried".to_owned()),
        _ => no("search", format!("every line of play was tried, or proved lost by {cuts}")),
    }
}
