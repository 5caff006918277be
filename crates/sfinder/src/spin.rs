use std::cmp::Reverse;

use itertools::Itertools;
use minolab_clear::spin::{Design, Listing, Question, only_bag, search};
use minolab_clear::{Drop, Reach};
use minolab_input::Error;
use minolab_tetris::{Cell, KickTable, SpinName};

use crate::flags::Flag;
use crate::html::{self, Section, new_tab_link};
use crate::inputs::{FUMEN, PAGE, PATTERNS};
use crate::job::{Job, finished};
use crate::links::{EDITOR, facing, fumen_of, order_of, part_names, skipped_rows};
use crate::sheet::table;

const OWN: &[Flag] = &[
    ("c", "line", "2"),
    ("fb", "fill-bottom", "0"),
    ("ft", "fill-top", "-1"),
    ("m", "margin-height", "-1"),
    ("l", "field-height", "-1"),
    ("r", "roof", "yes"),
    ("mr", "max-roof", "-1"),
    ("f", "filter", "strict"),
    ("fo", "format", "html"),
    ("s", "split", "no"),
    ("o", "output-base", "output/spin.html"),
];
pub const FLAGS: &[&[Flag]] = &[FUMEN, PAGE, PATTERNS, OWN];

const HEADER: &str = "テト譜,有効マーク,使用ミノ,使用ミノ数,T-Spinライン数,MINI,名前,トータルクリアライン数,hole,\
                      t-rotate,t-x,t-y,t-deleted-linekey";

pub fn run(job: &mut Job) -> Result<(), Error> {
    let (board, budget) = (job.field()?.board, job.start()?);
    job.show_field(&board, 0);
    job.section("Initialize / User-defined");
    job.has_no_effect(&["field-height"], "the field has no ceiling");
    let bag = only_bag(&job.pattern()?)?;
    let flags = &job.flags;
    let top = flags.limit("fill-top")?.unwrap_or(board.stack());
    let (fill, margin) =
        (flags.count("fill-bottom")?..top, flags.limit("margin-height")?.unwrap_or(top + 2));
    let roofs = flags.yes("roof")?.then_some(flags.limit("max-roof")?.unwrap_or(usize::MAX));
    let kept_marks =
        flags.choice("filter", &[("strict", "O"), ("ignore-t", "OX"), ("none", "OX-")])?;
    let (is_csv, is_split) =
        (flags.choice("format", &[("html", false), ("csv", true)])?, flags.yes("split")?);
    let reach = Reach::new(KickTable::default(), Drop::Soft, budget.vector_path());
    let question = Question {
        board: &board,
        bag,
        lines: flags.count("line")?,
        fill,
        margin,
        listing: Listing::SolutionFinder { roofs },
        reach: &reach,
    };
    let file = job.result_file("spin", if is_csv { ".csv" } else { ".html" })?;
    let mut designs = finished(search(&question, &budget)?)?;
    designs.retain(|design| kept_marks.contains(mark(design)));

    job.section("Output");
    job.say(format!("Found solutions = {}", designs.len()));
    let fumen = |design: &Design| fumen_of(&design.build, is_split && design.is_buildable);
    if is_csv {
        let rows = designs.iter().map(|design| {
            format!("{EDITOR}{},{}", fumen(design), columns(design, roofs.is_some()))
        });
        job.write(file, table(HEADER, rows, &budget)?);
    } else {
        let row = |design: &Design| {
            let link = new_tab_link(&fumen(design), &part_names(&design.build));
            let (all, holes, pieces) = (design.lines.1, design.holes, design.build.parts.len());
            format!("[{}] {link} [clear={all}, hole={holes}, piece={pieces}]", mark(design))
        };
        let kinds = designs.iter().into_group_map_by(|design| kind(design, roofs.is_some()));
        let kinds = kinds.into_iter().sorted_by_key(|((rank, _), _)| *rank);
        let sections = kinds.map(|((_, title), alike)| {
            Section::new(title.to_lowercase().replace(' ', "-"), title, alike.into_iter().map(row))
        });
        let (sections, header) = (sections.collect_vec(), format!("{} solutions", designs.len()));
        let page = html::page("Spin Result", &header, &html::index(&sections), sections, &budget)?;
        job.write(file, html::on_one_line(page));
    }
    job.finalize();
    Ok(())
}

/// The rank of a design's section, best first, and its title.
fn kind(design: &Design, tells_kind: bool) -> ((Reverse<usize>, usize), String) {
    let lines = ["Single", "Double", "Triple"][design.lines.0 - 1];
    let (rank, name) =
        match design.spin.filter(|_| tells_kind).map(|spin| (spin.name, spin.is_mini)) {
            None => (0, ""),
            Some((None, false)) => (1, " [Regular]"),
            Some((Some(SpinName::Fin), _)) => (2, " [FIN]"),
            Some((Some(SpinName::Iso), _)) => (3, " [ISO]"),
            Some((None, true)) => (4, " [MINI]"),
            Some((Some(SpinName::Neo), _)) => (5, " [NEO]"),
        };
    ((Reverse(design.lines.0), rank), format!("{lines}{name}"))
}

fn mark(design: &Design) -> char {
    match (design.is_buildable, design.spin) {
        (true, Some(_)) => 'O',
        (true, None) => 'X',
        (false, _) => '-',
    }
}

/// The columns after the link. solution-finder tells the kind of a spin only if it looked for roofs.
fn columns(design: &Design, tells_kind: bool) -> String {
    let (parts, spin) = (&design.build.parts, design.spin.filter(|_| tells_kind));
    let mini = if spin.is_some_and(|spin| spin.is_mini) { 'O' } else { 'X' };
    let name = spin.and_then(|spin| spin.name).map(|name| name.to_string()).unwrap_or_default();
    let t = parts.last().and_then(|t| t.placement()).map(|placement| {
        let Cell(x, y) = placement.centre();
        let skipped = skipped_rows(&design.build, parts.len() - 1);
        format!("{},{x},{y},{skipped}", facing(placement.at.orientation))
    });
    let (order, (lines, all)) = (order_of(&design.build), design.lines);
    format!(
        "{},{order},{},{lines},{mini},{name},{all},{},{}",
        mark(design),
        parts.len(),
        design.holes,
        t.unwrap_or_default()
    )
}
