//! The ways to build a T-spin from a bag of pieces, in any order.
//!
//! A design begins as the pieces that complete some rows, the T among them. Helpers are then added
//! for a reason: to hold up a piece, to fill a corner of the T, or as a roof that changes its kick.

use std::collections::{BTreeSet, VecDeque};

use ethnum::U256;
use hashbrown::HashSet;
use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Meter, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Board, Cell, Piece};

use crate::build::{Build, Builder, MOST_PIECES};
use crate::filling::Stock;
use crate::reach::{FULL_ROW, WIDTH, full_rows, without_rows};
use crate::t_spin::{corners, is_filled};
use crate::{Bag, Part, Pattern, Reach, TSpin};

pub const MOST_ROWS: usize = 20;

#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub board: &'a Board,
    pub bag: Bag,
    /// The fewest lines that the T clears.
    pub lines: usize,
    /// The rows that may be completed.
    pub fill: std::ops::Range<usize>,
    /// No piece has a cell in this row or above.
    pub margin: usize,
    /// The most roof pieces; with none, the T need not have a way in.
    pub roofs: Option<usize>,
    pub reach: &'a Reach,
}

#[derive(Clone, Debug)]
pub struct Design {
    /// The T is last. The others are in an order that can be played, if there is one.
    pub build: Build,
    /// Whether the pieces before the T can be played.
    pub is_buildable: bool,
    /// How the T gets in, if it can.
    pub spin: Option<TSpin>,
    /// The lines that the T clears, and those that clear in all.
    pub lines: (usize, usize),
    /// Empty cells right under a block once the lines have cleared.
    pub holes: usize,
}

/// The pattern's pieces, if all of its queues have the same.
pub fn only_bag(pattern: &Pattern) -> Result<Bag, Error> {
    let first_two = pattern.combinations().dedup().take(2).collect_vec();
    first_two
        .into_iter()
        .exactly_one()
        .map_err(|_| Error::new("give one set of pieces, such as `[TLJS]!`"))
}

/// Full spins come first; then the most lines, the fewest holes and the fewest pieces. These are
/// the designs from which no helper can be taken.
pub fn search(question: &Question, budget: &Budget) -> Result<(Vec<Design>, Option<Stop>), Error> {
    let Question { bag, ref fill, margin, .. } = *question;
    if bag.count(Piece::T) == 0 || bag.len() > MOST_PIECES {
        return Err(Error::new(format!(
            "the pieces must include a T, and be at most {MOST_PIECES}"
        )));
    }
    if fill.is_empty() || fill.end > margin || margin > MOST_ROWS {
        return Err(Error::new(format!(
            "the fill rows {} to {} must be a range under the margin height {margin}, whose limit is {MOST_ROWS}",
            fill.start, fill.end
        )));
    }
    if question.board.stack() > MOST_ROWS || !(1..=3).contains(&question.lines) {
        return Err(Error::new(format!(
            "the T must clear from 1 to 3 lines, on a board of at most {MOST_ROWS} rows"
        )));
    }
    let start = U256::of_board(question.board);
    let room = U256::under(margin) & !start;
    let row_sets = fill.clone().filter(|y| full_rows(start) >> y & 1 == 0).powerset();
    let cells_of = |rows: &[usize]| {
        rows.iter().fold(U256::ZERO, |cells, y| cells | U256::from(FULL_ROW) << (WIDTH * y))
            & !start
    };
    let whole = Stock::new(Part::all_within(room, full_rows(start), question.reach));
    let (mut designs, mut builder, mut lease) =
        (Vec::new(), Builder::new(question.board, question.reach, budget), budget.lease());
    let mut meter = budget.meter();
    let outcome = row_sets.filter(|rows| rows.len() >= question.lines).try_for_each(|rows| {
        meter.tick()?;
        if cells_of(&rows).count() > 4 * bag.len() {
            return Ok(());
        }
        let full = full_rows(start | cells_of(&rows));
        let helpers = Stock::new(Part::all_within(room & !cells_of(&rows), full, question.reach));
        whole.each_filling(
            cells_of(&rows),
            &|used| bag.minus(used).is_some(),
            &mut meter,
            &mut |parts, meter| {
                let merged = parts.iter().fold(start, |cells, part| cells | part.area::<U256>());
                let spins = |t: &&Part| {
                    t.piece == Piece::T && (t.rows & full).count_ones() as usize >= question.lines
                };
                for &t in parts.iter().filter(spins).filter(|_| full_rows(merged) == full) {
                    let site = Site { question, start, t, full, helpers: &helpers, budget };
                    for others in site.complete(
                        parts.iter().copied().filter(|&part| part != t).collect(),
                        meter,
                    )? {
                        designs.push(site.design(&others, &mut builder));
                    }
                }
                budget.note(format!("{} designs", designs.len()));
                lease.resize(1024 * designs.len())
            },
        )
    });
    let is_mini = |design: &Design| design.spin.is_none_or(|spin| spin.is_mini);
    designs.sort_by_key(|design| {
        (is_mini(design), std::cmp::Reverse(design.lines.0), design.holes, design.build.parts.len())
    });
    Ok((designs, outcome.err()))
}

/// One place for the T, and one set of rows that end up full.
struct Site<'a> {
    question: &'a Question<'a>,
    start: U256,
    t: Part,
    full: u32,
    helpers: &'a Stock,
    budget: &'a Budget,
}

/// What a design still lacks.
enum Lack {
    Support(Part),
    Corner,
    WayIn,
}

impl Site<'_> {
    fn cells(&self, others: &[Part]) -> U256 {
        others.iter().fold(self.start, |cells, part| cells | part.area::<U256>())
    }

    /// The board that the T meets, and its corner there.
    fn before_t(&self, cells: U256) -> (U256, usize) {
        let cleared = full_rows(cells);
        let lowest = self.t.rows.trailing_zeros();
        let y = (lowest - (cleared & ((1 << lowest) - 1)).count_ones()) as usize;
        (without_rows(cells, cleared), WIDTH * y + usize::from(self.t.x))
    }

    fn spin(&self, others: &[Part]) -> Option<TSpin> {
        let (board, corner) = self.before_t(self.cells(others));
        self.question.reach.t_spin(board, self.t.orientation, corner)
    }

    /// The T's corners that are still empty, on the board with its cleared rows kept.
    fn open_corners(&self, cells: U256) -> U256 {
        let (board, corner) = self.before_t(cells);
        let row = |y: i32| {
            (0..).filter(|row| full_rows(cells) >> row & 1 == 0).nth(y as usize).unwrap_or(y)
        };
        let open =
            corners(self.t.orientation, corner).into_iter().filter(|&cell| !is_filled(board, cell));
        U256::of_cells(open.map(|Cell(x, y)| Cell(x, row(y))))
    }

    /// Whether `cells` has something under the part, once the rows that it skips have cleared.
    fn rests_on(part: Part, cells: U256) -> bool {
        let corner = WIDTH * part.rows.trailing_zeros() as usize + usize::from(part.x);
        let placed = U256::from(part.bits) << corner;
        corner < WIDTH || placed >> WIDTH & without_rows(cells, part.skipped_rows()) & !placed != 0
    }

    fn lack(&self, others: &[Part]) -> Option<Lack> {
        let cells = self.cells(others);
        let floats = |part: &&Part| {
            part.skipped_rows() & !full_rows(cells) != 0 || !Site::rests_on(**part, cells)
        };
        match others.iter().chain([&self.t]).find(floats) {
            Some(&part) => Some(Lack::Support(part)),
            None if self.open_corners(cells).count() > 1 => Some(Lack::Corner),
            None if self.question.roofs.is_some() && self.spin(others).is_none() => {
                Some(Lack::WayIn)
            }
            None => None,
        }
    }

    /// Whether the T fits at the start of some kick. More pieces can only make that untrue.
    fn has_a_doorstep(&self, cells: U256) -> bool {
        let ((board, corner), t) = (self.before_t(cells), &self.question.reach.t);
        let corner = crate::reach::cell_of(corner);
        t.turns().iter().filter(|turn| turn.to == self.t.orientation).any(|turn| {
            turn.kicks.iter().any(|&kick| {
                t.cells(turn.from).iter().all(|&cell| !is_filled(board, corner - kick + cell))
            })
        })
    }

    /// Every way to add helpers to `others` until nothing is lacking, with none to spare.
    fn complete(&self, others: Vec<Part>, meter: &mut Meter) -> Result<BTreeSet<Vec<Part>>, Stop> {
        let (mut found, mut seen) = (BTreeSet::new(), HashSet::new());
        let (mut todo, mut lease) = (VecDeque::from([(others, 0)]), self.budget.lease());
        while let Some((others, roofs)) = todo.pop_front() {
            meter.add(16)?;
            lease.resize(seen.len() * (128 + 2 * size_of_val(&others[..])))?;
            let cells = self.cells(&others);
            if self.question.roofs.is_some() && !self.has_a_doorstep(cells) {
                continue;
            }
            let Some(lack) = self.lack(&others) else {
                let is_spare = |part: &Part| {
                    part.rows & self.t.rows & self.full == 0
                        && self
                            .lack(
                                &others.iter().copied().filter(|other| other != part).collect_vec(),
                            )
                            .is_none()
                };
                if self.question.roofs.is_none() || !others.iter().any(is_spare) {
                    found.insert(others);
                }
                continue;
            };
            let used = others.iter().chain([&self.t]).map(|part| part.piece).collect();
            let (left, open) =
                (self.question.bag.minus(used).unwrap_or_default(), self.open_corners(cells));
            let taken = cells | self.t.area::<U256>();
            for &(area, part) in self
                .helpers
                .0
                .iter()
                .filter(|(area, part)| left.count(part.piece) > 0 && *area & taken == 0)
            {
                let is_roof = matches!(lack, Lack::WayIn) && area & open == 0;
                let helps = match lack {
                    Lack::Support(floating) => {
                        part.skipped_rows() & floating.rows == 0 && Site::rests_on(floating, area)
                    }
                    Lack::Corner => area & open != 0,
                    Lack::WayIn => {
                        !is_roof
                            || (Some(roofs) < self.question.roofs && Site::rests_on(part, cells))
                    }
                };
                if helps
                    && part.skipped_rows() & self.t.rows == 0
                    && full_rows(taken | area) == self.full
                {
                    let more = others.iter().copied().chain([part]).sorted_unstable().collect_vec();
                    if seen.insert(more.clone()) {
                        todo.push_back((more, roofs + usize::from(is_roof)));
                    }
                }
            }
        }
        Ok(found)
    }

    fn design(&self, others: &[Part], builder: &mut Builder) -> Design {
        let order = builder.playable_order(others);
        let after = without_rows(self.cells(others) | self.t.area::<U256>(), self.full);
        Design {
            is_buildable: order.is_some(),
            build: Build {
                board: self.question.board.clone(),
                parts: [order.as_deref().unwrap_or(others), &[self.t]].concat(),
            },
            spin: self.spin(others),
            lines: (
                (self.t.rows & self.full).count_ones() as usize,
                self.full.count_ones() as usize,
            ),
            holes: (after >> WIDTH & !after).count(),
        }
    }
}
