use minolab_clear::ren::{checked_queue, combos};
use minolab_input::Error;
use minolab_search::Checked;
use minolab_tetris::{Block, Play, fumen};

use crate::flags::Flag;
use crate::html::{self, Section, new_tab_link};
use crate::inputs::{FUMEN, PAGE, PATTERNS, RULES, Spins};
use crate::job::{Job, finished};
use crate::links::{placement_names, quiz_fumen};

pub const FLAGS: &[&[Flag]] =
    &[FUMEN, PAGE, PATTERNS, RULES, &[("o", "output-base", "output/ren.html")]];

pub fn run(job: &mut Job) -> Result<(), Error> {
    let (mut board, budget) = (job.field()?.board, job.start()?);
    job.show_field(&board, 0);
    board = board.recoloured(|_| Block::Grey);
    board.clear_full_rows();
    job.section("Initialize / User-defined");
    let (hold, reach, _) = job.rules(Spins::Refused, &budget)?;
    let queue = checked_queue(&board, &job.pattern()?)?;
    let file = job.result_file("ren", ".html")?;
    let found = finished(combos(&board, &queue, hold, &reach, &budget))?;

    job.section("Output");
    let longest = found.first().map(|plays| format!(" (Max {} Ren)", plays.len() - 1));
    job.say(format!("  Found solutions = {}{}", found.len(), longest.unwrap_or_default()));
    let row = |plays: &Checked<Vec<Play>>| {
        let pages = fumen::pages_of_plays(&board, plays)?;
        let names = placement_names(pages.iter().filter_map(|page| page.piece));
        Some(new_tab_link(&quiz_fumen(pages), &names))
    };
    let sections = found.chunk_by(|one, other| one.len() == other.len()).map(|alike| {
        let ren = alike[0].len() - 1;
        Section::new(format!("{ren}ren"), format!("{ren} Ren"), alike.iter().filter_map(row))
    });
    let (sections, header) = (Vec::from_iter(sections), format!("{} solutions", found.len()));
    let page = html::page("Ren Result", &header, &html::index(&sections), sections, &budget)?;
    job.write(file, html::on_one_line(page));
    job.finalize();
    Ok(())
}
