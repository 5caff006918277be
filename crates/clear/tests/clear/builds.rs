//! Spins, setups, covers and combos, against every game that can be played.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use minolab_clear::build::{self, Build};
use minolab_clear::demands::{Demands, Mode, SpinGoal};
use minolab_clear::setup::{self, Exclude, Role, Shape};
use minolab_clear::spin::{self, Listing};
use minolab_clear::{
    Bag, Checker, Clear, Drop, Pattern, Reach, Spins, SplitPlacement, read_field, ren,
};
use minolab_search::{Budget, Dice};
use minolab_tetris::plain::lock;
use minolab_tetris::{Block, Board, Cell, Piece};

use crate::games::{Game, drawing_of, games, offered, pick, reaches, rounds, well};
use crate::plain::{Drawing, can_deal};

fn unused(bag: Bag, game: &Game) -> Vec<Piece> {
    bag.minus(game.order().into_iter().collect()).unwrap().kinds().collect()
}

/// The T's cells, the other pieces, and the T's clear.
type Spin = (Vec<Cell>, Drawing, usize, Option<bool>);

fn plain_spins(question: &spin::Question) -> BTreeSet<Spin> {
    let is_low = |_, cells: &[Cell]| cells.iter().all(|cell| cell.1 < question.margin as i32);
    // A T must be left for the spin.
    let offers = |game: &Game| {
        Some(unused(question.bag, game)).filter(|left| left.contains(&Piece::T)).unwrap_or_default()
    };
    let mut spins = BTreeMap::new();
    for mut game in games(question.board, question.reach, offers, is_low) {
        let is_gone = |y: &i32| !game.rows.contains(y);
        let mut completed =
            (0..20).filter(|y| is_gone(y) && !question.board.is_full_row(*y as usize));
        if let Some(&Clear { lines, mini: mini @ Some(_) }) = game.clears.last()
            && lines >= question.lines
            && completed.all(|y| question.fill.contains(&(y as usize)))
        {
            let t = game.plays.pop().unwrap().1;
            let cleared: BTreeSet<i32> =
                t.iter().map(|cell| cell.1).filter(|y| !game.rows.contains(y)).collect();
            spins.entry((t, cleared)).or_insert_with(BTreeSet::new).insert((
                game.drawing(),
                lines,
                mini,
            ));
        }
    }
    let lean = spins.iter().flat_map(|((t, _), ways)| {
        let is_lean = |way: &&(Drawing, _, _)| {
            !ways.iter().any(|less| less.0 != way.0 && less.0.is_subset(&way.0))
        };
        ways.iter()
            .filter(is_lean)
            .map(|(others, lines, mini)| (t.clone(), others.clone(), *lines, *mini))
    });
    lean.collect()
}

fn found_spins(question: &spin::Question) -> Vec<Spin> {
    let designs = spin::search(question, &Budget::unlimited()).unwrap().0;
    let spin = |design: &spin::Design| {
        let (t, others) = design.build.parts.split_last().unwrap();
        (
            t.cells().sorted().collect(),
            drawing_of(others),
            design.lines.0,
            design.spin.map(|spin| spin.is_mini),
        )
    };
    designs.iter().map(spin).sorted().collect()
}

#[test]
fn the_spins_are_all_those_with_no_piece_to_spare() {
    let (mut dice, mut spins, mut split) = (Dice::new(1), 0, 0);
    for (round, reach) in reaches().take(rounds(1500)).enumerate() {
        let others = if round % 7 == 0 { 3 } else { 2 };
        let width = if others == 3 { 4 } else { pick(&mut dice, &[4, 5, 6]) };
        let (board, margin) = (well(&mut dice, width, 6), pick(&mut dice, &[4, 5, 6]));
        let bag = (0..others).map(|_| pick(&mut dice, &Piece::ALL)).chain([Piece::T]).collect();
        let (lines, fill) = (pick(&mut dice, &[1, 1, 2, 3]), 0..pick(&mut dice, &[3, 4, margin]));
        let question = spin::Question {
            board: &board,
            bag,
            lines,
            fill,
            margin,
            listing: Listing::Playable,
            reach: &reach,
        };
        // Most boards have no spin, and plain search is too slow to confirm that for each.
        let found = found_spins(&question);
        if found.is_empty() && dice.below(16) > 0 {
            continue;
        }
        let expected = plain_spins(&question).into_iter().collect_vec();
        assert_eq!(found, expected, "{round}: {bag} on {:#?}", board.row_texts());
        spins += expected.len();
        split += expected
            .iter()
            .filter(|(t, ..)| {
                (0..6).any(|y| {
                    t.iter().all(|cell| cell.1 != y)
                        && t.iter().any(|cell| cell.1 < y)
                        && t.iter().any(|cell| cell.1 > y)
                })
            })
            .count();
    }
    assert!(spins > 300 && split > 10, "{spins} spins, {split} of them split");
}

#[test]
fn a_t_cannot_rest_on_a_row_that_has_cleared() {
    let rows = format!("......##..\n{}######....", "#######...\n".repeat(5));
    let (board, reach) = (read_field(&rows, 1).unwrap().board, reaches().next().unwrap());
    let bag = [Piece::L, Piece::J, Piece::T].into_iter().collect();
    for listing in [Listing::Playable, Listing::SolutionFinder { roofs: Some(usize::MAX) }] {
        let question = spin::Question {
            board: &board,
            bag,
            lines: 2,
            fill: 0..7,
            margin: 9,
            listing,
            reach: &reach,
        };
        let designs = spin::search(&question, &Budget::unlimited()).unwrap().0;
        assert!(designs.iter().all(|design| !design.is_buildable), "{listing:?}");
    }
}

/// Whether a finished board has a hole that is not a free cell.
fn has_hole(game: &Game, rows: i32, exclude: Exclude, is_free: impl Fn(Cell) -> bool) -> bool {
    let (mut open, mut todo) = (BTreeSet::new(), (0..10).map(|x| Cell(x, rows)).collect_vec());
    while let Some(cell) = todo.pop() {
        if game.board.is_free(cell) && open.insert(cell) {
            todo.push(cell + Cell(0, -1));
            if exclude == Exclude::StrictHoles && cell.1 < rows {
                todo.extend([cell + Cell(1, 0), cell + Cell(-1, 0)]);
            }
        }
    }
    let is_hole = |cell: Cell| {
        game.board.is_free(cell)
            && !open.contains(&cell)
            && !is_free(Cell(cell.0, game.rows[cell.1 as usize]))
    };
    exclude != Exclude::Nothing && iproduct!(0..10, 0..rows).any(|(x, y)| is_hole(Cell(x, y)))
}

#[test]
fn the_setups_are_all_those_that_some_queue_can_play() {
    let (mut dice, mut setups) = (Dice::new(2), 0);
    let excludes = [Exclude::Nothing, Exclude::Holes, Exclude::StrictHoles];
    let options = iproduct!([None, Some(2), Some(3)], excludes, [true, false]).collect_vec();
    let patterns =
        ["[TLO]!", "[IJSO]p3", "[LJ][TZO]p2", "[TLJ]!,[OI]", "([LJO]!,[TI]){/T$/||/^L/}"];
    for (reach, &(pieces, exclude, hold)) in reaches().zip(options.iter().cycle()).take(rounds(180))
    {
        let board = well(&mut dice, 5, 4);
        let open =
            iproduct!(0..10, 0..4).map(|(x, y)| Cell(x, y)).filter(|&cell| board.is_free(cell));
        let choices = [[Role::Margin; 12].as_slice(), &[Role::Free; 5], &[Role::Fill]].concat();
        let mut roles: BTreeMap<Cell, Role> =
            open.map(|cell| (cell, pick(&mut dice, &choices))).collect();
        let cells = roles.keys().copied().collect_vec();
        roles.extend([
            (pick(&mut dice, &cells), Role::Empty),
            (pick(&mut dice, &cells), Role::Fill),
        ]);
        let role = |cell: Cell| {
            roles.get(&cell).copied().unwrap_or(if cell.1 < 4 { Role::Solid } else { Role::Empty })
        };
        let (shape, pattern) =
            (Shape::new(4, role).unwrap(), Pattern::parse(pick(&mut dice, &patterns)).unwrap());
        let question = setup::Question {
            shape: &shape,
            pattern: &pattern,
            any_order: false,
            hold,
            pieces,
            exclude,
            operations: &[],
            like_solution_finder: false,
            reach: &reach,
        };
        let answer = setup::search(&question, &Budget::unlimited()).unwrap();

        let whole = pattern.compile(usize::MAX).unwrap();
        let queues = whole.list(&whole.all()).collect_vec();
        let offers = |game: &Game| match Some(game.plays.len()) == pieces {
            true => Vec::new(),
            false => queues.iter().flat_map(|queue| offered(queue, &game.order(), hold)).collect(),
        };
        let fills = |cells: &[Cell]| cells.iter().filter(|&&cell| role(cell) == Role::Fill).count();
        let allows = |_, cells: &[Cell]| {
            cells.iter().all(|&cell| role(cell) != Role::Empty)
                && (pieces.is_some() || fills(cells) > 0)
        };
        let mut expected = BTreeMap::<Drawing, BTreeSet<_>>::new();
        for game in games(&board, &reach, offers, allows) {
            if game.plays.iter().map(|play| fills(&play.1)).sum::<usize>() == fills(&cells)
                && pieces.is_none_or(|pieces| pieces == game.plays.len())
                && !has_hole(&game, 4, exclude, |cell| role(cell) == Role::Free)
            {
                let covered = queues.iter().filter(|queue| can_deal(queue, &game.order(), hold));
                expected.entry(game.drawing()).or_default().extend(covered);
            }
        }
        // Shares of the whole queues and of the cut ones, over one denominator.
        let expected = expected
            .into_iter()
            .map(|(drawing, covered)| (drawing, covered.len() as u64 * answer.queues.total()));
        let found = answer
            .setups
            .iter()
            .map(|setup| (drawing_of(&setup.build.parts), setup.covered * whole.total()));
        assert_eq!(found.sorted().collect_vec(), expected.collect_vec(), "{question:?}");
        setups += answer.setups.len();
    }
    assert!(setups > 500, "{setups}");
}

fn keeps(mode: Mode, clears: &[Clear]) -> bool {
    match mode {
        Mode::Tetris => clears.iter().any(|clear| clear.lines == 4),
        Mode::TetrisEnd => clears[clears.len() - 1].lines == 4,
        Mode::BackToBack => {
            clears.iter().all(|clear| [0, 4].contains(&clear.lines) || clear.mini.is_some())
        }
        Mode::Spin { goal, .. } => clears.iter().any(|clear| {
            clear.lines >= goal.lines
                && clear.mini.is_some_and(|is_mini| goal.minis_count || !is_mini)
        }),
        _ => true,
    }
}

#[test]
fn a_cover_holds_the_queues_that_can_play_it_in_each_mode() {
    let spin =
        |lines, minis_count| Mode::Spin { goal: SpinGoal { lines, minis_count }, starting_b2b: 0 };
    let modes = [
        Mode::Normal,
        Mode::Tetris,
        Mode::TetrisEnd,
        spin(1, true),
        spin(1, false),
        spin(2, false),
        spin(3, false),
        Mode::BackToBack,
    ];
    let triple = "XXXXXXX___\nXXXXXX____\nXXXXXX_XXX\nXXXXXX__XX\nXXXXXX_XXX";
    let tetris = "XXXXXX____\nXXXXXXX___\nXXXXXXX___\nXXXXXXXXX_\nXXXXXXXXX_";
    let (mut dice, mut kept, budget) = (Dice::new(3), [0; 8], Budget::unlimited());
    for (round, reach) in reaches().take(rounds(60)).enumerate() {
        let reach = reach.spinning([Spins::T, Spins::All, Spins::T, Spins::AllMini][round % 4]);
        let (board, pattern) = match round % 3 {
            0 if round % 2 == 0 => (read_field(triple, 1).unwrap().board, "[TOL]!"),
            0 => (read_field(tetris, 1).unwrap().board, "[IOJ]!"),
            _ => (well(&mut dice, 4, 5), pick(&mut dice, &["[TLSI]p3", "[TJZO]!", "[TTL]!"])),
        };
        let queues = Pattern::parse(pattern).unwrap().compile(usize::MAX).unwrap();
        let (all, bag) =
            (queues.list(&queues.all()).collect_vec(), queues.bags(queues.length())[0]);
        let offers =
            |game: &Game| if game.plays.len() < 3 { unused(bag, game) } else { Vec::new() };
        let is_low = |_, cells: &[Cell]| cells.iter().all(|cell| cell.1 < 5);
        // Builds come from the freest rules, so that some cannot be played under these.
        let free = games(&board, &reach.dropping(Drop::Soft), offers, is_low);
        let ways =
            games(&board, &reach, offers, is_low).into_iter().into_group_map_by(Game::drawing);
        let is_notable = |game: &&Game| {
            game.clears
                .iter()
                .any(|clear| clear.lines == 4 || (clear.lines > 0 && clear.mini.is_some()))
        };
        let chosen = free
            .iter()
            .filter(is_notable)
            .step_by(5)
            .take(6)
            .chain(free.iter().rev().step_by(97).take(3));
        for (game, hold, (index, mode)) in iproduct!(
            chosen.filter(|game| !game.plays.is_empty()),
            [true, false],
            modes.into_iter().enumerate()
        ) {
            let parts = game
                .plays
                .iter()
                .map(|(piece, cells)| SplitPlacement::covering(*piece, cells, &reach).unwrap());
            let (build, demands) = (
                Build { board: board.clone(), parts: parts.collect() },
                Demands { mode, ..Demands::default() },
            );
            let ways = || {
                ways.get(&game.drawing())
                    .into_iter()
                    .flatten()
                    .filter(|way| keeps(mode, &way.clears))
            };
            let expected = all
                .iter()
                .filter(|queue| ways().any(|way| can_deal(queue, &way.order(), hold)))
                .cloned()
                .collect_vec();
            let cover = build::cover(&build, &queues, hold, &reach, demands, &budget).unwrap();
            assert_eq!(queues.list(&cover).collect_vec(), expected, "{mode:?} {game:?}");
            if let Some(queue) = expected.first() {
                let played = build::played_by(&build, queue, hold, &reach, demands).unwrap();
                let clears =
                    Checker::new(&board, hold, &reach).clears(queue, &played.plays()).unwrap();
                assert!(ways().any(|way| (way.order(), &way.clears) == (played.order(), &clears)));
                kept[index] += 1;
            }
        }
    }
    assert!(kept.iter().all(|&count| count > 0), "{kept:?}");
}

/// The board, the piece in hand and the plays made, at the end of a combo.
fn ending(
    start: &Board,
    queue: &[Piece],
    plays: &[(Piece, Vec<Cell>)],
) -> (usize, Vec<String>, Bag) {
    let mut board = start.clone();
    plays.iter().for_each(|(_, cells)| _ = lock(&mut board, cells, Block::Grey));
    let dealt: Bag = queue.iter().copied().take(plays.len() + 1).collect();
    (
        plays.len(),
        board.row_texts(),
        dealt.minus(plays.iter().map(|play| play.0).collect()).unwrap(),
    )
}

fn plain_combos(
    board: &Board,
    queue: &[Piece],
    hold: bool,
    reach: &Reach,
) -> BTreeSet<(usize, Vec<String>, Bag)> {
    let goes_on = |game: &Game| game.clears.iter().all(|clear| clear.lines > 0);
    let offers =
        |game: &Game| if goes_on(game) { offered(queue, &game.order(), hold) } else { Vec::new() };
    let combos = games(board, reach, offers, |_, _| true).into_iter().filter(goes_on).collect_vec();
    let longer: BTreeSet<_> =
        combos.iter().filter_map(|game| Some(game.plays.split_last()?.1)).collect();
    let ends =
        combos.iter().filter(|game| !game.plays.is_empty() && !longer.contains(&game.plays[..]));
    ends.map(|game| {
        let (length, _, hand) = ending(&Board::new(10), queue, &game.plays);
        (length, game.board.row_texts(), hand)
    })
    .collect()
}

#[test]
fn the_combos_are_all_those_that_cannot_go_on() {
    let (mut dice, mut combos) = (Dice::new(4), 0);
    for (round, reach) in reaches().take(rounds(200)).enumerate() {
        let (width, hold) = (pick(&mut dice, &[2, 3, 4]), round % 3 > 0);
        let mut board = well(&mut dice, width, 8);
        board.clear_full_rows();
        let queue =
            (0..pick(&mut dice, &[1, 3, 5])).map(|_| pick(&mut dice, &Piece::ALL)).collect_vec();
        let found = ren::combos(&board, &queue, hold, &reach, &Budget::unlimited()).0;
        let ends = found.iter().map(|plays| {
            let piece = |name: &str| Piece::from_letter(name.chars().next().unwrap()).unwrap();
            ending(
                &board,
                &queue,
                &plays.iter().map(|play| (piece(&play.piece), play.cells.clone())).collect_vec(),
            )
        });
        assert_eq!(
            ends.collect::<BTreeSet<_>>(),
            plain_combos(&board, &queue, hold, &reach),
            "{round}"
        );
        assert!(found.is_sorted_by_key(|plays| std::cmp::Reverse(plays.len())));
        combos += found.len();
    }
    assert!(combos > 500, "{combos}");
}
