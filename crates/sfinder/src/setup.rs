use std::cmp::Reverse;

use itertools::Itertools;
use minolab_clear::build::{Build, Builder};
use minolab_clear::setup::{Exclude, MOST_ROWS, Operation, Question, Role, Shape, search};
use minolab_clear::{read_field_lines, split_count};
use minolab_input::Error;
use minolab_search::Budget;
use minolab_tetris::{Block, Board, Cell, Orientation, Piece, Placement, fumen};

use crate::flags::{Flag, MANY};
use crate::html::{self, Section, aside, link};
use crate::inputs::{FUMEN, PAGE, PATTERNS, RULES, Spins};
use crate::job::{Job, finished};
use crate::links::{EDITOR, fumen_of, order_of};
use crate::sheet::{gather, table};

const OWN: &[Flag] = &[
    ("f", "fill", ""),
    ("m", "margin", ""),
    ("F", "free", ""),
    ("l", "line", "-1"),
    ("c", "combination", "no"),
    ("np", "n-pieces", "-1"),
    ("e", "exclude", "none"),
    ("op", "operate", MANY),
    ("fo", "format", "html"),
    ("s", "split", "no"),
    ("o", "output-base", "output/setup.html"),
];
pub const FLAGS: &[&[Flag]] = &[FUMEN, PAGE, PATTERNS, RULES, OWN];

pub fn run(job: &mut Job) -> Result<(), Error> {
    let (shape, budget) = (shape(job)?, job.start()?);
    job.section("Initialize / User-defined");
    let ((hold, reach, _), pattern) = (job.rules(Spins::Refused, &budget)?, job.pattern()?);
    let any_order = job.flags.yes("combination")?;
    let most = job.flags.limit("n-pieces")?.filter(|&most| most > 0);
    let pieces = (!any_order || most.is_some())
        .then(|| shape.room().min(pattern.length()).min(most.unwrap_or(usize::MAX)));
    let excludes = [
        ("none", Exclude::Nothing),
        ("holes hole all-hole all-holes", Exclude::Holes),
        ("strict-holes strict-hole", Exclude::StrictHoles),
    ];
    let exclude = job.flags.choice("exclude", &excludes)?;
    let operations = job.flags.values("operate").join(" ");
    let operations: Vec<Operation> =
        operations.trim().split_inclusive(')').map(|text| operation(text.trim())).try_collect()?;
    let is_csv = job.flags.choice("format", &[("html link", false), ("csv", true)])?;
    let is_split = job.flags.yes("split")?;
    let file = match is_csv {
        true => job.result_file("setup", ".csv")?,
        false => job.exact_result_file("setup", ".html")?,
    };

    let question = Question {
        shape: &shape,
        pattern: &pattern,
        any_order,
        hold,
        pieces,
        exclude,
        operations: &operations,
        like_solution_finder: true,
        reach: &reach,
    };
    let answer = search(&question, &budget)?;
    let setups = finished((answer.setups, answer.stop))?;
    job.section("Search");
    let cores = setups.iter().map(|setup| &setup.core).unique().count();
    job.say(format!("     Found solutions = {cores}"));
    if pieces.is_some() {
        job.say(format!("     Found sub solutions = {}", setups.len()));
    }

    let mut builder = Builder::new(&shape.board(), &reach, &budget);
    let counted = setups.iter().map(|setup| Counted {
        build: &setup.build,
        core: &setup.core,
        orders: builder.count_orders(&setup.build.parts),
    });
    let mut counted = gather(counted, &budget)?;
    counted.sort_by_key(|setup| Reverse(setup.orders));
    let contents = if is_csv {
        let rows = counted.iter().map(|Counted { build, orders, .. }| {
            format!("{EDITOR}{},{},{orders}", fumen_of(build, is_split), order_of(build))
        });
        table("テト譜,使用ミノ,手順数", rows, &budget)?
    } else {
        page(&counted, cores, is_split, &budget)?
    };
    job.write(file, contents);
    job.finalize();
    Ok(())
}

struct Counted<'a> {
    build: &'a Build,
    /// The board with only the pieces that touch a fill cell.
    core: &'a Board,
    /// In how many orders it can be played.
    orders: u64,
}

/// A section for each outline that the cores have, titled with its columns' counts of cells.
fn page(
    setups: &[Counted],
    cores: usize,
    is_split: bool,
    budget: &Budget,
) -> Result<String, Error> {
    let commented = setups
        .iter()
        .map(|&Counted { build, orders, .. }| (build, format!("{orders} : {}", order_of(build))));
    let header = format!(
        "<div>{cores} solutions / {} sub solutions</div>\n{}",
        setups.len(),
        html::all_solutions(commented, budget)?
    );
    let row = |&Counted { build, orders, .. }: &Counted| {
        format!("{} {}", link(&fumen_of(build, is_split), &order_of(build)), aside(orders))
    };
    let outlines = setups.iter().into_group_map_by(|setup| setup.core.recoloured(|_| Block::Grey));
    let sections = outlines.into_iter().map(|(outline, alike)| {
        let count = |x| outline.filled().filter(|(cell, _)| cell.0 == x).count() as u32;
        let title: String =
            (0..10).map(|x| char::from_digit(count(x), 10).unwrap_or('+')).collect();
        let rows = outline.row_texts().join("<br />").replace('.', "_").replace('#', "X");
        // The cells as bits, six rows to a word.
        let word = |word| {
            let cells = outline.filled().filter(|(cell, _)| cell.1 / 6 == word);
            cells.fold(0u64, |bits, (Cell(x, y), _)| bits | 1 << (10 * (y % 6) + x))
        };
        let id =
            (0..outline.stack().div_ceil(6) as i32).map(|at| format!("{:x}_", word(at))).join("");
        Section {
            id,
            title,
            description: Some(format!("<tt>{rows}</tt>")),
            rows: alike.into_iter().map(row),
        }
    });
    let mut sections = gather(sections, budget)?;
    sections.sort_by(|a, b| (&b.title, &b.id).cmp(&(&a.title, &a.id)));
    html::page("Setup result", &header, &html::index(&sections), sections, budget)
}

fn shape(job: &mut Job) -> Result<Shape, Error> {
    let has_fumen =
        job.with_field_lines(|lines| Ok(lines.iter().any(|line| fumen::is_fumen(line.text))))?;
    if !has_fumen {
        job.has_no_effect(&["fill", "margin", "free"], "a field file marks these cells itself");
        let given = job.flags.limit("line")?;
        return job.with_field_lines(|lines| {
            job.in_tens(lines, |lines| {
                split_count(lines).and_then(|(count, rows)| Shape::read(rows, given.or(count)))
            })
        });
    }
    let page = job.flags.count("page")?;
    let field = job.with_field_lines(|lines| read_field_lines(lines, page))?;
    job.flags.add_comment(&field.comment);
    let roles = [("free", Role::Free), ("fill", Role::Fill), ("margin", Role::Margin)];
    let roles: Vec<(Vec<Block>, Role)> = roles
        .into_iter()
        .map(|(long, role)| Ok::<_, Error>((colours(job, long)?, role)))
        .try_collect()?;
    let role = |cell| {
        let block = field.board.get(cell).unwrap_or_default();
        let unmarked = if block.is_filled() { Role::Solid } else { Role::Empty };
        roles
            .iter()
            .find(|(colours, _)| colours.contains(&block))
            .map_or(unmarked, |(_, role)| *role)
    };
    Shape::new(job.flags.limit("line")?.unwrap_or(field.board.stack()), role)
}

/// The colours that a flag lists: names with commas between them, or a run of letters.
fn colours(job: &Job, long: &str) -> Result<Vec<Block>, Error> {
    let names = [
        ("i cyan cy", Block::Mino(Piece::I)),
        ("j blue bl", Block::Mino(Piece::J)),
        ("l orange or", Block::Mino(Piece::L)),
        ("o yellow ye", Block::Mino(Piece::O)),
        ("s green gr", Block::Mino(Piece::S)),
        ("t purple pu", Block::Mino(Piece::T)),
        ("z red re", Block::Mino(Piece::Z)),
        ("x g gray", Block::Grey),
        ("none null empty", Block::Empty),
    ];
    let named = |name: &str| {
        names.iter().find(|(names, _)| names.split(' ').contains(name)).map(|&(_, block)| block)
    };
    let mut blocks = Vec::new();
    for word in job.flags.text(long).to_lowercase().split(',').map(str::trim) {
        let spelled = || word.chars().map(|letter| named(&letter.to_string())).collect();
        let listed: Option<Vec<Block>> = named(word).map(|block| vec![block]).or_else(spelled);
        let wrong = || job.flags.wrong(long, "it must be a colour, or letters of pieces");
        blocks.extend(listed.ok_or_else(wrong)?);
    }
    if blocks.contains(&Block::Grey) {
        job.warn(format!("--{long} cannot take grey cells, which are always solid"));
    }
    blocks.retain(|block| matches!(block, Block::Mino(_)));
    Ok(blocks)
}

fn operation(text: &str) -> Result<Operation, Error> {
    let compact = text.replace(' ', "").to_lowercase();
    let read = || {
        let (name, numbers) = compact.strip_suffix(')')?.split_once('(')?;
        let numbers: Vec<u8> = numbers.split_terminator(',').map(str::parse).try_collect().ok()?;
        let cells = match (name, &numbers[..]) {
            ("clear", []) => return Some(Operation::Clear),
            ("row", &[y]) => (0..10).map(|x| Cell(x, y.into())).collect(),
            ("block", &[x, y]) => vec![Cell(x.into(), y.into())],
            (_, &[x, y]) => {
                let (piece, facing) = name.split_once('-')?;
                let facing = ["0 spawn", "r right", "2 reverse", "l left"]
                    .iter()
                    .position(|names| names.split(' ').contains(&facing))?;
                let (piece, orientation) =
                    (Piece::from_letter(piece.chars().next()?)?, Orientation::ALL[facing]);
                Placement::centred(piece, orientation, Cell(x.into(), y.into())).cells().to_vec()
            }
            _ => return None,
        };
        let is_inside =
            |cell: &Cell| (0..10).contains(&cell.0) && (0..2 * MOST_ROWS as i32).contains(&cell.1);
        cells.iter().all(is_inside).then_some(Operation::Fill(cells))
    };
    const FORMS: &str = "`T-Reverse(4,2)`, `block(1,2)`, `row(0)` or `clear()`, inside the field";
    read().ok_or_else(|| Error::new(format!("--operate is `{text}`, but it must be like {FORMS}")))
}
