//! One command's output as another's input.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::scratch::Scratch;

const OPENER: &str = "v115@9gE8EeF8DeG8CeF8NeAgH";
const COLOURED: &str = "v115@KhBtIeBtGezhMeAgH";
const THREE_CELLS: &str = "v115@bhyhQeAgH";

fn printed(input: &str, args: &[&str]) -> String {
    let run = Scratch::new().pipe(input, args);
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout
}

fn pages(input: &str) -> Vec<Value> {
    let report = Scratch::new().pipe(input, &["fumen", "show", "-", "--json"]).json();
    report["pages"].as_array().unwrap().clone()
}

#[test]
fn cover_gets_every_solution_that_path_prints() {
    let path = |flags: &[&str]| {
        printed("", &[&["pc", "path", "-b", OPENER, "-p", "I,*p4"], flags].concat())
    };
    let cover =
        |text: &str| Scratch::new().pipe(text, &["pc", "cover", "-", "-p", "I,*p4", "--json"]);
    let boards = |text: &str| {
        pages(text).iter().map(|page| page["board"].to_string()).sorted().collect_vec()
    };
    let report: Value = serde_json::from_str(&path(&["--json"])).unwrap();
    let solutions = report["solutions"].as_array().unwrap();
    let all = boards(&solutions.iter().map(|one| one["fumen"].as_str().unwrap()).join("\n"));
    assert_eq!(all.len(), 63);
    for flags in [&[][..], &["--json"], &["--title", "A"], &["--fumen", "-"], &["--page", "all"]] {
        let text = path(flags);
        assert_eq!(boards(&text), all, "{flags:?}");
        assert_eq!(cover(&text).json()["any"], 711, "{flags:?}");
    }
    let few = cover(&path(&["--show", "5"]));
    assert_eq!(few.json()["setups"].as_array().unwrap().len(), 5);
    assert!(few.stderr.contains("leaves out 58 more"), "{few:?}");
}

#[test]
fn a_reports_setups_are_boards_for_the_next_command() {
    let setups = printed("", &["pc", "cover", COLOURED, "-p", "*p3", "--mirror"]);
    let rates = Scratch::new()
        .pipe(&setups, &["pc", "percent", "-b", "-", "-p", "*p4", "-c", "2", "--json"]);
    assert_eq!(rates.json()["boards"].as_array().unwrap().len(), 2, "{rates:?}");
}

#[test]
fn a_damaged_line_of_a_list_or_a_report_is_still_refused() {
    let show = |text: &str| Scratch::new().pipe(text, &["fumen", "show", "-"]);
    show(&format!("{OPENER}\nnonsense")).assert_refused("not a fumen");
    show("2 solutions\n  1. 5%  O  https://fumen.zui.jp/?v115@9gE8").assert_refused("cut off");
}

#[test]
fn a_page_that_is_no_pieces_is_reported_and_passed_over() {
    let commands: [(&[&str], _); 2] = [
        (&["pc", "cover", "-", "-p", "*p3", "--json"], "setups"),
        (&["fumen", "glue", "-", "--json"], "fumens"),
    ];
    for ((args, key), is_joined, bad) in iproduct!(commands, [false, true], 0..3) {
        let mut given = vec![COLOURED; 2];
        let clean = Scratch::new().pipe(&given.join("\n"), args).json();
        given.insert(bad, THREE_CELLS);
        let text = if is_joined {
            printed(&given.join("\n"), &["fumen", "join", "-"])
        } else {
            given.join("\n")
        };
        let (fumen, page) = if is_joined { (1, bad + 1) } else { (bad + 1, 1) };
        let run = Scratch::new().pipe(&text, args);
        let error = "the 3 cells of I do not make whole pieces";
        assert_eq!(run.json()["skipped"], json!([{"fumen": fumen, "page": page, "error": error}]));
        assert_eq!((run.status, &run.json()[key]), (0, &clean[key]));
        assert!(run.stderr.contains(&format!("fumen {fumen}, page {page} is passed over")));
        Scratch::new().pipe(THREE_CELLS, args).assert_refused(error);
    }
}

#[test]
fn grey_and_comment_change_the_chosen_pages_and_no_others() {
    let three = printed(&[COLOURED, THREE_CELLS, COLOURED].join("\n"), &["fumen", "join", "-"]);
    let three = printed(&three, &["fumen", "comment", "-", "-m", "old"]);
    for chosen in (0..=3).flat_map(|count| (1..=3usize).permutations(count)) {
        let numbers = chosen.iter().join(",");
        let flags: &[&str] = if chosen.is_empty() { &[] } else { &["--page", &numbers] };
        let chosen = if chosen.is_empty() { vec![1, 2, 3] } else { chosen };
        let comments = (0..chosen.len()).map(|turn| format!("-é {turn}, 5%")).collect_vec();
        let (mut greyed, mut commented) = (pages(&three), pages(&three));
        for (number, comment) in chosen.iter().zip(&comments) {
            let board = greyed[number - 1]["board"].to_string().replace(['I', 'Z'], "#");
            greyed[number - 1]["board"] = serde_json::from_str(&board).unwrap();
            commented[number - 1]["comment"] = json!(comment);
        }
        let edited =
            |tool: &[&str]| pages(&printed(&three, &[&["fumen"], tool, &["-"], flags].concat()));
        assert_eq!(edited(&["grey"]), greyed);
        let each = comments.iter().flat_map(|comment| ["-m", comment]);
        assert_eq!(edited(&["comment"].into_iter().chain(each).collect_vec()), commented);
    }
    let refused = |args: &[&str]| Scratch::new().pipe(&three, &[&["fumen"], args, &["-"]].concat());
    refused(&["grey", "--page", "4"]).assert_refused("there is no page 4");
    refused(&["grey", "--page", "2,2"]).assert_refused("given twice");
    refused(&["comment", "-m", "a", "-m", "b"]).assert_refused("2 comments for 3 pages");
    refused(&["comment", "-m", &"é".repeat(1400)]).assert_refused("longer than a fumen can hold");
}

#[test]
fn json_passes_on_what_the_text_lists_and_an_empty_report_says_so() {
    let scratch = Scratch::new();
    scratch.write("well.txt", "XXXXXX____\n".repeat(4));
    let run = |line: &str| scratch.run(&line.split(' ').collect_vec()).stdout;
    let grey = |text: &str| scratch.pipe(text, &["fumen", "split", "-"]);
    for line in ["minimals", "minimals --set 2", "score"] {
        let line = format!("pc {line} -b well.txt -p *p5");
        let [text, json] = ["", " --json"].map(|form| grey(&run(&format!("{line}{form}"))).stdout);
        assert!(!text.is_empty(), "{line}");
        assert!(text.lines().sorted().eq(json.lines().sorted()), "{line}");
    }
    grey(&run("pc path -b well.txt -p SSSSS --json")).assert_refused("lists nothing");
}

#[test]
fn a_guide_with_no_solution_replaces_an_older_fumen_with_its_setup() {
    let scratch = Scratch::new();
    scratch.write("guide.txt", "older");
    scratch.run(&["pc", "minimals", "-b", OPENER, "-p", "SSSSS", "--fumen", "guide.txt"]);
    assert_eq!(scratch.read("guide.txt"), format!("{OPENER}\n"));
}
