//! Long jobs in shards, which run anywhere, survive a kill, and merge into the whole job's report.
//!
//! ```
//! use minolab::shard::{self, Shard};
//! use minolab::{Control, pc};
//!
//! let opener = ["XXXXX_____", "XXXXXX____", "XXXXXXX___", "XXXXXX____"];
//! let request = pc::PercentRequest::new(pc::Problem::new(opener, "I,*p4"));
//! let control = Control::new();
//! let mut parts = Vec::new();
//! for index in 1..=3 {
//!     parts.push(shard::run(&request, Shard::new(index, 3)?, &control)?);
//! }
//! let (_, report) = shard::merge::<pc::PercentRequest>(&parts, &control)?;
//! assert_eq!(report, pc::percent(&request, &control)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod merge;
mod part;
mod run;
mod split;

pub use merge::merge;
pub use minolab_search::{BadShard, Shard};
pub use part::Part;
pub(crate) use run::whole;
pub use run::{resume, run};
pub(crate) use split::{Split, damaged, units_for};

use crate::job::Job;
use crate::{draw, pc, play, puyo, tetravex};

/// A job that splits into shards. Only this crate implements it.
pub trait Long: Job + Split {
    /// The same request, with a fresh seed if it needs one and has none. Shards must share theirs.
    #[must_use]
    fn seeded(mut self) -> Self {
        if let Some(seed) = self.seed() {
            seed.get_or_insert_with(play::fresh_seed);
        }
        self
    }
}

impl<J: Job + Split> Long for J {}

/// Is shown every long job's type by [`each`].
pub trait Visitor {
    /// Takes note of one job.
    fn visit<J: Long>(&mut self);
}

/// Shows `visitor` every long job.
pub fn each(visitor: &mut impl Visitor) {
    visitor.visit::<pc::PercentRequest>();
    visitor.visit::<pc::PathRequest>();
    visitor.visit::<tetravex::CountRequest>();
    visitor.visit::<tetravex::PhaseRequest>();
    visitor.visit::<play::CompareRequest>();
    visitor.visit::<draw::FolderRequest>();
    visitor.visit::<puyo::TableRequest>();
}
