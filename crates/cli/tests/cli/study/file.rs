use super::{BARE, SMALL};
use crate::scratch::Scratch;

#[test]
fn each_example_passes_its_check_and_is_never_written_over() {
    let scratch = Scratch::new();
    for (name, games) in [("starter", 2), ("pytris", 10)] {
        assert_eq!(scratch.run(&["study", "new", name, "--example", name]).status, 0);
        let outline = scratch.run(&["study", "check", name, "--json"]).json();
        assert_eq!(outline["games"], games);
        assert_eq!(outline["warnings"].as_array().unwrap().len(), 0);
        scratch.run(&["study", "new", name]).assert_refused("exists already");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("minolab_study = 1", "minolab_study = 3", "has format 3"),
        ("repeats = 1", "repeat = 1", "did you mean `repeats`?"),
        ("repeats = 1", "repeats = 0", "from 1 to 200"),
        ("repeats = 1", "repeats = 150", "would play 301 games"),
        ("\"latin-square\"", "\"latin\"", "use one of `fixed`"),
        ("\"7-bag\"", "\"8-bag\"", "is not a dealer"),
        ("preview = 1", "preveiw = 1", "did you mean `preview`?"),
        ("preview = 1", "preview = 99", "from 0 to 12"),
        ("preview = 1", "preview = \"one\"", "in `preview`"),
        ("time_limit = 2", "time_limit = 9999", "from 0 to 3600"),
        ("\"bcts\"", "\"hal\"", "is not a bot"),
        ("name = \"narrow\"", "name = \"fair\"", "two games are named `fair`"),
        ("identifier = \"PROLIFIC_PID\"", "identifier = \"PROLIFIC_ID\"", "`PROLIFIC_PID`?"),
        ("screen_out = [\"No\"]", "screen_out = [\"no\"]", "did you mean `No`?"),
        ("id = \"fun\"", "id = \"age\"", "two questions have the id `age`"),
        ("id = \"fun\"", "id = \"fun?\"", "will name a column"),
        ("points = 7", "points = 7, min = 1", "`min` is for questions of type \"number\""),
        ("min = 18", "min = nan", "no number lies"),
        ("min = 18", "min = 18, screen_out_below = 18", "must be above `min`"),
        ("min = 18", "screen_out_above = nan", "must be below `max`"),
        ("min = 18", "screen_out_below = 121", "every number screens out"),
        ("min = 18", "screen_out_below = 18", "cannot be `optional`"),
        ("withdrawn = {", "erased = {", "`erased`"),
        ("https://example.org", "javascript:alert(1)//", "must start with https://"),
        ("title = \"Small\"", "title = Small", "string values must be quoted"),
    ];
    let scratch = Scratch::new();
    for (right, wrong, words) in cases {
        let line = SMALL[..SMALL.find(right).unwrap()].matches('\n').count() + 1;
        let run = scratch.pipe(&SMALL.replacen(right, wrong, 1), &["study", "check", "-"]);
        run.assert_refused(words);
        run.assert_refused(&format!("line {line},"));
    }
    let options = format!("{:?}", Vec::from_iter((0..1001).map(|at| at.to_string())));
    for (keys, words) in [
        (format!("game.seeds = {:?}", [1; 201]), "200 `seeds`"),
        (format!("game.instructions = {:?}", "x".repeat(20_001)), "20000 characters"),
        (
            format!(
                "after = [{{ questions = [{{ id = 'a', type = 'choice', text = 'A?', options = {options} }}] }}]"
            ),
            "1000 `options`",
        ),
    ] {
        scratch.pipe(&format!("{BARE}{keys}"), &["study", "check", "-"]).assert_refused(words);
    }
    let nested = format!("{BARE}x = {}", "[".repeat(100_000));
    scratch.pipe(&nested, &["study", "check", "-"]).assert_refused("line 8");
}

#[test]
fn a_dealer_that_brings_its_own_preview_gets_a_warning() {
    let study = BARE.replace("name = \"b\"", "name = \"b\", dealer = \"bust-head\"");
    let run = Scratch::new().pipe(&study, &["study", "check", "-"]);
    assert!(run.status == 0 && run.stderr.contains("differ in `preview`"), "{run:?}");
}

#[test]
fn only_a_change_of_meaning_makes_a_new_version() {
    let scratch = Scratch::new();
    let long = SMALL.replace("\"Do you agree?\"", "\"\"\"\nDo you\nagree?\"\"\"");
    let resaved = format!("\u{feff}# A remark.\n{long}").replace('\n', "\r\n");
    let versions = [&long, &resaved, &long.replace("Fun?", "Enjoyable?"), &long].map(|text| {
        scratch.write("study.toml", text).study("simulate study.toml --participants 1")["version"].clone()
    });
    assert_eq!(versions, [1, 1, 2, 1]);
    scratch.study("export --out out");
    assert_eq!(super::column(&scratch.table("participants"), "version"), ["1", "1", "2", "1"]);
    assert!(scratch.read("out/dictionary.csv").contains("Version 2: “Enjoyable?”"));
    assert!(scratch.read("out/study-v2.toml").contains("Enjoyable?"));
}
