use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::BARE;
use super::served::{Browser, Served, tap};
use crate::scratch::Scratch;

/// Sends batches from `next` on until one is not acknowledged, and returns that one's number.
fn upload_from(browser: &Browser, next: u32, acknowledged: &AtomicU32) -> u32 {
    let is_acknowledged = |number: &u32| {
        let (path, batch) = (format!("run/steps/0/batches/{number}"), tap(2 * number, "cw"));
        let Ok(reply) = browser.try_send("PUT", &path, &batch.to_string()) else { return false };
        assert!([204, 429, 507].contains(&reply.status), "{}", reply.json);
        reply.status == 204
    };
    let done = (next..).take_while(is_acknowledged);
    next + done.inspect(|_| _ = acknowledged.fetch_add(1, Ordering::Relaxed)).count() as u32
}

/// The times of each participant's exported presses.
fn presses(scratch: &Scratch) -> Vec<Vec<u32>> {
    scratch.study("export --out out");
    let events = scratch.table("events").into_iter().filter(|row| row["event"] == "press");
    let runs = events.chunk_by(|row| row["participant"].clone());
    runs.into_iter().map(|(_, rows)| rows.map(|row| row["ms"].parse().unwrap()).collect()).collect()
}

#[test]
fn a_hundred_kills_under_load_lose_and_double_nothing() {
    let (scratch, mut next) = (Scratch::new(), [0; 8]);
    for kill in 0..100 {
        let served = Served::start(&scratch, BARE);
        let browsers = (0..next.len()).map(|number| served.browser(number)).collect_vec();
        for (browser, &next) in browsers.iter().zip(&next) {
            let stored = &browser.join(json!({})).ok()["task"]["game"]["batches"];
            // The batch in flight may be stored though it was never acknowledged.
            assert!(*stored == next || *stored == next + 1, "{stored} stored, {next} acknowledged");
        }
        let acknowledged = &AtomicU32::new(0);
        std::thread::scope(|scope| {
            let players = browsers.iter().zip(&mut next).map(|(browser, next)| {
                scope.spawn(move || *next = upload_from(browser, *next, acknowledged))
            });
            let players = players.collect_vec();
            while acknowledged.load(Ordering::Relaxed) < 10 + kill * 7 % 40
                && !players.iter().all(|player| player.is_finished())
            {
                std::thread::sleep(Duration::from_micros(200));
            }
            drop(served);
        });
    }
    let served = Served::start(&scratch, BARE);
    for (number, &next) in next.iter().enumerate() {
        served.browser(number).upload(0, next, &tap(2 * next, "cw")).ok();
    }
    assert!(next.iter().sum::<u32>() >= 1000);
    assert_eq!(presses(&scratch), next.map(|last| (0..=last).map(|at| 2 * at).collect_vec()));
    // A backup checks the structure of every page.
    scratch.study("backup --out copy.db");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_never_an_acknowledgement() {
    let scratch = Scratch::new();
    Served::start(&scratch, BARE).browser(1).join(json!({})).ok();
    // Writes past this size fail, as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1000; exec \"$0\" \"$@\"";
    let mut cramped = std::process::Command::new("sh");
    cramped.args(["-c", script, env!("CARGO_BIN_EXE_minolab")]).args(super::served::SERVE);
    let served = Served::by(&mut cramped, &scratch);
    let next = upload_from(&served.browser(1), 0, &AtomicU32::new(0));
    served.browser(1).upload(0, next, &tap(2 * next, "cw")).assert_refused(507, "could not store");
    drop(served);
    assert_eq!(presses(&scratch), [(0..next).map(|at| 2 * at).collect_vec()]);
    Served::start(&scratch, BARE).browser(1).upload(0, next, &tap(2 * next, "cw")).ok();
}
