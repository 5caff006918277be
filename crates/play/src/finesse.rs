//! The shortest way to a place, counted as Meta-T counts it.
//!
//! This differs from `plain::fewest_keys`, which counts key presses from above the stack: here the
//! piece starts where it is, each column crossed is a step, and falling is free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use hashbrown::HashSet;
use minolab_tetris::Placement;
use minolab_tetris::plain::Traveller;

use crate::game::{Button, landing, step};

/// A shift or a turn costs more than any fall, so that of equal ways the one that falls last wins.
const STEPS: [(Button, u32); 6] = [
    (Button::Cw, 1000),
    (Button::Ccw, 1000),
    (Button::Half, 1000),
    (Button::Left, 1000),
    (Button::Right, 1000),
    (Button::SoftDrop, 1),
];
/// Kicks may lift a piece, but no way leads this high.
const CEILING: i32 = 40;

/// The taps after which the piece falls straight to `target`, with the fewest shifts and turns.
///
/// The soft drop is used only if nothing else works, since a kick off the floor often saves a shift
/// that no player would think of saving.
pub fn route(traveller: Traveller, start: Placement, target: Placement) -> Option<Vec<Button>> {
    let at_the_top = &STEPS[..STEPS.len() - 1];
    search(traveller, start, target, at_the_top)
        .or_else(|| search(traveller, start, target, &STEPS))
}

fn search(
    traveller: Traveller,
    start: Placement,
    target: Placement,
    steps: &[(Button, u32)],
) -> Option<Vec<Button>> {
    let target = target.cells();
    // Each entry is a position, and the entry and tap that led to it.
    let mut trail: Vec<(Placement, Option<(usize, Button)>)> = vec![(start, None)];
    let (mut todo, mut done) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
    while let Some(Reverse((cost, index))) = todo.pop() {
        let (placement, came_by) = trail[index];
        if placement.at.corner.1 > CEILING || !done.insert(placement) {
            continue;
        }
        if landing(traveller, placement).cells() == target {
            let way_back = successors(came_by, |&(before, _)| trail[before].1);
            let mut taps: Vec<Button> = way_back.map(|(_, button)| button).collect();
            taps.reverse();
            return Some(taps);
        }
        for &(button, price) in steps {
            if let Some(next) = step(traveller, placement, button) {
                todo.push(Reverse((cost + price, trail.len())));
                trail.push((next, Some((index, button))));
            }
        }
    }
    None
}
