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
use crate::play;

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

/// Repeats a statement with `$job` as the type of each long job. A macro, since doors need traits
/// of their own on these types.
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_long_job {
    ($job:ident => $body:expr) => {
        $crate::for_each_long_job!($job => $body; pc::PercentRequest, pc::PathRequest,
            tetravex::CountRequest, tetravex::PhaseRequest, play::CompareRequest,
            draw::FolderRequest, puyo::TableRequest)
    };
    ($job:ident => $body:expr; $($module:ident::$request:ident),*) => {{
        $({
            type $job = $crate::$module::$request;
            $body;
        })*
    }};
}
