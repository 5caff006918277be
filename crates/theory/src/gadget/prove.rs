//! The case tree of one sequence on one board.

use itertools::Itertools;
use minolab_search::{Budget, Lease, Stop, Table};
use minolab_tetris::plain::Traveller;
use minolab_tetris::solve::{Death, Region};
use minolab_tetris::{Block, Board, Cell, Orientation, PieceId, PieceSet, Play, Rules};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Case, Gadget};

/// What the fill test holds for each place of a piece, and for each cell of that.
const PLACE_BYTES: usize = 300;
const PLACE_CELL_BYTES: usize = 32;

/// What becomes of a placement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    /// Dead: no piece still to come can get to these cells.
    Unreachable(Vec<Cell>),
    /// Dead: the pieces still to come cannot cover these cells without overlap.
    NoCover(Vec<Cell>),
    /// It leaves the same board as the branch of this index.
    Same(usize),
    /// It is alive, and the sequence goes on.
    Continues,
    /// It ends the sequence in the allowed outcome of this index.
    Allowed(usize),
    /// A counterexample: it ends the sequence alive, in an outcome that is not allowed.
    Forbidden,
    /// A counterexample: it is a second live board after its piece, in a claim that play is forced.
    Unforced,
}

impl Fate {
    /// Whether the fill test rejects it.
    pub fn is_dead(&self) -> bool {
        matches!(self, Fate::Unreachable(_) | Fate::NoCover(_))
    }

    /// Whether it refutes the claim.
    pub fn is_counterexample(&self) -> bool {
        matches!(self, Fate::Forbidden | Fate::Unforced)
    }
}

/// One resting place of one piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Branch {
    /// The index of the branch that it follows, unless it opens the sequence.
    pub parent: Option<usize>,
    /// The piece and its cells.
    pub play: Play,
    /// What becomes of it.
    pub fate: Fate,
}

impl Branch {
    fn bytes(&self) -> usize {
        let marked = match &self.fate {
            Fate::Unreachable(cells) | Fate::NoCover(cells) => cells.capacity(),
            _ => 0,
        };
        // As much again covers the allocator's overhead.
        2 * size_of::<Branch>() + size_of::<Cell>() * (self.play.cells.len() + marked)
    }
}

/// The plays that lead to the branch of this index, and its own.
pub fn line_to(branches: &[Branch], index: Option<usize>) -> Vec<&Play> {
    let line = std::iter::successors(index, |&index| branches[index].parent);
    let mut plays = line.map(|index| &branches[index].play).collect_vec();
    plays.reverse();
    plays
}

/// Every way to play a sequence, level by level, as far as the first counterexample.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub branches: Vec<Branch>,
    /// Placements with a cell above the board. They lose at once, and have no branch.
    pub lockouts: usize,
    /// Whether the board fails the fill test before any play, so that the plays show nothing.
    pub is_vacuous: bool,
    /// The limit that ended the work, if one did.
    pub stop: Option<Stop>,
}

impl Tree {
    /// `kept` grows by the memory of the tree, and is the caller's to hold for as long.
    pub fn grow(
        gadget: &Gadget,
        case: &Case,
        pieces: &PieceSet,
        sequence: &[PieceId],
        budget: &Budget,
        kept: &mut Lease,
    ) -> Tree {
        let mut tree = Tree::default();
        let prover = Prover { gadget, case, pieces, sequence, budget };
        tree.stop = prover.explore(&mut tree, kept).err();
        tree
    }
}

struct Prover<'a> {
    gadget: &'a Gadget,
    case: &'a Case,
    pieces: &'a PieceSet,
    sequence: &'a [PieceId],
    budget: &'a Budget,
}

impl Prover<'_> {
    fn explore(&self, tree: &mut Tree, kept: &mut Lease) -> Result<(), Stop> {
        let (mut meter, mut boards) = (self.budget.meter(), self.budget.lease());
        let board_bytes = size_of::<Board>() + self.case.board.width() * self.case.height;
        // A report spells out the board and the sequence of each tree.
        let strings = self.case.height + self.sequence.len() + 4;
        kept.resize(kept.bytes() + board_bytes + 64 * strings)?;
        tree.is_vacuous = self.death(&self.case.board, 0)?.is_some();
        let mut alive = vec![(None, self.case.board.clone())];
        for (played, &piece) in (1..).zip(self.sequence) {
            let shape = &self.pieces[piece];
            let mut seen = Table::with_heap_keys(self.budget, Board::heap_bytes);
            let parents = std::mem::take(&mut alive);
            for &(parent, ref before) in &parents {
                self.budget.check()?;
                let traveller = Traveller { board: before, shape, rules: Rules::default() };
                for cells in traveller.placements() {
                    if cells.iter().any(|cell| cell.1 as usize >= self.case.height) {
                        tree.lockouts += 1;
                        continue;
                    }
                    meter.tick().and_then(|()| meter.flush())?;
                    boards.reserve(2 * board_bytes * (parents.len() + alive.len()))?;
                    let (mut board, index) = (before.clone(), tree.branches.len());
                    cells.iter().for_each(|&cell| board.set(cell, Block::Grey));
                    let fate = match seen.get_or_set(board.clone(), index)? {
                        first if first != index => Fate::Same(first),
                        _ => self.fate(&board, played, alive.len())?,
                    };
                    if matches!(fate, Fate::Continues | Fate::Allowed(_)) {
                        alive.push((Some(index), board));
                    }
                    let branch = Branch { parent, play: Play::new(shape.name(), cells), fate };
                    kept.resize(kept.bytes() + branch.bytes())?;
                    if tree.branches.push_mut(branch).fate.is_counterexample() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// `rivals` other boards are alive after as many pieces.
    fn fate(&self, board: &Board, played: usize, rivals: usize) -> Result<Fate, Stop> {
        let is_last = played == self.sequence.len();
        let outcome = self.case.allowed.iter().position(|allowed| allowed == board);
        Ok(match (self.death(board, played)?, outcome) {
            (Some(Death::Unreachable(cells)), _) => Fate::Unreachable(cells),
            (Some(Death::NoCover(cells)), _) => Fate::NoCover(cells),
            (None, None) if is_last => Fate::Forbidden,
            _ if self.gadget.forced && rivals > 0 => Fate::Unforced,
            (None, Some(outcome)) if is_last => Fate::Allowed(outcome),
            (None, _) => Fate::Continues,
        })
    }

    /// The fill test, with the rest of the sequence and the later pieces.
    fn death(&self, board: &Board, played: usize) -> Result<Option<Death>, Stop> {
        let kinds = self.sequence[played..].iter().chain(&self.gadget.later).unique();
        let shapes = kinds.map(|&piece| &self.pieces[piece]).collect_vec();
        let empty = self.case.board.width() * self.case.height - board.filled().count();
        let place_bytes = shapes.iter().map(|shape| PLACE_BYTES + PLACE_CELL_BYTES * shape.area());
        let mut lease = self.budget.lease();
        lease.resize(Orientation::ALL.len() * empty * place_bytes.sum::<usize>())?;
        self.budget.check()?;
        let is_required = |cell: Cell| self.case.optional.binary_search(&cell).is_err();
        Region::new(board, self.case.height, &shapes, is_required).test(|_| true, self.budget)
    }
}
