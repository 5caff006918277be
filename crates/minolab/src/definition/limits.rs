//! The limits that a job has when its user gives none.

use std::time::Duration;

/// A job's own default limits. [`Job::run`](crate::job::Job::run) obeys its control alone, so an
/// interface applies these when it builds that control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UsualLimits {
    time: Option<Duration>,
    memory: Option<u64>,
}

impl UsualLimits {
    pub(super) const NONE: UsualLimits = UsualLimits { time: None, memory: None };

    pub(crate) const fn new(seconds: u64, memory: Option<u64>) -> UsualLimits {
        UsualLimits { time: Some(Duration::from_secs(seconds)), memory }
    }

    /// The default time limit. A run with a node limit has none, since a clock would keep it from
    /// repeating exactly.
    pub fn time_limit(self, node_limit: Option<u64>) -> Option<Duration> {
        self.time.filter(|_| node_limit.is_none())
    }

    /// The default memory limit in bytes, if it is not that of other jobs.
    pub fn memory_limit(self) -> Option<u64> {
        self.memory
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_limit_takes_the_place_of_the_usual_clock() {
        let usual = UsualLimits::new(60, None);
        assert_eq!(usual.time_limit(None).map(|limit| limit.as_secs()), Some(60));
        assert_eq!(usual.time_limit(Some(0)), None);
    }
}
