use std::cmp::Reverse;

use itertools::Itertools;
use minolab_clear::path::solutions;
use minolab_clear::saves::{BySave, Wish, by_priority, queues_meeting};
use minolab_clear::{Bag, QueueSet, Queues, SORTED};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::solution::union;
use super::text::{least_rate, rate_row, write_queues, write_rate, write_setting};
use super::wishes::{Dealing, write_bags};
use super::{LastBag, Leftover, Presets, Problem, SaveMinimals, Setting};
use crate::definition::{Job, Row, Status, Text, Usage, counted};
use crate::fumen::link;
use crate::options::{Options, request};
use crate::{Control, Error, Stop};

/// Asks which pieces can be kept for the next perfect clear.
#[request]
#[derive(PartialEq, Eq)]
pub struct SavesRequest {
    /// The board and the queues.
    #[option(flatten, without = ["spins"])]
    pub problem: Problem,
    /// Conditions on a queue's saves: `LS` (one has both), `!T` (none has T), `^S` (one lacks S) or
    /// `/regex/`, joined by `&&` and `||`. `#` begins a label, and a comma the next wish.
    #[option(default, flag = "wish", short = 'w', value = "WISH")]
    pub wishes: Vec<String>,
    /// Wishes that are kept under names.
    #[option(flatten, default)]
    pub presets: Presets,
    /// Count each queue only for the first wish that it meets.
    #[option(alias = "best-save")]
    pub priority: bool,
    /// How many queues that fail each wish to list.
    #[option(default)]
    pub failures: usize,
    /// Leave the queues that have no perfect clear out of the failures, and out of the text's rates.
    pub over_solves: bool,
    /// Also find the fewest solutions for each wish, or else for each piece and each whole save.
    pub minimals: bool,
    /// How the queues are dealt, as a pattern such as `*,*p4`, or `none` to save only the piece in
    /// hand. By default the pattern or the queues must show it.
    #[option(value = "PATTERN")]
    pub bag: Option<String>,
    /// How the clear began, in place of `bag`.
    #[option(flatten, default)]
    pub leftover: Leftover,
}

impl SavesRequest {
    /// A request for the rate of every save.
    pub fn new(problem: Problem) -> SavesRequest {
        SavesRequest::with(problem)
    }

    fn has_wishes(&self) -> bool {
        !(self.wishes.is_empty() && self.presets.keys.is_empty())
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
    /// The wish's label, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// If they were asked for, the first queues that fail the wish, in the order T I L J S Z O.
    /// With `priority`, they fail the wishes before it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failures: Option<Vec<String>>,
    /// The fewest solutions for it, if they were asked for and no limit came first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minimals: Option<SaveMinimals>,
}

impl SaveRate {
    fn new(save: String, count: u64) -> SaveRate {
        SaveRate { save, count, label: None, failures: None, minimals: None }
    }

    pub(super) fn of(wish: &Wish, count: u64) -> SaveRate {
        SaveRate { label: wish.label.clone(), ..SaveRate::new(wish.text.clone(), count) }
    }

    /// What to call it, on one line.
    pub(super) fn name(&self) -> String {
        match self.label.as_ref().unwrap_or(&self.save) {
            name if name.is_empty() => "nothing".to_owned(),
            name => name.replace(char::is_control, " "),
        }
    }
}

/// Each single piece, as part of any save.
pub(super) fn kept_rates(by_save: &BySave) -> Vec<SaveRate> {
    let rate = |piece| {
        let sets = by_save.iter().filter(|(save, _)| save.count(piece) > 0).map(|(_, set)| set);
        SaveRate::new(piece.to_string(), union(sets).count())
    };
    SORTED.map(rate).into()
}

fn likeliest_first(by_save: &BySave) -> impl Iterator<Item = (&Bag, &QueueSet)> {
    by_save.iter().sorted_by_cached_key(|(_, set)| Reverse(set.count()))
}

/// Each whole save, the likeliest first.
pub(super) fn whole_rates(by_save: &BySave) -> Vec<SaveRate> {
    likeliest_first(by_save)
        .map(|(save, set)| SaveRate::new(save.to_string(), set.count()))
        .collect()
}

/// Rates under a title, each with its fewest solutions if it has them.
pub(super) fn write_rates(
    out: &mut Text,
    title: &str,
    rates: &[SaveRate],
    total: u64,
    stopped: Option<Stop>,
) {
    writeln!(out, "\n{title}:");
    let width = rates.iter().map(|rate| rate.name().chars().count()).max().unwrap_or(0);
    for rate in rates {
        let (name, share) = (rate.name(), least_rate(rate.count, total, stopped));
        write!(out, "  {name}{}  {share}", " ".repeat(width - name.chars().count()));
        if let Some(SaveMinimals { count, optimal, success, fumen: Some(fumen), .. }) =
            &rate.minimals
        {
            let proof = if *optimal { "" } else { " so far" };
            let queues = counted(success, "queue");
            let part =
                if *success == rate.count { String::new() } else { format!(" for {queues}") };
            write!(out, "  {}{proof}{part}  {}", counted(count, "solution"), link(fumen));
        }
        writeln!(out);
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
    /// Each wish of the request. Empty if some solutions were not found, since `!` could overcount.
    pub wishes: Vec<SaveRate>,
    /// The queues that meet at least one of `wishes`.
    #[serde(default)]
    pub any_wish: u64,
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

impl SavesRequest {
    /// The rate of each wish, and the queues that meet any. `pool` holds the queues that may fail.
    fn rate_wishes(
        &self,
        wishes: &[Wish],
        by_save: &BySave,
        (queues, pool): (&Queues, &QueueSet),
        budget: &Budget,
    ) -> Result<(Vec<SaveRate>, u64), Stop> {
        let (mut rates, mut any, mut lease) = (Vec::new(), QueueSet::default(), budget.lease());
        let mut listed = 0;
        for wish in wishes {
            budget.check()?;
            let met = queues_meeting(wish, by_save, budget)?;
            let count = if self.priority { met.clone().without(&any) } else { met.clone() }.count();
            any.add(&met);
            let mut rate = SaveRate::of(wish, count);
            if self.failures > 0 {
                let failed = pool.clone().without(if self.priority { &any } else { &met });
                listed += self.failures.min(failed.count() as usize);
                lease.resize(listed * (2 * size_of::<String>() + queues.length()))?;
                let first = queues.list(&failed).take(self.failures);
                rate.failures = Some(first.map(|queue| queue.iter().join("")).collect());
            }
            rates.push(rate);
        }
        Ok((rates, any.count()))
    }
}

/// Finds the chance of each save.
pub fn saves(request: &SavesRequest, control: &Control) -> Result<SavesReport, Error> {
    request.check_ranges()?;
    let budget = Budget::for_listing(control);
    let prepared = request.problem.prepare(&budget)?;
    let Prepared { problem, queues, .. } = &prepared;
    let wishes = request.presets.wishes(&request.wishes, "wishes")?;
    let needs = [("priority", request.priority), ("failures", request.failures > 0)];
    if let Some((key, _)) = needs.into_iter().find(|&(_, is_given)| is_given && wishes.is_empty()) {
        return Err(Error::new(format!("`{key}` goes with a wish")).about(key));
    }
    problem.check_listable()?;
    let dealing = Dealing { bag: request.bag.as_deref(), leftover: &request.leftover };
    let (groups, bags) = dealing.saves(&prepared, &budget)?;
    let found = solutions(problem, queues, &budget).0;
    let by_save = groups.by_save(&found);
    let solved = union(found.iter().map(|solution| &solution.cover));
    let success = solved.count();
    let can_fail = request.failures > 0 && !request.over_solves && budget.stopped().is_none();
    let pool = if can_fail { queues.all() } else { solved };
    let (mut rates, any_wish) =
        request.rate_wishes(&wishes, &by_save, (queues, &pool), &budget).unwrap_or_default();
    let (mut kept, mut whole) = (kept_rates(&by_save), whole_rates(&by_save));
    if request.minimals {
        let alone = |wish: &Wish| by_priority(std::slice::from_ref(wish), &by_save).remove(0);
        let solve = |(rate, wanted): (&mut SaveRate, BySave)| {
            rate.minimals = SaveMinimals::of(&prepared, &found, &groups, &wanted, &budget);
        };
        if wishes.is_empty() {
            let pieces = SORTED.iter().map(|&piece| alone(&Wish::keeping(Bag::EMPTY.with(piece))));
            let saves = likeliest_first(&by_save).map(|(&save, set)| [(save, set.clone())].into());
            kept.iter_mut().zip(pieces).chain(whole.iter_mut().zip(saves)).for_each(solve);
        } else if request.priority {
            rates.iter_mut().zip(by_priority(&wishes, &by_save)).for_each(solve);
        } else {
            rates.iter_mut().zip(wishes.iter().map(alone)).for_each(solve);
        }
    }
    let stopped = budget.stopped();
    Ok(SavesReport {
        success,
        total: queues.total(),
        complete: stopped.is_none(),
        stopped,
        wishes: rates,
        any_wish,
        kept,
        saves: whole,
        bags,
        setting: prepared.setting(success, stopped, &budget),
    })
}

impl Job for SavesRequest {
    const NAME: &str = "pc saves";
    const USAGES: &[Usage] = &[Usage {
        about: "Find which pieces can be kept for the next perfect clear, and how often.",
        example: "\
Examples:
  minolab pc saves --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --wish T --wish 'LJ||!S'
  minolab pc saves --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --wish 'T#keep T,O' --priority --failures 20
  minolab pc saves --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4' --pc-number 1 --minimals",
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
        let total = if self.over_solves { report.success } else { report.total };
        // A rate among some of the solves is no bound on the rate among all.
        let stopped = report.stopped.filter(|_| !self.over_solves);
        if self.over_solves {
            let found = if report.complete { "" } else { " that was found" };
            writeln!(out, "The rates below are out of the queues with a perfect clear{found}.");
        }
        if !self.has_wishes() {
            write_rates(out, "Keeping a piece", &report.kept, total, stopped);
            write_rates(out, "Whole saves", &report.saves, total, stopped);
            return Ok(());
        }
        if report.wishes.is_empty() {
            writeln!(out, "\nWishes: unknown until the search is complete");
            return Ok(());
        }
        let title = if self.priority { "Wishes, in order of priority" } else { "Wishes" };
        write_rates(out, title, &report.wishes, total, None);
        if report.wishes.len() > 1 {
            write_rate(out, "any wish", report.any_wish, total, None);
        }
        let mut write_failures = |title: &str, rate: &SaveRate, met: u64| {
            write_queues(out, title, rate.failures.as_deref().unwrap_or_default(), total - met);
        };
        match &report.wishes[..] {
            [_, .., last] if self.priority => {
                write_failures("Queues that meet no wish", last, report.any_wish)
            }
            rates => rates.iter().for_each(|rate| {
                write_failures(&format!("Queues that fail {}", rate.name()), rate, rate.count)
            }),
        }
        Ok(())
    }

    fn row(&self, report: &SavesReport) -> Row {
        let rates = if self.has_wishes() { &report.wishes } else { &report.kept };
        let row = rate_row(report.success, report.total, &report.setting);
        rates.iter().fold(row, |row, rate| {
            let row = row.with(&format!("save {}", rate.save), rate.count);
            match &rate.minimals {
                Some(minimals) => row.with(&format!("minimals {}", rate.save), minimals.count),
                None => row,
            }
        })
    }
}
