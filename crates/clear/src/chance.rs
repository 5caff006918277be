//! The success rate of a player who sees only the next few pieces and plays optimally: an
//! expectimax.
//!
//! Every queue of the pattern is equally likely, and the player knows the pattern. A position's
//! value is how many of the queues still possible optimal play wins from there. Counting queues in
//! place of probabilities keeps it exact.

use ethnum::U256;
use minolab_input::Error;
use minolab_search::{Budget, Checked, Stop, Table};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, Play};

use crate::automaton::NodeId;
use crate::boards::Boards;
use crate::checker::WRONG;
use crate::wins::Graph;
use crate::{Problem, Queues};

/// The most pieces in view.
pub const WIDEST_VIEW: usize = 20;
/// The memory of an opening and of its entry in the report.
const OPENING_BYTES: usize = 512;

/// What the player can see at the start, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub seen: Vec<Piece>,
    /// How many queues begin with `seen`, and how many of them optimal play wins.
    pub queues: u64,
    pub won: u64,
    pub best: Option<Checked<Play>>,
}

/// How many pieces are in view: the previews, the falling piece, and the held one.
pub fn view(problem: &Problem, queues: &Queues, previews: usize) -> Result<usize, Error> {
    let view = previews.saturating_add(1 + usize::from(problem.hold)).min(queues.horizon());
    if view > WIDEST_VIEW {
        return Err(Error::new(format!(
            "{view} pieces in view are past the limit of {WIDEST_VIEW}"
        )));
    }
    Ok(view)
}

/// An opening for each distinct prefix of `view` pieces, in order. If the budget ends the search,
/// those that were finished.
pub fn openings(
    problem: &Problem,
    queues: &Queues,
    view: usize,
    budget: &Budget,
) -> (Vec<Opening>, Option<Stop>) {
    let search = if problem.rows <= 6 { search::<u64> } else { search::<U256> };
    let mut found = Vec::new();
    let stop = search(problem, queues, view, budget, &mut found).err();
    (found, stop)
}

/// The pieces in view, the first in the lowest three bits, each as its number plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct View(u64);

impl View {
    fn pieces(self) -> impl Iterator<Item = Piece> {
        std::iter::successors(Some(self.0), |bits| Some(bits >> 3))
            .map_while(|bits| Piece::ALL.get(((bits & 7) as usize).checked_sub(1)?).copied())
    }

    fn with(self, piece: Piece) -> View {
        View(self.0 | (piece as u64 + 1) << (64 - self.0.leading_zeros()).next_multiple_of(3))
    }

    /// Each piece that may be played, and the view without it.
    fn choices(self, hold: bool) -> impl Iterator<Item = (Piece, View)> {
        let rests = [View(self.0 >> 3), View(self.0 >> 6 << 3 | self.0 & 7)];
        self.pieces().zip(rests).take(1 + usize::from(hold && self.0 & 7 != self.0 >> 3 & 7))
    }

    /// With hold it does not matter which of the first two is the held one.
    fn sorted(self, hold: bool) -> View {
        let (first, second) = (self.0 & 7, self.0 >> 3 & 7);
        if hold && first < second { View(self.0 & !63 | first << 3 | second) } else { self }
    }
}

/// A piece played, and the state and the view after it.
#[derive(Clone, Copy)]
struct Move {
    piece: Piece,
    next: u32,
    rest: View,
}

struct Player<'a, R> {
    boards: Boards<'a, R>,
    queues: &'a Queues,
    hold: bool,
    /// The plays that are left when the last piece which can matter is in view.
    plays_when_all_seen: usize,
    memo: Table<'a, (u32, NodeId, View), u32>,
}

fn search<R: Rows>(
    problem: &Problem,
    queues: &Queues,
    view: usize,
    budget: &Budget,
    found: &mut Vec<Opening>,
) -> Result<(), Stop> {
    let mut player = Player::<R> {
        boards: Boards::new(problem, budget),
        queues,
        hold: problem.hold,
        plays_when_all_seen: problem.pieces.saturating_sub(queues.horizon() - view),
        memo: Table::new(budget),
    };
    let (mut todo, mut lease) = (vec![(View(0), queues.root)], budget.lease());
    let mut checker = problem.checker();
    budget.begin("playing each opening", queues.total());
    while let Some((seen, node)) = todo.pop() {
        if seen.pieces().count() < view {
            todo.extend(
                queues.node(node).edges.iter().rev().map(|edge| (seen.with(edge.piece), edge.to)),
            );
            continue;
        }
        let (mut won, mut best) = (queues.node(node).total as u32, None);
        if problem.pieces > 0 {
            let first;
            (won, first) = player.best(0, seen, node, problem.pieces)?;
            if let Some(first) = first {
                let (queue, plays) = player.winning_line(first, seen, node, problem.pieces)?;
                best = checker.perfect_clear(&queue, plays).expect(WRONG).into_first();
            }
        }
        found.push(Opening {
            seen: seen.pieces().collect(),
            queues: queues.node(node).total,
            won: won.into(),
            best,
        });
        lease.resize(OPENING_BYTES * found.len())?;
        budget.advance(queues.node(node).total);
    }
    Ok(())
}

impl<R: Rows> Player<'_, R> {
    /// The max node: the most queues that one play can win, and a play that wins them.
    fn best(
        &mut self,
        state: u32,
        seen: View,
        node: NodeId,
        plays_left: usize,
    ) -> Result<(u32, Option<Move>), Stop> {
        let (all, mut best) = (self.queues.node(node).total as u32, (0, None));
        for (piece, rest) in seen.choices(self.hold) {
            let mut cursor = self.boards.plays(state, piece)?;
            while let Some(next) = self.boards.next(state, &mut cursor) {
                let won = if plays_left == 1 {
                    all
                } else {
                    self.reveal(next, rest, node, plays_left - 1, best.0)?
                };
                if won > best.0 {
                    best = (won, Some(Move { piece, next, rest }));
                }
                if won == all {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// A witness for the checker: a queue that optimal play wins after the move `first`, and the
    /// plays that win it.
    fn winning_line(
        &mut self,
        first: Move,
        seen: View,
        mut node: NodeId,
        pieces: usize,
    ) -> Result<(Vec<Piece>, Vec<Play>), Stop> {
        let (mut queue, mut plays) = (Vec::from_iter(seen.pieces()), Vec::new());
        let (mut state, mut chosen) = (0, Some(first));
        for plays_left in (0..pieces).rev() {
            let Move { piece, next, rest: mut seen } = chosen.expect(WRONG);
            plays.push(self.boards.play(state, piece, next));
            state = next;
            if plays_left == 0 {
                break;
            }
            let is_seen = plays_left < self.plays_when_all_seen;
            for edge in self.queues.node(node).edges.iter().filter(|_| !is_seen) {
                if self.value(state, seen.with(edge.piece), edge.to, plays_left)? > 0 {
                    (seen, node) = (seen.with(edge.piece), edge.to);
                    queue.push(edge.piece);
                    break;
                }
            }
            chosen = self.best(state, seen, node, plays_left)?.1;
        }
        Ok((queue, plays))
    }

    /// The chance node: the queues won, summed over the next piece to come into view. Once the sum
    /// cannot exceed `to_beat`, it returns an upper bound that is at most `to_beat`.
    fn reveal(
        &mut self,
        state: u32,
        seen: View,
        node: NodeId,
        plays_left: usize,
        to_beat: u32,
    ) -> Result<u32, Stop> {
        if plays_left < self.plays_when_all_seen {
            return self.value(state, seen, node, plays_left);
        }
        let mut at_most = self.queues.node(node).total as u32;
        for edge in &self.queues.node(node).edges {
            if at_most > to_beat {
                at_most -= self.queues.node(edge.to).total as u32
                    - self.value(state, seen.with(edge.piece), edge.to, plays_left)?;
            }
        }
        Ok(at_most)
    }

    fn value(
        &mut self,
        state: u32,
        seen: View,
        node: NodeId,
        plays_left: usize,
    ) -> Result<u32, Stop> {
        let key = (state, node, seen.sorted(self.hold));
        if let Some(won) = self.memo.get(&key) {
            return Ok(won);
        }
        let won = self.best(state, seen, node, plays_left)?.0;
        self.memo.set(key, won)?;
        Ok(won)
    }
}
