//! Tiles that turn, piece files, links, `match` and `book`, as a user meets them.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::scratch::{Run, Scratch};

const PIECES: &str = include_str!("../../../../examples/tetravex/pieces.txt");
const FRAMED: &str = include_str!("../../../../examples/tetravex/framed.json");
const LINK: &str = include_str!("../../../../examples/tetravex/board-link.txt");

fn run(scratch: &Scratch, stdin: &str, line: &str) -> Run {
    let args: Vec<_> = std::iter::once("tetravex").chain(line.split(' ')).collect();
    scratch.pipe(stdin, &args)
}

fn piece_lines() -> Vec<&'static str> {
    PIECES.lines().filter(|line| !line.starts_with('#')).collect()
}

/// The piece file, with these of its columns on each line.
fn with_columns(columns: [usize; 4]) -> String {
    let line = |line: &str| columns.map(|at| line.split(' ').nth(at).unwrap()).join(" ");
    piece_lines().into_iter().map(line).join("\n")
}

#[test]
fn a_piece_file_is_read_however_it_is_written() {
    let scratch = Scratch::new();
    let read = |text: &str, flags: &str| run(&scratch, text, &format!("convert -{flags}")).stdout;
    let (expected, bare) = (read(PIECES, ""), piece_lines().join("\n"));
    assert!(expected.contains("\"turn\": true") && expected.contains("\"frame\": 0"), "{expected}");
    let numbered = (1..).zip(piece_lines()).map(|(at, line)| format!("{at}: {line}")).join("\n");
    for (text, flags) in [
        (format!("\u{feff}4 4\r\n{}\r\n\r\n", bare.replace('\n', "\r\n").replace(' ', "\t")), ""),
        (format!("16\n{}", bare.replace(' ', ", ")), ""),
        (format!("4\n{numbered}"), ""),
        (format!("4x4\n{bare}"), ""),
        (format!("4 × 4 # the size\n{bare}"), ""),
        (numbered.replace(':', "."), ""),
        (format!("({})", bare.replace(' ', ", ").replace('\n', "),\n(")), ""),
        (format!("# best so far: {LINK}\n{bare}"), ""),
        (with_columns([0, 2, 3, 1]), ""),
        (with_columns([0, 3, 1, 2]), ""),
        (with_columns([0, 1, 2, 3]), " --sides trbl --size 4"),
        (with_columns([0, 3, 2, 1]), " --sides tlbr"),
        (with_columns([0, 2, 3, 1]), " --sides tblr"),
        (with_columns([0, 2, 1, 3]), " --sides tbrl"),
        (with_columns([0, 3, 1, 2]), " --sides tlrb"),
        (with_columns([0, 1, 3, 2]), " --sides trlb"),
    ] {
        assert_eq!(read(&text, flags), expected, "{flags}\n{text}");
    }
}

#[test]
fn a_wrong_piece_file_or_frame_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let lines = piece_lines();
    let inner = lines.iter().position(|line| !line.contains('0')).unwrap();
    let replacing = |new: &[&str]| [&lines[..inner], new, &lines[inner + 1..]].concat().join("\n");
    let pair = |keys: &str| {
        format!(r#"{{"width": 2, "height": 1, "tiles": [[0,1,0,0], [0,1,0,0]], {keys}}}"#)
    };
    let pinned = |turn| format!(r#""pins": [{{"tile": 0, "cell": [0, 0], "turn": {turn}}}]"#);
    for (text, words) in [
        // What is left would make the frame of a 5x3 board.
        (replacing(&[]), "the file has 15 pieces, and a 4x4 board takes 16"),
        (format!("5 4\n{PIECES}"), "the file has 16 pieces, and a 5x4 board takes 20"),
        (format!("17\n{PIECES}"), "the first line says 17"),
        (replacing(&["3 4 5"]), "a piece has 4 labels, not 3"),
        (format!("0 0\n{PIECES}"), "a piece has 4 labels, not 2"),
        (replacing(&["3 4 x 5"]), "four whole numbers"),
        (replacing(&["0x3 0x4"]), "four whole numbers"),
        (replacing(&["0 0 1 1"]), "the tiles cannot make the frame"),
        ("1 2 3 4".to_owned(), "no piece has the frame 0; give the order"),
        (
            pair(r#""frame": 0"#),
            "takes 1 tile with 0 on the top and bottom and left, but the puzzle has 2",
        ),
        (
            pair(r#""turn": true, "frame": 1"#),
            "tile 0 [0, 1, 0, 0] has 1 on 1 side, which fits no cell",
        ),
        (pair(r#""turn": true, "frame": "0""#), "none of them has the label \"0\""),
        (pair(r#""torus": true, "frame": 0"#), "a torus has no outer sides"),
        (pair(r#""turn": true, "depth": 1"#), "tiles turn only on a flat board"),
        (pair(&pinned(1)), "the puzzle lacks `\"turn\": true`"),
        (pair(&format!(r#""turn": true, {}"#, pinned(4))), "its turn 4 is not 0 to 3"),
        (
            pair(&format!(r#""turn": true, "frame": 0, {}"#, pinned(1))),
            "does not fit the frame with turn 1",
        ),
        (LINK.replace("board_h=4", "board_h=5"), "has 64 letters, and a 4x5 board takes 80"),
        (LINK.replace("edges=a", "edges=A"), "a side is a letter from a to z"),
        ("https://e2.bucas.name/".to_owned(), "no `board_edges`"),
    ] {
        run(&scratch, &text, "count -").assert_refused(words);
    }
    run(&scratch, FRAMED, "count - --sides tblr").assert_refused("only for a piece file");
}

#[test]
fn jobs_that_cannot_turn_tiles_refuse_them() {
    let scratch = Scratch::new();
    let solved = run(&scratch, "", "generate --size 3x3 --turn --seed 1 --json").stdout;
    for (line, words) in [
        ("count - --method frontier", "cannot turn tiles"),
        ("count - --method frontier --shard 1/2", "cannot turn tiles"),
        ("solve - --method propagation", "cannot turn tiles"),
        ("convert - --to gnome", "no tiles that turn"),
        ("decode -", "no tiles that turn"),
    ] {
        run(&scratch, &solved, line).assert_refused(words);
    }
    let fixed = run(&scratch, "", "generate --seed 1 --json").stdout;
    run(&scratch, &fixed, "convert - --to link").assert_refused("whose tiles turn");
}

#[test]
fn a_solution_passes_the_check_as_a_report_and_as_a_link() {
    let scratch = Scratch::new();
    scratch.write("pieces.txt", PIECES);
    let solved = run(&scratch, "", "solve pieces.txt --json --render solved.svg");
    assert_eq!(run(&scratch, &solved.stdout, "check pieces.txt -").status, 0);
    let link = solved.json()["link"].as_str().unwrap().to_owned();
    for line in [format!("check pieces.txt {link}"), format!("check {link}")] {
        let checked = run(&scratch, "", &format!("{line} --json")).json();
        assert_eq!(checked, json!({"valid": true, "fault": null, "matched": 24}));
    }
    assert_eq!(run(&scratch, LINK, "check pieces.txt -").status, 0);
    assert_eq!(run(&scratch, &solved.json()["grid"].to_string(), "check pieces.txt -").status, 1);
    scratch.write("turns.json", solved.json()["turns"].to_string());
    let apart =
        run(&scratch, &solved.json()["grid"].to_string(), "check pieces.txt - --turns turns.json");
    assert_eq!(apart.status, 0);

    // One corner as a clue leaves one of the four turns of the board.
    let (start, edges) = link.split_once("board_edges=").unwrap();
    let clue = format!("{start}board_edges={}{}", &edges[..4], "a".repeat(60));
    let count = |flags: &str| {
        run(&scratch, "", &format!("count pieces.txt --json{flags}")).json()["count"].as_u64()
    };
    assert_eq!(count(""), count(&format!(" --clues {clue}")).map(|count| 4 * count));
    run(&scratch, "", &format!("count {clue}")).assert_refused("cell [1, 3] of the link is empty");
}

#[test]
fn shards_of_a_turning_count_add_up() {
    let scratch = Scratch::new();
    run(&scratch, "", "generate --size 6x6 --turn --frame --colors 5 --seed 4 --out six.json");
    let mut merge = vec!["merge".to_owned(), "--json".to_owned()];
    for shard in 1..=3 {
        let part = run(&scratch, "", &format!("count six.json --shard {shard}/3"));
        scratch.write(&format!("{shard}.json"), &part.stdout);
        assert!(part.stdout.contains("arrangements"), "every shard must have work");
        merge.push(format!("{shard}.json"));
    }
    let merged = scratch.pipe("", &merge.iter().map(String::as_str).collect_vec()).json();
    assert_eq!(merged["count"], run(&scratch, "", "count six.json --json").json()["count"]);
}

#[test]
fn match_gives_its_best_at_a_limit_and_says_optimal_only_with_a_proof() {
    let scratch = Scratch::new();
    let tiles = (0..144).map(|at| [at % 13, at % 11, at * at % 13, at / 12]).collect_vec();
    scratch.write(
        "big.json",
        json!({"width": 12, "height": 12, "turn": true, "tiles": tiles}).to_string(),
    );
    let cut =
        run(&scratch, "", "match big.json --node-limit 2000 --seed 1 --json --render best.svg");
    let report = cut.json();
    assert_eq!(
        (cut.status, &report["optimal"], &report["stopped"]),
        (3, &json!(false), &json!("node-limit"))
    );
    let checked = run(&scratch, &cut.stdout, "check big.json - --json");
    assert_eq!((checked.status, &checked.json()["matched"]), (1, &report["matched"]));
    assert!(
        scratch.read("best.svg").contains(&format!("{} of 264 edges match", report["matched"]))
    );
    scratch.write("best.txt", report["link"].as_str().unwrap());
    let kept = run(&scratch, "", "match big.json --clues best.txt --json").json();
    assert_eq!((&kept["matched"], &kept["optimal"]), (&report["matched"], &json!(true)));
    run(&scratch, "", "solve big.json --clues best.txt")
        .assert_refused("does not match the pinned");
    let text = run(&scratch, "", "match big.json --time-limit 0").stdout;
    assert!(text.contains("unknown") && !text.contains("optimal"), "{text}");

    let solved = run(&scratch, FRAMED, "match -");
    assert!(solved.status == 0 && solved.stdout.contains("24 of 24 edges match, which is optimal"));
}

#[test]
fn a_book_is_numbered_titled_and_graded_and_has_its_solutions_at_the_back() {
    let scratch = Scratch::new();
    let line = "book --puzzles 9 --sizes 5,3,4 --title <b>&Co --seed 1 --json --out book.html";
    let book = run(&scratch, "", line).json();
    assert_eq!(book, run(&scratch, "", &format!("{line} --threads 1")).json());
    let puzzles = book["puzzles"].as_array().unwrap();
    let column = |pointer| {
        puzzles.iter().map(|at| at.pointer(pointer).and_then(Value::as_u64).unwrap()).collect_vec()
    };
    assert_eq!(column("/number"), Vec::from_iter(1..=9));
    assert_eq!(column("/puzzle/width"), [3, 3, 3, 4, 4, 4, 5, 5, 5]);
    let grades = column("/grade");
    assert!(grades.is_sorted() && grades[2] < grades[3] && grades[5] < grades[6], "{grades:?}");
    assert!(puzzles.iter().map(|entry| entry["title"].as_str()).all_unique());

    let html = scratch.read("book.html");
    assert_eq!(html, run(&scratch, "", &line.replace("--json --out book.html", "--html")).stdout);
    assert!(html.contains("<h1>&lt;b&gt;&amp;Co</h1>") && !html.contains("<b>"));
    let (front, back) = html.split_once("<h2>Solutions</h2>").unwrap();
    assert_eq!((front.matches("<svg").count(), back.matches("<svg").count()), (9, 9));
    for entry in puzzles {
        let heading = format!("{}. {}", entry["number"], entry["title"].as_str().unwrap());
        assert!(front.contains(&heading) && back.contains(&heading), "{heading}");
    }
}

#[test]
fn a_book_that_cannot_be_finished_says_why() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("book --puzzles 3 --sizes 1 --colors 1", "too few different puzzles"),
        ("book --sizes 4 --colors 2 --seed 1", "unique puzzles are rare"),
        ("book --node-limit 0", "node limit"),
    ] {
        let cut = run(&scratch, "", line);
        assert!(cut.status == 3 && cut.stdout.contains(words), "{cut:?}");
    }
    run(&scratch, "", "book --puzzles 1 --sizes 3,4").assert_refused("so that each gets a puzzle");
}
