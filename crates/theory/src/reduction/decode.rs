//! Reading a reduction backwards.

use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_input::Error;
use minolab_tetris::{Block, Cell, Game, Orientation, Piece, PieceId};

use super::{Kind, Plan, Reduction};
use crate::{Instance, Partition};

/// The reduction that has this game's board and queue, whatever its rules and its pieces' names.
/// A puzzle does not record the shift, so the plan has the shifted numbers.
pub fn recognise(game: &Game) -> Option<(Plan, Reduction)> {
    let board = game.board.recoloured(|_| Block::Grey);
    Kind::ALL.iter().find_map(|&kind| {
        let instance = Instance::new(&numbers_in(kind, game)?).ok()?;
        let size = if kind.is_wide() { game.height } else { board.width() };
        let plan = Plan::new(kind, instance, Some(size)).ok()?;
        // A short queue may spell numbers whose puzzle is huge.
        if plan.sides != (board.width(), game.height) {
            return None;
        }
        let reduction = plan.build(game.goal, None);
        let built = Game::from_puzzle(&reduction.puzzle).ok()?;
        let has_same_piece = |(&ours, &theirs): (&PieceId, &PieceId)| {
            let north = Orientation::North;
            built.pieces[ours].cells(north) == game.pieces[theirs].cells(north)
        };
        let is_same = (&built.board, built.height) == (&board, game.height)
            && built.queue.len() == game.queue.len()
            && built.queue.iter().zip(&game.queue).all(has_same_piece);
        is_same.then_some((plan, reduction))
    })
}

/// The numbers that the queue spells, if it is of this kind.
fn numbers_in(kind: Kind, game: &Game) -> Option<Vec<u64>> {
    let areas = game.queue.iter().map(|&piece| game.pieces[piece].area() as u64).collect_vec();
    let scaled = |bars: &[u64], scale| bars.iter().map(|area| area / scale).collect();
    let (_, before_last) = areas.split_last()?;
    Some(match kind {
        Kind::Columns | Kind::EmptyColumns => notch_counts(game).map(|count| count - 1).collect(),
        Kind::Rows => notch_counts(game).map(|count| count / 3).collect(),
        Kind::OneRow => scaled(before_last, 1),
        Kind::TwoRows => scaled(before_last.get(1..)?, 4),
        Kind::TwoColumns => scaled(before_last, 3),
        Kind::ThreeColumns => scaled(&areas[..before_last.len() / 4 * 3], 3),
        Kind::EmptyThreeColumns => {
            let unprinted = before_last.get(game.height..)?;
            scaled(&unprinted[..unprinted.len() / 4 * 3], 3)
        }
    })
}

/// The notches that each run `L (OJO)^k OI` uses: k + 1.
fn notch_counts(game: &Game) -> impl Iterator<Item = u64> {
    let runs = game.queue.split(|&piece| piece == Piece::L.into()).skip(1);
    let numbers = runs.take_while(|run| run.ends_with(&[Piece::O.into(), Piece::I.into()]));
    numbers.map(|run| run.len() as u64 / 3 + 1)
}

impl Reduction {
    /// The partition that a win makes, given the cells of each play: each number goes where its
    /// first piece went.
    pub fn decode(&self, instance: &Instance, landings: &[Vec<Cell>]) -> Result<Partition, Error> {
        let buckets = &self.parts[..instance.triples()];
        // Buckets lie in a line, so a cell can only be in the last that starts at or before it.
        let is_row = buckets.iter().map(|bucket| bucket.area.corner.1).all_equal();
        let along = |Cell(x, y): Cell| if is_row { x } else { y };
        let starts: BTreeMap<_, _> =
            buckets.iter().map(|b| along(b.area.corner)).zip(0..).collect();
        let bucket_at = |&at: &Cell| {
            let (_, &bucket): (_, &usize) = starts.range(..=along(at)).next_back()?;
            buckets[bucket].area.contains(at).then_some(bucket)
        };
        let bucket_of = |(number, &opener): (usize, &usize)| {
            // The comb of `two-rows` may lie a column to the right, so a bar is read at its middle.
            let middle = landings.get(opener).and_then(|cells| cells.get(cells.len() / 2));
            let bucket = middle.and_then(bucket_at);
            bucket.ok_or_else(|| Error::new(format!("number {} is in no bucket", number + 1)))
        };
        Partition::new(instance, self.openers.iter().enumerate().map(bucket_of).try_collect()?)
    }
}
