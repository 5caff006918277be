use minolab::Control;
use minolab::puyo::{self, Direction, DuelReport, DuelRequest, Goal, Move, Puzzle, Site};
use minolab_input::Line;
use minolab_puyo::tsu::{WIDTH, read_pairs};
use minolab_puyo::{Alphabet, Board, Pair};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, Registry, Section};

pub struct Puyo;

impl Section for Puyo {
    fn register(registry: &mut impl Registry) {
        registry.job::<Puzzle>();
        registry.job::<puyo::NazoRequest>();
        registry.call("read puzzle", |text: String, _| Ok(Puzzle::parse(&text)?));
        registry.call("read pairs", |text: String, _| {
            let pairs = read_pairs(Line::whole(&text)).map_err(|error| error.in_value("pairs"))?;
            Ok(Vec::from_iter(pairs.into_iter().map(|pair| Alphabet::Tsu.spell(pair))))
        });
        registry.call("read moves", |text: String, _| {
            Ok(Vec::from_iter(read_moves(&text)?.into_iter().map(|(play, _)| play)))
        });
        registry.call("read field moves", |(text, pairs): (String, usize), _| {
            read_field_moves(&text, pairs)
        });
        registry.call("write moves", |moves: Vec<Move>, _| {
            Ok(Vec::from_iter(moves.iter().map(|play| format!("{play:#}"))).join(" "))
        });
        registry.call("read goal", |text: String, _| text.parse::<Goal>().map_err(Fault::new));
        registry.call("write goal", |goal: Goal, _| Ok(goal.to_string()));
        registry.call("write url", |puzzle: Puzzle, _| Ok(puzzle.to_url(Site::Ishikawa)?));
        registry.call("panels", |puzzle: Puzzle, _| panels(&puzzle));
        registry.call("duel", duel);
        registry.picture("puzzle", |puzzle: Puzzle| Ok(puzzle.picture()?));
        registry.picture("duel", |report: DuelReport| Ok(report.picture()?));
    }
}

/// Moves such as `2 up, 0r`, each with the text that it was read from.
fn read_moves(text: &str) -> Result<Vec<(Move, Line<'_>)>, Fault> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut rest, mut moves) = (text.trim_start_matches(is_gap), Vec::new());
    while !rest.is_empty() {
        let column = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        let side = rest[column..].trim_start();
        let after = side.trim_start_matches(|c: char| !is_gap(c));
        let written = Line::whole(text).part(&rest[..rest.len() - after.len()]);
        moves.push((written.text.parse().map_err(|cause: String| written.error(cause))?, written));
        rest = after.trim_start_matches(is_gap);
    }
    Ok(moves)
}

/// The moves of so many pairs on the real game's field. A fault is marked in the user's own text.
fn read_field_moves(text: &str, pairs: usize) -> Result<Vec<Move>, Fault> {
    let check = |(index, (play, written)): (usize, (Move, Line<'_>))| {
        let cause = if !Board::new(WIDTH).admits(play) {
            format!("`{play}` is off the field, whose columns are 0 to {}", WIDTH - 1)
        } else if index >= pairs {
            format!("move {} has no pair; add one under Pairs", index + 1)
        } else {
            return Ok(play);
        };
        Err(written.error(cause).into())
    };
    read_moves(text)?.into_iter().enumerate().map(check).collect()
}

/// One moment of a game.
#[derive(Serialize, JsonSchema)]
struct Panel {
    caption: String,
    /// Top first.
    rows: Vec<String>,
    /// The puyos that pop, or that just landed.
    marked: Vec<[usize; 2]>,
}

fn panels(puzzle: &Puzzle) -> Result<Vec<Panel>, Fault> {
    let panels = puzzle.strip()?.panels.into_iter().map(|panel| Panel {
        caption: panel.caption,
        rows: panel.board.rows(Alphabet::Tsu),
        marked: panel.marked,
    });
    Ok(panels.collect())
}

/// A duel that a person is playing.
#[derive(Deserialize, JsonSchema)]
struct Played {
    request: DuelRequest,
    moves: Vec<Move>,
}

#[derive(Serialize, JsonSchema)]
struct Position {
    /// The duel as it would end if the person gave up now.
    report: DuelReport,
    /// The falling pair, then those to come. None once the duel is over.
    pairs: Vec<String>,
    /// Every move of the falling pair.
    landings: Vec<Landing>,
    /// The board before each step of the last move's chain.
    pops: Vec<Panel>,
}

#[derive(Serialize, JsonSchema)]
struct Landing {
    play: Move,
    /// The column, row and letter of both puyos.
    puyos: Vec<(usize, usize, char)>,
}

/// Plays the duel again from its start, since its seed decides all that the adversary does.
fn duel(Played { request, moves }: Played, control: &Control) -> Result<Position, Fault> {
    let (mut moves, mut board) = (moves.into_iter(), None);
    let (mut pairs, mut landings, mut pops) = (Vec::new(), Vec::new(), Vec::new());
    let report = puyo::duel_by_hand(&request, control, |view| {
        let board = board.get_or_insert_with(|| Board::new(view.width()));
        let pair = pair_of(&view.pieces()[0])?;
        let Some(play) = moves.next().filter(|&play| view.admits(play)) else {
            (pairs, landings) = (view.pieces(), landings_of(board, pair));
            return None;
        };
        board.place(pair, play);
        pops = chain_of(board);
        Some(play)
    })?;
    Ok(Position { report, pairs, landings, pops })
}

fn pair_of(letters: &str) -> Option<Pair> {
    let mut colors = letters.chars().filter_map(|letter| Alphabet::Paper.color(letter));
    Some(Pair::new(colors.next()?, colors.next()?))
}

fn landings_of(board: &Board, pair: Pair) -> Vec<Landing> {
    let sides = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let moves = (0..board.width() as u8).flat_map(|x| sides.map(|dir| Move { x, dir }));
    let landing = |play| {
        let mut after = board.clone();
        after.place(pair, play);
        let new = after.puyos().filter(|&(cell, _)| board.get(cell).is_none());
        let puyos = new.map(|([x, y], color)| (x, y, Alphabet::Paper.letter(color))).collect();
        Landing { play, puyos }
    };
    moves.filter(|&play| board.admits(play)).map(landing).collect()
}

/// Runs the board's chain to its end.
fn chain_of(board: &mut Board) -> Vec<Panel> {
    let step = |number: usize| {
        let rows = board.rows(Alphabet::Paper);
        let marked = board.pop(rows.len())?.cells().collect();
        Some(Panel { caption: number.to_string(), rows, marked })
    };
    (1..).map_while(step).collect()
}
