use minolab_play::game::{Event, RULES_VERSION};
use minolab_play::record::{Playback, Recording, Replayed};
use minolab_scene::Animation;
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Damage, Divergence, Ending, Frame, Header, Score};
use crate::tetris::Play;
use crate::{Error, Picture};

/// An animation has about this many frames at most, and speeds up to fit.
const MOST_FRAMES: u32 = 600;
const FRAME_MS: u32 = 80;
const LAST_FRAME_MS: u32 = 2000;

/// A recording that has been played again and checked, and can be wound to any time.
#[derive(Clone, Debug)]
pub struct Replay {
    replayed: Replayed,
    playback: Playback,
}

/// Asks for a recording to be played again.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReplayRequest {
    /// The text of the recording.
    pub recording: String,
}

impl ReplayRequest {
    /// A request for the whole game.
    pub fn new(recording: impl Into<String>) -> ReplayRequest {
        ReplayRequest { recording: recording.into() }
    }
}

/// What a recording holds, up to any damage or divergence.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReplayReport {
    /// Its settings, seed and versions.
    pub header: Header,
    /// The last score.
    pub score: Score,
    /// Milliseconds played, less pauses.
    pub played_ms: u32,
    /// Why the game ended. Nothing if the data stops before that.
    pub ending: Option<Ending>,
    /// Each piece locked.
    pub plays: Vec<Play>,
    /// Where the file stops being readable, if it does.
    pub damage: Option<Damage>,
    /// Where today's rules give another game than the one recorded, if they do.
    pub divergence: Option<Divergence>,
}

impl ReplayReport {
    pub(super) fn of(replayed: &Replayed) -> ReplayReport {
        let Replayed { recording, events, score, divergence, .. } = replayed;
        let plays = events.iter().filter_map(|stamped| match stamped.event {
            Event::Lock(locked) => {
                Some(Play::new(locked.placement.piece.letter(), locked.placement.cells()))
            }
            _ => None,
        });
        ReplayReport {
            header: recording.header.clone(),
            score: *score,
            played_ms: replayed.played_ms(),
            ending: replayed.ending(),
            plays: plays.collect(),
            damage: recording.damage.clone(),
            divergence: divergence.clone(),
        }
    }

    /// A sentence for each reason why this is less than a whole game.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(Divergence { piece, recorded, replayed, .. }) = &self.divergence {
            warnings.push(format!(
                "the replay diverges at piece {piece}: the recording (rules {}) has {recorded}, but \
                 the replay (rules {}) has {replayed}; only what precedes is used",
                self.header.rules,
                self.header.rules.clamp(1, RULES_VERSION)
            ));
        }
        if let Some(Damage { line, cause, .. }) = &self.damage {
            warnings.push(format!("line {line} is damaged ({cause}); only what precedes is used"));
        }
        if warnings.is_empty() && self.ending.is_none() {
            warnings.push("the recording stops before the end of the game".to_owned());
        }
        warnings
    }
}

impl Replay {
    /// Reads a recording and plays it again.
    ///
    /// # Errors
    /// If its header cannot be used. Later damage is no error: the report tells of it.
    pub fn read(text: &str) -> Result<Replay, Error> {
        let budget = Budget::unlimited();
        let replayed = Replayed::new(Recording::read(text, &budget)?, &budget)?;
        Ok(Replay { playback: replayed.playback(), replayed })
    }

    /// What it holds.
    pub fn report(&self) -> ReplayReport {
        ReplayReport::of(&self.replayed)
    }

    /// Its length, pauses included.
    pub fn length_ms(&self) -> u32 {
        self.playback.length_ms
    }

    /// What the player saw at a time. Going forwards is cheap; going back starts again.
    pub fn frame_at(&mut self, ms: u32) -> Frame {
        Frame::of(self.playback.seek(ms))
    }

    /// The game at `until_ms`, and an animation up to then: in real time if that is under 48 seconds.
    pub fn picture(&mut self, until_ms: u32) -> Picture {
        let end = until_ms.min(self.length_ms());
        let mut frames: Vec<(Frame, u32)> = Vec::new();
        for ms in (0..end).step_by(FRAME_MS.max(end / MOST_FRAMES) as usize) {
            let mut frame = self.frame_at(ms);
            frame.played_ms = frame.played_ms.map(|ms| ms - ms % 1000);
            match frames.last_mut() {
                Some((last, shown_ms)) if *last == frame => *shown_ms += FRAME_MS,
                _ => frames.push((frame, FRAME_MS)),
            }
        }
        let last = self.frame_at(end);
        let still = last.canvas();
        frames.push((last, LAST_FRAME_MS));
        let animation =
            Animation::new(frames.len(), move |at| (frames[at].0.canvas(), frames[at].1));
        Picture::new(still, Some(animation))
    }
}
