//! Cases, seeded problems, and the slow searches that judge the fast ones.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use minolab_clear::{Drop, Pattern, Problem, Queues, Reach, read_field};
use minolab_search::VectorPath;
use minolab_tetris::plain::{Traveller, lock};
use minolab_tetris::{Block, Board, Cell, KickTable, Movement, Piece, Rules, Shape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn problem(rows: &str, lines: usize, hold: bool, drop: Drop) -> Problem {
    let reach = Reach::new(KickTable::default(), drop, VectorPath::default());
    Problem::new(&read_field(rows, 1).unwrap().board, lines, hold, reach).unwrap()
}

pub fn queues(problem: &Problem, pattern: &str) -> Queues {
    problem.even_queues(&Pattern::parse(pattern).unwrap()).unwrap()
}

/// Each case of a file that has the key `answer`.
pub fn cases(file: &str, answer: &str) -> Vec<(Value, Problem, Queues)> {
    let cases = file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let prepare = |case: Value| {
        let rows =
            case["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).join("\n");
        let drop = if case["drop"] == "soft" { Drop::Soft } else { Drop::Hard };
        let problem =
            problem(&rows, case["lines"].as_u64().unwrap() as usize, case["hold"] == true, drop);
        let pattern = Pattern::parse(case["patterns"].as_str().unwrap()).unwrap();
        let queues = problem.queues(&pattern).unwrap();
        (case, problem, queues)
    };
    cases.filter(|case| case.get(answer).is_some()).map(prepare).collect()
}

/// Ragged wells that three or four pieces fill, under any rules, with a pattern of few queues.
pub fn problems() -> impl Strategy<Value = (Problem, Queues)> {
    let rules = (
        any::<bool>(),
        select(vec![Drop::Soft, Drop::Soft, Drop::Hard, Drop::SoftT, Drop::TwentyG]),
        select(&KickTable::NAMES[..]),
    );
    let sets = vec(select(vec!["[TL]", "[IJO]", "[SZT]", "[LJ]", "T", "[TIJ]"]), 5);
    (
        2..8usize,
        select(vec![2usize, 3, 3, 3, 3, 4]),
        0..10,
        vec((0..100usize, 0..4usize), 400),
        rules,
        sets,
        0..3usize,
    )
        .prop_map(|(lines, pieces, x, steps, (hold, drop, kicks), sets, surplus)| {
            let mut board = Board::from_blocks(10, vec![Block::Grey; 10 * lines]);
            let mut dug = vec![Cell(x, lines as i32 - 1)];
            let steps = steps.into_iter().cycle().enumerate();
            for (round, (pick, side)) in steps.take(4000) {
                let next = dug[(pick + round / 400) % dug.len()]
                    + [Cell(1, 0), Cell(-1, 0), Cell(0, -1), Cell(0, 1)][side];
                if dug.len() < 4 * pieces
                    && board.get(next) == Some(Block::Grey)
                    && !dug.contains(&next)
                {
                    dug.push(next);
                }
            }
            dug.into_iter().for_each(|cell| board.set(cell, Block::Empty));
            let reach = Reach::new(KickTable::named(kicks).unwrap(), drop, VectorPath::default());
            let problem = Problem::new(&board, lines, hold, reach).unwrap();
            let pattern = match surplus {
                // The filter looks past the pieces that can matter, so whole queues are counted.
                2 => format!("({},[TI]){{/I$/||/^[TLI]/}}", sets[..=pieces].join(",")),
                _ => sets[..pieces + surplus].join(","),
            };
            let queues = queues(&problem, &pattern);
            (problem, queues)
        })
}

/// Where a piece can lock under the ceiling.
pub fn plain_placements(reach: &Reach, board: &Board, rows: usize, piece: Piece) -> Vec<Vec<Cell>> {
    let movement = if reach.drop.steers(piece) { Movement::Soft } else { Movement::Hard };
    let shape = Shape::tetromino(piece, &reach.kicks);
    let traveller =
        Traveller { board, shape: &shape, rules: Rules { movement, ..Rules::default() } };
    let placements = match reach.drop {
        Drop::TwentyG => traveller
            .positions_at_20g()
            .into_iter()
            .map(|at| traveller.cells(at).collect())
            .collect(),
        _ => traveller.placements(),
    };
    placements.into_iter().filter(|cells| cells.iter().all(|cell| cell.1 < rows as i32)).collect()
}

/// Pieces with their cells on the starting board, cleared rows kept.
pub type Drawing = BTreeSet<(Piece, Vec<Cell>)>;

/// Every solution, with each order that a queue can deal and play it in, by the plain rules and no pruning.
pub fn plain_solutions(problem: &Problem, queues: &Queues) -> BTreeSet<(Drawing, Vec<Piece>)> {
    let all = queues.list(&queues.all()).collect_vec();
    let (mut found, mut known) = (BTreeSet::new(), HashMap::new());
    let mut todo = vec![(
        problem.board.clone(),
        (0..problem.rows as i32).collect_vec(),
        Drawing::new(),
        Vec::new(),
    )];
    while let Some((board, rows, drawing, order)) = todo.pop() {
        if rows.is_empty() {
            found.insert((drawing, order));
            continue;
        }
        for piece in Piece::ALL {
            let order = [&order[..], &[piece]].concat();
            if !all.iter().any(|queue| can_deal(queue, &order, problem.hold)) {
                continue;
            }
            let placements = known
                .entry((board.clone(), rows.len(), piece))
                .or_insert_with(|| plain_placements(&problem.reach, &board, rows.len(), piece));
            for cells in placements.iter() {
                let (mut board, mut rows, mut drawing) =
                    (board.clone(), rows.clone(), drawing.clone());
                drawing.insert((
                    piece,
                    cells.iter().map(|cell| Cell(cell.0, rows[cell.1 as usize])).collect(),
                ));
                lock(&mut board, cells, Block::Grey).into_iter().for_each(|y| _ = rows.remove(y));
                todo.push((board, rows, drawing, order.clone()));
            }
        }
    }
    found
}

/// Whether a queue can deal its pieces in this order.
pub fn can_deal(queue: &[Piece], order: &[Piece], hold: bool) -> bool {
    let mut rest = queue.to_vec();
    order.iter().all(|piece| {
        let at = rest.iter().take(1 + usize::from(hold)).position(|offered| offered == piece);
        at.map(|at| rest.remove(at)).is_some()
    })
}
