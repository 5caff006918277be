//! What the status and the tables count, unless they are told otherwise.

use serde_json::{Value, json};

use super::served::{Served, tap};
use super::{BARE, SMALL, column};
use crate::scratch::Scratch;

/// Each rating's name, the top of its scale, and how many values it has.
fn ratings(status: &Value) -> Value {
    let values = |sample: &Value| sample["values"].as_array().unwrap().len();
    let rating = |measure: &Value| {
        let count: usize = measure["conditions"].as_array().unwrap().iter().map(values).sum();
        json!([measure["name"], measure["scale"][1], count])
    };
    status["measures"].as_array().unwrap()[2..].iter().map(rating).collect()
}

#[test]
fn the_status_is_of_the_version_being_served_and_never_pools_two_scales() {
    let (scratch, shortened) = (Scratch::new(), SMALL.replace("points = 7", "points = 5"));
    for (number, study) in [SMALL, SMALL, &shortened].into_iter().enumerate() {
        let served = Served::start(&scratch, study);
        served.browser(number).join(json!({})).ok();
        served.browser(number).play_through();
    }
    let status = scratch.study("status");
    assert_eq!(ratings(&status), json!([["fun", 5, 2]]));
    assert_eq!(
        (&status["versions"], &status["conditions"][0]["games"]),
        (&json!([[1, 2], [2, 1]]), &json!(1))
    );
    assert_eq!(ratings(&scratch.study("status --version 1")), json!([["fun", 7, 4]]));
    let pooled = json!([["fun (1 to 5)", 5, 2], ["fun (1 to 7)", 7, 4]]);
    assert_eq!(ratings(&scratch.study("status --version all")), pooled);
    let text = scratch.run(&["study", "status", "--db", "study.db"]).stdout;
    assert!(
        text.contains("version 2: 1 real run,") && text.contains("2 runs of version 1"),
        "{text}"
    );
    scratch
        .run(&["study", "status", "--db", "study.db", "--version", "3"])
        .assert_refused("only 1, 2");

    // The file is changed back, and bots try a draft.
    let served = Served::start(&scratch, SMALL);
    scratch
        .write("draft.toml", SMALL.replace("Fun?", "Nice?"))
        .study("simulate draft.toml --participants 1");
    assert_eq!(scratch.study("status")["version"], 1);
    assert_eq!(scratch.study("status --pool simulated")["version"], 3);
    let overview = served.researcher().send("GET", "researcher/overview?version=all").ok();
    assert_eq!(overview["plots"].as_array().unwrap().len(), 4);
}

#[test]
fn bots_are_exported_only_until_a_person_takes_part() {
    let scratch = Scratch::new();
    scratch.write("study.toml", SMALL).study("simulate study.toml --participants 2");
    let served = Served::start(&scratch, SMALL);
    let rows = |flag: &str, query: &str| {
        let route = format!("researcher/export/participants.csv{query}");
        let download = served.researcher().send("GET", &route).bytes;
        scratch.study(format!("export --out out {flag}").trim());
        assert_eq!(download, scratch.read("out/participants.csv").as_bytes());
        scratch.table("participants").len()
    };
    assert_eq!(rows("", ""), 2);
    served.browser(1).join(json!({})).ok();
    assert_eq!([rows("", ""), rows("--simulated", "?no_simulated=false")], [1, 3]);
}

/// A batch from words such as `blur@5 pause@5`, each of which is a mark or an input.
fn batch(words: &str) -> Value {
    let (mut inputs, mut marks, mut until) = (Vec::new(), Vec::new(), 0);
    for (name, ms) in words.split(' ').map(|word| word.split_once('@').unwrap()) {
        until = ms.parse().unwrap();
        match name {
            "pause" | "resume" => inputs.push(json!({ "ms": until, "input": name })),
            "reload-later" => marks.push(json!({ "ms": until, "kind": "reload", "away_ms": 3000 })),
            _ => marks.push(json!({ "ms": until, "kind": name })),
        }
    }
    json!({ "inputs": inputs, "marks": marks, "until_ms": until })
}

#[test]
fn a_reload_counts_as_neither_a_pause_nor_a_loss_of_focus() {
    // The batches, and the pauses, losses of focus and reloads in them.
    let games: [(&[&str], _); 7] = [
        (&["blur@5 pause@5", "reload@5 resume@5"], "0 0 1"),
        (&["blur@5 pause@5", "reload-later@5 resume@5"], "1 1 1"),
        (&["late-frame@5", "reload@5 pause@5 resume@5 pause@9"], "1 0 1"),
        (&["blur@5 pause@5", "reload@5", "reload@5 resume@5", "reload@5 pause@5"], "0 0 3"),
        (&["pause@5", "reload@5 resume@5"], "1 0 1"),
        (&["blur@5 pause@5 focus@7", "reload@7 resume@7"], "1 1 1"),
        (&["blur@5 pause@5 focus@7 resume@8 blur@9 pause@9", "reload@9"], "1 1 1"),
    ];
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    for (number, (batches, _)) in games.iter().enumerate() {
        let browser = served.browser(number);
        browser.join(json!({})).ok();
        (0..).zip(*batches).for_each(|(at, words)| _ = browser.upload(0, at, &batch(words)).ok());
    }
    scratch.study("export --out out");
    let counts = scratch
        .table("games")
        .into_iter()
        .map(|game| ["pauses", "focus_losses", "reloads"].map(|key| game[key].clone()).join(" "));
    assert_eq!(Vec::from_iter(counts), games.map(|game| game.1));
}

#[test]
fn a_game_was_played_by_touch_if_any_batch_says_so_and_is_in_doubt_if_one_is_silent() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    let games = json!([[false, false], [true, false], [null, true], [null, false]]);
    for (number, game) in games.as_array().unwrap().iter().enumerate() {
        served.browser(number).join(json!({})).ok();
        for (at, touch) in (0..).zip(game.as_array().unwrap()) {
            let mut batch = tap(10 * at, "cw");
            batch["touch"] = touch.clone();
            served.browser(number).upload(0, at, &batch).ok();
        }
    }
    scratch.study("export --out out");
    assert_eq!(column(&scratch.table("games"), "touch"), ["false", "true", "true", ""]);
}
