use crate::definition::Job;
use crate::shard::Long;

/// Is shown every job's type by [`each`](super::each).
pub trait Visitor {
    /// Takes note of one job.
    fn visit<J: Job>(&mut self);

    /// The same for a job that splits into shards.
    fn visit_long<J: Long>(&mut self) {
        self.visit::<J>();
    }
}
