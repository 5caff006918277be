use itertools::Itertools;
use serde_json::{Value, json};

use super::served::{Served, tap};
use super::{BARE, SMALL, column};
use crate::scratch::Scratch;

fn live_counts(scratch: &Scratch) -> Vec<u64> {
    let groups = scratch.study("status")["groups"].as_array().unwrap().clone();
    groups.iter().map(|group| group["live"].as_u64().unwrap()).collect()
}

#[test]
fn the_code_comes_with_the_last_answer_and_the_tables_hold_the_run() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    let browser = served.browser(1);
    let parameters = json!({ "PROLIFIC_PID": "abc", "email": "a@example.org" });
    let first = browser.join(json!({ "parameters": parameters })).ok();
    browser.play_through();
    for shown in [browser.send("GET", "study").ok(), first, browser.run()].map(|it| it.to_string())
    {
        assert!(!shown.contains("C0MPLETE") && !shown.contains("screen_out"), "{shown}");
    }
    browser.answer(6, json!({})).ok();
    let farewell = &browser.run()["task"]["end"]["farewell"];
    assert_eq!(farewell["url"], "https://example.org/done?cc=C0MPLETE");

    scratch.study("export --out out");
    let (person, games) = (&scratch.table("participants")[0], scratch.table("games"));
    let cells =
        ["status", "url_PROLIFIC_PID", "q_age", "games", "simulated"].map(|key| &person[key]);
    assert_eq!(cells, ["finished", "abc", "30", "2", "false"]);
    assert_eq!(column(&games, "q_fun"), ["", "2", "4"]);
    assert_eq!(column(&games, "duration"), ["2000", "5000", "5000"]);
    assert_eq!(column(&games, "pieces"), ["1", "1", "1"]);
    assert_eq!(column(&games, "condition")[1..].join(" > "), person["group"]);
    assert!(!scratch.database_holds("a@example.org") && !scratch.database_holds("127.0.0.1"));
}

#[test]
fn a_batch_may_be_repeated_but_not_changed_skipped_or_overstated() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, BARE);
    let browser = served.browser(1);
    browser.join(json!({})).ok();
    let mut first = tap(10, "left");
    first["marks"] =
        json!([{ "ms": 5, "kind": "late-frame", "gap_ms": 80 }, { "ms": 11, "kind": "blur" }]);
    (0..3).for_each(|_| _ = browser.upload(0, 0, &first).ok());
    browser.upload(0, 0, &tap(10, "right")).assert_refused(409, "other contents");
    browser.upload(0, 2, &tap(20, "cw")).assert_refused(409, "next batch is 1");
    browser.upload(0, 1, &tap(5, "cw")).assert_refused(400, "must rise from 11 ms");
    browser.upload(1, 0, &tap(20, "cw")).assert_refused(404, "No game");
    let claim = |key: &str, value: Value| {
        let mut batch = tap(20, "cw");
        batch[key] = value;
        browser.upload(0, 1, &batch)
    };
    claim("last", json!(true)).assert_refused(400, "not over");
    claim("score", json!(999)).assert_refused(400, "unknown key `score`");
    claim("inputs", json!([{ "ms": 20, "input": "quit" }])).assert_refused(400, "cannot be quit");

    let resumed = &browser.send("POST", "run/resume").ok()["task"]["game"];
    assert_eq!((&resumed["inputs"], &resumed["batches"]), (&first["inputs"], &json!(1)));
    scratch.study("export --out out");
    let events = scratch.table("events");
    let story = column(&events, "event").into_iter().filter(|&event| event != "deal").join(" ");
    assert_eq!(story, "spawn late-frame press move release blur");
    let game = &scratch.table("games")[0];
    assert_eq!(
        ["longest_frame", "focus_losses", "finished"].map(|key| &game[key]),
        ["80", "1", "false"]
    );
    assert_eq!(scratch.table("participants")[0]["reloads"], "1");
}

#[test]
fn answers_must_suit_their_questions_and_may_screen_out() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    let browser = served.browser(1);
    browser.join(json!({})).ok();
    browser.answer(0, json!({})).assert_refused(400, "one of: Yes / No");
    browser.answer(0, json!({ "adult": "Yes", "age": 7 })).assert_refused(400, "from 18 to 120");
    browser.answer(0, json!({ "adult": "Yes", "fun": 1 })).assert_refused(400, "does not ask");
    browser.answer(6, json!({})).assert_refused(409, "not the present step");
    (0..2).for_each(|_| _ = browser.answer(0, json!({ "adult": "No" })).ok());
    browser.answer(0, json!({ "adult": "Yes" })).assert_refused(409, "other answers");
    browser.upload(1, 0, &tap(1, "cw")).assert_refused(404, "No game");
    assert_eq!(browser.run()["task"]["end"]["farewell"]["code"], "SCR33NED");
    assert_eq!(live_counts(&scratch), [0, 0]);
}

#[test]
fn people_who_arrive_at_once_are_balanced_and_a_withdrawal_is_refilled() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, &format!("{BARE}recruitment.places = 30"));
    let statuses = std::thread::scope(|scope| {
        let browsers = (0..40).map(|number| served.browser(number));
        let joins = browsers.map(|browser| scope.spawn(move || browser.join(json!({})).status));
        joins.collect_vec().into_iter().map(|join| join.join().unwrap()).collect_vec()
    });
    assert_eq!(statuses.iter().counts(), [(&200, 30), (&403, 10)].into());
    assert_eq!(live_counts(&scratch), [10, 10, 10]);
    for (late, early) in (50..55).zip(statuses.iter().positions(|&status| status == 200)) {
        served.browser(late).join(json!({})).assert_refused(403, "no places");
        served.browser(early).send("DELETE", "run").ok();
        served.browser(late).join(json!({})).ok();
        assert_eq!(live_counts(&scratch), [10, 10, 10]);
    }
}

#[test]
fn an_abandoned_place_goes_to_the_next_arrival() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, &format!("{BARE}recruitment.abandon_after = 1"));
    let mut doomed = json!({ "until_ms": 100, "last": true });
    doomed["inputs"] = (0..30)
        .flat_map(|at| tap(2 * at, "hard-drop")["inputs"].as_array().unwrap().clone())
        .collect();
    for number in 0..5 {
        served.browser(number).join(json!({})).ok();
        served.browser(number).upload(0, 0, &doomed).ok();
    }
    served.browser(5).join(json!({})).ok();
    std::thread::sleep(std::time::Duration::from_millis(1100));
    served.browser(6).join(json!({})).ok();
    let people = &scratch.study("status")["participants"];
    assert_eq!(people[5]["progress"], "abandoned");
    assert_eq!(people[6]["group"], people[5]["group"]);
}

#[test]
fn links_admit_whom_they_should_and_pilots_stay_out_of_the_data() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, &SMALL.replace("identifier = false", "identifier = true"));
    let join = |number, consent| served.browser(number).join(consent);
    let link = |url: &Value| json!({ "link": url.as_str().unwrap().split("link=").last() });
    let prolific = |id: &str| json!({ "parameters": { "PROLIFIC_PID": id } });
    join(1, json!({})).assert_refused(403, "lacks your PROLIFIC_PID");
    for unfilled in ["{{%PROLIFIC_PID%}}", "${e://Field/ID}", "%SURVEY_CODE%", "[ID]", "<id>"] {
        join(1, prolific(unfilled)).assert_refused(403, "lacks your PROLIFIC_PID");
    }
    assert_eq!(join(1, prolific("abc")).ok(), join(1, prolific("abc")).ok());
    join(2, prolific("abc")).assert_refused(403, "begun this study already");

    scratch.write("labels.txt", "\u{feff}Ann\r\n\r\nBo \r\n");
    let single =
        &scratch.study("links --url https://example.org --labels labels.txt")["links"][1]["url"];
    let multiple =
        &scratch.study("links --url https://example.org --count 1 --multiple")["links"][0]["url"];
    for (number, url) in (3..).zip([single, multiple, multiple, &served.about["pilot_url"]]) {
        join(number, link(url)).ok();
    }
    join(9, link(single)).assert_refused(403, "has been used");
    join(9, json!({ "link": "guess" })).assert_refused(403, "not valid");
    assert_eq!(live_counts(&scratch), [2, 2]);
    assert_eq!(scratch.study("export --out out")["participants"], 4);
    assert_eq!(scratch.table("participants")[1]["link"], "Bo");
    assert_eq!(scratch.study("export --out out --pilots")["participants"], 5);

    let closed = Scratch::new();
    let served = Served::start(&closed, &SMALL.replace("\"single\"", "\"off\""));
    served.browser(1).send("GET", "study").assert_refused(403, "by invitation");
}

#[test]
fn a_run_keeps_its_version_when_the_study_changes() {
    let scratch = Scratch::new();
    Served::start(&scratch, SMALL).browser(1).join(json!({})).ok();
    let served = Served::start(&scratch, &SMALL.replace("Adult?", "Grown up?"));
    served.browser(2).put("run", &json!({ "version": 1 })).assert_refused(409, "has changed");
    served.browser(2).join(json!({})).ok();
    let asked =
        [1, 2].map(|at| served.browser(at).run()["task"]["page"]["questions"][0]["text"].clone());
    assert_eq!(asked, ["Adult?", "Grown up?"]);
}

#[test]
fn a_number_past_its_limit_screens_out_and_the_limit_is_not_shown() {
    let scratch = Scratch::new();
    let limits = "min = 0, max = 120, screen_out_below = 18, screen_out_above = 65";
    let served =
        Served::start(&scratch, &SMALL.replace("min = 18, max = 120, optional = true", limits));
    let tasks = [17.5, 18.0, 65.0, 66.0].map(|age| {
        let browser = served.browser(age as usize);
        assert!(!browser.join(json!({})).ok().to_string().contains("screen_out"));
        browser.answer(0, json!({ "adult": "Yes", "age": age })).ok();
        browser.run()["task"]["kind"].clone()
    });
    assert_eq!(tasks, ["end", "game", "game", "end"]);
    scratch.study("simulate study.toml --participants 8 --seed 1");
    let bots = scratch.study("status --pool simulated")["participants"].clone();
    assert!(bots.as_array().unwrap().iter().all(|bot| bot["progress"] == "finished"));
}

#[test]
fn admission_is_refused_as_a_consent_would_be_and_stores_nothing() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, SMALL);
    let ask = |name: &str| {
        let body = json!({ "version": 1, "parameters": { "PROLIFIC_PID": name } }).to_string();
        served.with_token("").try_send("POST", "admission", &body).unwrap()
    };
    served.browser(1).join(super::identified("returner")).ok();
    ask("returner").assert_refused(403, "begun this study already");
    ask("newcomer").ok();
    assert!(!scratch.database_holds("newcomer"));
}
