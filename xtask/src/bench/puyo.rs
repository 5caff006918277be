//! Puyo Puyo against ama, and the exact game against its stated targets.
//!
//! The peer `ama` is a small driver over ama's sources. Rows and pairs are joined by commas:
//! - `chain ROWS TIMES` runs and scores a chain so many times, and prints `{"chain", "score"}`;
//! - `nazo ROWS PAIRS N` counts chains of N with no pruning, and prints `{"count"}`;
//! - `solitaire PAIRS` plays one game, and prints `{"score", "moves"}`.
//!
//! `PUYO_GAMES` and `PUYO_PEER_GAMES` set how many solitaire games each side plays.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Bench;
use super::table::{MISSING, figure, header, row, seconds, times};
use super::timing::Timing;

const CHAINS: &str = "crates/puyo/tests/cases/chain.jsonl";
const PUZZLES: &str = "crates/puyo/tests/cases/nazo.jsonl";
const GAMES: &str = "crates/puyo/tests/cases/game.jsonl";

pub fn run(bench: &Bench) -> Result<()> {
    chains(bench)?;
    nazo(bench)?;
    solitaire(bench)?;
    exact_games(bench)
}

fn cases(file: &str) -> Result<Vec<Value>> {
    let lines = std::fs::read_to_string(crate::root().join(file))?;
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn case(file: &str, name: &str) -> Result<Value> {
    cases(file)?.into_iter().find(|case| case["name"] == name).context("no such case")
}

fn joined(list: &Value) -> String {
    let words = list.as_array().into_iter().flatten().filter_map(Value::as_str);
    words.collect::<Vec<_>>().join(",")
}

fn number(value: &Value) -> Result<f64> {
    value.as_f64().with_context(|| format!("{value} is not a number"))
}

fn command(bench: &Bench, line: &str) -> std::process::Command {
    let line = format!("puyo {line} --threads 1 --json");
    bench.minolab(&line.split_whitespace().collect::<Vec<_>>())
}

/// The CPU seconds of a command whose report must agree with `case` on `keys`.
fn checked_cpu(mut command: std::process::Command, case: &Value, keys: &[&str]) -> Result<f64> {
    let timing = Timing::median(&mut command)?;
    let report = timing.json()?;
    ensure!(keys.iter().all(|&key| report[key] == case[key]), "{command:?} answered {report}");
    Ok(timing.cpu)
}

fn or_missing(value: Option<f64>, spell: impl Fn(f64) -> String) -> String {
    value.map_or(MISSING.to_owned(), spell)
}

fn chains(bench: &Bench) -> Result<()> {
    header(&["scored chains, millions a second", "minolab", "ama", "ratio"]);
    for (name, millions) in [("chain-2", 8), ("chain-8", 2), ("chain-19", 1)] {
        let (case, repeats) = (case(CHAINS, name)?, (millions * 1_000_000).to_string());
        bench.write("field.json", json!({"field": case["field"]}).to_string())?;
        let time = |command| checked_cpu(command, &case, &["chain", "score"]);
        let ours = time(command(bench, &format!("speed field.json --times {repeats}")))?;
        let peer = bench
            .peer("ama", &["chain", &joined(&case["field"]), &repeats])
            .map(time)
            .transpose()?;
        let rate = |cpu: f64| figure(f64::from(millions) / cpu);
        row(&[
            name.to_owned(),
            rate(ours),
            or_missing(peer, rate),
            or_missing(peer, |cpu| times(cpu / ours)),
        ]);
    }
    Ok(())
}

fn nazo(bench: &Bench) -> Result<()> {
    println!();
    header(&["puzzle counted, CPU time", "minolab", "unpruned search on ama's field", "ratio"]);
    for name in ["five-pairs", "six-pairs"] {
        let case = case(PUZZLES, name)?;
        let (field, pairs, goal) = (&case["field"], &case["pairs"], &case["goal"]);
        bench.write(
            "nazo.json",
            json!({"field": field, "pairs": pairs, "goal": goal}).to_string(),
        )?;
        let time = |command| checked_cpu(command, &case, &["count"]);
        let ours = time(command(bench, "nazo nazo.json"))?;
        let peer =
            bench.peer("ama", &["nazo", &joined(field), &joined(pairs), &goal["n"].to_string()]);
        let peer = peer.map(time).transpose()?;
        row(&[
            name.to_owned(),
            seconds(ours),
            or_missing(peer, seconds),
            or_missing(peer, |cpu| times(cpu / ours)),
        ]);
    }
    Ok(())
}

fn setting(name: &str, usual: usize) -> Result<usize> {
    std::env::var(name).map_or(Ok(usual), |text| text.parse().with_context(|| format!("in {name}")))
}

/// Both sides see the falling pair and the next, and are dealt the same pairs.
fn solitaire(bench: &Bench) -> Result<()> {
    let line = format!("build --games {} --lookahead 1 --seed 1", setting("PUYO_GAMES", 6)?);
    let timing = Timing::once(&mut command(bench, &line))?;
    let report = timing.json()?;
    let games = report["games"].as_array().context("no games")?;
    let moves = games.iter().filter_map(|game| game["record"]["moves"].as_array()).map(Vec::len);
    let scores = games.iter().map(|game| number(&game["score"])).collect::<Result<Vec<_>>>()?;

    let (mut peer_scores, mut peer_moves, mut peer_cpu) = (Vec::new(), 0.0, 0.0);
    for game in games.iter().take(setting("PUYO_PEER_GAMES", 1)?) {
        let Some(mut peer) = bench.peer("ama", &["solitaire", &joined(&game["record"]["pairs"])])
        else {
            break;
        };
        let timing = Timing::once(&mut peer)?;
        peer_scores.push(number(&timing.json()?["score"])?);
        peer_moves += number(&timing.json()?["moves"])?;
        peer_cpu += timing.cpu;
    }

    println!();
    header(&["solitaire", "games", "mean score", "CPU a move"]);
    let sides = [
        ("minolab", scores, timing.cpu / moves.sum::<usize>() as f64),
        ("ama", peer_scores, peer_cpu / peer_moves),
    ];
    for (name, scores, cpu) in sides {
        let mean = (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
        let (games, cpu) = (scores.len().to_string(), mean.map(|_| cpu));
        row(&[name.to_owned(), games, or_missing(mean, figure), or_missing(cpu, seconds)]);
    }
    Ok(())
}

fn exact_games(bench: &Bench) -> Result<()> {
    let (all, mut cpu, mut states, mut peak) = (cases(GAMES)?, 0.0, 0.0, 0.0);
    for case in &all {
        let flags =
            ["width", "colors", "lookahead", "height"].map(|key| format!("--{key} {}", case[key]));
        let timing = Timing::once(&mut command(bench, &format!("game {}", flags.join(" "))))?;
        ensure!(
            timing.json()?["winner"] == case["winner"],
            "the wrong winner for {}",
            case["name"]
        );
        states += number(&timing.json()?["states"])?;
        (cpu, peak) = (cpu + timing.cpu, timing.peak_mib.max(peak));
    }
    println!();
    header(&["exact game", "winner", "states", "CPU time", "peak MiB"]);
    let name = format!("all {} test games", all.len());
    row(&[name, "as expected".to_owned(), figure(states), seconds(cpu), figure(peak)]);

    // `PUYO_GAME_MIB=4096` fills the whole default limit, which takes minutes.
    let limit = setting("PUYO_GAME_MIB", 256)?;
    let line = format!("game --width 2 --colors 3 --height 14 --memory-limit {limit}M");
    let timing = Timing::once(&mut command(bench, &line))?;
    let report = timing.json()?;
    ensure!(
        report["winner"].is_null() && report["stopped"] == "memory-limit",
        "it ended in {report}"
    );
    let name = format!("width 2, 3 colours, height 14, in {limit} MiB");
    let states = figure(number(&report["states"])?);
    row(&[name, "unknown".to_owned(), states, seconds(timing.cpu), figure(timing.peak_mib)]);
    Ok(())
}
