//! Perfect clears, against solution-finder and the native solvers.

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use super::Bench;
use super::table::{MISSING, figure, header, row, seconds, times};
use super::timing::Timing;

#[derive(Deserialize)]
pub(super) struct Workload {
    pub name: String,
    pub command: String,
    pub board: Vec<String>,
    pub lines: usize,
    pub patterns: String,
    #[serde(alias = "success", alias = "unique")]
    pub answer: u64,
}

pub(super) fn workloads(command: &str) -> Result<Vec<Workload>> {
    let file = std::fs::read_to_string(crate::root().join("crates/clear/tests/cases/bench.jsonl"))?;
    let all = file.lines().map(serde_json::from_str).collect::<Result<Vec<Workload>, _>>()?;
    Ok(all.into_iter().filter(|work| work.command == command).collect())
}

pub fn percent(bench: &Bench) -> Result<()> {
    against_peers(bench, "percent", "success", &["bitris-commands", "pcf"])?;
    header(&["empty board, 4 lines", "queues", "one thread", "two threads", "gain", "MiB"]);
    let pattern = "*p7,*p3,T";
    let run = |threads| {
        Timing::median(&mut bench.minolab(&[
            "pc",
            "percent",
            "-p",
            pattern,
            "--json",
            "--threads",
            threads,
        ]))
    };
    let (one, two) = (run("1")?, run("2")?);
    ensure!(one.stdout == two.stdout, "threads changed the report");
    let total = one.json()?["total"].to_string();
    row(&[
        format!("`{pattern}`"),
        total,
        seconds(one.wall),
        seconds(two.wall),
        times(one.wall / two.wall),
        figure(two.peak_mib),
    ]);
    println!();
    Ok(())
}

pub fn setups(bench: &Bench) -> Result<()> {
    header(&["leftovers", "pieces", "setups rated", "slowest", "all together", "MiB"]);
    let of_size = |size| "TILJSZO".chars().combinations(size).map(String::from_iter).collect_vec();
    let runs = [
        ("all 35 of four pieces", of_size(4), "4"),
        ("all 35 of four pieces", of_size(4), "3"),
        ("a whole bag", of_size(7), "4"),
    ];
    for (name, leftovers, pieces) in runs {
        let (mut rated, mut slowest, mut all, mut peak) = (0, 0f64, 0.0, 0f64);
        for leftover in &leftovers {
            let words = ["pc", "setup", "-k", "jstris-180", "--json", "--pieces", pieces];
            let run = Timing::once(bench.minolab(&words).args(["--leftover", leftover]))?;
            let report = run.json()?;
            ensure!(report["complete"] == true, "the search of {leftover} was stopped");
            rated += report["rated"].as_u64().unwrap_or(0);
            (slowest, all, peak) = (slowest.max(run.wall), all + run.wall, peak.max(run.peak_mib));
        }
        let figures = [rated.to_string(), seconds(slowest), seconds(all), figure(peak)];
        row(&[&[name.to_owned(), pieces.to_owned()][..], &figures].concat());
    }
    println!();
    Ok(())
}

pub fn path(bench: &Bench) -> Result<()> {
    against_peers(bench, "path", "unique", &["bitris-commands", "tetra-tools", "pcf"])?;
    header(&["`pc minimals` over `*p7`, at most 3 s", "fewest found", "lower bound", "time"]);
    let setups = [
        ("first-pc", "XXX_______/XXXXX_____/XXXXX_____/XXX_______"),
        ("second-pc", "__________/______X___/___XXXXXXX/__XXXXXXXX"),
        ("second-pc, left", "XX________/XX________/XXX_______/XXXXXXXXX_"),
        ("fourth-pc", "_______XXX/______XXXX/______XXXX/_____XXXXX"),
        ("dpc", "XX________/XXX_______/XXXX____XX/XXX_____XX"),
        ("4 by 4 box", "XXXX______/XXXX______/XXXX______/XXXX______"),
    ];
    for (name, rows) in setups {
        bench.write("field.txt", rows.replace('/', "\n"))?;
        let flags = [
            "pc",
            "minimals",
            "-b",
            "field.txt",
            "-p",
            "*p7",
            "--threads",
            "1",
            "--time-limit",
            "3",
            "--json",
        ];
        let run = Timing::once(&mut bench.minolab(&flags))?;
        row(&[
            name.to_owned(),
            run.json()?["count"].to_string(),
            run.json()?["lower_bound"].to_string(),
            seconds(run.wall),
        ]);
    }
    let run = Timing::once(&mut bench.minolab(&[
        "pc",
        "percent",
        "-p",
        "*p7,*p4",
        "--time-limit",
        "30",
        "--json",
    ]))?;
    let (report, time, peak) = (run.json()?, seconds(run.wall), figure(run.peak_mib));
    let (success, total, complete) = (&report["success"], &report["total"], &report["complete"]);
    println!(
        "\n`pc percent` of the empty board over `*p7,*p4`, on all cores: {success} of {total} queues solved in {time} and {peak} MiB (complete: {complete}).\n"
    );
    Ok(())
}

fn against_peers(bench: &Bench, command: &str, key: &str, peers: &[&str]) -> Result<()> {
    header(&[&["workload", "minolab", "MiB", "solution-finder"], peers].concat());
    let mut ratios = Vec::new();
    for work in &workloads(command)? {
        let (lines, patterns) = (work.lines.to_string(), work.patterns.as_str());
        bench.write("field.txt", format!("{lines}\n{}\n", work.board.join("\n")))?;
        let flags = [
            "pc",
            command,
            "--board",
            "field.txt",
            "--patterns",
            patterns,
            "--threads",
            "1",
            "--json",
        ];
        let ours = Timing::median(&mut bench.minolab(&flags))?;
        ensure!(ours.json()?[key] == work.answer, "{} has the wrong answer", work.name);
        let cell = |theirs: &Timing| {
            format!("{} ({})", seconds(theirs.wall), times(theirs.wall / ours.wall))
        };
        let mut cells = vec![work.name.clone(), seconds(ours.wall), figure(ours.peak_mib)];

        let sfinder =
            bench.peer("sfinder", &[command, "-fp", "field.txt", "-p", patterns, "-th", "1"]);
        let sfinder = sfinder.map(|mut command| Timing::median(&mut command)).transpose()?;
        ensure!(
            sfinder.iter().all(|run| run.stdout.contains(&work.answer.to_string())),
            "solution-finder disagrees"
        );
        ratios.extend(sfinder.iter().map(|run| run.wall / ours.wall));
        cells.push(sfinder.as_ref().map_or(MISSING.to_owned(), cell));

        for name in peers {
            let peer = bench.peer(name, &[command, &lines, &work.board.join("/"), patterns]);
            cells.push(match peer.map(|mut command| Timing::median(&mut command)).transpose()? {
                None => MISSING.to_owned(),
                Some(run) if run.stdout.is_empty() => "cannot".to_owned(),
                Some(run) if run.stdout.trim() == work.answer.to_string() => cell(&run),
                Some(run) => format!("{}, wrong", cell(&run)),
            });
        }
        row(&cells);
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("\nGeometric mean against solution-finder: {}.", times(mean));
    }
    println!();
    Ok(())
}
