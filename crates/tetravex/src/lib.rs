//! Tetravex and its kin whose tiles turn: solving, counting, generating, and the reduction from
//! 1-in-3-SAT.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

pub mod book;
pub mod format;
pub mod generate;
mod label;
pub mod phase;
pub mod picture;
pub mod plain;
mod puzzle;
pub mod random;
pub mod reduction;
mod rules;
mod shape;
pub mod solver;
mod tiling;
mod total;

pub use label::Label;
pub use puzzle::{Pin, Puzzle, Tile};
pub use rules::{Rules, turned};
pub use shape::{Shape, read_extents};
pub use tiling::Tiling;
pub use total::Total;
