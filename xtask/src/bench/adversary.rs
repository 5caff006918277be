//! Tetris against a dealer. The baseline of each search is the plain check of its certificate.
//!
//! `ADVERSARY_NO_HOLD=1` adds the real board with no hold, which takes half an hour.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Bench;
use super::table::{figure, header, row, seconds, times};
use super::timing::Timing;

const CASES: &str = "crates/adversary/tests/cases/game.jsonl";
const LARGE: [&str; 2] = ["--width 10 --height 20 --hold", "--width 10 --height 4 --hold"];
const NO_HOLD: &str = "--width 10 --height 20 --preview 3 --memory-limit 12G";

/// Sums over some games.
#[derive(Default)]
struct Cost {
    search: f64,
    check: f64,
    bytes: u64,
    peak_mib: f64,
}

impl Cost {
    /// Solves a game, checks its certificate, and returns its report.
    fn add(&mut self, bench: &Bench, flags: &str) -> Result<Value> {
        let folder = tempfile::tempdir()?;
        let proof = folder.path().join("proof.json");
        let mut game = bench.minolab(&["tetris", "game", "--json"]);
        game.args(flags.split_whitespace());
        let search = Timing::once(game.arg("--certificate").arg(&proof))?;
        let check = Timing::once(bench.minolab(&["tetris", "verify", "--json"]).arg(&proof))?;
        ensure!(check.json()?["valid"] == true, "the certificate of {flags} is wrong");
        self.search += search.cpu;
        self.check += check.cpu;
        self.bytes += proof.metadata()?.len();
        self.peak_mib = self.peak_mib.max(search.peak_mib);
        search.json()
    }

    fn print(&self, name: String) {
        let (ratio, megabytes) = (times(self.search / self.check), figure(self.bytes as f64 / 1e6));
        row(&[
            name,
            seconds(self.search),
            seconds(self.check),
            ratio,
            megabytes,
            figure(self.peak_mib),
        ]);
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    header(&["game", "CPU time", "to verify", "against that", "certificate, MB", "peak MiB"]);
    let (cases, mut cost) = (std::fs::read_to_string(crate::root().join(CASES))?, Cost::default());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line)?;
        let keys = ["width", "height", "dealer", "set", "preview"];
        let flags = keys.map(|key| format!("--{key} {}", case[key]).replace('"', "")).join(" ");
        let hold = if case["hold"] == true { "--hold" } else { "" };
        let report = cost.add(bench, &format!("{flags} {hold} --movement hard"))?;
        let agrees = ["winner", "pieces", "lines"].iter().all(|&key| report[key] == case[key]);
        ensure!(agrees, "the wrong result for {}", case["name"]);
    }
    cost.print(format!("all {} test games", cases.lines().count()));
    for flags in LARGE.into_iter().chain(std::env::var_os("ADVERSARY_NO_HOLD").map(|_| NO_HOLD)) {
        let mut cost = Cost::default();
        cost.add(bench, flags)?;
        cost.print(format!("`{flags}`"));
    }
    Ok(())
}
