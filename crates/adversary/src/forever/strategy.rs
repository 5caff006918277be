//! A small strategy out of all the safe positions.

use itertools::Itertools;
use minolab_search::{Budget, Lease, Stop};
use minolab_tetris::Piece;

use super::family::{Family, Link};
use super::safety::Safety;
use crate::line::{Step, spell_play};
use crate::situations::{Deal, Situations};
use crate::{Claim, Game, Proof, ProofBoard};

/// The pieces in the game that is shown as an example.
const SAMPLE_PIECES: usize = 21;
/// What a board of the family takes here, besides a bit for each situation.
const BYTES_PER_BOARD: usize = 56;
/// What a board of the strategy takes, with its plays and its text.
const BYTES_PER_USED_BOARD: usize = 600;
/// What a position takes in the certificate and the checker, until its board has one for each byte
/// of its bits. Marks then take the place of a list, and grow no more.
const BYTES_PER_POSITION: usize = 8;
/// What it takes in the list of work.
const BYTES_PER_WAITING_POSITION: usize = 8;

/// The player's answer to a deal.
#[derive(Clone, Copy)]
struct Answer {
    piece: Option<Piece>,
    to: Link,
    /// As the board of `to` is stored.
    situation: u32,
}

/// The safe positions of a family.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub family: &'a Family<'a>,
    pub situations: &'a Situations<'a>,
    pub safety: &'a Safety<'a>,
}

/// The positions that one strategy reaches.
struct Reached<'a> {
    words: usize,
    bits: Vec<u64>,
    plays: Vec<Vec<(Piece, Link)>>,
    memory: Lease<'a>,
}

impl Reached<'_> {
    fn has(&self, board: usize, situation: u32) -> bool {
        self.bits[board * self.words + situation as usize / 64] >> (situation % 64) & 1 == 1
    }

    fn add(&mut self, board: usize, situation: u32) {
        self.bits[board * self.words + situation as usize / 64] |= 1 << (situation % 64);
    }

    fn situations(&self, board: usize) -> Vec<u32> {
        members(&self.bits[board * self.words..][..self.words])
    }

    /// The situations that are reached on any board.
    fn all_situations(&self) -> Vec<u32> {
        let mut union = vec![0; self.words];
        for row in self.bits.chunks_exact(self.words) {
            union.iter_mut().zip(row).for_each(|(all, word)| *all |= word);
        }
        members(&union)
    }
}

fn members(bit_set: &[u64]) -> Vec<u32> {
    let set = |(&word, first): (&u64, u32)| {
        (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit)
    };
    bit_set.iter().zip((0..).step_by(64)).filter(|(word, _)| **word != 0).flat_map(set).collect()
}

impl Region<'_> {
    /// Calls `visit` with each answer that stays safe.
    #[inline]
    fn answers(self, board: usize, deal: &Deal, mut visit: impl FnMut(Answer)) {
        let stay = [Link::new(board, false)];
        for choice in deal.choices() {
            for &to in choice.piece.map_or(&stay[..], |piece| self.family.links(board, piece)) {
                if self.safety.holds(to, choice.next) {
                    let situation = self.situations.seen(choice.next, to.flipped());
                    visit(Answer { piece: choice.piece, to, situation });
                }
            }
        }
    }

    /// Plays every game at once. An answer goes to a position that is already reached if it can,
    /// and else to the board that is safe in the most situations, so that games soon meet.
    fn explore(self, budget: &Budget) -> Result<Reached<'_>, Stop> {
        let (boards, words) = (self.family.len(), self.situations.count().div_ceil(64));
        let mut bytes = boards * (8 * words + BYTES_PER_BOARD);
        let (mut memory, mut meter) = (budget.lease(), budget.meter());
        memory.resize(bytes)?;
        let plays = vec![Vec::new(); boards];
        let mut reached = Reached { words, bits: vec![0; boards * words], plays, memory };
        let appeal = (0..boards).map(|board| self.safety.count(board)).collect_vec();
        let (mut waiting, mut todo) = (vec![Vec::new(); boards], vec![0]);
        let mut counts = vec![0; boards];
        waiting[0].push(0);
        bytes += BYTES_PER_WAITING_POSITION;
        reached.add(0, 0);
        while let Some(board) = todo.pop() {
            for situation in std::mem::take(&mut waiting[board]) {
                for deal in self.situations.deals(situation) {
                    let mut best = None;
                    self.answers(board, deal, |answer| {
                        let to = answer.to.board();
                        let rank = (reached.has(to, answer.situation), appeal[to]);
                        if best.is_none_or(|(most, _)| rank > most) {
                            best = Some((rank, answer));
                        }
                    });
                    let ((is_old, _), answer) = best.expect("a safe position has an answer");
                    let play = answer.piece.map(|piece| (piece, answer.to));
                    let plays = &mut reached.plays[board];
                    plays.extend(play.filter(|play| !plays.contains(play)));
                    if is_old {
                        continue;
                    }
                    let to = answer.to.board();
                    reached.add(to, answer.situation);
                    todo.extend(waiting[to].is_empty().then_some(to));
                    waiting[to].push(answer.situation);
                    counts[to] += 1;
                    bytes += BYTES_PER_WAITING_POSITION
                        + usize::from(counts[to] <= 8 * words) * BYTES_PER_POSITION
                        + usize::from(counts[to] == 1) * BYTES_PER_USED_BOARD;
                }
                bytes -= BYTES_PER_WAITING_POSITION;
                reached.memory.reserve(bytes)?;
                meter.tick()?;
            }
        }
        Ok(reached)
    }

    pub fn proof(self, game: &Game, budget: &Budget) -> Result<Proof, Stop> {
        let (reached, family) = (self.explore(budget)?, self.family);
        let used = reached.all_situations().into_iter();
        let (mut proof, places) =
            self.situations.proof(Claim::Forever, family.moves.mirror, used, game);
        for (board, &field) in family.fields.iter().enumerate() {
            let situations = reached.situations(board);
            if situations.is_empty() {
                continue;
            }
            let spell = |&(piece, to): &(Piece, Link)| spell_play(self.step(board, piece, to));
            let plays = reached.plays[board].iter().map(spell).sorted().join(" ");
            let rows = family.moves.spell(field);
            let listed = situations.iter().map(|&at| places[at as usize]).collect();
            proof
                .boards
                .push(ProofBoard { rows, plays, ..ProofBoard::default() }.in_situations(listed));
            budget.meter().tick().and_then(|()| budget.check())?;
        }
        Ok(proof)
    }

    fn step(self, board: usize, piece: Piece, to: Link) -> Step {
        let Family { moves, fields, .. } = self.family;
        let mut successors = moves.after(fields[board], piece);
        let successor = successors.find(|successor| self.family.find(successor) == Some(to));
        Step { piece, successor: successor.expect("a link is a placement") }
    }

    /// The start of a game in which the adversary heads for the boards with the least safety.
    pub fn sample(self) -> Vec<Step> {
        let (mut board, mut situation, mut steps) = (0, 0, Vec::new());
        let ease = |answer: &Answer| self.safety.count(answer.to.board());
        while steps.len() < SAMPLE_PIECES {
            let best = |deal| {
                let mut answers = Vec::new();
                self.answers(board, deal, |answer| answers.push(answer));
                answers.into_iter().max_by_key(ease)
            };
            let answers = self.situations.deals(situation).iter().filter_map(best);
            let answer = answers.min_by_key(ease).expect("a safe position has an answer");
            steps.extend(answer.piece.map(|piece| self.step(board, piece, answer.to)));
            (board, situation) = (answer.to.board(), answer.situation);
        }
        steps
    }
}
