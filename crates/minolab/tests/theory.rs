//! The reductions against known instances, the general solver and the paper's formulas.

use itertools::Itertools;
use minolab::tetris::{self, CheckRequest, Goal, Rotation, SolveRequest};
use minolab::theory::{
    self, DecodeRequest, GadgetRequest, Kind, ReduceReport, ReduceRequest, Replay,
};
use minolab::{Control, PictureFormat, Stop, Verdict};
use minolab_search::Dice;

fn reduce(request: &ReduceRequest) -> ReduceReport {
    theory::reduce(request, &Control::new()).unwrap()
}

fn cases() -> Vec<(Vec<u64>, bool)> {
    let case = |line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        (serde_json::from_value(case["numbers"].clone()).unwrap(), case["yes"] == true)
    };
    include_str!("theory-cases.jsonl").lines().map(case).collect()
}

fn assert_decodes(game: &ReduceReport, plays: Vec<tetris::Play>) -> Vec<[u64; 3]> {
    let mut request = DecodeRequest::new(game.puzzle.clone(), plays);
    request.shift = game.shift;
    let decoded = theory::decode(&request, &Control::new()).unwrap();
    assert_eq!((decoded.kind, &decoded.numbers), (game.kind, &game.numbers));
    let partition = decoded.partition.unwrap();
    assert!(partition.iter().all(|triple| triple.iter().sum::<u64>() == game.target));
    assert!(partition.iter().flatten().sorted().eq(game.numbers.iter().sorted()));
    partition
}

#[test]
fn every_case_replays_and_decodes_in_every_kind() {
    for ((numbers, yes), &kind) in itertools::iproduct!(cases(), Kind::ALL) {
        let game = reduce(&ReduceRequest::new(kind, numbers));
        assert_eq!((game.verdict == Verdict::Yes, game.replayed), (yes, yes), "{kind}");
        assert_eq!((game.plays.is_some(), game.shift), (yes, 0));
        if let Some(plays) = game.plays.clone() {
            assert_eq!(Some(assert_decodes(&game, plays)), game.partition);
        }
    }
}

#[test]
fn sizes_follow_the_formulas() {
    for ((numbers, _), extra) in itertools::iproduct!(cases(), [0, 3]) {
        let s = numbers.len() / 3;
        let t = numbers.iter().sum::<u64>() as usize / s;
        let (c, r, tall) = (8 + extra, 4 + extra, 12 * s * t + 48 * s);
        let expected = [
            (Kind::Columns, c, (c, tall + 17, tall + 13)),
            (Kind::Rows, r, (15 * s * t + 11 * s + 4 * r - 10, r, 9 * s * t + 6 * s + r - 2)),
            (Kind::OneRow, 1, (s * (t + 1), 1, 3 * s + 1)),
            (Kind::ThreeColumns, 3, (3, (3 * t + 1) * s, 4 * s + 1)),
            (Kind::TwoRows, 2, (s * (4 * t + 1) + 2, 2, 3 * s + 2)),
        ];
        for (kind, size, sizes) in expected {
            let mut request = ReduceRequest::new(kind, numbers.clone());
            (request.size, request.replay) = (Some(size), Replay::Never);
            let ReduceReport { puzzle, pieces, .. } = reduce(&request);
            assert_eq!((puzzle.width.unwrap(), puzzle.height.unwrap(), pieces), sizes, "{kind}");
        }
    }
}

#[test]
fn larger_boards_are_won_without_kicks_too() {
    for (kind, least) in [(Kind::Columns, 8), (Kind::Rows, 4), (Kind::EmptyColumns, 8)] {
        for size in least..least + 6 {
            let mut request = ReduceRequest::new(kind, vec![0, 1, 2]);
            (request.size, request.goal) = (Some(size), Goal::Survive);
            let mut game = reduce(&request);
            assert!(game.replayed && game.shift == 4);
            game.puzzle.rotation = Rotation::Text("classic".to_owned());
            assert_decodes(&game, game.plays.clone().unwrap());
        }
    }
}

#[test]
fn the_general_solver_decides_the_smallest_instances() {
    // Without partial lock-out there is no fill test, and the reservoir is out of the solver's reach.
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Reservoir) {
        for numbers in [vec![1; 6], vec![4, 4, 4, 4, 4, 6]] {
            let game = reduce(&ReduceRequest::new(kind, numbers));
            let found = tetris::solve(&SolveRequest::new(game.puzzle.clone()), &Control::new());
            let found = found.unwrap();
            assert_eq!(found.verdict, game.verdict, "{kind}");
            if let Some(plays) = found.plays {
                assert_decodes(&game, plays.into());
            }
        }
    }
}

fn has_partition(numbers: &[u64], target: u64) -> bool {
    let Some((first, rest)) = numbers.split_first() else { return true };
    (0..rest.len()).tuple_combinations().any(|(a, b)| {
        let others = rest.iter().enumerate().filter(|(at, _)| *at != a && *at != b);
        first + rest[a] + rest[b] == target
            && has_partition(&others.map(|(_, &number)| number).collect_vec(), target)
    })
}

#[test]
fn the_partition_search_agrees_with_trying_every_triple() {
    let mut dice = Dice::new(1);
    let verdicts = (0..1500).map(|_| {
        let triples = 1 + dice.below(5);
        let mut numbers = (0..3 * triples).map(|_| dice.below(9) as u64).collect_vec();
        let sum: u64 = numbers.iter().sum();
        numbers[0] += sum.next_multiple_of(triples as u64) - sum;
        let game = reduce(&ReduceRequest::new(Kind::OneRow, numbers.clone()));
        assert_eq!(game.verdict == Verdict::Yes, has_partition(&numbers, game.target));
        game.verdict
    });
    assert!(verdicts.counts().values().all(|&count| (100..1400).contains(&count)));
}

#[test]
fn ordinary_play_builds_the_three_column_board() {
    let game = reduce(&ReduceRequest::new(Kind::ThreeColumns, vec![6, 5, 5, 4, 4, 4]));
    let setup = game.setup.unwrap();
    assert!(game.replayed && setup.puzzle.board.is_empty());
    assert!(
        tetris::check(&CheckRequest::new(setup.puzzle, setup.plays), &Control::new())
            .unwrap()
            .valid
    );
}

#[test]
fn a_large_game_says_that_it_was_not_replayed_and_still_has_a_picture() {
    let game = reduce(&ReduceRequest::new(Kind::Columns, vec![20; 120]));
    assert!(game.pieces > 30_000 && game.plays.is_some() && !game.replayed);
    let svg = game.picture().unwrap().render(PictureFormat::Svg).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("bucket 7: 20+20+20"));
}

fn prove(text: &str) -> theory::GadgetReport {
    theory::gadget(&GadgetRequest::new(text), &Control::new()).unwrap()
}

#[test]
fn every_claim_holds_under_both_rotations_and_the_broken_ones_fail() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/gadgets");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect_vec();
    assert!(paths.len() >= 13);
    for path in paths {
        let report = prove(&std::fs::read_to_string(&path).unwrap());
        if path.file_name().unwrap().to_string_lossy().starts_with("broken") {
            assert_eq!((report.verdict, report.counterexample.unwrap().len()), (Verdict::No, 1));
        } else if !path.file_name().unwrap().to_string_lossy().starts_with("claim") {
            assert_eq!(report.verdict, Verdict::Yes, "{path:?}");
        } else {
            assert_eq!(report.verdict, Verdict::Yes, "{path:?}");
            assert!(report.trees.iter().all(|tree| !tree.vacuous), "{path:?}");
            assert!(report.trees.iter().map(|tree| &tree.rotation).unique().eq(["classic", "srs"]));
            // The paper states these two for one height.
            let is_fixed =
                ["claim-4.12.gadget", "claim-5.11.gadget"].iter().any(|name| path.ends_with(name));
            assert_eq!(report.periods.is_empty(), is_fixed, "{path:?}");
        }
    }
}

#[test]
fn the_first_version_of_the_gadget_format_still_opens() {
    let text = include_str!("theory-v1.gadget");
    assert_eq!(prove(text).verdict, Verdict::Yes);
    assert_eq!(prove(&text.replace("#??#", "#..#")).verdict, Verdict::Yes);
    assert_eq!(prove(text.split("allow:").next().unwrap()).verdict, Verdict::No);
}

#[test]
fn only_cells_marked_optional_may_stay_empty() {
    let is_vacuous =
        |row| prove(&format!("play: O\nlater:\nboard:\n#..#\n#..#\n{row}")).trees[0].vacuous;
    assert!(is_vacuous("#.##") && !is_vacuous("#?##"));
}

#[test]
fn a_claim_that_no_play_bears_out_is_vacuous() {
    let well = "later: O\nboard: well\n#..#\n#..#\n";
    let allowed = format!("{well}allow:\n#OO#\n#OO#\n");
    let why = |text: String| {
        let report = prove(&text);
        assert_eq!(report.verdict == Verdict::No, report.vacuous.is_some(), "{text}");
        report.vacuous
    };
    assert_eq!(why(format!("play: O\n{allowed}")), None);
    assert_eq!(why(format!("play: T\n{well}")), None);
    assert_eq!(
        why(format!("play: T\n{allowed}")).unwrap(),
        "under classic, no play on `well` reaches an `allow` board alive"
    );
    let partly = prove(&format!("play: O | T\n{allowed}"));
    assert_eq!(partly.verdict, Verdict::Yes);
    assert_eq!(partly.unreached[0], "an outcome of `well` with T under classic");
    assert_eq!(
        why(format!("play: T\n{well}####\n#.##\n")).unwrap(),
        "under classic, `well` is dead before any play"
    );
    let refuted = prove(&format!("play: O\n{well}####\n#.##\nboard:\n..\n..\n"));
    assert!(refuted.counterexample.is_some() && refuted.vacuous.is_none());
}

#[test]
fn a_proof_names_the_allowed_outcomes_that_no_play_reaches() {
    let report =
        prove("play: O\nlater:\nboard: well\n??\n..\n..\nallow:\nOO\nOO\n..\nallow:\n..\nOO\nOO");
    assert_eq!(
        (report.verdict, report.unreached),
        (Verdict::Yes, vec!["outcome 1 of `well`".into()])
    );
}

#[test]
fn a_gadget_may_be_drawn_as_boards_are_printed() {
    let plain = "piece hook: #./##\nplay: hook\nlater:\nboard:\n#.#?\n#..#\nallow:\n#h#?\n#hh#";
    let (keys, _) = plain.split_once("board:").unwrap();
    let printed = format!("{keys}board:\n# . # ? \n# . . # \nallow:\n# h # . \n# h h # ");
    assert_eq!(prove(&printed), prove(plain));
    let inline = GadgetRequest::new(plain.replace("board:\n", "board: "));
    assert!(
        theory::gadget(&inline, &Control::new()).unwrap_err().to_string().contains("next line")
    );
}

#[test]
fn a_counterexample_that_the_second_pass_cannot_settle_is_no_refutation() {
    // No O can rest in the left pit, but there are too many ways to fill the rest first.
    let rows =
        ["..#", "..#", "??#", "###", "###", "###"].map(|row| row.to_owned() + &".".repeat(24));
    let report =
        prove(&format!("rotation: classic\nplay: O\nlater: O\nboard:\n{}", rows.join("\n")));
    assert_eq!((report.verdict, report.completion), (Verdict::Unknown, None));
    assert!(report.counterexample.is_some());
}

#[test]
fn one_dead_size_of_a_true_claim_holds() {
    let mut request = GadgetRequest::new(include_str!("../../../examples/gadgets/well.gadget"));
    request.repeats = Some(1);
    let report = theory::gadget(&request, &Control::new()).unwrap();
    assert_eq!((report.verdict, report.trees[0].vacuous), (Verdict::Yes, true));
}

#[test]
fn one_size_does_not_excuse_a_dead_board_that_has_no_block() {
    let well = include_str!("../../../examples/gadgets/well.gadget").replace("reached: yes", "");
    let mut request = GadgetRequest::new(well + "\nboard: a slot\n##.#\n##.#\n");
    request.repeats = Some(2);
    let report = theory::gadget(&request, &Control::new()).unwrap();
    assert_eq!(report.verdict, Verdict::No);
    assert!(report.vacuous.unwrap().contains("`a slot` is dead"));
}

#[test]
fn a_claim_that_play_is_forced_is_checked() {
    let text = "play: OO\nlater:\nboard:\n..#..\n..#..\nallow:\nOO#OO\nOO#OO\n";
    assert_eq!(prove(text).verdict, Verdict::Yes);
    assert_eq!(prove(&format!("forced: yes\n{text}")).verdict, Verdict::No);
}

#[test]
fn a_limit_leaves_a_gadget_unknown() {
    let request = GadgetRequest::new(include_str!("theory-v1.gadget"));
    let report = theory::gadget(&request, &Control::new().node_limit(1)).unwrap();
    assert_eq!((report.verdict, report.stopped), (Verdict::Unknown, Some(Stop::NodeLimit)));
}

#[test]
fn a_row_with_a_space_and_an_optional_cell_is_no_comment() {
    let report = prove("play: O\nlater: O\nboard:\n#..#\n# ?#\n");
    assert_eq!((report.verdict, report.trees[0].board.len()), (Verdict::No, 2));
}

#[test]
fn finished_trees_count_against_the_memory_limit() {
    let gadget = |sequences| {
        let play = vec!["O"; sequences].join("|");
        let text = format!("play: {play}\nlater:\nboard:\n..\n..\nallow:\nOO\nOO\n");
        theory::gadget(&GadgetRequest::new(text), &Control::new().memory_limit(1 << 16)).unwrap()
    };
    assert_eq!((gadget(2).stopped, gadget(500).stopped), (None, Some(Stop::MemoryLimit)));
}

#[test]
fn a_few_long_bars_are_not_replayed_unasked_whichever_way_they_lie() {
    for (kind, number) in [(Kind::OneRow, 200_000), (Kind::ThreeColumns, 3000)] {
        let game = reduce(&ReduceRequest::new(kind, vec![number; 3]));
        assert!(game.plays.is_some() && !game.replayed, "{kind}");
    }
}
