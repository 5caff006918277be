//! A certificate's strategy as a player, against whom anyone can deal.

use itertools::Itertools;
use minolab_input::Error;
use minolab_search::{Budget, Refusal};
use minolab_tetris::plain::lock;
use minolab_tetris::{Block, Board, Piece, Play};
use schemars::JsonSchema;
use serde::Serialize;

use super::book::{self, Book, Landing};
use super::situation::Situation;
use crate::{Claim, Game, GameCertificate, Proof};

/// Follows the player's proof: for ever, or for as many pieces as it promises.
pub struct Player {
    game: Game,
    proof: Proof,
    book: Book,
}

/// A game after some deals.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Exchange {
    /// How many of the deals were made. The rest break the dealer's rule, or come after the end.
    pub dealt: usize,
    /// The board before the last play, top first.
    pub rows: Vec<String>,
    /// The last play.
    pub play: Option<Play>,
    /// The rows that it clears.
    pub full: Vec<usize>,
    /// The piece in the hold box.
    pub held: String,
    /// The pieces that are named and not yet played.
    pub queue: String,
    /// The pieces that may be named next. There are none once the player has lost.
    pub offers: String,
    /// The pieces placed.
    pub pieces: usize,
    /// The lines cleared.
    pub lines: usize,
    /// The most rows that the game has used.
    pub peak: usize,
}

impl Player {
    /// The certificate need not be valid. Each play is checked as it is made.
    pub fn new(certificate: GameCertificate) -> Result<Player, Error> {
        let game = Game::new(certificate.rules)?;
        let is_players = |proof: &Proof| {
            matches!(proof.claim, Claim::Forever | Claim::PiecesAtLeast)
                && proof.preview <= game.rules.preview
        };
        let proof = certificate.proofs.into_iter().find(is_players);
        let proof = proof.ok_or_else(|| Error::new("it has no strategy for the player"))?;
        let book =
            Book::read(&proof, &game, &Budget::unlimited()).map_err(|refusal| match refusal {
                Refusal::Fault(fault) => Error::new(fault),
                Refusal::Stopped(stop) => Error::new(stop.to_string()),
            })?;
        Ok(Player { game, proof, book })
    }

    /// Plays from the empty board while the adversary names `deals`.
    pub fn against(&self, deals: &[Piece]) -> Exchange {
        let (mut board, mut now) =
            (Board::new(self.game.rules.width), Situation::start(&self.game));
        let (mut coloured, mut exchange, mut is_lost) = (board.clone(), Exchange::default(), false);
        for &named in deals {
            if !now.offers(&self.game).contains(&named) {
                break;
            }
            exchange.dealt += 1;
            let Some((placed, next)) = self.answer(&board, &now, named) else {
                now.queue.push(named);
                (exchange.rows, exchange.play, is_lost) = (coloured.row_texts(), None, true);
                exchange.full.clear();
                break;
            };
            now = next;
            let Some((piece, landing)) = placed else { continue };
            let tops = landing.cells.iter().map(|cell| cell.1 as usize + 1);
            exchange.peak = tops.fold(exchange.peak, usize::max);
            exchange.rows = coloured.row_texts();
            exchange.full = lock(&mut coloured, &landing.cells, Block::Mino(piece));
            exchange.play = Some(Play::new(piece.letter(), landing.cells));
            exchange.pieces += 1;
            exchange.lines += landing.lines;
            board = landing.board;
        }
        let offers = now.offers(&self.game).iter().filter(|_| !is_lost).join("");
        Exchange {
            held: now.held.iter().join(""),
            queue: now.queue.iter().join(""),
            offers,
            ..exchange
        }
    }

    /// The choice that leads to the greatest value. Off the proof, any legal one will do.
    fn answer(
        &self,
        board: &Board,
        now: &Situation,
        named: Piece,
    ) -> Option<(Option<(Piece, Landing)>, Situation)> {
        let mut answers = Vec::new();
        for (piece, next) in now.choices(named, self.proof.preview, &self.game) {
            let numbers = self.book.numbers(&next, &self.game);
            let value =
                |board| self.book.values(&self.proof, self.book.pages(board), numbers).max();
            let Some(piece) = piece else {
                answers.push((value(board).unwrap_or(0), None, next));
                continue;
            };
            for landing in book::landings(board, piece, &self.game) {
                let pages = self.book.pages(&landing.board);
                let later = self.book.values(&self.proof, pages, numbers).max().unwrap_or(0);
                answers.push((later.saturating_add(1), Some((piece, landing)), next.clone()));
            }
        }
        let lines = |placed: &Option<(Piece, Landing)>| placed.as_ref().map(|(_, to)| to.lines);
        let best = answers.into_iter().max_by_key(|(value, placed, _)| (*value, lines(placed)));
        best.map(|(_, placed, next)| (placed, next))
    }
}
