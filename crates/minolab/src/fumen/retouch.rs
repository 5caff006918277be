//! Edits of chosen pages, which leave the others as they are.

use minolab_input::Line;
use minolab_tetris::fumen::{Page, decode, encode};
use minolab_tetris::{Block, Board};

use crate::Error;
use crate::definition::counted;

/// The pages of each fumen that have these numbers, or all if there are none.
fn chosen<'a>(fumens: &'a mut [Vec<Page>], numbers: &[usize]) -> Result<Vec<&'a mut Page>, Error> {
    let mut chosen = Vec::new();
    for (fumen, pages) in (1..).zip(fumens) {
        let all = Vec::from_iter(1..=pages.len());
        let mut free: Vec<_> = pages.iter_mut().map(Some).collect();
        for &number in if numbers.is_empty() { &all } else { numbers } {
            let cause = match free.get_mut(number.wrapping_sub(1)).map(Option::take) {
                Some(Some(page)) => {
                    chosen.push(page);
                    continue;
                }
                Some(None) => format!("page {number} is given twice"),
                None => format!("there is no page {number}: fumen {fumen} has {}", all.len()),
            };
            return Err(Error::new(cause).about("pages"));
        }
    }
    Ok(chosen)
}

pub(super) fn grey(fumens: &mut [Vec<Page>], numbers: &[usize]) -> Result<(), Error> {
    for page in chosen(fumens, numbers)? {
        page.board = page.board.recoloured(|_| Block::Grey);
        page.garbage =
            page.garbage.map(|block| if block == Block::Empty { block } else { Block::Grey });
    }
    Ok(())
}

pub(super) fn comment(
    fumens: &mut [Vec<Page>],
    numbers: &[usize],
    comments: &[String],
) -> Result<(), Error> {
    let refuse = |cause: String| Err(Error::new(cause).about("comments"));
    let pages = chosen(fumens, numbers)?;
    if ![1, pages.len()].contains(&comments.len()) {
        let (comments, pages) = (counted(comments.len(), "comment"), counted(pages.len(), "page"));
        return refuse(format!(
            "there are {comments} for {pages}; give one for all, or one for each"
        ));
    }
    if let Some(index) = comments.iter().position(|comment| !fits(comment)) {
        return refuse(format!("comment {} is longer than a fumen can hold", index + 1));
    }
    for (page, comment) in pages.into_iter().zip(comments.iter().cycle()) {
        page.comment.clone_from(comment);
    }
    Ok(())
}

/// How long a comment is in a fumen depends on how its characters are escaped there.
fn fits(comment: &str) -> bool {
    let blank = Page::new(Board::from_blocks(minolab_tetris::fumen::WIDTH, Vec::new()));
    let fumen = encode(&[Page { comment: comment.to_owned(), ..blank }]);
    decode(Line::whole(&fumen)).is_ok_and(|pages| pages[0].comment == comment)
}
