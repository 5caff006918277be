use minolab_clear::build::Build;
use minolab_clear::{Drop, Reach};
use minolab_input::{Error, Line};
use minolab_search::VectorPath;
use minolab_tetris::fumen::{Page, decode};
use minolab_tetris::{KickTable, Piece};

use crate::flags::Flag;
use crate::inputs::FUMEN_LIST;
use crate::job::Job;
use crate::links::encode;

pub const FLAGS: &[&[Flag]] =
    &[FUMEN_LIST, &[("M", "mode", ""), ("f", "filter", ""), ("o", "output-base", "")]];

#[derive(Clone, Copy)]
enum Mode {
    Reduce,
    RemoveComment,
    Filter,
}

pub fn run(job: &mut Job) -> Result<(), Error> {
    let modes = [
        ("reduce", Mode::Reduce),
        ("remove-comment", Mode::RemoveComment),
        ("filter", Mode::Filter),
    ];
    let mode = job.flags.choice("mode", &modes)?;
    job.start()?;
    job.has_no_effect(&["output-base"], "the fumens go to standard output and the log");
    let reach = Reach::new(KickTable::default(), Drop::Soft, VectorPath::default());
    let convert = |&line: &Line| {
        let pages = decode(line)?;
        Ok(encode(match mode {
            Mode::RemoveComment => {
                pages.into_iter().map(|page| Page { comment: String::new(), ..page }).collect()
            }
            Mode::Reduce => vec![Page {
                comment: pages[0].comment.clone(),
                ..Page::new(Build::of_pages(until_moved(&pages), &reach)?.painted())
            }],
            Mode::Filter => {
                let piece = job.flags.text("filter").parse().ok().and_then(Piece::from_letter);
                let piece = piece
                    .ok_or_else(|| job.flags.wrong("filter", "it must be a piece's letter"))?;
                without(piece, until_moved(&pages), &reach)?
            }
        }))
    };
    let fumens: Vec<String> = job.with_field_lines(|lines| lines.iter().map(convert).collect())?;
    fumens.iter().for_each(|fumen| job.say(fumen));
    Ok(())
}

/// The pages up to the first that raises or mirrors the field. Later pieces lie on another board.
fn until_moved(pages: &[Page]) -> &[Page] {
    let moved = pages.iter().position(|page| page.lock && (page.rise || page.mirror));
    moved.map_or(pages, |last| &pages[..=last])
}

/// A page for each piece of another kind, with the comment and flags of the page that it was on.
fn without(piece: Piece, pages: &[Page], reach: &Reach) -> Result<Vec<Page>, Error> {
    let mut build = Build::of_pages(pages, reach)?;
    build.parts.retain(|part| part.piece != piece);
    let kept = pages
        .iter()
        .filter(|page| page.lock && page.piece.is_some_and(|placement| placement.piece != piece));
    let mut redrawn = build.pages();
    for (new, old) in redrawn.iter_mut().zip(kept) {
        *new = Page { board: new.board.clone(), piece: new.piece, ..old.clone() };
    }
    Ok(redrawn)
}
