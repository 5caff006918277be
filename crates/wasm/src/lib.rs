//! The door through which the pages reach minolab.
//!
//! Each page has a [`Room`]: the jobs that it runs, and the small calls that keep rules out of its
//! TypeScript. Each room is linked alone, under `bin/`, so that a page loads only its own code.

mod door;
mod export;
mod fault;
pub mod rooms;
mod schema;
mod steps;

pub use door::{Door, Room, call, draw};
pub use export::{control, render};
pub use fault::Fault;
pub use schema::schemas;
