//! The story of each piece, from its appearance to its lock.

use minolab_search::VectorPath;
use minolab_tetris::Placement;
use minolab_tetris::plain::Traveller;

use super::surface::Surface;
use crate::bot::{Judge, Weights};
use crate::game::{Button, Event, Input, Locked, place};
use crate::record::Replayed;
use crate::{Field, finesse};

/// Steps of a piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    pub turns: i32,
    pub shifts: i32,
    /// Rows by which the player lowered it.
    pub dropped: i32,
    /// Rows by which gravity did.
    pub fallen: i32,
}

impl Steps {
    fn and(mut self, button: Button) -> Steps {
        match button {
            Button::Left | Button::Right => self.shifts += 1,
            Button::Cw | Button::Ccw | Button::Half => self.turns += 1,
            Button::SoftDrop => self.dropped += 1,
            Button::HardDrop | Button::Hold => {}
        }
        self
    }

    pub fn path(self) -> i32 {
        self.turns + self.shifts
    }
}

/// What a bot makes of a move.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    pub rank: usize,
    pub moves: usize,
    pub shortfall: f32,
}

/// What the player did with a piece. Times are of play, less pauses.
#[derive(Clone, Debug, Default)]
pub struct Handling {
    pub start_ms: u32,
    /// Each press, with the milliseconds since the piece appeared.
    pub presses: Vec<(u32, Button)>,
    /// The steps of the piece that locked, and not of one that was held.
    pub steps: Steps,
    pub used_hold: bool,
}

#[derive(Clone, Debug)]
pub struct Episode {
    pub handling: Handling,
    pub end_ms: u32,
    pub locked: Locked,
    pub fewest: Steps,
    /// Nothing for a move that sticks out of the top.
    pub appraisal: Option<Appraisal>,
    pub before: Surface,
    pub after: Surface,
}

pub fn episodes(replayed: &Replayed, weights: Weights) -> impl Iterator<Item = Episode> {
    let (game, mut board) = (&replayed.start, replayed.start.board().clone());
    let judge = Judge::new(weights, &game.field(), VectorPath::default());
    let (mut handling, mut is_paused) = (Handling::default(), false);
    // Where the piece in play appeared, and how far it has come.
    let mut flight: Option<(Placement, Placement)> = None;
    replayed.events.iter().filter_map(move |stamped| {
        let (ms, steps) = (stamped.played_ms, &mut handling.steps);
        match (stamped.event, &mut flight) {
            (Event::Input(input @ (Input::Pause | Input::Resume)), _) => {
                is_paused = input == Input::Pause;
            }
            (Event::Spawn(placement), None) => {
                handling = Handling { start_ms: ms, ..Handling::default() };
                flight = Some((placement, placement));
            }
            (Event::Spawn(placement), Some(flight)) => {
                (*steps, handling.used_hold, *flight) =
                    (Steps::default(), true, (placement, placement));
            }
            (Event::Input(Input::Press(button)), Some(_)) if !is_paused => {
                handling.presses.push((ms - handling.start_ms, button));
            }
            (Event::Move(button, placement), Some((_, at))) => {
                (*steps, *at) = (steps.and(button), placement)
            }
            (Event::Fall(placement), Some((_, at))) => {
                (steps.fallen, *at) = (steps.fallen + 1, placement)
            }
            (Event::HardDrop(placement), Some((_, at))) => {
                steps.dropped += at.at.corner.1 - placement.at.corner.1;
            }
            (Event::Lock(locked), &mut Some((start, _))) => {
                let traveller = Traveller { board: &board, ..game.traveller(start.piece) };
                let route = finesse::route(traveller, start, locked.placement);
                let fewest = route.map(|taps| taps.into_iter().fold(Steps::default(), Steps::and));
                let before = game.field().holding(&board);
                place(&mut board, locked.placement, locked.lines);
                flight = None;
                return Some(Episode {
                    end_ms: ms,
                    locked,
                    fewest: fewest.unwrap_or(handling.steps),
                    appraisal: appraise(&judge, &before, locked.placement),
                    before: Surface::new(&before),
                    after: Surface::new(&before.holding(&board)),
                    handling: std::mem::take(&mut handling),
                });
            }
            _ => {}
        }
        None
    })
}

/// Ranks a move among the straight drops of its piece.
fn appraise(judge: &Judge, field: &Field, played: Placement) -> Option<Appraisal> {
    let (_, own) = judge.scores(field, &[played]).next()?;
    let others: Vec<Placement> =
        field.drops(played.piece).filter(|placement| placement.cells() != played.cells()).collect();
    let scores: Vec<f32> = judge.scores(field, &others).map(|(_, score)| score).collect();
    Some(Appraisal {
        rank: 1 + scores.iter().filter(|&&score| score > own).count(),
        moves: 1 + scores.len(),
        shortfall: scores.into_iter().fold(own, f32::max) - own,
    })
}
