use std::collections::HashSet;

use itertools::Itertools;
use minolab_scene::Canvas;
use minolab_search::Budget;
use minolab_theory::gadget::{Case, Tree, line_to, read_gadget};
use minolab_theory::picture::case_tree;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CaseTree;
use crate::Picture;
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{Reader, TEXT_FILE, Takes, request};
use crate::tetris::ROTATION;
use crate::tetris::{Play, Rotation};
use crate::{Control, Error, Stop, Verdict};

/// A gadget's picture takes no further tree once it has this many panels.
const MOST_PANELS: usize = 600;

const ROTATIONS: Reader<Vec<Rotation>> = Reader {
    takes: Takes::Input("Texts"),
    ..ROTATION.reading(|arg| arg.several().into_iter().map(ROTATION.read).collect())
};

/// Asks whether a gadget's claim holds.
#[request]
#[derive(PartialEq, Eq)]
pub struct GadgetRequest {
    /// The gadget.
    #[option(read = TEXT_FILE, positional)]
    pub gadget: String,
    /// Rotation systems to use instead of the gadget's own.
    #[option(default, read = ROTATIONS, flag = "rotation", alias = "kicks", commas)]
    pub rotations: Vec<Rotation>,
    /// List every placement.
    tree: bool,
}

impl GadgetRequest {
    /// A request to check a gadget file as it stands.
    pub fn new(gadget: impl Into<String>) -> GadgetRequest {
        GadgetRequest::with(gadget.into())
    }
}

/// Whether a gadget's claim holds, with the cases that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GadgetReport {
    /// Yes if the claim holds. No if it has a counterexample, or is vacuous.
    pub verdict: Verdict,
    /// The claim in the file's words.
    pub claim: String,
    /// What the verdict takes for granted.
    pub assumptions: Vec<String>,
    /// For a no, plays that break the claim on the board of the last tree.
    #[cfg_attr(
        doc,
        doc = "They are not `Checked`: the plain rules list them, and nothing replays them."
    )]
    pub counterexample: Option<Vec<Play>>,
    /// For a no without a counterexample, why the plays show nothing: a board is dead before any
    /// play, or it has allowed outcomes and no play reaches one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<String>,
    /// For a yes, the allowed outcomes that no play reaches, and the sequences that reach none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<String>,
    /// The limit that ended the work, if one did.
    pub stopped: Option<Stop>,
    /// A tree for each board, sequence and rotation system, as far as the first counterexample.
    pub trees: Vec<CaseTree>,
}

/// Tries every placement of the gadget's pieces, and drops those that the fill test proves dead.
pub fn gadget(request: &GadgetRequest, control: &Control) -> Result<GadgetReport, Error> {
    let budget = Budget::new(control);
    let gadget =
        read_gadget(&request.gadget, &request.rotations).map_err(|error| error.about("gadget"))?;
    let name = |&piece| gadget.rotations[0].1[piece].name().to_owned();
    let mut report = GadgetReport {
        verdict: Verdict::Yes,
        claim: gadget.claim.clone(),
        assumptions: assumptions(&gadget.later.iter().map(name).collect_vec()),
        counterexample: None,
        vacuous: None,
        unreached: Vec::new(),
        stopped: None,
        trees: Vec::new(),
    };
    let checks = itertools::iproduct!(&gadget.cases, &gadget.sequences, &gadget.rotations);
    budget.begin("trying every placement", checks.size_hint().0 as u64);
    let mut kept = budget.lease();
    for (case, sequence, (rotation, pieces)) in checks {
        let Tree { branches, lockouts, is_vacuous, stop } =
            Tree::grow(&gadget, case, pieces, sequence, &budget, &mut kept);
        budget.advance(1);
        let last = branches.iter().position(|branch| branch.fate.is_counterexample());
        report.counterexample =
            last.map(|_| line_to(&branches, last).into_iter().cloned().collect());
        report.stopped = stop;
        let sky = vec![".".repeat(case.board.width()); case.height - case.board.stack()];
        report.trees.push(CaseTree {
            name: case.name.clone(),
            board: [sky, case.board.row_texts()].concat(),
            sequence: sequence.iter().map(name).collect(),
            rotation: rotation.clone(),
            vacuous: is_vacuous,
            lockouts,
            branches,
        });
        if last.is_some() || stop.is_some() {
            break;
        }
    }
    let each = gadget.sequences.len() * gadget.rotations.len();
    let cases = || gadget.cases.iter().zip(report.trees.chunks(each));
    // A counterexample says more than a vacuous case does.
    if report.counterexample.is_none() {
        let dead = report.trees.iter().find(|tree| tree.vacuous);
        let dead = dead.map(|tree| {
            format!("under {}, `{}` is dead before any play", tree.rotation, tree.name)
        });
        let tried = cases().filter(|_| report.stopped.is_none());
        report.vacuous =
            dead.or_else(|| tried.filter_map(|(case, trees)| never_arrives(case, trees)).next());
    }
    if report.counterexample.is_some() || report.vacuous.is_some() {
        report.verdict = Verdict::No;
    } else if report.stopped.is_some() {
        report.verdict = Verdict::Unknown;
    } else {
        report.unreached = cases().flat_map(|(case, trees)| unreached(case, trees)).collect();
    }
    Ok(report)
}

/// Why a case with allowed outcomes shows nothing, if under some rotation system no play reaches one.
fn never_arrives(case: &Case, trees: &[CaseTree]) -> Option<String> {
    let arrives = |rotation: &String| {
        trees.iter().any(|tree| tree.rotation == *rotation && tree.outcomes().next().is_some())
    };
    let rotation = trees.iter().map(|tree| &tree.rotation).find(|rotation| !arrives(rotation));
    let (rotation, name) = (rotation.filter(|_| !case.allowed.is_empty())?, &case.name);
    Some(format!("under {rotation}, no play on `{name}` reaches an `allow` board alive"))
}

/// The allowed outcomes of a case that no play reaches, and its sequences that reach none.
fn unreached(case: &Case, trees: &[CaseTree]) -> Vec<String> {
    let reached: HashSet<usize> = trees.iter().flat_map(CaseTree::outcomes).collect();
    let missed = (0..case.allowed.len()).filter(|outcome| !reached.contains(outcome));
    let outcomes = missed.map(|outcome| format!("outcome {} of `{}`", outcome + 1, case.name));
    let lost =
        trees.iter().filter(|tree| !case.allowed.is_empty() && tree.outcomes().next().is_none());
    let sequences = lost.map(|CaseTree { name, sequence, rotation, .. }| {
        format!("an outcome of `{name}` with {} under {rotation}", sequence.join(" "))
    });
    outcomes.chain(sequences).collect()
}

fn assumptions(later: &[String]) -> Vec<String> {
    let later = match later {
        [] => "no piece follows the sequence".to_owned(),
        _ => format!("only {} follow the sequence, any number of each", later.join(" ")),
    };
    let fixed = [
        "no row clears until the sequence is over and every `.` is filled",
        "until then, a piece that locks with a cell above the top row loses",
        "pieces enter only from above, in any orientation, and shift, drop and turn freely",
        "each piece of the sequence is played in the fragment, and only the boards drawn are checked",
    ];
    fixed.into_iter().map(str::to_owned).chain([later]).collect()
}

impl GadgetReport {
    /// The case trees, or only the one with the counterexample. A cross marks a cell that no piece
    /// can get to, and dots mark cells that cannot all be covered.
    pub fn picture(&self) -> Result<Picture, Error> {
        let first = if self.counterexample.is_some() { self.trees.len().max(1) - 1 } else { 0 };
        let is_alike = |a: &CaseTree, b: &CaseTree| {
            (&a.board, &a.sequence, &a.branches) == (&b.board, &b.sequence, &b.branches)
        };
        let (mut drawings, mut room) = (Vec::new(), MOST_PANELS);
        for alike in self.trees[first..].chunk_by(is_alike) {
            if room == 0 {
                drawings.push(Canvas::new(0.0, 0.0).captioned("further cases are left out"));
                break;
            }
            let tree = &alike[0];
            let rotations = alike.iter().map(|tree| &tree.rotation).join(" and ");
            let title = format!("{}: {}, under {rotations}", tree.name, tree.sequence.join(" "));
            let branches = &tree.branches[..tree.branches.len().min(MOST_PANELS)];
            room = room.saturating_sub(branches.len().max(1));
            drawings.push(case_tree(&tree.start()?, tree.board.len(), branches, &title));
        }
        let caption = match self.verdict {
            Verdict::Yes => self.claim.clone(),
            Verdict::No if let Some(why) = &self.vacuous => {
                format!("vacuous, as {why}: {}", self.claim)
            }
            Verdict::No => format!("refuted: {}", self.claim),
            Verdict::Unknown => format!("unknown: {}", self.claim),
        };
        let page = Canvas::gallery(drawings, 1, 28.0).captioned(&caption);
        Ok(Picture::new(page.padded(14.0), None))
    }
}

impl Job for GadgetRequest {
    const NAME: &str = "tetris gadget";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Prove a claim about a fragment of a board, by trying every play.

The verdict is no if the claim is refuted, or if it is vacuous.",
        example: "\
The exit status is 1 for a no.

Example:
  minolab tetris gadget examples/gadgets/claim-4.13.gadget --render cases.png

A gadget file, which claims that an O must go to the bottom of a well:
  play: O
  later: O
  board:
  #..#
  #..#
  allow:
  #OO#
  #OO#",
        python: "tetris.gadget(gadget)",
        doctest: r#"
>>> gadget("examples/gadgets/claim-5.11.gadget").verdict
'yes'"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    const TABLE: Option<&str> = Some("trees");
    type Report = GadgetReport;

    fn run(&self, control: &Control) -> Result<GadgetReport, Error> {
        gadget(self, control)
    }

    fn status(&self, report: &GadgetReport) -> Status {
        Status::of_check(report.verdict)
    }

    fn describe(&self, report: &GadgetReport, out: &mut Text) -> Result<(), Error> {
        let verdict = match (&report.counterexample, &report.vacuous, report.stopped) {
            (Some(_), ..) => "refuted".to_owned(),
            (_, Some(reason), _) => format!("vacuous, as {reason}"),
            (.., Some(stop)) => format!("unknown, as {stop}"),
            _ if report.unreached.is_empty() => "holds".to_owned(),
            _ => format!("holds, but no play reaches {}", report.unreached.join(" or ")),
        };
        let colon = if report.claim.is_empty() { "" } else { ": " };
        writeln!(out, "{verdict}{colon}{}\n", report.claim);
        report.trees.iter().for_each(|tree| tree.describe(out, self.tree));
        if let Some(tree) = report.trees.last().filter(|_| report.counterexample.is_some()) {
            let drawing = tree.terminal(tree.branches.len() - 1)?;
            write!(out, "\nThe fill test cannot kill this board:\n{drawing}");
        }
        writeln!(out, "\nThis assumes that");
        out.lines(report.assumptions.iter().map(|assumption| format!("- {assumption}")));
        Ok(())
    }
}
