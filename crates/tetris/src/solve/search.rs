//! Depth-first search, a batch of states at a time.
//!
//! Each level of the stack holds the children of one batch, least [`roughness`] first. Batches
//! start small, so an easy game is won at once. They grow as the search backtracks, which gives the
//! vector lanes and threads enough work.

use itertools::Itertools;
use minolab_search::{Budget, Lease, ShardedTable, Stop, Table};
use rayon::prelude::*;

use super::packed::Packed;
use super::prune::{Cuts, Pruner};
use super::queued::mover_of;
use crate::engine::{BatchPosition, Column, Mover, stack_of};
use crate::{Cell, Game, Goal, Lockout, Orientation, PieceId, Play, Position};

/// The memory of a level without its nodes, and of its play in the line that is reported.
const LEVEL_BYTES: usize = 400;
const SMALLEST_BATCH: usize = 2;
const LARGEST_BATCH: usize = 1 << 14;
const STATES_PER_TASK: usize = 64;
/// A board of more words than this is so slow that the budget is checked after each child.
const HEAVY_BOARD: usize = 256;

pub(super) enum Ending {
    Won(Vec<Play>),
    Exhausted,
    Stopped(Stop),
}

/// Plays made, the piece in hand, and the board: all that the rest of a game depends on.
type State = (u32, PieceId, Packed);

struct Node {
    board: Packed,
    /// The first piece of the queue that has not been played.
    hand: PieceId,
    /// The play that led here. Its `board` is the parent's index in the level before.
    by: (PieceId, BatchPosition),
    roughness: u32,
}

struct Level<'a> {
    nodes: Vec<Node>,
    expanded: usize,
    _leases: Vec<Lease<'a>>,
}

/// What expanding some states gave.
struct Expansion<'a> {
    children: Vec<Node>,
    win: Option<(PieceId, BatchPosition)>,
    cuts: Cuts,
    lease: Lease<'a>,
}

pub(super) struct Search<'a> {
    game: &'a Game,
    movers: &'a [Option<Mover>],
    pruner: Pruner<'a>,
    budget: &'a Budget,
    seen: ShardedTable<'a, State>,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &'a Game,
        movers: &'a [Option<Mover>],
        pruner: Pruner<'a>,
        budget: &'a Budget,
    ) -> Self {
        let shard = || Table::with_heap_keys(budget, |(.., board): &State| board.heap_bytes());
        Search { game, movers, pruner, budget, seen: ShardedTable::new(shard) }
    }

    /// Searches from `start`, adding to `cuts` and keeping the longest line of play in `best`.
    pub fn run<C: Column>(&self, start: &[C], cuts: &mut Cuts, best: &mut Vec<Play>) -> Ending {
        // A board has a child for each column, and each child has a bit for each column.
        let least_children = (start.len() as u64).pow(2) / 8;
        if self.game.queue.len() > 1 && least_children > self.budget.memory_left() {
            return Ending::Stopped(self.budget.halt(Stop::MemoryLimit));
        }
        let hand = self.game.queue[0];
        let nowhere = BatchPosition {
            board: 0,
            at: Position { orientation: Orientation::North, corner: Cell(0, 0) },
        };
        let root = Node { board: Packed::new(start), hand, by: (hand, nowhere), roughness: 0 };
        let mut levels = vec![Level { nodes: vec![root], expanded: 0, _leases: Vec::new() }];
        let (mut batch, mut deepest, mut lease) = (SMALLEST_BATCH, 0, self.budget.lease());
        while let Some(played) = levels.len().checked_sub(1) {
            let Level { nodes, expanded, .. } = &levels[played];
            let range = *expanded
                ..nodes.len().min(expanded + batch.min(self.affordable_batch(played, &nodes[0])));
            if range.is_empty() {
                levels.pop();
                batch = (batch + batch / 8 + 1).min(LARGEST_BATCH);
                continue;
            }
            let expansions = self.expand_all::<C>(&nodes[..range.end], range.start, played);
            levels[played].expanded = range.end;
            let expansions = match expansions {
                Ok(expansions) => expansions,
                Err(stop) => {
                    self.keep_if_longer(&levels, best);
                    return Ending::Stopped(stop);
                }
            };
            if let Some(last) = expansions.iter().find_map(|expansion| expansion.win) {
                return Ending::Won(self.trace(&levels, last));
            }
            let level = self.gather(expansions, cuts);
            if !level.nodes.is_empty() {
                levels.push(level);
            } else if played > best.len() + best.len() / 64 {
                self.keep_if_longer(&levels, best);
            }
            if levels.len() > deepest {
                (deepest, batch) = (levels.len(), (batch / 2).max(SMALLEST_BATCH));
                // If this fails, the next expansion ends the search.
                let _ = lease.resize(deepest * LEVEL_BYTES);
                self.budget.note(format!(
                    "{} of {} pieces played",
                    deepest - 1,
                    self.game.queue.len()
                ));
            }
        }
        Ending::Exhausted
    }

    /// The largest batch that leaves memory for as many children at each level still to come.
    fn affordable_batch(&self, played: usize, typical: &Node) -> usize {
        let children = 8 * self.game.board.width();
        let bytes = children * (size_of::<Node>() + typical.board.heap_bytes());
        let levels_left = (self.game.queue.len() - played) as u64;
        (self.budget.memory_left() / (4 * bytes as u64).saturating_mul(levels_left))
            .clamp(1, LARGEST_BATCH as u64) as usize
    }

    fn expand_all<C: Column>(
        &self,
        nodes: &[Node],
        first: usize,
        played: usize,
    ) -> Result<Vec<Expansion<'a>>, Stop> {
        let expand =
            |(task, nodes)| self.expand::<C>(nodes, first + task * STATES_PER_TASK, played);
        let batch = &nodes[first..];
        if batch.len() <= STATES_PER_TASK || self.budget.threads() == 1 {
            batch.chunks(STATES_PER_TASK).enumerate().map(expand).collect()
        } else {
            self.budget
                .install(|| batch.par_chunks(STATES_PER_TASK).enumerate().map(expand).collect())
        }
    }

    fn gather(&self, expansions: Vec<Expansion<'a>>, cuts: &mut Cuts) -> Level<'a> {
        let mut nodes =
            Vec::with_capacity(expansions.iter().map(|expansion| expansion.children.len()).sum());
        let mut leases = Vec::new();
        for expansion in expansions {
            cuts.merge(expansion.cuts);
            nodes.extend(expansion.children);
            leases.push(expansion.lease);
        }
        if nodes.len() > LARGEST_BATCH {
            self.budget.install(|| nodes.par_sort_unstable_by_key(|node| node.roughness));
        } else {
            nodes.sort_unstable_by_key(|node| node.roughness);
        }
        Level { nodes, expanded: 0, _leases: leases }
    }

    /// The children of `nodes`, which stand from index `first` in their level.
    fn expand<C: Column>(
        &self,
        nodes: &[Node],
        first: usize,
        played: usize,
    ) -> Result<Expansion<'a>, Stop> {
        let (width, next) = (self.game.board.width(), self.game.queue.get(played + 1).copied());
        let swapped = next.filter(|_| self.game.rules.hold);
        let mut expansion = Expansion {
            children: Vec::new(),
            win: None,
            cuts: Cuts::default(),
            lease: self.budget.lease(),
        };
        let (mut boards, mut placements, mut child) = (Vec::<C>::new(), Vec::new(), Vec::new());
        let (mut meter, mut bytes) = (self.budget.meter(), 0);
        meter.flush()?;
        for piece in nodes.iter().map(|node| node.hand).chain(swapped).sorted_unstable().dedup() {
            let mover = mover_of(self.movers, piece);
            let parents = nodes
                .iter()
                .positions(|node| node.hand == piece || swapped == Some(piece))
                .collect_vec();
            boards.clear();
            placements.clear();
            parents.iter().for_each(|&parent| nodes[parent].board.unpack(width, &mut boards));
            C::placements_within(self.budget, mover, &boards, &mut placements)?;
            let is_heavy = width * stack_of(&boards).div_ceil(64).max(1) > HEAVY_BOARD;
            for &placement in &placements {
                meter.tick().and_then(|()| if is_heavy { meter.flush() } else { Ok(()) })?;
                let parent = parents[placement.board as usize];
                child.clear();
                child.extend_from_slice(&boards[placement.board as usize * width..][..width]);
                if !lock_within_height(self.game, mover, placement, &mut child) {
                    continue;
                }
                let by = (piece, BatchPosition { board: (first + parent) as u32, ..placement });
                if self.is_won(&child, played + 1) {
                    return Ok(Expansion { win: Some(by), ..expansion });
                }
                let Some(next) = next else { continue };
                let hand = if nodes[parent].hand == piece { next } else { nodes[parent].hand };
                if let Some(cut) = self.pruner.cut(&child, played + 1, hand) {
                    expansion.cuts.add(cut);
                    continue;
                }
                let state = (played as u32 + 1, hand, Packed::new(&child));
                if self.seen.lock(&state).insert(&state)? {
                    let (.., board) = state;
                    bytes += size_of::<Node>() + board.heap_bytes();
                    expansion.lease.reserve(bytes)?;
                    expansion.children.push(Node { board, hand, by, roughness: roughness(&child) });
                }
            }
        }
        Ok(expansion)
    }

    fn is_won<C: Column>(&self, columns: &[C], played: usize) -> bool {
        let (is_over, is_empty) =
            (played == self.game.queue.len(), || columns.iter().all(C::is_zero));
        match self.game.goal {
            Goal::Clear => is_over && is_empty(),
            Goal::ClearAny => is_empty(),
            Goal::Survive => is_over,
        }
    }

    fn keep_if_longer(&self, levels: &[Level], best: &mut Vec<Play>) {
        if let [earlier @ .., last] = levels
            && earlier.len() > best.len()
        {
            *best = self.trace(earlier, last.nodes[0].by);
        }
    }

    /// The plays that end with `last`, whose parent stands in the last level.
    fn trace(&self, levels: &[Level], last: (PieceId, BatchPosition)) -> Vec<Play> {
        let mut line = vec![last];
        for level in levels[1..].iter().rev() {
            line.push(level.nodes[line[line.len() - 1].1.board as usize].by);
        }
        let play = |(piece, placement): (PieceId, BatchPosition)| {
            Play::new(self.game.pieces[piece].name(), placement.cells(mover_of(self.movers, piece)))
        };
        line.into_iter().rev().map(play).collect()
    }
}

/// Makes the play, and returns whether the game goes on.
pub(super) fn lock_within_height<C: Column>(
    game: &Game,
    mover: &Mover,
    placement: BatchPosition,
    columns: &mut [C],
) -> bool {
    let height = game.height as i32;
    let is_low = match game.rules.lockout {
        Lockout::Partial => placement.cells(mover).all(|cell| cell.1 < height),
        Lockout::Full => placement.at.corner.1 < height,
        // Even a piece that lies wholly above the top may clear itself.
        Lockout::AfterClear => true,
    };
    if is_low {
        placement.lock(mover, columns);
    }
    is_low && (game.rules.lockout != Lockout::AfterClear || stack_of(columns) <= game.height)
}

/// How unpromising a board looks: its covered cells, its edges and its height. Only the order of
/// the search depends on it.
fn roughness<C: Column>(columns: &[C]) -> u32 {
    const HOLE: usize = 6;
    const OVERHANG: usize = 3;
    let rows = C::ones(stack_of(columns));
    let (mut sum, mut left) = (rows.length(), &rows);
    for column in columns {
        let edges = column.or(left).without(&column.and(left)).count();
        let overhangs = column.shr(1).without(column).count();
        sum += edges + HOLE * (column.length() - column.count()) + OVERHANG * overhangs;
        left = column;
    }
    (sum + rows.without(left).count()) as u32
}
