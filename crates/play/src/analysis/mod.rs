//! Measures of dealers and of recorded games.

mod episode;
mod sequence;
mod surface;
pub mod tables;

pub use sequence::Sequence;
