//! The ways to fill a shape.

use ethnum::U256;
use hashbrown::HashSet;
use itertools::Itertools;
use minolab_input::counted;
use minolab_input::{Error, Line};
use minolab_search::{Budget, Checked, Lease, Meter, Stop};
use minolab_tetris::engine::Rows;
use minolab_tetris::format::spaced_cells;
use minolab_tetris::{Block, Board, Cell};

use crate::build::{BUILD_BYTES, Build, Builder, MOST_PIECES};
use crate::checker::WRONG;
use crate::filling::Stock;
use crate::reach::{FULL_ROW, WIDTH, board_of, full_rows, without_rows};
use crate::{Bag, Checker, Pattern, QueueSet, Queues, Reach, SplitPlacement};

pub const MOST_ROWS: usize = 12;

/// What a cell of a shape is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Filled from the start.
    Solid,
    /// Must be covered.
    Fill,
    /// May be covered.
    Margin,
    /// May be covered, and is no hole if it is not.
    Free,
    /// Must stay empty.
    Empty,
}

impl Role {
    /// The role of a letter in solution-finder's field files.
    pub fn from_letter(letter: char) -> Option<Role> {
        match letter {
            '*' => Some(Role::Fill),
            '.' => Some(Role::Margin),
            '+' => Some(Role::Free),
            _ => Block::from_letter(letter)
                .map(|block| if block.is_filled() { Role::Solid } else { Role::Empty }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    solid: U256,
    fill: U256,
    free: U256,
    /// Every cell that a piece may cover.
    allowed: U256,
    rows: usize,
}

impl Shape {
    pub fn new(rows: usize, role: impl Fn(Cell) -> Role) -> Result<Shape, Error> {
        if !(1..=MOST_ROWS).contains(&rows) {
            return Err(Error::new(format!(
                "a shape must have from 1 to {MOST_ROWS} rows, not {rows}"
            )));
        }
        let cells = |roles: &[Role]| {
            U256::of_cells(U256::under(rows).cells().filter(|&cell| roles.contains(&role(cell))))
        };
        let allowed = cells(&[Role::Fill, Role::Margin, Role::Free]);
        match cells(&[Role::Fill]) {
            U256::ZERO => Err(Error::new("the shape has no cells to fill")),
            fill => Ok(Shape {
                solid: cells(&[Role::Solid]),
                fill,
                free: cells(&[Role::Free]),
                allowed,
                rows,
            }),
        }
    }

    /// Reads rows of solution-finder's letters, top first. Rows from `height` up are left out.
    pub fn read(rows: &[Line], height: Option<usize>) -> Result<Shape, Error> {
        let help = "use `*` to fill, `.` for margin, `+` for free, `_` for empty and `X` for solid";
        let read_row = |row: &Line| {
            let role = |(at, letter)| {
                Role::from_letter(letter).ok_or_else(|| {
                    row.error_at(at..at + 1, format!("`{letter}` is not a cell; {help}"))
                })
            };
            let is_spaced = spaced_cells(row.text) == Some(WIDTH);
            let letters =
                row.text.char_indices().filter(|(_, c)| !(is_spaced && c.is_whitespace()));
            let roles = letters.map(role).collect::<Result<Vec<Role>, Error>>()?;
            <[Role; WIDTH]>::try_from(roles).map_err(|roles| {
                row.error(format!(
                    "this row has {}, but the width is {WIDTH}",
                    counted(roles.len(), "cell")
                ))
            })
        };
        let rows = rows.iter().rev().map(read_row).collect::<Result<Vec<_>, Error>>()?;
        let role = |Cell(x, y)| {
            rows.get(y as usize).map_or(Role::Empty, |row: &[Role; WIDTH]| row[x as usize])
        };
        Shape::new(height.unwrap_or(rows.len()), role)
    }

    pub fn board(&self) -> Board {
        board_of(self.solid)
    }

    pub fn fewest_pieces(&self) -> usize {
        self.fill.count().div_ceil(4)
    }

    /// The pieces that it takes to cover every cell that may be.
    pub fn room(&self) -> usize {
        self.allowed.count().div_ceil(4)
    }
}

/// Which finished boards to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exclude {
    #[default]
    Nothing,
    /// An empty cell under a block.
    Holes,
    /// An empty cell with no way down to it.
    StrictHoles,
}

impl Exclude {
    /// The cells that count as holes in a board of so many rows.
    pub(crate) fn holes(self, board: U256, rows: usize) -> U256 {
        let empty = U256::under(rows) & !board;
        match self {
            Exclude::Nothing => U256::ZERO,
            Exclude::Holes => empty & (0..rows).fold(board, |shadow, _| shadow | shadow >> WIDTH),
            Exclude::StrictHoles => empty & !reachable_from_top(empty, rows),
        }
    }
}

/// A change to the finished board, made before looking for holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Fill(Vec<Cell>),
    Clear,
}

#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub shape: &'a Shape,
    pub pattern: &'a Pattern,
    /// Whether the pattern gives pieces in no order.
    pub any_order: bool,
    pub hold: bool,
    /// Exactly how many pieces to place, adding some that miss the fill cells if need be.
    pub pieces: Option<usize>,
    pub exclude: Exclude,
    pub operations: &'a [Operation],
    /// Whether to answer as solution-finder does. It misses a setup whose pieces on the fill cells
    /// cannot be played alone, leaves free cells in place when rows clear, and counts a cut queue once.
    pub like_solution_finder: bool,
    pub reach: &'a Reach,
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// In an order that can be played.
    pub build: Checked<Build>,
    /// The board with only the pieces that touch a fill cell.
    pub core: Board,
    /// How many queues can play it; none if the order was left free.
    pub covered: u64,
}

pub struct Answer {
    pub setups: Vec<Setup>,
    /// The pattern's queues, cut to the pieces that can matter.
    pub queues: Queues,
    /// How many of them can play some setup.
    pub covered: u64,
    pub stop: Option<Stop>,
}

pub fn search(question: &Question, budget: &Budget) -> Result<Answer, Error> {
    let Question { shape, pattern, .. } = *question;
    if pattern.length() < shape.fewest_pieces() {
        let (has, needs) = (pattern.length(), shape.fewest_pieces());
        return Err(Error::new(format!(
            "the pattern's length is {has}, but {needs} pieces are needed to fill the shape"
        )));
    }
    if let Some(pieces) = question.pieces.filter(|&pieces| pieces > pattern.length()) {
        let has = pattern.length();
        return Err(Error::new(format!(
            "the pattern's length is {has}, too short for {pieces} pieces"
        )));
    }
    let most = question.pieces.unwrap_or(shape.allowed.count() / 4).min(pattern.length());
    if most > MOST_PIECES {
        return Err(Error::new(format!("{most} pieces are past the limit of {MOST_PIECES}")));
    }
    let horizon = (most + usize::from(question.hold)).max(1);
    let queues = match (question.any_order, question.like_solution_finder) {
        (true, _) => pattern.compile(pattern.length()),
        (false, true) => pattern.compile(horizon),
        (false, false) => pattern.compile_evenly(horizon),
    }?;
    let mut supplies: HashSet<Bag> = queues.bags(queues.horizon()).into_iter().collect();
    let mut smaller = supplies.iter().copied().collect_vec();
    while let Some(bag) = smaller.pop() {
        smaller.extend(
            bag.kinds()
                .filter_map(|piece| bag.without(piece))
                .filter(|&less| supplies.insert(less)),
        );
    }
    supplies.retain(|bag| bag.len() <= most);

    let board = shape.board();
    let stock = Stock::new(SplitPlacement::all_within(
        shape.allowed,
        full_rows(shape.allowed | shape.solid),
        question.reach,
    ));
    let builder = Builder::new(&board, question.reach, budget);
    let mut search = Search {
        question,
        queues: &queues,
        supplies: &supplies,
        stock: &stock,
        builder,
        checker: Checker::new(&board, question.hold, question.reach),
        found: Vec::new(),
        union: QueueSet::default(),
        lease: budget.lease(),
    };
    let outcome = stock.each_filling(
        shape.fill,
        &|bag| supplies.contains(&bag),
        &mut budget.meter(),
        &mut |parts, meter| {
            let may_be_helped = !question.like_solution_finder
                && question.pieces.is_some_and(|pieces| pieces > parts.len());
            if may_be_helped || search.builder.can_play(parts) {
                let core = Build { board: board.clone(), parts: parts.to_vec() }.painted();
                search.complete(&core, &mut parts.to_vec(), 0, meter)?;
                budget.note(format!("{} setups", search.found.len()));
            }
            meter.add(parts.len().pow(2) as u64)
        },
    );
    let (setups, covered) = (std::mem::take(&mut search.found), search.union.count());
    drop(search);
    Ok(Answer { setups, queues, covered, stop: outcome.err() })
}

struct Search<'a> {
    question: &'a Question<'a>,
    queues: &'a Queues,
    supplies: &'a HashSet<Bag>,
    stock: &'a Stock,
    builder: Builder<'a>,
    checker: Checker,
    found: Vec<Setup>,
    /// The queues that can play one of them.
    union: QueueSet,
    lease: Lease<'a>,
}

impl Search<'_> {
    /// Adds parts, from index `from` of the stock, until there are as many as were asked for.
    fn complete(
        &mut self,
        core: &Board,
        parts: &mut Vec<SplitPlacement>,
        from: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.add(16)?;
        let taken =
            parts.iter().fold(self.question.shape.solid, |taken, part| taken | part.area::<U256>());
        if self.question.pieces.is_none_or(|pieces| parts.len() == pieces) {
            return if self.has_hole(taken) { Ok(()) } else { self.keep_if_playable(core, parts) };
        }
        let bag: Bag = parts.iter().map(|part| part.piece).collect();
        for (index, &(area, part)) in self.stock.0.iter().enumerate().skip(from) {
            if area & taken == 0 && self.supplies.contains(&bag.with(part.piece)) {
                parts.push(part);
                self.complete(core, parts, index + 1, meter)?;
                parts.pop();
            }
        }
        Ok(())
    }

    fn keep_if_playable(&mut self, core: &Board, parts: &[SplitPlacement]) -> Result<(), Stop> {
        let Question { shape, any_order, hold, .. } = *self.question;
        let Some(mut order) = self.builder.playable_order(parts) else { return Ok(()) };
        let (mut covered, mut queue) = (0, order.iter().map(|part| part.piece).collect_vec());
        if !any_order {
            let set = self.builder.cover(parts, self.queues, hold)?;
            let Some(first) = self.queues.list(&set).next() else { return Ok(()) };
            queue = first;
            order = self.builder.order_for(parts, &queue, hold)?.unwrap_or(order);
            covered = set.count();
            self.union.add(&set);
        }
        let build = Build { board: shape.board(), parts: order };
        let build = self.checker.line(&queue, build, |_| true).expect(WRONG);
        self.found.push(Setup { build, core: core.clone(), covered });
        let union = if any_order { 0 } else { self.queues.set_bytes() };
        self.lease.resize(union + BUILD_BYTES * self.found.len())
    }

    fn has_hole(&self, mut board: U256) -> bool {
        let Question { shape, exclude, operations, like_solution_finder, .. } = *self.question;
        let mut free = shape.free;
        for operation in operations.iter().chain([&Operation::Clear]) {
            board = match operation {
                Operation::Fill(cells) => board | U256::of_cells(cells.iter().copied()),
                Operation::Clear => {
                    if !like_solution_finder {
                        free = without_rows(free, full_rows(board));
                    }
                    without_rows(board, full_rows(board))
                }
            };
        }
        exclude.holes(board, shape.rows) & !free != 0
    }
}

/// The empty cells that can be reached from the top row by steps down and sideways.
fn reachable_from_top(empty: U256, rows: usize) -> U256 {
    let mut above = FULL_ROW;
    (0..rows).rev().fold(U256::ZERO, |reached, y| {
        let row = (empty >> (WIDTH * y)).low() & FULL_ROW;
        above = (0..WIDTH).fold(above & row, |open, _| (open | open << 1 | open >> 1) & row);
        reached | U256::from(above) << (WIDTH * y)
    })
}
