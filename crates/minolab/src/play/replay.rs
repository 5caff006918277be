use minolab_play::game::{Event, RULES_VERSION};
use minolab_play::record::{Playback, Recording, Replayed};
use minolab_scene::Animation;
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Damage, Divergence, Ending, Frame, Header, Score};
use crate::Control;
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{TEXT_FILE, request};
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
#[request]
pub struct ReplayRequest {
    /// The recording.
    #[option(read = TEXT_FILE, positional)]
    pub recording: String,
    /// Draw the game at this time, not at its end.
    #[option(value = "MS")]
    at: Option<u32>,
}

impl ReplayRequest {
    /// A request for the whole game.
    pub fn new(recording: impl Into<String>) -> ReplayRequest {
        ReplayRequest::with(recording.into())
    }

    /// Reads the recording and plays it again.
    pub fn replay(&self) -> Result<Replay, Error> {
        Replay::read(&self.recording).map_err(|error| error.about("recording"))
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
    #[cfg_attr(doc, doc = "They echo the input and claim no solution, so they are not `Checked`.")]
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

impl Job for ReplayRequest {
    const NAME: &str = "replay";
    const USAGES: &[Usage] = &[Usage {
        about: "Play a recording again, and check it.",
        example: "\
The exit status is 1 if the replay diverges from what was recorded.

Examples:
  minolab replay examples/play/game-v1.jsonl --watch --speed 2
  minolab replay examples/play/game-v1.jsonl --render game.gif",
        python: "_recordings.replay(recording)",
        doctest: r#"
>>> replay("examples/play/game-v1.jsonl").divergence is None
True"#,
        ..Usage::INSTANT
    }];
    const PICTURE: Draw<Self> =
        Some(|request, _| Ok(request.replay()?.picture(request.at.unwrap_or(u32::MAX))));
    const TABLE: Option<&str> = Some("plays");
    type Report = ReplayReport;

    fn run(&self, _: &Control) -> Result<ReplayReport, Error> {
        Ok(self.replay()?.report())
    }

    fn warnings(&self, report: &ReplayReport) -> Vec<String> {
        report.warnings()
    }

    fn status(&self, report: &ReplayReport) -> Status {
        Status::valid_if(report.divergence.is_none())
    }

    fn describe(&self, report: &ReplayReport, out: &mut Text) -> Result<(), Error> {
        out.lines(self.replay()?.frame_at(self.at.unwrap_or(u32::MAX)).terminal_rows());
        let summary = game_summary(&report.header, report.score, report.played_ms, report.ending);
        write!(out, "{}{summary}", if self.at.is_some() { "The whole game: " } else { "" });
        if report.divergence.is_none() {
            writeln!(out, "The replay matches every recorded placement.");
        }
        Ok(())
    }
}

/// How a game went, in two lines.
#[doc(hidden)]
pub fn game_summary(
    header: &Header,
    score: Score,
    played_ms: u32,
    ending: Option<Ending>,
) -> String {
    let ending = ending.map_or("unfinished".to_owned(), |ending| ending.to_string());
    let (Score { pieces, lines, points, .. }, seconds) = (score, f64::from(played_ms) / 1e3);
    let (dealer, seed) = (header.settings.dealer.escape_debug(), header.seed);
    format!(
        "{pieces} pieces, {lines} lines and {points} points in {seconds:.1} s ({ending}).\n\
         Dealer {dealer}, seed {seed}.\n"
    )
}
