use itertools::Itertools;
use minolab_tetris::picture::painted_grid;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::read::{FUMENS, decode_all};
use crate::Control;
use crate::definition::{Draw, Job, Text, Usage};
use crate::options::request;
use crate::pc::board_of;
use crate::tetris::Play;
use crate::{Error, Gallery};

/// One page of a fumen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Page {
    /// The rows before the page's piece, top first.
    pub board: Vec<String>,
    /// The page's piece.
    pub piece: Option<Play>,
    /// Whether the piece locks, and full rows clear, before the next page.
    pub lock: bool,
    /// The page's comment.
    pub comment: String,
}

/// Asks what some fumens hold.
#[request]
#[derive(PartialEq, Eq)]
pub struct ShowRequest {
    /// The fumens.
    #[option(read = FUMENS, positional, repeated)]
    pub fumens: Vec<String>,
}

impl ShowRequest {
    /// A request for all pages of `fumens`.
    pub fn new(fumens: Vec<String>) -> ShowRequest {
        ShowRequest { fumens }
    }
}

/// The pages of some fumens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShowReport {
    /// All pages, in order.
    pub pages: Vec<Page>,
}

/// Reads fumens, or links to them.
pub fn show(request: &ShowRequest) -> Result<ShowReport, Error> {
    let page = |page: minolab_tetris::fumen::Page| Page {
        board: page.board.row_texts(),
        piece: page.piece.map(Play::from),
        lock: page.lock,
        comment: page.comment,
    };
    Ok(ShowReport { pages: decode_all(&request.fumens)?.into_iter().flatten().map(page).collect() })
}

impl ShowReport {
    /// The pages, each under its number and the start of its comment.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        const LONGEST_COMMENT: usize = 16;
        let tops = self
            .pages
            .iter()
            .flat_map(|page| page.piece.iter().flat_map(|piece| &piece.cells))
            .map(|cell| cell.1 as usize + 1);
        let height = self.pages.iter().map(|page| page.board.len()).chain(tops).fold(1, usize::max);
        let panel = |(number, page): (usize, &Page)| {
            let comment: String =
                page.comment.chars().filter(|c| !c.is_control()).take(LONGEST_COMMENT).collect();
            Ok((
                format!("{number}. {comment}"),
                painted_grid(&board_of(&page.board)?, page.piece.as_slice(), height),
            ))
        };
        (1..).zip(&self.pages).map(panel).collect::<Result<_, Error>>().map(Gallery)
    }
}

impl Job for ShowRequest {
    const NAME: &str = "fumen show";
    const USAGES: &[Usage] = &[Usage {
        about: "Draw every page.",
        example: "\
Example:
  minolab fumen show v115@vhFRQJUGJKJJvMJTNJGBJ --render pages.gif",
        python: "fumen.show(fumens)",
        doctest: r#"
>>> show("v115@vhARQJ").pages[0]["piece"]["piece"]
'I'"#,
        ..Usage::INSTANT
    }];
    const PICTURE: Draw<Self> = Some(|_, report| Ok(report.gallery()?.picture()));
    const TABLE: Option<&str> = Some("pages");
    type Report = ShowReport;

    fn run(&self, _: &Control) -> Result<ShowReport, Error> {
        show(self)
    }

    fn describe(&self, report: &ShowReport, out: &mut Text) -> Result<(), Error> {
        write!(out, "{}", report.gallery()?.terminal(usize::MAX));
        let comments = (1..).zip(report.pages.iter().map(|page| &page.comment));
        for (number, comment) in comments.dedup_by(|before, after| before.1 == after.1) {
            if !comment.is_empty() {
                writeln!(out, "{number}. {}", comment.replace(char::is_control, " "));
            }
        }
        Ok(())
    }
}
