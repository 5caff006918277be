use std::io::{self, BufRead, Read};

use minolab::job::with_stop;
use minolab::play::{Autoplayer, Game, Protocol, Reply, game_summary};
use serde_json::json;

use super::flags::BotFlags;
use super::setup::Setup;
use crate::commands::ensure_new;
use crate::door::{Failure, Json, Limits, Outcome, Output, Status, print, warn, write_file};

const LONGEST_MESSAGE: u64 = 1 << 20;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Record a bot's real-time game, without waiting for it
    Record(Box<Record>),
    /// Speak the Tetris Bot Protocol on standard input and output
    #[command(after_help = "\
The bot is beam unless another is given.

Example:
  minolab bot tbp < examples/play/session.jsonl")]
    Tbp(BotFlags),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Record(args) => args.run(),
            Command::Tbp(bot) => speak(Protocol::new(&bot.or("beam")?)?),
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The bot is beam unless another is given.

Example:
  minolab bot record --preset meta-t --pieces 200 --seed 1 --out bot.jsonl")]
pub struct Record {
    /// A new file for the recording, or -
    #[arg(long, short, value_name = "FILE")]
    out: Output,
    /// Pieces after which the bot quits
    #[arg(long, value_name = "N", default_value_t = 100)]
    pieces: u32,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    json: Json,
}

impl Record {
    fn run(self) -> Outcome {
        let (bot, mut header) = (self.setup.bot.or("beam")?, self.setup.header()?);
        header.player = format!("bot {}", bot.name);
        let mut game = Game::new(&header)?;
        let mut player = Autoplayer::new(&bot, &game, self.setup.pace)?;
        ensure_new(&self.out)?;
        let (text, stop) =
            self.limits.run(|control| Ok(player.play_out(&mut game, self.pieces, control)))?;
        write_file(&self.out, text.as_bytes())?;
        if *self.out != *"-" {
            let (score, played_ms, ending) = (game.score(), game.played_ms(), game.ending());
            let report = json!({
                "header": header, "score": score, "played_ms": played_ms, "ending": ending,
                "complete": stop.is_none(), "stopped": stop,
            });
            self.json.print(&report, |out| {
                write!(out, "{}", game_summary(&header, score, played_ms, ending))
            })?;
        }
        with_stop(&[], stop).iter().for_each(|warning| warn(warning));
        Ok(Status::answered_if(stop.is_none()))
    }
}

fn speak(mut bot: Protocol) -> Outcome {
    print(|out| writeln!(out, "{}", bot.info()))?;
    for number in 1u64.. {
        let mut line = Vec::new();
        match io::stdin().lock().take(LONGEST_MESSAGE).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            LONGEST_MESSAGE => return Err(Failure::new(format!("message {number} is past 1 MiB"))),
            _ if line.trim_ascii().is_empty() => continue,
            _ => {}
        }
        match bot.receive(&String::from_utf8_lossy(&line)) {
            Ok(Reply::Send(message)) => print(|out| writeln!(out, "{message}"))?,
            Ok(Reply::Quit) => break,
            Ok(_) => {}
            Err(error) => warn(&format!("message {number} is ignored: {}", error.message())),
        }
    }
    Ok(Status::Answered)
}
