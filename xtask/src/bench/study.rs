//! A study's server under 500 players, and the export of ten million events.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wait4::Wait4;

use super::Bench;
use super::table::{self, figure, seconds, times};
use super::timing::Timing;

const PLAYERS: u32 = 500;
const SECONDS: u32 = 40;
/// Games are short, so that many uploads end one and wait for the server's replay.
const GAME_SECONDS: u32 = 20;
const EVENTS: u64 = 10_000_000;

pub fn run(bench: &Bench) -> Result<()> {
    // A child's peak memory is at least its parent's, which the players' threads raise.
    export(bench)?;
    println!();
    uploads(bench)
}

fn study(game: &str) -> String {
    format!(
        "minolab_study = 1\ntitle = 'Benchmark'\nconsent = 'Yes'\ndesign.repeats = 5\n\
         conditions = [{{ name = 'a', dealer = 'grab-bag' }}, {{ name = 'b', dealer = 'nicetris' }}]\n\
         game = {{ preset = 'pytris', {game} }}"
    )
}

fn uploads(bench: &Bench) -> Result<()> {
    bench.write("load.toml", study(&format!("time_limit = {GAME_SECONDS}")))?;
    let flush = flush_time(bench)?;
    let mut serve = bench.minolab(&["study", "serve", "load.toml", "--db", "load.db"]);
    let mut server = serve.args(["--port", "0", "--json"]).stdout(Stdio::piped()).spawn()?;
    let waits = (|| {
        let mut line = String::new();
        BufReader::new(server.stdout.take().context("no pipe")?).read_line(&mut line)?;
        let about: Value = serde_json::from_str(&line)?;
        let (url, start) = (about["url"].as_str().context("no url")?, Instant::now());
        std::thread::scope(|scope| {
            let players = (0..PLAYERS).map(|player| scope.spawn(move || play(url, player, start)));
            let waits = Vec::from_iter(players).into_iter().map(|player| player.join());
            waits.map(|waits| waits.expect("a player panicked")).collect::<Result<Vec<_>>>()
        })
    })();
    server.kill()?;
    let usage = server.wait4()?.rusage;
    let mut waits = waits?.concat();
    waits.sort_by(f64::total_cmp);
    let quantile = |share: f64| waits[((waits.len() - 1) as f64 * share).round() as usize];
    let prompt = waits.partition_point(|&wait| wait <= 0.1) as f64 / waits.len() as f64;

    table::header(&[
        "players",
        "uploads",
        "median",
        "99th percentile",
        "slowest",
        "within 100 ms",
        "a bare write and flush",
        "median, over that",
        "server's CPU",
        "peak memory",
    ]);
    table::row(&[
        PLAYERS.to_string(),
        waits.len().to_string(),
        seconds(quantile(0.5)),
        seconds(quantile(0.99)),
        seconds(quantile(1.0)),
        format!("{:.2}%", 100.0 * prompt),
        seconds(flush),
        times(quantile(0.5) / flush),
        seconds((usage.utime + usage.stime).as_secs_f64()),
        format!("{} MiB", figure(usage.maxrss as f64 / f64::from(1 << 20))),
    ]);
    Ok(())
}

/// The median seconds that the disk takes to store a page: the least that an upload can wait.
fn flush_time(bench: &Bench) -> Result<f64> {
    let mut file = tempfile::tempfile_in(bench.scratch.path())?;
    let flush = |_| {
        let start = Instant::now();
        file.write_all(&[1; 4096]).and_then(|()| file.sync_all())?;
        Ok(start.elapsed().as_secs_f64())
    };
    let mut flushes = (0..101).map(flush).collect::<Result<Vec<f64>>>()?;
    flushes.sort_by(f64::total_cmp);
    Ok(flushes[flushes.len() / 2])
}

/// One player, who sends five taps a second as the page does. Returns the wait for each upload,
/// from when it was due, so that a stall counts against the uploads that it delays.
fn play(url: &str, player: u32, start: Instant) -> Result<Vec<f64>> {
    let config = ureq::Agent::config_builder().input_buffer_size(8192).output_buffer_size(8192);
    let agent: ureq::Agent = config.proxy(None).build().into();
    let put = |path: &str, body: Value| -> Result<()> {
        let request = agent.put(format!("{url}api/{path}"));
        let request = request.header("authorization", format!("Bearer {player:032x}"));
        request.send(body.to_string())?.body_mut().read_to_vec()?;
        Ok(())
    };
    put("run", json!({ "version": 1 }))?;
    // Players are spread over the second, and over the length of a game.
    let first = start + Duration::from_secs(3) + Duration::from_secs(1) * player / PLAYERS;
    let (mut step, mut number, mut second) = (0, 0, player % GAME_SECONDS);
    let upload = |beat| {
        let inputs =
            ["left", "cw", "right", "right", "left"].into_iter().zip(0..).flat_map(|(key, at)| {
                let ms = 1000 * second + 200 * at;
                [
                    json!({ "ms": ms, "input": { "press": key } }),
                    json!({ "ms": ms + 80, "input": { "release": key } }),
                ]
            });
        let last = second + 1 == GAME_SECONDS;
        let batch = json!({ "inputs": Vec::from_iter(inputs), "until_ms": 1000 * (second + 1), "last": last });
        let due = first + Duration::from_secs(1) * beat;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        put(&format!("run/steps/{step}/batches/{number}"), batch)?;
        (step, number, second) =
            if last { (step + 1, 0, 0) } else { (step, number + 1, second + 1) };
        Ok(due.elapsed().as_secs_f64())
    };
    (0..SECONDS).map(upload).collect()
}

/// Exports about a tenth of the events and then all of them, to show that memory does not grow.
fn export(bench: &Bench) -> Result<()> {
    // Coarse ticks make the data sooner, and leave the rows as many.
    bench.write("bots.toml", study("tick_rate = 60, gravity = [24]"))?;
    let grow = |participants: u64, seed: &str| {
        let mut simulate = bench.minolab(&["study", "simulate", "bots.toml", "--db", "bots.db"]);
        Timing::once(simulate.args(["--seed", seed, "--participants", &participants.to_string()]))?;
        let mut export = bench.minolab(&["study", "export", "--db", "bots.db", "--out", "tables"]);
        let timing = Timing::once(export.arg("--json"))?;
        let report = timing.json()?;
        let count = |key: &str| report[key].as_u64().with_context(|| format!("no `{key}`"));
        let (events, participants) = (count("events")?, count("participants")?);
        table::row(&[
            participants.to_string(),
            events.to_string(),
            seconds(timing.wall),
            figure(events as f64 / timing.wall),
            format!("{} MiB", figure(timing.peak_mib)),
        ]);
        anyhow::Ok((events, participants))
    };
    table::header(&[
        "participants",
        "events",
        "export, as CSV and Parquet",
        "events a second",
        "peak memory",
    ]);
    let (mut events, mut participants) = grow(20, "0")?;
    while events < EVENTS {
        // Aim a little high, so that one more round is nearly always enough.
        let wanted = (EVENTS * 21 / 20 * participants).div_ceil(events);
        (events, participants) = grow(wanted - participants, &events.to_string())?;
    }
    Ok(())
}
