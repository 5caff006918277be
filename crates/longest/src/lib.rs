//! The longest game of Tetris against a dealer with no chance in it, by the rules of qntm's Hatetris.
//!
//! The rules stand twice: [`plain`] is the judge, and `well` and `site` are fast. They share only what `game` holds.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

mod beam;
mod brood;
mod code;
mod course;
mod estimate;
mod features;
mod file;
mod game;
mod layers;
pub mod plain;
mod search;
mod site;
mod student;
#[cfg(test)]
mod tests;
mod trail;
mod train;
mod well;

pub use code::{read_code, write_code};
pub use estimate::Estimate;
pub use game::{Dealer, Game};
pub use search::{Found, MOST_PLAYS, WIDEST_BEAM, longest};
pub use train::Trainer;
