//! Saves, their minimals and guides, against a twin that takes one queue at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use minolab::{Control, pc};
use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Seven pieces stand, so the first clear's second bag begins with the queue.
const ROWS: [&str; 4] = ["XXXXXXX___"; 4];
const BAG: &str = "TILJSZO";
const WAYS_TO_GIVE_THE_BAG: [&[&str]; 4] =
    [&[], &["--bag", "*p4"], &["--pc-number", "1"], &["--leftover", "ZOTILJS"]];

type Judge = fn(&[&str]) -> bool;

const WISHES: [(&str, Judge); 4] = [
    ("TI#both", |saves| saves.iter().any(|save| save.starts_with("TI"))),
    ("^(S||Z)", |saves| saves.iter().any(|save| !save.contains(['S', 'Z']))),
    ("!L", |saves| saves.iter().all(|save| !save.contains('L'))),
    ("J&&O", |saves| ['J', 'O'].iter().all(|&one| saves.iter().any(|save| save.contains(one)))),
];

/// A solution as its pieces and their cells.
type Tiling = BTreeSet<String>;

/// Each queue in sorted order, with its solutions and their saves.
type Table = Vec<(String, BTreeMap<Tiling, String>)>;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn tiling(solution: &Value) -> Tiling {
    list(&solution["placements"]).iter().map(Value::to_string).collect()
}

fn table(hold: bool) -> &'static Table {
    static TABLES: LazyLock<[Table; 2]> = LazyLock::new(|| {
        [false, true].map(|hold| {
            let row = |queue: String| {
                let mut problem = pc::Problem::new(ROWS, &queue);
                (problem.lines, problem.rules.hold) = (Some(4), hold);
                let report = pc::path(&pc::PathRequest::new(problem), &Control::new()).unwrap();
                let saved = |solution: &pc::Solution| {
                    let save = BAG.chars().filter(|&one| !solution.drawing.order.contains(one));
                    (tiling(&json!(solution)), save.collect())
                };
                (queue, report.solutions.iter().map(saved).collect())
            };
            BAG.chars()
                .permutations(3 + usize::from(hold))
                .map(String::from_iter)
                .map(row)
                .collect()
        })
    });
    &TABLES[usize::from(hold)]
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("box.txt", ROWS.join("\n"));
    scratch
}

fn ask(job: &str, hold: bool, flags: &[&str]) -> Value {
    let rules: &[&str] = if hold { &["-p", "*p4"] } else { &["-p", "*p3", "--no-hold"] };
    scratch().run(&[&["pc", job, "-b", "box.txt", "--json"], rules, flags].concat()).json()
}

/// For each queue that has one, the solutions that meet the first of `judges` that any meets, and
/// which judge that is.
fn best<'a>(table: &'a Table, judges: &[&dyn Fn(&str) -> bool]) -> Vec<(usize, Vec<&'a Tiling>)> {
    let row = |(_, solutions): &'a (String, BTreeMap<Tiling, String>)| {
        let meeting = judges.iter().map(|judge| {
            solutions.iter().filter(|(_, save)| judge(save)).map(|(tiling, _)| tiling).collect_vec()
        });
        meeting.enumerate().find(|(_, tilings)| !tilings.is_empty())
    };
    table.iter().filter_map(row).collect()
}

fn can_cover(rows: &[&Vec<&Tiling>], most: usize) -> bool {
    let Some(row) = rows.iter().min_by_key(|row| row.len()) else { return true };
    most > 0
        && row.iter().any(|one| {
            can_cover(
                &rows.iter().copied().filter(|row| !row.contains(one)).collect_vec(),
                most - 1,
            )
        })
}

/// The pages must cover every row, each with the most that is left, and have the right rates.
#[track_caller]
fn assert_in_order(pages: &[Value], rows: &[&Vec<&Tiling>]) {
    let (tilings, mut left) = (pages.iter().map(tiling).collect_vec(), rows.to_vec());
    let count = |rows: &[&Vec<&Tiling>], one| rows.iter().filter(|row| row.contains(&one)).count();
    for (at, (page, one)) in pages.iter().zip(&tilings).enumerate() {
        assert_eq!(page["covered"], count(rows, one));
        assert_eq!(
            Some(count(&left, one)),
            tilings[at..].iter().map(|one| count(&left, one)).max()
        );
        left.retain(|row| !row.contains(&one));
        assert_eq!(page["cumulative"], rows.len() - left.len());
    }
    assert!(left.is_empty());
}

#[track_caller]
fn assert_fewest(report: &Value, pages: &Value, rows: &[&Vec<&Tiling>]) {
    let fewest = (0..).find(|&most| can_cover(rows, most));
    let found =
        [&report["count"], &json!(list(pages).len()), &report["success"], &report["optimal"]];
    assert_eq!(json!(found), json!([fewest, fewest, rows.len(), true]));
    assert_in_order(list(pages), rows);
}

#[test]
fn wishes_have_the_counts_failures_and_minimals_of_single_queues() {
    let (both, wishes) = ([false, true], WISHES.map(|wish| wish.0).join(","));
    let alone = WISHES.map(|(_, judge)| move |save: &str| judge(&[save]));
    let alone = alone.iter().map(|judge| judge as &dyn Fn(&str) -> bool).collect_vec();
    for (hold, priority, over_solves, failures, minimals, bag) in
        iproduct!(both, both, both, [0, 5, 999], both, WAYS_TO_GIVE_THE_BAG)
    {
        let switches =
            [(priority, "--priority"), (over_solves, "--over-solves"), (minimals, "--minimals")];
        let most = failures.to_string();
        let mut flags = [&["-w", &wishes, "--failures", &most], bag].concat();
        flags.extend(switches.iter().filter(|switch| switch.0).map(|switch| switch.1));
        let (report, table) = (ask("saves", hold, &flags), table(hold));
        let meets = |wish: usize, solutions: &BTreeMap<Tiling, String>| {
            !solutions.is_empty()
                && WISHES[wish].1(&solutions.values().map(|save| &**save).collect_vec())
        };
        assert_eq!(list(&report["wishes"]).len(), WISHES.len());
        for (at, rate) in list(&report["wishes"]).iter().enumerate() {
            let from = if priority { 0 } else { at };
            let first = |solutions| (from..=at).find(|&wish| meets(wish, solutions));
            let count = table.iter().filter(|row| first(&row.1) == Some(at)).count();
            assert_eq!(rate["count"], count, "{flags:?}");
            let pool = table.iter().filter(|row| !(over_solves && row.1.is_empty()));
            let failed = pool.filter(|row| first(&row.1).is_none()).map(|row| &row.0);
            let failed = (failures > 0).then(|| failed.take(failures).collect_vec());
            assert_eq!(rate["failures"], json!(failed), "{flags:?}");
            assert_eq!(rate["minimals"].is_object(), minimals);
            if minimals {
                let rows = best(table, &alone[from..=at]);
                let rows = rows.iter().filter(|row| from + row.0 == at).map(|row| &row.1);
                assert_fewest(
                    &rate["minimals"],
                    &rate["minimals"]["solutions"],
                    &rows.collect_vec(),
                );
            }
        }
        let any = table.iter().filter(|row| (0..WISHES.len()).any(|wish| meets(wish, &row.1)));
        assert_eq!(report["any_wish"], any.count());
    }
}

#[test]
fn every_save_gets_its_minimals_in_one_run() {
    for hold in [false, true] {
        let (report, table) = (ask("saves", hold, &["--minimals"]), table(hold));
        let whole = table.iter().flat_map(|row| row.1.values()).sorted().dedup().collect_vec();
        let name = |rate: &Value| rate["save"].as_str().unwrap().to_owned();
        itertools::assert_equal(
            &list(&report["saves"]).iter().map(name).sorted().collect_vec(),
            whole,
        );
        assert_eq!(list(&report["kept"]).iter().map(name).join(""), BAG);
        for rate in list(&report["kept"]).iter().chain(list(&report["saves"])) {
            let rows = best(table, &[&|save: &str| save.contains(&name(rate))]);
            let rows = rows.iter().map(|row| &row.1).collect_vec();
            assert_fewest(&rate["minimals"], &rate["minimals"]["solutions"], &rows);
        }
    }
}

#[test]
fn minimals_give_each_queue_the_first_save_that_it_can_make() {
    let orders = (1..=3).flat_map(|length| (0..3).permutations(length));
    for (hold, order, bag) in iproduct!([false, true], orders, WAYS_TO_GIVE_THE_BAG) {
        let wishes = order.iter().map(|&wish| WISHES[wish].0).join(",");
        let report = ask("minimals", hold, &[&["--save", &wishes, "--title", "A"], bag].concat());
        let judges = order.iter().map(|&at| move |save: &str| WISHES[at].1(&[save])).collect_vec();
        let judges = judges.iter().map(|judge| judge as &dyn Fn(&str) -> bool).collect_vec();
        let rows = best(table(hold), &judges);
        let counts =
            (0..order.len()).map(|at| json!(rows.iter().filter(|row| row.0 == at).count()));
        itertools::assert_equal(
            list(&report["wishes"]).iter().map(|rate| rate["count"].clone()),
            counts,
        );
        assert_fewest(
            &report,
            &report["guide"]["pages"],
            &rows.iter().map(|row| &row.1).collect_vec(),
        );
    }
}

#[test]
fn a_guide_has_every_solution_in_order_with_its_saves() {
    for (hold, bag) in iproduct!([false, true], WAYS_TO_GIVE_THE_BAG) {
        let guide = &ask("path", hold, &[&["--title", "A"], bag].concat())["guide"];
        let rows = best(table(hold), &[&|_: &str| true]);
        assert_in_order(list(&guide["pages"]), &rows.iter().map(|row| &row.1).collect_vec());
        let all: BTreeMap<_, _> = table(hold).iter().flat_map(|row| row.1.clone()).collect();
        let saved = |page: &Value| {
            assert_eq!(page["saves"][0]["count"], page["covered"]);
            (tiling(page), page["saves"][0]["save"].as_str().unwrap().to_owned())
        };
        itertools::assert_equal(list(&guide["pages"]).iter().map(saved).sorted(), all);
        assert_eq!(guide["kept"], ask("saves", hold, &[])["kept"]);
        let minimal = ask("path", hold, &[&["--title", "A", "--minimal"], bag].concat());
        assert_eq!(minimal["minimal"], list(&minimal["guide"]["pages"]).len());
    }
}

#[test]
fn presets_are_wishes_under_names() {
    let scratch = scratch();
    scratch.write("p.json", r#"{"Main": ["T#T, at last", "/[LJ]{2}/"], "Bad": ["O", "T||Q"]}"#);
    let run = |job, flags: &[&str]| {
        let asked =
            ["pc", job, "-b", "box.txt", "-p", "*p4", "--json", "--presets", "p.json", "--key"];
        scratch.run(&[&asked, flags].concat())
    };
    let mut typed = ask("saves", true, &["-w", "T,LJ,O"])["wishes"].take();
    (typed[0]["label"], typed[1]["save"]) = (json!("T, at last"), json!("/[LJ]{2}/"));
    assert_eq!(run("saves", &["Main", "-w", "O"]).json()["wishes"], typed);
    let typed = ask("minimals", true, &["--save", "T,LJ"]);
    assert_eq!(run("minimals", &["Main"]).json()["solutions"], typed["solutions"]);
    run("saves", &["main"]).assert_refused("did you mean `Main`?");
    run("saves", &["Bad"]).assert_refused("`Bad`, wish 2");
}

#[test]
fn a_leftover_that_the_queues_contradict_is_refused() {
    let run = |flags: &str| {
        let line = format!("pc saves -b v115@9gE8EeF8DeG8CeF8NeAgH {flags}");
        Scratch::new().run(&line.split(' ').collect_vec())
    };
    run("-p I,*p4 --leftover T-").assert_refused("pieces 1 to 1 are drawn from T");
    run("-p ITSSO --pc-number 3").assert_refused("cannot follow this leftover");
    run("-p *p5 --pc-number 2").assert_refused("as in `J-O`");
    run("-p I,*p4 --leftover TILJS --pc-number 2").assert_refused("clear 2 begins with 4");
    run("-p I,*p4 --leftover TI-OS").assert_refused("only one piece can wait");
    run("-p I,*p4 --leftover I- --bag none").assert_refused("not both");
    run("-p I,*p4 --priority").assert_refused("goes with a wish");
}

#[test]
fn a_guide_is_a_fumen_a_page_and_a_picture_whose_title_stays_text() {
    const TITLE: &str = "</title><script>\"A\" & B";
    for job in ["path", "minimals"] {
        let scratch = scratch();
        let asked = ["pc", job, "-b", "box.txt", "-p", "*p4", "--json", "--title", TITLE];
        let files = ["--guide", "a.html", "--fumen", "a.txt", "--render", "a.svg"];
        let guide = &scratch.run(&[&asked[..], &files].concat()).json()["guide"];
        let shown = scratch.run(&["fumen", "show", "a.txt", "--json"]).json();
        let (html, svg) = (scratch.read("a.html"), scratch.read("a.svg"));
        assert_eq!(list(&shown["pages"]).len(), list(&guide["pages"]).len());
        for (number, page, shown) in
            itertools::izip!(1.., list(&guide["pages"]), list(&shown["pages"]))
        {
            let share = |key: &str| format!("{:.2}%", page[key].as_f64().unwrap() / 8.4);
            let facts = [
                format!("{number}. {} ({}/840)", share("covered"), page["covered"]),
                format!("{} so far", share("cumulative")),
                format!("saves {}", page["saves"][0]["save"].as_str().unwrap()),
            ];
            assert_eq!(shown["comment"], facts.join("; "));
            assert!(
                facts.iter().all(|fact| html.contains(fact) && svg.contains(fact)),
                "{facts:?}"
            );
            let own =
                minolab::fumen::ShowRequest::new(vec![page["fumen"].as_str().unwrap().into()]);
            assert_eq!(shown["board"], json!(minolab::fumen::show(&own).unwrap().pages[0].board));
        }
        for text in [&html, &svg] {
            assert!(text.contains("&lt;/title&gt;&lt;script&gt;\"A\" &amp; B"));
            assert!(!text.contains("<script") && !text.contains("src="));
        }
    }
}

#[test]
fn a_guide_greys_its_setup_and_does_without_an_unknown_bag() {
    let scratch = Scratch::new();
    let asked = ["pc", "path", "-b", "-", "-p", "OOO", "-c", "2", "--title", "A", "--json"];
    let run = scratch.pipe("IIIIOO____\nIIIIOO____", &asked);
    assert_eq!(run.json()["guide"]["board"], json!(["######....", "######...."]));
    assert!(run.status == 0 && run.stderr.contains("the guide has no saves"), "{run:?}");
    let many =
        ["pc", "path", "-b", "v115@vhBRQJUGJ", "--page", "all", "-p", "T", "--guide", "a.html"];
    scratch.run(&many).assert_refused("--guide takes one board");
}

#[test]
fn a_checkpoint_gives_the_guide_of_a_plain_run_under_any_title() {
    let scratch = scratch();
    let run = |flags: &[&str]| {
        scratch.run(&[&["pc", "path", "-b", "box.txt", "-p", "*p4", "--json"], flags].concat())
    };
    assert_eq!(run(&["--checkpoint", "part.json"]).status, 0);
    let resumed = run(&["--checkpoint", "part.json", "--title", "B"]).json();
    assert_eq!(resumed["guide"]["title"], "B");
    assert_eq!(resumed["guide"], ask("path", true, &["--title", "B"])["guide"]);
}
