//! Counting what interrupted a game, so that a reload counts as nothing else.
//!
//! A page that is left loses the focus, and so pauses. If it had no time to, the next page pauses
//! before it goes on, to lift the buttons. Neither pause is the player's.

use itertools::{Either, Itertools};
use minolab_play::game::Input;

use crate::api::{Batch, Mark, MarkKind};

/// A page that stood this long without the focus did not lose it to a reload.
const ABSENCE_MS: u32 = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interruptions {
    pub pauses: u32,
    pub focus_losses: u32,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Playing,
    /// Reloaded in the midst of play, and about to pause for that.
    Reloaded,
    /// Out of focus, and about to pause for that.
    Blurred,
    /// Paused by a loss of focus, which has not come back.
    Away,
    Paused,
}

impl Interruptions {
    pub fn add(&mut self, batch: &Batch) {
        let marks = batch.marks.iter().map(|mark| (mark.ms, Either::Left(mark)));
        let inputs = batch.inputs.iter().map(|timed| (timed.ms, Either::Right(timed.input)));
        // At equal times the mark is the cause, and comes first.
        for (_, entry) in marks.merge_by(inputs, |mark, input| mark.0 <= input.0) {
            self.phase = entry.either_with(
                &mut *self,
                |it, mark| it.mark(mark),
                |it, input| it.input(input),
            );
        }
    }

    fn mark(&mut self, mark: &Mark) -> Phase {
        match (mark.kind, self.phase) {
            (MarkKind::Blur, _) => {
                self.focus_losses += 1;
                Phase::Blurred
            }
            (MarkKind::Focus, Phase::Away) => Phase::Paused,
            (MarkKind::Reload, Phase::Playing) => Phase::Reloaded,
            (MarkKind::Reload, Phase::Away) if mark.away_ms >= Some(ABSENCE_MS) => Phase::Paused,
            (MarkKind::Reload, Phase::Away) => {
                self.pauses -= 1;
                self.focus_losses -= 1;
                Phase::Paused
            }
            (_, phase) => phase,
        }
    }

    fn input(&mut self, input: Input) -> Phase {
        match (input, self.phase) {
            (Input::Pause, Phase::Reloaded) => Phase::Paused,
            (Input::Pause, phase) => {
                self.pauses += 1;
                if matches!(phase, Phase::Blurred) { Phase::Away } else { Phase::Paused }
            }
            (Input::Resume, _) | (_, Phase::Reloaded) => Phase::Playing,
            (_, phase) => phase,
        }
    }
}
