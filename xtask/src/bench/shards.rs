//! What a job costs in shards, against the whole.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Bench;
use super::table::{header, row, seconds, times};
use super::timing::Timing;

const SHARDS: usize = 64;
const HARD_CASES: &str = include_str!("../../../examples/tetravex/hard.jsonl");

pub fn run(bench: &Bench) -> Result<()> {
    let small = HARD_CASES.lines().find(|case| case.contains("5x6-c4-planted")).unwrap_or_default();
    bench.write("5x6.json", serde_json::from_str::<Value>(small)?["puzzle"].to_string())?;
    let generate = "tetravex generate --size 7x7 --colors 6 --seed 3 --json";
    let large = Timing::once(&mut bench.minolab(&words(generate)))?.json()?;
    bench.write("7x7.json", large["puzzle"].to_string())?;

    header(&["job, CPU time", "whole", &format!("{SHARDS} shards"), "merge", "against the whole"]);
    for job in [
        "tetravex count 5x6.json",
        "tetravex count 7x7.json",
        "pc percent -p *p7,*p4",
        "deal compare --games 50 --seed 1",
    ] {
        let run = |more: &str| {
            Timing::once(&mut bench.minolab(&words(&format!("{job} --threads 1 --json{more}"))))
        };
        let (whole, mut shards, mut merge) = (run("")?, 0.0, "merge --json".to_owned());
        for index in 1..=SHARDS {
            let part = run(&format!(" --shard {index}/{SHARDS}"))?;
            bench.write(&format!("{index}.json"), &part.stdout)?;
            merge += &format!(" {index}.json");
            shards += part.cpu;
        }
        let merge = Timing::once(&mut bench.minolab(&words(&merge)))?;
        ensure!(merge.stdout == whole.stdout, "the shards of `{job}` give another report");
        let costs = [whole.cpu, shards, merge.cpu].map(seconds);
        let ratio = times((shards + merge.cpu) / whole.cpu);
        row(&[&[format!("`{job}`")], &costs[..], &[ratio]].concat());
    }
    println!();
    Ok(())
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
