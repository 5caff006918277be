use super::puzzle::PuzzleOptions;
use super::{Puzzle, Queue, View};
use crate::definition::{Draw, Job, Text, Usage};
use crate::options::request;
use crate::{Control, Error};

const LONGEST_CAPTION: usize = 60;

/// Asks for a puzzle as it is understood.
#[request]
pub struct ShowRequest {
    /// The puzzle.
    #[option(flatten = PuzzleOptions::puzzle, heading = PuzzleOptions::HEADING, needs = "puzzle", meaning = ("puzzle", "The puzzle."))]
    pub puzzle: Puzzle,
}

fn view(puzzle: &Puzzle) -> Result<View, Error> {
    let queue = match &puzzle.queue {
        Queue::Names(names) => &names.join(" "),
        Queue::Text(text) => text,
        _ => "",
    };
    let cut = queue.floor_char_boundary(LONGEST_CAPTION);
    let more = if cut < queue.len() { "…" } else { "" };
    View::new(puzzle, &[], &format!("queue: {}{more}", &queue[..cut]))
}

impl Job for ShowRequest {
    const NAME: &str = "tetris show";
    const USAGES: &[Usage] = &[Usage {
        about: "Draw a puzzle, or with --json convert it to JSON.",
        example: "\
Example:
  minolab tetris show v115@9gE8EeF8DeG8CeF8NeAgH --queue ITLJ --json",
        ..Usage::INSTANT
    }];
    const PICTURE: Draw<Self> = Some(|_, puzzle| Ok(view(puzzle)?.picture()));
    type Report = Puzzle;

    fn run(&self, _: &Control) -> Result<Puzzle, Error> {
        Ok(self.puzzle.clone())
    }

    fn describe(&self, report: &Puzzle, out: &mut Text) -> Result<(), Error> {
        let view = view(report)?;
        write!(out, "{}\n\n{}", view.caption, view.terminal());
        Ok(())
    }
}
