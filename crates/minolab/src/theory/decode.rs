use minolab_input::from_json;
use minolab_search::Budget;
use minolab_tetris::{Game, solve};
use minolab_theory::reduction::recognise;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Kind;
use crate::tetris::{Goal, Play, Puzzle};
use crate::{Control, Error, Stop, Verdict};

/// Asks for the partition that some winning plays make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DecodeRequest {
    /// A reduction's puzzle. Its kind and numbers are read from its board and queue.
    pub puzzle: Puzzle,
    /// Any plays that win it.
    pub plays: Vec<Play>,
    /// The reduction's `shift`, which is taken off each number. A puzzle does not record it.
    #[serde(default)]
    pub shift: u64,
}

impl DecodeRequest {
    /// A request for the numbers as the puzzle has them.
    pub fn new(puzzle: Puzzle, plays: Vec<Play>) -> DecodeRequest {
        DecodeRequest { puzzle, plays, shift: 0 }
    }
}

/// The instance behind a puzzle, and the partition behind its plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DecodeReport {
    /// Whether the plays win.
    pub verdict: Verdict,
    /// The reduction.
    pub kind: Kind,
    /// The numbers, in the order of the queue.
    pub numbers: Vec<u64>,
    /// The sum of each triple.
    pub target: u64,
    /// For a yes, the numbers in each bucket.
    pub partition: Option<Vec<[u64; 3]>>,
    /// For a no, what is wrong with the plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// For an unknown, the limit that ended the replay.
    pub stopped: Option<Stop>,
}

/// Replays the plays in the plain checker, and reads off the bucket that each number went into.
pub fn decode(request: &DecodeRequest, control: &Control) -> Result<DecodeReport, Error> {
    let budget = Budget::new(control);
    let game = Game::from_puzzle(&request.puzzle)?;
    let (plan, reduction) = recognise(&game).ok_or_else(|| {
        Error::new("the puzzle's board and queue are not those of any reduction from 3-Partition")
    })?;
    if game.goal != Goal::ClearAny {
        plan.kind().check_goal(game.goal)?;
    }
    let unshifted =
        plan.instance().numbers().iter().map(|number| number.checked_sub(request.shift));
    let numbers: Vec<u64> = unshifted
        .collect::<Option<_>>()
        .ok_or_else(|| Error::new("the shift is greater than one of the puzzle's numbers"))?;
    let mut report = DecodeReport {
        verdict: Verdict::Yes,
        kind: plan.kind(),
        target: plan.instance().target() - 3 * request.shift,
        numbers,
        partition: None,
        fault: None,
        stopped: None,
    };
    let mut landings = Vec::new();
    match solve::replay(&game, &request.plays, &budget, |cells| landings.push(cells)) {
        Err(stop) => (report.verdict, report.stopped) = (Verdict::Unknown, Some(stop)),
        Ok(Err(fault)) => (report.verdict, report.fault) = (Verdict::No, Some(fault.to_string())),
        Ok(Ok(_)) => {
            let partition = reduction.decode(plan.instance(), &landings).map_err(|error| {
                Error::new(format!("the plays win by other rules than the reduction's: {error}"))
            })?;
            report.partition = Some(partition.triples(&report.numbers));
        }
    }
    Ok(report)
}

/// The `shift` of a report of [`reduce`](super::reduce), or 0 for any other text.
pub fn read_shift(text: &str) -> u64 {
    #[derive(Deserialize)]
    struct Report {
        shift: u64,
    }
    from_json::<Report>(text).map_or(0, |report| report.shift)
}
