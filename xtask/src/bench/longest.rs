//! The longest games against Hatetris and against S and Z in turn, and the sizes that can be proved.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::table::{figure, header, row, times};
use super::timing::Timing;

/// Each dealer and time limit, with a record from Hatetris' site to set beside it.
const GAMES: [(&str, u32, f64); 3] =
    [("hatetris", 40, 31.0), ("hatetris", 600, 86.0), ("burgiel", 120, 676.0)];
const PROOFS: [(&str, u32, u32); 3] = [("hatetris", 6, 5), ("hatetris", 6, 7), ("burgiel", 6, 4)];

/// The best of an hour on all cores, beside the record that a beam of a million set.
pub fn hour(bench: &Bench) -> Result<()> {
    play(bench, &[("hatetris", 3600, 366.0)])
}

fn play(bench: &Bench, games: &[(&str, u32, f64)]) -> Result<()> {
    header(&["dealer on 10x16", "seconds", "lines", "record", "to that", "CPU µs a node", "MiB"]);
    for &(dealer, seconds, record) in games {
        let (timing, report) = search(bench, &format!("--dealer {dealer} --time-limit {seconds}"))?;
        let number = |key: &str| report[key].as_f64().with_context(|| format!("no {key}"));
        bench.write("game.code", report["replay"].as_str().context("no replay")?)?;
        let replay = ["tetris", "replay", "game.code", "--json", "--dealer", dealer];
        let replayed = Timing::once(&mut bench.minolab(&replay))?.json()?;
        ensure!(replayed["lines"] == report["lines"], "the code plays another game");
        row(&[
            dealer.to_owned(),
            seconds.to_string(),
            report["lines"].to_string(),
            record.to_string(),
            times(number("lines")? / record),
            figure(1e6 * timing.cpu / number("nodes")?),
            figure(timing.peak_mib),
        ]);
    }
    println!();
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    play(bench, &GAMES)?;
    header(&["proof", "lines", "nodes", "CPU seconds"]);
    for (dealer, width, height) in PROOFS {
        let (timing, report) =
            search(bench, &format!("--dealer {dealer} --width {width} --height {height}"))?;
        ensure!(report["optimal"] == true, "{dealer} on {width}x{height} is not proved");
        let [lines, nodes] = ["lines", "nodes"].map(|key| report[key].to_string());
        row(&[format!("{dealer} on {width}x{height}"), lines, nodes, figure(timing.cpu)]);
    }
    println!();
    Ok(())
}

fn search(bench: &Bench, flags: &str) -> Result<(Timing, Value)> {
    let line = format!("tetris longest --json {flags}");
    let timing = Timing::once(&mut bench.minolab(&line.split(' ').collect::<Vec<_>>()))?;
    timing.json().map(|report| (timing, report))
}
