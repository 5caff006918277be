//! Move generation on bitboards: a flood fill over all positions of a piece at once.
//!
//! There are two kernels. [`Column::placements`] takes boards of any size and gives each vector
//! lane a board. [`Well`] takes one low board of the usual width and gives each lane an orientation.

mod batch;
mod column;
mod flood;
mod gravity;
mod mover;
mod perft;
mod rows;
mod well;

pub use batch::BatchPosition;
pub use column::{Column, columns_of, stack_of};
pub use gravity::Grounded;
pub use mover::Mover;
pub use perft::perft;
pub use rows::Rows;
pub use well::Well;
