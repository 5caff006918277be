//! Proofs that a board can no longer be cleared.
//!
//! Each starts from a *target*: the area that will have been played when the board is empty. It
//! fixes how many rows are still to clear. Those are the lowest rows, since play never leaves an
//! empty row under a cell, and each of their empty cells must be covered by exactly one piece.

use std::fmt;

use itertools::Itertools;
use minolab_input::counted;
use num_integer::gcd;

use super::queued::queued_shapes;
use crate::engine::Column;
use crate::{Game, Goal, Orientation, PieceId, Shape};

/// `clear-any` tries this many targets one by one, and all larger ones in one search.
const MOST_EXACT_TARGETS: usize = 16;
/// A longer queue keeps only evenly spaced tallies, so that they stay small beside any memory limit.
const MOST_TALLIES: usize = 1 << 16;

/// A pruning rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Every row that holds a cell must clear, and the pieces have only so many cells.
    Area,
    /// Column parity. A piece covers only so many more cells in even columns than in odd ones, or
    /// the reverse, and clears move no cell sideways.
    Parity,
    /// No piece crosses between two columns if no row is empty in both, so each side must be
    /// filled by whole pieces.
    ///
    /// ```text
    /// ..#...    3 empty cells on the left
    /// #.#..#    and 5 on the right
    /// ```
    SealedRegion,
    /// Pieces that must fill some cells before any row can clear have no way to cover them. It
    /// needs no target: see [`Region`](super::Region).
    Fill,
}

impl Cut {
    pub const ALL: [Cut; 4] = [Cut::Area, Cut::Parity, Cut::SealedRegion, Cut::Fill];

    pub fn name(self) -> &'static str {
        ["area", "parity", "sealed-region", "fill"][self as usize]
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            Cut::Area => "the pieces have too few cells to fill every row that holds one",
            Cut::Parity => {
                "the pieces cannot match the balance of empty cells between even and odd columns"
            }
            Cut::SealedRegion => "a wall seals off a region that whole pieces cannot fill",
            Cut::Fill => "cells that must be filled before any row clears cannot all be",
        }
    }
}

/// How many boards each rule cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cuts([u64; Cut::ALL.len()]);

impl Cuts {
    pub(super) fn add(&mut self, cut: Cut) {
        self.0[cut as usize] += 1;
    }

    pub(super) fn merge(&mut self, other: Cuts) {
        self.0.iter_mut().zip(other.0).for_each(|(mine, theirs)| *mine += theirs);
    }

    pub(super) fn rules(self) -> impl Iterator<Item = Cut> {
        Cut::ALL.into_iter().filter(move |&cut| self.0[cut as usize] > 0)
    }
}

impl fmt::Display for Cuts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules()
            .map(|cut| format!("{} ({})", cut.name(), counted(self.0[cut as usize], "board")))
            .format(", ")
            .fmt(f)
    }
}

/// What some pieces can do, as sums that can be added and subtracted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tally {
    area: i64,
    /// The greatest surplus of even over odd columns.
    most_surplus: i64,
    /// The surplus modulo 4, if `flexible` is 0.
    surplus: i64,
    /// Pieces whose surplus modulo 4 depends on how they are played.
    flexible: i64,
}

impl Tally {
    fn of(shape: &Shape) -> Tally {
        let surplus = |facing| {
            shape.cells(facing).iter().map(|cell| 1 - 2 * i64::from(cell.0 % 2)).sum::<i64>()
        };
        let surpluses =
            Orientation::ALL.map(surplus).into_iter().flat_map(|surplus| [surplus, -surplus]);
        Tally {
            area: shape.area() as i64,
            most_surplus: surpluses.clone().max().unwrap_or(0),
            surplus: surplus(Orientation::North),
            flexible: (!surpluses.map(|surplus| surplus.rem_euclid(4)).all_equal()).into(),
        }
    }

    fn plus(self, other: Tally, sign: i64) -> Tally {
        Tally {
            area: self.area + sign * other.area,
            most_surplus: self.most_surplus + sign * other.most_surplus,
            surplus: self.surplus + sign * other.surplus,
            flexible: self.flexible + sign * other.flexible,
        }
    }
}

/// Prefix sums of the tallies of a game's queue.
pub(super) struct Supply<'a> {
    game: &'a Game,
    pieces: Vec<Tally>,
    /// The tally of each prefix whose length is a multiple of `1 << spacing`. Survival needs none.
    prefixes: Vec<Tally>,
    spacing: u32,
    /// The greatest common divisor of the pieces' areas.
    area_gcd: i64,
    largest: i64,
}

impl<'a> Supply<'a> {
    pub fn new(game: &'a Game) -> Supply<'a> {
        Supply::spaced(game, game.queue.len().div_ceil(MOST_TALLIES).next_power_of_two().ilog2())
    }

    fn spaced(game: &'a Game, spacing: u32) -> Supply<'a> {
        let pieces: Vec<Tally> = game.pieces.shapes().iter().map(Tally::of).collect();
        let (mut prefixes, mut sum) = (vec![Tally::default()], Tally::default());
        for run in game.queue.chunks_exact(1 << spacing).take_while(|_| game.goal != Goal::Survive)
        {
            sum = run.iter().fold(sum, |sum, piece| sum.plus(pieces[piece.index()], 1));
            prefixes.push(sum);
        }
        let areas = queued_shapes(game).into_iter().map(|shape| shape.area() as i64);
        let (area_gcd, largest) = (areas.clone().fold(0, gcd), areas.max().unwrap_or(0));
        Supply { game, pieces, prefixes, spacing, area_gcd, largest }
    }

    /// The tally of the first `length` pieces.
    fn prefix(&self, length: usize) -> Tally {
        let kept = length >> self.spacing;
        let rest = self.game.queue[kept << self.spacing..length].iter();
        rest.fold(self.prefixes[kept], |sum, piece| sum.plus(self.pieces[piece.index()], 1))
    }

    /// The tally of the longest prefix that has at most `area` cells.
    fn prefix_within(&self, area: i64) -> Tally {
        let kept = self.prefixes.partition_point(|prefix| prefix.area <= area) - 1;
        let mut sum = self.prefixes[kept];
        for piece in &self.game.queue[kept << self.spacing..] {
            let piece = self.pieces[piece.index()];
            if sum.area + piece.area > area {
                break;
            }
            sum = sum.plus(piece, 1);
        }
        sum
    }

    /// The targets to search, or the reason why there are none. A target of `None` prunes nothing.
    pub fn targets(&self, rules: &[Cut]) -> Result<Vec<Option<i64>>, String> {
        if self.game.goal == Goal::Survive || !rules.contains(&Cut::Area) {
            return Ok(vec![None]);
        }
        let board = &self.game.board;
        let (width, cells) = (board.width() as i64, board.filled().count() as i64);
        let total = self.prefix(self.game.queue.len()).area;
        if self.game.goal == Goal::Clear {
            let whole_rows = (cells + total) % width == 0;
            return whole_rows.then(|| vec![Some(total)]).ok_or_else(|| {
                format!(
                    "the board's {} and the pieces' {total} do not make whole rows of {width}",
                    counted(cells, "cell")
                )
            });
        }
        let used_rows =
            board.rows().filter(|row| row.iter().any(|block| block.is_filled())).count() as i64;
        let areas =
            (used_rows.max(1)..).map(|rows| rows * width - cells).take_while(|&area| area <= total);
        let can_be_played = |&area: &i64| match self.game.rules.hold {
            true => area % self.area_gcd == 0,
            false => self.prefix_within(area).area == area,
        };
        let targets = areas.filter(can_be_played).take(MOST_EXACT_TARGETS + 1).enumerate();
        match targets
            .map(|(index, area)| (index < MOST_EXACT_TARGETS).then_some(area))
            .collect_vec()
        {
            none if none.is_empty() => Err(format!(
                "no number of the pieces fills exactly the rows of {width} that would have to clear"
            )),
            targets => Ok(targets),
        }
    }

    /// The pieces that can take part in reaching `target`, and whether they all must.
    fn still_to_play(&self, played: Tally, target: i64) -> (Tally, bool) {
        let one_may_stay = self.game.goal == Goal::ClearAny && self.game.rules.hold;
        let reach = if one_may_stay { target + self.largest } else { target };
        (self.prefix_within(reach).plus(played, -1), !one_may_stay)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pruner<'a> {
    pub supply: &'a Supply<'a>,
    pub target: Option<i64>,
    pub rules: &'a [Cut],
}

impl Pruner<'_> {
    /// The rule, if any, that proves this state lost. `hand` is the first piece not yet played.
    pub fn cut<C: Column>(&self, columns: &[C], played: usize, hand: PieceId) -> Option<Cut> {
        let target = self.target?;
        let spent = self.supply.prefix(played + 1).plus(self.supply.pieces[hand.index()], -1);
        let (mut used, mut filled) = (C::default(), [0, 0]);
        for (x, column) in columns.iter().enumerate() {
            used = used.or(column);
            filled[x % 2] += column.count() as i64;
        }
        let width = columns.len() as i64;
        let rows = (filled[0] + filled[1] + target - spent.area) / width;
        if target <= spent.area || rows < used.count() as i64 {
            return Some(Cut::Area);
        }
        if self.rules.contains(&Cut::Parity) {
            let surplus = rows * (width % 2) - (filled[0] - filled[1]);
            let (pieces, all) = self.supply.still_to_play(spent, target);
            let is_fixed = all && pieces.flexible == 0;
            if surplus.abs() > pieces.most_surplus
                || (is_fixed && (surplus - pieces.surplus) % 4 != 0)
            {
                return Some(Cut::Parity);
            }
        }
        let is_sealed = self.rules.contains(&Cut::SealedRegion)
            && rows == used.count() as i64
            && wall_strands_cells(columns, &used, self.supply.area_gcd as usize);
        is_sealed.then_some(Cut::SealedRegion)
    }
}

/// `rows` marks the rows that must clear, which are all the rows that any piece will touch.
fn wall_strands_cells<C: Column>(columns: &[C], rows: &C, area_gcd: usize) -> bool {
    let mut empty_on_left = 0;
    columns.array_windows().any(|[left, right]| {
        empty_on_left += rows.without(left).count();
        rows.without(left).without(right).is_zero() && empty_on_left % area_gcd != 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read_puzzle;

    #[test]
    fn spaced_tallies_equal_plain_sums() {
        let puzzle = read_puzzle("piece dot: #\nqueue: (T dot LI)^5 S", &[]).unwrap();
        let game = Game::from_puzzle(&puzzle).unwrap();
        for spacing in 0..6 {
            let (supply, mut sum) = (Supply::spaced(&game, spacing), Tally::default());
            for (before, &piece) in game.queue.iter().enumerate() {
                let next = sum.plus(Tally::of(&game.pieces[piece]), 1);
                assert_eq!(supply.prefix(before + 1), next);
                assert_eq!(supply.prefix_within(next.area), next);
                assert_eq!(supply.prefix_within(next.area - 1), sum);
                sum = next;
            }
        }
    }
}
