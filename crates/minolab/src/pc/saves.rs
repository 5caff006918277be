use std::cmp::Reverse;

use itertools::Itertools;
use minolab_clear::SORTED;
use minolab_clear::last_bag::LastBags;
use minolab_clear::path::solutions;
use minolab_clear::saves::{Saves, Wish, meeting};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::solution::union;
use super::text::{least_rate, rate_row, write_rate, write_setting};
use super::{Problem, Setting};
use crate::definition::{Job, Row, Status, Text, Usage};
use crate::options::request;
use crate::{Control, Error, Stop};

/// Asks which pieces can be kept for the next perfect clear.
#[request]
#[derive(PartialEq, Eq)]
pub struct SavesRequest {
    /// The board and the queues.
    #[option(flatten)]
    pub problem: Problem,
    /// Conditions on a queue's saves: `LS` (one has both), `!T` (none has T), `^S` (one lacks S) or
    /// `/regex/`, joined by `&&` and `||`.
    #[option(default, flag = "wish", short = 'w', value = "WISH")]
    pub wishes: Vec<String>,
    /// How the queues are dealt, as a pattern such as `*,*p4`, or `none` to save only the piece in
    /// hand. By default the pattern or the queues must show it.
    #[option(value = "PATTERN")]
    pub bag: Option<String>,
}

impl SavesRequest {
    /// A request for the rate of every save.
    pub fn new(problem: Problem) -> SavesRequest {
        SavesRequest::with(problem)
    }
}

/// The queues that allow something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveRate {
    /// Pieces, or a wish.
    pub save: String,
    /// The queues that have a perfect clear with it.
    pub count: u64,
}

/// The bag from which a queue's last pieces are drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LastBag {
    /// What it holds before the first of them is drawn. Nothing if the bag was given as `none`.
    pub pieces: String,
    /// The place of that first one in the queue, from 1.
    pub first: usize,
}

/// The queues by their saves, and the bags that those come from.
pub(super) fn saves_of<'a>(
    Prepared { problem, pattern, queues, .. }: &Prepared,
    bag: Option<&str>,
    budget: &'a Budget,
) -> Result<(Saves<'a>, Vec<LastBag>), Error> {
    if problem.or_fewer {
        return Err(
            Error::new("saves need one number of lines; ask for each by itself").about("or_fewer")
        );
    }
    let last = LastBags::of(pattern, queues, bag).map_err(|error| error.about("bag"))?;
    let bags = last
        .bags
        .iter()
        .map(|last| LastBag { pieces: last.bag.to_string(), first: last.first + 1 });
    Ok((Saves::new(&last, queues, budget).map_err(|error| error.about("bag"))?, bags.collect()))
}

pub(super) fn write_bags(out: &mut Text, bags: &[LastBag]) {
    const MOST_NAMED: usize = 7;
    let name = |bag: &LastBag| format!("{} from piece {} on", bag.pieces, bag.first);
    let named = bags.iter().take(MOST_NAMED).map(name).join(", or ");
    let more = if bags.len() > MOST_NAMED { ", and so on" } else { "" };
    match bags {
        [] => {}
        [only] if only.pieces.is_empty() => writeln!(out, "Nothing is left in the bag."),
        _ => writeln!(out, "The last bag is {named}{more}; --bag gives another."),
    }
}

/// What can be saved. A save is the piece not played, with the undrawn rest of the last bag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SavesReport {
    /// Queues with a perfect clear.
    pub success: u64,
    /// Distinct queues. They are cut to the pieces that can matter, if that leaves them equally likely.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// Each wish of the request. Empty unless `complete`, since `!` could overcount.
    pub wishes: Vec<SaveRate>,
    /// Each single piece, as part of any save.
    pub kept: Vec<SaveRate>,
    /// Each whole save, the likeliest first.
    pub saves: Vec<SaveRate>,
    /// The bag that the last piece was taken to come from, or each of them.
    #[serde(default)]
    pub bags: Vec<LastBag>,
    /// The problem as it was understood.
    #[serde(flatten)]
    pub setting: Setting,
}

pub(super) fn wish_of(text: &str, key: &'static str) -> Result<Wish, Error> {
    Ok(Wish::parse(text).map_err(|error| error.in_value("the wish for saves").about(key))?)
}

/// Finds the chance of each save.
pub fn saves(request: &SavesRequest, control: &Control) -> Result<SavesReport, Error> {
    let budget = Budget::for_listing(control);
    let prepared = request.problem.prepare(&budget)?;
    let Prepared { problem, queues, .. } = &prepared;
    let wishes: Vec<Wish> =
        request.wishes.iter().map(|text| wish_of(text, "wishes")).try_collect()?;
    problem.check_listable()?;
    let (groups, bags) = saves_of(&prepared, request.bag.as_deref(), &budget)?;
    let found = solutions(problem, queues, &budget).0;
    let by_save = groups.by_save(&found);
    let rate = |(text, wish): (&String, _)| {
        let count = budget.check().and_then(|()| meeting(wish, &by_save, &budget)).ok()?;
        Some(SaveRate { save: text.clone(), count })
    };
    let wishes = request.wishes.iter().zip(&wishes).map_while(rate).collect();
    let stopped = budget.stopped();
    let kept = SORTED.map(|piece| {
        let sets = by_save.iter().filter(|(save, _)| save.count(piece) > 0).map(|(_, set)| set);
        SaveRate { save: piece.to_string(), count: union(sets).count() }
    });
    let saves =
        by_save.iter().map(|(save, set)| SaveRate { save: save.to_string(), count: set.count() });
    let success = union(found.iter().map(|solution| &solution.cover)).count();
    Ok(SavesReport {
        success,
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        wishes,
        kept: kept.into(),
        saves: saves.sorted_by_key(|rate| Reverse(rate.count)).collect(),
        bags,
        setting: prepared.setting(success, stopped, &budget),
    })
}

impl Job for SavesRequest {
    const NAME: &str = "pc saves";
    const USAGES: &[Usage] = &[Usage {
        about: "Find which pieces can be kept for the next perfect clear, and how often.",
        example: "\
Example:
  minolab pc saves --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --wish T --wish 'LJ||!S'",
        python: "pc.saves(board)",
        doctest: r#"
>>> saves("v115@9gE8EeF8DeG8CeF8NeAgH", patterns="I,*p4", wishes="T").wishes
[{'save': 'T', 'count': ...}]"#,
        ..Usage::SEARCH
    }];
    const TABLE: Option<&str> = Some("saves");
    type Report = SavesReport;

    fn run(&self, control: &Control) -> Result<SavesReport, Error> {
        saves(self, control)
    }

    fn warnings(&self, report: &SavesReport) -> Vec<String> {
        report.setting.warnings.clone()
    }

    fn status(&self, report: &SavesReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &SavesReport, out: &mut Text) -> Result<(), Error> {
        write_rate(out, "success", report.success, report.total, report.stopped);
        write_setting(out, &report.setting, &self.problem.rules);
        write_bags(out, &report.bags);
        let mut table = |title: &str, rates: &[SaveRate]| {
            writeln!(out, "\n{title}:");
            let width = rates.iter().map(|rate| rate.save.len()).max().unwrap_or(0);
            for SaveRate { save, count } in rates {
                let save = if save.is_empty() { "nothing" } else { save };
                writeln!(
                    out,
                    "  {save:width$}  {}",
                    least_rate(*count, report.total, report.stopped)
                );
            }
        };
        if self.wishes.is_empty() {
            table("Keeping a piece", &report.kept);
            table("Whole saves", &report.saves);
        } else if report.complete {
            table("Wishes", &report.wishes);
        } else {
            writeln!(out, "\nWishes: unknown until the search is complete");
        }
        Ok(())
    }

    fn row(&self, report: &SavesReport) -> Row {
        let rates = if self.wishes.is_empty() { &report.kept } else { &report.wishes };
        let row = rate_row(report.success, report.total, &report.setting);
        rates.iter().fold(row, |row, rate| row.with(&format!("save {}", rate.save), rate.count))
    }
}
