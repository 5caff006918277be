//! One column and one row, in linear time (Propositions 3.1 and 6.4).

use std::ops::Range;

use itertools::Itertools;
use minolab_search::{Budget, Stop};

use crate::solve::answer::Decision;
use crate::solve::queued::queued_shapes;
use crate::{Cell, Game, Goal, Lockout, Orientation, Play, Shape, Spawn};

/// The memory of a play besides its cells, with the allocator's overhead.
const PLAY_BYTES: usize = size_of::<Play>() + 48;

/// Only upright bars fit, and each clears itself.
pub fn one_column(game: &Game, budget: &Budget) -> Result<Decision, Stop> {
    let is_playable = |shape: &Shape| {
        let stands = shape.width(Orientation::North) == 1
            || (game.rules.spawn == Spawn::Any && is_flat(shape));
        stands && (shape.area() <= game.height || game.rules.lockout != Lockout::Partial)
    };
    let playable = game.pieces.shapes().iter().map(is_playable).collect_vec();
    let count = if game.goal == Goal::ClearAny { 1 } else { game.queue.len() };
    if let Some(index) = game.queue[..count].iter().position(|piece| !playable[piece.index()]) {
        return Ok(Err(misfit(game, index, "column")));
    }
    spell_out(game, count, budget, |length| (0..length as i32).map(|y| Cell(0, y))).map(Ok)
}

/// Whether the board is one row that starts empty or meets pieces of one size.
pub fn is_easy_row(game: &Game) -> bool {
    if game.height != 1 || game.rules.lockout != Lockout::Partial {
        return false;
    }
    let shapes = queued_shapes(game);
    let must_turn = |shape: &&Shape| {
        game.rules.spawn == Spawn::Drawn && shape.width(Orientation::North) == 1 && !is_flat(shape)
    };
    !shapes.iter().any(must_turn)
        && (game.board.is_empty() || shapes.iter().map(|shape| shape.area()).all_equal())
}

/// Only flat bars fit, and packing them to one side wastes no cell.
pub fn one_row(game: &Game, budget: &Budget) -> Result<Decision, Stop> {
    let bar_length = |shape: &Shape| {
        (is_flat(shape) || shape.width(Orientation::North) == 1).then(|| shape.area())
    };
    let lengths = game.pieces.shapes().iter().map(bar_length).collect_vec();
    let (mut row, mut count) = (Row::new(game), 0);
    for piece in &game.queue {
        if lengths[piece.index()].and_then(|length| row.place(length)).is_none() {
            return Ok(Err(misfit(game, count, "row")));
        }
        count += 1;
        if game.goal == Goal::ClearAny && row.is_empty() {
            break;
        }
    }
    if game.goal != Goal::Survive && !row.is_empty() {
        return Ok(Err("the pieces run out before the row is full".to_owned()));
    }
    let mut row = Row::new(game);
    let cells = |length| row.place(length).into_iter().flatten().map(|x| Cell(x as i32, 0));
    spell_out(game, count, budget, cells).map(Ok)
}

fn is_flat(shape: &Shape) -> bool {
    shape.height(Orientation::North) == 1
}

fn misfit(game: &Game, index: usize, line: &str) -> String {
    let name = game.pieces[game.queue[index]].name();
    format!("piece {}, the {name}, has no room in the {line}", index + 1)
}

/// The first `count` plays. They cost far more than the verdict, so only a win pays for them.
fn spell_out<Cells: Iterator<Item = Cell>>(
    game: &Game,
    count: usize,
    budget: &Budget,
    mut cells_of: impl FnMut(usize) -> Cells,
) -> Result<Vec<Play>, Stop> {
    let shapes = game.queue[..count].iter().map(|&piece| &game.pieces[piece]);
    let bytes = shapes.clone().map(|shape| PLAY_BYTES + size_of::<Cell>() * shape.area());
    budget.lease().resize(bytes.sum())?;
    let (mut plays, mut meter) = (Vec::with_capacity(count), budget.meter());
    for shape in shapes {
        meter.tick()?;
        plays.push(Play::new(shape.name(), cells_of(shape.area())));
    }
    Ok(plays)
}

/// A row that is packed from the right, since a test for a full row reads from the left.
struct Row {
    width: usize,
    /// The gaps that a bar may still use.
    gaps: Vec<Range<usize>>,
    empty_cells: usize,
}

impl Row {
    fn new(game: &Game) -> Row {
        let width = game.board.width();
        let ends = game.board.filled().map(|(cell, _)| cell.0 as usize).chain([width]);
        let gaps = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
        let gaps = gaps.collect_vec();
        Row { width, empty_cells: gaps.iter().map(Range::len).sum(), gaps }
    }

    fn is_empty(&self) -> bool {
        self.empty_cells == self.width
    }

    /// The columns that the bar takes. A gap that is too short is given up for good: either all
    /// bars are this long, or it is the only gap.
    fn place(&mut self, length: usize) -> Option<Range<usize>> {
        while self.gaps.pop_if(|gap| gap.len() < length).is_some() {}
        let gap = self.gaps.last_mut()?;
        gap.end -= length;
        let columns = gap.end..gap.end + length;
        self.empty_cells -= length;
        if self.empty_cells == 0 {
            self.gaps.clear();
            self.gaps.push(0..self.width);
            self.empty_cells = self.width;
        }
        Some(columns)
    }
}
