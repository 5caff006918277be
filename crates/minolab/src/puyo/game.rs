use minolab_puyo::game::{self, Rules};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::certificate::meaning;
use super::text::json_file;
use super::{Certificate, Side};
use crate::definition::{Job, Status, Text, Usage, counted};
use crate::options::request;
use crate::{Control, Error, Stop, Verdict};

/// Asks who wins the paper's game under a ceiling.
#[request]
#[derive(Copy)]
pub struct GameRequest {
    /// The columns, up to 32.
    pub width: usize,
    /// The colours, up to 32.
    #[option(alias = "colours")]
    pub colors: usize,
    /// The pieces seen beyond the falling one, up to 11.
    #[option(default)]
    pub lookahead: usize,
    /// The most puyos that a column may hold once chains have ended, up to 1,000.
    pub height: usize,
    /// Spell out the winner's strategy, for `puyo verify`.
    #[option(output)]
    pub certificate: bool,
}

impl GameRequest {
    /// Asks for the winner, with no certificate.
    pub fn new(width: usize, colors: usize, lookahead: usize, height: usize) -> GameRequest {
        GameRequest { lookahead, ..GameRequest::with(width, colors, height) }
    }
}

/// The winner of a finite game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GameReport {
    /// Nothing if a limit came first, or a height whose boards are too large to solve.
    pub winner: Option<Side>,
    /// Whether the player can last for ever.
    pub verdict: Verdict,
    /// What has been proved, in a sentence.
    pub meaning: String,
    /// The adversary is proved to win at every height up to this one.
    pub adversary_height: usize,
    /// The lowest height at which the player wins, if it does.
    pub player_height: Option<usize>,
    /// The most states held at once, up to symmetry.
    pub states: u64,
    /// The winner's strategy, checked by the plain rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
    /// The limit that kept back the winner or the certificate.
    pub stopped: Option<Stop>,
}

/// Solves a game exactly, on one thread.
///
/// # Errors
/// If a setting is out of range.
pub fn game(request: &GameRequest, control: &Control) -> Result<GameReport, Error> {
    let GameRequest { width, colors, lookahead, height, certificate } = *request;
    let budget = Budget::new(control);
    let solution = game::solve(Rules { width, colors, lookahead, height }, certificate, &budget)?;
    let checked = solution.certificate.as_ref().filter(|certificate| {
        let verdict = game::verify(certificate, &budget);
        verdict.inspect(|fault| assert_eq!(*fault, None, "a wrong certificate")).is_ok()
    });
    let lost = solution.adversary_height;
    Ok(GameReport {
        winner: solution.winner,
        verdict: match solution.winner {
            Some(Side::Player) => Verdict::Yes,
            Some(Side::Adversary) => Verdict::No,
            None => Verdict::Unknown,
        },
        meaning: match solution.winner {
            Some(Side::Player) => meaning(Side::Player, lost + 1),
            None if lost == 0 && solution.stop.is_none() => {
                "Even at height 1, this game is too large to solve.".to_owned()
            }
            None if lost == 0 => "Nothing was settled.".to_owned(),
            None if solution.stop.is_none() => {
                meaning(Side::Adversary, lost) + " A taller board is too large to solve."
            }
            _ => meaning(Side::Adversary, lost),
        },
        adversary_height: lost,
        player_height: (solution.winner == Some(Side::Player)).then_some(lost + 1),
        states: solution.states,
        certificate: checked.map(Certificate::spell),
        stopped: solution.stop.or(budget.stopped()),
    })
}

impl Job for GameRequest {
    const NAME: &str = "puyo game";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Solve the paper's game under a ceiling, to see if the player can last for ever.

A player's win is a theorem about the unbounded game. An adversary's holds for that height only.",
        example: "\
Example:
  minolab puyo game --width 2 --colors 2 --lookahead 0 --height 3 --certificate proof.json",
        python: "puyo.game()",
        doctest: "\
>>> game(width=2, colors=3, height=4).winner
'adversary'",
        ..Usage::SEARCH
    }];
    type Report = GameReport;

    fn run(&self, control: &Control) -> Result<GameReport, Error> {
        game(self, control)
    }

    fn status(&self, report: &GameReport) -> Status {
        Status::answered_if(report.winner.is_some() && report.stopped.is_none())
    }

    fn describe(&self, report: &GameReport, out: &mut Text) -> Result<(), Error> {
        let winner = report.winner.map_or("unknown".to_owned(), |side| side.to_string());
        let states = counted(report.states, "state");
        writeln!(out, "Winner at height {}: {winner} ({states}).\n{}", self.height, report.meaning);
        if self.certificate && self.status(report) != Status::Answered {
            writeln!(out, "No certificate was written.");
        }
        out.stop(report.stopped);
        Ok(())
    }

    fn file(&self, _: &str, report: &mut GameReport) -> Result<Option<String>, Error> {
        Ok(report.certificate.take().as_ref().map(json_file))
    }
}
