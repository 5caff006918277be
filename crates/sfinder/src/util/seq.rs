//! Prints queues, and what hold can make of them.

use std::cmp::Ordering;

use itertools::Itertools;
use minolab_clear::Pattern;
use minolab_input::Error;
use minolab_search::{Table, heap_bytes};
use minolab_tetris::Piece;
use regex_lite::Regex;

use crate::flags::{Flag, Flags, MANY};
use crate::hold::{Handling, handlings, source, spellings};
use crate::job::{Job, unfinished};
use crate::sheet::{Sheet, check_rows};

pub const FLAGS: &[&[Flag]] = &[&[
    ("p", "patterns", MANY),
    ("M", "mode", "pass"),
    ("l", "length", "-1"),
    ("d", "distinct", "yes"),
    ("e", "expression", ""),
    ("ne", "not-expression", ""),
    ("n", "num", MANY),
    ("hh", "head-hold", "yes"),
]];

const LONGEST_WITH_HOLD: usize = 20;
/// Queues that are tried, whether or not they are printed.
const MOST_TRIED: u64 = 100_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Pass,
    /// The orders that hold can deal from the pattern.
    Forward,
    /// The queues from which hold can deal the pattern, with `*` for any piece.
    Backward,
    /// The same with each `*` spelled out.
    BackwardPass,
}

/// A test of how many of a piece there are, or with no piece, of how often hold is pressed.
struct Equation(Option<char>, Vec<Ordering>, usize);

pub fn run(job: &mut Job) -> Result<(), Error> {
    let budget = job.start()?;
    let flags = &job.flags;
    let modes = [
        ("pass", Mode::Pass),
        ("forward", Mode::Forward),
        ("backward", Mode::Backward),
        ("backward-pass backward-and-pass", Mode::BackwardPass),
    ];
    let (mode, length) =
        (flags.choice("mode", &modes)?, flags.limit("length")?.filter(|&length| length > 0));
    let (is_distinct, head_is_held) = (flags.yes("distinct")?, flags.yes("head-hold")?);
    let (wanted, unwanted) = (regex(flags, "expression")?, regex(flags, "not-expression")?);
    let equations = equations(flags)?;
    let is_filtered = wanted.is_some() || unwanted.is_some() || !equations.is_empty();
    let passes = |queue: &str, holds: Option<usize>| {
        let holds_true = |Equation(piece, ways, number): &Equation| {
            let count = piece.map(|piece| queue.matches(piece).count()).or(holds);
            count.is_none_or(|count| ways.contains(&count.cmp(number)))
        };
        equations.iter().all(holds_true)
            && wanted.iter().all(|regex| regex.is_match(queue))
            && !unwanted.iter().any(|regex| regex.is_match(queue))
    };
    if !flags.is_given("patterns") {
        return Err(Error::new("give the queues with --patterns"));
    }

    let mut sheet = Sheet::new("", &budget);
    let mut seen = Table::with_heap_keys(&budget, |line: &String| heap_bytes(line.as_bytes()));
    let (mut meter, mut tried) = (budget.meter(), 0);
    let mut offer = |line: Option<String>| {
        tried += 1;
        check_tried(tried)?;
        meter.tick().map_err(unfinished)?;
        let Some(line) = line else { return Ok(()) };
        let is_new = !is_distinct || seen.insert(&line).map_err(unfinished)?;
        if is_new { sheet.add(&line) } else { Ok(()) }
    };
    for text in patterns(flags) {
        let pattern = Pattern::parse(&text).map_err(|error| error.in_value("--patterns"))?;
        let given = pattern.length();
        let (dealt, played) = match mode {
            Mode::Pass => (given, given),
            Mode::Forward => (given, length.map_or(given - 1, |length| length.min(given))),
            Mode::Backward | Mode::BackwardPass => {
                (length.map_or(given + 1, |length| length.max(given)), given)
            }
        };
        if mode != Mode::Pass && dealt > LONGEST_WITH_HOLD {
            return Err(Error::new(format!(
                "{dealt} pieces are past the limit of {LONGEST_WITH_HOLD} with hold"
            )));
        }
        let handlings = if mode == Mode::Pass {
            vec![((0..given).collect(), 0)]
        } else {
            handlings(dealt, played, head_is_held)
        };
        // Counting is quick, so what is sure to pass a limit is refused before it is listed.
        let least_tried = pattern.compile(given)?.total().saturating_mul(handlings.len() as u64);
        check_tried(least_tried)?;
        if !is_filtered {
            let shown = length.unwrap_or(usize::MAX);
            let open =
                if mode == Mode::BackwardPass && shown >= dealt { dealt - played } else { 0 };
            let rows = if is_distinct {
                pattern.compile(played.min(shown).max(1))?.total()
            } else {
                least_tried
            };
            check_rows(rows.saturating_mul(7u64.pow(open as u32)))?;
        }
        let mut handle = |queue: &[Piece], (places, holds): &Handling| {
            let mut result = match mode {
                Mode::Pass | Mode::Forward => {
                    places.iter().map(|&place| Some(queue[place])).collect()
                }
                Mode::Backward | Mode::BackwardPass => source(queue, places, dealt),
            };
            result.truncate(length.unwrap_or(usize::MAX));
            let text: String =
                result.iter().map(|piece| piece.map_or('*', Piece::letter)).collect();
            match passes(&text, (mode != Mode::Pass).then_some(*holds)) {
                true if mode == Mode::BackwardPass => {
                    spellings(&result).try_for_each(|queue| offer(Some(queue.iter().join(""))))
                }
                is_kept => offer(is_kept.then_some(text)),
            }
        };
        let mut handled = Ok(());
        pattern.each_queue(|queue| {
            handled = handlings.iter().try_for_each(|handling| handle(queue, handling));
            handled.is_ok()
        });
        handled?;
    }
    job.say_all(sheet.into_text());
    Ok(())
}

fn check_tried(queues: u64) -> Result<(), Error> {
    match queues {
        ..=MOST_TRIED => Ok(()),
        _ => Err(Error::new(format!("the queues to try are past the limit of {MOST_TRIED}"))),
    }
}

/// Spaces and `;` part patterns, though not a space after a comma.
fn patterns(flags: &Flags) -> Vec<String> {
    let values = flags.values("patterns").join(";").replace(", ", ",");
    values.split([' ', ';']).filter(|text| !text.is_empty()).map(str::to_owned).collect()
}

/// Commas part equations, and so do spaces, unless they stand inside a single one.
fn equations(flags: &Flags) -> Result<Vec<Equation>, Error> {
    let read = |text: &str| match equation(text) {
        Ok(one) => Ok(vec![one]),
        Err(_) => text.split_whitespace().map(equation).collect(),
    };
    let values = flags.values("num");
    values.iter().flat_map(|text| text.split(',')).map(read).flatten_ok().collect()
}

fn regex(flags: &Flags, long: &str) -> Result<Option<Regex>, Error> {
    let text = Some(flags.text(long)).filter(|text| !text.is_empty());
    text.map(Regex::new)
        .transpose()
        .map_err(|error| flags.wrong(long, &format!("that is no regular expression: {error}")))
}

fn equation(text: &str) -> Result<Equation, Error> {
    let compact = text.replace(' ', "").to_uppercase();
    let read = || {
        let signs = ['<', '>', '=', '!'];
        let (left, right) =
            (&compact[..compact.find(signs)?], &compact[compact.rfind(signs)? + 1..]);
        let sign = &compact[left.len()..compact.len() - right.len()];
        if !sign.chars().all(|letter| signs.contains(&letter)) {
            return None;
        }
        let holds = |way: &Ordering| {
            sign.contains(["<", "=", ">"][(*way as i8 + 1) as usize]) != sign.contains('!')
        };
        let ways = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().filter(holds);
        let (name, number, ways) = match left.parse() {
            Ok(number) => (right, number, ways.map(Ordering::reverse).collect()),
            Err(_) => (left, right.parse().ok()?, ways.collect()),
        };
        let piece = if name == "HOLD" {
            None
        } else {
            Some(Piece::from_letter(name.parse().ok()?)?.letter())
        };
        Some(Equation(piece, ways, number))
    };
    read().ok_or_else(|| {
        Error::new(format!("--num is `{text}`, but it must be like `T=2` or `HOLD<=1`"))
    })
}
