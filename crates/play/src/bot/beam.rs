//! A beam search through the preview, with hold.

use itertools::Itertools;
use minolab_tetris::{Piece, Placement};

use super::{Hand, Judge, Reach};
use crate::Field;

#[derive(Clone, Debug)]
pub struct Beam {
    pub judge: Judge,
    pub reach: Reach,
    /// The boards kept after each piece.
    pub width: usize,
}

/// A line of play.
#[derive(Clone, Copy)]
struct Node {
    field: Field,
    /// The one piece that has come up and is not yet played. Whether it is held makes no difference.
    in_hand: Option<Piece>,
    /// What the moves so far have earned, apart from the board that they leave.
    reward: f32,
    first: Option<Placement>,
}

/// A move from a node. Only those that stay in the beam are played out.
struct Branch<'a> {
    from: &'a Node,
    placement: Placement,
    in_hand: Option<Piece>,
    value: f32,
}

impl Beam {
    /// The first moves of the lines that last longest, best first. None if every move loses.
    /// It looks no deeper once `go_on` says no.
    pub fn rank(&self, field: &Field, hand: Hand, go_on: impl Fn() -> bool) -> Vec<Placement> {
        self.rank_among(field, hand, |_| true, go_on)
    }

    /// The same, of the lines whose first move `is_legal`.
    pub fn rank_among(
        &self,
        field: &Field,
        hand: Hand,
        is_legal: impl Fn(Placement) -> bool,
        go_on: impl Fn() -> bool,
    ) -> Vec<Placement> {
        let held = hand.held.filter(|_| hand.may_hold);
        let mut pieces = held.into_iter().chain(hand.queue.iter().copied());
        let mut beam =
            vec![Node { field: *field, in_hand: pieces.next(), reward: 0.0, first: None }];
        for _ in hand.queue {
            let deeper = self.deepen(&beam, pieces.next(), hand.may_hold, &is_legal);
            if deeper.is_empty() {
                break;
            }
            beam = deeper;
            if !go_on() {
                break;
            }
        }
        beam.iter().filter_map(|node| node.first).unique().collect()
    }

    fn deepen(
        &self,
        beam: &[Node],
        next: Option<Piece>,
        may_hold: bool,
        is_legal: impl Fn(Placement) -> bool,
    ) -> Vec<Node> {
        let mut branches = Vec::new();
        for from in beam {
            let swapped = (may_hold && next != from.in_hand).then_some((next, from.in_hand));
            for (piece, in_hand) in [(from.in_hand, next)].into_iter().chain(swapped) {
                let Some(piece) = piece else { continue };
                let mut placements = self.reach.placements(&from.field, piece);
                placements.retain(|&placement| from.first.is_some() || is_legal(placement));
                let branch = |(placement, score)| Branch {
                    from,
                    placement,
                    in_hand,
                    value: from.reward + score,
                };
                branches.extend(self.judge.scores(&from.field, &placements).map(branch));
            }
        }
        branches.sort_by(|a, b| b.value.total_cmp(&a.value));
        let nodes = branches.iter().map(|&Branch { from, placement, in_hand, .. }| {
            let mut field = from.field;
            let reward = from.reward + self.judge.reward(placement, field.lock(placement));
            Node { field, in_hand, reward, first: from.first.or(Some(placement)) }
        });
        nodes.unique_by(|node| (node.field, node.in_hand)).take(self.width).collect()
    }
}
