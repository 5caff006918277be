//! The flags of a bot that plays the real-time game.

use minolab::Error;
use minolab::options::{Args, Given, Options, Params};
use minolab::play::Bot;
use serde_json::Value;

use crate::door::Failure;
use crate::jobs::Flags;

pub type BotFlags = Flags<Player>;

/// A bot whose name each command has its own default for.
#[derive(Debug)]
pub struct Player(Bot);

impl Options for Player {
    fn params() -> Params {
        Bot::params().with("bot", Value::Null).without(["plain"]).heading("Bot")
    }

    fn read(args: &Args) -> Result<Player, Error> {
        Bot::read(args).map(Player)
    }
}

impl BotFlags {
    /// The bot asked for, or else the one named `usual`.
    pub fn or(&self, usual: &str) -> Result<Bot, Failure> {
        let mut args = self.args();
        if !args.is_given("bot") {
            args.set("bot", Some(Given::Word(usual.into())));
        }
        Ok(args.read::<Player>()?.0)
    }

    /// The bot asked for, if any flag asks for one.
    pub fn if_given(&self) -> Result<Option<Bot>, Failure> {
        let args = self.args();
        let is_given = args.params().iter().any(|param| args.is_given(param.name));
        is_given.then(|| self.or("trained")).transpose()
    }
}
