use minolab_puyo::bot::Settings;

use crate::Error;
use crate::options::{Options, request};

/// How hard the bot thinks.
#[request]
#[derive(Copy, PartialEq, Eq)]
pub struct Bot {
    /// The fields that its beam keeps after each pair.
    #[option(default = 150, range = 1..=100_000, alias = "beam")]
    pub beam_width: usize,
    /// The pairs that it searches, seen and imagined.
    #[option(default = 14, range = 1..=50)]
    pub depth: usize,
    /// The pairs that it sees beyond the falling one.
    #[option(default = 2, range = 0..=50)]
    pub lookahead: usize,
}

impl Bot {
    pub(super) fn settings(&self) -> Result<Settings, Error> {
        self.check_ranges().map(|()| Settings { width: self.beam_width, depth: self.depth })
    }
}
