//! What a finished search's table holds: each side's strategy, and a game between them.

use itertools::Itertools;
use minolab_search::{Stop, Table};
use minolab_tetris::Play;

use super::{Answer, Measure, Position, START, Search};
use crate::line::{self, Step, spell_play};
use crate::situations::Deal;
use crate::{Claim, Game, Proof, ProofBoard};

/// What a position takes here, in the certificate and in the checker, if it has its own board.
const BYTES_PER_POSITION: usize = 500;

/// A position of a strategy, and what its side does there.
struct Entry {
    at: Position,
    value: u32,
    deal: Option<char>,
    plays: Vec<String>,
}

impl Search<'_> {
    fn answers(&self, at: Position, deal: &Deal) -> Vec<(Answer, Option<Step>)> {
        let mut answers = Vec::new();
        for &choice in deal.choices() {
            let Some(piece) = choice.piece else {
                answers.push((self.answer(at, choice, None), None));
                continue;
            };
            answers.extend(self.moves.after(at.field.field(), piece).map(|successor| {
                (self.answer(at, choice, Some(&successor)), Some(Step { piece, successor }))
            }));
        }
        answers
    }

    /// The deal that holds the player to the position's upper bound.
    fn worst_deal(&self, at: Position) -> &Deal {
        &self.situations.deals(at.situation)[usize::from(self.bounds(at).deal)]
    }

    /// An answer that keeps the position's lower bound, which must be above 0.
    fn best_answer(&self, at: Position, deal: &Deal) -> (Answer, Option<Step>) {
        let least = self.bounds(at).least;
        let is_good = |&(answer, _): &(Answer, _)| self.makes(answer, least) == Some(true);
        let good = self.answers(at, deal).into_iter().filter(is_good);
        good.min_by_key(|(answer, _)| answer.gain < least).expect("a lower bound has its answers")
    }

    /// A game in which both sides play their best.
    pub fn best_game(&self) -> Vec<Play> {
        let (mut at, mut left, mut steps) = (START, self.bounds(START).least, Vec::new());
        while left > 0 {
            let (answer, step) = self.best_answer(at, self.worst_deal(at));
            (at, left) = (answer.to, left - answer.gain);
            steps.extend(step);
        }
        line::plays(&steps, self.moves.width)
    }

    /// The player's strategy and the adversary's.
    pub fn proofs(&self, game: &Game) -> Result<[Proof; 2], Stop> {
        let (floor, ceiling) = match self.measure {
            Measure::Pieces => (Claim::PiecesAtLeast, Claim::PiecesAtMost),
            Measure::Lines => (Claim::LinesAtLeast, Claim::LinesAtMost),
        };
        let floor = self.proof(floor, game, &|at, next| {
            let (value, mut plays) = (self.bounds(at).least, Vec::new());
            for deal in self.situations.deals(at.situation).iter().filter(|_| value > 0) {
                let (answer, step) = self.best_answer(at, deal);
                next.extend((answer.gain < value).then_some(answer.to));
                plays.extend(step.map(spell_play));
            }
            Entry { at, value, deal: None, plays }
        })?;
        let ceiling = self.proof(ceiling, game, &|at, next| {
            let deal = self.worst_deal(at);
            next.extend(self.answers(at, deal).into_iter().map(|(answer, _)| answer.to));
            let (value, deal) = (self.bounds(at).most, Some(deal.piece.letter()));
            Entry { at, value, deal, plays: Vec::new() }
        })?;
        Ok([floor, ceiling])
    }

    /// Lists the positions that `visit` leads to from the start.
    fn proof(
        &self,
        claim: Claim,
        game: &Game,
        visit: &dyn Fn(Position, &mut Vec<Position>) -> Entry,
    ) -> Result<Proof, Stop> {
        let (mut seen, mut next, mut entries) = (Table::new(self.budget), vec![START], Vec::new());
        let (mut memory, mut meter) = (self.budget.lease(), self.budget.meter());
        while let Some(at) = next.pop() {
            if seen.insert(&at)? {
                entries.push(visit(at, &mut next));
                memory.reserve(entries.len() * BYTES_PER_POSITION)?;
                meter.tick()?;
            }
        }
        entries.sort_unstable_by_key(|entry| (entry.at.field.field(), entry.at.situation));
        let used = entries.iter().map(|entry| entry.at.situation);
        let (proof, places) = self.situations.proof(claim, self.moves.mirror, used, game);
        let board = |entries: &[Entry]| ProofBoard {
            rows: self.moves.spell(entries[0].at.field.field()),
            situations: entries.iter().map(|entry| places[entry.at.situation as usize]).collect(),
            marks: String::new(),
            values: entries.iter().map(|entry| entry.value).collect(),
            deals: entries.iter().filter_map(|entry| entry.deal).collect(),
            plays: entries.iter().flat_map(|entry| &entry.plays).sorted().dedup().join(" "),
        };
        let boards = entries.chunk_by(|one, other| one.at.field == other.at.field).map(board);
        Ok(Proof { boards: boards.collect(), ..proof })
    }
}
