use std::hash::{BuildHasher, RandomState};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Seeded chance that is the same on every platform and in every release.
///
/// The draws are spelled out here because `rand` is free to change its own between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice::stream(seed, 0)
    }

    /// One of a seed's independent streams, so that parallel work need not share dice.
    pub fn stream(seed: u64, stream: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Dice(generator)
    }

    /// A seed for a user who gave none, short enough to retype and to survive JSON.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(web_time::SystemTime::now()) >> 32
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, by Lemire's multiply-and-reject. `bound` must be positive.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A uniform number in `0.0..1.0`.
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// An index into `weights`, each with a chance in proportion to its weight.
    pub fn weighted_index(&mut self, weights: &[usize]) -> usize {
        let (roll, mut sum) = (self.below(weights.iter().sum()), 0);
        let passed = weights.iter().take_while(|&weight| {
            sum += weight;
            sum <= roll
        });
        passed.count()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_published_chacha8_keystream() {
        assert_eq!(
            Dice::new(0).word().to_le_bytes(),
            [0x3e, 0, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
        assert_ne!(Dice::stream(0, 1).word(), Dice::new(0).word());
    }

    #[test]
    fn shuffles_are_even() {
        let mut dice = Dice::new(1);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            dice.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert!(seen.len() == 6 && seen.values().all(|n| (900..1100).contains(n)), "{seen:?}");
    }
}
