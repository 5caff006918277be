//! Counting against a plain backtracker, and deciding reductions of growing size.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::Bench;
use super::table::{self, MISSING};
use super::timing::Timing;

const HARD_CASES: &str = "examples/tetravex/hard.jsonl";
const PEER: &str = "tetravex_plain";
/// The time that a reduction may take to count as decided.
const PATIENCE: &str = "60";
/// Seconds after which no larger reduction is begun, which keeps the suite short.
const LADDER_SECONDS: f64 = 25.0;

#[derive(Deserialize)]
struct Case {
    name: String,
    puzzle: Value,
    solutions: u64,
}

pub fn run(bench: &Bench) -> Result<()> {
    counting(bench)?;
    reductions(bench)
}

fn counting(bench: &Bench) -> Result<()> {
    table::header(&[
        "count",
        "solutions",
        PEER,
        "1 thread",
        "speed-up",
        "2 threads",
        "2 against 1",
        "peak MiB",
    ]);
    let mut total = Costs { peer: Some(0.0), ..Costs::default() };
    for line in std::fs::read_to_string(crate::root().join(HARD_CASES))?.lines() {
        let case: Case = serde_json::from_str(line)?;
        bench.write("puzzle.json", case.puzzle.to_string())?;
        let count = |threads| -> Result<Timing> {
            let args = ["tetravex", "count", "puzzle.json", "--json", "--threads", threads];
            let timing = Timing::once(&mut bench.minolab(&args))?;
            ensure!(timing.json()?["count"] == case.solutions, "{} is miscounted", case.name);
            Ok(timing)
        };
        let median = |threads| -> Result<Timing> {
            let mut runs = [count(threads)?, count(threads)?, count(threads)?];
            runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
            Ok(runs[1].clone())
        };
        let (one, two) = (median("1")?, median("2")?);
        let peak_mib = one.peak_mib.max(two.peak_mib);
        let costs =
            Costs { peer: time_peer(bench, &case)?, one: one.wall, two: two.wall, peak_mib };
        costs.print(&case.name, case.solutions.to_string());
        total.add(&costs);
    }
    total.print("**all**", String::new());
    println!();
    Ok(())
}

/// Seconds on the clock, and the most memory.
#[derive(Default)]
struct Costs {
    peer: Option<f64>,
    one: f64,
    two: f64,
    peak_mib: f64,
}

impl Costs {
    fn add(&mut self, other: &Costs) {
        self.peer = self.peer.zip(other.peer).map(|(a, b)| a + b);
        self.one += other.one;
        self.two += other.two;
        self.peak_mib = self.peak_mib.max(other.peak_mib);
    }

    fn print(&self, name: &str, solutions: String) {
        table::row(&[
            name.to_owned(),
            solutions,
            self.peer.map_or(MISSING.to_owned(), table::seconds),
            table::seconds(self.one),
            self.peer.map_or(MISSING.to_owned(), |peer| table::times(peer / self.one)),
            table::seconds(self.two),
            table::times(self.one / self.two),
            table::figure(self.peak_mib),
        ]);
    }
}

/// The peer reads `W H TORUS` and then the tiles from standard input, and prints `solutions N …`.
fn time_peer(bench: &Bench, case: &Case) -> Result<Option<f64>> {
    let Some(path) = bench.peers.get(PEER) else { return Ok(None) };
    let puzzle = &case.puzzle;
    let tiles = puzzle["tiles"].to_string().replace(['[', ']', ','], " ");
    let torus = u8::from(puzzle["torus"] == true);
    bench
        .write("puzzle.txt", format!("{} {} {torus} {tiles}", puzzle["width"], puzzle["height"]))?;
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "exec \"$0\" count < puzzle.txt"])
        .arg(path)
        .current_dir(bench.scratch.path());
    let timing = Timing::once(&mut shell)?;
    let solutions = timing.stdout.split(' ').nth(1).context("the peer gave no count")?;
    ensure!(solutions.parse() == Ok(case.solutions), "the peer disagrees on {}", case.name);
    Ok(Some(timing.wall))
}

/// The clauses (i, i+1, i+3) around a ring of `n` variables. Every variable is in three clauses,
/// so none can be satisfied unless 3 divides `n`; the clauses (i, i+1, i+2) then can.
fn ring(n: usize) -> String {
    let last = if n.is_multiple_of(3) { 2 } else { 3 };
    let clause = |i: usize| format!("{},{},{}", i + 1, (i + 1) % n + 1, (i + last) % n + 1);
    (0..n).map(clause).collect::<Vec<_>>().join(";")
}

fn reductions(bench: &Bench) -> Result<()> {
    table::header(&["variables and clauses", "tiles", "verdict", "method", "1 thread", "peak MiB"]);
    let mut spent = 0.0;
    for n in [5, 6, 9, 12, 14, 16, 18, 21, 24, 27] {
        let reduce = ["tetravex", "reduce", "--clauses", &ring(n), "--out", "ring.json", "--json"];
        let reduced = Timing::once(&mut bench.minolab(&reduce))?.json()?;
        let solve = ["tetravex", "solve", "ring.json", "--json", "--threads", "1"];
        let timing = Timing::once(bench.minolab(&solve).args(["--time-limit", PATIENCE]))?;
        let solved = timing.json()?;
        let decided = solved["verdict"] != "unknown";
        ensure!(!decided || solved["verdict"] == reduced["verdict"], "ring {n} is misjudged");
        let text = |key: &str| solved[key].as_str().unwrap_or_default().to_owned();
        table::row(&[
            n.to_string(),
            reduced["puzzle"]["tiles"].as_array().map_or(0, Vec::len).to_string(),
            text("verdict"),
            text("method"),
            table::seconds(timing.wall),
            table::figure(timing.peak_mib),
        ]);
        spent += timing.wall;
        if !decided || spent > LADDER_SECONDS {
            break;
        }
    }
    println!();
    Ok(())
}
