//! A given set of pieces on a board: who can build it, and how it is drawn.

use std::borrow::Cow;

use ethnum::U256;
use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::fumen::{self, Page};
use minolab_tetris::{Block, Board, Cell, Piece, Placement, Play};

use crate::checker::Playable;
use crate::demands::{Demands, Judge};
use crate::tiling::{Cover, Orders};
use crate::wins::Wins;
use crate::{Bag, Pattern, QueueSet, Queues, Reach, SplitPlacement};

/// Every subset of the pieces may be visited.
pub const MOST_PIECES: usize = 20;
pub const MOST_ROWS: usize = 24;
/// The memory of one play of a result, with its entry in a report.
pub(crate) const PLAY_BYTES: usize = 256;
/// The same for a setup or a spin, whose entry also has a picture and a fumen.
pub(crate) const BUILD_BYTES: usize = 2048;

/// Pieces on a board, with the cleared rows kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    /// What is there before the pieces. Its full rows count as cleared.
    pub board: Board,
    pub parts: Vec<SplitPlacement>,
}

impl Build {
    /// The first page's field, and the piece that each page locks.
    pub fn of_pages(pages: &[Page], reach: &Reach) -> Result<Build, Error> {
        let board = pages.first().map_or(Board::new(fumen::WIDTH), |page| page.board.clone());
        let mut build = Build { board, parts: Vec::new() };
        for (number, page) in (1..).zip(pages) {
            let Some(placement) = page.piece.filter(|_| page.lock) else { continue };
            let fault =
                |cause: &str| Error::new(format!("page {number}: the {} {cause}", placement.piece));
            let filled = build.painted();
            // Until a page has locked, the editor still shows the rows that start full.
            let is_shown =
                |&y: &usize| !filled.is_full_row(y) || (number == 1 && build.parts.is_empty());
            let row =
                |y: i32| (0..MOST_ROWS).filter(is_shown).nth(y as usize).map(|row| row as i32);
            let cells: Option<Vec<Cell>> =
                placement.cells().into_iter().map(|Cell(x, y)| Some(Cell(x, row(y)?))).collect();
            let cells =
                cells.ok_or_else(|| fault(&format!("lies past the limit of {MOST_ROWS} rows")))?;
            let part = SplitPlacement::covering(placement.piece, &cells, reach)
                .filter(|_| cells.iter().all(|&cell| filled.is_free(cell)));
            build.parts.push(part.ok_or_else(|| fault("overlaps the cells before it"))?);
        }
        Ok(build)
    }

    pub fn bag(&self) -> Bag {
        self.parts.iter().map(|part| part.piece).collect()
    }

    /// The pieces in their present order.
    pub fn order(&self) -> Vec<Piece> {
        self.parts.iter().map(|part| part.piece).collect()
    }

    /// The board with the pieces in their colours.
    pub fn painted(&self) -> Board {
        let mut board = self.board.clone();
        self.parts.iter().for_each(|part| {
            part.cells().for_each(|cell| board.set(cell, Block::Mino(part.piece)))
        });
        board
    }

    #[must_use]
    pub fn mirrored(&self, reach: &Reach) -> Build {
        Build {
            board: self.board.flipped(),
            parts: self.parts.iter().filter_map(|part| part.mirrored(reach)).collect(),
        }
    }

    /// Refuses a build that is too large to be played in every order.
    pub fn check_size(&self) -> Result<(), Error> {
        match self.parts.len() {
            0 => Err(Error::new("it has no pieces")),
            1..=MOST_PIECES => Ok(()),
            count => {
                Err(Error::new(format!("its {count} pieces are past the limit of {MOST_PIECES}")))
            }
        }
    }

    /// One page in colour on grey, with the pieces' order as its comment.
    pub fn page(&self) -> Page {
        let grey =
            Build { board: self.board.recoloured(|_| Block::Grey), parts: self.parts.clone() };
        Page {
            comment: self.parts.iter().map(|part| part.piece).join(""),
            ..Page::new(grey.painted())
        }
    }

    /// The parts in their present order as plays, each on the board as it then is.
    pub fn plays(&self) -> Vec<Play> {
        plays_of(&self.parts, &self.board)
    }

    /// The same as placements, where a part that is split too soon has none.
    pub fn placements(&self) -> Vec<Placement> {
        self.parts
            .iter()
            .zip(self.plays())
            .filter_map(|(part, play)| Placement::covering(part.piece, &play.cells))
            .collect()
    }

    /// A page for each piece, in their present order; or one page if they cannot be shown so.
    pub fn pages(&self) -> Vec<Page> {
        let mut board = self.board.clone();
        board.clear_full_rows();
        fumen::pages_of_plays(&board, &self.plays()).unwrap_or_else(|| vec![self.page()])
    }
}

impl Playable for Build {
    /// Its own board is used, since its parts count the rows that start full.
    fn plays_from(&self, _: &Board) -> Cow<'_, [Play]> {
        self.plays().into()
    }
}

impl Playable for Vec<SplitPlacement> {
    fn plays_from(&self, board: &Board) -> Cow<'_, [Play]> {
        plays_of(self, board).into()
    }
}

fn plays_of(parts: &[SplitPlacement], board: &Board) -> Vec<Play> {
    let mut filled = board.clone();
    let play = |part: &SplitPlacement| {
        let sunk =
            |y: i32| (0..y as usize).filter(|&below| filled.is_full_row(below)).count() as i32;
        let play =
            Play::new(part.piece.letter(), part.cells().map(|Cell(x, y)| Cell(x, y - sunk(y))));
        part.cells().for_each(|cell| filled.set(cell, Block::Grey));
        play
    };
    parts.iter().map(play).collect()
}

/// Answers questions about builds on one board, keeping its working space between them.
pub struct Builder<'a> {
    reach: &'a Reach,
    budget: &'a Budget,
    orders: Orders<'a, U256>,
}

impl<'a> Builder<'a> {
    pub fn new(board: &Board, reach: &'a Reach, budget: &'a Budget) -> Builder<'a> {
        Builder { reach, budget, orders: Orders::new(reach, U256::of_board(board), false) }
    }

    /// The parts in an order in which they can be played, if there is one.
    pub fn playable_order(&mut self, parts: &[SplitPlacement]) -> Option<Vec<SplitPlacement>> {
        self.orders.load(parts);
        Some(self.orders.any_line()?.0)
    }

    /// Whether the parts can be played in some order.
    pub(crate) fn can_play(&mut self, parts: &[SplitPlacement]) -> bool {
        self.orders.load(parts);
        self.orders.can_finish(0)
    }

    /// The parts in an order in which `queue` can play them, if there is one.
    pub fn order_for(
        &mut self,
        parts: &[SplitPlacement],
        queue: &[Piece],
        hold: bool,
    ) -> Result<Option<Vec<SplitPlacement>>, Stop> {
        self.orders.load(parts);
        Ok(Cover::new(hold, self.budget).line(&mut self.orders, queue)?.map(|line| line.0))
    }

    /// In how many orders the parts can be played.
    pub fn count_orders(&mut self, parts: &[SplitPlacement]) -> u64 {
        self.orders.load(parts);
        self.orders.count()
    }

    /// The queues that can play all the parts. A queue that is too short cannot.
    pub fn cover(
        &mut self,
        parts: &[SplitPlacement],
        queues: &Queues,
        hold: bool,
    ) -> Result<QueueSet, Stop> {
        self.cover_keeping(parts, queues, hold, self.reach, Demands::default())
    }

    /// The same, keeping the demands under the drop of `reach`.
    pub fn cover_keeping(
        &mut self,
        parts: &[SplitPlacement],
        queues: &Queues,
        hold: bool,
        reach: &Reach,
        demands: Demands,
    ) -> Result<QueueSet, Stop> {
        if queues.length() < parts.len() {
            return Ok(queues.none());
        }
        let mut lease = self.budget.lease();
        lease.resize(queues.cover_bytes())?;
        self.orders.load(parts);
        let wanted = queues.containing(parts.iter().map(|part| part.piece).collect(), |_| u64::MAX);
        Cover::new(hold, self.budget).set(
            &mut Judge::new(&mut self.orders, reach, demands),
            parts.len(),
            queues,
            &wanted,
        )
    }
}

/// The queues that can play a build and keep the demands.
pub fn cover(
    build: &Build,
    queues: &Queues,
    hold: bool,
    reach: &Reach,
    demands: Demands,
    budget: &Budget,
) -> Result<QueueSet, Stop> {
    budget.check()?;
    let widest = reach.dropping(demands.widest_drop(reach.drop));
    Builder::new(&build.board, &widest, budget).cover_keeping(
        &build.parts,
        queues,
        hold,
        reach,
        demands,
    )
}

/// The build in an order in which `queue` can play it and keep the demands, if there is one.
pub fn played_by(
    build: &Build,
    queue: &[Piece],
    hold: bool,
    reach: &Reach,
    demands: Demands,
) -> Option<Build> {
    let widest = reach.dropping(demands.widest_drop(reach.drop));
    let mut orders = Orders::new(&widest, U256::of_board(&build.board), false);
    orders.load(&build.parts);
    let mut judge = Judge::new(&mut orders, reach, demands);
    // One queue meets few states, so its memo needs no limit.
    let budget = Budget::unlimited();
    let line = Wins::new(hold, &budget).line(&mut judge, queue, build.parts.len()).ok()??;
    let parts = judge.order(line.into_iter().map(|(_, state)| state));
    Some(Build { board: build.board.clone(), parts })
}

/// Every order of the pieces of a bag, which must not be empty.
pub fn orders_of(bag: Bag) -> Result<Queues, Error> {
    Pattern::parse(&format!("[{bag}]!"))?.compile(bag.len())
}
