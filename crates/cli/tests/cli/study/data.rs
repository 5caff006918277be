use std::io::{Read, Write};

use itertools::Itertools;
use serde_json::json;

use super::served::{Served, tap};
use super::{BARE, SMALL, TABLES, column};
use crate::scratch::Scratch;

#[test]
fn bots_fill_balanced_tables_that_the_dictionary_describes() {
    let scratch = Scratch::new();
    scratch.write("study.toml", SMALL).study("simulate study.toml --participants 6 --seed 1");
    let report = scratch.study("export --out out");
    let dictionary = scratch.table("dictionary");
    for name in TABLES {
        let rows = scratch.table(name);
        assert_eq!(report[name], rows.len());
        assert!(rows.iter().all(|row| row["simulated"] == "true"));
        let entries = dictionary.iter().filter(|entry| entry["table"] == name);
        let described = entries.filter(|entry| !entry["description"].is_empty());
        assert!(described.map(|entry| &entry["column"]).sorted().eq(rows[0].keys()), "{name}");
    }
    let people = scratch.table("participants");
    assert_eq!(
        column(&people, "group").into_iter().counts(),
        [("fair > narrow", 3), ("narrow > fair", 3)].into()
    );
    let games = scratch.table("games");
    let seeds = |name| {
        games
            .iter()
            .filter(|game| game["condition"] == name)
            .map(|game| &game["seed"])
            .unique()
            .count()
    };
    assert_eq!([seeds("fair"), seeds("narrow")], [1, 6]);
    let pieces: usize = games.iter().map(|game| game["pieces"].parse::<usize>().unwrap()).sum();
    assert!(pieces > 30 && report["pieces"] == pieces);
    assert_eq!(scratch.study("export --out none --no-simulated")["participants"], 0);

    let again = Scratch::new();
    again
        .write("study.toml", SMALL)
        .study("simulate study.toml --participants 6 --seed 1 --threads 1");
    again.study("export --out out");
    assert_eq!(again.read("out/events.csv"), scratch.read("out/events.csv"));
}

#[test]
fn a_study_of_format_1_goes_on_under_the_first_rules() {
    let scratch = Scratch::new();
    scratch.write("study.db", include_bytes!("../../cases/study-nes-v1.db"));
    scratch.write("1.toml", include_str!("../../cases/study-nes-v1.toml"));
    scratch.write("2.toml", include_str!("../../cases/study-nes-v2.toml"));
    for (format, warnings) in [(1, 2), (2, 1)] {
        let added = scratch.study(&format!("simulate {format}.toml --participants 1 --seed 1"));
        let check = scratch.run(&["study", "check", &format!("{format}.toml")]);
        assert_eq!(added["version"], format);
        assert_eq!(check.stderr.lines().count(), warnings, "{check:?}");
    }
    scratch.study("export --out out");
    let (games, pieces) = (scratch.table("games"), scratch.table("pieces"));
    assert_eq!(column(&games, "rules"), ["1", "1", "1", "1", "2", "2"]);
    assert_eq!(column(&games, "reproduced"), ["true"; 6]);
    let dealt = |participant: &str| {
        let own = scratch.table("events").into_iter().filter(|row| {
            [&row["participant"], &row["condition"], &row["event"]] == [participant, "tgm3", "deal"]
        });
        own.map(|row| row["piece"].clone()).take(6).join("")
    };
    assert!(dealt("1") == "JOOILT" && dealt("2") == dealt("1") && dealt("3") != dealt("1"));
    // A T that lands flat side down needs no turn under the first rules, and two in Meta-T.
    let first_piece = |participant: &str| {
        let is_it =
            |row: &&super::Row| row["participant"] == participant && row["condition"] == "meta-t";
        let row = pieces.iter().find(is_it).unwrap();
        format!("{} {} {}", row["piece"], row["orientation"], row["min_rots"])
    };
    assert_eq!(["1", "3"].map(first_piece), ["T north 0", "T north 2"]);
}

#[test]
fn a_file_that_is_not_a_study_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let mut later = include_bytes!("../../cases/study-v1.db").to_vec();
    let mut foreign = later.clone();
    // The header's user version and application id.
    (later[63], foreign[71]) = (99, 0);
    let files = [
        (later, "later minolab"),
        (foreign, "not the database of"),
        (SMALL.into(), "not a database"),
    ];
    for (bytes, words) in files {
        scratch.write("study.toml", SMALL).write("x.db", &bytes);
        scratch.run(&["study", "simulate", "study.toml", "--db", "x.db"]).assert_refused(words);
        assert_eq!(std::fs::read(scratch.path("x.db")).unwrap(), bytes);
    }
    scratch.run(&["study", "export", "--db", "typo.db", "--out", "out"]).assert_refused("typo.db");
    assert!(!scratch.path("typo.db").exists());
}

#[test]
fn a_backup_during_play_holds_all_that_was_acknowledged_before_it() {
    let (scratch, copy) = (Scratch::new(), Scratch::new());
    let served = Served::start(&scratch, BARE);
    let browser = served.browser(1);
    browser.join(json!({})).ok();
    let upload = |number| _ = browser.upload(0, number, &tap(2 * number, "cw")).ok();
    (0..20).for_each(upload);
    std::thread::scope(|scope| {
        scope.spawn(|| (20..90).for_each(upload));
        scratch.study("backup --out copy.db");
    });
    copy.write("study.db", std::fs::read(scratch.path("copy.db")).unwrap());
    let game = &Served::start(&copy, BARE).browser(1).run()["task"]["game"];
    let batches = game["batches"].as_u64().unwrap() as usize;
    assert!(batches >= 20 && game["inputs"].as_array().unwrap().len() == 2 * batches);
    let again = ["study", "backup", "--db", "study.db", "--out", "copy.db"];
    scratch.run(&again).assert_refused("exists already");
}

#[test]
fn reading_a_database_or_its_backup_changes_no_byte() {
    let (scratch, shelf) = (Scratch::new(), Scratch::new());
    scratch.write("study.toml", SMALL).study("simulate study.toml --participants 2");
    scratch.study("backup --out copy.db");
    for name in ["study.db", "copy.db"] {
        let before = shelf.write(name, std::fs::read(scratch.path(name)).unwrap()).contents();
        for words in ["status", "export --out out", &format!("backup --out again-{name}")] {
            let mut command = scratch.command(&["study"]);
            command.args(words.split(' ')).arg("--db").arg(shelf.path(name)).assert().success();
            assert!(shelf.contents() == before, "{words} of {name}");
        }
    }
}

#[test]
fn the_log_of_a_killed_server_is_read_and_kept() {
    let (scratch, copy) = (Scratch::new(), Scratch::new());
    let served = Served::start(&scratch, BARE);
    served.browser(1).join(json!({})).ok();
    let files = |folder: &Scratch| {
        ["study.db", "study.db-wal"].map(|name| (name, std::fs::read(folder.path(name)).unwrap()))
    };
    let before = files(&scratch);
    before.iter().for_each(|(name, bytes)| _ = copy.write(name, bytes));
    assert_eq!(copy.study("export --out out")["participants"], 1);
    assert!(files(&copy) == before);
}

#[test]
fn the_researcher_downloads_the_same_files_and_a_recording_that_replays() {
    let scratch = Scratch::new();
    scratch.write("study.toml", SMALL).study("simulate study.toml --participants 2");
    scratch.study("export --out out");
    let served = Served::start(&scratch, SMALL);
    let fetch = |path: &str| served.researcher().send("GET", &format!("researcher/{path}")).bytes;
    for (table, format) in TABLES.into_iter().cartesian_product(["csv", "parquet"]) {
        let written = std::fs::read(scratch.path(&format!("out/{table}.{format}"))).unwrap();
        assert!(fetch(&format!("export/{table}.{format}")) == written, "{table}.{format}");
    }
    scratch.write("game.jsonl", fetch("participants/1/steps/2"));
    let replay = scratch.run(&["replay", "game.jsonl", "--json"]).json();
    assert_eq!(replay["score"]["pieces"].to_string(), scratch.table("games")[1]["pieces"]);
    assert!(replay["ending"].is_string() && replay["damage"].is_null());
}

/// nginx asks in HTTP/1.0, where nothing else tells a crash from the end of the file.
#[test]
fn a_download_states_its_length_first() {
    let scratch = Scratch::new();
    scratch.write("study.toml", SMALL).study("simulate study.toml --participants 2");
    scratch.study("export --out out");
    let (served, mut reply) = (Served::start(&scratch, SMALL), String::new());
    let mut stream =
        std::net::TcpStream::connect(served.about["address"].as_str().unwrap()).unwrap();
    let secret = served.researcher().token;
    let request = "GET /api/researcher/export/events.csv HTTP/1.0";
    write!(stream, "{request}\r\nauthorization: Bearer {secret}\r\n\r\n").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let length = scratch.read("out/events.csv").len();
    assert!(reply.contains(&format!("content-length: {length}\r\n")), "{}", &reply[..300]);
}
