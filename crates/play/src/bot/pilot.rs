//! A bot at the keys of the real-time game.

use minolab_search::VectorPath;
use minolab_tetris::{Piece, Placement};

use super::{Bot, Design, Hand};
use crate::finesse;
use crate::game::{Button, Game};

#[derive(Clone, Debug)]
pub struct Pilot {
    bot: Bot,
    /// Where the piece is to go, and how many pieces had locked when that was decided.
    plan: Option<(u32, Placement)>,
}

impl Pilot {
    pub fn new(design: Design, game: &Game, path: VectorPath) -> Pilot {
        Pilot { bot: Bot::new(design, &game.field(), path), plan: None }
    }

    /// The button to tap now, if a piece is in play. See [`Bot::choose`] for `go_on`.
    pub fn next_button(&mut self, game: &Game, go_on: impl Fn() -> bool) -> Option<Button> {
        let (piece, locked) = (game.piece()?, game.score().pieces);
        if self.plan.is_none_or(|plan| plan.0 != locked) {
            let queue: Vec<Piece> = [piece.piece].into_iter().chain(game.preview()).collect();
            let hand = Hand { queue: &queue, held: game.held(), may_hold: game.may_hold() };
            self.plan =
                self.bot.choose(&game.field(), hand, go_on).map(|placement| (locked, placement));
        }
        let drop = if game.settings().hard_drop { Button::HardDrop } else { Button::SoftDrop };
        let step = self.plan.and_then(|(_, target)| match target.piece == piece.piece {
            true => finesse::route(game.traveller(piece.piece), piece, target)?.first().copied(),
            false => game.may_hold().then_some(Button::Hold),
        });
        Some(step.unwrap_or(drop))
    }
}
