//! Many pictures in one job, ranked as the contest does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use minolab_search::{Budget, Crew, Unit};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::picture::ScanOptions;
use super::solve::USUAL_LIMITS;
use super::solve::solve_with;
use super::train::WEIGHTS;
use super::{SolveReport, SolveRequest, Target, Weights};
use crate::definition::{Draw, Job, Status, Text, Usage, UsualLimits};
use crate::options::{Arg, Args, Given, Note, Unread, options, request};
use crate::shard::{self, Split};
use crate::{Control, Error, Picture, Stop, Verdict};

/// The endings of files that lie among pictures without being any.
const NOT_PICTURES: [&str; 6] = ["moves", "old", "md", "json", "svg", "gif"];

/// Whether a file in a folder of pictures is to be read as one, by its name.
fn is_picture_name(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let ending = path.extension().unwrap_or_default();
    !is_hidden && !NOT_PICTURES.iter().any(|other| ending.eq_ignore_ascii_case(other))
}

/// One picture of a folder.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FolderPicture {
    /// What the report calls it.
    pub name: String,
    /// The picture and its board.
    pub target: Target,
    /// Moves that already draw it. The answer is never longer.
    #[serde(default)]
    pub improve: Option<String>,
}

impl FolderPicture {
    /// A picture with no answer yet.
    pub fn new(name: impl Into<String>, target: Target) -> FolderPicture {
        FolderPicture { name: name.into(), target, improve: None }
    }
}

/// Pictures to draw one after another. The limits of time and nodes hold for each.
#[request(then = FolderRequest::note_failed)]
pub struct FolderRequest {
    /// The pictures.
    #[option(flatten = FolderOptions::pictures)]
    pub pictures: Vec<FolderPicture>,
    /// The names of files that could not be read as pictures, for the report to repeat.
    #[option(skip, default)]
    pub failed: Vec<String>,
    /// An estimate from `draw train`, in place of the one that ships.
    #[option(read = WEIGHTS)]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub weights: Option<Weights>,
}

impl FolderRequest {
    /// A request for all of `pictures`.
    pub fn new(pictures: Vec<FolderPicture>) -> FolderRequest {
        FolderRequest::with(pictures)
    }

    fn note_failed(&mut self, args: &Args) -> Result<(), Error> {
        self.failed = args.left_out();
        Ok(())
    }
}

#[options]
struct FolderOptions {
    /// A folder of pictures, some files, or pictures of any form by name.
    #[option(read = Unread::reader("Pictures"), positional)]
    pictures: Unread,
    #[option(flatten)]
    scan: ScanOptions,
}

impl FolderOptions {
    /// Leaves out those that cannot be read.
    fn pictures(self, args: &Args) -> Result<Vec<FolderPicture>, Error> {
        let (all, mut pictures) = (self.pictures.arg(args), Vec::new());
        for (name, picture) in named(&all)? {
            match self.scan.target(all.with(picture).called(&name), Target::parse) {
                Ok(target) => pictures.push(FolderPicture::new(name, target)),
                Err(error) => args.note(Note::LeftOut(name, error)),
            }
        }
        Ok(pictures)
    }
}

fn named(pictures: &Arg) -> Result<Vec<(String, Given)>, Error> {
    if let Given::Map(named) = &pictures.given {
        return Ok(named.clone());
    }
    let paths: Vec<PathBuf> = pictures.several().iter().map(Arg::as_path).try_collect()?;
    let file =
        |name: &OsStr, path: &Path| (name.display().to_string(), Given::File(path.to_owned()));
    if let [folder] = &paths[..]
        && let Some(files) = pictures.args.files.folder(folder, is_picture_name)?
    {
        if files.is_empty() {
            return Err(Error::new(format!("{} has no pictures", folder.display())));
        }
        return Ok(files
            .iter()
            .map(|path| file(path.file_name().unwrap_or_default(), path))
            .collect());
    }
    Ok(paths.iter().map(|path| file(path.as_os_str(), path)).collect())
}

/// How one picture of a folder fared.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// Its name.
    pub name: String,
    /// The moves of the answer that it came with.
    pub previous: Option<usize>,
    /// The time that it took.
    pub seconds: f64,
    /// Its best drawing.
    #[serde(flatten)]
    pub report: SolveReport,
}

/// The contest ranks by pictures solved, then by moves in all.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FolderReport {
    /// The pictures that were searched.
    pub pictures: Vec<Score>,
    /// How many were drawn.
    pub solved: usize,
    /// How many were drawn with the fewest moves.
    pub optimal: usize,
    /// The moves of those that were drawn.
    pub count: usize,
    /// The sum of their bounds.
    pub lower_bound: usize,
    /// Files that could not be read as pictures.
    pub failed: Vec<String>,
    /// Whether every file has a `yes` or a `no`.
    pub complete: bool,
    /// What ended the job before its last picture was searched out.
    pub stopped: Option<Stop>,
}

impl FolderReport {
    /// The drawings side by side, each under its name and its number of moves.
    pub fn picture(&self) -> Result<Picture, Error> {
        let panel = |Score { name, report, .. }: &Score| {
            let result = report.count.map_or(report.verdict.to_string(), |count| count.to_string());
            Ok((format!("{name}: {result}"), report.grid()?))
        };
        let panels: Vec<_> = self.pictures.iter().map(panel).collect::<Result<_, Error>>()?;
        Ok(Picture::new(minolab_tetris::picture::gallery(&panels), None))
    }
}

/// Draws each picture as [`solve`](super::solve) does. Give `control` a limit.
pub fn folder(request: &FolderRequest, control: &Control) -> Result<FolderReport, Error> {
    shard::whole(request, control)
}

/// A unit is a picture.
impl Split for FolderRequest {
    type Plan = ();
    type Outcome = Score;

    fn plan(&self, _: usize, _: &Budget) -> Result<(usize, ()), Error> {
        for picture in &self.pictures {
            picture.target.read().map_err(|error| error.within(&picture.name))?;
        }
        match self.pictures.len() {
            0 => Err(Error::new("there is no picture to draw")),
            units => Ok((units, ())),
        }
    }

    fn work(&self, (): &(), crew: &Crew<Score>) -> Result<(), Error> {
        for &unit in crew.todo() {
            let FolderPicture { name, target, improve } =
                self.pictures.get(unit.index).cloned().ok_or_else(shard::damaged)?;
            let request = SolveRequest { target, improve, weights: self.weights.clone() };
            let budget = Budget::new(&crew.budget.control_for_unit(&name));
            let (previous, report) =
                solve_with(&request, &budget).map_err(|error| error.within(&name))?;
            crew.finish(
                unit,
                Score { name, previous, seconds: budget.elapsed().as_secs_f64(), report },
            );
            if budget.check() == Err(Stop::Cancelled) {
                crew.budget.halt(Stop::Cancelled);
                break;
            }
        }
        Ok(())
    }

    fn assemble(
        &self,
        outcomes: Vec<(Unit, Score)>,
        stopped: Option<Stop>,
        _: &Budget,
    ) -> Result<FolderReport, Error> {
        let pictures: Vec<Score> = outcomes.into_iter().map(|(_, score)| score).collect();
        let reports = || pictures.iter().map(|score| &score.report);
        let drawn = || reports().filter_map(|report| report.count.zip(report.lower_bound));
        let answered = reports().filter(|report| report.verdict != Verdict::Unknown).count();
        Ok(FolderReport {
            solved: drawn().count(),
            optimal: reports().filter(|report| report.optimal).count(),
            count: drawn().map(|(count, _)| count).fold(0, usize::saturating_add),
            lower_bound: drawn().map(|(_, bound)| bound).fold(0, usize::saturating_add),
            failed: self.failed.clone(),
            complete: answered == self.pictures.len() + self.failed.len(),
            stopped,
            pictures,
        })
    }

    /// Shards that share a folder of answers see it at different times, and weights only guide the
    /// search.
    fn forget_hints(&mut self) {
        self.pictures.iter_mut().for_each(|picture| picture.improve = None);
        self.weights = None;
    }

    fn is_final(score: &Score) -> bool {
        score.report.stopped != Some(Stop::Cancelled)
    }
}

impl Job for FolderRequest {
    const NAME: &str = "draw folder";
    const USAGES: &[Usage] = &[Usage {
        command: Some("draw solve"),
        about: "\
Draw many pictures, with the limits holding for each.

A picture that cannot be read is a warning, and its name is in `failed`.",
        python: "draw.folder(pictures)",
        doctest: r#"
>>> folder({"bar": ["****"], "box": ["**", "**"]}).count
2"#,
        ..Usage::SEARCH
    }];
    const USUAL_LIMITS: UsualLimits = USUAL_LIMITS;
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    const TABLE: Option<&str> = Some("pictures");
    type Report = FolderReport;

    fn run(&self, control: &Control) -> Result<FolderReport, Error> {
        folder(self, control)
    }

    fn status(&self, report: &FolderReport) -> Status {
        if report.failed.is_empty() {
            Status::answered_if(report.complete)
        } else {
            Status::BadInput
        }
    }

    fn describe(&self, report: &FolderReport, out: &mut Text) -> Result<(), Error> {
        let names = report.pictures.iter().map(|score| score.name.chars().count());
        let widest = names.fold("picture".len(), usize::max);
        let figure =
            |number: Option<usize>| number.map_or("-".to_owned(), |number| number.to_string());
        writeln!(out, "{:widest$}  bound  moves     time", "picture");
        for Score { name, previous, seconds, report } in &report.pictures {
            let notes = [
                report.optimal.then(|| "optimal".to_owned()),
                previous.filter(|_| *previous != report.count).map(|count| format!("was {count}")),
                report.reason.as_ref().map(|reason| format!("no: {reason}")),
                (report.verdict == Verdict::Unknown).then(|| "unknown".to_owned()),
            ];
            let (bound, moves) = (figure(report.lower_bound), figure(report.count));
            let notes = notes.into_iter().flatten().join(", ");
            let line = format!("{name:widest$}  {bound:>5}  {moves:>5}  {seconds:>5.1} s  {notes}");
            writeln!(out, "{}", line.trim_end());
        }
        let FolderReport { solved, optimal, count, lower_bound, pictures, .. } = report;
        writeln!(out, "{:widest$}  {lower_bound:>5}  {count:>5}", "total");
        writeln!(
            out,
            "\n{solved} of {} pictures drawn, {optimal} of them optimally",
            pictures.len()
        );
        Ok(())
    }
}
