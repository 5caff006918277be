//! The exact listing: every design that can be played and has no piece to spare.

use std::collections::{BTreeSet, VecDeque};

use ethnum::U256;
use itertools::Itertools;
use minolab_search::{Budget, Meter, Stop, Table, heap_bytes};
use minolab_tetris::engine::Rows;

use super::relaxed;
use super::site::{Lack, Site, lies_under, queue_bytes, with_helper};
use crate::SplitPlacement;
use crate::build::Builder;
use crate::reach::full_rows;

/// The designs so far: the T, the rows that it clears, and the other parts in sorted order.
pub type Known<'a> = Table<'a, (SplitPlacement, u32, Vec<SplitPlacement>)>;

pub fn none_known(budget: &Budget) -> Known<'_> {
    Known::with_heap_keys(budget, |(.., others)| heap_bytes(others))
}

/// Every way to add helpers to `others`, which is sorted, until nothing is lacking, with none to
/// spare. The search is breadth first, so a design is met after those that are part of it.
///
/// None is missed. A design that holds `others` must have a helper under a floating piece, and
/// one in an open corner; and whatever else it has, the helper played first rests on `others`.
pub fn complete(
    site: &Site,
    others: Vec<SplitPlacement>,
    known: &mut Known,
    builder: &mut Builder,
    meter: &mut Meter,
) -> Result<BTreeSet<Vec<SplitPlacement>>, Stop> {
    let (mut found, mut seen) = (BTreeSet::new(), Table::of_lists(site.budget));
    let (mut todo, mut lease) = (VecDeque::from([others]), site.budget.lease());
    while let Some(others) = todo.pop_front() {
        meter.add(16)?;
        lease.reserve(queue_bytes(&todo, &others))?;
        let is_supported = |part, cells| rests_on(site, part, cells, cells);
        let has_way_in = || builder.can_play(&others) && site.spin(&others).is_some();
        let Some(lack) = site.lack(&others, is_supported, has_way_in) else {
            if record_if_minimal(site, &others, known, meter)? {
                found.insert(others);
            }
            continue;
        };
        let unused = site.unused(&others);
        if unused.is_empty() || is_hopeless(site, &others, builder) {
            continue;
        }
        let cells = site.cells(&others);
        let (open, taken) = (site.open_corners(cells), cells | site.t.area::<U256>());
        for &(area, helper) in site.fitting(unused, taken) {
            let helps = match lack {
                Lack::Support(floating) => {
                    helper.skipped_rows() & floating.rows == 0
                        && rests_on(site, floating, area, cells)
                }
                Lack::Corner => area & open != 0,
                Lack::WayIn => area & open != 0 || rests_on(site, helper, cells, cells),
            };
            if helps && site.keeps_clears(helper, taken | area) {
                let more = with_helper(&others, helper);
                if seen.insert(&more)? {
                    todo.push_back(more);
                }
            }
        }
    }
    Ok(found)
}

/// Whether some of `support` lies under a part, on a board that ends up as `cells`. The T comes
/// after every other clear. Another piece may come as soon as the rows that it skips clear.
fn rests_on(site: &Site, part: SplitPlacement, support: U256, cells: U256) -> bool {
    lies_under(part, support, if part == site.t { full_rows(cells) } else { part.skipped_rows() })
}

/// Whether no helpers can make the design playable.
fn is_hopeless(site: &Site, others: &[SplitPlacement], builder: &mut Builder) -> bool {
    let cells = site.cells(others);
    let empty = U256::under(site.question.margin) & !cells & !site.t.area::<U256>();
    site.is_shut_out(cells)
        || !(builder.can_play(others)
            || relaxed::can_build(site.start, others, empty, site.question.reach))
}

/// Adds a design to `known`, unless it or a subset of its parts is there. Returns whether it did.
fn record_if_minimal(
    site: &Site,
    others: &[SplitPlacement],
    known: &mut Known,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let cleared = site.spin_rows();
    for spare in others.iter().filter(|part| part.rows & cleared == 0).powerset().skip(1) {
        meter.tick()?;
        let rest = others.iter().filter(|part| !spare.contains(part)).copied();
        if known.contains(&(site.t, cleared, rest.collect_vec())) {
            return Ok(false);
        }
    }
    known.insert(&(site.t, cleared, others.to_vec()))
}
