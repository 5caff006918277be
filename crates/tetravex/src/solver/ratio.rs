use itertools::Itertools;
use num_bigint::BigUint;

/// A fraction as the factors above and below its line. Multiplying out may take long, and a puzzle
/// with no arrangement has no need of it.
#[derive(Debug, Default)]
pub(super) struct Ratio {
    pub above: Vec<usize>,
    pub below: Vec<usize>,
}

impl Ratio {
    /// Multiplies by the distinct orders of a row made of groups of equal things.
    pub fn times_orders(&mut self, groups: impl Iterator<Item = usize>) {
        let mut groups = groups.sorted().rev();
        let largest = groups.next().unwrap_or(0);
        for (length, copy) in (largest + 1..).zip(groups.flat_map(|group| 1..=group)) {
            self.above.push(length);
            self.below.push(copy);
        }
    }

    pub fn of(&self, number: BigUint) -> BigUint {
        // A balanced tree of products is far quicker than a running one.
        let product = |factors: &[usize]| {
            let factors = factors.iter().map(|&factor| BigUint::from(factor));
            factors.tree_reduce(|a, b| a * b).unwrap_or(1u8.into())
        };
        match number == BigUint::ZERO {
            true => number,
            false => number * product(&self.above) / product(&self.below),
        }
    }
}
