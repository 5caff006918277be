//! Solutions as tilings: pieces drawn on the starting board with the cleared rows kept.
//!
//! [`Tiler`] lists the ways to fill the empty cells, [`Orders`] knows in which orders one of them
//! can be played, and [`Cover`] finds the queues that allow such an order.

mod cover;
mod orders;
mod part;
mod sieve;
mod tiler;

pub(crate) use cover::Cover;
pub(crate) use orders::{Effect, Orders};
pub use part::SplitPlacement;
pub(crate) use tiler::{Cursor, Step, Tiler, Viable};
