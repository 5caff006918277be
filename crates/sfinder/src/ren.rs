use itertools::Itertools;
use minolab_clear::ren::{checked_queue, combos};
use minolab_input::Error;
use minolab_tetris::fumen;

use crate::flags::Flag;
use crate::inputs::{FUMENS, PAGE, PATTERNS, RULES, Spins};
use crate::job::{Job, finished};
use crate::links::html;

pub const FLAGS: &[&[Flag]] =
    &[FUMENS, PAGE, PATTERNS, RULES, &[("o", "output-base", "output/ren.html")]];

pub fn run(job: &mut Job) -> Result<(), Error> {
    let (mut board, budget) = (job.field()?.board, job.start()?);
    job.show_field(&board, 0);
    board.clear_full_rows();
    job.section("Initialize / User-defined");
    let (hold, reach, _) = job.rules(Spins::Refused, &budget)?;
    let queue = checked_queue(&board, &job.pattern()?)?;
    let found = finished(combos(&board, &queue, hold, &reach, &budget))?;

    job.section("Output");
    let longest = found.first().map(|plays| format!(" (Max {} Ren)", plays.len() - 1));
    job.say(format!("  Found solutions = {}{}", found.len(), longest.unwrap_or_default()));
    let links = found.iter().filter_map(|plays| {
        let label =
            format!("{} Ren: {}", plays.len() - 1, plays.iter().map(|play| &play.piece).join(""));
        Some((label, fumen::encode(&fumen::pages_of_plays(&board, plays)?)))
    });
    job.write_result("ren", ".html", html("Ren result", &[], links, &budget)?);
    job.finalize();
    Ok(())
}
