pub mod bot;
pub mod deal;
pub mod export;
mod flags;
pub mod game;
mod keys;
pub mod replay;
mod screen;
mod setup;
