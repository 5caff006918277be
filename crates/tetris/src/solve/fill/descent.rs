//! A game taken apart into forced moves, stages, and a rest for the general search.

use itertools::Itertools;
use minolab_input::counted;
use minolab_search::{Budget, Stop, Table, Verdict};

use super::region::Region;
use super::stage::Stage;
use crate::engine::{BatchPosition, Column, Mover, columns_of};
use crate::solve::Answer;
use crate::solve::packed::Packed;
use crate::solve::queued::mover_of;
use crate::solve::search::lock_within_height;
use crate::{Block, Board, Cell, Game, Goal, Lockout, PieceId, Play};

/// A move with at most this many outcomes is followed, if one of them opens a stage.
const WIDEST_FORK: usize = 4;

/// The opening of a game.
#[derive(Clone)]
struct Line {
    board: Board,
    plays: Vec<Play>,
}

impl Line {
    fn add(&mut self, game: &Game, cells: Vec<Cell>) {
        cells.iter().for_each(|&cell| self.board.set(cell, Block::Grey));
        for y in cells.iter().map(|cell| cell.1 as usize).sorted_unstable().rev().dedup() {
            if self.board.is_full_row(y) {
                self.board.remove_row(y);
            }
        }
        self.plays.push(Play::new(game.pieces[game.queue[self.plays.len()]].name(), cells));
    }

    fn rest<'a>(&self, game: &'a Game) -> &'a [PieceId] {
        &game.queue[self.plays.len()..]
    }

    fn stage(&self, game: &Game) -> Option<Stage> {
        Stage::find(game, &self.board, self.rest(game))
    }

    fn is_won(&self, game: &Game) -> bool {
        match game.goal {
            Goal::Clear => self.rest(game).is_empty() && self.board.is_empty(),
            Goal::ClearAny => !self.plays.is_empty() && self.board.is_empty(),
            Goal::Survive => self.rest(game).is_empty(),
        }
    }
}

struct Descent<'a> {
    game: &'a Game,
    movers: &'a [Option<Mover>],
    budget: &'a Budget,
    /// The longest line so far.
    best: Vec<Play>,
    /// Boards that the fill test proved dead.
    cuts: u64,
}

/// Decides a game, and leaves to `general` what is left of it once nothing more is forced.
pub fn decide<C: Column>(
    game: &Game,
    movers: &[Option<Mover>],
    budget: &Budget,
    general: impl Fn(&Game) -> Answer,
) -> Answer {
    // Under `full` lockout a stack may stand above the board, where the test does not look.
    if game.rules.hold || game.rules.lockout == Lockout::Full {
        return general(game);
    }
    let mut descent = Descent { game, movers, budget, best: Vec::new(), cuts: 0 };
    descent.run::<C>(general).unwrap_or_else(|stop| Answer::unknown(stop, descent.best))
}

impl Descent<'_> {
    fn run<C: Column>(&mut self, general: impl Fn(&Game) -> Answer) -> Result<Answer, Stop> {
        let game = self.game;
        let mut lines = vec![Line { board: game.board.clone(), plays: Vec::new() }];
        let (mut may_fork, mut meter) = (true, self.budget.meter());
        while let Some(mut line) = lines.pop() {
            if line.is_won(game) {
                return Ok(Answer::yes(line.plays));
            } else if line.rest(game).is_empty() {
                continue;
            }
            meter.flush().inspect_err(|_| self.keep_if_longer(&line, Vec::new()))?;
            if let Some(stage) = line.stage(game) {
                if let Some(filling) = self.fill::<C>(&line, stage)? {
                    filling.into_iter().for_each(|cells| line.add(game, cells));
                    lines.push(line);
                }
                continue;
            }
            let mut moves = self.moves::<C>(&line)?;
            if moves.len() == 1 {
                meter.tick()?;
                line.add(game, moves.remove(0));
                lines.push(line);
            } else if let Some(branches) = self.fork(&line, moves).filter(|_| may_fork) {
                may_fork = false;
                lines.extend(branches);
            } else if line.plays.is_empty() {
                return Ok(general(game));
            } else {
                let (board, queue) = (line.board.clone(), line.rest(game).to_vec());
                let rest = general(&Game { board, queue, pieces: game.pieces.clone(), ..*game });
                if rest.verdict == Verdict::Yes {
                    return Ok(Answer::yes([line.plays, rest.plays].concat()));
                } else if let Some(stop) = rest.stop {
                    self.keep_if_longer(&line, rest.plays);
                    return Err(stop);
                }
            }
        }
        Ok(Answer::no(match self.cuts {
            0 => "every line of play was tried".to_owned(),
            cuts => format!(
                "every line of play was tried, or proved lost by fill ({})",
                counted(cuts, "board")
            ),
        }))
    }

    fn keep_if_longer(&mut self, line: &Line, more: Vec<Play>) {
        if line.plays.len() + more.len() > self.best.len() {
            self.best = [line.plays.clone(), more].concat();
        }
    }

    fn placements<C: Column>(
        &self,
        piece: PieceId,
        columns: &[C],
    ) -> Result<Vec<BatchPosition>, Stop> {
        let mut placements = Vec::new();
        let mover = mover_of(self.movers, piece);
        C::placements_within(self.budget, mover, columns, &mut placements)?;
        Ok(placements)
    }

    /// The next piece's plays that do not lose at once. It stops at one more than a fork may have.
    fn moves<C: Column>(&self, line: &Line) -> Result<Vec<Vec<Cell>>, Stop> {
        let (piece, columns) = (line.rest(self.game)[0], columns_of::<C>(&line.board));
        let mover = mover_of(self.movers, piece);
        let survives =
            |&at: &BatchPosition| lock_within_height(self.game, mover, at, &mut columns.clone());
        let safe = self.placements(piece, &columns)?.into_iter().filter(survives);
        Ok(safe.take(WIDEST_FORK + 1).map(|placement| placement.cells(mover).collect()).collect())
    }

    fn fork(&self, line: &Line, moves: Vec<Vec<Cell>>) -> Option<Vec<Line>> {
        if moves.len() > WIDEST_FORK {
            return None;
        }
        let branch = |cells| {
            let mut branch = line.clone();
            branch.add(self.game, cells);
            branch
        };
        let branches = moves.into_iter().map(branch).collect_vec();
        branches.iter().any(|branch| branch.stage(self.game).is_some()).then_some(branches)
    }

    /// The cells of each piece in some filling of the stage. All fillings leave the same board.
    fn fill<C: Column>(
        &mut self,
        line: &Line,
        Stage { kinds, region }: Stage,
    ) -> Result<Option<Vec<Vec<Cell>>>, Stop> {
        let Some(mut region) = region else {
            self.cuts += 1;
            return Ok(None);
        };
        let (mut laid, mut deepest) = (Vec::new(), Vec::new());
        let outcome = self.lay::<C>(line, &kinds, &mut region, &mut laid, &mut deepest);
        let cells = |tiles: Vec<usize>| tiles.into_iter().map(|tile| region.tile_cells(tile));
        if outcome == Ok(true) {
            return Ok(Some(cells(laid).collect()));
        }
        let names = line.rest(self.game).iter().map(|&piece| self.game.pieces[piece].name());
        let plays = names.zip(cells(deepest)).map(|(name, cells)| Play::new(name, cells));
        self.keep_if_longer(line, plays.collect());
        outcome.map(|_| None)
    }

    /// Depth-first search over the tiles that pass the test. If it succeeds, they are in `laid`.
    fn lay<C: Column>(
        &mut self,
        line: &Line,
        kinds: &[usize],
        region: &mut Region,
        laid: &mut Vec<usize>,
        deepest: &mut Vec<usize>,
    ) -> Result<bool, Stop> {
        let (budget, queue) = (self.budget, line.rest(self.game));
        let mut last_use = vec![0; kinds.iter().max().map_or(0, |kind| kind + 1)];
        kinds.iter().enumerate().for_each(|(index, &kind)| last_use[kind] = index);
        let mut columns = columns_of::<C>(&line.board);
        let (mut seen, mut meter) =
            (Table::with_heap_keys(budget, Packed::heap_bytes), budget.meter());
        // For each piece laid and the one in hand, the tiles that it has yet to try.
        let mut untried: Vec<Vec<usize>> = Vec::new();
        while laid.len() < kinds.len() {
            meter.flush()?;
            let (played, board) = (laid.len(), Packed::new(&columns));
            let is_to_come = |kind: usize| last_use[kind] >= played;
            let mut tiles = Vec::new();
            if seen.insert(&board)? {
                let is_alive = region.test(is_to_come, budget)?.is_none()
                    && (0..last_use.len()).all(|k| !is_to_come(k) || region.has_room_for(k));
                if is_alive {
                    tiles = self.promising(queue[played], kinds[played], &columns, region)?;
                    meter.add(tiles.len() as u64)?;
                    if played > deepest.len() {
                        deepest.clone_from(laid);
                        let (done, all) = (line.plays.len() + played, self.game.queue.len());
                        budget.note(format!("{done} of {all} pieces played"));
                    }
                } else {
                    self.cuts += 1;
                }
            }
            untried.push(tiles);
            while untried.pop_if(|tiles| tiles.is_empty()).is_some() {
                let Some(tile) = laid.pop() else { return Ok(false) };
                set(region, &mut columns, tile, false);
            }
            let tile = untried.last_mut().and_then(Vec::pop).expect("an empty list was popped");
            set(region, &mut columns, tile, true);
            laid.push(tile);
        }
        Ok(true)
    }

    /// The tiles on which `piece` can really lock, less those that fail the quick test.
    fn promising<C: Column>(
        &mut self,
        piece: PieceId,
        kind: usize,
        columns: &[C],
        region: &mut Region,
    ) -> Result<Vec<usize>, Stop> {
        let mut tiles = Vec::new();
        for placement in self.placements(piece, columns)? {
            match region.tile(kind, placement.cells(mover_of(self.movers, piece))) {
                Some(tile) if region.may_take(tile, self.budget)? => tiles.push(tile),
                Some(_) => self.cuts += 1,
                None => {}
            }
        }
        // Tiles are numbered from the sky inwards, and the last is tried first: a piece that stops
        // early tends to block the way.
        tiles.sort_unstable();
        Ok(tiles)
    }
}

/// Lays or lifts a tile, in both forms of the board.
fn set<C: Column>(region: &mut Region, columns: &mut [C], tile: usize, filled: bool) {
    region.set(tile, filled);
    for Cell(x, y) in region.tile_cells(tile) {
        let (column, mut bit) = (&mut columns[x as usize], C::default());
        bit.set(y as usize);
        *column = if filled { column.or(&bit) } else { column.without(&bit) };
    }
}
