//! Exact answers for falling-block and tile puzzles.
//!
//! Every job is a function from a typed request, and a [`Control`] if it searches, to a typed
//! report. Requests and reports serialise to the JSON that the `minolab` command reads and prints.
#![warn(missing_docs)]

pub mod draw;
mod error;
pub mod fumen;
mod gallery;
pub mod job;
pub mod pc;
mod picture;
pub mod play;
pub mod puyo;
pub mod shard;
pub mod tetravex;
pub mod tetris;
pub mod theory;

pub use error::Error;
pub use gallery::Gallery;
pub use minolab_search::{Cancel, Control, Count, Progress, Stop, VectorPath, Verdict};
pub use picture::{Picture, PictureFormat};
