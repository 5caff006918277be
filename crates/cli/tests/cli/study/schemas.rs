//! Databases that earlier releases wrote.

use serde_json::json;

use super::served::Served;
use super::{SMALL, TABLES, column, identified};
use crate::scratch::Scratch;

const SCHEMA_1: &[u8] = include_bytes!("../../cases/study-v1.db");

#[test]
fn a_database_of_schema_1_is_read_as_it_is_and_migrates_whole() {
    let scratch = Scratch::new();
    scratch.write("study.db", SCHEMA_1);
    let contents = || {
        let report = scratch.study("export --out out");
        assert_eq!(TABLES.map(|name| report[name].clone()), [2, 6, 24, 370]);
        (TABLES.map(|name| scratch.table(name)), scratch.study("status"))
    };
    let before = contents();
    let games = &before.0[1];
    assert_eq!(column(games, "reproduced"), ["true"; 6]);
    assert_eq!(column(games, "q_fun"), ["", "3", "2", "", "1", "3"]);
    assert_eq!(column(games, "touch"), [""; 6]);
    assert!(std::fs::read(scratch.path("study.db")).unwrap() == SCHEMA_1);

    let served = Served::start(&scratch, SMALL);
    assert_eq!(served.about["version"], 1);
    let old = served.with_token("7b41084e442d3533f9199d4a08eb6c5d");
    assert_eq!(old.run()["task"]["end"]["farewell"]["code"], "C0MPLETE");
    served.browser(1).join(json!({})).ok();
    served.browser(1).send("DELETE", "run").ok();
    let mut after = contents();
    assert_eq!(std::mem::replace(&mut after.1["erased"], json!(0)), 1);
    assert!(after == before);
}

#[test]
fn a_database_of_schema_2_keeps_its_runs_its_bars_and_its_endings() {
    let scratch = Scratch::new();
    scratch.write("study.db", include_bytes!("../../cases/study-v2.db"));
    scratch.study("export --out out --simulated");
    let games = scratch.table("games");
    assert_eq!(column(&games, "reproduced"), ["true"; 4]);
    assert_eq!(column(&games, "touch"), ["false", "false", "false", "true"]);

    let served = Served::start(&scratch, SMALL);
    assert_eq!(served.browser(1).run()["step"], 2);
    let exits = [2, 3].map(|at| served.browser(at).send("GET", "run").json["end"]["exit"].clone());
    assert_eq!(exits, ["withdrawn", "erased"]);
    served.browser(4).join(identified("barred")).assert_refused(403, "cannot begin again");
    served.browser(4).join(identified("forgotten")).ok();
}
