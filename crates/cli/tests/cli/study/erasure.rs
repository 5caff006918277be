use std::time::Duration;

use itertools::Itertools;
use minolab_study::Database;
use minolab_study::export::{Export, Selection};
use serde_json::json;

use super::served::Served;
use super::{SMALL, TABLES, column, identified};
use crate::scratch::Scratch;

#[test]
fn declining_stores_nothing_and_withdrawing_or_forgetting_leaves_no_byte() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    assert_eq!(served.browser(0).send("POST", "decline").ok()["farewell"]["code"], "DECL1NED");
    let names = ["withdrawer", "forgotten-one", "stayer"];
    for (number, name) in names.into_iter().enumerate() {
        let browser = served.browser(number);
        browser.join(json!({ "parameters": { "PROLIFIC_PID": name } })).ok();
        browser.play_through();
        browser.answer(6, json!({ "comments": format!("I am {name}") })).ok();
    }
    assert_eq!(names.map(|name| scratch.database_holds(name)), [true; 3]);
    assert_eq!(served.browser(0).send("DELETE", "run").ok()["farewell"]["code"], "W1THDRAWN");
    assert_eq!(names.map(|name| scratch.database_holds(name)), [false, true, true]);
    assert_eq!(scratch.study("forget --identifier forgotten-one")["erased"], json!([2]));
    assert_eq!(names.map(|name| scratch.database_holds(name)), [false, false, true]);
    let again = ["study", "forget", "--db", "study.db", "--participant", "2"];
    scratch.run(&again).assert_refused("no participant 2");
    assert_eq!(scratch.study("status")["erased"], 2);
    scratch.study("export --out out");
    for name in TABLES {
        assert_eq!(
            column(&scratch.table(name), "participant").into_iter().dedup().collect_vec(),
            ["3"]
        );
    }
}

#[test]
fn withdrawing_erases_every_run_of_the_person_and_no_other() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, &SMALL.replace("\"single\"", "\"multiple\""));
    let mut pilot = identified("bystander");
    pilot["link"] = json!(served.about["pilot_url"].as_str().unwrap().split("link=").last());
    let [returner, bystander] = ["returner", "bystander"].map(identified);
    let consents = [&returner, &bystander, &returner, &json!({}), &json!({}), &pilot, &bystander];
    for (number, consent) in (1..).zip(consents) {
        served.browser(number).join(consent.clone()).ok();
    }
    [3, 4, 6].into_iter().for_each(|number| _ = served.browser(number).send("DELETE", "run").ok());
    assert!(!scratch.database_holds("returner"));
    assert_eq!(served.browser(1).send("GET", "run").json["end"]["exit"], "withdrawn");
    scratch.study("export --out out --pilots");
    assert_eq!(column(&scratch.table("participants"), "participant"), ["2", "5", "7"]);
    assert_eq!(scratch.study("forget --participant 2"), json!({ "erased": [2], "kept": [7] }));
}

#[test]
fn someone_who_was_screened_out_stays_out_until_they_are_forgotten() {
    for link in ["\"single\"", "\"multiple\""] {
        let scratch = Scratch::new();
        let served = Served::start(&scratch, &SMALL.replace("\"single\"", link));
        for (number, name, adult) in [(1, "too-young", "No"), (2, "undecided", "Yes")] {
            served.browser(number).join(identified(name)).ok();
            served.browser(number).answer(0, json!({ "adult": adult })).ok();
        }
        served.browser(3).join(identified("too-young")).assert_refused(403, "cannot begin again");
        let bars = [1, 2].map(|at| served.browser(at).send("DELETE", "run").ok()["bar"].clone());
        assert_eq!(bars, [json!("identifier"), json!(null)]);
        assert!(
            !scratch.database_holds("too-young")
                && !scratch.database_holds(&served.browser(1).token)
        );
        served.browser(3).join(identified(" too-young")).assert_refused(403, "cannot begin again");
        served.browser(4).join(identified("undecided")).ok();
        assert_eq!(scratch.study("forget --identifier too-young")["erased"], json!([]));
        served.browser(3).join(identified("too-young")).ok();
    }
}

#[test]
fn someone_who_was_invited_and_never_began_can_be_forgotten() {
    let scratch = Scratch::new();
    let _served = Served::start(&scratch, SMALL);
    scratch.write("labels.txt", "invited-person\n");
    scratch.study("links --url https://lab.example.org/ --labels labels.txt");
    assert!(scratch.database_holds("invited-person"));
    scratch.study("forget --identifier invited-person");
    assert!(!scratch.database_holds("invited-person"));
}

#[test]
fn the_browser_of_an_erased_run_is_told_and_cannot_bring_it_back() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    served.browser(1).join(json!({})).ok();
    scratch.study("forget --participant 1");
    for reply in [served.browser(1).send("POST", "run/resume"), served.browser(1).join(json!({}))] {
        assert_eq!((reply.status, &reply.json["end"]["exit"]), (401, &json!("erased")));
    }
    assert!(served.browser(2).send("GET", "run").json["end"].is_null());
}

#[test]
fn the_server_finishes_an_erasure_that_a_reader_held_up() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    served.browser(1).join(identified("forgotten-one")).ok();
    let path = scratch.path("study.db");
    let reader = Database::open_to_read(&path).unwrap();
    let export = Export::begin(&reader, Selection::default()).unwrap();
    let db = Database::open(&path).unwrap();
    db.forget(&minolab_study::Whom::Participant(1)).unwrap();
    assert!(!db.scrub().unwrap());
    drop(export);
    drop((reader, db));
    let is_gone = |_| {
        std::thread::sleep(Duration::from_millis(50));
        !scratch.database_holds("forgotten-one")
    };
    assert!((0..1200).any(is_gone));
}
