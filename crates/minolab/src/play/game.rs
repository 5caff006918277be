use minolab_input::from_json;
use minolab_play::bot::Pilot;
use minolab_play::check_range;
use minolab_play::record::Recorder;
use minolab_search::Budget;
use serde_json::{Map, Value};

use super::{Bot, Ending, Frame, Header, Input, Score, Settings};
use crate::{Control, Error, Stop, VectorPath};

/// The settings of the preset `modern`, `pytris` or `meta-t`, with some keys changed.
///
/// Unless `changes` gives them, the preview and the height suit the dealer.
pub fn settings(preset: &str, changes: &Map<String, Value>) -> Result<Settings, Error> {
    Ok(Settings::from_preset(preset, changes)?)
}

/// Reads a JSON object of changes for [`settings`].
pub fn read_settings(text: &str) -> Result<Map<String, Value>, Error> {
    Ok(from_json(text)?)
}

/// A real-time game that records itself. Times are milliseconds since its start.
///
/// The game depends on its header and its inputs alone, and not on how often it is advanced.
#[derive(Clone, Debug)]
pub struct Game(Recorder);

impl Game {
    /// A game at time 0, with its first piece in play.
    pub fn new(header: &Header) -> Result<Game, Error> {
        Ok(Game(Recorder::new(header)?))
    }

    /// Lets time pass. A time in the past counts as now.
    pub fn advance_to(&mut self, ms: u32) {
        self.0.game.advance_to(ms);
    }

    /// Lets time pass, and takes an input.
    pub fn input(&mut self, ms: u32, input: Input) {
        self.0.game.input(ms, input);
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.0.game.is_paused()
    }

    /// Why the game ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.0.game.ending()
    }

    /// The score, even if the settings hide it.
    pub fn score(&self) -> Score {
        self.0.game.score()
    }

    /// Milliseconds played, less pauses.
    pub fn played_ms(&self) -> u32 {
        self.0.game.played_ms()
    }

    /// What the player sees now.
    pub fn frame(&self) -> Frame {
        Frame::of(&self.0.game)
    }

    /// The lines to append to the recording: all that are new since the last call.
    pub fn take_recording(&mut self) -> String {
        self.0.take_text()
    }
}

/// A bot that taps the buttons of a [`Game`] at a steady pace.
#[derive(Clone, Debug)]
pub struct Autoplayer {
    pilot: Pilot,
    pace_ms: u32,
    next_ms: u32,
}

impl Autoplayer {
    /// A player for `game` that taps every `pace_ms`, from 1 to 10,000.
    pub fn new(bot: &Bot, game: &Game, pace_ms: u32) -> Result<Autoplayer, Error> {
        check_range("pace", pace_ms, 1..=10_000)?;
        let pilot = Pilot::new(bot.design()?, &game.0.game, VectorPath::default());
        Ok(Autoplayer { pilot, pace_ms, next_ms: game.0.game.ms() + pace_ms })
    }

    /// Makes the taps that are due by `ms`.
    pub fn play_until(&mut self, game: &mut Game, ms: u32) {
        while self.next_ms <= ms && game.ending().is_none() {
            self.tap(game, || true);
        }
    }

    /// Plays as fast as it can, and quits once `pieces` have locked or a limit is reached. Returns
    /// what [`Game::take_recording`] would, and that limit.
    pub fn play_out(
        &mut self,
        game: &mut Game,
        pieces: u32,
        control: &Control,
    ) -> (String, Option<Stop>) {
        let (budget, mut text) = (Budget::new(control), String::new());
        let (mut meter, mut memory) = (budget.meter(), budget.lease());
        budget.begin("playing", 0);
        while game.ending().is_none()
            && game.score().pieces < pieces
            && meter
                .tick()
                .and_then(|()| meter.flush())
                .and_then(|()| memory.resize(text.len()))
                .is_ok()
        {
            self.tap(game, || budget.check().is_ok());
            text += &game.take_recording();
        }
        game.input(game.0.game.ms(), Input::Quit);
        (text + &game.take_recording(), budget.stopped())
    }

    fn tap(&mut self, game: &mut Game, go_on: impl Fn() -> bool) {
        game.advance_to(self.next_ms);
        if let Some(button) =
            self.pilot.next_button(&game.0.game, go_on).filter(|_| !game.is_paused())
        {
            game.input(self.next_ms, Input::Press(button));
            game.input(self.next_ms, Input::Release(button));
        }
        self.next_ms += self.pace_ms;
    }
}
