//! Lower bounds for both sides of four branches at once, one in each lane of a vector.
//!
//! The bound is Lagrangian. Give each row a price, and let a column cost 1 less the prices of its
//! rows. Any cover is then at least as large as the sum of the prices and of its columns' costs.
//! That holds for any prices, so rounding in the search for good ones cannot make it wrong. They
//! come from the primal-dual steps of Pock and Chambolle, "Diagonal Preconditioning for First
//! Order Primal-Dual Algorithms in Convex Optimization".

use std::array::from_fn;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use itertools::{Itertools, izip};
use minolab_search::{Budget, Stop, vectorised};

use super::lists::{Lists, is_subset};
use super::node::{Fate, Node};

/// Lane `2 * n` takes the `n`th candidate, and the next lane drops it.
const LANES: usize = 8;
/// Guards the comparison of a bound, which is a sum of floats, with a whole number.
const SLACK: f64 = 1e-6;
/// How much longer the steps of shares are than those of prices.
const STRIDE: f32 = 15.0;
/// Keeps a factor of a score from being zero.
const LEAST_FACTOR: f32 = 0.1;

type Lanes = [f32; LANES];

#[derive(Clone, Copy)]
struct Column {
    /// How much of it the relaxed cover takes, and the limits that a branch puts on that.
    share: Lanes,
    least: Lanes,
    most: Lanes,
}

pub struct Probe {
    rows: Lists,
    /// The rows of each column.
    met: Lists,
    candidates: [usize; LANES / 2],
    prices: Vec<Lanes>,
    columns: Vec<Column>,
    /// Each share with its last step taken twice.
    leads: Vec<Lanes>,
    /// What the final prices prove, in double precision.
    bounds: [f64; LANES],
    costs: Vec<[f64; LANES]>,
}

impl Probe {
    /// The candidates are columns that meet many rows, and that the relaxed cover takes by half.
    pub fn new(node: &Node) -> Probe {
        let met = node.rows.transposed(node.names.len());
        let promise = |&column: &usize| {
            let share = node.shares[column];
            met.get(column).len() as f32 * (share + LEAST_FACTOR) * (1.0 - share + LEAST_FACTOR)
        };
        let ranked =
            (0..met.len()).k_largest_by(LANES / 2, |a, b| promise(a).total_cmp(&promise(b)));
        let ranked = ranked.collect_vec();
        let candidates = from_fn(|index| ranked[index % ranked.len()]);

        let open =
            |&share| Column { share: [share; LANES], least: [0.0; LANES], most: [1.0; LANES] };
        let mut columns = node.shares.iter().map(open).collect_vec();
        let mut prices = node.prices.iter().map(|&price| [price; LANES]).collect_vec();
        for (&candidate, taking) in candidates.iter().zip((0..).step_by(2)) {
            let Column { share, least, most } = &mut columns[candidate];
            (share[taking], least[taking]) = (1.0, 1.0);
            (share[taking + 1], most[taking + 1]) = (0.0, 0.0);
            met.get(candidate).iter().for_each(|&row| prices[row as usize][taking] = 0.0);
        }
        let (rows, leads) = (node.rows.clone(), vec![[0.0; LANES]; columns.len()]);
        Probe { rows, met, candidates, prices, columns, leads, bounds: [0.0; LANES], costs: vec![] }
    }

    /// Takes so many steps, or fewer if both sides of a branch seem to need more than `room`.
    pub fn run(mut self, steps: usize, room: usize, budget: &Budget) -> Result<Probe, Stop> {
        let mut meter = budget.meter();
        for _ in 0..steps {
            meter.add(1 + self.rows.entries() as u64 / 64)?;
            if !vectorised!(budget.vector_path(), simd => self.step(simd, room as f32)) {
                break;
            }
        }
        meter.flush()?;
        let sum = |sum: [f64; LANES], prices: &Lanes| from_fn(|at| sum[at] + f64::from(prices[at]));
        self.bounds = self.prices.iter().fold([0.0; LANES], sum);
        for (rows, column) in self.met.iter().zip(&self.columns) {
            let paid = rows.iter().map(|&row| &self.prices[row as usize]).fold([0.0; LANES], sum);
            let costs = paid.map(|paid| 1.0 - paid);
            for (bound, cost, least, most) in
                izip!(&mut self.bounds, costs, column.least, column.most)
            {
                *bound += (cost * f64::from(least)).min(cost * f64::from(most));
            }
            self.costs.push(costs);
        }
        Ok(self)
    }

    /// Moves the shares towards the cheap columns, and then the prices towards the rows that they
    /// leave short. Returns whether more steps are of use.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, room: f32) -> bool {
        let mut bounds = f32x8::splat(simd, 0.0);
        for &prices in &self.prices {
            bounds += f32x8::simd_from(simd, prices);
        }
        for (rows, column, lead) in izip!(self.met.iter(), &mut self.columns, &mut self.leads) {
            let cost = one_less_sum(simd, rows, &self.prices);
            let (least, most) = (column.least.simd_into(simd), column.most.simd_into(simd));
            let (least, most): (f32x8<S>, f32x8<S>) = (least, most);
            bounds += (cost * least).min(cost * most);
            let before = f32x8::simd_from(simd, column.share);
            let share = (before - cost * (STRIDE / rows.len() as f32)).max(least).min(most);
            (column.share, *lead) = (share.into(), (share + share - before).into());
        }
        let too_large = bounds.simd_gt(room + 1e-3).to_bitmask();
        if too_large & too_large >> 1 & 0b0101_0101 != 0 {
            return false;
        }
        for (columns, prices) in self.rows.iter().zip(&mut self.prices) {
            let rise =
                one_less_sum(simd, columns, &self.leads) * (STRIDE * columns.len() as f32).recip();
            *prices = (f32x8::simd_from(simd, *prices) + rise).max(0.0).into();
        }
        true
    }

    /// No cover of the node takes fewer columns.
    pub fn bound(&self) -> usize {
        let of_branch = |&[taking, dropping]: &[f64; 2]| (taking.min(dropping) - SLACK).ceil();
        self.bounds.as_chunks().0.iter().map(of_branch).fold(0.0, f64::max) as usize
    }

    /// Fates that between them allow every cover of at most `room` columns, and none twice. Each
    /// comes with the lane that it resembles.
    pub fn sides(&self, room: usize) -> Vec<(usize, Vec<Fate>)> {
        let limit = room as f64 + SLACK;
        let is_cut = |lane: usize| self.bounds[lane] > limit;
        if self.bound() > room {
            return Vec::new();
        }
        let fates_in = |lanes: &[usize]| {
            let mut fates = vec![Fate::Open; self.columns.len()];
            for &lane in lanes {
                let is_too_dear = |costs: &[f64; LANES]| self.bounds[lane] + costs[lane] > limit;
                self.costs.iter().positions(is_too_dear).for_each(|at| fates[at] = Fate::Dropped);
            }
            // Two lanes may rule a column both in and out. Then no cover is small enough anyway.
            for &lane in lanes {
                fates[self.candidates[lane / 2]] = [Fate::Taken, Fate::Dropped][lane % 2];
            }
            fates
        };
        let forced = (0..LANES).filter(|&lane| is_cut(lane ^ 1)).collect_vec();
        if let Some(&lane) =
            forced.iter().max_by(|&&a, &&b| self.bounds[a].total_cmp(&self.bounds[b]))
        {
            return vec![(lane, fates_in(&forced))];
        }
        let floor = self.bounds.into_iter().fold(f64::MAX, f64::min) - f64::from(LEAST_FACTOR);
        let gain = |[taking, dropping]: &[f64; 2]| (taking - floor) * (dropping - floor);
        let gains = self.bounds.as_chunks().0.iter().map(gain);
        let taking = 2 * gains.position_max_by(f64::total_cmp).unwrap_or(0);
        [taking, taking + 1].map(|lane| (lane, fates_in(&[lane]))).into()
    }

    /// Drops each open column whose rows another open one also meets. That keeps the size of the
    /// smallest cover, but not every cover of that size.
    pub fn drop_weaker_columns(&self, fates: &mut [Fate]) {
        for (column, rows) in self.met.iter().enumerate() {
            let beats = |rival: usize| {
                rival != column
                    && fates[rival] == Fate::Open
                    && is_subset(rows, self.met.get(rival))
            };
            let mut rivals = rows.iter().take(1).flat_map(|&row| self.rows.get(row as usize));
            if fates[column] == Fate::Open && rivals.any(|&rival| beats(rival as usize)) {
                fates[column] = Fate::Dropped;
            }
        }
    }

    /// Gives the node that was probed the prices and shares of one lane.
    pub fn warm(&self, node: &mut Node, lane: usize) {
        node.prices = self.prices.iter().map(|prices| prices[lane]).collect();
        node.shares = self.columns.iter().map(|column| column.share[lane]).collect();
    }
}

#[inline(always)]
fn one_less_sum<S: Simd>(simd: S, indices: &[u32], values: &[Lanes]) -> f32x8<S> {
    // Two sums, so that an addition need not wait for the one before.
    let (mut even, mut odd) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
    let (pairs, last) = indices.as_chunks();
    for &[first, second] in pairs {
        even -= f32x8::simd_from(simd, values[first as usize]);
        odd += f32x8::simd_from(simd, values[second as usize]);
    }
    for &index in last {
        odd += f32x8::simd_from(simd, values[index as usize]);
    }
    even - odd
}
