use serde_json::Value;

use crate::scratch::Scratch;

const OPENER: &str = "v115@9gE8EeF8DeG8CeF8NeAgH";

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn every_run_prints_and_writes_what_solution_finder_does() {
    for line in include_str!("../cases/sfinder-runs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (name, expect, scratch) = (&case["name"], &case["expect"], Scratch::new());
        for (path, text) in case["files"].as_object().unwrap() {
            scratch.write(path, text.as_str().unwrap());
        }
        let run = scratch.run(&[vec!["sfinder"], texts(&case["args"])].concat());
        assert_eq!(run.status, expect["exit"], "{name}: {run:?}");
        assert_eq!(scratch.path("output/error.txt").exists(), run.status == 1);
        for wanted in texts(&expect["stdout"]) {
            assert!(
                run.stdout.lines().any(|line| line.trim() == wanted),
                "{name}: {wanted}\n{}",
                run.stdout
            );
        }
        for (path, facts) in expect["written"].as_object().unwrap() {
            assert_table(&scratch.read(path), facts, &format!("{name}: {path}"));
        }
    }
}

fn assert_table(text: &str, facts: &Value, name: &str) {
    let mut rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
    let has_header = facts.get("header").is_some() || text.starts_with("sequence");
    let header = if has_header { rows.remove(0) } else { Vec::new() };
    facts.get("header").inspect(|wanted| assert_eq!(header, texts(wanted), "{name}"));
    facts.get("rows").inspect(|wanted| assert_eq!(rows.len(), **wanted, "{name}"));
    for (column, sum) in facts.get("sums").and_then(Value::as_object).into_iter().flatten() {
        let at = header.iter().position(|title| title == column).unwrap();
        assert_eq!(
            rows.iter().map(|row| row[at].parse::<u64>().unwrap()).sum::<u64>(),
            *sum,
            "{name} {column}"
        );
    }
}

#[test]
fn no_option_is_silently_ignored() {
    let path = |flags: &[&str]| {
        Scratch::new().run(&[&["sfinder", "path", "-t", OPENER, "-p", "I,*p4"], flags].concat())
    };
    let unknown = path(&["--splitt", "yes"]);
    assert!(
        unknown.status == 1 && unknown.stderr.contains("did you mean `--split`?"),
        "{unknown:?}"
    );
    assert!(path(&["-d", "180"]).stderr.contains("no half turns"));
    assert!(path(&["-cb", "3"]).stderr.contains("--cached-bit has no effect"));
}

#[test]
fn a_table_can_take_the_place_of_the_log() {
    let run = Scratch::new()
        .run(&["sfinder", "path", "-t", OPENER, "-p", "I,*p4", "-f", "csv", "-k", "p", "-o", "-"]);
    assert!(run.stdout.starts_with("ツモ,") && run.stdout.lines().count() == 841);
}

#[test]
fn seq_follows_hold_both_ways() {
    let seq = |flags: &[&str]| {
        let stdout = Scratch::new().run(&[&["sfinder", "util", "seq"], flags].concat()).stdout;
        itertools::join(itertools::sorted(stdout.lines()), " ")
    };
    assert_eq!(seq(&["-p", "[TIO]!", "-e", "^T", "-n", "O=1"]), "TIO TOI");
    assert_eq!(seq(&["-p", "TIO", "-M", "forward"]), "IO IT TI TO");
    assert_eq!(seq(&["-p", "TI", "-M", "backward"]), "*TI IT* T*I TI*");
    assert_eq!(seq(&["-p", "TIO", "-M", "forward", "-n", "HOLD=0"]), "IO");
}

#[test]
fn a_solution_is_credited_with_orders_that_use_a_surplus_piece() {
    let scratch = Scratch::new();
    scratch.write("field.txt", "3\n______XXXX\n_____XXXXX\nXXX_XXXXXX\n");
    let flags = "sfinder path -fp field.txt -p *p1,[ILS]p2,*p1,[LSZT] -f csv -k s -d hard -o -";
    let run = scratch.run(&flags.split(' ').collect::<Vec<_>>());
    let credited = run.stdout.lines().skip(1).map(|row| row.split(',').nth(4).unwrap());
    assert_eq!(itertools::join(itertools::sorted(credited), " "), "22 37 48 49 53");
}

#[test]
fn a_limit_holds_for_the_tables_too_and_leaves_no_result() {
    for job in [
        format!("percent -t {OPENER} -p I,*p4 --time-limit=0"),
        format!("path -t {OPENER} -p I,*p4 -f csv -k solution --memory-limit 100K"),
        "--memory-limit 100K util seq -p *p7".to_owned(),
    ] {
        let scratch = Scratch::new();
        let run = scratch.run(&["sfinder"].into_iter().chain(job.split(' ')).collect::<Vec<_>>());
        assert!(run.status == 3 && run.stderr.contains("limit was reached"), "{job}: {run:?}");
        assert_eq!(scratch.path("output").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_table_with_too_many_rows_is_refused_before_the_search() {
    let scratch = Scratch::new();
    scratch.write("empty.txt", "4\n__________\n");
    for job in ["cover -t v115@vhAVQJ", "path -fp empty.txt -f csv -k pattern"] {
        let line = format!("sfinder {job} -p *p7,*p3,*");
        let run = scratch.run(&line.split(' ').collect::<Vec<_>>());
        assert!(run.status == 1 && run.stderr.contains("5000000 rows"), "{job}: {run:?}");
    }
}
