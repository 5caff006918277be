//! The check of a certificate.
//!
//! A proof gives each of its positions a value. The player's proof holds if every deal has an
//! answer whose gain and next value add up to at least that value, where a position that is not
//! listed is worth 0. The adversary's holds if, after its deal, every answer leads to a listed
//! position and adds up to at most that value. No game can go round without gain, since a piece
//! that clears no line fills more of the board. So the value of the start is a bound on the game.
//!
//! The rules are not assumed to be symmetric. Where a proof claims its mirror image too, that is
//! checked as well.

use itertools::Itertools;
use minolab_search::{Budget, Check, Refusal, Stop};
use minolab_tetris::{Board, Cell, Piece};
use rayon::prelude::*;

use super::book::{self, Book, ENDLESS, Landing, Numbers, Pages, is_adversarys, on_board};
use super::situation::Situation;
use crate::certificate::places;
use crate::{Claim, Game, GameCertificate, Proof, ProofBoard, Winner};

/// What a situation takes once it is read, with the choices of its deals and its mirror image's.
const BYTES_PER_SITUATION: usize = 2000;
/// What a board takes once it is read, besides its cells.
const BYTES_PER_BOARD: usize = 150;

/// The plain checker of certificates.
#[derive(Clone, Copy, Debug)]
pub struct Verifier<'a>(pub &'a Budget);

impl Check<GameCertificate> for Verifier<'_> {
    type Passed = GameCertificate;
    type Fault = Refusal;

    fn check(self, certificate: GameCertificate) -> Result<GameCertificate, Refusal> {
        self.verify(&certificate).map(|()| certificate)
    }
}

impl Verifier<'_> {
    pub fn verify(self, certificate: &GameCertificate) -> Result<(), Refusal> {
        let game = Game::new(certificate.rules.clone());
        let game = game.map_err(|error| format!("in its rules, {}", error.message()))?;
        let needed = match (certificate.winner, certificate.pieces, certificate.lines) {
            (Winner::Player, None, None) => vec![(Claim::Forever, ENDLESS)],
            (Winner::Adversary, Some(pieces), Some(lines)) => vec![
                (Claim::PiecesAtLeast, pieces.into()),
                (Claim::PiecesAtMost, pieces.into()),
                (Claim::LinesAtLeast, lines.into()),
                (Claim::LinesAtMost, lines.into()),
            ],
            _ => {
                let cause =
                    "`pieces` and `lines` must be given if the adversary wins, and only then";
                return Err(cause.to_owned().into());
            }
        };
        let claims = || needed.iter().map(|&(claim, _)| claim);
        if !certificate.proofs.iter().map(|proof| proof.claim).eq(claims()) {
            let (winner, claims) = (certificate.winner, claims().join("`, `"));
            return Err(format!("the {winner}'s win needs exactly the proofs `{claims}`").into());
        }
        for (proof, (claim, value)) in certificate.proofs.iter().zip(needed) {
            check_proof(proof, value, &game, self.0).map_err(|refusal| match refusal {
                Refusal::Fault(fault) => format!("in the proof `{claim}`, {fault}").into(),
                stopped @ Refusal::Stopped(_) => stopped,
            })?;
        }
        Ok(())
    }
}

fn check_proof(proof: &Proof, claimed: u64, game: &Game, budget: &Budget) -> Result<(), Refusal> {
    let (seen, shown) = (proof.preview, game.rules.preview);
    // A player may ignore what it is shown, but the adversary must beat one who does not.
    if seen > shown || (seen < shown && is_adversarys(proof.claim)) {
        return Err(format!("`preview` is {seen}, but the game's is {shown}").into());
    }
    budget.begin(format!("checking the proof `{}`", proof.claim), proof.boards.len() as u64);
    let boards: usize = proof
        .boards
        .iter()
        .map(|entry| BYTES_PER_BOARD + entry.rows.len() + entry.marks.len())
        .sum();
    let mut memory = budget.lease();
    memory.resize(
        proof.situations.len().saturating_mul(BYTES_PER_SITUATION).saturating_add(boards),
    )?;
    let book = Book::read(proof, game, budget)?;
    let (empty, start) = (Board::new(game.rules.width), Situation::start(game));
    let mut values = book.values(proof, book.pages(&empty), book.numbers(&start, game));
    match values.next() {
        None => return Err(format!("the start, `{start}` on the empty board, is missing").into()),
        Some(value) if value != claimed => {
            return Err(format!("the start has the value {value}, and not {claimed}").into());
        }
        Some(_) => {}
    }
    let sides = [false, true].into_iter().filter(|&mirrored| proof.mirror || !mirrored);
    let sides: Vec<Side> =
        sides.map(|mirrored| Side::new(proof, &book, game, mirrored, budget)).try_collect()?;
    let check = |(page, entry): (usize, &ProofBoard)| -> Result<(), Refusal> {
        budget.advance(1);
        budget.meter().tick().and_then(|()| budget.check())?;
        for side in &sides {
            let image = if side.mirrored { "in its mirror image, " } else { "" };
            side.check(page).map_err(|cause| on_board(page, entry, &format!("{image}{cause}")))?;
        }
        Ok(())
    };
    let boards = proof.boards.par_iter().enumerate();
    budget.install(|| boards.find_map_first(|entry| check(entry).err())).map_or(Ok(()), Err)
}

/// A piece that the adversary may name, and the player's choices after it.
struct Deal {
    named: Piece,
    choices: Vec<(Option<Piece>, Numbers)>,
}

/// Where one of the player's answers leads on the board.
struct Step {
    cells: Vec<Cell>,
    gain: u64,
    pages: Pages,
}

/// A proof as it is written, or its mirror image.
struct Side<'a> {
    proof: &'a Proof,
    book: &'a Book,
    game: &'a Game,
    mirrored: bool,
    situations: Vec<(Situation, Vec<Deal>)>,
}

impl<'a> Side<'a> {
    fn new(
        proof: &'a Proof,
        book: &'a Book,
        game: &'a Game,
        mirrored: bool,
        budget: &Budget,
    ) -> Result<Side<'a>, Stop> {
        let (mut situations, mut meter) = (Vec::new(), budget.meter());
        for listed in &book.situations {
            meter.tick()?;
            let situation = if mirrored { listed.mirrored(game) } else { listed.clone() };
            let deal = |&named: &Piece| {
                let choices = situation.choices(named, proof.preview, game).into_iter();
                let choices = choices.map(|(piece, next)| (piece, book.numbers(&next, game)));
                Deal { named, choices: choices.collect() }
            };
            let deals = situation.offers(game).iter().map(deal).collect();
            situations.push((situation, deals));
        }
        Ok(Side { proof, book, game, mirrored, situations })
    }

    fn check(&self, page: usize) -> Result<(), String> {
        let entry = &self.proof.boards[page];
        let board = book::read_board(&entry.rows, self.game)?;
        let board = if self.mirrored { board.flipped() } else { board };
        let stay = [Step { cells: Vec::new(), gain: 0, pages: self.book.pages(&board) }];
        match is_adversarys(self.proof.claim) {
            true => self.check_deals(entry, &board, &stay),
            false => self.check_plays(page, &board, &stay),
        }
    }

    fn step(&self, Landing { cells, board, lines }: Landing) -> Step {
        let counts_lines = matches!(self.proof.claim, Claim::LinesAtLeast | Claim::LinesAtMost);
        let gain = if counts_lines { lines as u64 } else { 1 };
        Step { cells, gain, pages: self.book.pages(&board) }
    }

    /// Whether the listed plays answer every deal.
    fn check_plays(&self, page: usize, board: &Board, stay: &[Step]) -> Result<(), String> {
        let entry = &self.proof.boards[page];
        let mut steps: [Vec<Step>; 7] = Default::default();
        for word in entry.plays.split_whitespace().unique() {
            let (piece, landing) = book::play(word, self.mirrored, board, self.game)?;
            steps[piece as usize].push(self.step(landing));
        }
        let numbers = entry.situations.iter().copied().chain(places(&self.book.marks[page]));
        for (place, number) in numbers.enumerate() {
            let (value, (situation, deals)) =
                (book::value(entry, place), &self.situations[number as usize]);
            let keeps_value = |&(piece, next): &(Option<Piece>, Numbers)| {
                piece.map_or(stay, |piece| &steps[piece as usize]).iter().any(|step| {
                    let mut later = self.book.values(self.proof, step.pages, next).chain([0]);
                    later.any(|later| later.saturating_add(step.gain) >= value)
                })
            };
            let is_unanswered = |deal: &&Deal| value > 0 && !deal.choices.iter().any(keeps_value);
            if let Some(Deal { named, .. }) = deals.iter().find(is_unanswered) {
                return Err(format!("in `{situation}` the player has no answer to {named}"));
            }
        }
        Ok(())
    }

    /// Whether the listed deals leave the player nothing better.
    fn check_deals(&self, entry: &ProofBoard, board: &Board, stay: &[Step]) -> Result<(), String> {
        let mut steps: [Option<Vec<Step>>; 7] = Default::default();
        for (place, (&number, letter)) in
            entry.situations.iter().zip(entry.deals.chars()).enumerate()
        {
            let (value, (situation, deals)) =
                (book::value(entry, place), &self.situations[number as usize]);
            let named =
                Piece::from_letter(letter).map(|p| if self.mirrored { p.mirrored() } else { p });
            let Some(Deal { named, choices }) = deals.iter().find(|deal| Some(deal.named) == named)
            else {
                let letter = letter.escape_debug();
                return Err(format!("in `{situation}` the dealer does not allow `{letter}`"));
            };
            for &(piece, next) in choices {
                let steps = match piece {
                    None => stay,
                    Some(piece) => steps[piece as usize].get_or_insert_with(|| {
                        let landings = book::landings(board, piece, self.game);
                        landings.into_iter().map(|landing| self.step(landing)).collect()
                    }),
                };
                let escapes = |step: &&Step| {
                    !self
                        .book
                        .values(self.proof, step.pages, next)
                        .any(|later| later + step.gain <= value)
                };
                if let Some(step) = steps.iter().find(escapes) {
                    let cells = step.cells.iter().map(|Cell(x, y)| format!("[{x},{y}]")).join(" ");
                    let answer =
                        piece.map_or("waiting".to_owned(), |p| format!("the {p} on {cells}"));
                    return Err(format!(
                        "in `{situation}` after {named}, {answer} is not shown to make at most {value}"
                    ));
                }
            }
        }
        Ok(())
    }
}
