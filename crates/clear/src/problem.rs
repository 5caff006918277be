use minolab_input::Error;
use minolab_search::Restate;
use minolab_tetris::{Block, Board, Cell};

use crate::build::Build;
use crate::reach::WIDTH;
use crate::tiling::Tiler;
use crate::{Checker, Pattern, Queues, Reach, SplitPlacement};

const MOST_LINES: usize = 24;

/// A board to be cleared in exactly so many lines.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The board as it was given, under its line count.
    pub given: Board,
    /// The same without its full rows, which count as cleared.
    pub board: Board,
    /// The rows still to clear.
    pub rows: usize,
    /// The pieces that fill them.
    pub pieces: usize,
    pub hold: bool,
    pub reach: Reach,
    /// Filled cells that lay above the lines, and were left out.
    pub dropped_cells: usize,
}

impl Problem {
    pub fn new(board: &Board, lines: usize, hold: bool, reach: Reach) -> Result<Problem, Error> {
        if board.width() != WIDTH {
            return Err(Error::new(format!(
                "the board is {} wide, but perfect clears need {WIDTH}",
                board.width()
            )));
        }
        if !(1..=MOST_LINES).contains(&lines) {
            return Err(Error::new(format!(
                "the lines to clear must be from 1 to the limit of {MOST_LINES}, not {lines}"
            )));
        }
        let given = Board::from_blocks(
            WIDTH,
            board.rows().take(lines).flatten().copied().collect::<Vec<Block>>(),
        );
        let filled = given.filled().count();
        let dropped_cells = board.filled().count() - filled;
        let empty = WIDTH * lines - filled;
        if !empty.is_multiple_of(4) {
            let advice = match filled % 2 {
                _ if dropped_cells > 0 => format!("the stack is {} rows high", board.stack()),
                0 => format!("{} lines would need {} pieces", lines + 1, (empty + WIDTH) / 4),
                _ => "no number of lines works with an odd number of filled cells".to_owned(),
            };
            return Err(Error::new(format!(
                "{lines} lines leave {empty} empty cells, which would need {} pieces; {advice}",
                empty as f64 / 4.0
            )));
        }
        let mut board = given.clone();
        let rows = lines - board.clear_full_rows();
        Ok(Problem { given, board, rows, pieces: empty / 4, hold, reach, dropped_cells })
    }

    /// The fewest lines from 4 that hold the stack and leave room for whole pieces. If those take
    /// more than `pieces`, the most that do not.
    pub fn usual_lines(board: &Board, pieces: usize) -> usize {
        let least = board.stack().max(4);
        let usual = least + usize::from((WIDTH * least).abs_diff(board.filled().count()) % 4 == 2);
        // If none will do, the fewest make the most useful error.
        let fewest = (pieces..=WIDTH * usual / 4)
            .find_map(|pieces| Problem::lines_within(board, usual, pieces));
        Problem::lines_within(board, usual, pieces).or(fewest).unwrap_or(usual)
    }

    /// The most lines, up to `most`, that hold the stack and that at most `pieces` fill exactly.
    pub fn lines_within(board: &Board, most: usize, pieces: usize) -> Option<usize> {
        let filled = board.filled().count();
        (board.stack().max(1)..=most).rev().find(|lines| {
            let empty = (WIDTH * lines).saturating_sub(filled);
            empty.is_multiple_of(4) && empty / 4 <= pieces
        })
    }

    /// The pieces of a queue that can matter. A queue has at least one.
    pub fn horizon(&self) -> usize {
        (self.pieces + usize::from(self.hold)).max(1)
    }

    /// The pattern's distinct queues, cut to the pieces that can matter as solution-finder cuts
    /// them: each then counts once.
    pub fn queues(&self, pattern: &Pattern) -> Result<Queues, Error> {
        self.check_length(pattern)?;
        pattern.compile(self.horizon())
    }

    /// The pattern's distinct queues, cut no shorter than leaves them equally likely.
    pub fn even_queues(&self, pattern: &Pattern) -> Result<Queues, Error> {
        self.check_length(pattern)?;
        pattern.compile_evenly(self.horizon())
    }

    fn check_length(&self, pattern: &Pattern) -> Result<(), Error> {
        let (has, needs) = (pattern.length(), self.pieces);
        if has >= needs {
            return Ok(());
        }
        Err(Error::new(format!(
            "the pattern's length is {has}, but {needs} pieces are needed to clear the board"
        )))
    }

    /// Parts of `board`, drawn on the board as it was given.
    pub fn build(&self, parts: &[SplitPlacement]) -> Build {
        let row = |y: i32| {
            (0..).filter(|&row| !self.given.is_full_row(row as usize)).nth(y as usize).unwrap_or(y)
        };
        let lifted = |part: &SplitPlacement| {
            let cells: Vec<Cell> = part.cells().map(|Cell(x, y)| Cell(x, row(y))).collect();
            SplitPlacement::covering(part.piece, &cells, &self.reach)
        };
        let parts = if self.given == self.board {
            parts.to_vec()
        } else {
            parts.iter().filter_map(lifted).collect()
        };
        Build { board: self.given.clone(), parts }
    }

    /// Whether it is small enough for a search over tilings.
    pub(crate) fn is_tileable(&self) -> bool {
        self.rows <= Tiler::MOST_ROWS && self.pieces <= Tiler::MOST_PIECES
    }

    pub(crate) fn tiler(&self) -> Tiler {
        Tiler::new(&self.board, self.rows, &self.reach)
    }

    /// Refuses a problem whose solutions cannot all be listed.
    pub fn check_listable(&self) -> Result<(), Error> {
        if self.is_tileable() {
            return Ok(());
        }
        Err(Error::new(format!(
            "listing solutions has a limit of {} lines and {} pieces, and this needs {} and {}",
            Tiler::MOST_ROWS,
            Tiler::MOST_PIECES,
            self.rows,
            self.pieces
        )))
    }

    /// The plain checker for this problem.
    pub fn checker(&self) -> Checker {
        Checker::new(&self.board, self.hold, &self.reach).under(self.rows)
    }
}

impl Restate<Vec<SplitPlacement>> for &Problem {
    type Restated = Build;

    fn restate(self, parts: &Vec<SplitPlacement>) -> Build {
        self.build(parts)
    }
}
