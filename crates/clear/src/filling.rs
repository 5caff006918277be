//! The ways to cover some cells with parts that may reach past them.

use ethnum::U256;
use minolab_search::{Meter, Stop};
use minolab_tetris::engine::Rows;

use crate::reach::WIDTH;
use crate::{Bag, SplitPlacement};

type Visitor<'a> = dyn FnMut(&[SplitPlacement], &mut Meter) -> Result<(), Stop> + 'a;

/// Parts that are on offer, each with its cells.
pub(crate) struct Stock(pub Vec<(U256, SplitPlacement)>);

impl Stock {
    pub fn new(parts: impl IntoIterator<Item = SplitPlacement>) -> Stock {
        Stock(parts.into_iter().map(|part| (part.area(), part)).collect())
    }

    /// Shows `visit` each set of parts that do not overlap, cover `needed`, each touch it, and
    /// whose pieces `can_supply` accepts.
    pub fn each_filling(
        &self,
        needed: U256,
        can_supply: &dyn Fn(Bag) -> bool,
        meter: &mut Meter,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        // Column by column keeps the edge of the covered area short on the usual low, wide shapes.
        let mut cells: Vec<usize> = needed.bits().collect();
        cells.sort_by_key(|bit| bit % WIDTH);
        let mut starting = vec![Vec::new(); cells.len()];
        for &(area, part) in &self.0 {
            if let Some(first) = cells.iter().position(|&bit| (area >> bit).low() & 1 == 1) {
                starting[first].push((area, part));
            }
        }
        let filler = Filler { cells, starting, can_supply };
        filler.fill(0, U256::ZERO, Bag::EMPTY, &mut Vec::new(), meter, visit)
    }
}

struct Filler<'a> {
    cells: Vec<usize>,
    /// For each needed cell, the parts that cover no earlier one.
    starting: Vec<Vec<(U256, SplitPlacement)>>,
    can_supply: &'a dyn Fn(Bag) -> bool,
}

impl Filler<'_> {
    fn fill(
        &self,
        from: usize,
        taken: U256,
        bag: Bag,
        parts: &mut Vec<SplitPlacement>,
        meter: &mut Meter,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        meter.tick()?;
        let Some(next) =
            (from..self.cells.len()).find(|&index| (taken >> self.cells[index]).low() & 1 == 0)
        else {
            return visit(parts, meter);
        };
        for &(area, part) in self.starting[next].iter().filter(|(area, _)| *area & taken == 0) {
            let contradicts = |other: &SplitPlacement| {
                part.skipped_rows() & other.rows != 0 && other.skipped_rows() & part.rows != 0
            };
            if (self.can_supply)(bag.with(part.piece)) && !parts.iter().any(contradicts) {
                parts.push(part);
                self.fill(next + 1, taken | area, bag.with(part.piece), parts, meter, visit)?;
                parts.pop();
            }
        }
        Ok(())
    }
}
