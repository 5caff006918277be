//! Every way to play a few pieces, by the plain rules and with no pruning.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::{Itertools, iproduct};
use minolab_clear::{Clear, Drop, Reach, Spins, SplitPlacement};
use minolab_search::{Dice, VectorPath};
use minolab_tetris::plain::{Traveller, lock};
use minolab_tetris::{Block, Board, Cell, KickTable, Orientation, Piece, Position, Rules, Shape};

use crate::plain::{Drawing, plain_placements};

/// A game so far.
#[derive(Clone, Debug)]
pub struct Game {
    pub board: Board,
    /// The row of the starting board that each present row was.
    pub rows: Vec<i32>,
    /// Each piece with its cells on the starting board.
    pub plays: Vec<(Piece, Vec<Cell>)>,
    pub clears: Vec<Clear>,
}

impl Game {
    pub fn order(&self) -> Vec<Piece> {
        self.plays.iter().map(|play| play.0).collect()
    }

    pub fn drawing(&self) -> Drawing {
        self.plays.iter().cloned().collect()
    }
}

pub fn drawing_of(parts: &[SplitPlacement]) -> Drawing {
    parts.iter().map(|part| (part.piece, part.cells().sorted().collect())).collect()
}

/// Every game in which each piece is one that `offers` gives, and lies in cells that `allows` accepts.
pub fn games(
    start: &Board,
    reach: &Reach,
    offers: impl Fn(&Game) -> Vec<Piece>,
    allows: impl Fn(Piece, &[Cell]) -> bool,
) -> Vec<Game> {
    let mut board = start.clone();
    board.clear_full_rows();
    let rows = (0..40).filter(|&y| !start.is_full_row(y as usize)).collect();
    let mut found = vec![Game { board, rows, plays: Vec::new(), clears: Vec::new() }];
    let (mut known, mut next) = (HashMap::new(), 0);
    while let Some(game) = found.get(next).cloned() {
        next += 1;
        for piece in offers(&game).into_iter().unique() {
            let placements = known.entry((game.board.clone(), piece)).or_insert_with(|| {
                let spins = spins(&game.board, reach, piece);
                let placements = plain_placements(reach, &game.board, 24, piece).into_iter();
                placements.map(|cells| (spins.get(&cells).copied(), cells)).collect_vec()
            });
            for (mini, cells) in placements.iter() {
                let drawn =
                    cells.iter().map(|cell| Cell(cell.0, game.rows[cell.1 as usize])).collect_vec();
                if allows(piece, &drawn) {
                    let mut game = game.clone();
                    let full = lock(&mut game.board, cells, Block::Grey);
                    full.iter().for_each(|&y| _ = game.rows.remove(y));
                    game.plays.push((piece, drawn));
                    game.clears.push(Clear { lines: full.len(), mini: *mini });
                    found.push(game);
                }
            }
        }
    }
    found
}

/// Where a piece can spin, and whether its best spin there is a mini, by trying each move from above.
fn spins(board: &Board, reach: &Reach, piece: Piece) -> HashMap<Vec<Cell>, bool> {
    let (mut spins, shape) = (HashMap::new(), Shape::tetromino(piece, &reach.kicks));
    if !reach.drop.steers(piece) || (piece != Piece::T && reach.spins == Spins::T) {
        return spins;
    }
    let traveller = Traveller { board, shape: &shape, rules: Rules::default() };
    let sky = board.stack() as i32 + 3;
    let starts = iproduct!(Orientation::ALL, 0..10)
        .map(|(orientation, x)| Position { orientation, corner: Cell(x, sky) });
    let is_20g = reach.drop == Drop::TwentyG;
    let middle = if piece == Piece::O { 4 } else { 3 };
    let may_start =
        |at: Position| !is_20g || (at.orientation, at.corner.0) == (Orientation::North, middle);
    let mut todo = starts.filter(|&at| may_start(at) && traveller.fits(at)).collect_vec();
    let mut seen: HashSet<Position> = todo.iter().copied().collect();
    while let Some(at) = todo.pop() {
        if is_20g && let Some(lower) = traveller.shifted(at, Cell(0, -1)) {
            todo.extend(seen.insert(lower).then_some(lower));
            continue;
        }
        let mut steps =
            [Cell(1, 0), Cell(-1, 0), Cell(0, -1)].map(|by| traveller.shifted(at, by)).to_vec();
        for turn in shape.turns().iter().filter(|turn| turn.from == at.orientation) {
            let Some(to) = traveller.turned(at, turn) else { continue };
            steps.push(Some(to));
            let ways_out =
                [Cell(1, 0), Cell(-1, 0), Cell(0, 1)].map(|by| traveller.shifted(to, by));
            if reach.spins != Spins::T && ways_out == [None; 3] {
                let is_mini = piece == Piece::T || reach.spins == Spins::AllMini;
                *spins.entry(traveller.cells(to).collect()).or_insert(true) &= is_mini;
            }
            let (centre, front) = match to.orientation {
                Orientation::North => (Cell(1, 0), [Cell(-1, 1), Cell(1, 1)]),
                Orientation::East => (Cell(0, 1), [Cell(1, 1), Cell(1, -1)]),
                Orientation::South => (Cell(1, 1), [Cell(-1, -1), Cell(1, -1)]),
                Orientation::West => (Cell(1, 1), [Cell(-1, 1), Cell(-1, -1)]),
            };
            let filled = |corners: [Cell; 2]| {
                corners.iter().filter(|&&by| !board.is_free(to.corner + centre + by)).count()
            };
            let (front, back) = (filled(front), filled(front.map(|cell| Cell(0, 0) - cell)));
            if piece == Piece::T && front + back >= 3 {
                let test =
                    turn.kicks.iter().position(|&kick| at.corner + kick == to.corner).unwrap();
                let is_mini =
                    front < 2 && !reach.kicks.kicks(Piece::T, turn.from, turn.to)[test].full_spin;
                *spins.entry(traveller.cells(to).collect()).or_insert(true) &= is_mini;
            }
        }
        todo.extend(
            steps.into_iter().flatten().filter(|&to| to.corner.1 <= sky && seen.insert(to)),
        );
    }
    spins
}

/// Each way of dropping under each kick table, over and over.
pub fn reaches() -> impl Iterator<Item = Reach> {
    let drops = [Drop::Soft, Drop::SoftT, Drop::Soft, Drop::Hard, Drop::TwentyG];
    let reach =
        |(name, drop)| Reach::new(KickTable::named(name).unwrap(), drop, VectorPath::default());
    iproduct!(KickTable::NAMES, drops).map(reach).collect_vec().into_iter().cycle()
}

/// A well of `width` columns between walls of `depth` rows, ragged at the bottom. Now and then a
/// row is full already, or has a gap in the wall and so can never clear.
pub fn well(dice: &mut Dice, width: i32, depth: i32) -> Board {
    let (mut board, left) = (Board::new(10), dice.below(11 - width as usize) as i32);
    for (y, x) in iproduct!(0..depth, 0..10) {
        let chance = [55, 35, 25, 12].get(y as usize).copied().unwrap_or(3);
        if !(left..left + width).contains(&x) || dice.below(100) < chance {
            board.set(Cell(x, y), Block::Grey);
        }
    }
    for y in 0..depth {
        match dice.below(16) {
            0 if y < 3 => (0..10).for_each(|x| board.set(Cell(x, y), Block::Grey)),
            1..=3 if y + 1 < depth => board.set(Cell((left + width + 2) % 10, y), Block::Empty),
            _ => {}
        }
    }
    board
}

pub fn pick<T: Copy>(dice: &mut Dice, among: &[T]) -> T {
    among[dice.below(among.len())]
}

/// The pieces of `queue` that may be played after `order`.
pub fn offered(queue: &[Piece], order: &[Piece], hold: bool) -> Vec<Piece> {
    let mut rest = queue.to_vec();
    for piece in order {
        match rest.iter().take(1 + usize::from(hold)).position(|offered| offered == piece) {
            Some(at) => rest.remove(at),
            None => return Vec::new(),
        };
    }
    rest.into_iter().take(1 + usize::from(hold)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// How many seeded cases to run: `usual`, times `MINOLAB_TWIN_FACTOR` for a longer hunt.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("MINOLAB_TWIN_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}
