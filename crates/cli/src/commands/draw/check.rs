use std::path::{Path, PathBuf};

use minolab::draw::{self, CheckRequest};

use super::target::TargetArgs;
use crate::door::{Failure, Json, Outcome, Render, Source, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  echo AH3 BJ0 BJ4 AH0 EL6 | minolab draw check
  minolab draw solve examples/draw/contest/icon-heart.txt --out heart.moves
  minolab draw check examples/draw/contest/icon-heart.txt --render heart.gif < heart.moves")]
pub struct Args {
    /// The picture that the moves should leave [default: print the board]
    picture: Option<PathBuf>,
    /// The file of moves
    #[arg(long, value_name = "FILE", default_value = "-")]
    moves: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    render: Render,
}

impl Args {
    pub fn run(self) -> Outcome {
        if self.moves == Path::new("-") && self.picture.as_ref() == Some(&self.moves) {
            return Err(Failure::new(
                "standard input cannot hold both the picture and the moves; give --moves FILE",
            ));
        }
        let target = self.target.find(self.picture.as_deref())?;
        let moves = Source::read(&self.moves)?.text;
        let request = match target {
            Some(target) => CheckRequest::new(moves, target),
            None => CheckRequest::replay(moves, self.target.size()),
        };
        let report = draw::check(&request)?;
        self.json.print(&report, |out| out.write_all(report.output.as_bytes()))?;
        self.render.report(&request, &report)?;
        Ok(Status::valid_if(report.valid))
    }
}
