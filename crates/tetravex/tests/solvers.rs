//! Every method, kernel and pruning rule against plain backtracking.

use batsat::{BasicSolver, SolverInterface, lbool};
use minolab_search::{Budget, Control, Dice, Stop};
use minolab_tetravex::format::dimacs;
use minolab_tetravex::random::{self, Model};
use minolab_tetravex::solver::{self, Method};
use minolab_tetravex::{Label, Pin, Puzzle, Shape, Tiling, plain};

const SIZES: [&[usize]; 14] = [
    &[1, 1],
    &[5, 1],
    &[1, 6],
    &[2, 2],
    &[3, 2],
    &[2, 4],
    &[3, 3],
    &[4, 3],
    &[2, 5],
    &[2, 2, 2],
    &[3, 2, 2],
    &[3, 1, 3],
    &[2, 2, 1, 2],
    &[2, 1, 2, 1, 2],
];

fn one_thread() -> Budget {
    Budget::new(&Control::new().threads(1))
}

/// Any shape, model and number of colours, with up to two pins that may or may not be right.
fn small_puzzle(seed: u64) -> Puzzle {
    let mut dice = Dice::new(seed);
    let shape = Shape::new(dice.pick(&SIZES), dice.below(3) == 0).unwrap();
    let model = dice.pick(&[Model::Planted, Model::Planted, Model::Scrambled, Model::Random]);
    let (mut puzzle, _) = random::draw(&shape, dice.pick(&[2, 2, 3, 4, 7, 30]), model, &mut dice);
    for _ in 0..dice.pick(&[0, 0, 0, 1, 2]) {
        let cell = shape.extents().iter().map(|&extent| dice.below(extent)).collect();
        let pins = [puzzle.pins(), vec![Pin { tile: dice.below(shape.cells()), cell, turn: None }]]
            .concat();
        puzzle = puzzle.clone().with_pins(&pins).unwrap_or(puzzle);
    }
    puzzle
}

fn planted(size: &[usize], colors: usize, seed: u64) -> Puzzle {
    let shape = Shape::new(size, false).unwrap();
    random::draw(&shape, colors, Model::Planted, &mut Dice::new(seed)).0
}

fn count(puzzle: &Puzzle, method: Option<Method>) -> String {
    let answer = solver::count(puzzle, method, &one_thread()).unwrap();
    assert!(answer.complete);
    answer.solutions.to_string()
}

#[test]
fn every_method_agrees_with_plain_backtracking() {
    let budget = one_thread();
    let mut solvable = 0;
    for seed in 0..4000 {
        let puzzle = small_puzzle(seed);
        let expected = plain::count(&puzzle);
        solvable += usize::from(expected > 0);
        for method in [None, Some(Method::Propagation), Some(Method::Frontier)] {
            let counted = solver::count(&puzzle, method, &budget).unwrap();
            assert_eq!((counted.solutions, counted.complete), (expected.into(), true), "{seed}");
        }
        let solved = solver::solve(&puzzle, 1, None, &budget).unwrap();
        assert_eq!(solved.tiling.is_some(), expected > 0, "seed {seed}");
    }
    assert!((1000..3000).contains(&solvable), "{solvable}");
}

/// A rule that stops pruning changes no answer, but it changes these.
#[test]
fn border_balance_leaves_its_known_number_of_nodes() {
    let nodes = [Method::Backtracking, Method::Propagation].map(|method| {
        let budget = one_thread();
        let large = [planted(&[4, 4], 4, 1), planted(&[9, 9], 20, 1), planted(&[12, 11], 30, 1)];
        for puzzle in (0..300).map(small_puzzle).chain(large) {
            solver::count(&puzzle, Some(method), &budget).unwrap();
        }
        budget.nodes()
    });
    expect_test::expect!["[267131, 20367]"].assert_eq(&format!("{nodes:?}"));
}

#[test]
fn the_wide_and_the_stepwise_kernel_agree_with_propagation() {
    for (size, colors) in [([9, 9], 20), ([16, 8], 30), ([12, 11], 30), ([2, 70], 60)] {
        for seed in 0..3 {
            let puzzle = planted(&size, colors, seed);
            let by_propagation = count(&puzzle, Some(Method::Propagation));
            assert_eq!(count(&puzzle, Some(Method::Backtracking)), by_propagation);
        }
    }
}

fn strip(tiles: impl Iterator<Item = [i64; 4]>) -> Puzzle {
    let tiles: Vec<_> = tiles.map(|tile| tile.map(Label::from).to_vec()).collect();
    Puzzle::new(Shape::new(&[tiles.len(), 1], false).unwrap(), tiles).unwrap()
}

#[test]
fn counts_pass_128_bits() {
    let any_order = strip((0..40).map(|top| [top, 0, 0, 0]));
    assert_eq!(count(&any_order, None), "815915283247897734345611269596115894272000000000");

    // 20 steps from label 0 to 1 and back, among which 20 loops on each label are spread. With
    // either label first there are C(40, 20) * C(39, 19) ways.
    let steps = [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1], [0, 1, 0, 1]];
    let walks = strip(steps.into_iter().cycle().take(80));
    assert_eq!(count(&walks, None), (2 * 137_846_528_820u128 * 68_923_264_410).to_string());
}

#[test]
fn few_colours_have_no_heavy_tail() {
    for seed in 0..20 {
        let budget = Budget::new(&Control::new().threads(1).node_limit(5_000_000));
        let answer = solver::solve(&planted(&[6, 6], 3, seed), 1, None, &budget).unwrap();
        assert!(answer.tiling.is_some(), "seed {seed}");
    }
}

#[test]
fn large_boards_with_few_colours_are_solved_by_recolouring() {
    let boards: [(&[usize], bool, usize); 5] = [
        (&[30, 30], false, 2),
        (&[2, 60], false, 2),
        (&[20, 20], false, 3),
        (&[12, 12], true, 2),
        (&[7, 7, 7], false, 2),
    ];
    for (size, torus, colors) in boards {
        let shape = Shape::new(size, torus).unwrap();
        let (puzzle, tiling) = random::draw(&shape, colors, Model::Planted, &mut Dice::new(1));
        let mut top_left = vec![0; size.len()];
        top_left[1] = size[1] - 1;
        let pinned =
            puzzle.clone().with_pins(&[Pin { tile: tiling[0], cell: top_left, turn: None }]);
        for (puzzle, enough) in [(puzzle, 1), (pinned.unwrap(), 2)] {
            let budget = Budget::new(&Control::new().threads(1).node_limit(50_000_000));
            let answer = solver::solve(&puzzle, enough, None, &budget).unwrap();
            assert_eq!((answer.method, answer.complete), (Method::Recoloring, false), "{shape}");
            assert!(answer.solutions >= enough.into());
            assert_eq!(plain::check(&puzzle, &answer.tiling.unwrap()), Ok(()));
        }
    }
}

#[test]
fn a_search_cut_short_is_not_complete() {
    let puzzle = planted(&[6, 6], 3, 0);
    for method in [None, Some(Method::Backtracking), Some(Method::Propagation)] {
        let budget = Budget::new(&Control::new().threads(2).node_limit(5000));
        assert!(!solver::count(&puzzle, method, &budget).unwrap().complete);
    }
    let cramped = Budget::new(&Control::new().memory_limit(1 << 16));
    assert!(!solver::count(&puzzle, Some(Method::Frontier), &cramped).unwrap().complete);
}

/// The tiling that a SAT solver finds, read by the formula's comments alone.
fn solve_by_sat(puzzle: &Puzzle) -> Option<Vec<usize>> {
    let cnf = dimacs::write(puzzle, &one_thread()).unwrap();
    let mut sat = BasicSolver::default();
    batsat::dimacs::parse(&mut cnf.as_bytes(), &mut sat, true, false).unwrap();
    if sat.solve_limited(&[]) == lbool::FALSE {
        return None;
    }
    let legend = |start| {
        let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
        cnf.lines().filter_map(move |line| line.strip_prefix(start)).map(numbers)
    };
    let mut kinds: Vec<Vec<usize>> = legend("c kind ").collect();
    let chosen = legend("c place ").filter(|place| sat.get_model()[place[0] - 1] == lbool::TRUE);
    Some(chosen.map(|place| kinds[place[2]].pop().unwrap()).collect())
}

#[test]
fn the_dimacs_formula_has_a_model_exactly_when_the_puzzle_has_a_solution() {
    for seed in 0..1500 {
        let puzzle = small_puzzle(seed);
        match solve_by_sat(&puzzle) {
            Some(tiling) => {
                assert_eq!(plain::check(&puzzle, &Tiling::unturned(tiling)), Ok(()))
            }
            None => assert_eq!(plain::count(&puzzle), 0, "seed {seed}"),
        }
    }
}

#[test]
fn a_large_board_keeps_its_tables_and_stacks_within_the_memory_limit() {
    let puzzle = planted(&[3000, 2], 9, 0);
    let stop_within = |bytes, method| {
        let budget =
            Budget::new(&Control::new().threads(1).memory_limit(bytes).node_limit(1 << 24));
        assert!(!solver::count(&puzzle, Some(method), &budget).unwrap().complete);
        (budget.stopped(), budget.nodes() > 0)
    };
    assert_eq!(stop_within(1 << 20, Method::Backtracking), (Some(Stop::MemoryLimit), false));
    // Here the board fits, and the candidates that wait along one line of search do not.
    assert_eq!(stop_within(6 << 20, Method::Backtracking), (Some(Stop::MemoryLimit), true));
    assert_eq!(stop_within(6 << 20, Method::Propagation), (Some(Stop::MemoryLimit), false));
}
