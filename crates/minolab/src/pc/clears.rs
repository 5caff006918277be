//! The clears and spins of a solution.

use std::fmt;

use itertools::Itertools;
use minolab_clear as clear;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How good a spin is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SpinKind {
    /// A mini.
    Mini,
    /// A full spin.
    Full,
}

/// A piece that clears lines or spins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Clear {
    /// Its index in `placements`.
    pub placement: usize,
    /// Its letter.
    pub piece: String,
    /// The lines that it clears.
    pub lines: usize,
    /// The best spin by which it can come to its place.
    pub spin: Option<SpinKind>,
}

impl Clear {
    pub(super) fn list(parts: &[clear::SplitPlacement], clears: &[clear::Clear]) -> Vec<Clear> {
        let clear =
            |(placement, (part, seen)): (usize, (&clear::SplitPlacement, &clear::Clear))| {
                let spin = seen.mini.map(|mini| if mini { SpinKind::Mini } else { SpinKind::Full });
                Clear { placement, piece: part.piece.to_string(), lines: seen.lines, spin }
            };
        let all = parts.iter().zip(clears).enumerate().map(clear);
        all.filter(|clear| clear.lines > 0 || clear.spin.is_some()).collect()
    }
}

/// As players abbreviate it: `TSD` is a T-spin double, and `TSM1` a mini that clears one line. A
/// clear with no spin is its number of lines.
impl fmt::Display for Clear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Clear { piece, lines, .. } = self;
        match (self.spin, ["S", "D", "T"].get(lines.wrapping_sub(1))) {
            (None, _) => write!(f, "{lines}"),
            (Some(SpinKind::Mini), _) => write!(f, "{piece}SM{lines}"),
            (Some(SpinKind::Full), Some(letter)) => write!(f, "{piece}S{letter}"),
            (Some(SpinKind::Full), None) => write!(f, "{piece}S{lines}"),
        }
    }
}

/// `1+TSD+1`.
pub(super) fn spelled(clears: &[Clear]) -> String {
    clears.iter().join("+")
}
