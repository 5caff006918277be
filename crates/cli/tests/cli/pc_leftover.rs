use itertools::Itertools;
use serde_json::Value;

use crate::scratch::Scratch;

fn pc(words: &str) -> Value {
    Scratch::new().run(&format!("pc {words} --json").split(' ').collect_vec()).json()
}

/// The cases are the best four-piece setups of Marfung37's PC-Database.
#[test]
fn the_best_setup_is_as_good_as_the_best_that_players_know() {
    for line in include_str!("../cases/best-setups.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let leftover = case["leftover"].as_str().unwrap();
        let report = pc(&format!("setup --leftover {leftover} --pieces 4 -k jstris-180 --best 1"));
        let (best, rate) = (&report["setups"][0], &report["setups"][0]["perfect_clear"]);
        assert!(rate[0].as_u64() >= case["success"].as_u64(), "{leftover}");
        let alone =
            pc(&format!("percent -p *p7 -k jstris-180 -b {}", best["fumen"].as_str().unwrap()));
        assert_eq!((&rate[0], &rate[1]), (&alone["success"], &case["total"]), "{leftover}");
    }
}

#[test]
fn ties_are_broken_by_the_figures_of_the_other_jobs() {
    for (then, job, key, sign) in
        [("saves --save O", "saves --wish O", "saves", 1), ("minimals", "minimals", "minimals", -1)]
    {
        let report = pc(&format!("setup --leftover ILJO -c 2 --pieces 2 --then {then}"));
        let rank = |setup: &Value| {
            let (fumen, next) = (setup["fumen"].as_str().unwrap(), setup["next"].as_str().unwrap());
            let alone = pc(&format!("{job} -c 2 -b {fumen} -p {next}"));
            assert_eq!(&setup[key], alone.get("count").unwrap_or(&alone["wishes"][0]["count"]));
            (setup["perfect_clear"][0].as_i64(), sign * setup[key].as_i64().unwrap())
        };
        let ranks = report["setups"].as_array().unwrap().iter().map(rank).collect_vec();
        assert!(ranks.is_sorted_by(|a, b| a >= b) && !ranks.iter().all_equal(), "{ranks:?}");
    }
}

#[test]
fn a_wrong_question_is_refused_at_its_place() {
    for (words, message) in [
        ("--leftover TIXJ", "`X` is not a piece"),
        ("--leftover TIXJ", "|   ^"),
        ("--leftover TILJ --then saves --save T&&", "wish"),
        ("--leftover TILJ -p *p7", "not both"),
        ("--leftover TILJ --pieces 10", "from 1 to 9 pieces"),
        ("--leftover TILJ --next *p3", "too short"),
        ("--leftover T --next IOLJSZTIOL", "must then be bags"),
        ("--leftover T --next *p7{/^IO/},*p7", "with no filter"),
        ("--leftover TILJ --then saves --next IOLJSZT", "must end in one"),
        ("--leftover TILJ --then minimals --save S", "only if"),
        ("--leftover TILJ --margin S", "goes with"),
        ("--leftover TILJ -c 6", "2 or 4"),
        ("-p *p7", "a shape"),
    ] {
        let words = format!("pc setup {words}");
        Scratch::new().run(&words.split(' ').collect_vec()).assert_refused(message);
    }
}

#[test]
fn a_stopped_search_says_how_many_it_rated() {
    let run = Scratch::new().run(&["pc", "setup", "--leftover", "TILJ", "--node-limit", "1000"]);
    assert_eq!(run.status, 3);
    assert!(run.stdout.starts_with("best unknown, with 0 setups rated so far"), "{}", run.stdout);
}

#[test]
fn ties_are_broken_by_the_mean_score() {
    let report =
        pc("setup --leftover ILJO -c 2 --pieces 2 --then score --scoring jstris --combo 2");
    let rank = |setup: &Value| {
        let (fumen, next) = (setup["fumen"].as_str().unwrap(), setup["next"].as_str().unwrap());
        let alone = pc(&format!("score -c 2 -b {fumen} -p {next} --scoring jstris --combo 2"));
        assert_eq!(setup["score"], alone["mean"]);
        (setup["perfect_clear"][0].as_u64(), setup["score"].as_f64().unwrap())
    };
    let ranks = report["setups"].as_array().unwrap().iter().map(rank).collect_vec();
    assert!(ranks.len() > 1 && ranks.is_sorted_by(|a, b| a >= b), "{ranks:?}");
}
