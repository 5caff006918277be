//! `minolab puyo duel`, in which a person may be the player.

use std::io::{self, Write};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Command};
use minolab::Control;
use minolab::puyo::{self, DuelView, Move};

use crate::door::Outcome;
use crate::jobs::{self, Answered, Call};

pub fn flags(command: Command) -> Command {
    let offering = |more: PossibleValue| {
        |arg: Arg| {
            let choices = arg.get_possible_values().into_iter().chain([more]);
            arg.value_parser(PossibleValuesParser::new(choices))
        }
    };
    command
        .mut_arg("player", offering(PossibleValue::new("human").help("You, at the terminal")))
        .mut_arg("adversary", offering(PossibleValue::new("theorem2").hide(true)))
}

pub fn run(call: &Call) -> Outcome {
    if call.matches.get_one::<String>("player").is_none_or(|player| player != "human") {
        return jobs::run(call);
    }
    let mut args = call.args();
    args.set("player", None);
    let request = args.read()?;
    // A progress line would overwrite the prompt.
    let report = puyo::duel_by_hand(&request, &Control::new(), |view| ask(view).ok()?)?;
    call.show.all(&mut Answered { request, report })
}

/// Shows the board on standard error and reads a move, or nothing if the person gives up.
fn ask(view: DuelView<'_>) -> io::Result<Option<Move>> {
    let mut screen = anstream::stderr();
    let columns: String = (0..view.width()).map(|x| format!("{} ", x % 10)).collect();
    writeln!(screen, "{}{}", view.to_terminal(), columns.trim_end())?;
    loop {
        write!(screen, "{} (move such as `0 up`, or `q`)> ", view.pieces().join(" then "))?;
        let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(None) };
        match line.parse() {
            _ if matches!(line.trim(), "q" | "quit") => return Ok(None),
            Ok(play) if view.admits(play) => return Ok(Some(play)),
            Ok(play) => writeln!(screen, "`{play}` is off the board")?,
            Err(cause) => writeln!(screen, "{cause}")?,
        }
    }
}
