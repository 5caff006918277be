//! One place for the T, and the geometry that both listings need around it.

use std::collections::VecDeque;

use ethnum::U256;
use itertools::Itertools;
use minolab_search::{Budget, heap_bytes};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Cell, Position, Spin, TSpin};

use super::design::{Design, Pieces, Question};
use super::relaxed;
use crate::build::{Build, Builder};
use crate::filling::Stock;
use crate::reach::{WIDTH, cell_of, full_rows, is_filled, without_rows};
use crate::{Bag, SplitPlacement};

/// One place for the T, and one set of rows that end up full. The methods take a design as
/// `others`, its parts besides the T, or as `cells`, the board with those parts on it.
pub struct Site<'a> {
    pub question: &'a Question<'a>,
    pub start: U256,
    pub t: SplitPlacement,
    pub full: u32,
    pub helpers: &'a Stock,
    pub budget: &'a Budget,
}

/// What a design still lacks.
#[derive(Clone, Copy)]
pub enum Lack {
    /// This part floats.
    Support(SplitPlacement),
    /// Fewer than three of the T's corners are filled.
    Corner,
    /// Some piece cannot get to its place.
    WayIn,
}

impl Site<'_> {
    pub fn cells(&self, others: &[SplitPlacement]) -> U256 {
        others.iter().fold(self.start, |cells, part| cells | part.area::<U256>())
    }

    /// The board that the T meets, and its corner there.
    fn before_t(&self, cells: U256) -> (U256, usize) {
        let cleared = full_rows(cells);
        (without_rows(cells, cleared), self.t.corner_without(cleared))
    }

    pub fn spin(&self, others: &[SplitPlacement]) -> Option<TSpin> {
        let (board, corner) = self.before_t(self.cells(others));
        self.question.reach.t_spin(board, self.t.orientation, corner)
    }

    /// The T's corners that are still empty, on the board with its cleared rows kept.
    pub fn open_corners(&self, cells: U256) -> U256 {
        let (board, corner) = self.before_t(cells);
        let row = |y: i32| {
            (0..).filter(|row| full_rows(cells) >> row & 1 == 0).nth(y as usize).unwrap_or(y)
        };
        let at = Position { orientation: self.t.orientation, corner: cell_of(corner) };
        let open = Spin::corners(at).into_iter().filter(|&cell| !is_filled(board, cell));
        U256::of_cells(open.map(|Cell(x, y)| Cell(x, row(y))))
    }

    /// The first thing that a design lacks, by a listing's own tests of support and of a way in.
    pub fn lack(
        &self,
        others: &[SplitPlacement],
        is_supported: impl Fn(SplitPlacement, U256) -> bool,
        has_way_in: impl FnOnce() -> bool,
    ) -> Option<Lack> {
        let cells = self.cells(others);
        let floats = |part: &&SplitPlacement| {
            part.skipped_rows() & !full_rows(cells) != 0 || !is_supported(**part, cells)
        };
        match others.iter().chain([&self.t]).find(floats) {
            Some(&part) => Some(Lack::Support(part)),
            None if self.open_corners(cells).count() > 1 => Some(Lack::Corner),
            None => (!has_way_in()).then_some(Lack::WayIn),
        }
    }

    /// Whether the T cannot turn into its place, whatever helpers are added.
    pub fn is_shut_out(&self, cells: U256) -> bool {
        let (board, corner) = self.before_t(cells);
        let target = Position { orientation: self.t.orientation, corner: cell_of(corner) };
        self.t.skipped_rows() & !full_rows(cells) != 0
            || !relaxed::can_turn_into(board, self.question.reach.shape(self.t.piece), target)
    }

    /// The rows that the T clears.
    pub fn spin_rows(&self) -> u32 {
        self.t.rows & self.full
    }

    /// The pieces of the bag that the design has not used.
    pub fn unused(&self, others: &[SplitPlacement]) -> Bag {
        let used = others.iter().chain([&self.t]).map(|part| part.piece).collect();
        self.question.bag.minus(used).unwrap_or_default()
    }

    /// The helpers from `unused` that overlap no `taken` cell, each with its own cells.
    pub fn fitting(
        &self,
        unused: Bag,
        taken: U256,
    ) -> impl Iterator<Item = &(U256, SplitPlacement)> {
        let helpers = self.helpers.0.iter();
        helpers.filter(move |(area, part)| unused.count(part.piece) > 0 && *area & taken == 0)
    }

    /// Whether a helper can come before the T and completes no new row. `taken` includes it.
    pub fn keeps_clears(&self, helper: SplitPlacement, taken: U256) -> bool {
        helper.skipped_rows() & self.t.rows == 0 && full_rows(taken) == self.full
    }

    pub fn design(&self, others: &[SplitPlacement], builder: &mut Builder) -> Design {
        let order = builder.playable_order(others);
        let cells = self.cells(others);
        let after = without_rows(cells | self.t.area::<U256>(), self.full);
        Design {
            is_buildable: order.is_some() && lies_under(self.t, cells, full_rows(cells)),
            build: Pieces::Drawn(Build {
                board: self.question.board.clone(),
                parts: [order.as_deref().unwrap_or(others), &[self.t]].concat(),
            }),
            spin: self.spin(others),
            lines: (self.spin_rows().count_ones() as usize, self.full.count_ones() as usize),
            holes: (after >> WIDTH & !after).count(),
        }
    }
}

/// Whether some of `support` lies under a part, once the rows in `gone` have cleared.
pub fn lies_under(part: SplitPlacement, support: U256, gone: u32) -> bool {
    let corner = part.corner_without(gone);
    let placed = U256::from(part.bits) << corner;
    corner < WIDTH || placed >> WIDTH & without_rows(support, gone) & !placed != 0
}

/// The parts with one more, sorted.
pub fn with_helper(others: &[SplitPlacement], helper: SplitPlacement) -> Vec<SplitPlacement> {
    others.iter().copied().chain([helper]).sorted_unstable().collect_vec()
}

/// The memory of a queue of designs, each of about the size of `others`.
pub fn queue_bytes<T>(todo: &VecDeque<T>, others: &[SplitPlacement]) -> usize {
    todo.capacity() * size_of::<T>() + todo.len() * heap_bytes(others)
}
