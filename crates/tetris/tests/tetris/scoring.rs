//! The tables of points and attack.

use itertools::iproduct;
use minolab_tetris::{Chain, KickTable, Lock, ScoreTable, Spin};

const TABLES: [ScoreTable; 3] = [ScoreTable::Jstris, ScoreTable::Guideline, ScoreTable::Tetrio];

/// The points and attack of some pieces under each table. The last one may empty the board.
fn won(pieces: &[(usize, Spin)], is_perfect: bool) -> [(u64, u64); 3] {
    TABLES.map(|table| {
        let (mut chain, mut sum) = (Chain::default(), (0, 0));
        for (number, &(lines, spin)) in (1..).zip(pieces) {
            let is_perfect = is_perfect && number == pieces.len();
            let reward = table.lock(&mut chain, Lock { lines, spin, is_perfect });
            sum = (sum.0 + reward.points, sum.1 + reward.attack);
        }
        sum
    })
}

#[test]
fn each_game_has_its_own_points_and_attack() {
    let (quiet, single, tetris) = ((0, Spin::None), (1, Spin::None), (4, Spin::None));
    let double_spin = (2, Spin::Full);
    assert_eq!(won(&[(0, Spin::Full), (1, Spin::Mini)], false), [(600, 0); 3]);
    assert_eq!(won(&[(2, Spin::Mini)], false), [(1200, 4), (400, 1), (400, 1)]);
    assert_eq!(won(&[(3, Spin::Mini)], false), [(1600, 6), (1600, 6), (800, 2)]);
    assert_eq!(won(&[(4, Spin::Full)], false), [(800, 4), (800, 4), (2600, 10)]);
    assert_eq!(won(&[double_spin, quiet, tetris], false), [(2400, 9); 3]);
    assert_eq!(won(&[double_spin, tetris], false), [(2450, 9), (2450, 9), (2450, 10)]);
    assert_eq!(won(&[double_spin, single, quiet, tetris], false), [(2150, 8); 3]);
    assert_eq!(won(&[single; 7], false), [(1750, 7), (1750, 9), (1750, 6)]);
    assert_eq!(won(&[tetris], true), [(3800, 10), (2800, 10), (4300, 9)]);
    assert_eq!(won(&[tetris, quiet, tetris], true), [(5000, 14), (5200, 14), (5500, 14)]);
    assert_eq!(won(&[tetris, single, single], true), [(4150, 15), (1950, 14), (4650, 10)]);
}

#[test]
fn a_better_spin_or_back_to_back_never_wins_less() {
    let spins = [Spin::None, Spin::Mini, Spin::Full];
    for (table, lines, combo, is_perfect) in iproduct!(TABLES, 0..=4, 0..20, [false, true]) {
        let outcome = |(spin, back_to_back): (Spin, bool)| {
            let mut chain = Chain { combo, back_to_back };
            let reward = table.lock(&mut chain, Lock { lines, spin, is_perfect });
            [reward.points, reward.attack, chain.combo.into(), chain.back_to_back.into()]
        };
        let starts = || iproduct!(spins, [false, true]);
        for (worse, better) in iproduct!(starts(), starts()) {
            let is_no_less = outcome(worse).into_iter().zip(outcome(better)).all(|(a, b)| a <= b);
            assert!(
                is_no_less || worse.0 > better.0 || (worse.1 && !better.1),
                "{table:?} {lines}"
            );
        }
    }
}

#[test]
fn tetrio_names_the_kicks_of_srs_plus() {
    assert_eq!(KickTable::named("Tetrio").unwrap(), KickTable::named("srs+").unwrap());
}
