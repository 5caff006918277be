mod bot;
mod compare;
mod deal;
mod export;
mod flags;
mod game;
mod keys;
mod replay;
mod screen;
mod setup;

use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Deal pieces, compare dealers, or read a message hidden in a deal
    Deal(Box<deal::Args>),
    /// Play Tetris in the terminal, and record the game
    Play(game::Args),
    /// Play a recording again: check it, watch it or render it
    Replay(replay::Args),
    /// Turn recordings into tidy CSV of events, pieces and games, with a data dictionary
    Export(export::Args),
    /// Run, train and connect Tetris bots
    #[command(subcommand)]
    Bot(bot::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Deal(args) => args.run(),
            Command::Play(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Bot(command) => command.run(),
        }
    }
}
