use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crossterm::event::{Event, KeyEvent, KeyEventKind};
use minolab::play::{Autoplayer, Ending, Game, Input, Replay, game_summary};

use super::keys::{self, Action, Binding, Keys};
use super::screen::Screen;
use super::setup::Setup;
use crate::door::{Failure, Json, Outcome, Status, print};

/// How long the last board stays up. Keys still being mashed are swallowed meanwhile.
const LAST_LOOK: Duration = Duration::from_millis(1200);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Keys: arrows to move and soft drop, space to hard drop, x or up and z to turn, a for a half turn,
c to hold, p or esc to pause, q to quit. With --bot, a bot plays and you watch.

Examples:
  minolab play
  minolab play --preset pytris --dealer bust-head --record game.jsonl
  minolab play --set repeat_delay=100 --set repeat_period=0 --keys left=j,right=l,soft-drop=k")]
pub struct Args {
    /// A new file for the recording [default: game-TIME-SEED.jsonl]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep no recording
    #[arg(long, conflicts_with = "record")]
    no_record: bool,
    /// A name or code for the player, kept in the recording
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Rebind left, right, soft-drop, hard-drop, cw, ccw, 180, hold, pause or quit
    #[arg(long, value_name = "ACTION=KEY,…", env = "MINOLAB_KEYS")]
    #[arg(value_delimiter = ',', value_parser = keys::binding)]
    keys: Vec<Binding>,
    /// Print every setting as JSON, and do not play
    #[arg(long)]
    show_settings: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (mut header, bot) = (self.setup.header()?, self.setup.bot.if_given()?);
        if self.show_settings {
            let text = serde_json::to_string_pretty(&header.settings).map_err(io::Error::from)?;
            return print(|out| writeln!(out, "{text}")).map(|()| Status::Answered);
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let bot_name = bot.as_ref().map(|bot| format!("bot {}", bot.name));
        (header.started, header.player) = (Some(now), self.player.or(bot_name).unwrap_or_default());
        let usual_path = || format!("game-{now}-{}.jsonl", header.seed).into();
        let path = (!self.no_record).then(|| self.record.unwrap_or_else(usual_path));
        if path.as_ref().is_some_and(|path| path == "-") {
            return Err(Failure::new("the game needs the terminal, so --record must name a file"));
        }

        let screen = Screen::take()?;
        header.key_release = screen.reports_releases || bot.is_some();
        let (game, keys) = (Game::new(&header)?, Keys::new(&self.keys));
        let mut sitting = Sitting {
            bot: bot.map(|bot| Autoplayer::new(&bot, &game, self.setup.pace)).transpose()?,
            file: path.as_deref().map(create).transpose()?,
            recording: String::new(),
            legend: keys.legend(&header.settings),
            start: Instant::now(),
            game,
            keys,
            screen,
        };
        sitting.play()?;
        drop(sitting.screen);

        let report = Replay::read(&sitting.recording)?.report();
        self.json.print(&report, |out| {
            write!(
                out,
                "{}",
                game_summary(&header, report.score, report.played_ms, report.ending)
            )?;
            path.iter().try_for_each(|path| writeln!(out, "Recorded in {}.", path.display()))
        })?;
        Ok(Status::Answered)
    }
}

/// An earlier game is never overwritten.
fn create(path: &Path) -> Result<File, Failure> {
    File::create_new(path)
        .map_err(|error| Failure::new(format!("cannot create {}: {error}", path.display())))
}

/// One game at the terminal.
struct Sitting {
    game: Game,
    bot: Option<Autoplayer>,
    keys: Keys,
    legend: String,
    screen: Screen,
    file: Option<File>,
    recording: String,
    start: Instant,
}

impl Sitting {
    fn play(&mut self) -> io::Result<()> {
        while self.game.ending().is_none() {
            let status = if self.game.is_paused() { "PAUSED" } else { "" };
            let is_visible = self.screen.draw(&self.game.frame(), status, &self.legend)?;
            let event = self.screen.next_event()?;
            let ms = self.start.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
            if let Some(bot) = &mut self.bot {
                bot.play_until(&mut self.game, ms);
            }
            self.game.advance_to(ms);
            let is_away = !is_visible || (event == Some(Event::FocusLost) && self.bot.is_none());
            if let Some(Event::Key(key)) = event {
                self.inputs(key).into_iter().for_each(|input| self.game.input(ms, input));
            }
            if self.screen.is_interrupted() {
                self.game.input(ms, Input::Quit);
            } else if is_away && !self.game.is_paused() {
                self.game.input(ms, Input::Pause);
            }
            self.save()?;
        }
        self.file.iter().try_for_each(File::sync_all).or_else(|error| match error.kind() {
            // A pipe or a device has nothing to sync.
            io::ErrorKind::InvalidInput => Ok(()),
            _ => Err(error),
        })?;
        self.linger()
    }

    fn inputs(&self, key: KeyEvent) -> Vec<Input> {
        match (self.keys.action(key.code), key.kind) {
            (Some(Action::Quit), KeyEventKind::Press) => vec![Input::Quit],
            (Some(Action::Pause), KeyEventKind::Press) => {
                vec![if self.game.is_paused() { Input::Resume } else { Input::Pause }]
            }
            (Some(Action::Button(button)), kind) if self.bot.is_none() => match kind {
                KeyEventKind::Press if self.screen.reports_releases => vec![Input::Press(button)],
                KeyEventKind::Press => vec![Input::Press(button), Input::Release(button)],
                KeyEventKind::Release => vec![Input::Release(button)],
                KeyEventKind::Repeat => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Appends with no buffer, so that a killed game loses only its last moment.
    fn save(&mut self) -> io::Result<()> {
        let text = self.game.take_recording();
        self.recording += &text;
        let written = self.file.iter().try_for_each(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| io::Error::other(format!("cannot write the recording: {error}")))
    }

    fn linger(&mut self) -> io::Result<()> {
        let (since, has_quit) = (Instant::now(), self.game.ending() == Some(Ending::Quit));
        while !has_quit && !self.screen.is_interrupted() && since.elapsed() < LAST_LOOK {
            self.screen.draw(&self.game.frame(), "GAME OVER", "")?;
            self.screen.next_event()?;
        }
        Ok(())
    }
}
