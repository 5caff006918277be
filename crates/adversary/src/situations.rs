//! All of a position but its board, as an automaton that is built once.
//!
//! A *situation* is the held piece, the pieces in view and what the dealer has left, at a moment
//! when the adversary is to name a piece. Each piece that it may name is a [`Deal`], which leaves
//! the player one or two [`Choice`]s.

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_search::{Budget, Lease, Stop};
use minolab_tetris::Piece;

use crate::{Claim, DealerRule, Game, Proof};

/// What a situation and its deals take, with the index that finds it.
const BYTES_EACH: usize = 400;

/// One answer to a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The piece to place. None is placed while the view fills, or by the first hold.
    pub piece: Option<Piece>,
    pub next: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Deal {
    pub piece: Piece,
    /// A lone choice stands twice.
    pub both: [Choice; 2],
}

impl Deal {
    pub fn choices(&self) -> &[Choice] {
        &self.both[..if self.both[0] == self.both[1] { 1 } else { 2 }]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Situation {
    held: Option<Piece>,
    /// The box was just filled for the first time, so the next piece must be played.
    must_play: bool,
    queue: [Option<Piece>; 7],
    /// A bit for each piece that has been dealt in this round of the bag or the cycle.
    gone: u8,
}

impl Situation {
    fn in_view(self) -> usize {
        self.queue.iter().flatten().count()
    }

    fn left(self, game: &Game) -> impl Iterator<Item = Piece> {
        game.set.iter().copied().filter(move |&piece| self.gone >> piece as u8 & 1 == 0)
    }

    fn mirrored(self) -> Situation {
        let is_gone = |piece: &Piece| self.gone >> *piece as u8 & 1 == 1;
        Situation {
            held: self.held.map(Piece::mirrored),
            queue: self.queue.map(|piece| piece.map(Piece::mirrored)),
            gone: Piece::ALL.into_iter().filter(is_gone).map(|p| 1 << p.mirrored() as u8).sum(),
            ..self
        }
    }

    /// What may be placed once `piece` is named, and the situation that follows.
    fn after(mut self, piece: Piece, game: &Game, preview: usize) -> [(Option<Piece>, Self); 2] {
        if game.rules.dealer != DealerRule::Any {
            self.gone |= 1 << piece as u8;
            if self.gone.count_ones() as usize == game.set.len() {
                self.gone = 0;
            }
        }
        let in_view = self.in_view();
        self.queue[in_view] = Some(piece);
        if in_view < preview {
            return [(None, self); 2];
        }
        let (falling, may_hold) = (self.queue[0].take(), game.rules.hold && !self.must_play);
        self.queue.rotate_left(1);
        let played = (falling, Situation { must_play: false, ..self });
        let swapped = Situation { held: falling, must_play: self.held.is_none(), ..self };
        [played, if may_hold { (self.held, swapped) } else { played }]
    }
}

/// Every situation of a game, numbered from the start, which is 0.
pub struct Situations<'a> {
    preview: usize,
    all: Vec<Situation>,
    deals: Vec<Deal>,
    /// Where each situation's deals begin, and then where the last one's end.
    starts: Vec<u32>,
    /// Each situation's mirror image. Empty if the dealer has no symmetry.
    mirrors: Vec<u32>,
    _memory: Lease<'a>,
}

impl<'a> Situations<'a> {
    /// The situations of a player who looks at `preview` of the pieces in view.
    pub fn new(game: &Game, preview: usize, budget: &'a Budget) -> Result<Situations<'a>, Stop> {
        let (mut all, mut deals, mut starts) = (vec![Situation::default()], Vec::new(), vec![0]);
        let mut numbers: HashMap<Situation, u32> = HashMap::from([(Situation::default(), 0)]);
        let (mut memory, mut meter) = (budget.lease(), budget.meter());
        let most = if game.rules.dealer == DealerRule::Cycle { 1 } else { game.set.len() };
        while let Some(&now) = all.get(starts.len() - 1) {
            memory.reserve(all.len() * BYTES_EACH)?;
            meter.tick()?;
            for piece in now.left(game).take(most) {
                let both = now.after(piece, game, preview).map(|(piece, next)| {
                    let next = *numbers.entry(next).or_insert_with(|| {
                        all.push(next);
                        all.len() as u32 - 1
                    });
                    Choice { piece, next }
                });
                deals.push(Deal { piece, both });
            }
            starts.push(deals.len() as u32);
        }
        let mirrored = all.iter().filter(|_| is_symmetric(game));
        let mirrors = mirrored.map(|situation| numbers[&situation.mirrored()]).collect();
        Ok(Situations { preview, all, deals, starts, mirrors, _memory: memory })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub fn deals(&self, situation: u32) -> &[Deal] {
        let at = situation as usize;
        &self.deals[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// The situation as it is on a board that may have been flipped.
    #[inline]
    pub fn seen(&self, situation: u32, flipped: bool) -> u32 {
        if flipped { self.mirrors[situation as usize] } else { situation }
    }

    /// All, in an order in which a choice that places nothing leads to an earlier one.
    pub fn last_first(&self) -> Vec<u32> {
        let stage = |at: &u32| (self.all[*at as usize].in_view(), self.all[*at as usize].must_play);
        (0..self.count() as u32).sorted_by_key(stage).rev().collect()
    }

    /// A proof with no boards yet, which lists the situations that are `used`, and the place in that
    /// list of each of them.
    pub fn proof(
        &self,
        claim: Claim,
        mirror: bool,
        used: impl Iterator<Item = u32>,
        game: &Game,
    ) -> (Proof, Vec<u32>) {
        let (mut is_used, mut places) = (vec![false; self.count()], Vec::new());
        used.for_each(|at| is_used[at as usize] = true);
        let mut situations = Vec::new();
        for (at, is_used) in (0..).zip(is_used) {
            places.push(situations.len() as u32);
            situations.extend(is_used.then(|| self.spell(at, game)));
        }
        (Proof { claim, preview: self.preview, mirror, situations, boards: Vec::new() }, places)
    }

    fn spell(&self, situation: u32, game: &Game) -> String {
        let now = self.all[situation as usize];
        let (held, mark) = (now.held.iter().format(""), if now.must_play { "!" } else { "" });
        format!(
            "{held}{mark}:{}:{}",
            now.queue.iter().flatten().format(""),
            now.left(game).join("")
        )
    }
}

/// Whether the mirror image of each sequence that the dealer allows is one too.
pub fn is_symmetric(game: &Game) -> bool {
    game.set.iter().all(|&piece| match game.rules.dealer {
        DealerRule::Cycle => piece.mirrored() == piece,
        DealerRule::Any | DealerRule::Bag => game.set.contains(&piece.mirrored()),
    })
}
