mod check;
mod folder;
mod font;
mod glyph;
mod solve;
mod target;
mod train;

use crate::door::Outcome;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw a picture with the fewest falling pieces
    #[command(subcommand)]
    Draw(Draw),
    /// Write in a font whose glyphs are stacks of the seven tetrominoes
    Font(font::Args),
}

#[derive(Debug, clap::Subcommand)]
pub enum Draw {
    /// Find the shortest drops that leave a picture, or each picture of a folder
    Solve(Box<solve::Args>),
    /// Play moves as the contest's evaluator does
    Check(check::Args),
    /// Fit the seven tetrominoes to an outline, as for the font
    Glyph(glyph::Args),
    /// Learn the estimate that guides `draw solve`
    Train(train::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Draw(Draw::Solve(args)) => args.run(),
            Command::Draw(Draw::Check(args)) => args.run(),
            Command::Draw(Draw::Glyph(args)) => args.run(),
            Command::Draw(Draw::Train(args)) => args.run(),
            Command::Font(args) => args.run(),
        }
    }
}
