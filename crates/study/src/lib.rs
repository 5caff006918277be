//! Experiments with participants, from a study file to tidy data.
//!
//! ```text
//! file -> design -> run -> store -> export, status
//!                    ^
//!            server, simulate
//! ```
//!
//! The database holds what participants did: answers, seeds and timed inputs. Every measure comes
//! from replaying those.
//!
//! Internal to minolab: use the `minolab study` commands instead.

pub mod api;
mod design;
mod ending;
mod error;
pub mod export;
mod file;
mod plots;
mod run;
pub mod server;
mod simulate;
pub mod status;
mod store;

pub use design::Outline;
pub use error::{Error, Refusal, Result};
pub use file::{EXAMPLES, Study};
pub use simulate::{Simulated, simulate};
pub use store::{Database, Forgotten, Link, Version, Whom};
