//! The solver's result.

use minolab_search::{Stop, Verdict};

use crate::Play;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<Plays = Vec<Play>> {
    pub verdict: Verdict,
    /// For a yes, the solution. For an unknown, the longest line of play so far.
    pub plays: Plays,
    /// `search`, the algorithm of an easy case, or the rule that settled the game before any move.
    pub method: &'static str,
    /// For a no, what proved it.
    pub proof: Option<String>,
    pub stop: Option<Stop>,
}

impl Answer {
    pub(super) fn yes(plays: Vec<Play>) -> Answer {
        Answer { verdict: Verdict::Yes, plays, method: "search", proof: None, stop: None }
    }

    pub(super) fn no(proof: String) -> Answer {
        Answer { verdict: Verdict::No, proof: Some(proof), ..Answer::yes(Vec::new()) }
    }

    pub(super) fn unknown(stop: Stop, best: Vec<Play>) -> Answer {
        Answer { verdict: Verdict::Unknown, stop: Some(stop), ..Answer::yes(best) }
    }
}

/// The plays that win, or why there are none.
pub(super) type Decision = Result<Vec<Play>, String>;
