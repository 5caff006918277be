//! The Python package: two Dask workers against one, and the environments against tetris-gymnasium.
//!
//! Both peers are virtual environments: `python` has a release build of `minolab[gym,cluster]`.

use std::process::Command;

use anyhow::Result;

use super::Bench;
use super::table::{self, MISSING};
use super::timing::Timing;

const OURS: &str = "python";
const PEER: &str = "tetris-gymnasium";

pub fn run(bench: &Bench) -> Result<()> {
    workers(bench)?;
    println!();
    environments(bench)
}

/// One of the scripts beside this file, in a virtual environment, if that was given.
fn script(bench: &Bench, environment: &str, name: &str) -> Option<Command> {
    let python = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    let mut command = Command::new(bench.peers.get(environment)?.join(python));
    command.current_dir(bench.scratch.path());
    command.arg(crate::root().join("xtask/src/bench/python").join(name));
    Some(command)
}

fn workers(bench: &Bench) -> Result<()> {
    table::header(&["on Dask", "no cluster, 1 thread", "1 worker", "2 workers", "2 against 1"]);
    let Some(mut script) = script(bench, OURS, "workers.py") else { return Ok(()) };
    for line in Timing::once(&mut script)?.stdout.lines() {
        let (job, times @ [_, one, two]): (String, [f64; 3]) = serde_json::from_str(line)?;
        table::row(&[&[job][..], &times.map(table::seconds), &[table::times(one / two)]].concat());
    }
    Ok(())
}

fn environments(bench: &Bench) -> Result<()> {
    // The environment, the script's arguments, and the row's name.
    let rows = [
        (PEER, ["peer", "keys", "1"], "tetris-gymnasium, one game"),
        (PEER, ["peer", "keys", "256"], "tetris-gymnasium, 256 games in `SyncVectorEnv`"),
        (PEER, ["peer-jax", "keys", "256"], "tetris-gymnasium's JAX functions, 256 games"),
        (OURS, ["minolab", "keys", "1"], "minolab, keys, one game"),
        (OURS, ["minolab", "keys", "256"], "minolab, keys, 256 games"),
        (OURS, ["minolab", "placements", "256"], "minolab, placements, 256 games"),
    ];
    table::header(&["random actions", "thousand steps a second", "against the first row"]);
    let mut first = None;
    for (environment, args, name) in rows {
        let script = script(bench, environment, "steps.py");
        let timing = script.map(|mut script| Timing::once(script.args(args))).transpose()?;
        let rate = timing.map(|timing| timing.stdout.trim().parse::<f64>()).transpose()?;
        let ratio = rate.zip(*first.get_or_insert(rate)).map(|(rate, first)| rate / first);
        table::row(&[
            name.to_owned(),
            rate.map_or(MISSING.to_owned(), |rate| table::figure(rate / 1e3)),
            ratio.map(table::times).unwrap_or_default(),
        ]);
    }
    Ok(())
}
