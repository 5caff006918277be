//! The plain checker refuses each kind of wrong play, and keys lead where they say.

use minolab_tetris::plain::{Traveller, add_keys, check, fewest_keys};
use minolab_tetris::{
    Board, Cell, Key, KickTable, Orientation, Piece, Play, Position, Rules, Shape,
};
use proptest::prelude::*;

use crate::strategies::{boards, game, rules, seeded, shapes};

fn play(piece: &str, cells: &[(i32, i32)]) -> Play {
    Play::new(piece, cells.iter().map(|&(x, y)| Cell(x, y)))
}

fn square(x: i32, y: i32) -> Play {
    play("O", &[(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
}

fn verdict(puzzle: &str, plays: &[Play]) -> String {
    check(&game(puzzle), plays).map_or_else(|fault| fault.to_string(), |()| "valid".to_owned())
}

#[test]
fn each_fault_is_named() {
    let two = "width: 4\nqueue: OO";
    assert_eq!(verdict(two, &[square(0, 0), square(2, 0)]), "valid");
    assert_eq!(verdict(two, &[square(0, 0)]), "only 1 of the 2 pieces were played");
    assert_eq!(
        verdict(two, &[square(0, 0), square(0, 2)]),
        "the board is not empty: 8 cells remain"
    );
    assert_eq!(verdict(two, &[square(0, 1)]), "play 1: the O rests on nothing");
    assert_eq!(
        verdict(two, &[square(0, 0), square(1, 0)]),
        "play 2: the cell [1, 0] is filled or outside the board"
    );
    assert_eq!(
        verdict(two, &[square(3, 0)]),
        "play 1: the cell [4, 0] is filled or outside the board"
    );
    assert_eq!(
        verdict(two, &[play("O", &[(0, 0), (1, 0), (0, 1)])]),
        "play 1: its cells do not have the shape of the O"
    );
    assert_eq!(verdict(two, &[play("O", &[])]), "play 1: its cells do not have the shape of the O");
    assert_eq!(
        verdict(two, &[square(0, 0), square(2, 0), square(0, 0)]),
        "play 3: the queue has run out"
    );
    assert_eq!(
        verdict("queue: O\n###.\n....\n....", &[square(0, 0)]),
        "play 1: the O cannot reach its cells"
    );
    assert_eq!(verdict("queue: O\ngoal: clear-any", &[]), "no piece was played");
    assert_eq!(verdict("width: 2\nqueue: OO\ngoal: clear-any", &[square(0, 0)]), "valid");
}

#[test]
fn hold_offers_the_next_piece_and_then_the_held_one() {
    let bar = play("I", &[(0, 0), (1, 0), (2, 0), (3, 0)]);
    let plays = [square(0, 0), square(2, 0), bar];
    assert_eq!(verdict("width: 4\nqueue: IOO\nhold: yes", &plays), "valid");
    assert_eq!(
        verdict("width: 4\nqueue: IOO", &plays),
        "play 1: it plays O, but the queue offers I"
    );
    assert_eq!(
        verdict("width: 4\nqueue: ITOO\nhold: yes", &plays),
        "play 1: it plays O, but the queue offers I or T"
    );
}

#[test]
fn the_lockouts_differ() {
    let survives = |rows: &str, lockout: &str, play: &Play| {
        verdict(
            &format!("height: 1\ngoal: survive\nqueue: O\nlockout: {lockout}\n{rows}"),
            std::slice::from_ref(play),
        ) == "valid"
    };
    let cases = [("#..", square(1, 0)), ("#...", square(1, 0)), ("#...", square(0, 1))];
    let outcomes = cases.map(|(rows, play)| {
        ["partial", "after-clear", "full"].map(|lockout| survives(rows, lockout, &play))
    });
    assert_eq!(outcomes, [[false, true, true], [false, false, true], [false, false, false]]);
}

#[test]
fn a_t_spin_triple_needs_its_kick() {
    let rows = "goal: survive\nqueue: T\n##...\n#....\n#.###\n#..##\n#.###";
    let spin = [play("T", &[(1, 0), (1, 1), (1, 2), (2, 1)])];
    for (rotation, works) in
        [("srs", true), ("srs+", true), ("jstris-180", true), ("classic", false), ("nes", false)]
    {
        assert_eq!(
            verdict(&format!("rotation: {rotation}\n{rows}"), &spin) == "valid",
            works,
            "{rotation}"
        );
    }
}

#[test]
fn a_long_tunnel_is_retraced_to_its_mouth() {
    for (mouth, expected) in [("..", "valid"), (".#", "play 1: the O cannot reach its cells")] {
        let (roof, tunnel) = ("#".repeat(150), format!("#{}#", ".".repeat(300)));
        let puzzle = format!("goal: survive\nqueue: O\n{roof}{mouth}{roof}\n{tunnel}\n{tunnel}");
        for end in [1, 299] {
            assert_eq!(verdict(&puzzle, &[square(end, 0)]), expected);
        }
    }
}

/// Where a turn in open sky leaves the corner, as seen from where it was.
fn drift(table: &str, piece: Piece, from: Orientation, quarters: usize) -> Vec<Cell> {
    let shape = Shape::tetromino(piece, &KickTable::named(table).unwrap());
    let turn =
        shape.turns().iter().find(|turn| (turn.from, turn.to) == (from, from.turned(quarters)));
    turn.map_or(Vec::new(), |turn| turn.kicks.clone())
}

#[test]
fn nes_pieces_have_two_states() {
    for quarters in [1, 3] {
        for (flat, upright) in
            [(Orientation::North, Orientation::East), (Orientation::South, Orientation::West)]
        {
            assert_eq!(drift("nes", Piece::I, flat, quarters), [Cell(2, -1)]);
            assert_eq!(drift("nes", Piece::I, upright, quarters), [Cell(-2, 1)]);
            assert_eq!(drift("nes", Piece::S, flat, quarters), [Cell(1, 0)]);
            assert_eq!(drift("nes", Piece::Z, upright, quarters), [Cell(-1, 0)]);
        }
    }
}

#[test]
fn half_turns_kick_upwards() {
    assert_eq!(drift("srs", Piece::T, Orientation::North, 2), []);
    assert_eq!(drift("jstris-180", Piece::T, Orientation::North, 2), [Cell(0, -1), Cell(0, 0)]);
    assert_eq!(drift("srs+", Piece::T, Orientation::North, 2)[2..4], [Cell(1, 0), Cell(-1, 0)]);
}

#[test]
fn keys_are_the_usual_finesse() {
    let (board, shape) = (Board::new(10), Shape::tetromino(Piece::O, &KickTable::default()));
    let keys = |x| {
        fewest_keys(
            Traveller { board: &board, shape: &shape, rules: Rules::default() },
            &square(x, 0).cells,
        )
        .unwrap()
    };
    assert_eq!(keys(4), [Key::HardDrop]);
    assert_eq!(keys(1), [Key::DasLeft, Key::Right, Key::HardDrop]);
    let by_keys = [Key::DasLeft, Key::DasRight].map(|key| Play::by_keys("O", [key, Key::HardDrop]));
    assert_eq!(verdict("width: 4\nqueue: OO", &by_keys), "valid");
    let mut mismatched = square(2, 0);
    mismatched.keys = vec![Key::Left, Key::HardDrop];
    assert_eq!(
        verdict("width: 4\nqueue: OO", &[mismatched]),
        "play 1: its keys lead to other cells"
    );
}

#[test]
fn a_piece_falls_straight_down_a_well_of_any_depth() {
    let well = format!("goal: survive\nmovement: hard\nqueue: O\n{}", "#..\n".repeat(200));
    assert_eq!(verdict(&well, &[square(1, 0)]), "valid");
}

#[test]
fn each_play_gets_its_keys_and_a_wrong_one_is_a_fault() {
    let (game, mut plays) = (game("width: 4\nqueue: OO"), [square(0, 0), square(2, 0)]);
    assert_eq!(add_keys(&game, &mut plays, || true), Ok(()));
    let keys = [Key::Left, Key::Right].map(|key| vec![key, Key::HardDrop]);
    assert_eq!(plays.map(|play| play.keys), keys);
    assert!(add_keys(&game, &mut [square(0, 1)], || true).is_err());
}

#[test]
fn with_hard_drops_keys_only_choose_a_start() {
    let fault = |rules: &str, key| {
        let puzzle = format!("goal: survive\nmovement: hard\nqueue: T\n{rules}\n#.........");
        verdict(&puzzle, &[Play::by_keys("T", [key, Key::HardDrop])])
    };
    assert_eq!(fault("", Key::Cw), "valid");
    assert!(fault("spawn: drawn", Key::Cw).ends_with("cannot move it"));
    assert!(fault("", Key::SoftDrop).ends_with("cannot move it"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn retracing_and_keys_reach_exactly_the_placements(board in boards(1..8usize, 0..7usize), shape in shapes(), rules in rules()) {
        let traveller = Traveller { board: &board, shape: &shape, rules };
        let placements = traveller.placements();
        let positions = itertools::iproduct!(Orientation::ALL, 0..8, 0..8).map(|(orientation, x, y)| Position { orientation, corner: Cell(x, y) });
        let reached = positions.filter(|&at| traveller.fits(at) && traveller.rests(at) && traveller.can_reach(&[at]));
        prop_assert_eq!(&reached.map(|at| traveller.cells(at).collect()).collect::<std::collections::BTreeSet<Vec<Cell>>>(), &placements);
        for cells in placements {
            let keys = fewest_keys(traveller, &cells);
            prop_assert!(keys.is_some(), "no keys for {:?} on\n{}", cells, board);
            prop_assert_eq!(traveller.cells(traveller.follow(&keys.unwrap()).unwrap()).collect::<Vec<_>>(), cells);
        }
    }
}
