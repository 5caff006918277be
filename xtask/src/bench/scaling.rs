//! What the vector paths and a second thread gain, and what a larger job costs.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Bench;
use super::table::{figure, header, row, seconds, times};
use super::timing::Timing;

const TETRAVEX: &str = include_str!("../../../examples/tetravex/hard.jsonl");
const PICTURE: &str = include_str!("../../../examples/draw/contest/sparse-stars-12.txt");
const FIELD: &str = include_str!("../../../examples/puyo/five-chain.txt");

/// Other work on the machine only slows a run, so the ways take turns and the fastest run stands.
const ROUNDS: usize = 7;
const LARGER_EVERY: usize = 4;

/// A command, its arguments at a usual size and at about ten times that, and the key of its report
/// that gives the size.
const JOBS: [(&str, &str, &str, &str); 8] = [
    ("pc percent", "-p *p7,[IO],*p2,T", "-p *p7,*p4", "total"),
    ("tetris perft", "--queue IOLJSZ", "--queue IOLJSZO", "nodes"),
    ("draw solve", "picture --node-limit 2000000", "picture --node-limit 20000000", "nodes"),
    ("tetravex count", "5x7-c5-planted", "5x6-c4-planted", "nodes"),
    ("puyo speed", "field --times 3000000", "field --times 30000000", "times"),
    ("puyo game --width 2 --colors 3", "--height 9", "--height 10", "states"),
    ("bot run --bot bcts --seed 1", "--games 100", "--games 1000", "pieces"),
    // Its long report swells this process, and so the peak memory of any later child.
    ("pc path", "-p TILJSZO,TIL", "-p TILJSZO,*p3", "unique"),
];

pub fn run(bench: &Bench) -> Result<()> {
    bench.write("picture", PICTURE)?;
    bench.write("field", FIELD)?;
    for line in TETRAVEX.lines() {
        let case: Value = serde_json::from_str(line)?;
        bench.write(case["name"].as_str().context("no name")?, case["puzzle"].to_string())?;
    }
    let gains = ["usual size", "one thread", "vectors' gain", "second thread's gain", "MiB"];
    header(&[&["job"], &gains[..], &["larger by", "longer by", "MiB then"]].concat());
    for (job, usual, larger, key) in JOBS {
        let time = |size: &str, threads: u8, path: &str| {
            let line = format!("{job} {size} --json --threads {threads}");
            let mut command = bench.minolab(&line.split(' ').collect::<Vec<_>>());
            let run = Timing::once(command.env("MINOLAB_SIMD", path))?;
            let size = number_at(&run.stdout, key).with_context(|| format!("no {key}"))?;
            anyhow::Ok((size, run.wall, run.peak_mib))
        };
        let mut best = [(0.0, f64::INFINITY, 0.0); 4];
        for round in 0..ROUNDS {
            let ways = [(usual, 1, ""), (usual, 1, "portable"), (usual, 2, ""), (larger, 1, "")];
            for (best, (size, threads, path)) in best.iter_mut().zip(ways) {
                if size == usual || round % LARGER_EVERY == 1 {
                    let run = time(size, threads, path)?;
                    *best = if run.1 < best.1 { run } else { *best };
                }
            }
        }
        let [(size, wall, peak), (_, portable, _), (_, two, _), large] = best;
        let (larger_size, larger_wall, larger_peak) = large;
        row(&[
            format!("`{}`", job.split(" --").next().unwrap_or(job)),
            format!("{size} {key}"),
            seconds(wall),
            times(portable / wall),
            times(wall / two),
            figure(peak),
            times(larger_size / size),
            times(larger_wall / wall),
            figure(larger_peak),
        ]);
    }
    println!();
    Ok(())
}

/// One number of a report, without building the rest.
fn number_at(report: &str, key: &str) -> Option<f64> {
    let keys: BTreeMap<&str, &RawValue> = serde_json::from_str(report).ok()?;
    keys.get(key)?.get().parse().ok()
}
