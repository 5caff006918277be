//! The ways to build a T-spin from a bag of pieces, in any order.
//!
//! A design begins as the pieces that complete some rows, the T among them. Helpers are then added
//! for a reason: to hold up a piece, to fill a corner of the T, or to change some piece's kick.

mod design;
mod exact;
mod relaxed;
mod site;
mod solution_finder;

use ethnum::U256;
use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Stop};
use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;

pub use self::design::{Design, Listing, Pieces, Question};
use self::site::Site;
use crate::build::{BUILD_BYTES, Builder, MOST_PIECES};
use crate::filling::Stock;
use crate::reach::{FULL_ROW, WIDTH, full_rows};
use crate::{Bag, Checker, Pattern, SplitPlacement};

pub const MOST_ROWS: usize = 20;

/// The pattern's pieces, if all of its queues have the same.
pub fn only_bag(pattern: &Pattern) -> Result<Bag, Error> {
    let first_two = pattern.combinations().dedup().take(2).collect_vec();
    first_two
        .into_iter()
        .exactly_one()
        .map_err(|_| Error::new("give one set of pieces, such as `[TLJS]!`"))
}

/// Full spins come first; then the most lines, the fewest holes and the fewest pieces.
pub fn search(question: &Question, budget: &Budget) -> Result<(Vec<Design>, Option<Stop>), Error> {
    let Question { bag, ref fill, margin, .. } = *question;
    if bag.count(Piece::T) == 0 || bag.len() > MOST_PIECES {
        return Err(Error::new(format!(
            "the pieces must include a T, and be at most {MOST_PIECES}"
        )));
    }
    if question.board.stack() > MOST_ROWS || !(1..=3).contains(&question.lines) {
        return Err(Error::new(format!(
            "the T must clear from 1 to 3 lines, on a board of at most {MOST_ROWS} rows"
        )));
    }
    if fill.is_empty() || fill.end > margin || margin > MOST_ROWS {
        return Err(Error::new(format!(
            "the fill rows {} to {} must be a range under the margin height {margin}, whose limit is {MOST_ROWS}",
            fill.start, fill.end
        )));
    }
    if !question.reach.drop.steers(Piece::T) {
        return Ok((Vec::new(), None));
    }
    let start = U256::of_board(question.board);
    let empty = U256::under(margin) & !start;
    // Smaller sets come first, so a design is met after every one that is part of it.
    let row_sets = fill.clone().filter(|y| full_rows(start) >> y & 1 == 0).powerset();
    let cells_of = |rows: &[usize]| {
        rows.iter().fold(U256::ZERO, |cells, y| cells | U256::from(FULL_ROW) << (WIDTH * y))
            & !start
    };
    let (mut designs, mut known) = (Vec::new(), exact::none_known(budget));
    let mut builder = Builder::new(question.board, question.reach, budget);
    let mut checker = Checker::new(question.board, false, question.reach);
    let (mut meter, mut lease) = (budget.meter(), budget.lease());
    let (may_overflow, fewest_rows) = match question.listing {
        Listing::Playable => (0, question.lines),
        Listing::SolutionFinder { .. } => (u32::MAX << fill.end, 1),
    };
    let outcome = row_sets.filter(|rows| rows.len() >= fewest_rows).try_for_each(|rows| {
        meter.tick()?;
        if cells_of(&rows).count() > 4 * bag.len() {
            return Ok(());
        }
        let aimed = full_rows(start | cells_of(&rows));
        let may_skip = if question.listing == Listing::Playable { aimed } else { full_rows(start) };
        let mut helpers = HashMap::new();
        Stock::new(SplitPlacement::all_within(empty, may_skip, question.reach)).each_filling(
            cells_of(&rows),
            &|used| bag.minus(used).is_some(),
            &mut meter,
            &mut |parts, meter| {
                let merged = parts.iter().fold(start, |cells, part| cells | part.area::<U256>());
                let full = full_rows(merged);
                let spins = |t: &&SplitPlacement| {
                    t.piece == Piece::T && (t.rows & full).count_ones() as usize >= question.lines
                };
                for &t in parts
                    .iter()
                    .filter(spins)
                    .filter(|_| full & !may_overflow == aimed & !may_overflow)
                {
                    let helpers = helpers.entry(full).or_insert_with(|| {
                        Stock::new(SplitPlacement::all_within(
                            empty & !cells_of(&rows),
                            full,
                            question.reach,
                        ))
                    });
                    let site = Site { question, start, t, full, helpers, budget };
                    let others = parts.iter().copied().filter(|&part| part != t);
                    let others = others.sorted().collect();
                    let completed = match question.listing {
                        Listing::Playable => {
                            exact::complete(&site, others, &mut known, &mut builder, meter)
                        }
                        Listing::SolutionFinder { roofs } => {
                            solution_finder::complete(&site, others, roofs, meter)
                        }
                    };
                    for others in completed? {
                        designs.push(site.design(&others, &mut builder).replayed(&mut checker));
                    }
                }
                budget.note(format!("{} designs", designs.len()));
                lease.resize(BUILD_BYTES * designs.len())
            },
        )
    });
    let is_mini = |design: &Design| design.spin.is_none_or(|spin| spin.is_mini);
    designs.sort_by_key(|design| {
        (is_mini(design), std::cmp::Reverse(design.lines.0), design.holes, design.build.parts.len())
    });
    Ok((designs, outcome.err()))
}
