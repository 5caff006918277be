use minolab_play::bot::protocol::Session;
use minolab_play::bot::{Design, Method, Player};

use super::clears::Clearer;
use super::entry::Entry;
use super::{Reply, WeightsFile};
use crate::options::{Args, Options, Reader, request};
use crate::{Error, VectorPath};

const WEIGHTS: Reader<WeightsFile> = Reader {
    in_shell: "Give the file of `bot train`.",
    in_python: "Give a dict, a file, or the report of `bot.train`.",
    ..Reader::input("Document", |arg| arg.inside("weights")?.parse(read_weights))
};

/// A choice of bot.
#[request]
pub struct Bot {
    /// `dellacherie`, `bcts`, `dt-10`, `dt-20`, `trained`, `trained-greedy` or `beam`.
    #[option(name = "bot", value = "NAME")]
    pub name: String,
    /// Weights in place of the bot's own.
    #[option(read = WEIGHTS)]
    pub weights: Option<WeightsFile>,
    /// Search the preview and hold, keeping this many boards. `beam` keeps 16.
    #[option(range = 1..=2000)]
    pub beam_width: Option<usize>,
    /// Work cell by cell: the same moves, slowly.
    pub plain: bool,
}

impl Bot {
    /// The meaning of `bot` where it may be a program.
    pub(super) const ANY: (&str, &str) = (
        "bot",
        "`dellacherie`, `bcts`, `dt-10`, `dt-20`, `trained`, `trained-greedy`, `beam`, `pc` for perfect clears, or \
         `tbp:COMMAND` for a program that speaks the Tetris Bot Protocol.",
    );

    /// The built-in bot of this name.
    pub fn new(name: impl Into<String>) -> Bot {
        Bot::with(name.into())
    }

    /// The bot that was read, if any of its options was given.
    pub(super) fn if_given(self, args: &Args) -> Result<Option<Bot>, Error> {
        Ok(Bot::params().iter().any(|param| args.is_given(param.name)).then_some(self))
    }

    pub(super) fn design(&self) -> Result<Design, Error> {
        self.adjusted(Design::named(&self.name)?)
    }

    /// A built-in design with this bot's options.
    pub(super) fn adjusted(&self, mut design: Design) -> Result<Design, Error> {
        self.check_ranges()?;
        if let Some(file) = &self.weights {
            design.weights = file.checked()?;
        }
        if let Some(width) = self.beam_width {
            design.method = Method::Beam(width);
        }
        match design.method {
            _ if !self.plain => Ok(design),
            Method::Greedy => Ok(Design { method: Method::Plain, ..design }),
            _ => Err(Error::new("only a bot that does not look ahead has a `plain` form")),
        }
    }
}

/// Reads weights as [`train`](super::train()) makes them.
pub fn read_weights(text: &str) -> Result<WeightsFile, Error> {
    Ok(WeightsFile::read(text)?)
}

/// A bot that speaks the Tetris Bot Protocol, over any transport.
#[derive(Clone, Debug)]
pub struct Protocol {
    session: Session,
    /// It leads while it sees a perfect clear.
    clearer: Option<Clearer>,
    name: String,
}

impl Protocol {
    /// A bot that waits for the rules.
    pub fn new(bot: &Bot) -> Result<Protocol, Error> {
        let (design, clearer) = match bot.entry()? {
            Entry::Clears(clears) => (Design::named("beam")?, Some(clears.clearer())),
            _ => (bot.design()?, None),
        };
        let session = Session::new(design, VectorPath::default())?;
        Ok(Protocol { session, clearer, name: bot.name.clone() })
    }

    /// The message to send first.
    pub fn info(&self) -> String {
        Session::info(&self.name)
    }

    /// Takes one message of JSON.
    ///
    /// # Errors
    /// If it is malformed, or its move is impossible. The bot is then as it was.
    pub fn receive(&mut self, message: &str) -> Result<Reply, Error> {
        let leader = self.clearer.as_mut().map(|clearer| clearer as &mut dyn Player);
        Ok(self.session.receive_led(message, leader)?)
    }
}
