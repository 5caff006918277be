mod check;
mod perft;
mod puzzle;
mod show;
mod solve;

pub use self::puzzle::{check_one_stdin, read_kicks, read_or_fumen};
use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Show(show::Args),
    Perft(perft::Args),
    #[command(flatten)]
    Theory(super::theory::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Check(args) => check::run(args),
            Command::Show(args) => show::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Theory(command) => command.run(),
        }
    }
}
