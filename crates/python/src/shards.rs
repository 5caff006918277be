//! The shards of long jobs, by the job's name.

use minolab::job::Job;
use minolab::shard::{self, Long, Part, Shard};
use minolab::{Control, Error};
use pyo3::prelude::*;

use crate::error::{refusal, refuse};
use crate::jobs::{read, to_json};
use crate::limits::search;

/// A long job with its types erased.
#[derive(Clone, Copy)]
struct Erased {
    seeded: fn(&str) -> Result<String, Error>,
    run: fn(&str, Shard, &Control) -> Result<Part, Error>,
    merge: fn(&[Part], &Control) -> Result<String, Error>,
}

impl Erased {
    fn of<J: Long>() -> Erased {
        Erased {
            seeded: |request| Ok(to_json(&read::<J>(request)?.seeded())),
            run: |request, shard, control| shard::run(&read::<J>(request)?, shard, control),
            merge: |parts, control| Ok(to_json(&shard::merge::<J>(parts, control)?.1)),
        }
    }
}

fn find(name: &str) -> PyResult<Erased> {
    let mut all = Vec::new();
    minolab::for_each_long_job!(J => all.push((J::NAME, Erased::of::<J>())));
    all.iter().find(|job| job.0 == name).map(|job| job.1).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|job| job.0).collect();
        refuse(format!("`{name}` does not split into shards; `{}` do", names.join("`, `")))
    })
}

/// The request that all shards must share: it has a seed, if the job draws at random.
#[pyfunction]
pub fn seeded(job: &str, request: &str) -> PyResult<String> {
    (find(job)?.seeded)(request).map_err(refusal)
}

/// Runs shard `index` of `count`, from 1, and returns its part.
#[pyfunction]
pub fn run_shard(
    py: Python<'_>,
    job: &str,
    request: String,
    limits: &str,
    count: usize,
    index: usize,
) -> PyResult<String> {
    let (run, shard) = (find(job)?.run, Shard::new(index, count).map_err(refuse)?);
    search(py, limits, move |control| Ok(to_json(&run(&request, shard, control)?)))
}

/// The whole job's report, from one part of each shard.
#[pyfunction]
pub fn merge(py: Python<'_>, job: &str, parts: Vec<String>, limits: &str) -> PyResult<String> {
    let merge = find(job)?.merge;
    search(py, limits, move |control| {
        merge(&parts.iter().map(|part| Part::parse(part)).collect::<Result<Vec<_>, _>>()?, control)
    })
}
