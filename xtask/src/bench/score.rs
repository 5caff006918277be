//! Scores of perfect clears, against solution-finder and a script that scores its table.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Bench;
use super::table::{MISSING, figure, header, row, seconds, times};
use super::timing::Timing;

/// The published means are rounded to four places.
const TOLERANCE: f64 = 0.0001;

#[derive(Deserialize)]
struct Workload {
    name: String,
    board: Vec<String>,
    patterns: String,
    b2b: bool,
    mean: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let read = |path: &str| std::fs::read_to_string(crate::root().join(path));
    bench.write("jstris.properties", read("crates/tetris/tests/cases/jstris180.properties")?)?;
    header(&["Jstris points", "minolab", "MiB", "solution-finder's table", "with the script"]);
    for line in read("crates/clear/tests/cases/score.jsonl")?.lines() {
        let work: Workload = serde_json::from_str(line)?;
        bench.write("field.txt", format!("4\n{}\n", work.board.join("\n")))?;
        let question = ["pc", "score", "-b", "field.txt", "-p", &work.patterns];
        let mut command = bench.minolab(&question);
        command.args(["--scoring", "jstris", "--threads", "1", "--json"]);
        let ours = Timing::median(command.args(work.b2b.then_some("--b2b")))?;
        let mean = ours.json()?["mean"].as_f64().context("there is no mean")?;
        ensure!((mean - work.mean).abs() < TOLERANCE, "{} has the wrong mean", work.name);

        let time = |name, args: &[&str]| {
            bench.peer(name, args).map(|mut command| Timing::median(&mut command)).transpose()
        };
        let question = ["path", "-fp", "field.txt", "-p", &work.patterns, "-th", "1"];
        let rules = ["-K", "jstris.properties", "-d", "180"];
        let output = ["-f", "csv", "-k", "pattern", "-s", "yes", "-o", "./path.csv"];
        let table = time("sfinder", &[&question[..], &rules, &output].concat())?;
        let script = match table {
            Some(_) => time("score-script", &["path.csv", &work.b2b.to_string()])?,
            None => None,
        };
        if let Some(script) = &script {
            let theirs: f64 = script.stdout.trim().parse()?;
            ensure!((theirs - mean).abs() < TOLERANCE, "the script disagrees on {}", work.name);
        }

        let cell = |wall: Option<f64>| {
            let both = |wall| format!("{} ({})", seconds(wall), times(wall / ours.wall));
            wall.map_or(MISSING.to_owned(), both)
        };
        let table = table.map(|table| table.wall);
        let whole = table.zip(script).map(|(table, script)| table + script.wall);
        row(&[work.name, seconds(ours.wall), figure(ours.peak_mib), cell(table), cell(whole)]);
    }
    println!();
    Ok(())
}
