use crate::scratch::Scratch;

const EXAMPLE: &str = "**\n**    ***\n   **\n   **\n";
const EXAMPLE_MOVES: &str = "AH3 BJ0 BJ4 AH0 EL6";
/// Plays that clear four rows and leave an empty board.
const DETOUR: &str = "BH0 BH1 BH2 BH3 BH4 BH5 BH6 BH7 BH8";

fn with_example() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("example.txt", EXAMPLE);
    scratch
}

#[test]
fn check_prints_the_contests_messages_and_board() {
    let scratch = with_example();
    for (moves, status, message) in [
        (EXAMPLE_MOVES, 0, "Correct, Number of moves: 5\n"),
        ("AH3 BJ0 BJ4 EL6 AH0 AH0", 1, "Incorrect.\n"),
        ("AH3 ARt AH8", 1, "Illegal move: ARt\n"),
        ("AH8", 1, "Illegal move: AH8\n"),
        (&"BH0 ".repeat(6), 1, "You lose by exceeding the maximum height.\n"),
    ] {
        let run = scratch.pipe(moves, &["draw", "check", "example.txt"]);
        assert_eq!((run.status, run.stdout.as_str()), (status, message));
    }
    let board = scratch.pipe(EXAMPLE_MOVES, &["draw", "check"]).stdout;
    assert_eq!(board, "**       \n**    ***\n   **    \n   **    \n");
}

#[test]
fn the_contests_example_takes_five_moves() {
    let scratch = with_example();
    let report =
        scratch.run(&["draw", "solve", "example.txt", "--json", "--render", "a.gif"]).json();
    assert_eq!((&report["count"], &report["lower_bound"]), (&5.into(), &5.into()));
    assert_eq!((&report["verdict"], &report["optimal"]), (&"yes".into(), &true.into()));
    let moves = report["moves"].as_str().unwrap();
    assert_eq!(scratch.pipe(moves, &["draw", "check", "example.txt"]).status, 0);
    assert!(std::fs::read(scratch.path("a.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn an_impossible_picture_gets_its_reason_and_can_be_mended() {
    let scratch = Scratch::new();
    for (picture, width, reason) in [
        ("*\n*********\n", "9", "row 2 from the top is full"),
        ("*\n\n*\n", "9", "row 2 from the top is empty"),
        ("***\n", "10", "always even, but the picture has 3"),
    ] {
        let solve = ["draw", "solve", "-", "--width", width, "--node-limit", "1", "--mend"];
        let run = scratch.pipe(picture, &solve[..7]);
        assert!(run.status == 0 && run.stdout.contains(reason), "{run:?}");
        assert!(scratch.pipe(picture, &solve).stdout.contains("yes: "));
    }
}

#[test]
fn a_malformed_picture_is_refused_with_its_place() {
    let run = Scratch::new().write("bad.txt", "**\r\n*?*\r\n").run(&["draw", "solve", "bad.txt"]);
    run.assert_refused("bad.txt: line 2, column 2: `?` is not a cell");
}

#[test]
fn wide_rows_set_the_width_unless_it_is_given_or_they_are_checked() {
    let scratch = Scratch::new();
    scratch.write("wide.txt", "*           *\n  *   *\n").write("widest.txt", "*".repeat(65));
    let report = scratch.run(&["draw", "solve", "wide.txt", "--time-limit", "0", "--json"]).json();
    assert_eq!(report["target"]["width"], 13);
    let moves = report["moves"].as_str().unwrap();
    assert_eq!(scratch.pipe(moves, &["draw", "check", "wide.txt", "--width", "13"]).status, 0);
    scratch.pipe(moves, &["draw", "check", "wide.txt"]).assert_refused("the board is 9 columns");
    scratch.run(&["draw", "solve", "wide.txt", "--width", "12"]).assert_refused("is 12 columns");
    scratch.run(&["draw", "solve", "widest.txt"]).assert_refused("column 65: a board has at most");
}

#[test]
fn fumens_and_words_are_pictures() {
    let scratch = Scratch::new();
    let target = |args: &[&str]| {
        let run = scratch.run(&[&["draw", "solve", "--json", "--node-limit", "1"], args].concat());
        run.json()["target"]["rows"].clone()
    };
    assert_eq!(target(&["v115@bhzhPeAgH"]), serde_json::json!(["####......"]));
    assert_eq!(target(&["--text", "hi"])[2], "###..#...");
    scratch.run(&["draw", "solve", "--text", "a+"]).assert_refused("no `+`");
}

#[test]
fn improve_shortens_an_answer_and_refuses_a_wrong_one() {
    let scratch = with_example();
    let long = format!("{DETOUR} {EXAMPLE_MOVES}");
    let improve =
        |moves| scratch.run(&["draw", "solve", "example.txt", "--json", "--improve", moves]);
    assert_eq!(improve(&long).json()["count"], 5);
    scratch.write("long.moves", &long);
    assert_eq!(improve("long.moves").json()["count"], 5);
    improve("AH3 AH9").assert_refused("Illegal move: AH9");
}

#[test]
fn a_folder_keeps_each_pictures_best_answer() {
    let scratch = Scratch::new();
    let kept = "AH3\nBJ4\nBJ0\nAH0\nEL6\n";
    scratch.write("in/best.txt", EXAMPLE).write("in/best.txt.moves", kept);
    scratch.write("in/long.txt", EXAMPLE).write("in/long.txt.moves", format!("{DETOUR} {kept}"));
    scratch.write("in/stale.txt", "****").write("in/stale.txt.moves", kept);
    scratch.write("in/bad.txt", "?");
    let run = scratch.run(&["draw", "solve", "in", "--json"]);
    let scores = run.json();
    assert_eq!(
        (run.status, &scores["failed"][0], &scores["count"]),
        (2, &"bad.txt".into(), &11.into())
    );
    assert_eq!(scratch.read("in/best.txt.moves"), kept);
    assert_eq!(scratch.read("in/long.txt.moves").split_whitespace().count(), 5);
    assert_eq!(scratch.read("in/stale.txt.moves"), "BJ0\n");
    assert_eq!(scratch.read("in/stale.txt.moves.old"), kept);
}

#[test]
fn training_repeats_from_its_seed_and_its_weights_solve() {
    let scratch = with_example();
    let [first, second] = ["a.bin", "b.bin"].map(|name| {
        scratch.run(&[
            "draw", "train", "--width", "9", "--steps", "500", "--seed", "7", "--out", name,
        ]);
        std::fs::read(scratch.path(name)).unwrap()
    });
    assert!(first == second);
    let solve =
        |weights| scratch.run(&["draw", "solve", "example.txt", "--json", "--weights", weights]);
    assert_eq!(solve("a.bin").json()["count"], 5);
    solve("example.txt").assert_refused("not a file of weights");
}

#[test]
fn font_sets_lines_of_glyphs_and_names_what_it_lacks() {
    let scratch = Scratch::new();
    let report =
        scratch.run(&["font", "a 1\\nZ", "--json", "--render", "a.svg", "--animate"]).json();
    let glyphs = report["glyphs"].as_array().unwrap();
    let summary = glyphs.iter().map(|glyph| {
        (
            glyph["char"].as_str().unwrap(),
            glyph["line"].as_u64().unwrap(),
            glyph["plays"].as_array().unwrap().len(),
        )
    });
    assert_eq!(Vec::from_iter(summary), [("A", 0, 7), ("1", 0, 7), ("Z", 1, 7)]);
    assert!(scratch.read("a.svg").contains("<animate"));
    scratch.run(&["font", "café"]).assert_refused("column 4: the font has no `é`");
}

#[test]
fn font_takes_a_greeting_and_hangs_its_apostrophes() {
    let greeting = "Happy birthday, Zoe! It’s 2027 – isn't it? (Yes & no.)";
    let report = Scratch::new().run(&["font", greeting, "--json"]).json();
    let glyphs = report["glyphs"].as_array().unwrap();
    let set = String::from_iter(glyphs.iter().map(|glyph| glyph["char"].as_str().unwrap()));
    assert_eq!(set, "HAPPYBIRTHDAY,ZOE!IT'S2027-ISN'TIT?(YES&NO.)");
    assert_eq!(glyphs[set.find('\'').unwrap()]["lifts"], serde_json::json!([5]));
}

#[test]
fn glyph_fits_an_outline() {
    let scratch = Scratch::new();
    scratch.write("outline.txt", include_str!("../../../../examples/draw/outline.txt"));
    let report = scratch.run(&["draw", "glyph", "outline.txt", "--count", "2", "--json"]).json();
    assert_eq!((&report["fits"][1]["wrong_cells"], &report["complete"]), (&0.into(), &true.into()));
    scratch.pipe("##\n", &["draw", "glyph", "-"]).assert_refused("8 rows, but this has 1");
}

/// What another program found for each possible example: a proved bound, and its best answer.
const KNOWN: [(&str, u64, u64); 30] = [
    ("checker-12", 36, 45),
    ("checker-4", 18, 18),
    ("icon-face", 23, 23),
    ("icon-heart", 9, 9),
    ("icon-rocket", 20, 29),
    ("letter-a", 22, 22),
    ("letter-s", 15, 33),
    ("letters-hi", 12, 12),
    ("planted-14-h7", 14, 14),
    ("planted-26-h13", 26, 26),
    ("planted-40-h15", 31, 31),
    ("planted-44-h20", 35, 35),
    ("random-d20-h10", 27, 36),
    ("random-d30-h16", 41, 68),
    ("random-d40-h6", 20, 20),
    ("random-d50-h16", 34, 52),
    ("random-d50-h18", 38, 56),
    ("random-d50-h3", 9, 9),
    ("random-d60-h12", 28, 28),
    ("random-d70-h19", 39, 48),
    ("random-d70-h8", 17, 17),
    ("random-d80-h16", 33, 33),
    ("sparse-diagonal-9", 27, 63),
    ("sparse-stars-12", 30, 66),
    ("tiny-comb", 10, 10),
    ("tiny-contest-example", 5, 5),
    ("tiny-corner-cell", 7, 7),
    ("tiny-diagonal", 12, 21),
    ("tiny-domino", 5, 5),
    ("tiny-two-corners", 5, 5),
];

#[test]
fn the_examples_agree_with_the_known_bounds_and_answers() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/draw/contest");
    let args = ["draw", "solve", folder, "--out", "answers", "--node-limit", "100000", "--json"];
    let scores = Scratch::new().run(&args).json();
    let pictures = scores["pictures"].as_array().unwrap();
    assert_eq!(pictures.iter().filter(|score| score["verdict"] == "no").count(), 2);
    for (name, bound, best) in KNOWN {
        let score = pictures.iter().find(|score| score["name"] == format!("{name}.txt")).unwrap();
        assert!(score["lower_bound"].as_u64().unwrap() <= best, "{name}");
        assert!(score["count"].as_u64().unwrap() >= bound, "{name}");
    }
}

#[test]
fn inputs_that_would_fill_the_memory_are_refused() {
    let scratch = Scratch::new();
    let blank = "\n".repeat((1 << 20) + 1);
    scratch.pipe(&blank, &["draw", "solve", "-"]).assert_refused("limit of 1 MiB");
    scratch.pipe(&blank, &["draw", "glyph", "-"]).assert_refused("limit of 1 MiB");
    scratch.pipe(&"BJ0 ".repeat(1_000_001), &["draw", "check"]).assert_refused("limit of 1000000");
    let corner = "A".repeat(900) + &"\n".repeat(900) + "A";
    scratch.pipe(&corner, &["font", "-"]).assert_refused("901 lines");
}

#[test]
fn a_printed_answer_reads_back_as_its_picture() {
    let scratch = with_example();
    let solved = scratch.run(&["draw", "solve", "example.txt"]).stdout;
    scratch.write("pasted.txt", solved.split_once("\n\n").unwrap().0);
    assert_eq!(scratch.pipe(EXAMPLE_MOVES, &["draw", "check", "pasted.txt"]).status, 0);
}

#[test]
fn no_second_picture_is_passed_over() {
    let one = "v115@9gE8EeF8DeG8CeF8NeAgH";
    let refusals = [
        (
            format!("https://fumen.zui.jp/?{one}#english.js\n{one}"),
            "line 2, column 1: this is a second",
        ),
        (format!("{one}\n##..\n"), "either rows or a fumen"),
        ("GIF89a\u{1}\0".to_owned(), "only PNG is read"),
    ];
    for (text, words) in refusals {
        Scratch::new().pipe(&text, &["draw", "solve", "-"]).assert_refused(words);
    }
    let joined = Scratch::new().run(&["fumen", "join", "v115@bhzhPeAgH", one]).stdout;
    for command in [&["draw", "solve", "-"][..], &["tetris", "solve", "-", "--queue", "T"]] {
        let run = Scratch::new().pipe(&joined, command);
        assert!(run.status == 0 && run.stderr.contains("page 2 has its own"), "{run:?}");
    }
}

#[test]
fn training_on_the_narrowest_board_ends() {
    let run =
        Scratch::new().run(&["draw", "train", "--width", "4", "--steps", "200", "--out", "w.bin"]);
    assert_eq!(run.status, 0, "{run:?}");
}
