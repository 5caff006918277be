use serde_json::json;

use crate::scratch::{Run, Scratch};

const PAIR: &str = r#"{"width": 2, "height": 1, "tiles": [[0, "<b>", 0, 2], [0, 2, 0, 1]]}"#;

fn run(scratch: &Scratch, stdin: &str, line: &str) -> Run {
    let args: Vec<_> = std::iter::once("tetravex").chain(line.split(' ')).collect();
    scratch.pipe(stdin, &args)
}

#[test]
fn a_solution_is_drawn_and_passes_the_check_that_a_wrong_one_fails() {
    let scratch = Scratch::new();
    scratch.write("pair.json", PAIR);
    let solved = run(&scratch, "", "solve pair.json --json --render pair.svg");
    assert_eq!(solved.json()["grid"], json!([[1, 0]]));
    assert!(scratch.read("pair.svg").contains("&lt;b&gt;"));
    assert_eq!(run(&scratch, &solved.stdout, "check pair.json -").status, 0);
    for (grid, fault) in [
        ("[[0, 1]]", "the right side of tile 0"),
        ("[[1, 1]]", "already used"),
        ("[[1, 2]]", "no such tile"),
        ("[[1], [0]]", "has 2 rows"),
    ] {
        let checked = run(&scratch, grid, "check pair.json -");
        assert!(checked.status == 1 && checked.stdout.contains(fault), "{checked:?}");
    }
}

#[test]
fn a_wrong_puzzle_is_refused_with_the_tile_named() {
    let scratch = Scratch::new();
    let pinned = |pins: &str| PAIR.replace("]]}", &format!("]], \"pins\": [{pins}]}}"));
    let pin = |tile, x| format!(r#"{{"tile": {tile}, "cell": [{x}, 0]}}"#);
    for (puzzle, words) in [
        (PAIR.replace("2, 0, 1]", "2, 0]"), "tile 1 [0, 2, 0] has 3 sides"),
        (PAIR.replace("h\": 2", "h\": 1"), "tile 1 [0, 2, 0, 1] is the first with no cell"),
        (PAIR.replace("h\": 2", "h\": 3"), "takes 3 tiles, but there are 2"),
        (PAIR.replace("0, 1]", "0, 1.5]"), "tiles[1][3]"),
        (PAIR.replace("tiles", "tils"), "did you mean `tiles`?"),
        (PAIR.replace('{', "{\"version\": 3, \"new\": 0, "), "version 3"),
        (pinned(&pin(1, 2)), "tile 1 [0, 2, 0, 1] is pinned to [2, 0], which is not a cell"),
        (pinned(&[pin(0, 0), pin(1, 0)].join(",")), "and so is tile 0"),
        (pinned(&[pin(0, 0), pin(0, 1)].join(",")), "and also to [0, 0]"),
        (pinned(&[pin(0, 0), pin(1, 1)].join(",")), "left side does not match the pinned tile 0"),
        (
            pinned(&pin(1, 0)).replace("2, 0, 1]", "2, 5, 1]").replacen(
                '{',
                "{\"torus\": true, ",
                1,
            ),
            "its top side does not match its own bottom side",
        ),
        ("@m(yyda(yyyyyyyy)ua(yyyyu)) nothing".to_owned(), "no game is saved"),
        ("(2, 2, 0.0, [(0, 0, 1, 1, 7, 1, 0, 0)], 0, [])".to_owned(), "the south of tile 0"),
    ] {
        run(&scratch, &puzzle, "count -").assert_refused(words);
    }
}

#[test]
fn a_limit_gives_a_lower_bound_and_status_3() {
    let scratch = Scratch::new();
    let hard = include_str!("../../../../examples/tetravex/hard.jsonl").lines().nth(1).unwrap();
    let counted = run(&scratch, hard, "count - --node-limit 10000 --json");
    assert_eq!((counted.status, &counted.json()["complete"]), (3, &json!(false)));
    let solved = run(&scratch, hard, "solve - --time-limit 0 --json");
    assert_eq!((solved.status, &solved.json()["verdict"]), (3, &json!("unknown")));
}

#[test]
fn a_seed_repeats_a_puzzle_and_its_sheet_has_two_pages() {
    let scratch = Scratch::new();
    let line = "generate --size 4x4 --colors 5 --unique --seed 3 --json --sheet print.html";
    let generated = run(&scratch, "", line);
    assert_eq!(generated.stdout, run(&scratch, "", &format!("{line} --threads 1")).stdout);
    assert_eq!(run(&scratch, &generated.stdout, "check -").status, 0);
    assert_eq!(run(&scratch, &generated.stdout, "count - --json").json()["count"], 1);
    assert_eq!(scratch.read("print.html").matches("<section>").count(), 2);
}

#[test]
fn too_few_colours_for_a_unique_puzzle_get_advice() {
    let failed = run(&Scratch::new(), "", "generate --size 5x5 --colors 2 --unique --seed 1");
    assert!(failed.status == 3 && failed.stdout.contains("try 6 or more"), "{failed:?}");
}

#[test]
fn a_formula_is_reduced_solved_and_decoded() {
    let scratch = Scratch::new();
    let formula = include_str!("../../../../examples/tetravex/formula.cnf");
    let reduced = run(&scratch, formula, "reduce - --torus --out p.json --render p.svg --json");
    assert_eq!(reduced.json()["assignment"], json!([1]));
    assert!(scratch.read("p.svg").contains("junction"));
    let mut solved = run(&scratch, "", "solve p.json --json").json();
    assert_eq!(solved["method"], "propagation");
    solved["grid"].as_array_mut().unwrap().rotate_left(5);
    let decoded = run(&scratch, &solved.to_string(), "decode p.json - --json");
    assert_eq!(decoded.json()["assignment"], json!([1]));

    let refuted = run(&scratch, "", "reduce --clauses 1,1,1 --json").json();
    assert!(refuted["assignment"].is_null() && refuted["grid"].is_null());
    scratch.write("pair.json", PAIR);
    run(&scratch, "[[1, 0]]", "decode pair.json -").assert_refused("not the reduction");
}

#[test]
fn a_sweep_writes_csv_and_a_plot() {
    let scratch = Scratch::new();
    let swept = run(&scratch, "", "phase --size 3 --colors 2-3,5 --seed 1 --csv - --render p.svg");
    let mut table = csv::Reader::from_reader(swept.stdout.as_bytes());
    let colors: Vec<_> = table.records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert_eq!(colors, ["2", "3", "5"]);
    assert!(scratch.read("p.svg").contains("K* = 2.91"));
}

#[test]
fn sizes_past_their_limits_are_refused() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("generate --size 513x512", "limit of 262144 cells"),
        ("generate --size 56x56x56", "limit of 174762 cells"),
        ("reduce --clauses 1,2,18446744073709551615", "limit of 262144 cells"),
        ("phase --colors 1-10000,10001", "10000 numbers of colours"),
        ("phase --colors 1-11 --samples 1000000", "10000000 puzzles in all"),
    ] {
        run(&scratch, "", line).assert_refused(words);
    }
}

#[test]
fn a_very_long_label_and_a_count_past_any_float_are_reported() {
    let scratch = Scratch::new();
    let solved = run(&scratch, &PAIR.replace("<b>", &"b".repeat(70_000)), "solve -");
    assert!(solved.status == 0 && solved.stdout.starts_with("1 0\n"), "{}", solved.stderr);
    let line = "phase --size 400x1 --colors 3 --model planted --samples 2 --sample-nodes 99999";
    let row = run(&scratch, "", &format!("{line} --seed 1 --json")).json()["rows"][0].take();
    assert_eq!(json!([row["solutions"]["value"], row["uncounted"]]), json!([1e150, 2]));
}

#[test]
fn a_no_says_what_cannot_be_done() {
    let puzzle = r#"{"width": 2, "height": 1, "tiles": [[0, 1, 0, 2], [0, 3, 0, 1]],
        "pins": [{"tile": 1, "cell": [0, 0]}]}"#;
    let no = Scratch::new().pipe(puzzle, &["tetravex", "solve", "-"]).stdout;
    let words =
        "the 2x1 board, unturned, so that touching sides match, with 1 pinned tile in place";
    assert!(no.starts_with("No solution") && no.contains(words), "{no}");
}
