//! The fumens in what another command printed, so that commands chain.

use itertools::Itertools;
use minolab_input::{lines, without_bom};
use minolab_tetris::fumen::{EDITOR, is_fumen};
use serde::Deserialize;
use serde_json::Value;

use crate::options::{Args, Source};

/// Begins the line of a report whose fumen repeats all the others.
pub(crate) const ALL_IN_ONE: &str = "All in one fumen: ";

/// The keys under which reports keep their fumens.
#[derive(Deserialize)]
struct Report {
    #[serde(default)]
    boards: Vec<Report>,
    #[serde(default, alias = "setups", alias = "spins", alias = "plays")]
    solutions: Vec<Drawn>,
    /// The tied sets of minimals, of which only the one shown is meant.
    #[serde(default)]
    sets: Vec<Vec<usize>>,
    #[serde(default)]
    shown: usize,
    #[serde(default)]
    fumens: Vec<String>,
}

#[derive(Deserialize)]
struct Drawn {
    fumen: String,
}

impl Report {
    fn into_fumens(self) -> Vec<String> {
        let set = self.sets.get(self.shown);
        let drawn = self.solutions.into_iter().enumerate();
        let drawn = drawn.filter(|(index, _)| set.is_none_or(|set| set.contains(index)));
        let drawn = drawn.map(|(_, drawn)| drawn.fumen);
        self.boards
            .into_iter()
            .flat_map(Report::into_fumens)
            .chain(drawn)
            .chain(self.fumens)
            .collect()
    }
}

/// Whether a line is one of a report's list, as in `  2. 45.00% (378/840)  ILJO  https://…`.
fn is_numbered(line: &str) -> bool {
    let is_number = |(number, _): (&str, _)| number.trim_start().parse::<usize>().is_ok();
    line.split_once(". ").is_some_and(is_number) && line.contains(EDITOR)
}

/// The fumens that a report's text lists, each on the line that it had.
fn in_text(text: &str, warn: impl Fn(String)) -> Option<String> {
    let rows = || lines(text).map(|line| line.text.trim());
    let first = rows().find(|row| !row.is_empty())?;
    let is_heading = |row: &str| row.starts_with("Board ") || row.starts_with(ALL_IN_ONE);
    let is_list = first.starts_with('#') || (is_fumen(first) && !is_heading(first));
    if is_list || !rows().any(is_numbered) {
        return None;
    }
    let hidden = |row: &str| row.strip_prefix("and ")?.split_once(" more;")?.0.parse::<u64>().ok();
    if let hidden @ 1.. = rows().filter_map(hidden).fold(0, u64::saturating_add) {
        warn(format!("the report leaves out {hidden} more; a larger --show or --json lists them"));
    }
    let listed = rows().map(|row| if is_heading(row) { "" } else { row });
    Some(
        listed.map(|row| row.split(' ').find(|word| is_fumen(word)).unwrap_or_default()).join("\n"),
    )
}

/// The fumens of a report that lists drawings, if the value is one.
pub(super) fn in_value(report: Value) -> Option<Vec<String>> {
    let lists = ["solutions", "setups", "spins", "plays"].iter().any(|key| report[key].is_array());
    Some(Report::deserialize(report).ok().filter(|_| lists)?.into_fumens())
}

fn in_json(text: &str) -> Option<String> {
    let fumens = serde_json::from_str::<Report>(without_bom(text)).ok()?.into_fumens();
    (!fumens.is_empty()).then(|| fumens.join("\n"))
}

/// A report, as text or as JSON, as a fumen on each line. Nothing for any other text.
pub(super) fn in_report(text: &str, warn: impl Fn(String)) -> Option<String> {
    in_json(text).or_else(|| in_text(text, warn))
}

/// The fumens of a report, or else the text as it is.
pub(crate) fn unwrap_report(source: Source, args: &Args) -> Source {
    match in_report(&source.text, |warning| args.warn(warning)) {
        Some(fumens) => Source { text: fumens.into(), ..source },
        None => source,
    }
}
