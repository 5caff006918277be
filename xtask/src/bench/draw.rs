//! The contest's pictures at two time limits, random pictures of every density and height, and
//! sparse ones of many widths.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::timing::Timing;
use super::{Bench, table};

const CONTEST_SECONDS: [&str; 2] = ["1.5", "30"];
const RANDOM_SECONDS: &str = "0.25";
const DENSITIES: [u64; 9] = [10, 20, 30, 40, 50, 60, 70, 80, 90];
const PICTURES_OF_A_KIND: usize = 3;
const SPARSE_SECONDS: &str = "2";
const SPARSE_DENSITIES: [u64; 2] = [5, 15];
/// This leaves four rows free on the usual board.
const SPARSE_ROWS: usize = 16;

/// The report of `draw solve FOLDER`.
#[derive(Deserialize)]
struct Scores {
    pictures: Vec<Score>,
    count: u64,
    lower_bound: u64,
    optimal: u64,
}

#[derive(Deserialize)]
struct Score {
    name: String,
    verdict: String,
    count: Option<u64>,
    lower_bound: Option<u64>,
    optimal: bool,
    seconds: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    contest(bench)?;
    random(bench)?;
    sparse(bench)
}

/// Solves a folder from nothing, and also returns the peak memory in MiB.
fn solve(bench: &Bench, folder: &str, seconds: &str) -> Result<(Scores, f64)> {
    let out = format!("answers-{seconds}");
    let args = ["draw", "solve", folder, "--out", &out, "--time-limit", seconds, "--json"];
    let timing = Timing::once(&mut bench.minolab(&args))?;
    Ok((serde_json::from_value(timing.json()?)?, timing.peak_mib))
}

fn contest(bench: &Bench) -> Result<()> {
    let folder = crate::root().join("examples/draw/contest");
    let folder = folder.to_str().context("the path is not UTF-8")?;
    for seconds in CONTEST_SECONDS {
        let (scores, peak_mib) = solve(bench, folder, seconds)?;
        println!("### At most {seconds} s a picture\n");
        table::header(&["picture", "bound", "moves", "time"]);
        for score in &scores.pictures {
            let moves = match score.count {
                Some(count) if score.optimal => format!("{count}, optimal"),
                Some(count) => count.to_string(),
                None => score.verdict.clone(),
            };
            let bound = score.lower_bound.map_or("-".to_owned(), |bound| bound.to_string());
            let name = score.name.trim_end_matches(".txt").to_owned();
            table::row(&[name, bound, moves, table::seconds(score.seconds)]);
        }
        table::row(&[
            "**total**".to_owned(),
            scores.lower_bound.to_string(),
            format!("{}, {} optimal", scores.count, scores.optimal),
            table::seconds(scores.pictures.iter().map(|score| score.seconds).sum()),
        ]);
        println!("\nPeak memory: {} MiB.\n", table::figure(peak_mib));
    }
    Ok(())
}

fn random(bench: &Bench) -> Result<()> {
    std::fs::create_dir(bench.scratch.path().join("random"))?;
    let mut noise = Noise(1);
    for height in 1..=20 {
        for (index, density) in DENSITIES.repeat(PICTURES_OF_A_KIND).into_iter().enumerate() {
            let picture: String = (0..height).map(|_| noise.row(9, density) + "\n").collect();
            bench.write(&format!("random/{height}-{index}.txt"), picture)?;
        }
    }
    let (scores, _) = solve(bench, "random", RANDOM_SECONDS)?;
    println!("### Random pictures, at most {RANDOM_SECONDS} s each\n");
    table::header(&["rows", "pictures", "yes", "optimal", "no", "unknown"]);
    for (low, high) in [(1, 6), (7, 12), (13, 18), (19, 19), (20, 20), (1, 20)] {
        let height =
            |score: &Score| score.name.split('-').next().and_then(|rows| rows.parse().ok());
        let chosen = scores
            .pictures
            .iter()
            .filter(|score| (low..=high).contains(&height(score).unwrap_or(0)));
        let total = chosen.clone().count();
        let share = |test: fn(&Score) -> bool| {
            let count = chosen.clone().filter(|score| test(score)).count();
            format!("{:.1}%", 100.0 * count as f64 / total as f64)
        };
        table::row(&[
            if low == high { low.to_string() } else { format!("{low} to {high}") },
            total.to_string(),
            share(|score| score.verdict == "yes"),
            share(|score| score.optimal),
            share(|score| score.verdict == "no"),
            share(|score| score.verdict == "unknown"),
        ]);
    }
    println!();
    Ok(())
}

fn sparse(bench: &Bench) -> Result<()> {
    let mut noise = Noise(2);
    let (mut pictures, mut drawn, mut unknown, mut at_once) = (0, 0, 0, 0);
    for width in 4..=30 {
        for density in SPARSE_DENSITIES {
            // The right parity, since the wrong one would make an easy `no`.
            let picture = loop {
                let rows: String =
                    (0..SPARSE_ROWS).map(|_| noise.row(width, density) + "\n").collect();
                if rows.matches('#').count().is_multiple_of(4) {
                    break rows;
                }
            };
            bench.write("sparse.txt", picture)?;
            let width = width.to_string();
            let solve = |seconds| {
                let args = [
                    "draw",
                    "solve",
                    "sparse.txt",
                    "--width",
                    &width,
                    "--time-limit",
                    seconds,
                    "--json",
                ];
                Timing::once(&mut bench.minolab(&args))?.json()
            };
            let verdict = solve(SPARSE_SECONDS)?["verdict"].clone();
            pictures += 1;
            drawn += usize::from(verdict == "yes");
            unknown += usize::from(verdict == "unknown");
            at_once += usize::from(solve("0")?["verdict"] == "yes");
        }
    }
    println!("### Sparse pictures of {SPARSE_ROWS} rows, at most {SPARSE_SECONDS} s each\n");
    table::header(&["widths", "pictures", "yes", "unknown", "yes with a limit of 0 s"]);
    let counts = [pictures, drawn, unknown, at_once].map(|count| count.to_string());
    table::row(&[&["4 to 30".to_owned()], &counts[..]].concat());
    println!();
    Ok(())
}

/// Knuth's MMIX generator, so that every run draws the same pictures.
struct Noise(u64);

impl Noise {
    fn percent(&mut self) -> u64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % 100
    }

    /// A row that is neither empty nor full, since either would make an easy `no`.
    fn row(&mut self, width: usize, density: u64) -> String {
        loop {
            let row: String =
                (0..width).map(|_| if self.percent() < density { '#' } else { '.' }).collect();
            if row.contains('#') && row.contains('.') {
                return row;
            }
        }
    }
}
