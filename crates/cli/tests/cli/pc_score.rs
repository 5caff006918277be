//! Scores, and the rules that players choose.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::scratch::Scratch;

const OPENER: &str = "-b v115@9gE8EeF8DeG8CeF8NeAgH -p I,*p4";

fn pc(scratch: &Scratch, line: &str) -> Value {
    scratch.run(&format!("pc {line} --json").split(' ').collect_vec()).json()
}

#[test]
fn jstris_scoring_brings_its_kicks_and_gives_the_published_means() {
    let scratch = Scratch::new();
    for line in include_str!("../../../clear/tests/cases/score.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let rows = case["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        scratch.write("board.txt", rows.format("\n").to_string());
        let b2b = if case["b2b"] == true { " --b2b" } else { "" };
        let report = pc(&scratch, &format!("score -b board.txt -p *p7 --scoring jstris{b2b}"));
        assert_eq!((&report["success"], &report["total"]), (&case["success"], &json!(5040)));
        assert!((report["mean"].as_f64().unwrap() - case["mean"].as_f64().unwrap()).abs() < 0.0001);
        assert_eq!(report["queues"].as_array().unwrap().len(), case["success"]);
    }
    let kicks = |flags| pc(&scratch, &format!("score {OPENER} {flags}"))["kicks"].clone();
    let chosen = ["--b2b", "--scoring jstris -k srs", "--scoring tetrio", "-k tetrio"].map(kicks);
    assert_eq!(chosen, ["srs", "srs", "srs+", "srs+"]);
}

#[test]
fn a_best_play_carries_its_clears_and_threads_change_nothing() {
    let scratch = Scratch::new();
    scratch.write("well.txt", "XXXXXXXXX_\n".repeat(4));
    let report = pc(&scratch, "score -b well.txt -p I --b2b --combo 2");
    assert_eq!(report["mean"], 1200.0 + 100.0 + 3200.0);
    assert_eq!(
        report["plays"][0]["clears"],
        json!([{"placement": 0, "piece": "I", "lines": 4, "spin": null}])
    );
    assert_eq!(pc(&scratch, "score -b well.txt -p I --scoring tetrio --attack")["mean"], 9.0);
    assert_eq!(pc(&scratch, "score -b well.txt -p O")["mean"], Value::Null);
    let [one, three] =
        [1, 3].map(|threads| pc(&scratch, &format!("score {OPENER} --threads {threads}")));
    assert_eq!(one, three);
}

#[test]
fn minimals_keep_the_best_score_or_a_kind_of_spin() {
    let scratch = Scratch::new();
    let plain = pc(&scratch, &format!("minimals {OPENER} -k jstris-180"));
    let best = pc(&scratch, &format!("minimals {OPENER} --scoring jstris"));
    let score = pc(&scratch, &format!("score {OPENER} --scoring jstris"));
    assert_eq!(best["success"], plain["success"]);
    assert!(best["count"].as_u64() > plain["count"].as_u64());
    assert_eq!(
        score["mean"],
        best["score_sum"].as_f64().unwrap() / best["success"].as_f64().unwrap()
    );

    let spins = pc(&scratch, &format!("minimals {OPENER} --mode tsm"));
    assert!((1..711).contains(&spins["success"].as_u64().unwrap()));
    for solution in spins["solutions"].as_array().unwrap() {
        let mut clears = solution["clears"].as_array().unwrap().iter();
        assert!(
            clears.any(|clear| clear["piece"] == "T"
                && clear["lines"] != 0
                && !clear["spin"].is_null())
        );
    }
    let both = format!("pc minimals {OPENER} --mode tsm --best-score");
    scratch.run(&both.split(' ').collect_vec()).assert_refused("not both");
}

#[test]
fn two_lines_count_beside_four_in_every_job_but_saves() {
    let scratch = Scratch::new();
    scratch.write("low.txt", "XXXXXX____\n".repeat(2));
    // The T cannot be passed over, and no four lines take a lone T with these pieces.
    let problem = "-b low.txt -p OOTOOOO -c 4 --no-hold";
    for job in ["percent", "path", "minimals", "chance", "score"] {
        let success = |flag| pc(&scratch, &format!("{job} {problem}{flag}"))["success"].clone();
        assert_eq!(["", " --or-fewer"].map(success), [0, 1], "{job}");
    }
    let saves = format!("pc saves {problem} --or-fewer --bag none");
    scratch.run(&saves.split(' ').collect_vec()).assert_refused("one number of lines");
}

#[test]
fn at_20g_a_piece_cannot_cross_a_pit() {
    let scratch = Scratch::new();
    // The I must go first and to the right wall, but it lands in the pit in the middle.
    scratch.write("pit.txt", "XXX____XX_\nXXX____XX_\nXXX____XX_\nXXX____XX_");
    let rate = |drop| pc(&scratch, &format!("percent -b pit.txt -p IOOOO --no-hold --drop {drop}"));
    assert_eq!(["soft", "20g"].map(|drop| rate(drop)["success"].clone()), [1, 0]);
}

#[test]
fn a_list_of_saves_loses_no_queue_under_a_mode_and_the_guide_names_its_conditions() {
    let scratch = Scratch::new();
    let minimals = |words: &str| pc(&scratch, &format!("minimals {OPENER} --title x {words}"));
    let (list, either) = (minimals("--mode tsm --save T,O"), minimals("--mode tsm --save T||O"));
    assert_eq!((&list["success"], &either["success"]), (&json!(134), &json!(134)));
    let served = list["wishes"].as_array().unwrap().iter().map(|wish| wish["count"].as_u64());
    assert_eq!(served.collect_vec(), [Some(0), Some(134)]);
    assert!(list["guide"]["notes"].to_string().contains("mode tsm"));
    assert!(minimals("--best-score")["guide"]["notes"].to_string().contains("Guideline points"));
}
