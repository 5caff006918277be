mod answers;
pub mod solve;
mod train;

use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Learn the estimate that guides `draw solve`
    Train(train::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        let Command::Train(args) = self;
        args.run()
    }
}
