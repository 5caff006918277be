//! The kinds that each cell may still hold, narrowed by two rules until neither applies.
//!
//! - **Matching.** When a cell loses its last kind with some label on a side, its neighbour there
//!   loses every kind that needs that label.
//! - **Copies.** A kind whose copies are all placed leaves every other cell, and one with just as
//!   many possible cells as copies takes them all.

use std::collections::VecDeque;

use minolab_search::{Budget, Lease, Stop};

use crate::shape::opposite;
use crate::solver::balance::Ledger;
use crate::solver::bits::set_bits;
use crate::solver::pace::Pace;
use crate::solver::problem::Problem;

const WORD: usize = u64::BITS as usize;

/// Why narrowing failed.
pub(crate) enum Failure {
    /// No arrangement is left. The cell is one that was involved.
    Conflict(usize),
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop)
    }
}

/// Kinds that one word of one cell's domain lost.
struct Removal {
    cell: u32,
    word: u32,
    kinds: u64,
}

pub(crate) struct Domains<'a> {
    problem: &'a Problem,
    pace: Pace<'a>,
    lease: Lease<'a>,
    /// Words in a set of kinds.
    words: usize,
    /// The set of kinds with each label on each side.
    carriers: Vec<u64>,
    possible: Vec<u64>,
    /// What each cell has lost since its neighbours were last told.
    lost: Vec<u64>,
    sizes: Vec<u32>,
    /// For each kind, the cells that may hold it and those that must.
    places: Vec<usize>,
    placed: Vec<usize>,
    trail: Vec<Removal>,
    changed_cells: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// Kinds to apply the copies rule to, each with the cell that prompted it.
    tight_kinds: Vec<(usize, usize)>,
    scratch: Vec<u64>,
}

fn members(word: usize, bits: u64) -> impl Iterator<Item = usize> {
    set_bits(bits).map(move |bit| word * WORD + bit)
}

impl<'a> Domains<'a> {
    /// The domains of an empty board, already narrowed.
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Result<Domains<'a>, Failure> {
        let (cells, kinds, sides) = (problem.cells(), problem.kinds.len(), problem.shape.sides());
        let words = kinds.div_ceil(WORD);
        let mut lease = budget.lease();
        lease.resize((2 * cells + sides * problem.labels) * words * size_of::<u64>())?;
        let mut everything = vec![0; words];
        let mut carriers = vec![0; sides * problem.labels * words];
        let mut pace = Pace::new(budget);
        for kind in 0..kinds {
            pace.work(words)?;
            everything[kind / WORD] |= 1 << (kind % WORD);
            for side in 0..sides {
                let set = side * problem.labels + problem.label(kind, side);
                carriers[set * words + kind / WORD] |= 1 << (kind % WORD);
            }
        }
        let mut possible = Vec::with_capacity(cells * words);
        for _ in 0..cells {
            pace.work(words)?;
            possible.extend(&everything);
        }
        let mut domains = Domains {
            problem,
            pace,
            lease,
            words,
            carriers,
            possible,
            lost: vec![0; cells * words],
            sizes: vec![kinds as u32; cells],
            places: vec![cells; kinds],
            placed: vec![if kinds == 1 { cells } else { 0 }; kinds],
            trail: Vec::new(),
            changed_cells: VecDeque::new(),
            is_queued: vec![false; cells],
            tight_kinds: Vec::new(),
            scratch: everything,
        };
        domains.remove_misfits()?;
        domains.narrow()?;
        domains.make_permanent();
        Ok(domains)
    }

    /// Removes the kinds that the pins, the dead labels or border balance rule out.
    fn remove_misfits(&mut self) -> Result<(), Failure> {
        let (problem, ledger) = (self.problem, Ledger::new(self.problem));
        if !ledger.is_solvent() {
            return Err(Failure::Conflict(0));
        }
        for cell in 0..problem.cells() {
            self.pace.work(problem.kinds.len())?;
            self.make_permanent();
            let sides = 0..problem.shape.sides();
            let borders: Vec<_> = sides.filter(|&s| problem.neighbour(cell, s).is_none()).collect();
            let fits = |kind| {
                problem.admits(cell, kind)
                    && borders.iter().all(|&side| ledger.affords(side, problem.label(kind, side)))
            };
            for word in 0..self.words {
                let kinds = members(word, self.possible[cell * self.words + word]);
                let misfits = kinds.filter(|&kind| !fits(kind)).map(|kind| 1 << (kind % WORD));
                self.remove(cell, word, misfits.sum())?;
            }
        }
        Ok(())
    }

    pub fn size(&self, cell: usize) -> usize {
        self.sizes[cell] as usize
    }

    pub fn kinds(&self, cell: usize) -> impl Iterator<Item = usize> {
        let set = &self.possible[cell * self.words..][..self.words];
        set.iter().enumerate().flat_map(|(word, &bits)| members(word, bits))
    }

    /// A domain is never empty.
    pub fn first_kind(&self, cell: usize) -> usize {
        self.kinds(cell).next().unwrap_or_default()
    }

    pub fn allows(&self, cell: usize, kind: usize) -> bool {
        self.possible[cell * self.words + kind / WORD] >> (kind % WORD) & 1 == 1
    }

    /// A point to [`Domains::undo`] back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The cells that have lost something since `mark`, with repeats.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().map(|removal| removal.cell as usize)
    }

    /// Forgets how to undo what has been done.
    pub fn make_permanent(&mut self) {
        self.trail.clear();
    }

    pub fn assign(&mut self, cell: usize, kind: usize) -> Result<(), Failure> {
        self.keep_only(cell, kind)?;
        self.narrow()
    }

    pub fn exclude(&mut self, cell: usize, kind: usize) -> Result<(), Failure> {
        self.remove(cell, kind / WORD, 1 << (kind % WORD))?;
        self.narrow()
    }

    pub fn undo(&mut self, mark: usize) {
        for cell in self.changed_cells.drain(..) {
            self.is_queued[cell] = false;
            self.lost[cell * self.words..][..self.words].fill(0);
        }
        self.tight_kinds.clear();
        while self.trail.len() > mark
            && let Some(Removal { cell, word, kinds }) = self.trail.pop()
        {
            let (cell, word) = (cell as usize, word as usize);
            if self.sizes[cell] == 1 {
                let kind = self.first_kind(cell);
                self.placed[kind] -= 1;
            }
            self.possible[cell * self.words + word] |= kinds;
            self.sizes[cell] += kinds.count_ones();
            members(word, kinds).for_each(|kind| self.places[kind] += 1);
        }
    }

    fn keep_only(&mut self, cell: usize, kind: usize) -> Result<(), Failure> {
        (0..self.words).try_for_each(|word| {
            self.remove(cell, word, !(u64::from(word == kind / WORD) << (kind % WORD)))
        })
    }

    #[inline]
    fn remove(&mut self, cell: usize, word: usize, kinds: u64) -> Result<(), Failure> {
        let at = cell * self.words + word;
        let kinds = kinds & self.possible[at];
        if kinds == 0 {
            return Ok(());
        }
        if kinds.count_ones() == self.sizes[cell] {
            return Err(Failure::Conflict(cell));
        }
        if self.trail.len() == self.trail.capacity() {
            self.grow_trail()?;
        }
        self.trail.push(Removal { cell: cell as u32, word: word as u32, kinds });
        self.possible[at] &= !kinds;
        self.lost[at] |= kinds;
        self.sizes[cell] -= kinds.count_ones();
        if !std::mem::replace(&mut self.is_queued[cell], true) {
            self.changed_cells.push_back(cell);
        }
        for kind in members(word, kinds) {
            self.places[kind] -= 1;
            if self.places[kind] <= self.problem.copies(kind) {
                self.tight_kinds.push((kind, cell));
            }
        }
        if self.sizes[cell] == 1 {
            let kind = self.first_kind(cell);
            self.placed[kind] += 1;
            if self.placed[kind] >= self.problem.copies(kind) {
                self.tight_kinds.push((kind, cell));
            }
        }
        Ok(())
    }

    #[cold]
    fn grow_trail(&mut self) -> Result<(), Stop> {
        let more = self.trail.len() / 2 + WORD;
        self.lease.resize(self.lease.bytes() + more * size_of::<Removal>())?;
        self.trail.reserve_exact(more);
        Ok(())
    }

    fn narrow(&mut self) -> Result<(), Failure> {
        loop {
            if let Some((kind, cell)) = self.tight_kinds.pop() {
                self.count_copies(kind, cell)?;
            } else if let Some(cell) = self.changed_cells.pop_front() {
                self.match_neighbours(cell)?;
            } else {
                return Ok(());
            }
            self.pace.work(self.words)?;
        }
    }

    fn count_copies(&mut self, kind: usize, culprit: usize) -> Result<(), Failure> {
        let (copies, places, placed) =
            (self.problem.copies(kind), self.places[kind], self.placed[kind]);
        if !(placed..=places).contains(&copies) {
            return Err(Failure::Conflict(culprit));
        }
        if placed == places {
            return Ok(());
        }
        self.pace.work(self.sizes.len())?;
        for cell in 0..self.sizes.len() {
            if self.sizes[cell] == 1 || !self.allows(cell, kind) {
                continue;
            }
            if placed == copies {
                self.remove(cell, kind / WORD, 1 << (kind % WORD))?;
            } else {
                self.pace.work(self.problem.kinds.len())?;
                self.keep_only(cell, kind)?;
            }
        }
        Ok(())
    }

    fn match_neighbours(&mut self, cell: usize) -> Result<(), Failure> {
        let own = cell * self.words..(cell + 1) * self.words;
        let mut result = Ok(());
        for side in 0..self.problem.shape.sides() {
            let other = self.problem.neighbour(cell, side).filter(|&other| other != cell);
            if let (Some(other), Ok(())) = (other, &result) {
                self.scratch.copy_from_slice(&self.lost[own.clone()]);
                result = self.withdraw_labels(cell, side, other);
            }
        }
        self.is_queued[cell] = false;
        self.lost[own].fill(0);
        result
    }

    /// For each label on `side` of the kinds in `scratch` that `cell` no longer offers, removes
    /// the kinds of `other` that need it.
    fn withdraw_labels(&mut self, cell: usize, side: usize, other: usize) -> Result<(), Failure> {
        let (words, labels) = (self.words, self.problem.labels);
        for word in 0..words {
            while let Some(kind) = members(word, self.scratch[word]).next() {
                self.pace.work(words)?;
                let label = self.problem.label(kind, side);
                let carriers = &self.carriers[(side * labels + label) * words..][..words];
                let possible = &self.possible[cell * words..][..words];
                let mut offered = 0;
                for ((lost, carriers), possible) in
                    self.scratch.iter_mut().zip(carriers).zip(possible)
                {
                    *lost &= !carriers;
                    offered |= carriers & possible;
                }
                if offered == 0 {
                    let needy = (opposite(side) * labels + label) * words;
                    for word in 0..words {
                        self.remove(other, word, self.carriers[needy + word])?;
                    }
                }
            }
        }
        Ok(())
    }
}
