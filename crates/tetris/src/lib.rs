//! Tetris on any board: rules, formats, move generation and the exact solver.
//!
//! The rules stand twice, on purpose. [`plain`] works cell by cell and is the judge; the engine
//! works on bitboards. They share the data types at the top of this crate, and no logic.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

mod board;
pub mod engine;
pub mod format;
pub mod fumen;
mod game;
mod kicks;
pub mod picture;
mod piece;
mod placement;
pub mod plain;
mod play;
mod scoring;
mod shape;
pub mod solve;
mod spin;

pub use board::{Block, Board};
pub use game::{Game, Goal, Lockout, Movement, Rules, Spawn};
pub use kicks::{Kick, KickTable};
pub use piece::{Cell, Orientation, Piece};
pub use placement::{Outline, Placement, Position};
pub use play::{Key, Play};
pub use scoring::{Chain, Lock, Reward, ScoreTable, Scoring, Streak};
pub use shape::{PieceId, PieceSet, Shape, Turn};
pub use spin::{Spin, SpinName, TSpin};
