use itertools::{Itertools, iproduct};
use minolab_search::{Control, Dice, VectorPath};

use super::*;
use crate::contest::evaluate;
use crate::read::mend;
use crate::sample::random_picture;
use crate::testing::SMALL_BOARDS;

fn solve_under(control: &Control, well: Well, picture: &[Row]) -> Finding {
    let finding = solve(well, picture, None, Estimate::shipped(well), &Budget::new(control));
    if let Finding::Bounds { best: Some(best), lower_bound } = &finding {
        let moves = &best.moves;
        assert_eq!(evaluate(well, &moves.iter().join(" "), Some(picture)).fault, None);
        assert!(*lower_bound <= moves.len());
    }
    finding
}

#[test]
fn small_boards_get_the_answers_of_plain_search() {
    let mut dice = Dice::new(1);
    for board in SMALL_BOARDS.iter() {
        let well = board.well;
        for round in 0..40 {
            let picture = random_picture(well, 1 + dice.below(well.height()), &mut dice);
            let found = match solve_under(&Control::new().threads(1 + round % 3), well, &picture) {
                Finding::Impossible(_) => None,
                Finding::Bounds { best, lower_bound } => {
                    Some((best.unwrap().moves.len(), lower_bound))
                }
            };
            let fewest = board.stacks.get(&picture).map(|reached| (reached.moves, reached.moves));
            assert_eq!(found, fewest, "{picture:?} on {well:?}");
        }
    }
}

#[test]
fn the_exact_search_alone_finds_the_optimum_and_nothing_below_it() {
    // The first has no room for a table, so that forgetting is tested too.
    for (board, (threads, bytes)) in iproduct!(SMALL_BOARDS.iter(), [(1, 1 << 16), (3, 1 << 24)]) {
        let budget = Budget::new(&Control::new().threads(threads));
        for (stack, reached) in board.stacks.iter().step_by(board.stacks.len().div_ceil(50)) {
            let mut exact = Exact::new(board.well, stack, &budget, bytes);
            let clears = board.well.clears(count_cells(stack), reached.moves);
            exact.raise_bases(clears, u64::MAX).unwrap();
            assert!(exact.base_clears() <= clears, "{stack:?}");
            if let Some(fewer) = clears.checked_sub(board.well.clear_step()) {
                assert_eq!(exact.search(fewer, u64::MAX), Ok(Attempt::Exhausted), "{stack:?}");
            }
            let found = exact.search(clears, u64::MAX);
            assert!(matches!(found, Ok(Attempt::Found(moves)) if moves.len() == reached.moves));
        }
    }
}

#[test]
fn what_the_bases_need_rules_out_no_play_that_a_beam_finds() {
    let (budget, mut dice, mut tight) = (Budget::new(&Control::new().threads(1)), Dice::new(5), 0);
    for round in 0..40 {
        let well = Well::new([5, 6, 7, 9][round % 4], 12).unwrap();
        let picture = mend(well, &random_picture(well, 2 + round % 5, &mut dice));
        let beam = Beam { well, estimate: Estimate::shipped(well), width: 30, most_clears: 30 };
        let Some(moves) = beam.search(&picture, &budget).unwrap() else { continue };
        let clears = well.clears(count_cells(&picture), moves.len());
        let mut exact = Exact::new(well, &picture, &budget, 1 << 24);
        exact.raise_bases(clears, 120_000).unwrap();
        assert!(exact.base_clears() <= clears, "{picture:?}");
        assert_ne!(exact.search(clears, 30_000), Ok(Attempt::Exhausted), "{picture:?}");
        tight += usize::from(exact.base_clears() + well.clear_step() > clears);
    }
    assert!(tight >= 10, "{tight}");
}

#[test]
fn the_bases_of_a_checkerboard_prove_its_fewest_moves() {
    let picture = [0b0_1010_1010, 0b1_0101_0101].repeat(6);
    let budget = Budget::new(&Control::new().threads(1).node_limit(5_000_000));
    let mut exact = Exact::new(Well::CONTEST, &picture, &budget, 1 << 26);
    exact.raise_bases(10, 4_000_000).unwrap();
    assert_eq!(exact.search(10, 1_000_000), Ok(Attempt::Exhausted));
    // Plays of 45 moves have 14 clears.
    assert_ne!(exact.search(14, 100_000), Ok(Attempt::Exhausted));
}

/// Weaker pruning is still sound, but it changes these.
#[test]
fn random_pictures_have_their_known_bases_and_nodes() {
    let mut dice = Dice::new(7);
    let found = [4, 6, 8, 10, 12].map(|height| {
        let picture = random_picture(Well::CONTEST, height, &mut dice);
        let budget = Budget::new(&Control::new().threads(1));
        let mut exact = Exact::new(Well::CONTEST, &picture, &budget, 1 << 24);
        let left = exact.raise_bases(6, 400_000).unwrap();
        (exact.base_clears(), left, budget.nodes())
    });
    expect_test::expect!["[(2, 300000, 102320), (4, 200000, 359553), (4, 100000, 373347), (1, 300000, 239908), (2, 100000, 360405)]"].assert_eq(&format!("{found:?}"));
}

#[test]
fn a_picture_with_two_spare_rows_is_drawn_with_no_time_at_all() {
    let mut dice = Dice::new(2);
    let control = Control::new().time_limit(Duration::ZERO).threads(1);
    for height in 1..=18 {
        let picture = random_picture(Well::CONTEST, height, &mut dice);
        let finding = solve_under(&control, Well::CONTEST, &picture);
        assert!(matches!(finding, Finding::Bounds { best: Some(_), .. }), "{picture:?}");
    }
}

#[test]
fn seeded_tall_pictures_on_the_standard_board_are_drawn_in_the_first_round() {
    let (well, mut dice) = (Well::new(10, 20).unwrap(), Dice::new(6));
    let control = Control::new().time_limit(Duration::ZERO).threads(1);
    for _ in 0..6 {
        let picture = mend(well, &random_picture(well, 18, &mut dice));
        let finding = solve_under(&control, well, &picture);
        assert!(matches!(finding, Finding::Bounds { best: Some(_), .. }), "{picture:?}");
    }
}

/// Rows of one cell, of one gap, and of noise in between.
fn noise(well: Well, height: usize, density: f64, dice: &mut Dice) -> Vec<Row> {
    let row = |_| {
        let row = (0..well.width()).fold(0, |row, _| row << 1 | Row::from(dice.unit() < density));
        let is_barred = row == 0 || row == well.full_row();
        row ^ Row::from(is_barred) << dice.below(well.width())
    };
    (0..height).map(row).collect()
}

#[test]
fn on_every_width_a_picture_with_spare_rows_is_drawn_unless_its_parity_is_wrong() {
    let (control, mut dice) = (Control::new().node_limit(1).threads(1), Dice::new(3));
    for (width, density) in iproduct!(2..=Well::WIDEST, [0.0, 0.08, 0.3, 0.6, 1.0]) {
        let (height, wide) = (1 + dice.below(10), Well::new(width, 1).unwrap());
        let picture = noise(wide, height, density, &mut dice);
        for picture in [mend(wide, &picture), picture].into_iter().dedup() {
            let well = Well::new(width, picture.len() + spare_rows(wide)).unwrap();
            let cells = count_cells(&picture);
            let finding = solve_under(&control, well, &picture);
            if (0..4).any(|clears| (cells + clears * width).is_multiple_of(4)) {
                let is_drawn = matches!(finding, Finding::Bounds { best: Some(_), .. });
                assert!(is_drawn, "{picture:?} on {width}");
            } else {
                assert_eq!(finding, Finding::Impossible(Obstacle::Parity { width, cells }));
            }
        }
    }
}

#[test]
fn the_largest_board_is_filled_with_no_time_at_all() {
    let well = Well::new(Well::WIDEST, Well::TALLEST).unwrap();
    let picture = noise(well, well.height() - spare_rows(well), 0.05, &mut Dice::new(8));
    let control = Control::new().time_limit(Duration::ZERO).threads(1);
    let finding = solve_under(&control, well, &mend(well, &picture));
    assert!(matches!(finding, Finding::Bounds { best: Some(_), .. }));
}

#[test]
fn a_checkerboard_that_fills_the_board_has_no_way_back() {
    let picture = [0b0_1010_1010, 0b1_0101_0101].repeat(10);
    let finding = solve_under(&Control::new(), Well::CONTEST, &picture);
    assert_eq!(finding, Finding::Impossible(Obstacle::NoWayBack));
}

#[test]
fn a_beam_is_the_same_on_every_vector_path_and_thread_count() {
    let well = Well::CONTEST;
    let picture = random_picture(well, 6, &mut Dice::new(4));
    let beam = Beam { well, estimate: Estimate::shipped(well), width: 100, most_clears: 30 };
    let plays = iproduct!(VectorPath::available(), [1, 3]).map(|(path, threads)| {
        let budget = Budget::new(&Control::new().vector_path(path).threads(threads));
        budget.install(|| beam.search(&picture, &budget)).unwrap().unwrap()
    });
    assert_eq!(plays.dedup().count(), 1);
}

#[test]
fn a_search_for_a_first_answer_passes_no_limit_of_memory_and_near_the_ceiling_none_of_time() {
    let spent = Control::new().time_limit(Duration::ZERO);
    let cramped = Control::new().memory_limit(1);
    for (width, rows, control) in [(40, 19, spent), (9, 18, cramped)] {
        let well = Well::new(width, 20).unwrap();
        let picture = mend(well, &noise(well, rows, 0.3, &mut Dice::new(3)));
        let finding = solve_under(&control.threads(1), well, &picture);
        assert!(matches!(finding, Finding::Bounds { best: None, .. }), "{width}");
    }
}
