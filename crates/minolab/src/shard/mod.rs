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
pub use split::Long;
pub(crate) use split::{Split, damaged, units_for};
