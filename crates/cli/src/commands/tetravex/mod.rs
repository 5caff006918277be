mod check;
mod convert;
mod flags;
mod generate;
mod phase;
mod reduce;
mod solve;
mod text;

use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(solve::Count),
    Check(check::Check),
    Generate(generate::Generate),
    Reduce(reduce::Reduce),
    Decode(check::Decode),
    Phase(phase::Phase),
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Reduce(command) => command.run(),
            Command::Decode(command) => command.run(),
            Command::Phase(command) => command.run(),
            Command::Convert(command) => command.run(),
        }
    }
}
