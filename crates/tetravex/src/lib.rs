//! Tetravex: solving, counting, generating, and the reduction from 1-in-3-SAT.
//!
//! A *tiling* is the index of the tile on each cell, with cells in reading order: left to right,
//! top to bottom, front to back.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

pub mod format;
pub mod generate;
mod label;
pub mod phase;
pub mod picture;
pub mod plain;
mod puzzle;
pub mod random;
pub mod reduction;
mod shape;
pub mod solver;
mod total;

pub use label::Label;
pub use puzzle::{Pin, Puzzle, Tile};
pub use shape::Shape;
pub use total::Total;
