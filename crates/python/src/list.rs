//! The jobs with their types erased.

use std::path::Path;
use std::sync::LazyLock;

use minolab::job::{self, Command, Job, Status, Visitor};
use minolab::options::Args;
use minolab::shard::{self, Long, Part, Shard};
use minolab::{Control, Error, Picture};
use minolab_cli::host::{self, Failure};
use minolab_input::from_json;
use pyo3::PyResult;
use serde::Serialize;

use crate::error::refuse;

/// A report's JSON, and its warnings.
pub type Answer = (String, Vec<String>);

/// A job. Its requests and reports are JSON.
#[derive(Clone, Copy)]
pub struct Listed {
    pub command: Command,
    pub read: fn(&Args) -> Result<String, Error>,
    pub run: fn(&str, &Control) -> Result<Answer, Error>,
    pub draw: fn(&str, &str) -> Result<Drawn, Error>,
    pub split: Option<Split>,
}

/// A report's picture, if the job has one, and whether the job ran to its end.
pub type Drawn = (Option<Picture>, bool);

/// What a long job can do besides.
#[derive(Clone, Copy)]
pub struct Split {
    pub seeded: fn(&str) -> Result<String, Error>,
    pub run: fn(&str, Shard, &Control) -> Result<Part, Error>,
    pub resume: fn(&str, &Path, &Control) -> Result<Answer, Failure>,
    pub merge: fn(&[Part], &Control) -> Result<Answer, Error>,
}

struct List(Vec<Listed>);

impl List {
    fn add<J: Job>(&mut self, split: Option<Split>) {
        self.0.extend(Command::of::<J>(split.is_some()).map(|command| Listed {
            command,
            read: |args| Ok(to_json(&args.read::<J>()?)),
            run: |request, control| {
                let request = read::<J>(request)?;
                Ok(answer(&request, &request.run(control)?))
            },
            draw: |request, report| {
                let (request, report) = (read::<J>(request)?, from_json(report)?);
                let is_complete =
                    matches!(request.status(&report), Status::Answered | Status::WrongSolution);
                Ok((request.picture(&report)?, is_complete))
            },
            split,
        }));
    }
}

impl Visitor for List {
    fn visit<J: Job>(&mut self) {
        self.add::<J>(None);
    }

    fn visit_long<J: Long>(&mut self) {
        self.add::<J>(Some(Split {
            seeded: |request| Ok(to_json(&read::<J>(request)?.seeded())),
            run: |request, shard, control| shard::run(&read::<J>(request)?, shard, control),
            resume: |request, path, control| {
                let (request, mut unsaved) = (read::<J>(request)?, Vec::new());
                let warn = |warning: &str| unsaved.push(warning.to_owned());
                let (part, _) =
                    host::resume(&request, Shard::WHOLE, Some(path), control, |_| {}, warn)?;
                let (report, warnings) =
                    answer(&request, &part.report_as(&request, &host::fitted_control(None, None))?);
                Ok((report, [unsaved, warnings].concat()))
            },
            merge: |parts, control| {
                let (request, report) = shard::merge::<J>(parts, control)?;
                Ok(answer(&request, &report))
            },
        }));
    }
}

pub fn listed() -> impl Iterator<Item = &'static Listed> {
    static LIST: LazyLock<List> = LazyLock::new(|| {
        let mut list = List(Vec::new());
        job::each(&mut list);
        list
    });
    LIST.0.iter()
}

pub fn find(job: &str) -> PyResult<&'static Listed> {
    listed()
        .find(|each| each.command.job == job)
        .ok_or_else(|| refuse(format!("there is no job `{job}`")))
}

impl Listed {
    pub fn split(&self) -> PyResult<Split> {
        self.split.ok_or_else(|| {
            let long =
                Vec::from_iter(listed().filter_map(|each| each.split.map(|_| each.command.job)));
            refuse(format!(
                "`{}` does not split into shards; `{}` do",
                self.command.job,
                long.join("`, `")
            ))
        })
    }
}

fn answer<J: Job>(request: &J, report: &J::Report) -> Answer {
    (to_json(report), request.warnings(report))
}

/// The user never saw this JSON, so an error names the key and not the line.
fn read<J: Job>(request: &str) -> Result<J, Error> {
    job::read_request(request).map_err(|error| Error::new(error.message()))
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a report is plain data")
}
