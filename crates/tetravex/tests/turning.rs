//! Tiles that turn, frames and the most matching edges, against plain search.

mod common;

use batsat::{BasicSolver, SolverInterface, lbool};
use common::{any_puzzle, one_thread, planted, rules};
use itertools::{Itertools, iproduct};
use minolab_search::{Budget, Cancel, Control, Dice, VectorPath};
use minolab_tetravex::format::{self, dimacs, link};
use minolab_tetravex::solver::matching::most_matched;
use minolab_tetravex::solver::{self, Method};
use minolab_tetravex::{Label, Pin, Puzzle, Shape, Tiling, picture, plain, random, turned};

const TINY: [&[usize]; 8] =
    [&[1, 1], &[2, 1], &[1, 3], &[4, 1], &[2, 2], &[2, 2], &[3, 2], &[2, 3]];
const SMALL: [&[usize]; 11] = [
    &[1, 1],
    &[1, 2],
    &[4, 1],
    &[2, 2],
    &[3, 2],
    &[2, 3],
    &[2, 4],
    &[3, 3],
    &[3, 3],
    &[2, 2, 2],
    &[3, 1, 2],
];

#[test]
fn every_combination_of_the_rules_counts_and_solves_as_plain_search_does() {
    let (budget, mut seen) = (one_thread(), std::collections::HashSet::new());
    for seed in 0..2500 {
        let puzzle = any_puzzle(&SMALL, seed);
        let (expected, rules) = (plain::count(&puzzle), puzzle.rules());
        let others = [Method::Propagation, Method::Frontier].map(Some);
        for method in [None].into_iter().chain(others) {
            match solver::count(&puzzle, method, &budget) {
                Ok(counted) => {
                    assert_eq!(
                        (counted.solutions, counted.complete),
                        (expected.into(), true),
                        "{seed}"
                    );
                }
                Err(error) => {
                    assert!(rules.turn && error.message().contains("cannot turn"), "{error}")
                }
            }
        }
        let solved = solver::solve(&puzzle, 2, None, &budget).unwrap();
        assert_eq!(solved.tiling.is_some(), expected > 0, "seed {seed}");
        assert_eq!(solved.solutions > 1.into(), expected > 1, "seed {seed}");
        let border = (puzzle.shape().is_torus(), rules.frame.is_some());
        seen.insert((rules.turn, border, puzzle.pins().is_empty(), expected > 0));
    }
    assert_eq!(seen.len(), 2 * 3 * 2 * 2);
}

/// Every order of the tiles, with every turn of each.
fn all_tilings(puzzle: &Puzzle) -> impl Iterator<Item = Tiling> {
    let cells = puzzle.tiles().len();
    let turns = (0..cells).map(|_| 0..4u8).multi_cartesian_product();
    iproduct!((0..cells).permutations(cells), turns).map(|(tiles, turns)| Tiling { tiles, turns })
}

#[test]
fn the_plain_searches_agree_with_the_checker_on_every_tiling() {
    for seed in 0..120 {
        let puzzle = any_puzzle(&[&[1, 1], &[2, 1], &[1, 3], &[2, 2]], seed);
        let looks = |tiling: &Tiling| {
            let cells = tiling.tiles.iter().zip(&tiling.turns);
            cells.map(|(&tile, &turn)| turned(&puzzle.tiles()[tile], turn)).collect_vec()
        };
        let legal =
            all_tilings(&puzzle).filter(|at| plain::score(&puzzle, at).is_ok()).collect_vec();
        let valid = legal.iter().filter(|tiling| plain::check(&puzzle, tiling).is_ok());
        assert_eq!(valid.map(looks).unique().count() as u64, plain::count(&puzzle), "seed {seed}");
        let best = legal.iter().filter_map(|tiling| plain::score(&puzzle, tiling).ok()).max();
        assert_eq!(best, Some(plain::most_matched(&puzzle)), "seed {seed}");
    }
}

#[test]
fn the_checker_names_a_wrong_turn_and_a_broken_frame() {
    let tiles = [[0, 1, 0, 0], [1, 0, 0, 0]].map(|tile| tile.map(Label::from).to_vec()).to_vec();
    let under = |rules| Puzzle::under(rules, Shape::new(&[2, 1], false).unwrap(), tiles.clone());
    let (framed, fixed) = (under(rules(true, true)).unwrap(), under(rules(false, false)).unwrap());
    let pin = Pin { tile: 0, cell: vec![0, 0], turn: Some(1) };
    let pinned = under(rules(true, false)).unwrap().with_pins(&[pin]).unwrap();
    let check = |puzzle, turns: [u8; 2]| {
        plain::check(puzzle, &Tiling { tiles: vec![0, 1], turns: turns.into() })
    };
    // Three quarter turns clockwise bring the top to the left.
    assert_eq!(check(&framed, [0, 3]), Ok(()));
    for (puzzle, turns, words) in [
        (
            &framed,
            [0, 1],
            "the right side of tile 1 [1, 0, 0, 0] with turn 1 on [1, 0] is an outer",
        ),
        (&framed, [2, 3], "is an inner side, but carries the frame"),
        (&framed, [0, 4], "its turn is not 0, 1, 2 or 3"),
        (&fixed, [0, 3], "these tiles do not turn"),
        (&pinned, [0, 3], "is pinned with turn 1"),
    ] {
        let fault = check(puzzle, turns).unwrap_err();
        assert!(fault.contains(words), "{fault}");
    }
}

/// These are too large for plain search. A pin takes the place of the anchor, and changes the order.
#[test]
fn a_count_is_the_sum_over_what_lies_on_one_cell() {
    // The 8x8 needs sets of 128 bits.
    for (size, frame, colors) in
        [([5, 6], true, 5), ([8, 8], true, 13), ([4, 4], false, 8), ([5, 4], true, 2)]
    {
        let puzzle = planted(&size, &rules(true, frame), colors, 1);
        let count = |puzzle: &Puzzle| {
            solver::count(puzzle, None, &one_thread()).unwrap().solutions.to_u128().unwrap()
        };
        let lyings = iproduct!(0..puzzle.tiles().len(), 0..4);
        let lyings = lyings.unique_by(|&(tile, turn)| turned(&puzzle.tiles()[tile], turn));
        let pins = lyings.map(|(tile, turn)| Pin { tile, cell: vec![0, 0], turn: Some(turn) });
        let pinned = pins.filter_map(|pin| puzzle.clone().with_pins(&[pin]).ok());
        let whole = count(&puzzle);
        assert!(whole >= 2 && whole == pinned.map(|puzzle| count(&puzzle)).sum(), "{size:?}");
    }
}

#[test]
fn larger_framed_puzzles_count_as_plain_search_does() {
    for (size, colors, seed) in
        iproduct!([[4, 4], [5, 3], [2, 9], [15, 2]], [5, 7, 15, 16, 17], 0..3)
    {
        let colors = if size[0] == 15 { colors + 9 } else { colors };
        let puzzle = planted(&size, &rules(true, true), colors, seed);
        let counted = solver::count(&puzzle, None, &one_thread()).unwrap().solutions;
        assert_eq!(counted, plain::count(&puzzle).into(), "{size:?} {colors} {seed}");
    }
}

#[test]
fn threads_and_vector_paths_change_nothing() {
    assert_is_counted_alike(&planted(&[5, 5], &rules(false, false), 4, 2));
    assert_is_counted_alike(&planted(&[6, 6], &rules(true, true), 5, 4));
}

fn assert_is_counted_alike(puzzle: &Puzzle) {
    let run = |control: Control| {
        let budget = Budget::new(&control);
        let solutions = solver::count(puzzle, None, &budget).unwrap().solutions;
        let nodes = budget.nodes();
        (solutions, nodes, solver::solve(puzzle, 1, None, &budget).unwrap().tiling)
    };
    let expected = run(Control::new().threads(1));
    assert!(expected.0 > 1.into() && expected.1 > 2_000_000, "it must be split: {expected:?}");
    for path in VectorPath::available() {
        assert_eq!(run(Control::new().threads(3).vector_path(path)), expected, "{path}");
    }
}

#[test]
fn the_dimacs_formula_has_a_model_exactly_when_the_puzzle_has_a_solution() {
    for seed in 0..600 {
        let puzzle = any_puzzle(&TINY, seed);
        let (cnf, mut sat) =
            (dimacs::write(&puzzle, &one_thread()).unwrap(), BasicSolver::default());
        batsat::dimacs::parse(&mut cnf.as_bytes(), &mut sat, true, false).unwrap();
        let is_satisfiable = sat.solve_limited(&[]) == lbool::TRUE;
        assert_eq!(is_satisfiable, plain::count(&puzzle) > 0, "seed {seed}");
        if !is_satisfiable || !puzzle.rules().turn {
            continue;
        }
        let legend = |start| -> Vec<Vec<usize>> {
            let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
            cnf.lines().filter_map(|line| line.strip_prefix(start)).map(numbers).collect()
        };
        let (kinds, turns, mut used) = (legend("c kind "), legend("c turns "), Vec::new());
        let take = |place: Vec<usize>| {
            let (tiles, turns) = (&kinds[place[2]], &turns[place[2]]);
            let at = (1..tiles.len()).find(|&at| !used.contains(&tiles[at])).unwrap();
            used.push(tiles[at]);
            (tiles[at], turns[at] as u8)
        };
        let chosen =
            legend("c place ").into_iter().filter(|at| sat.get_model()[at[0] - 1] == lbool::TRUE);
        assert_eq!(plain::check(&puzzle, &chosen.map(take).collect()), Ok(()), "seed {seed}");
    }
}

#[test]
fn a_link_holds_the_puzzle_and_its_solution() {
    let mut linked = 0;
    for seed in 0..600 {
        let puzzle = any_puzzle(&TINY, seed);
        let Ok(unsolved) = link::write_unsolved(&puzzle) else { continue };
        assert_eq!(
            plain::count(&format::read(&unsolved).unwrap()),
            plain::count(&puzzle),
            "{seed}"
        );
        if let Some(tiling) = solver::solve(&puzzle, 1, None, &one_thread()).unwrap().tiling {
            let board = link::Board::read(&link::write(&puzzle, &tiling).unwrap()).unwrap();
            assert_eq!(plain::check(&puzzle, &board.tiling(&puzzle).unwrap()), Ok(()), "{seed}");
            linked += 1;
        }
    }
    assert!(linked > 100, "{linked}");
}

#[test]
fn the_most_matched_is_that_of_plain_search() {
    let mut breaks = Vec::new();
    for seed in 0..1500 {
        let puzzle = any_puzzle(&TINY, seed);
        let expected = plain::most_matched(&puzzle);
        let found = most_matched(&puzzle, seed, &one_thread()).unwrap();
        assert_eq!((found.best.matched, found.bound), (expected, expected), "seed {seed}");
        breaks.push(puzzle.shape().edges() - expected);
        // A search that is cut short still has a board, and claims no more than it has proved.
        let cut = Budget::new(&Control::new().threads(1).node_limit(seed % 20));
        let found = most_matched(&puzzle, seed, &cut).unwrap();
        assert!((found.best.matched..=found.bound).contains(&expected), "seed {seed}");
    }
    assert!((0..=4).all(|count| breaks.contains(&count)), "{:?}", breaks.iter().counts());
}

#[test]
fn pins_that_do_not_match_are_kept_and_counted() {
    let mut clashing = 0;
    for seed in 0..600 {
        let puzzle = any_puzzle(&TINY, seed);
        let cut = Budget::new(&Control::new().threads(1).node_limit(0));
        let Tiling { tiles, turns } =
            most_matched(&puzzle, seed, &cut).unwrap().best.tiling.clone();
        let pin = |cell| Pin {
            tile: tiles[cell],
            cell: puzzle.shape().position(cell),
            turn: Some(turns[cell]),
        };
        let pins = (0..tiles.len()).filter(|cell| seed >> cell & 3 != 0).map(pin).collect_vec();
        clashing += usize::from(puzzle.clone().with_pins(&pins).is_err());
        let pinned = puzzle.with_unmatched_pins(&pins).unwrap();
        let (found, expected) =
            (most_matched(&pinned, seed, &one_thread()).unwrap(), plain::most_matched(&pinned));
        assert_eq!((found.best.matched, found.bound), (expected, expected), "seed {seed}");
    }
    assert!(clashing > 30, "{clashing}");
}

#[test]
fn one_mistyped_label_never_changes_the_order_of_the_sides() {
    let mut refused = 0;
    for seed in 0..600 {
        let (puzzle, mut dice) = (planted(&[3, 3], &rules(true, true), 3, seed), Dice::new(seed));
        let mut tiles = puzzle.tiles().to_vec();
        let (label, wrong) = (&mut tiles[dice.below(9)][dice.below(4)], 1 + dice.below(3) as i64);
        if *label != 0.into() {
            *label = wrong.into();
        }
        match format::read(&tiles.iter().map(|tile| tile.iter().join(" ")).join("\n")) {
            Ok(read) => assert_eq!(read.tiles(), tiles, "seed {seed}"),
            Err(_) => refused += 1,
        }
    }
    assert!((50..500).contains(&refused), "{refused}");
}

#[test]
fn six_and_nine_are_underlined_only_on_tiles_that_turn() {
    let lines = |turn| {
        let tile = [6, 9, 8, 16].map(Label::from).to_vec();
        let shape = Shape::new(&[1, 1], false).unwrap();
        let puzzle = Puzzle::under(rules(turn, false), shape, vec![tile]).unwrap();
        picture::puzzle(&puzzle).unwrap().to_svg().matches("<polyline").count()
    };
    assert_eq!(lines(true), lines(false) + 2);
}

#[test]
fn a_solution_that_the_beam_misses_is_found_by_backtracking() {
    let puzzle = planted(&[10, 10], &rules(true, false), 60, 1);
    let budget = Budget::new(&Control::new().threads(1).node_limit(1_000_000));
    assert_eq!(most_matched(&puzzle, 1, &budget).unwrap().best.matched, 180);
}

/// These need beams that are wider than a sample.
#[test]
fn a_wide_beam_proves_what_plain_search_finds() {
    for (seed, turn) in iproduct!(0..4, [false, true]) {
        let shape = Shape::new(if turn { &[4, 2] } else { &[3, 3] }, false).unwrap();
        let colors = if turn { 14 } else { 6 };
        let tiles = random::draw(&shape, colors, random::Model::Random, &mut Dice::new(seed)).0;
        let puzzle = Puzzle::under(rules(turn, false), shape, tiles.tiles().to_vec()).unwrap();
        let found = most_matched(&puzzle, seed, &one_thread()).unwrap();
        let expected = plain::most_matched(&puzzle);
        assert_eq!((found.best.matched, found.bound), (expected, expected), "seed {seed}");
    }
}

#[test]
fn a_hard_puzzle_gets_a_good_board_that_is_the_same_on_any_threads_and_is_not_called_optimal() {
    let puzzle = planted(&[12, 12], &rules(true, true), 11, 1);
    let run = |control: Control| {
        let found = most_matched(&puzzle, 1, &Budget::new(&control)).unwrap();
        assert_eq!(found.bound, 264);
        found.best
    };
    let best = run(Control::new().threads(1).node_limit(2_500_000));
    assert_eq!(best, run(Control::new().threads(3).node_limit(2_500_000)));
    // A change that weakens the beam changes no proof, but it changes this.
    expect_test::expect!["253"].assert_eq(&best.matched.to_string());

    let cancel = Cancel::default();
    cancel.raise();
    assert!(run(Control::new().cancelled_by(&cancel)).matched < best.matched);
    assert!(run(Control::new().memory_limit(1).node_limit(5000)).matched < best.matched);
}

#[test]
fn a_beam_that_has_no_memory_to_widen_still_finds_better_boards() {
    for seed in 0..8 {
        let puzzle = planted(&[12, 12], &rules(true, true), 11, seed);
        let after = |passes: u64| {
            let control = Control::new().threads(1).memory_limit(1).node_limit(144 * passes);
            most_matched(&puzzle, seed, &Budget::new(&control)).unwrap().best.matched
        };
        assert!(after(200) > after(1), "seed {seed}");
    }
}
