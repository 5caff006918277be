//! The plain checker under a budget.

use std::time::Duration;

use minolab_search::{Budget, Check, Checked, Control, Stop, Verdict};

use super::answer::Answer;
use crate::plain::{Fault, Replay};
use crate::{Board, Cell, Game, Play};

/// How long the best line so far may be replayed once a limit has ended the search.
const GRACE: Duration = Duration::from_millis(200);

/// Runs the plain checker with progress, and returns the last board. `landed` gets the cells of
/// each play. A long replay can be stopped.
pub fn replay(
    game: &Game,
    plays: &[Play],
    budget: &Budget,
    mut landed: impl FnMut(Vec<Cell>),
) -> Result<Result<Board, Fault>, Stop> {
    const CELLS_PER_CHECK: usize = 512;
    budget.begin("replaying in the plain checker", plays.len() as u64);
    let mut replay = Replay::new(game);
    let (mut cells_unchecked, mut plays_unchecked) = (0, 0);
    for play in plays {
        if cells_unchecked >= CELLS_PER_CHECK {
            budget.advance(plays_unchecked);
            budget.check()?;
            (cells_unchecked, plays_unchecked) = (0, 0);
        }
        match replay.play(play) {
            Ok(cells) => {
                cells_unchecked += cells.len() + game.board.width() / 64;
                plays_unchecked += 1;
                landed(cells);
            }
            Err(fault) => return Ok(Err(fault)),
        }
    }
    Ok(replay.finish().map(|()| replay.board().clone()))
}

/// The answer with its plays replayed. A line is cut where a limit ends its replay, and a yes then
/// becomes an unknown.
pub(super) fn checked(game: &Game, answer: Answer, budget: &Budget) -> Answer<Checked<Vec<Play>>> {
    let Answer { mut verdict, plays, method, proof, mut stop } = answer;
    let length = plays.len();
    let plays = match verdict {
        Verdict::Yes => Checked::by(Line { game, budget, must_win: true }, plays),
        Verdict::No => Ok(Checked::default()),
        Verdict::Unknown => {
            let budget = &Budget::new(&Control::new().threads(1).time_limit(GRACE));
            Checked::by(Line { game, budget, must_win: false }, plays)
        }
    };
    let plays = plays
        .unwrap_or_else(|fault| unreachable!("the solver's plays fail the plain checker: {fault}"));
    if verdict == Verdict::Yes && plays.len() < length {
        (verdict, stop) = (Verdict::Unknown, budget.stopped());
    }
    Answer { verdict, plays, method, proof, stop }
}

/// Passes as much of a line of play as the budget lets it replay.
struct Line<'a> {
    game: &'a Game,
    budget: &'a Budget,
    must_win: bool,
}

impl Check<Vec<Play>> for Line<'_> {
    type Passed = Vec<Play>;
    type Fault = Fault;

    fn check(self, mut plays: Vec<Play>) -> Result<Vec<Play>, Fault> {
        let mut replayed = 0;
        match replay(self.game, &plays, self.budget, |_| replayed += 1) {
            Ok(Err(fault)) if self.must_win || fault.play.is_some() => return Err(fault),
            _ => plays.truncate(replayed),
        }
        Ok(plays)
    }
}
