//! The board of a perfect clear, and the options that choose one among a file's many.

use std::ops::Deref;
use std::rc::Rc;

use minolab_input::Line;
use minolab_tetris::format::read_rows;
use minolab_tetris::fumen;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::read::{BoardText, field_of, shape_of, split_boards};
use crate::Error;
use crate::options::{
    Arg, Args, Interface, Literal, Options, Params, Reader, Source, TEXT_FILE, options,
};

/// Rows of ten cells, top first.
///
/// Any rows make one. If they are wrong, the job that is given them says so.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
#[schemars(inline)]
pub struct Board {
    rows: Vec<String>,
    parsed: Result<minolab_tetris::Board, Error>,
    /// The lines to clear, if its file or report says.
    pub(super) lines: Option<usize>,
}

impl Board {
    pub(super) fn parsed(&self) -> Result<&minolab_tetris::Board, Error> {
        self.parsed.as_ref().map_err(Clone::clone)
    }
}

pub(crate) fn board_of(rows: &[String]) -> Result<minolab_tetris::Board, Error> {
    let rows: Vec<Line> = rows.iter().map(|row| Line::whole(row)).collect();
    Ok(read_rows(&rows, fumen::WIDTH).map_err(|(index, error)| {
        error.in_value(format!("`board`, row {}", index + 1)).about("board")
    })?)
}

impl From<Vec<String>> for Board {
    fn from(rows: Vec<String>) -> Board {
        Board { parsed: board_of(&rows), rows, lines: None }
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Vec<String> {
        board.rows
    }
}

impl Default for Board {
    fn default() -> Board {
        Vec::new().into()
    }
}

impl Deref for Board {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.rows
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.rows == other.rows
    }
}

impl Eq for Board {}

/// The boards in what a user gave.
#[doc(hidden)]
#[derive(Debug)]
pub struct Boards {
    name: String,
    pub each: Vec<BoardText>,
    /// Whether every page was asked for, so that even one board is one of many.
    pub has_every_page: bool,
}

impl Boards {
    /// The boards of a command that has `--page`.
    pub fn given(args: &Args) -> Result<Rc<Boards>, Error> {
        let given = match args.params().named("shape") {
            Some(_) => args.value("shape", &SHAPES)?.map(GivenBoard::Text),
            None => args.value("board", &BOARD)?,
        };
        match given {
            Some(GivenBoard::Text(boards)) => Ok(boards),
            _ => Boards::of(
                Source { name: "the empty board".to_owned(), text: Default::default() },
                args,
            )
            .map(Rc::new),
        }
    }

    fn of(source: Source, args: &Args) -> Result<Boards, Error> {
        let source = crate::fumen::unwrap_report(source, args);
        let page = args.value("page", &PAGE)?;
        let number = page.unwrap_or(Page::Only(1)).number();
        let each = source.parse(|text| split_boards(text, number))?;
        let most = each.iter().map(|board| board.pages).max().unwrap_or(1);
        if page.is_none() && most > 1 {
            let advice = match args.interface {
                Interface::Shell => "`--page all` answers for each",
                Interface::Python => "`pc.boards(fumen, page=\"all\")` gives each",
            };
            args.warn(format!("this is for page 1 of {most}; {advice}"));
        }
        Ok(Boards { name: source.name, each, has_every_page: number.is_none() })
    }

    /// Parses the board that is being asked about. None is passed over in silence.
    fn chosen<T>(
        &self,
        args: &Args,
        option: &'static str,
        parser: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(index) = args.board.get().or((self.each.len() == 1).then_some(0)) else {
            let count = self.each.len();
            return Err(Error::new(format!(
                "`{option}` holds {count} boards; ask for each of `pc.boards({option})`"
            )));
        };
        parser(&self.each[index].text).map_err(|error| error.within(&self.name).about(option))
    }
}

#[options]
struct SplitOptions {
    #[option(read = TEXT_FILE.reading(|arg| arg.source()))]
    source: Source,
    #[option(read = PAGE)]
    #[expect(dead_code, reason = "the reader of the boards looks it up")]
    page: Option<Page>,
}

/// As Python's `pc.boards` takes them.
impl Options for Boards {
    fn params() -> Params {
        SplitOptions::params()
    }

    fn read(args: &Args) -> Result<Boards, Error> {
        Boards::of(SplitOptions::read(args)?.source, args)
    }
}

#[derive(Clone, Copy)]
enum Page {
    Only(usize),
    All,
}

impl Page {
    fn number(self) -> Option<usize> {
        if let Page::Only(number) = self { Some(number) } else { None }
    }
}

const PAGE: Reader<Page> = Reader {
    value: "N",
    in_shell: "`all` answers for each.",
    ..Reader::<usize>::PLAIN.reading(|arg| match arg.typed().as_deref() {
        Some("all") => Ok(Page::All),
        _ => arg.plain().map(Page::Only).or(Err(arg.error("give a page's number, or `all`"))),
    })
};

#[derive(Clone)]
enum GivenBoard {
    Rows(Board),
    Text(Rc<Boards>),
}

const BOARD: Reader<GivenBoard> = Reader {
    value: "FILE_OR_FUMEN",
    in_shell: "Give a fumen, a link to one, a field file, a file of rows or of fumens, or -.",
    in_python: "Give a fumen or a link to one, rows of ten cells, a file, an array, or a report \
                that has a board. `boards` splits a file of many.",
    literal: Literal::FUMEN,
    ..Reader::input("Rows", read_board)
};

fn read_board(arg: Arg) -> Result<GivenBoard, Error> {
    if arg.report().is_some_and(|report| report["rated"].is_number()) {
        return Err(arg.error("a leftover has many setups; give the `fumen` of one"));
    }
    // Only the report of a perfect clear names its kicks, and only its `lines` are those to clear.
    let clear = arg.report().filter(|report| report.get("kicks").is_some());
    let lines = clear.and_then(|report| Some(report["lines"].as_u64()? as usize));
    let arg = arg.board(['.', '#'])?;
    if let Some(rows) = arg.lines() {
        return Ok(GivenBoard::Rows(Board { lines, ..rows.into() }));
    }
    let source = arg.source()?;
    if arg.path().is_some() && source.text.trim().is_empty() {
        let (file, option) = (source.name, arg.label());
        return Err(Error::new(format!("{file} is empty; for an empty board, leave out {option}")));
    }
    Boards::of(source, arg.args).map(|boards| GivenBoard::Text(Rc::new(boards)))
}

#[options]
pub(super) struct BoardOptions {
    /// The board, which by default is empty.
    #[option(read = BOARD, short = 'b')]
    board: Option<GivenBoard>,
    /// The page of each fumen. By default the first, with a warning if there are others.
    #[option(read = PAGE)]
    #[expect(dead_code, reason = "the reader of the boards looks it up")]
    page: Option<Page>,
}

impl BoardOptions {
    pub(super) fn board(self, args: &Args) -> Result<Board, Error> {
        match self.board {
            None => Ok(Board::default()),
            Some(GivenBoard::Rows(board)) => Ok(board),
            Some(GivenBoard::Text(boards)) => {
                let field = boards.chosen(args, "board", field_of)?;
                Ok(Board {
                    rows: field.board.row_texts(),
                    parsed: Ok(field.board),
                    lines: field.lines,
                })
            }
        }
    }
}

const SHAPES: Reader<Rc<Boards>> = Reader {
    in_shell: "Give a fumen, a link to one, a file of rows or of fumens, or -.",
    in_python: "Give rows, an array, a fumen or a file.",
    literal: Literal::FUMEN,
    ..Reader::input("Rows", |arg| {
        Boards::of(arg.clone().board(['_', '*'])?.source()?, arg.args).map(Rc::new)
    })
};

#[options]
pub(super) struct ShapeOptions {
    /// The shape. In rows, `*` must be covered, `.` may be, `+` may be and is never a hole, `_` must
    /// stay empty and `X` is filled already. In a fumen grey is filled already, and colours are to
    /// be covered.
    #[option(read = SHAPES, positional)]
    shape: Option<Rc<Boards>>,
    /// The page of each fumen. By default the first, with a warning if there are others.
    #[option(read = PAGE, requires = "shape")]
    #[expect(dead_code, reason = "the reader of the boards looks it up")]
    page: Option<Page>,
    /// The pieces whose colours mark a fumen's optional cells.
    #[option(default, value = "PIECES", requires = "shape")]
    margin: String,
}

impl ShapeOptions {
    pub(super) fn shape(self, args: &Args) -> Result<Vec<String>, Error> {
        let Some(shape) = self.shape else { return Ok(Vec::new()) };
        shape.chosen(args, "shape", |text| shape_of(text, &self.margin))
    }
}
