mod crashes;
mod data;
mod defaults;
mod erasure;
mod file;
mod guards;
mod runs;
mod schemas;
mod served;

use std::collections::BTreeMap;

use crate::scratch::Scratch;

const SMALL: &str = include_str!("../../cases/study-v1.toml");

const TABLES: [&str; 4] = ["participants", "games", "pieces", "events"];

/// A study that is one endless game, in one of three conditions.
const BARE: &str = r#"
minolab_study = 1
title = "Bare"
consent = "Do you agree?"
design.subjects = "between"
game.gravity = [0]
conditions = [{ name = "a" }, { name = "b" }, { name = "c" }]
"#;

/// A consent from a link that names its holder.
fn identified(name: &str) -> serde_json::Value {
    serde_json::json!({ "parameters": { "PROLIFIC_PID": name } })
}

type Row = BTreeMap<String, String>;

impl Scratch {
    /// Runs `minolab study WORDS --db study.db --json`, which must succeed.
    #[track_caller]
    fn study(&self, words: &str) -> serde_json::Value {
        let line = format!("study {words} --db study.db --json");
        let run = self.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(run.status, 0, "{run:?}");
        run.json()
    }

    /// The rows of a table in the folder `out`.
    fn table(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(&format!("out/{name}.csv"))).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// Whether any file of the database has these words in its bytes.
    fn database_holds(&self, words: &str) -> bool {
        let files = ["study.db", "study.db-wal"].map(|name| std::fs::read(self.path(name)));
        files.iter().flatten().any(|bytes| String::from_utf8_lossy(bytes).contains(words))
    }
}

#[test]
fn the_pages_are_typed_by_the_present_schema() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../study/api.schema.json");
    let schema = minolab_study::api::schema();
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored == schema, "run this test again with UPDATE_SCHEMA=1");
}

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}
