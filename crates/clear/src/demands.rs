//! Conditions on how a build is played: which clears and spins it must make, and may.

use ethnum::U256;
use hashbrown::HashMap;
use minolab_search::Stop;
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, TSpin};

use crate::tiling::{Effect, Orders};
use crate::wins::Graph;
use crate::{Drop, Reach, SplitPlacement};

/// A T-spin that clears at least so many lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpinGoal {
    pub lines: usize,
    pub minis_count: bool,
}

impl SpinGoal {
    fn is_met(self, spin: Option<TSpin>, lines: usize) -> bool {
        lines >= self.lines && spin.is_some_and(|spin| self.minis_count || !spin.is_mini)
    }
}

/// What the clears of a build must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    /// Each clear has at least so many lines, or with `or_perfect` empties the board.
    Lines { least: usize, or_perfect: bool },
    /// Some clear has four lines.
    Tetris,
    /// The last play clears four lines.
    TetrisEnd,
    /// Some clear is this spin, and the first so many clears are all spins or tetrises.
    Spin { goal: SpinGoal, starting_b2b: u8 },
    /// Only spins and tetrises clear.
    BackToBack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demands {
    pub mode: Mode,
    /// A spin that every T must make.
    pub every_t: Option<SpinGoal>,
    /// So many last pieces may be steered, whatever the drop.
    pub last_soft: usize,
    pub most_soft_drops: Option<u8>,
    pub most_clears: Option<u8>,
}

/// What has happened so far, as far as the demands ask.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tally {
    played: u32,
    soft_drops: u8,
    clears: u8,
    b2b: u8,
    is_met: bool,
}

const END_OF_LIST: u32 = u32::MAX;

/// The orders of a tiling that keep the demands. `orders` must allow steering every piece.
pub(crate) struct Judge<'a, 'b> {
    orders: &'a mut Orders<'b, U256>,
    reach: &'a Reach,
    demands: Demands,
    tallies: Vec<Tally>,
    numbers: HashMap<Tally, u32>,
    lists: Vec<u32>,
    listed: HashMap<(u32, Piece), u32>,
}

impl<'a, 'b> Judge<'a, 'b> {
    pub fn new(orders: &'a mut Orders<'b, U256>, reach: &'a Reach, demands: Demands) -> Self {
        let (numbers, lists, listed) = Default::default();
        Judge { orders, reach, demands, tallies: vec![Tally::default()], numbers, lists, listed }
    }

    /// The parts in the order of a way through these states.
    pub fn order(&self, states: impl IntoIterator<Item = u32>) -> Vec<SplitPlacement> {
        let played = states.into_iter().map(|state| self.tallies[state as usize].played);
        self.orders.plays_of(played).0
    }

    /// The tally after a play, unless the play breaks a demand.
    fn after(
        &self,
        mut tally: Tally,
        part: SplitPlacement,
        effect: &Effect<U256>,
        is_last: bool,
        may_steer: bool,
    ) -> Option<Tally> {
        let Demands { mode, every_t, most_soft_drops, most_clears, .. } = self.demands;
        let (is_t, lines) = (part.piece == Piece::T, effect.lines);
        // A straight drop ends with no turn.
        let can_spin = may_steer || self.reach.drop.steers(part.piece);
        let spin = || can_spin.then(|| self.reach.spin(effect.board, part, effect.corner))?;
        let is_allowed = match every_t {
            _ if may_steer => true,
            Some(goal) if is_t => goal.is_met(spin(), lines),
            _ => effect.is_straight || self.reach.drop.steers(part.piece),
        };
        tally.soft_drops += u8::from(most_soft_drops.is_some() && !effect.is_straight);
        tally.clears += u8::from(most_clears.is_some() && lines > 0);
        let is_within = |count, most: Option<u8>| most.is_none_or(|most| count <= most);
        if !(is_allowed
            && is_within(tally.soft_drops, most_soft_drops)
            && is_within(tally.clears, most_clears))
        {
            return None;
        }
        let keeps_mode = match mode {
            Mode::Normal => true,
            Mode::Lines { least, or_perfect } => {
                lines == 0 || lines >= least || (or_perfect && effect.empties_board)
            }
            Mode::BackToBack => lines == 0 || lines == 4 || spin().is_some(),
            Mode::TetrisEnd => !is_last || lines == 4,
            Mode::Tetris => {
                tally.is_met |= lines == 4;
                !is_last || tally.is_met
            }
            Mode::Spin { goal, starting_b2b } => {
                let spin = if lines > 0 { spin() } else { None };
                let (is_hard, is_owed) = (spin.is_some() || lines == 4, tally.b2b < starting_b2b);
                tally.b2b += u8::from(is_hard && is_owed);
                tally.is_met |= goal.is_met(spin, lines);
                (lines == 0 || is_hard || !is_owed)
                    && (!is_last || (tally.is_met && tally.b2b == starting_b2b))
            }
        };
        keeps_mode.then_some(tally)
    }
}

impl Graph for Judge<'_, '_> {
    fn plays(&mut self, state: u32, piece: Piece) -> Result<u32, Stop> {
        if let Some(&list) = self.listed.get(&(state, piece)) {
            return Ok(list);
        }
        let (list, tally) = (self.lists.len() as u32, self.tallies[state as usize]);
        let left = self.orders.len() - tally.played.count_ones() as usize;
        for index in u64::from(self.orders.plays(tally.played, piece)?).bits() {
            let (part, effect) =
                (self.orders.parts()[index], self.orders.effect(tally.played, index));
            let played = Tally { played: tally.played | 1 << index, ..tally };
            if let Some(next) =
                self.after(played, part, &effect, left == 1, left <= self.demands.last_soft)
            {
                self.lists.push(*self.numbers.entry(next).or_insert_with(|| {
                    self.tallies.push(next);
                    self.tallies.len() as u32 - 1
                }));
            }
        }
        self.lists.push(END_OF_LIST);
        self.listed.insert((state, piece), list);
        Ok(list)
    }

    fn next(&self, _: u32, cursor: &mut u32) -> Option<u32> {
        let state = Some(self.lists[*cursor as usize]).filter(|&state| state != END_OF_LIST)?;
        *cursor += 1;
        Some(state)
    }
}

impl Demands {
    /// The drop that the parts' orders are worked out with, before these demands narrow it.
    pub(crate) fn widest_drop(self, drop: Drop) -> Drop {
        if self.last_soft > 0 { Drop::Soft } else { drop }
    }
}
