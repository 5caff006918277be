use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Refusal, Result};

/// Keys that are remembered. Those with nothing to their debit are dropped at this many.
const MOST_KEYS: usize = 20_000;

/// A rate limit for each key, by the generic cell rate algorithm.
#[derive(Debug)]
pub struct Limiter {
    burst: u32,
    rate: u32,
    /// When each key will have paid off its requests.
    due: Mutex<HashMap<String, Instant>>,
}

impl Limiter {
    /// Allows `burst` requests at once, and `rate` a second in the long run.
    pub fn new((burst, rate): (u32, u32)) -> Limiter {
        Limiter { burst, rate, due: Mutex::default() }
    }

    pub fn admit(&self, key: &str) -> Result<()> {
        let message = format_args!("Too many requests: the limit is {} a second.", self.rate);
        Refusal::TooFrequent.unless(self.admits(key, Instant::now()), message)
    }

    fn admits(&self, key: &str, now: Instant) -> bool {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        let period = Duration::from_secs(1) / self.rate;
        if due.len() >= MOST_KEYS {
            due.retain(|_, due| *due > now + period);
        }
        let due = due.entry(key.to_owned()).or_insert(now);
        let next = now.max(*due) + period;
        let is_within = next <= now + period * self.burst;
        if is_within {
            *due = next;
        }
        is_within
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_the_rate() {
        let (limiter, start) = (Limiter::new((5, 10)), Instant::now());
        let passed = |key, ms| {
            (0..20).filter(|_| limiter.admits(key, start + Duration::from_millis(ms))).count()
        };
        assert_eq!(
            [passed("a", 0), passed("a", 250), passed("b", 250), passed("a", 9000)],
            [5, 2, 5, 5]
        );
    }
}
