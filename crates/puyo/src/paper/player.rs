use itertools::Itertools;
use minolab_search::{Budget, Dice, Stop};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Arena;
use super::bounds::theorem_1_width;
use super::euler::Layout;
use crate::{Board, Move, Pair};

const BEAM_WIDTH: usize = 8;

/// A strategy for placing pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlayerKind {
    /// Theorem 1's: a column for each colour along an Euler trail. On too narrow a board it serves
    /// the colours that fit, and plays the rest greedily.
    Theorem1,
    /// The move that leaves the board smallest, flattest and best joined.
    Greedy,
    /// Any move, by chance.
    Random,
    /// A beam search over the pieces in view.
    Beam,
}

/// Places pieces.
#[derive(Clone, Debug)]
pub struct Player {
    kind: PlayerKind,
    layout: Layout,
    dice: Dice,
}

impl Player {
    pub fn new(kind: PlayerKind, arena: Arena, dice: Dice) -> Player {
        let fitting = (1..=arena.colors).rfind(|&colors| theorem_1_width(colors) <= arena.width);
        Player { kind, layout: Layout::new(fitting.unwrap_or(1)), dice }
    }

    /// The move for the first piece of `queue`.
    pub fn choose(&mut self, board: &Board, queue: &[Pair], budget: &Budget) -> Result<Move, Stop> {
        let pair = queue[0];
        match self.kind {
            PlayerKind::Theorem1 => {
                self.layout.choose(board, pair).map_or_else(|| greedy_move(board, pair, budget), Ok)
            }
            PlayerKind::Greedy => greedy_move(board, pair, budget),
            PlayerKind::Random => Ok(self.dice.pick(&Move::all(board.width(), pair).collect_vec())),
            PlayerKind::Beam => Ok(search(board, queue, budget)?.first),
        }
    }
}

pub(crate) fn greedy_move(board: &Board, pair: Pair, budget: &Budget) -> Result<Move, Stop> {
    Ok(search(board, &[pair], budget)?.first)
}

/// A line of play, and where it ends.
pub(super) struct Line {
    first: Move,
    board: Board,
    pub danger: usize,
}

/// The least dangerous line that a beam search finds for `queue`, which is not empty.
pub(super) fn search(board: &Board, queue: &[Pair], budget: &Budget) -> Result<Line, Stop> {
    let mut beam = safest(extend(board, queue[0], None), budget)?;
    for &pair in &queue[1..] {
        let longer = beam.iter().flat_map(|line| extend(&line.board, pair, Some(line.first)));
        beam = safest(longer, budget)?;
    }
    Ok(beam.swap_remove(0))
}

/// The least dangerous lines with different boards, in order. Boards may be huge, so no others are
/// held.
fn safest(lines: impl Iterator<Item = Line>, budget: &Budget) -> Result<Vec<Line>, Stop> {
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        budget.check()?;
        let rank = kept.partition_point(|other| other.danger <= line.danger);
        let is_twin = |other: &Line| other.danger == line.danger && other.board == line.board;
        if rank < BEAM_WIDTH && !kept.iter().any(is_twin) {
            kept.insert(rank, line);
            kept.truncate(BEAM_WIDTH);
        }
    }
    Ok(kept)
}

fn extend(board: &Board, pair: Pair, first: Option<Move>) -> impl Iterator<Item = Line> {
    Move::all(board.width(), pair).map(move |play| {
        let mut board = board.clone();
        board.play(pair, play);
        Line { first: first.unwrap_or(play), danger: danger(&board), board }
    })
}

/// A guess at how bad a board is: each puyo counts, less for each like neighbour, and so does the
/// step between the highest and the lowest column.
fn danger(board: &Board) -> usize {
    let unjoined_sides = |([x, y], color): ([usize; 2], _)| {
        [[x + 1, y], [x, y + 1]].into_iter().filter(|&cell| board.get(cell) != Some(color)).count()
    };
    let lowest = board.columns().iter().map(Vec::len).min().unwrap_or(0);
    3 * board.puyos().map(unjoined_sides).sum::<usize>() + board.height() - lowest
}
