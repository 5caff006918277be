//! What a score is.

use minolab_clear::score;
use minolab_tetris::{Chain, ScoreTable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::Error;
use crate::options::{Args, Options, request};
use crate::tetris::Rotation;

/// The help of `kicks`, whose default is not fixed in a job that scores.
pub(super) const OWN_KICKS: (&str, &str) = (
    "kicks",
    "The rotation system. If it has half turns, they are used. By default `srs`, or that of the game in `scoring`.",
);

/// The game whose points and attack count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// Guideline games, with `srs` kicks.
    #[default]
    Guideline,
    /// Jstris, with `jstris-180` kicks.
    Jstris,
    /// TETR.IO, with `srs+` kicks.
    Tetrio,
}

impl Scoring {
    /// The name of the game's rotation system.
    pub fn kicks(self) -> &'static str {
        match self {
            Scoring::Guideline => "srs",
            Scoring::Jstris => "jstris-180",
            Scoring::Tetrio => "srs+",
        }
    }
}

/// How plays are scored. Drops win nothing, and the level is 1.
#[request]
#[derive(PartialEq, Eq)]
pub struct ScoreRules {
    /// The game whose points and attack count.
    #[option(default)]
    pub scoring: Scoring,
    /// Score the lines of garbage that are sent, and not the points.
    pub attack: bool,
    /// Start with back-to-back on.
    pub b2b: bool,
    /// How many pieces in a row have just cleared lines.
    #[option(default = 0, range = 0..=1000)]
    pub combo: usize,
}

impl ScoreRules {
    /// Whether any of its options was given.
    pub(super) fn is_given(args: &Args) -> bool {
        ["scoring", "attack", "b2b", "combo"].into_iter().any(|name| args.is_given(name))
    }

    /// Gives `rules` the game's own kicks, unless others were asked for.
    pub(super) fn lend_kicks(&self, rules: &mut Rules, args: &Args) {
        if !args.is_given("kicks") {
            rules.kicks = Rotation::Text(self.scoring.kicks().to_owned());
        }
    }

    pub(super) fn checked(&self) -> Result<score::Scoring, Error> {
        self.check_ranges()?;
        let table = match self.scoring {
            Scoring::Guideline => ScoreTable::Guideline,
            Scoring::Jstris => ScoreTable::Jstris,
            Scoring::Tetrio => ScoreTable::Tetrio,
        };
        let chain = Chain { combo: self.combo as u32, back_to_back: self.b2b };
        Ok(score::Scoring { table, counts_attack: self.attack, chain })
    }

    /// `Jstris points, from back-to-back`.
    pub(super) fn description(&self) -> String {
        let game = match self.scoring {
            Scoring::Guideline => "Guideline",
            Scoring::Jstris => "Jstris",
            Scoring::Tetrio => "TETR.IO",
        };
        let start = match (self.b2b, self.combo) {
            (false, 0) => String::new(),
            (true, 0) => ", from back-to-back".to_owned(),
            (false, combo) => format!(", from a combo of {combo}"),
            (true, combo) => format!(", from back-to-back and a combo of {combo}"),
        };
        format!("{game} {}{start}", if self.attack { "attack" } else { "points" })
    }
}
