use std::collections::BTreeSet;

use itertools::iproduct;
use minolab_play::bot::Design;
use minolab_play::bot::protocol::{Reply, Session};
use minolab_search::{Dice, VectorPath};
use minolab_tetris::plain::Replay;
use minolab_tetris::{
    Block, Board, Cell, Game, Goal, KickTable, Orientation, Piece, Placement, Play,
};
use serde_json::{Value, from_value, json};

/// The cells covered, in order, and the spin.
type Move = (Piece, [Cell; 4], String);

fn move_of(placement: Placement, spin: &str) -> Move {
    (placement.piece, placement.cells(), spin.to_owned())
}

fn placement_of(suggested: &Value) -> Placement {
    let at = &suggested["location"];
    Placement::centred(
        from_value(at["type"].clone()).unwrap(),
        from_value(at["orientation"].clone()).unwrap(),
        from_value(json!([at["x"], at["y"]])).unwrap(),
    )
}

fn suggestions(bot: &str, board: &Board, queue: &[Piece], held: Option<Piece>) -> Vec<Move> {
    let mut session = Session::new(Design::named(bot).unwrap(), VectorPath::default()).unwrap();
    let row = |y| (0..10).map(|x| (!board.is_free(Cell(x, y))).then_some('G')).collect();
    let rows: Vec<Vec<_>> = (0..40).map(row).collect();
    let start = json!({"type": "start", "board": rows, "queue": queue, "hold": held});
    session.receive(&start.to_string()).unwrap();
    let Ok(Reply::Send(text)) = session.receive(r#"{"type": "suggest"}"#) else { panic!() };
    let reply: Value = serde_json::from_str(&text).unwrap();
    let moves = reply["moves"].as_array().unwrap().iter();
    moves.map(|each| move_of(placement_of(each), each["spin"].as_str().unwrap())).collect()
}

/// The moves that a frontend accepts, by the kick table and the corners of a T.
fn legal_moves(board: &Board, piece: Piece) -> BTreeSet<Move> {
    let kicks = KickTable::default();
    let fits = |placement: &Placement| {
        placement.cells().iter().all(|&cell| cell.1 < 40 && board.is_free(cell))
    };
    let spin = |placement: Placement, test: usize| {
        let corners = iproduct!([-1, 1], [-1, 1]).map(|(x, y)| Cell(x, y));
        let filled: Vec<Cell> =
            corners.filter(|&at| !board.is_free(placement.centre() + at)).collect();
        let point = [(0, 1), (1, 0), (0, -1), (-1, 0)][placement.at.orientation as usize];
        let in_front = filled.iter().filter(|at| at.0 * point.0 + at.1 * point.1 > 0).count();
        match piece == Piece::T && filled.len() >= 3 {
            true if in_front == 2 || test == 4 => "full",
            true => "mini",
            false => "none",
        }
    };
    let spawns = [19, 20].map(|y| Placement::centred(piece, Orientation::North, Cell(4, y)));
    let mut todo =
        Vec::from_iter(spawns.into_iter().find(fits).map(|placement| (placement, "none")));
    let (mut seen, mut moves) = (BTreeSet::new(), BTreeSet::new());
    while let Some((placement, kind)) = todo.pop() {
        if !seen.insert((placement.at.orientation as usize, placement.centre(), kind)) {
            continue;
        }
        let moved = |by| Placement { at: placement.at.moved(by), ..placement };
        if !fits(&moved(Cell(0, -1))) {
            moves.insert(move_of(placement, kind));
        }
        let shifts = [Cell(-1, 0), Cell(1, 0), Cell(0, -1)].map(moved);
        todo.extend(shifts.into_iter().filter(fits).map(|placement| (placement, "none")));
        for orientation in [1, 3].map(|quarters| placement.at.orientation.turned(quarters)) {
            let tests = kicks.kicks(piece, placement.at.orientation, orientation).iter();
            let mut tests = tests
                .map(|kick| {
                    Placement::centred(piece, orientation, placement.centre() + kick.offset)
                })
                .enumerate();
            todo.extend(
                tests
                    .find(|test| fits(&test.1))
                    .map(|(at, placement)| (placement, spin(placement, at))),
            );
        }
    }
    moves
}

fn board_of(cells: impl IntoIterator<Item = (i32, i32)>) -> Board {
    let mut board = Board::new(10);
    cells.into_iter().for_each(|(x, y)| board.set(Cell(x, y), Block::Grey));
    board
}

#[test]
fn the_protocol_lists_every_legal_move_once_and_no_other() {
    let (mut dice, mut spins, mut blocked) = (Dice::new(1), BTreeSet::new(), 0);
    for case in 0..150 {
        let tallest = dice.pick(&[6, 18, 21, 24, 36]);
        let heights: Vec<i32> = (0..10).map(|_| (tallest - dice.below(7)) as i32).collect();
        let shaft = dice.below(10) as i32;
        let mut board = board_of(iproduct!(0..10, 0..40).filter(|&(x, y)| {
            let is_by_the_spawn = (3..7).contains(&x) && y >= 19 && case % 4 > 0;
            y < heights[x as usize] && x != shaft && !is_by_the_spawn && dice.below(5) > 0
        }));
        board.clear_full_rows();
        let queue = [Piece::T, dice.pick(&Piece::ALL), dice.pick(&Piece::ALL)];
        let held = (case % 2 == 0).then(|| dice.pick(&Piece::ALL));
        let mut legal = legal_moves(&board, queue[0]);
        legal.extend(legal_moves(&board, held.unwrap_or(queue[1])));
        let mut listed = suggestions(dice.pick(&["beam", "bcts"]), &board, &queue, held);
        listed.sort();
        assert_eq!(listed, Vec::from_iter(legal), "{:#?}", board.row_texts());
        blocked += usize::from(listed.is_empty());
        spins.extend(listed.into_iter().map(|(_, _, spin)| spin));
    }
    assert!(spins.len() == 3 && blocked > 0);
}

#[test]
fn no_move_crosses_a_wall_that_is_higher_than_the_spawn() {
    // Four rows lack only the last column, but no I gets over the wall.
    let board = board_of(iproduct!(0..9, 0..4).chain((4..26).map(|y| (8, y))));
    let moves = suggestions("beam", &board, &[Piece::I; 3], None);
    assert!(!moves.is_empty() && moves.iter().all(|(_, cells, _)| cells[3].0 < 8));
}

#[test]
fn the_protocol_suggests_moves_that_the_plain_checker_accepts() {
    let mut dice = Dice::new(1);
    let queue: Vec<Piece> = (0..103).map(|_| dice.pick(&Piece::ALL)).collect();
    let mut game = Game::new(Board::new(10), 20, queue.iter().map(|&piece| piece.into()).collect());
    (game.goal, game.rules.hold) = (Goal::Survive, true);
    let mut replay = Replay::new(&game);
    let mut session = Session::new(Design::named("beam").unwrap(), VectorPath::default()).unwrap();
    let mut send = |message: Value| match session.receive(&message.to_string()).unwrap() {
        Reply::Send(text) => serde_json::from_str(&text).unwrap(),
        _ => Value::Null,
    };
    assert_eq!(send(json!({"type": "rules", "extra": 1}))["type"], "ready");
    assert_eq!(send(json!({"type": "from_the_future"})), Value::Null);
    send(json!({"type": "start", "board": vec![[(); 10]; 40], "queue": queue[..3], "hold": null}));
    for piece in &queue[3..] {
        let best = send(json!({"type": "suggest"}))["moves"][0].take();
        replay.play(&Play::from(placement_of(&best))).unwrap();
        send(json!({"type": "play", "move": best}));
        send(json!({"type": "new_piece", "piece": piece}));
    }
    assert!(replay.board().stack() < 8);
}
