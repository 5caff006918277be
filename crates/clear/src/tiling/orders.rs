//! The orders in which the parts of one tiling can be played.

use minolab_search::{Stop, VectorPath};
use minolab_tetris::engine::Rows;
use minolab_tetris::{Piece, Play};

use super::SplitPlacement;
use crate::Reach;
use crate::reach::{Floods, WIDTH, cell_of, full_rows, is_full_row, without_row, without_rows};
use crate::wins::Graph;

/// Parts in an order of play, and the same as plays.
pub(crate) type Line = (Vec<SplitPlacement>, Vec<Play>);

/// What one play of a part does.
pub(crate) struct Effect<R> {
    /// The board before it.
    pub board: R,
    pub corner: usize,
    pub lines: usize,
    pub is_straight: bool,
    pub empties_board: bool,
}

/// The board once some of the parts are played.
#[derive(Clone, Copy, Default)]
struct Stage<R> {
    /// The tiling that this entry belongs to. Entries of earlier tilings are stale, so the table is
    /// never wiped.
    epoch: u64,
    board: R,
    cleared_rows: u32,
    /// The parts that have been tested here, and those that can be played.
    tested: u32,
    playable: u32,
    /// Whether all the other parts can follow, once that is known.
    can_finish: Option<bool>,
}

/// A graph whose states are the subsets of the parts played so far, as bit masks. It is built
/// lazily.
pub(crate) struct Orders<'a, R> {
    reach: &'a Reach,
    floods: Floods<R>,
    start: R,
    full_at_start: u32,
    parts: Vec<SplitPlacement>,
    /// For each part, the cells that it passes in a straight drop, with the corner at the origin.
    drop_paths: Vec<R>,
    of_piece: [u32; 7],
    stages: Vec<Stage<R>>,
    epoch: u64,
    /// Whether to leave out plays after which the tiling cannot be finished.
    looks_ahead: bool,
}

impl<'a, R: Rows> Orders<'a, R> {
    /// `start` may have full rows, which count as cleared.
    pub fn new(reach: &'a Reach, start: R, looks_ahead: bool) -> Self {
        let (parts, drop_paths, stages) = Default::default();
        let full_at_start = full_rows(start);
        Orders {
            reach,
            floods: Floods::default(),
            start: without_rows(start, full_at_start),
            full_at_start,
            parts,
            drop_paths,
            of_piece: [0; 7],
            stages,
            epoch: 0,
            looks_ahead,
        }
    }

    /// Moves to another board, and keeps the floods that are known.
    pub fn restart(&mut self, start: R) {
        self.full_at_start = full_rows(start);
        self.start = without_rows(start, self.full_at_start);
    }

    pub fn load(&mut self, parts: &[SplitPlacement]) {
        self.epoch += 1;
        self.parts.clear();
        self.parts.extend(parts);
        self.of_piece = [0; 7];
        self.drop_paths.clear();
        for (index, part) in parts.iter().enumerate() {
            self.of_piece[part.piece as usize] |= 1 << index;
            let mut drop_path = R::from(part.bits);
            for rows in [1, 2, 4, 8, 16] {
                if rows * WIDTH < R::BITS {
                    drop_path = drop_path | drop_path << (rows * WIDTH);
                }
            }
            self.drop_paths.push(drop_path);
        }
        self.stages.resize(self.stages.len().max(1 << parts.len()), Stage::default());
        let cleared_rows = self.full_at_start;
        self.stages[0] =
            Stage { epoch: self.epoch, board: self.start, cleared_rows, ..Stage::default() };
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn vector_path(&self) -> VectorPath {
        self.reach.path
    }

    /// How many of a set of parts are this piece.
    pub fn copies(&self, parts: u32, piece: Piece) -> usize {
        (parts & self.of_piece[piece as usize]).count_ones() as usize
    }

    /// Whether part `index` can be played once those of `played` are. If so, readies the next stage.
    #[inline]
    fn test(&mut self, played: u32, index: usize) -> bool {
        let (stage, part) = (&self.stages[played as usize], self.parts[index]);
        if part.skipped_rows() & !stage.cleared_rows != 0 {
            return false;
        }
        let corner = part.corner_without(stage.cleared_rows);
        let cells = R::from(part.bits) << corner;
        let rests = corner < WIDTH || cells >> WIDTH & stage.board != R::NONE;
        let falls_straight = || self.drop_paths[index] << corner & stage.board == R::NONE;
        let mut is_reachable = || {
            self.reach.drop.steers(part.piece) && {
                let resting = self.floods.resting(self.reach, stage.board, part.piece);
                (resting[part.orientation as usize] >> corner).low() & 1 == 1
            }
        };
        if !rests || !(falls_straight() || is_reachable()) {
            return false;
        }
        let next = (played | 1 << index) as usize;
        if self.stages[next].epoch != self.epoch {
            let (mut board, mut cleared_rows, mut y) =
                (stage.board | cells, stage.cleared_rows, corner / WIDTH);
            for row in u64::from(part.rows).bits() {
                if is_full_row(board, y) {
                    (board, cleared_rows) = (without_row(board, y), cleared_rows | 1 << row);
                } else {
                    y += 1;
                }
            }
            self.stages[next] =
                Stage { epoch: self.epoch, board, cleared_rows, ..Stage::default() };
        }
        true
    }

    /// Those of the parts `among` that can be played next.
    #[inline]
    pub fn playable(&mut self, played: u32, among: u32) -> u32 {
        let untested = among & !played & !self.stages[played as usize].tested;
        for index in u64::from(untested).bits() {
            let fits = self.test(played, index)
                && (!self.looks_ahead || self.can_finish(played | 1 << index));
            let stage = &mut self.stages[played as usize];
            stage.tested |= 1 << index;
            stage.playable |= u32::from(fits) << index;
        }
        self.stages[played as usize].playable & among
    }

    /// Whether the other parts can follow in some order.
    pub fn can_finish(&mut self, played: u32) -> bool {
        if let Some(known) = self.stages[played as usize].can_finish {
            return known;
        }
        let left = ((1 << self.len()) - 1) & !played;
        let leads_on = |index: usize| {
            self.playable(played, 1 << index) != 0 && self.can_finish(played | 1 << index)
        };
        let finishes = left == 0 || u64::from(left).bits().any(leads_on);
        self.stages[played as usize].can_finish = Some(finishes);
        finishes
    }

    /// The board once these parts are played, which [`Orders::playable`] must have allowed.
    pub fn board(&self, played: u32) -> R {
        self.stages[played as usize].board
    }

    pub fn parts(&self) -> &[SplitPlacement] {
        &self.parts
    }

    /// What playing part `index` does, once [`Orders::playable`] has allowed it.
    pub fn effect(&self, played: u32, index: usize) -> Effect<R> {
        let (before, after) =
            (&self.stages[played as usize], &self.stages[(played | 1 << index) as usize]);
        let corner = self.parts[index].corner_without(before.cleared_rows);
        Effect {
            board: before.board,
            corner,
            lines: (after.cleared_rows ^ before.cleared_rows).count_ones() as usize,
            is_straight: self.drop_paths[index] << corner & before.board == R::NONE,
            empties_board: after.board == R::NONE,
        }
    }

    /// One order in which all the parts can be played, whatever the queue.
    pub fn any_line(&mut self) -> Option<Line> {
        let (mut states, count) = (vec![0], self.len());
        for _ in 0..count {
            let played = states[states.len() - 1];
            let leads_on = |&index: &usize| {
                self.playable(played, 1 << index) != 0 && self.can_finish(played | 1 << index)
            };
            states.push(played | 1 << (0..count).find(leads_on)?);
        }
        Some(self.plays_of(states.into_iter().skip(1)))
    }

    /// In how many orders the parts can be played.
    pub fn count(&mut self) -> u64 {
        let all = (1 << self.len()) - 1;
        let mut ways = vec![0; all as usize + 1];
        ways[0] = 1;
        for played in 0..all {
            if ways[played as usize] > 0 {
                for index in u64::from(self.playable(played, all)).bits() {
                    ways[(played | 1 << index) as usize] += ways[played as usize];
                }
            }
        }
        ways[all as usize]
    }

    /// The plays that pass through these states, each on the board as it then is.
    pub fn plays_of(&self, states: impl IntoIterator<Item = u32>) -> Line {
        let mut played = 0;
        let play = |next: u32| {
            let part = self.parts[(next ^ played).trailing_zeros() as usize];
            let stage = &self.stages[std::mem::replace(&mut played, next) as usize];
            let corner = cell_of(part.corner_without(stage.cleared_rows));
            (part, Play::new(part.piece.letter(), part.bits.cells().map(|cell| cell + corner)))
        };
        states.into_iter().map(play).collect()
    }
}

impl<R: Rows> Graph for Orders<'_, R> {
    #[inline]
    fn plays(&mut self, state: u32, piece: Piece) -> Result<u32, Stop> {
        Ok(self.playable(state, self.of_piece[piece as usize]))
    }

    #[inline]
    fn next(&self, state: u32, parts: &mut u32) -> Option<u32> {
        let lowest = *parts & parts.wrapping_neg();
        *parts ^= lowest;
        (lowest != 0).then_some(state | lowest)
    }
}
