use serde_json::json;

use super::served::{Served, tap};
use super::{BARE, SMALL};
use crate::scratch::Scratch;

#[test]
fn no_researcher_route_answers_without_the_secret() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    served.browser(1).join(json!({})).ok();
    let secret = served.researcher().token;
    for route in ["overview", "participants/1", "participants/1/steps/0", "export/games.csv"] {
        let route = format!("researcher/{route}");
        served.researcher().send("GET", &route).ok();
        for token in ["", &secret[..31], &format!("{secret}0"), &served.browser(1).token] {
            served.with_token(token).send("GET", &route).assert_refused(401, "secret");
        }
    }
    drop(served);
    assert_eq!(Served::start(&scratch, BARE).researcher().token, secret);
    let mut renew = std::process::Command::new(env!("CARGO_BIN_EXE_minolab"));
    let served = Served::by(renew.args(super::served::SERVE).arg("--new-secret"), &scratch);
    served.with_token(&secret).send("GET", "researcher/overview").assert_refused(401, "secret");
}

#[test]
fn a_malformed_route_is_refused_in_json() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    served.browser(1).send("PUT", "run/steps/x/batches/0").assert_refused(400, "`x`");
    served.researcher().send("GET", "researcher/participants/x").assert_refused(400, "`x`");
    served.browser(1).send("GET", "study?link=a&link=b").assert_refused(400, "link");
}

#[test]
fn a_token_opens_its_own_run_and_no_other() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    let [one, other, stranger] = [1, 2, 3].map(|number| served.browser(number));
    one.join(json!({})).ok();
    one.upload(0, 0, &tap(10, "left")).ok();
    let before = one.run();
    assert_eq!(other.join(json!({})).ok()["task"]["game"]["inputs"], json!([]));
    other.upload(0, 0, &tap(20, "right")).ok();
    other.send("DELETE", "run").ok();
    stranger.send("DELETE", "run").assert_refused(401, "nothing was deleted");
    for browser in [other, stranger, served.researcher()] {
        browser.send("GET", "run").assert_refused(401, "no such run");
        browser.upload(0, 1, &tap(30, "cw")).assert_refused(401, "no such run");
    }
    served.with_token("1").send("GET", "run").assert_refused(401, "32 hex digits");
    assert_eq!(one.run(), before);
}

#[test]
fn requests_that_are_too_large_or_too_frequent_are_refused() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    let browser = served.browser(1);
    let long = json!({ "parameters": { "STUDY_ID": "x".repeat(201) } });
    browser.join(long).assert_refused(413, "200 characters");
    browser.join(json!({})).ok();
    browser.answer(0, json!({ "adult": "x".repeat(256 << 10) })).assert_refused(413, "256 KiB");
    browser.try_send("PUT", "run", "{\"version\": ").unwrap().assert_refused(400, "ends too soon");
    let mut flood = (0..5000).map(|_| browser.send("GET", "run"));
    flood.find(|reply| reply.status != 200).unwrap().assert_refused(429, "20 a second");
    served.browser(2).join(json!({})).ok();
}

#[test]
fn free_text_stays_text() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    let text = "=HYPERLINK(\"x\"),\n'); DROP TABLE answers; -- <script>é";
    let browser = served.browser(1);
    browser.join(json!({ "parameters": { "PROLIFIC_PID": "@x' OR 1=1" } })).ok();
    browser.play_through();
    browser
        .answer(6, json!({ "comments": "x".repeat(4001) }))
        .assert_refused(400, "4000 characters");
    browser.answer(6, json!({ "comments": text })).ok();
    assert_eq!(
        served.researcher().send("GET", "researcher/participants/1").ok()["answers"][2]["answer"],
        text
    );
    scratch.study("export --out out");
    let person = &scratch.table("participants")[0];
    assert_eq!(
        [&person["q_comments"], &person["url_PROLIFIC_PID"]],
        [&format!("'{text}"), "'@x' OR 1=1"]
    );
}

#[test]
fn the_consent_text_has_a_rate_too() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    let browser = served.browser(1);
    browser.join(json!({})).ok();
    let mut flood = (0..20_000).map(|_| browser.send("GET", "study"));
    flood.find(|reply| reply.status != 200).unwrap().assert_refused(429, "20 a second");
    browser.run();
}

#[test]
fn a_repeated_withdrawal_gets_the_ending_of_its_own_version() {
    let scratch = Scratch::new();
    Served::start(&scratch, SMALL).browser(1).join(json!({})).ok();
    for _ in 0..2 {
        let served = Served::start(&scratch, &SMALL.replace("W1THDRAWN", "LATER"));
        assert_eq!(served.browser(1).send("DELETE", "run").ok()["farewell"]["code"], "W1THDRAWN");
    }
}

#[test]
fn a_limit_leaves_no_half_of_a_simulated_run_or_of_an_export() {
    let scratch = Scratch::new();
    scratch.write("study.toml", SMALL);
    let cut = |words: &str| {
        let line = format!("study {words} --db study.db --json");
        let run = scratch.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!((run.status, &run.json()["complete"]), (3, &json!(false)), "{run:?}");
    };
    cut("simulate study.toml --participants 1 --node-limit 3");
    assert_eq!(scratch.study("status")["participants"], json!([]));
    scratch.study("simulate study.toml --participants 1");
    cut("export --out out --memory-limit 1K");
    assert_eq!(scratch.path("out").read_dir().unwrap().count(), 0);
}
