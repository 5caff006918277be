//! What the trees of a gadget add up to.

use std::collections::HashSet;

use itertools::Itertools;
use minolab_search::Checked;
use minolab_tetris::Movement;
use minolab_theory::gadget::{Ending, Gadget, Proof, SHOWN_REPEATS, Series, Trial, line_to};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::definition::{Text, counted};
use crate::tetris::Play;
use crate::theory::{CaseTree, Fate, GadgetCertificate};
use crate::{Error, Stop, Verdict};

/// Whether a gadget's claim holds, with the cases that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GadgetReport {
    /// Yes if the claim holds at every size. No if it is refuted, or is vacuous.
    pub verdict: Verdict,
    /// The claim in the file's words.
    pub claim: String,
    /// What the verdict takes for granted.
    pub assumptions: Vec<String>,
    /// For a no on a gadget with blocks, the least number of repeats at which the claim fails.
    pub repeats: Option<usize>,
    /// Plays that break the claim on the board of the last tree. For an unknown, they may do so.
    #[cfg_attr(
        doc,
        doc = "They are not `Checked`: the plain rules list them, and nothing replays them."
    )]
    pub counterexample: Option<Vec<Play>>,
    /// Plays that go on from the counterexample and fill its board. Nothing if the second pass gave
    /// up, and the verdict is then unknown.
    pub completion: Option<Vec<Play>>,
    /// For a no without a counterexample, where the claim demands an outcome that cannot be played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missed: Option<String>,
    /// For a no without either, why the plays show nothing: a board is dead before any play, or it
    /// has allowed outcomes and no play reaches one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<String>,
    /// For a yes, the allowed outcomes that no play reaches, and the sequences that reach none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<String>,
    /// For an unknown, why, and how far the claim is proved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undecided: Option<String>,
    /// For each case with a block that is proved at every size, the sizes that show it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub periods: Vec<Period>,
    /// The limit that ended the work, if one did.
    pub stopped: Option<Stop>,
    /// A tree for each board, sequence and rotation system, with up to 2 repeats. The last is that
    /// of the counterexample, if there is one.
    pub trees: Vec<CaseTree>,
    /// The proof, checked by the plain rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Checked<GadgetCertificate>>,
}

/// How one sequence on one board is proved for every number of repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Period {
    /// The board's name.
    pub name: String,
    /// The pieces played.
    pub sequence: Vec<String>,
    /// The rotation system.
    pub rotation: String,
    /// The most repeats that were played out.
    pub repeats: usize,
    /// Each larger size is proved to behave as that with so many repeats fewer.
    pub period: usize,
}

impl Period {
    fn of(Series { trial, trees, pumping, .. }: &Series) -> Option<Period> {
        pumping.map(|pumping| Period {
            name: trial.case.name.clone(),
            sequence: trial.names(trial.sequence),
            rotation: trial.rotation.to_owned(),
            repeats: trees.len() - 1,
            period: pumping.period,
        })
    }
}

impl GadgetReport {
    /// `is_one_size` marks the cases whose blocks were fixed at one size of many.
    pub(super) fn new(gadget: &Gadget, proof: &Proof, is_one_size: &[bool]) -> GadgetReport {
        let mut report = GadgetReport {
            verdict: Verdict::No,
            claim: gadget.claim.clone(),
            assumptions: assumptions(proof.series[0].trial),
            repeats: None,
            counterexample: None,
            completion: None,
            missed: None,
            vacuous: None,
            unreached: Vec::new(),
            undecided: None,
            periods: proof.series.iter().filter_map(Period::of).collect(),
            stopped: None,
            trees: shown_trees(gadget, proof),
            certificate: None,
        };
        let cases = || proof.series.chunks(gadget.trials_per_case());
        let doubt = match proof.ending {
            Ending::Fails(index) => report.refute(&proof.series[index]),
            Ending::NoPeriod => Some("no period was found within the limits on size".to_owned()),
            Ending::Stopped(stop) => Some(report.stopped.insert(stop).to_string()),
            Ending::Holds => None,
        };
        let why_idle = |of_one_size: bool| {
            let some = || cases().zip(is_one_size).filter(|it| *it.1 == of_one_size).map(|it| it.0);
            let tried = some().filter(|_| proof.ending == Ending::Holds);
            let dead = some().flatten().find_map(dead_from_the_start);
            dead.or_else(|| tried.filter_map(never_arrives).next())
        };
        // A counterexample says more than a vacuous case does. Only a case that shows nothing at any
        // size is vacuous.
        if !matches!(proof.ending, Ending::Fails(_)) {
            report.vacuous = why_idle(false);
        }
        match (doubt, proof.ending) {
            _ if report.vacuous.is_some() => report.repeats = gadget.repeats().then_some(0),
            (Some(doubt), _) => {
                let proved = proof.repeats.checked_sub(1);
                let proved =
                    proved.map(|most| format!("; it holds up to {}", counted(most, "repeat")));
                report.undecided = Some(doubt + &proved.unwrap_or_default());
                report.verdict = Verdict::Unknown;
            }
            (None, Ending::Holds) => {
                let idle = why_idle(true).map(|why| format!("an outcome at this size, as {why}"));
                report.unreached = cases().flat_map(unreached).chain(idle).collect();
                report.verdict = Verdict::Yes;
            }
            (None, _) => report.repeats = gadget.repeats().then_some(proof.repeats),
        }
        report
    }

    /// Takes the failure of a series' last tree, and gives the reason to doubt it, if there is one.
    fn refute(&mut self, Series { trial, trees, .. }: &Series) -> Option<String> {
        let tree = trees.last()?;
        let Some(last) = tree.counterexample() else {
            let (name, sequence) = (&trial.case.name, trial.names(trial.sequence).join(" "));
            let rotation = trial.rotation;
            self.missed =
                Some(format!("under {rotation}, {sequence} reaches no outcome of `{name}`"));
            return None;
        };
        self.counterexample =
            Some(line_to(&tree.branches, Some(last)).into_iter().cloned().collect());
        self.completion.clone_from(&tree.completion);
        let doubt = "the second pass has not settled a board that passes the fill test";
        tree.completion.is_none().then(|| doubt.to_owned())
    }

    pub(super) fn describe(&self, out: &mut Text, lists_dead: bool) -> Result<(), Error> {
        let sizes = if self.periods.is_empty() { "" } else { " for every number of repeats" };
        let refuted = match self.repeats {
            Some(repeats) => format!("refuted at {}", counted(repeats, "repeat")),
            None => "refuted".to_owned(),
        };
        let verdict = match self {
            GadgetReport { undecided: Some(reason), .. } => format!("unknown, as {reason}"),
            GadgetReport { vacuous: Some(reason), .. } => format!("vacuous, as {reason}"),
            GadgetReport { missed: Some(reason), .. } => format!("{refuted}, as {reason}"),
            GadgetReport { counterexample: Some(_), .. } => refuted,
            _ if self.unreached.is_empty() => format!("holds{sizes}"),
            _ => format!("holds{sizes}, but no play reaches {}", self.unreached.join(" or ")),
        };
        let colon = if self.claim.is_empty() { "" } else { ": " };
        writeln!(out, "{verdict}{colon}{}\n", self.claim);
        self.trees
            .iter()
            .zip(1..)
            .for_each(|(tree, number)| tree.describe(out, number, lists_dead));
        for (index, Period { name, sequence, rotation, repeats, period }) in
            self.periods.iter().enumerate()
        {
            let (gap, sequence) = (if index == 0 { "\n" } else { "" }, sequence.join(" "));
            let proof =
                format!("played up to {repeats} repeats, and the rest follow with period {period}");
            writeln!(out, "{gap}{name}, {sequence}, {rotation}: {proof}");
        }
        if let Some(tree) = self.trees.last().filter(|_| self.counterexample.is_some()) {
            let drawing = tree.terminal(tree.branches.len() - 1)?;
            let heading = match self.completion.as_deref() {
                Some([]) => "This board has every `.` filled".to_owned(),
                Some(plays) => {
                    format!("This board can be filled by {}", counted(plays.len(), "further play"))
                }
                None => {
                    "The fill test cannot kill this board. A time limit lets the second pass try for longer"
                        .to_owned()
                }
            };
            write!(out, "\n{heading}:\n{drawing}");
        }
        writeln!(out, "\nThis assumes that");
        out.lines(self.assumptions.iter().map(|assumption| format!("- {assumption}")));
        Ok(())
    }
}

/// By board, then by repeats, so that the rotation systems of one picture stand together.
fn shown_trees(gadget: &Gadget, proof: &Proof) -> Vec<CaseTree> {
    let mut trees = Vec::new();
    for (case, repeats) in
        itertools::iproduct!(proof.series.chunks(gadget.trials_per_case()), 0..=SHOWN_REPEATS)
    {
        // Threads may have begun a size at which another case failed first.
        let is_shown = repeats == 0 || repeats < proof.repeats || proof.ending == Ending::Holds;
        for series in case.iter().filter(|_| is_shown) {
            let tree = series.trees.get(repeats).filter(|tree| !tree.fails());
            trees.extend(tree.map(|tree| CaseTree::new(series.trial, repeats, tree)));
        }
    }
    if let Ending::Fails(index) = proof.ending {
        let series = &proof.series[index];
        trees.push(CaseTree::new(series.trial, proof.repeats, &series.trees[proof.repeats]));
    }
    trees
}

fn dead_from_the_start(series: &Series) -> Option<String> {
    let Trial { rotation, case, .. } = series.trial;
    let is_dead = series.is_settled() && series.trees.iter().all(|tree| tree.is_vacuous);
    is_dead.then(|| format!("under {rotation}, `{}` is dead before any play", case.name))
}

/// The indices of the allowed outcomes that its plays reach.
fn outcomes(series: &Series) -> impl Iterator<Item = usize> {
    series.trees.iter().flat_map(|tree| &tree.branches).filter_map(|branch| match branch.fate {
        Fate::Allowed(outcome) => Some(outcome),
        _ => None,
    })
}

/// Why a case with allowed outcomes shows nothing, if under some rotation system no play reaches one.
fn never_arrives(case: &[Series]) -> Option<String> {
    let arrives = |rotation: &str| {
        case.iter()
            .any(|series| series.trial.rotation == rotation && outcomes(series).next().is_some())
    };
    let mut trials = case.iter().map(|series| series.trial);
    let Trial { rotation, case, .. } =
        trials.find(|trial| !trial.case.allowed.is_empty() && !arrives(trial.rotation))?;
    Some(format!("under {rotation}, no play on `{}` reaches an `allow` board alive", case.name))
}

/// The allowed outcomes of a case that no play reaches, and its sequences that reach none.
fn unreached(case: &[Series]) -> Vec<String> {
    let (name, allowed) = (&case[0].trial.case.name, case[0].trial.case.allowed.len());
    let reached: HashSet<usize> = case.iter().flat_map(outcomes).collect();
    let missed = (0..allowed).filter(|outcome| !reached.contains(outcome));
    let missed = missed.map(|outcome| format!("outcome {} of `{name}`", outcome + 1));
    let written = case.iter().filter(|series| series.trial.is_written && allowed > 0);
    let lost = written.filter(|series| outcomes(series).next().is_none()).map(
        |Series { trial, .. }| {
            let sequence = trial.names(trial.sequence).join(" ");
            format!("an outcome of `{name}` with {sequence} under {}", trial.rotation)
        },
    );
    missed.chain(lost).collect()
}

fn assumptions(trial: Trial) -> Vec<String> {
    let Trial { gadget, case, .. } = trial;
    let lockout = match case.headroom {
        0 => "until then, a piece that locks with a cell above the top row loses",
        _ => "until then, a piece that locks wholly above the top row loses",
    };
    let movement = match gadget.movement {
        Movement::Hard => "pieces enter only from above, in any orientation, and drop straight",
        _ => "pieces enter only from above, in any orientation, and shift, drop and turn freely",
    };
    let played = match gadget.repeats() {
        true => {
            "each piece of the sequence is played in the fragment, and all blocks stand equally often"
        }
        false => {
            "each piece of the sequence is played in the fragment, and only the boards drawn are checked"
        }
    };
    let later = match &trial.names(&gadget.later)[..] {
        [] => "no piece follows the sequence".to_owned(),
        later => format!("only {} follow the sequence, any number of each", later.iter().join(" ")),
    };
    let hold = "the hold box is empty or has one of those, and each order that it allows is a case";
    let clears = "no row clears until the sequence is over and every `.` is filled";
    let hold = (!gadget.swapped.is_empty()).then_some(hold);
    [clears, lockout, movement, played, &later].into_iter().chain(hold).map(str::to_owned).collect()
}
