//! `minolab replay`, which can also show the game as it was played.

use std::time::Instant;

use clap::{Args as _, Command, FromArgMatches};
use crossterm::event::{Event, KeyCode};
use minolab::play::{Replay, ReplayRequest};

use super::screen::Screen;
use crate::door::{Failure, Outcome};
use crate::jobs::{Answered, Call};

const SKIP_MS: f64 = 5000.0;
/// How long the last board stays up.
const LAST_LOOK_MS: f64 = 1500.0;

#[derive(Debug, clap::Args)]
struct Watch {
    /// Show the game as it was played
    #[arg(long)]
    watch: bool,
    /// Times as fast, from 0.1 to 64
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = speed, requires = "watch")]
    speed: f64,
}

pub fn flags(command: Command) -> Command {
    Watch::augment_args(command)
}

pub fn run(call: &Call) -> Outcome {
    let (request, origins) = call.request::<ReplayRequest>()?;
    let mut replay = request.replay().map_err(|error| origins.cite(error))?;
    if let Ok(Watch { watch: true, speed }) = Watch::from_arg_matches(call.matches) {
        watch(&mut replay, speed)?;
    }
    call.show.all(&mut Answered { request, report: replay.report() })
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.1..=64.0).contains(speed))
        .ok_or("give a number from 0.1 to 64")
}

fn watch(replay: &mut Replay, mut speed: f64) -> Result<(), Failure> {
    const LEGEND: &str = "space pause  ← → skip  + - speed  q quit";
    let (mut screen, length) = (Screen::take()?, f64::from(replay.length_ms()));
    let (mut ms, mut is_paused) = (0.0, false);
    while ms < length + LAST_LOOK_MS * speed && !screen.is_interrupted() {
        let status = format!("{:.0} of {:.0} s at {speed}x", ms.min(length) / 1e3, length / 1e3);
        let before = Instant::now();
        screen.draw(&replay.frame_at(ms as u32), &status, LEGEND)?;
        match screen.next_event()?.as_ref().and_then(Event::as_key_press_event).map(|key| key.code)
        {
            Some(KeyCode::Char('q') | KeyCode::Esc) => break,
            Some(KeyCode::Char(' ' | 'p')) => is_paused = !is_paused,
            Some(KeyCode::Char('+' | '=')) => speed = (speed * 2.0).min(64.0),
            Some(KeyCode::Char('-')) => speed = (speed / 2.0).max(0.1),
            Some(KeyCode::Left) => ms = (ms - SKIP_MS).max(0.0),
            Some(KeyCode::Right) => ms = (ms + SKIP_MS).min(length),
            _ => {}
        }
        if !is_paused {
            ms += before.elapsed().as_secs_f64() * 1e3 * speed;
        }
    }
    Ok(())
}
