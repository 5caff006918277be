//! The greatest fixed point, found on the fly.
//!
//! A pass walks depth first from the start. It takes every state that it has entered to be safe,
//! and looks for one safe reply to each piece. A state with a piece that has none is lost, for
//! good. If the start is lost the adversary wins; if a pass loses no state, the states that it
//! entered are closed under the player's replies and the player wins. Otherwise some state may
//! have been trusted wrongly, and another pass follows.
//!
//! No edges are stored, so a state costs its key and four bytes.

use minolab_input::Error;
use minolab_search::{Budget, Lease, ShardedTable, Stop, Table};

use super::certificate::{self, Certificate};
use super::key::Key;
use super::packed::Word;
use super::space::Space;
use super::status::{Mark, Status};
use super::{Rules, Side};
use crate::Pair;

/// Width × colours² measures the moves to try from a state. Past this, the meter's usual stride
/// would overrun a time limit.
const QUICK_STATE: usize = 100;
/// Pieces named between two looks at the clock. The way back from a long descent enters no state.
const PIECES_PER_CHECK: u64 = 256;

/// The outcome of a game.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Nothing if the search was stopped, or came to a board too large for a key.
    pub winner: Option<Side>,
    /// The adversary wins up to this height. If the player wins, it does from the next one on.
    pub adversary_height: usize,
    /// The most states held for one height.
    pub states: u64,
    /// Present if it was asked for, and the budget allowed it.
    pub certificate: Option<Certificate>,
    pub stop: Option<Stop>,
}

/// Solves the heights from 1 up to that of `rules`, until the player wins one. Low ceilings are
/// cheap, and keep a winning player from wandering.
pub fn solve(rules: Rules, certify: bool, budget: &Budget) -> Result<Solution, Error> {
    rules.validate()?;
    let mut solution = Solution::default();
    for height in 1..=rules.height {
        budget.note(format!("height {height}"));
        let certify = |winner| certify && (winner == Side::Player || height == rules.height);
        let rules = Rules { height, ..rules };
        let level = Space::<u64, 2, 1>::new(rules)
            .map(|space| solve_height(&space, certify, budget))
            .or_else(|| Some(solve_height(&Space::<u64, 5, 2>::new(rules)?, certify, budget)))
            .or_else(|| Some(solve_height(&Space::<u128, 5, 4>::new(rules)?, certify, budget)));
        let Some(level) = level else { return Ok(Solution { winner: None, ..solution }) };
        let lost = level.winner == Some(Side::Adversary);
        let adversary_height = if lost { height } else { height - 1 };
        solution =
            Solution { adversary_height, states: solution.states.max(level.states), ..level };
        if !lost {
            break;
        }
    }
    Ok(solution)
}

fn solve_height<W: Word, const P: usize, const N: usize>(
    space: &Space<W, P, N>,
    certify: impl Fn(Side) -> bool,
    budget: &Budget,
) -> Solution {
    let mut solver = Solver {
        space,
        budget,
        marks: ShardedTable::new(|| Table::new(budget)),
        pass: 0,
        stack: Vec::new(),
        pieces: Vec::new(),
        replies: Vec::new(),
        stack_lease: budget.lease(),
    };
    let winner = solver.run();
    let certificate = winner
        .ok()
        .filter(|&winner| certify(winner))
        .map(|winner| certificate::extract(space, winner, |key| solver.status(key), budget));
    let (certificate, stop) = match certificate.transpose() {
        Ok(certificate) => (certificate, winner.err()),
        Err(stop) => (None, Some(stop)),
    };
    let states = solver.marks.count() as u64;
    Solution { winner: winner.ok(), adversary_height: 0, states, certificate, stop }
}

/// A state being searched. Its untried pieces and replies top the solver's two shared stacks.
struct Frame<const N: usize> {
    key: Key<N>,
    /// The piece that needs a safe reply, if one does.
    piece: Option<Pair>,
    pieces_from: usize,
    replies_from: usize,
}

struct Solver<'a, W, const P: usize, const N: usize> {
    space: &'a Space<W, P, N>,
    budget: &'a Budget,
    marks: ShardedTable<'a, Key<N>, Mark>,
    pass: u32,
    stack: Vec<Frame<N>>,
    /// Each with a rank; the next to try is last.
    pieces: Vec<(u32, Pair)>,
    replies: Vec<(u32, Key<N>)>,
    stack_lease: Lease<'a>,
}

impl<W: Word, const P: usize, const N: usize> Solver<'_, W, P, N> {
    fn run(&mut self) -> Result<Side, Stop> {
        loop {
            self.pass += 1;
            let lost_any = self.walk()?;
            if self.status(self.space.start()) != Status::Trusted {
                return Ok(Side::Adversary);
            } else if !lost_any {
                return Ok(Side::Player);
            }
        }
    }

    #[inline]
    fn status(&mut self, key: Key<N>) -> Status {
        self.marks.shard(&key).get(&key).map_or(Status::Unvisited, |mark| mark.status(self.pass))
    }

    /// One pass. Says whether it lost any state.
    fn walk(&mut self) -> Result<bool, Stop> {
        let mut meter = self.budget.meter();
        let (mut lost_any, mut named) = (false, 0u64);
        let Rules { width, colors, .. } = self.space.rules;
        let is_slow = width * colors * colors > QUICK_STATE;
        meter.flush()?;
        self.enter(self.space.start())?;
        while let Some(&Frame { key, piece, pieces_from, replies_from }) = self.stack.last() {
            match (piece, self.replies[replies_from..].last()) {
                (None, _) if self.pieces.len() == pieces_from => {
                    self.stack.truncate(self.stack.len() - 1)
                }
                (None, _) => {
                    named += 1;
                    if named.is_multiple_of(PIECES_PER_CHECK) {
                        self.budget.check()?;
                    }
                    self.name_next_piece(key);
                }
                (Some(_), Some(&(_, reply))) => match self.status(reply) {
                    Status::Unvisited => {
                        meter.tick()?;
                        if is_slow {
                            meter.flush()?;
                        }
                        self.enter(reply)?;
                    }
                    Status::Trusted => {
                        self.replies.truncate(replies_from);
                        self.await_reply(None);
                    }
                    Status::Lost(_) => self.replies.truncate(self.replies.len() - 1),
                },
                (Some(piece), None) => {
                    self.marks.shard(&key).set(key, Mark::lost(piece))?;
                    self.pieces.truncate(pieces_from);
                    self.stack.pop();
                    lost_any = true;
                }
            }
        }
        Ok(lost_any)
    }

    fn enter(&mut self, key: Key<N>) -> Result<(), Stop> {
        self.marks.shard(&key).set(key, Mark(self.pass))?;
        let (pieces_from, replies_from) = (self.pieces.len(), self.replies.len());
        self.stack.push(Frame { key, piece: None, pieces_from, replies_from });
        let state = self.space.decode(key);
        // A piece ranks by the danger that it leaves to a greedy player.
        let greedy = |board, &pair| Some(self.space.safest(&board, pair)?.1);
        let board = state.queue.pairs().iter().try_fold(state.board, greedy);
        for piece in self.space.distinct_pieces(&state) {
            let safest = board.and_then(|board| self.space.safest(&board, piece));
            self.pieces.push((safest.map_or(u32::MAX, |(danger, _)| danger), piece));
        }
        self.pieces[pieces_from..].sort_unstable();

        let bytes =
            size_of_val(&*self.stack) + size_of_val(&*self.pieces) + size_of_val(&*self.replies);
        // Twice what is used covers the spare capacity.
        self.stack_lease.reserve(2 * bytes)
    }

    /// Lists the replies to the next piece, unless one of them is already trusted.
    fn name_next_piece(&mut self, key: Key<N>) {
        let Some((_, piece)) = self.pieces.pop() else { return };
        let from = self.replies.len();
        self.space.replies(&self.space.decode(key), piece, |_, board, reply| {
            self.replies.push((self.space.well.danger(board), reply));
        });
        let mut kept = from;
        for index in from..self.replies.len() {
            let (danger, reply) = self.replies[index];
            match self.marks.shard(&reply).get(&reply).map(|mark| mark.status(self.pass)) {
                Some(Status::Trusted) => return self.replies.truncate(from),
                Some(Status::Lost(_)) => continue,
                // One that outlived an earlier pass is likelier to be safe, and costs no memory.
                Some(Status::Unvisited) => self.replies[kept] = (danger, reply),
                None => self.replies[kept] = (danger + u32::MAX / 2, reply),
            }
            kept += 1;
        }
        self.replies.truncate(kept);
        self.replies[from..].sort_unstable_by(|a, b| b.cmp(a));
        self.await_reply(Some(piece));
    }

    fn await_reply(&mut self, piece: Option<Pair>) {
        if let Some(frame) = self.stack.last_mut() {
            frame.piece = piece;
        }
    }
}
