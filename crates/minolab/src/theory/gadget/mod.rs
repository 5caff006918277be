//! `tetris gadget`.

mod picture;
mod report;

use minolab_search::{Budget, Checked, Refusal};
use minolab_theory::gadget::plain::Verifier;
use minolab_theory::gadget::{Series, prove, read_gadget};

pub use self::report::{GadgetReport, Period};
use super::GadgetCertificate;
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{TEXT_FILE, request};
use crate::tetris::{ROTATIONS, Rotation};
use crate::{Control, Error, Verdict};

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
    /// Check only the boards in which each block stands so many times.
    pub repeats: Option<usize>,
    /// Spell out the proof, for `tetris verify`.
    #[option(output)]
    pub certificate: bool,
    /// Draw only the cases with these numbers.
    #[option(default, flag = "case", value = "N", commas)]
    pub cases: Vec<usize>,
    /// Draw only the branches with these numbers.
    #[option(default, flag = "branch", value = "N", commas)]
    pub branches: Vec<usize>,
    /// List every placement.
    tree: bool,
}

impl GadgetRequest {
    /// A request to check a gadget file as it stands.
    pub fn new(gadget: impl Into<String>) -> GadgetRequest {
        GadgetRequest::with(gadget.into())
    }
}

/// Tries every placement of the gadget's pieces at every size, and drops those that are proved dead.
///
/// # Errors
/// With the line and the cause, if the gadget cannot be read.
pub fn gadget(request: &GadgetRequest, control: &Control) -> Result<GadgetReport, Error> {
    decide(request, &Budget::new(control))
}

pub(super) fn decide(request: &GadgetRequest, budget: &Budget) -> Result<GadgetReport, Error> {
    let GadgetRequest { gadget: text, rotations, repeats, .. } = request;
    let mut gadget = read_gadget(text, rotations).map_err(|error| error.about("gadget"))?;
    let is_one_size: Vec<bool> =
        gadget.cases.iter().map(|case| repeats.is_some() && case.repeats()).collect();
    if let Some(repeats) = *repeats {
        gadget.fix_repeats(repeats).map_err(|error| error.about("repeats"))?;
    }
    let proof = prove(&gadget, budget);
    let mut report = GadgetReport::new(&gadget, &proof, &is_one_size);
    if report.verdict == Verdict::Unknown {
        report.stopped = report.stopped.or(budget.stopped());
    }
    if request.certificate && report.verdict == Verdict::Yes {
        let cases = proof.series.iter().map(Series::to_proof).collect();
        let claim = GadgetCertificate::new(text.clone(), rotations.clone(), *repeats, cases);
        match Checked::by(Verifier(budget), claim) {
            Ok(checked) => report.certificate = Some(checked),
            Err(Refusal::Fault(fault)) => panic!("a wrong certificate: {fault}"),
            Err(Refusal::Stopped(stop)) => report.stopped = Some(stop),
        }
    }
    Ok(report)
}

impl Job for GadgetRequest {
    const NAME: &str = "tetris gadget";
    const USAGES: &[Usage] = &[Usage {
        about: "\
Prove a claim about a fragment of a board, by trying every play.

Rows that end in ` *` are a block that repeats, and the claim is then decided for every number of
repeats. The verdict is no if the claim is refuted, or if it is vacuous.",
        example: "\
The exit status is 1 for a no.

Examples:
  minolab tetris gadget examples/gadgets/claim-4.13.gadget --certificate proof.json
  minolab tetris gadget examples/gadgets/claim-5.11.gadget --case 1 --render figure.tex

A gadget file, which claims that an O must go to the bottom of any well:
  play: O
  later: O
  board:
  #..# *
  #..#
  #..#
  allow:
  #..# *
  #OO#
  #OO#",
        python: "tetris.gadget(gadget)",
        doctest: r#"
>>> gadget("examples/gadgets/claim-5.11.gadget").verdict
'yes'"#,
        ..Usage::SEARCH
    }];
    const PICTURE: Draw<Self> =
        Some(|request, report| report.figure(&request.cases, &request.branches));
    const TABLE: Option<&str> = Some("trees");
    type Report = GadgetReport;

    fn run(&self, control: &Control) -> Result<GadgetReport, Error> {
        gadget(self, control)
    }

    fn status(&self, report: &GadgetReport) -> Status {
        match (report.verdict, report.stopped) {
            (Verdict::Yes, Some(_)) => Status::LimitReached,
            (verdict, _) => Status::of_check(verdict),
        }
    }

    fn describe(&self, report: &GadgetReport, out: &mut Text) -> Result<(), Error> {
        report.describe(out, self.tree)
    }

    fn warnings(&self, report: &GadgetReport) -> Vec<String> {
        let is_missing =
            self.certificate && (report.verdict != Verdict::Yes || report.stopped.is_some());
        Vec::from_iter(is_missing.then(|| "there is no proof, so no certificate is written".into()))
    }

    fn file(&self, _: &str, report: &mut GadgetReport) -> Result<Option<String>, Error> {
        let json = |proof| serde_json::to_string(&proof).expect("a certificate is plain data");
        // A quote within a string is escaped, so this is a key, and each branch gets a line.
        let lines = |json: String| json.replace(r#"{"parent":"#, "\n{\"parent\":") + "\n";
        Ok(report.certificate.take().map(json).map(lines))
    }
}
