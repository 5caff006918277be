//! The Puyo Puyo jobs, as a Rust user calls them.

use itertools::iproduct;
use minolab::puyo::*;
use minolab::{Control, Stop, Verdict};
use serde_json::{Value, from_value, json};

const PLAYERS: [PlayerKind; 4] =
    [PlayerKind::Theorem1, PlayerKind::Greedy, PlayerKind::Random, PlayerKind::Beam];
const PLAYER_PROOF: &str = include_str!("../../../examples/puyo/two-colors-player.json");
const ADVERSARY_PROOF: &str = include_str!("../../../examples/puyo/two-colors-adversary.json");

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn one_thread() -> Control {
    Control::new().threads(1)
}

fn puzzle_of(case: &Value) -> Puzzle {
    let puzzle = json!({"field": case["field"], "pairs": case["pairs"], "goal": case["goal"]});
    Puzzle::parse(&puzzle.to_string()).unwrap()
}

fn nazo_cases() -> impl Iterator<Item = Value> {
    cases(include_str!("../../puyo/tests/cases/nazo.jsonl"))
}

#[test]
fn known_chains_come_out_on_both_engines() {
    for case in cases(include_str!("../../puyo/tests/cases/chain.jsonl")) {
        let puzzle: Puzzle = from_value(json!({"field": case["field"]})).unwrap();
        let plain = chain(&puzzle).unwrap();
        let fast = speed(&SpeedRequest::new(puzzle, 1), &one_thread()).unwrap();
        assert_eq!(
            json!([plain.chain, plain.score, plain.after]),
            json!([case["chain"], case["score"], case["after"]])
        );
        assert_eq!((fast.chain, fast.score), (plain.chain, plain.score), "{}", case["name"]);
    }
}

#[test]
fn known_puzzles_have_their_counts() {
    for case in nazo_cases() {
        let report = nazo(&NazoRequest::new(puzzle_of(&case)), &Control::new()).unwrap();
        assert_eq!(
            json!([report.count, report.solutions.len()]),
            json!([case["count"], case["count"]])
        );
    }
}

#[test]
fn threads_and_a_full_table_change_no_solution() {
    let mut request =
        NazoRequest::new(puzzle_of(&nazo_cases().find(|c| c["name"] == "group").unwrap()));
    request.list = 50;
    let solve = |control| nazo(&request, &control).map(|report| (report.count, report.solutions));
    assert_eq!(solve(one_thread()), solve(Control::new().threads(4).memory_limit(1)));
}

#[test]
fn known_games_have_their_winners() {
    for case in cases(include_str!("../../puyo/tests/cases/game.jsonl")) {
        let number = |key: &str| case[key].as_u64().unwrap() as usize;
        let request = GameRequest::new(
            number("width"),
            number("colors"),
            number("lookahead"),
            number("height"),
        );
        assert_eq!(json!(game(&request, &one_thread()).unwrap().winner), case["winner"], "{case}");
    }
}

#[test]
fn a_game_past_the_memory_limit_is_unknown() {
    let report = game(&GameRequest::new(2, 3, 0, 30), &one_thread().memory_limit(1 << 18)).unwrap();
    assert_eq!((report.winner, report.stopped), (None, Some(Stop::MemoryLimit)));
    assert!(report.adversary_height >= 6);
}

#[test]
fn stored_certificates_hold_and_tampered_ones_do_not() {
    let verdict = |certificate: &Certificate| verify(certificate, &one_thread()).unwrap().verdict;
    let [player, adversary] =
        [PLAYER_PROOF, ADVERSARY_PROOF].map(|text| Certificate::parse(text).unwrap());
    let assert_refused = |original: &Certificate, tamper: &dyn Fn(&mut Certificate)| {
        let mut tampered = original.clone();
        tamper(&mut tampered);
        assert_eq!(
            (verdict(original), verdict(&tampered)),
            (Verdict::Yes, Verdict::No),
            "{tampered:?}"
        );
    };
    for original in [&player, &adversary] {
        for index in 0..original.positions.len() {
            assert_refused(original, &|c| drop(c.positions.remove(index)));
        }
    }
    assert_refused(&player, &|c| c.height -= 1);
    assert_refused(&player, &|c| c.colors += 1);
    assert_refused(&player, &|c| c.winner = Side::Adversary);
    assert_refused(&player, &|c| c.positions[0].moves = "0u 0u 0u".into());
    assert_refused(&player, &|c| c.positions[0].moves = "1r 0l 9u".into());
    assert_refused(&adversary, &|c| c.height += 1);
    assert_refused(&adversary, &|c| c.lookahead += 1);
    assert_refused(&adversary, &|c| c.winner = Side::Player);
    assert_refused(&adversary, &|c| c.positions.reverse());
    assert_refused(&adversary, &|c| c.positions[0].piece = "CC".into());
}

#[test]
fn theorem_1s_player_stays_low_against_every_adversary() {
    use AdversaryKind::*;
    for (adversary, colors) in iproduct!([Theorem3, Theorem6, Theorem8, Random, Spiteful], 1..=6) {
        let mut request = DuelRequest::new(PlayerKind::Theorem1, adversary);
        (request.colors, request.seed) = (Some(colors), Some(1));
        request.pairs = if adversary == Spiteful { 60 } else { 3000 };
        let report = duel(&request, &one_thread()).unwrap();
        assert_eq!(report.ending, DuelEnding::Lasted, "{request:?}");
        assert!(report.peak_height <= 7 && report.invariants[0].source == "Theorem 1");
    }
}

#[test]
fn each_theorems_adversary_beats_every_player() {
    use AdversaryKind::*;
    let arenas = [1, 2, 4, 7]
        .map(|width| (Theorem3, width))
        .into_iter()
        .chain([(Theorem6, 2), (Theorem8, 3)]);
    for ((adversary, width), player, lookahead) in iproduct!(arenas, PLAYERS, [0, 2]) {
        let mut request = DuelRequest::new(player, adversary);
        (request.width, request.lookahead, request.height, request.seed) =
            (Some(width), lookahead, 20, Some(1));
        let report = duel(&request, &one_thread()).unwrap();
        assert_eq!(report.ending, DuelEnding::ToppedOut, "{request:?}");
        assert!(!report.invariants.is_empty());
    }
}

#[test]
fn the_lemmas_hold_where_puyos_do_vanish() {
    for (width, player) in iproduct!([2, 3], [PlayerKind::Random, PlayerKind::Beam]) {
        let mut request = DuelRequest::new(player, AdversaryKind::Theorem6);
        (request.width, request.colors, request.seed) = (Some(width), Some(4), Some(1));
        (request.lookahead, request.pairs) = (2, 200);
        let report = duel(&request, &one_thread()).unwrap();
        assert!(report.vanished > 0 && report.invariants.len() >= 3, "{report:?}");
        assert!(report.invariants.iter().all(|claim| claim.held), "{report:?}");
    }
}

#[test]
fn the_bounds_are_the_papers() {
    let range = |width, lookahead| {
        let report = bounds(&BoundsRequest::new(width, lookahead)).unwrap();
        (report.player_colors, report.adversary_colors)
    };
    let no_lookahead = [(1, 2), (2, 4), (2, 5), (3, 8), (3, 9), (3, 10)].map(|(p, a)| (p, Some(a)));
    assert_eq!([1, 2, 3, 4, 5, 6].map(|width| range(width, Some(0))), no_lookahead);
    let unlimited = [(1, Some(2)), (2, Some(10)), (2, Some(26)), (3, None)];
    assert_eq!([1, 2, 3, 4].map(|width| range(width, None)), unlimited);
}

#[test]
fn urls_are_read_and_written_as_the_sites_do() {
    let urls = [
        (Site::Ishikawa, "https://ishikawapuyo.net/simu/pn.html?e00jw1_c1s1__u03"),
        (Site::Ips, "https://ips.karou.jp/simu/pn.html?e00jw1_cgs0__u03"),
        (Site::Ishikawa, "https://ishikawapuyo.net/simu/ps.html?e00jw1_cgmMs0"),
        (Site::Puyop, "https://www.puyop.com/s/e00jw1_1qc8"),
        (Site::Nexus, "https://puyonexus.com/chainsim/?chain=410000756004"),
    ];
    let puzzles = urls.map(|(site, url)| {
        let puzzle = Puzzle::parse(url).unwrap();
        assert_eq!(
            (json!(puzzle.field), puzzle.to_url(site).unwrap()),
            (json!(["RO....", "GBY..R"]), url.into())
        );
        puzzle
    });
    let moves = json!([{"x": 2, "dir": "right"}, {"x": 0, "dir": "up"}]);
    for placed in &puzzles[1..4] {
        assert_eq!((json!(placed.pairs), &json!(placed.moves)), (json!(["RG", "BB"]), &moves));
    }
    assert_eq!(puzzles[0].goal, "chain 3".parse().ok());
    assert_eq!(puzzles[2].garbage, [GarbageDrop::new(1, [2, 2, 1, 1, 1, 1])]);
    for old in
        ["ips.karou.jp/simu/pe.html?~16.234001", "puyonexus.com/chainsim/??(6,12)410000756004"]
    {
        assert_eq!(Puzzle::parse(old).as_ref(), Ok(&puzzles[4]));
    }
    for puzzle in nazo_cases().map(|case| puzzle_of(&case)) {
        assert_eq!(Puzzle::parse(&puzzle.to_url(Site::Ishikawa).unwrap()), Ok(puzzle));
    }
}

#[test]
fn no_damage_to_a_url_causes_a_panic() {
    let urls = [
        "ips.karou.jp/simu/pn.html?e00jw1_cgmMs0__u03",
        "puyop.com/s/e00jw1_1qc8",
        "puyonexus.com/?chain=41",
    ];
    for (url, letter) in iproduct!(urls, "09Zz_~.%é[?-".chars()) {
        for at in 0..url.len() {
            let damaged = format!("{}{letter}{}", &url[..at], &url[at + 1..]);
            match Puzzle::parse(&damaged) {
                Ok(puzzle) => drop(chain(&puzzle)),
                Err(error) => assert!(error.position().is_some(), "{damaged}: {error}"),
            }
        }
    }
}

#[test]
fn a_made_puzzle_has_one_solution() {
    let goals = "chain 4, colors 2, count 9, places 2, group 7, total-colors 3, total-count 12, clear all, clear garbage";
    for goal in goals.split(',') {
        let mut request = GenerateRequest::new(goal.parse().unwrap(), 2);
        request.seed = Some(1);
        let made = generate(&request, &one_thread()).unwrap();
        let solved = nazo(&NazoRequest::new(made.puzzle.unwrap()), &one_thread()).unwrap();
        assert_eq!(solved.solutions, [made.solution], "{goal}");
    }
}

#[test]
fn the_bot_builds_a_long_chain_whatever_the_threads() {
    let mut request = SolitaireRequest::new(1);
    (request.seed, request.bot.beam_width, request.bot.depth) = (Some(1), 22, 6);
    let [alone, shared] =
        [1, 3].map(|n| solitaire(&request, &Control::new().threads(n)).unwrap().games.remove(0));
    assert_eq!(alone.record, shared.record);
    assert!(alone.chain >= 8, "{alone:?}");
    assert_eq!(chain(&alone.record).unwrap().score, alone.score);
}

#[test]
fn the_bot_fires_rather_than_wait_on_a_full_field() {
    let field = "GB...R GG..RR GRR.YR YGY.RB YBBGYB BRBYYG BBYGBG GYYBBG BBGRYY BGYBBB GGRGRR \
                 BYYYGG BGBBBG";
    let puzzle = json!({"field": field.split(' ').collect::<Vec<_>>(), "pairs": ["RR", "BR"]});
    let mut request = SuggestRequest::new(from_value(puzzle).unwrap());
    (request.bot.beam_width, request.bot.depth) = (22, 5);
    let advice = suggest(&request, &one_thread()).unwrap().candidates;
    // Both are in view: the first takes two pairs. A larger chain needs colours that may not come.
    assert_eq!((advice[0].expected_score, advice[1].score), (53_160, 49_400));
}

#[test]
fn a_search_cut_short_still_ranks_every_move() {
    let puzzle = json!({"field": [], "pairs": ["RG", "BY", "RB"]});
    let mut request = SuggestRequest::new(from_value(puzzle).unwrap());
    request.bot.beam_width = 100_000;
    let report = suggest(&request, &one_thread().node_limit(20_000)).unwrap();
    assert_eq!((report.stopped, report.candidates.len()), (Some(Stop::NodeLimit), 22));
}

#[test]
fn a_game_with_many_colours_looks_at_its_limits_at_every_state() {
    let game_of = json!({"width": 6, "colors": 26, "lookahead": 2, "height": 13});
    let report = game(&from_value(game_of).unwrap(), &one_thread().node_limit(20)).unwrap();
    assert_eq!(report.stopped, Some(Stop::NodeLimit));
    assert!(json!(report.states).as_u64().unwrap() <= 21, "{report:?}");
}

#[test]
fn a_board_too_large_to_search_leaves_what_was_proved_below_it() {
    let report = game(&GameRequest::new(1, 32, 11, 100), &one_thread()).unwrap();
    assert_eq!((report.verdict, report.adversary_height), (Verdict::Unknown, 28));
    assert!(report.stopped.is_none() && report.meaning.ends_with("too large to solve."));

    let report = survive(&SurviveRequest::new(1, "AA BB ".repeat(20)), &one_thread()).unwrap();
    assert_eq!((report.lower_bound, report.height, report.stopped), (62, 80, None));
}

#[test]
fn lists_records_and_certificates_count_against_the_memory_limit() {
    let cramped = one_thread().memory_limit(20_000);
    let puzzle = Puzzle::parse("RRR...\npairs: RG RG RG RG\ngoal: chain 1").unwrap();
    let mut request = NazoRequest::new(puzzle);
    assert_eq!(nazo(&request, &cramped).unwrap().stopped, Some(Stop::MemoryLimit));
    request.list = 0;
    assert!(nazo(&request, &cramped).unwrap().complete);

    let mut request = SolitaireRequest::new(100);
    (request.seed, request.bot.beam_width, request.bot.depth) = (Some(1), 1, 1);
    let report = solitaire(&request, &one_thread().memory_limit(100_000)).unwrap();
    assert!(!report.complete && (1..12).contains(&report.games.len()), "{report:?}");

    let proof = Certificate::parse(PLAYER_PROOF).unwrap();
    let report = verify(&proof, &one_thread().memory_limit(1000)).unwrap();
    assert_eq!((report.verdict, report.stopped), (Verdict::Unknown, Some(Stop::MemoryLimit)));
}
