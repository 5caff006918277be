use itertools::Itertools;
use minolab_search::{Budget, Dice};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bounds::{THEOREM_6_COLORS, THEOREM_8_COLORS, theorem_3_colors};
use super::{Arena, player};
use crate::{Board, Color, Pair};

/// The most pieces that the spiteful adversary weighs for one turn.
const MOST_WEIGHED: usize = 15;

/// A strategy for naming pieces. Given fewer colours than its theorem needs, it does what it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AdversaryKind {
    /// Theorem 3's, which covers Theorem 2: only colours that can join nothing.
    #[serde(alias = "theorem2")]
    Theorem3,
    /// Theorem 6's: AB, CD, … over ten colours, again and again.
    Theorem6,
    /// Theorem 8's: the same over 26 colours.
    Theorem8,
    /// Any piece, by chance.
    Random,
    /// The piece that a greedy player would find hardest on the present board.
    Spiteful,
}

impl AdversaryKind {
    /// The width for which a theorem's adversary is made, if it is made for one.
    #[doc(hidden)]
    pub fn home_width(self) -> Option<usize> {
        match self {
            AdversaryKind::Theorem6 => Some(2),
            AdversaryKind::Theorem8 => Some(3),
            _ => None,
        }
    }

    /// The colours that a theorem's adversary needs.
    #[doc(hidden)]
    pub fn colors_needed(self, width: usize, lookahead: usize) -> Option<usize> {
        match self {
            AdversaryKind::Theorem3 => Some(theorem_3_colors(width, lookahead)),
            AdversaryKind::Theorem6 => Some(THEOREM_6_COLORS),
            AdversaryKind::Theorem8 => Some(THEOREM_8_COLORS),
            AdversaryKind::Random | AdversaryKind::Spiteful => None,
        }
    }

    /// The colours that a fixed sequence cycles through.
    pub(super) fn cycle(self, arena: Arena) -> Option<usize> {
        self.home_width().and(self.colors_needed(0, 0)).map(|needed| needed.min(arena.colors))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Adversary {
    kind: AdversaryKind,
    arena: Arena,
    pieces: Vec<Pair>,
    named: usize,
    dice: Dice,
}

impl Adversary {
    pub fn new(kind: AdversaryKind, arena: Arena, dice: Dice) -> Adversary {
        Adversary { kind, arena, pieces: Pair::all(arena.colors).collect(), named: 0, dice }
    }

    /// The piece that follows those of `queue`. Once the budget has ended, any piece will do.
    pub fn name(&mut self, board: &Board, queue: &[Pair], budget: &Budget) -> Pair {
        self.named += 1;
        if let Some(cycle) = self.kind.cycle(self.arena) {
            let color = |nth: usize| Color((nth % cycle) as u8);
            return Pair::new(color(2 * self.named - 2), color(2 * self.named - 1));
        }
        match self.kind {
            AdversaryKind::Theorem3 => {
                let bans = bans(self.arena, board, queue);
                let freest = Color::first(self.arena.colors)
                    .sorted_by_key(|c| bans[c.index()])
                    .collect_vec();
                Pair::new(freest[0], freest[1 % freest.len()])
            }
            AdversaryKind::Spiteful => {
                self.dice.shuffle(&mut self.pieces);
                let danger =
                    |&pair: &Pair| Some(player::search(board, &[pair], budget).ok()?.danger);
                let weighed = self.pieces.iter().copied().take(MOST_WEIGHED);
                weighed.max_by_key(danger).unwrap_or_default()
            }
            _ => self.dice.pick(&self.pieces),
        }
    }
}

/// The columns that have one of Theorem 3's borders on their left.
pub(super) fn borders(width: usize) -> impl Iterator<Item = usize> {
    (3..width).step_by(3)
}

/// For each colour, how many of Theorem 3's reasons forbid it in the next piece.
fn bans(arena: Arena, board: &Board, queue: &[Pair]) -> Vec<usize> {
    let mut bans = vec![0; arena.colors];
    // On one column, a piece of two colours can never make four in a row.
    if arena.width == 1 {
        return bans;
    }
    let columns = board.columns();
    let tops = columns.iter().filter_map(|column| column.last().copied());
    let shown = queue.iter().flat_map(|pair| pair.colors());
    let in_reach_across_borders = borders(arena.width).flat_map(|x| {
        let (left, right) = (&columns[x - 1], &columns[x]);
        let (lower, higher) = if left.len() < right.len() { (left, right) } else { (right, left) };
        higher[lower.len()..].iter().take(2 * arena.lookahead + 2).copied()
    });
    tops.chain(shown).chain(in_reach_across_borders).for_each(|color| bans[color.index()] += 1);
    bans
}
