//! The cases of the module's proof. That the moves are right is tested with the construction.

use itertools::iproduct;

use super::*;

/// Slabs on each single cell and on the floor, with the least room that `rows` are promised.
fn on_each_base(width: usize, rows: &[Row]) -> impl Iterator<Item = Slabs> {
    let well = Well::new(width, Well::TALLEST).unwrap();
    let floor = well.next_clears(count_cells(rows), 0).map(|_| Vec::new());
    let room = rows.len() + THICKEST;
    let bases = (0..width).map(|x| vec![1 << x]).chain(floor);
    bases.map(move |below| Slabs { room, ..Slabs::on(well, &below) })
}

/// `row` alone, and under each leftover that lies within the first `width` columns.
fn with_leftovers(width: usize, row: Row) -> impl Iterator<Item = Vec<Row>> {
    let runs = iproduct!(1..=3, 0..width).filter(move |(cells, x)| cells + x <= width);
    let runs = runs.map(|(cells, x)| ((1 << cells) - 1) << x).filter(move |run| run & row != 0);
    runs.map(move |run| vec![row, run]).chain([Vec::from_iter((row != 0).then_some(row))])
}

#[test]
fn on_widths_6_and_7_every_row_is_undone_on_every_base() {
    for width in NARROWEST..8 {
        for rows in (1..(1 << width) - 1).flat_map(|row| with_leftovers(width, row)) {
            for mut slabs in on_each_base(width, &rows) {
                assert!(slabs.peel(&rows).is_some(), "{rows:?} on {} of {width}", slabs.base);
            }
        }
    }
}

/// What remains of a row once blocks are cut off may be empty or full.
#[test]
fn up_to_width_11_every_row_is_built_on_a_platform() {
    for width in 4..=11 {
        // A base with no cell, so that nothing can lean on it.
        let mut slabs = Slabs::on(Well::new(width, 9).unwrap(), &[0]);
        for rows in (0..1 << width).flat_map(|row| with_leftovers(width - 3, row)) {
            let platform = slabs.forms(Start::Platform, count_cells(&rows)).remove(1);
            let mut keys = slabs.keys(&rows);
            keys.retain(|key| key.played.is_some_and(|key| key.column() > 0));
            // As in a block, the row lies on top of the slab.
            let is_built = keys.iter().any(|key| {
                let full = vec![slabs.well.full_row(); THICKEST - key.clears];
                (1..=key.clears.min(key.rows.len())).any(|at| {
                    let slab = [&key.rows[..at], &full, &key.rows[at..]].concat();
                    slabs.sweep.tile(0, &platform, &slab).is_some()
                })
            });
            assert!(is_built, "{rows:?} of {width}");
        }
    }
}

#[test]
fn every_block_is_tiled_with_up_to_three_cells_sticking_out() {
    let well = Well::new(12, 9).unwrap();
    let mut sweep = Sweep::new(well);
    for (width, leftover_columns) in [(5, 0), (8, 7)] {
        let block = (1 << width) - 1;
        let tops = (0..=block).flat_map(|row| with_leftovers(leftover_columns, row));
        for (rows, given) in iproduct!(tops, 0..4) {
            let out = (4 + given - (3 * width + count_cells(&rows)) % 4) % 4;
            let slab = [&[(1 << (width + out)) - 1, block, block], &rows[..]].concat();
            let tiling = sweep.tile(well.full_row(), &[(1 << given) - 1], &slab);
            assert!(tiling.is_some(), "{rows:?} of {width} after {given}");
        }
    }
}

#[test]
fn on_every_width_every_platform_is_undone_on_every_base() {
    for width in 8..=Well::WIDEST {
        let on_floor = Slabs::on(Well::new(width, 9).unwrap(), &[]);
        for rows in (0..4).flat_map(|cells| on_floor.forms(Start::Platform, cells)) {
            for mut slabs in on_each_base(width, &rows) {
                // The platform may be for a top row, which has no leftover.
                slabs.room = 1 + THICKEST;
                let end = Vec::from_iter((slabs.base == on_floor.base).then_some(Start::Bare));
                let mut routes = ROUTES.iter().filter(|route| matches!(route[0], Start::Platform));
                let is_undone = routes
                    .any(|route| slabs.follow(&rows, &[&route[1..], &end].concat()).is_some());
                assert!(is_undone, "{rows:?} on {} of {width}", slabs.base);
            }
        }
    }
}
