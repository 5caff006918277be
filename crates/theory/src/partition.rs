//! Solutions of 3-Partition, and the exact search for one.

use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Stop, Table};

use crate::Instance;

/// For each number of an instance, the bucket that takes it. Each bucket has the target sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition(Vec<usize>);

impl Partition {
    /// Checks a bucket for each number.
    pub fn new(instance: &Instance, buckets: Vec<usize>) -> Result<Partition, Error> {
        let mut sums = vec![0; instance.triples()];
        for (&bucket, number) in buckets.iter().zip(instance.numbers()) {
            sums[bucket] += number;
        }
        match sums.iter().position(|&sum| sum != instance.target()) {
            None => Ok(Partition(buckets)),
            Some(bucket) => Err(Error::new(format!(
                "triple {} does not have the sum {}",
                bucket + 1,
                instance.target() - 3 * instance.shift()
            ))),
        }
    }

    /// Checks triples of the numbers as they were given, before the shift.
    pub fn of_triples(instance: &Instance, triples: &[[u64; 3]]) -> Result<Partition, Error> {
        let mismatch = || Error::new("the triples must use each of the numbers exactly once");
        if triples.len() != instance.triples() {
            return Err(mismatch());
        }
        let mut homes = BTreeMap::<u64, Vec<usize>>::new();
        for (bucket, triple) in triples.iter().enumerate().rev() {
            triple.iter().for_each(|&number| homes.entry(number).or_default().push(bucket));
        }
        let home = |number: &u64| homes.get_mut(&(number - instance.shift()))?.pop();
        let buckets = instance.numbers().iter().map(home).collect::<Option<_>>();
        Partition::new(instance, buckets.ok_or_else(mismatch)?)
    }

    /// A partition, or `None` once there is proved to be none.
    pub fn find(instance: &Instance, budget: &Budget) -> Result<Option<Partition>, Stop> {
        budget.begin("searching for a partition", 0);
        let (mut pool, mut meter) = (Pool::new(instance), budget.meter());
        let (mut chosen, mut untried) = (Vec::new(), Vec::new());
        let mut failed = Table::of_lists(budget);
        while chosen.len() < instance.triples() {
            meter.add(pool.values.len() as u64)?;
            let is_known = !failed.is_empty() && failed.contains(&pool.counts);
            untried.push(if is_known { Vec::new() } else { pool.options(budget)? });
            while untried.pop_if(|options| options.is_empty()).is_some() {
                let Some(triple): Option<Triple> = chosen.pop() else { return Ok(None) };
                failed.cache(pool.counts.clone(), ());
                triple.iter().for_each(|&value| pool.counts[value] += 1);
            }
            let triple = untried.last_mut().and_then(Vec::pop).expect("an empty list was popped");
            triple.iter().for_each(|&value| pool.counts[value] -= 1);
            chosen.push(triple);
        }
        let given = |triple: &Triple| triple.map(|value| pool.values[value] - instance.shift());
        let partition = Partition::of_triples(instance, &chosen.iter().map(given).collect_vec());
        Ok(Some(partition.expect("the search takes only triples of the target sum")))
    }

    pub fn buckets(&self) -> &[usize] {
        &self.0
    }

    /// For each bucket, its three of `numbers`, which are the instance's less some shift.
    pub fn triples(&self, numbers: &[u64]) -> Vec<[u64; 3]> {
        let by_bucket = (0..self.0.len()).sorted_by_key(|&index| self.0[index]);
        by_bucket.map(|index| numbers[index]).tuples().map(|(a, b, c)| [a, b, c]).collect()
    }
}

/// Three indices into [`Pool::values`].
type Triple = [usize; 3];

/// The numbers not yet in a triple. Equal numbers are one value with a count.
struct Pool {
    values: Vec<u64>,
    counts: Vec<u32>,
    target: u64,
}

impl Pool {
    fn new(instance: &Instance) -> Pool {
        let runs = instance.numbers().iter().sorted_unstable().dedup_with_count();
        let (counts, values) = runs.map(|(count, &value)| (count as u32, value)).unzip();
        Pool { values, counts, target: instance.target() }
    }

    /// The triples that hold the value with the fewest ways per copy, the most promising last.
    fn options(&self, budget: &Budget) -> Result<Vec<Triple>, Stop> {
        const MANY_VALUES: usize = 256;
        let mut ways = vec![0.0; self.values.len()];
        let left = (0..self.values.len()).filter(|&value| self.counts[value] > 0).collect_vec();
        for (at, &first) in left.iter().enumerate() {
            if at % MANY_VALUES == MANY_VALUES - 1 {
                budget.check()?;
            }
            for (triple, weight) in self.triples(first, &left[at..]) {
                triple.iter().for_each(|&value| ways[value] += weight);
            }
        }
        let ease = |value: usize| ways[value] / f64::from(self.counts[value]);
        let hardest = left.iter().copied().min_by(|&a, &b| ease(a).total_cmp(&ease(b)));
        // Partners that have few other ways go first.
        let promise = |(triple, weight): &(Triple, f64)| {
            weight / triple.iter().map(|&value| ease(value)).product::<f64>()
        };
        let options = hardest.into_iter().flat_map(|value| self.triples(value, &left));
        let options = options.sorted_by(|a, b| promise(a).total_cmp(&promise(b)));
        Ok(options.map(|(triple, _)| triple).collect())
    }

    /// The triples of `first` and two of `others`, each with the number of ways to draw it.
    fn triples(&self, first: usize, others: &[usize]) -> impl Iterator<Item = (Triple, f64)> {
        let mut rest = others;
        std::iter::from_fn(move || {
            while let (Some(&low), Some(&high)) = (rest.first(), rest.last()) {
                let sum = self.values[first] + self.values[low] + self.values[high];
                rest = if sum < self.target { &rest[1..] } else { &rest[..rest.len() - 1] };
                let triple = [first, low, high];
                if sum == self.target && self.draws(triple) > 0.0 {
                    return Some((triple, self.draws(triple)));
                }
            }
            None
        })
    }

    fn draws(&self, triple: Triple) -> f64 {
        let choices = |at: usize| {
            let taken = triple[..at].iter().filter(|&&value| value == triple[at]).count() as u32;
            f64::from(self.counts[triple[at]].saturating_sub(taken)) / f64::from(taken + 1)
        };
        (0..3).map(choices).product()
    }
}
