//! The listing that imitates solution-finder, whose designs need not be playable.
//!
//! A *roof* is a helper that is added to give the T a way in. `roofs` is the most that a design may
//! have; with `None`, the T need not have a way in.

use std::collections::{BTreeSet, VecDeque};

use ethnum::U256;
use itertools::Itertools;
use minolab_search::{Meter, Stop, Table, heap_bytes};
use minolab_tetris::engine::Rows;

use super::site::{Lack, Site, lies_under, queue_bytes, with_helper};
use crate::SplitPlacement;
use crate::reach::full_rows;

/// The ways in which solution-finder adds helpers to `others`, which is sorted.
pub fn complete(
    site: &Site,
    others: Vec<SplitPlacement>,
    roofs: Option<usize>,
    meter: &mut Meter,
) -> Result<BTreeSet<Vec<SplitPlacement>>, Stop> {
    let weigh = |(others, _): &(Vec<SplitPlacement>, U256)| heap_bytes(others);
    let (mut found, mut seen) = (BTreeSet::new(), Table::with_heap_keys(site.budget, weigh));
    let (mut todo, mut lease) = (VecDeque::from([(others, 0, U256::ZERO)]), site.budget.lease());
    // `walled` is the corners of the T that helpers were added to fill.
    while let Some((others, roofs_used, walled)) = todo.pop_front() {
        meter.add(16)?;
        lease.reserve(queue_bytes(&todo, &others))?;
        let Some(lack) = lack(site, &others, roofs) else {
            if roofs.is_none() || needs_each_part(site, &others, roofs) {
                found.insert(others);
            }
            continue;
        };
        let (unused, cells) = (site.unused(&others), site.cells(&others));
        if unused.is_empty() || (roofs.is_some() && site.is_shut_out(cells)) {
            continue;
        }
        let (open, taken) = (site.open_corners(cells), cells | site.t.area::<U256>());
        for &(area, helper) in site.fitting(unused, taken) {
            // Once solution-finder has added a piece for a corner, it keeps the fourth one open,
            // unless that one comes later in the order of cells and is filled by a support.
            let is_late_support = matches!(lack, Lack::Support(_)) && open > walled;
            if walled != 0 && open.count() == 1 && area & open != 0 && !is_late_support {
                continue;
            }
            let helps = match lack {
                Lack::Support(floating) => {
                    helper.skipped_rows() & floating.rows == 0 && rests_on(floating, area)
                }
                Lack::Corner => area & open != 0,
                Lack::WayIn => roofs_used < roofs.unwrap_or(0) && rests_on(helper, cells),
            };
            if helps && site.keeps_clears(helper, taken | area) {
                let (roofs_used, walled) = match lack {
                    Lack::Support(_) => (roofs_used, walled),
                    Lack::Corner => (roofs_used, walled | area & open),
                    Lack::WayIn => (roofs_used + 1, walled),
                };
                let design = (with_helper(&others, helper), walled);
                if seen.insert(&design)? {
                    todo.push_back((design.0, roofs_used, walled));
                }
            }
        }
    }
    Ok(found)
}

/// Whether some of `support` lies under a part. While it searches, solution-finder overlooks that
/// the T comes after every other clear.
fn rests_on(part: SplitPlacement, support: U256) -> bool {
    lies_under(part, support, part.skipped_rows())
}

fn lack(site: &Site, others: &[SplitPlacement], roofs: Option<usize>) -> Option<Lack> {
    // A row that one piece completes is gone as soon as that piece could hold another up.
    let (once, twice) =
        others.iter().fold((0, 0), |(once, twice), it| (once | it.rows, twice | once & it.rows));
    let is_supported = |part: SplitPlacement, cells: U256| {
        let below = (1 << part.rows.trailing_zeros()) - 1;
        let gone = full_rows(cells) & once & !twice & below | part.skipped_rows();
        rests_on(part, site.start) || lies_under(part, cells, gone)
    };
    site.lack(others, is_supported, || roofs.is_none() || site.spin(others).is_some())
}

/// Whether each part lies in a row that the T clears, or leaves something lacking if it is removed.
fn needs_each_part(site: &Site, others: &[SplitPlacement], roofs: Option<usize>) -> bool {
    others.iter().all(|part| {
        let rest = || others.iter().copied().filter(|other| other != part).collect_vec();
        part.rows & site.spin_rows() != 0 || lack(site, &rest(), roofs).is_some()
    })
}
