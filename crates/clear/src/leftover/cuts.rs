//! Every perfect clear of the empty board, cut in two: a setup, and the rest.
//!
//! A setup's solutions are the rests of its cuts. So the board is tiled once, for all setups
//! together, and a setup that has no solution is never met.

use ethnum::U256;
use hashbrown::HashMap;
use itertools::Itertools;
use minolab_search::{Budget, Lease, Stop, heap_bytes};
use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::{Choice, Question};
use crate::per_thread::PerThread;
use crate::tiling::{Cursor, Orders, Step, Tiler, Viable};
use crate::{Bag, SplitPlacement};

/// Parts tried between two checks of the budget.
const FUEL: u64 = 2048;
/// Those of four lines.
const MOST_PARTS: usize = 10;

/// Sorted, so that the cuts of one setup stand together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut {
    pub choice: u16,
    /// The board that the setup leaves, once its rows have cleared.
    pub board: u64,
    tiling: u32,
    /// A bit for each part of the tiling that belongs to the setup.
    setup: u16,
}

pub(super) struct Cuts<'a> {
    cuts: Vec<Cut>,
    /// The tilings end to end.
    parts: Vec<SplitPlacement>,
    pieces: usize,
    lease: Lease<'a>,
}

impl<'a> Cuts<'a> {
    pub fn find(question: &Question, choices: &[Choice], budget: &'a Budget) -> Result<Self, Stop> {
        let (empty, tiler) = (question.empty, question.empty.tiler());
        // For each bag that fills the board, the choices whose next queues can deal the rest.
        let mut bags: HashMap<Bag, Vec<(Bag, u16)>> = HashMap::new();
        for (index, choice) in (0..).zip(choices) {
            for rest in choice.queues.playable_bags(empty.pieces - choice.pieces.len()) {
                bags.entry(rest.plus(choice.pieces)).or_default().push((choice.pieces, index));
            }
        }
        let wanted = bags.into_iter().sorted().map(|(bag, choices)| (bag, Wanted::of(choices)));
        let wanted = wanted.collect_vec();
        let starts = wanted.iter().flat_map(|(bag, wanted)| {
            tiler.cursors(*bag).into_iter().map(move |cursor| (cursor, wanted))
        });
        let starts = starts.collect_vec();
        budget.begin("tiling the board", starts.len() as u64);
        let workers =
            PerThread::new(|| (Orders::new(&empty.reach, 0u64, false), Viable::new(budget)));
        let search = |(cursor, wanted)| {
            let (orders, viable) = &mut *workers.mine();
            let mut found = Cuts::new(empty.pieces, budget);
            found.follow(cursor, &tiler, viable, budget, &mut |parts, found| {
                orders.load(parts);
                let is_allowed = |board: u64| {
                    question.exclude.holes(U256::from(board), empty.rows) == U256::ZERO
                };
                found.cut(orders, wanted, &is_allowed);
            })?;
            budget.advance(1);
            Ok(found)
        };
        let each: Vec<Cuts> = starts.into_par_iter().map(search).collect::<Result<_, Stop>>()?;
        drop(workers);
        let mut all = Cuts::new(empty.pieces, budget);
        let (cuts, parts) = each
            .iter()
            .fold((0, 0), |(cuts, parts), some| (cuts + some.cuts.len(), parts + some.parts.len()));
        all.lease.resize(cuts * size_of::<Cut>() + parts * size_of::<SplitPlacement>())?;
        all.cuts.reserve_exact(cuts);
        all.parts.reserve_exact(parts);
        for some in each {
            let first = all.tilings();
            all.cuts.extend(some.cuts.iter().map(|&cut| Cut { tiling: first + cut.tiling, ..cut }));
            all.parts.extend(&some.parts);
        }
        all.cuts.par_sort_unstable();
        Ok(all)
    }

    fn new(pieces: usize, budget: &'a Budget) -> Self {
        Cuts { cuts: Vec::new(), parts: Vec::new(), pieces, lease: budget.lease() }
    }

    fn tilings(&self) -> u32 {
        (self.parts.len() / self.pieces) as u32
    }

    /// Shows `visit` each tiling that a cursor leads to.
    fn follow(
        &mut self,
        mut cursor: Cursor,
        tiler: &Tiler,
        viable: &mut Viable,
        budget: &Budget,
        visit: &mut impl FnMut(&[SplitPlacement], &mut Self),
    ) -> Result<(), Stop> {
        let mut meter = budget.meter();
        loop {
            let mut fuel = FUEL;
            match tiler.step(&mut cursor, viable, &mut fuel) {
                Step::Tiling(parts) => visit(parts, self),
                Step::OutOfFuel => {}
                Step::Done => return meter.flush(),
            }
            meter.add(FUEL - fuel)?;
            self.lease.reserve(2 * (heap_bytes(&self.cuts) + heap_bytes(&self.parts)))?;
        }
    }

    /// Adds the cuts of the tiling that `orders` has loaded.
    fn cut(&mut self, orders: &mut Orders<u64>, wanted: &Wanted, allows: &impl Fn(u64) -> bool) {
        let (before, tiling, all) = (self.cuts.len(), self.tilings(), (1 << orders.len()) - 1);
        let mut reached: SmallVec<[(u32, u16); 64]> = smallvec![(0, 0)];
        let mut is_reached = [0u64; (1 << MOST_PARTS) / 64];
        for at in 0.. {
            let Some(&(played, state)) = reached.get(at) else { break };
            let state = &wanted.0[usize::from(state)];
            if let Some(choice) = state.choice
                && allows(orders.board(played))
                && orders.can_finish(played)
            {
                let (board, setup) = (orders.board(played), played as u16);
                self.cuts.push(Cut { choice, board, tiling, setup });
            }
            for index in u64::from(all & !played).bits() {
                let more = played | 1 << index;
                let (word, bit) = (&mut is_reached[more as usize / 64], 1 << (more % 64));
                if let Some(next) = state.next[orders.parts()[index].piece as usize]
                    && *word & bit == 0
                    && orders.playable(played, 1 << index) != 0
                {
                    *word |= bit;
                    reached.push((more, next));
                }
            }
        }
        if self.cuts.len() > before {
            self.parts.extend(orders.parts());
        }
    }

    /// The cuts of each setup.
    pub fn by_setup(&self) -> impl Iterator<Item = &[Cut]> {
        self.cuts.chunk_by(|a, b| (a.choice, a.board) == (b.choice, b.board))
    }

    pub fn setup(&self, cut: &Cut) -> impl Iterator<Item = SplitPlacement> {
        self.parts_of(cut, cut.setup)
    }

    pub fn rest(&self, cut: &Cut) -> impl Iterator<Item = SplitPlacement> {
        self.parts_of(cut, !cut.setup & ((1 << self.pieces) - 1))
    }

    fn parts_of(&self, cut: &Cut, mask: u16) -> impl Iterator<Item = SplitPlacement> {
        let tiling = &self.parts[cut.tiling as usize * self.pieces..];
        u64::from(mask).bits().map(|index| tiling[index])
    }
}

/// The setups to look for in the tilings by one bag: an automaton that reads the pieces as they are
/// played. Its states are the parts of the choices' bags, and the first is the empty one.
struct Wanted(Vec<State>);

struct State {
    choice: Option<u16>,
    next: [Option<u16>; 7],
}

impl Wanted {
    fn of(choices: Vec<(Bag, u16)>) -> Wanted {
        let subsets = |&(bag, _): &(Bag, u16)| bag.pieces().powerset().map(Bag::from_iter);
        let bags = choices.iter().flat_map(subsets).sorted().dedup().collect_vec();
        let state = |&bag: &Bag| State {
            choice: choices.iter().find(|choice| choice.0 == bag).map(|choice| choice.1),
            next: Piece::ALL.map(|piece| Some(bags.binary_search(&bag.with(piece)).ok()? as u16)),
        };
        Wanted(bags.iter().map(state).collect())
    }
}
