use std::collections::HashMap;

use itertools::Itertools;
use minolab_clear as clear;
use minolab_clear::percent::{Method, solvable};
use minolab_clear::setup::{Question, Shape};
use minolab_input::Line;
use minolab_search::Budget;
use minolab_tetris::{Block, Board, fumen};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::{board_of, pattern_of};
use super::solution::{share, union};
use super::{Drawing, Rules};
use crate::{Control, Error, Gallery, Stop};

/// Which finished boards to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Exclude {
    /// None.
    #[default]
    None,
    /// Those with an empty cell under a block.
    Holes,
    /// Those with an empty cell that has no way down to it.
    StrictHoles,
}

/// Asks for the ways to fill a shape. With no margin, these are its congruents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetupRequest {
    /// Rows of ten cells, top first: `*` must be covered, `.` may be, `+` may be and is never a hole,
    /// `_` must stay empty, and `X` is filled already.
    pub shape: Vec<String>,
    /// The queues that build the setup.
    pub patterns: String,
    /// How the player may handle the pieces.
    #[serde(default)]
    pub rules: Rules,
    /// Exactly how many pieces to place. By default, only those that touch a cell to fill.
    #[serde(default)]
    pub pieces: Option<usize>,
    /// Which finished boards to leave out.
    #[serde(default)]
    pub exclude: Exclude,
    /// Rank the setups by their rate of a perfect clear in this many lines.
    #[serde(default)]
    pub lines: Option<usize>,
    /// The queues for that clear. By default, the rest of a 7-bag in any order, then new bags.
    #[serde(default)]
    pub next: Option<String>,
}

impl SetupRequest {
    /// A request that does not rank by perfect clears.
    pub fn new(shape: Vec<String>, patterns: &str) -> SetupRequest {
        let (patterns, rules) = (patterns.to_owned(), Rules::default());
        SetupRequest {
            shape,
            patterns,
            rules,
            pieces: None,
            exclude: Exclude::None,
            lines: None,
            next: None,
        }
    }
}

/// One way to fill a shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Setup {
    /// Its pieces.
    #[serde(flatten)]
    pub drawing: Drawing,
    /// The queues that can build it.
    pub covered: u64,
    /// The next queues that have a perfect clear, and all of them. Absent if it was not asked for,
    /// the setup stands above the lines, or a limit came first.
    pub perfect_clear: Option<(u64, u64)>,
}

/// The ways to fill a shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetupReport {
    /// The queues that can build at least one.
    pub any: u64,
    /// Distinct queues, once cut to the pieces that can matter.
    pub total: u64,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The rows that were filled already, top first.
    pub board: Vec<String>,
    /// The setups, by their perfect-clear rate and then by their share of the queues.
    pub setups: Vec<Setup>,
}

/// Reads a shape: a field file, or a page of a fumen. There grey is filled already, the colours of
/// the pieces in `margin` are margin, and other colours are to be filled.
pub fn read_shape(text: &str, page: usize, margin: &str) -> Result<Vec<String>, Error> {
    let lines = clear::field_lines(text);
    let (height, rows) = clear::split_count(&lines)?;
    if !rows.first().is_some_and(|first| fumen::is_fumen(first.text)) {
        Shape::read(rows, height)?;
        return Ok(rows[rows.len().saturating_sub(height.unwrap_or(usize::MAX))..]
            .iter()
            .map(|row| row.text.to_owned())
            .collect());
    }
    let letter = |block: &Block| match *block {
        Block::Empty => '_',
        Block::Grey => 'X',
        Block::Mino(piece) if margin.to_uppercase().contains(piece.letter()) => '.',
        Block::Mino(_) => '*',
    };
    Ok(clear::read_field_lines(rows, page)?
        .board
        .rows()
        .rev()
        .map(|row| row.iter().map(letter).collect())
        .collect())
}

/// Lists the ways to fill a shape.
pub fn setup(request: &SetupRequest, control: &Control) -> Result<SetupReport, Error> {
    let budget = Budget::for_listing(control);
    let shape = Shape::read(&request.shape.iter().map(|row| Line::whole(row)).collect_vec(), None)
        .map_err(|error| error.in_value("`shape`"))?;
    let (pattern, reach) = (pattern_of(&request.patterns)?, request.rules.reach(&budget)?);
    let next = request.next.as_deref().map(pattern_of).transpose()?;
    let exclude = match request.exclude {
        Exclude::None => clear::setup::Exclude::Nothing,
        Exclude::Holes => clear::setup::Exclude::Holes,
        Exclude::StrictHoles => clear::setup::Exclude::StrictHoles,
    };
    let (hold, pieces) = (request.rules.hold, request.pieces);
    let question = Question {
        shape: &shape,
        pattern: &pattern,
        any_order: false,
        hold,
        pieces,
        exclude,
        operations: &[],
        reach: &reach,
    };
    let answer = clear::setup::search(&question, &budget)?;

    budget.begin("rating each setup", answer.setups.len() as u64);
    let (mut rates, mut setups) = (HashMap::new(), Vec::new());
    for found in &answer.setups {
        let board = found.build.painted().recoloured(|_| Block::Grey);
        let key = (board, next.is_none().then(|| found.build.bag()));
        if let Some(lines) = request.lines
            && key.0.stack() <= lines
            && !rates.contains_key(&key)
            && budget.check().is_ok()
        {
            let next = next.clone().map_or_else(|| rest_of_bag(found.build.bag()), Ok)?;
            rates.insert(key.clone(), rate(&key.0, lines, &next, hold, &reach, &budget)?);
        }
        let covered = found.cover.as_ref().map_or(0, clear::QueueSet::count);
        setups.push(Setup {
            drawing: Drawing::of(&found.build),
            covered,
            perfect_clear: rates.get(&key).copied().flatten(),
        });
    }
    let rate = |setup: &Setup| {
        setup.perfect_clear.map_or(-1.0, |(success, total)| success as f64 / total as f64)
    };
    setups.sort_by(|a, b| rate(b).total_cmp(&rate(a)).then(b.covered.cmp(&a.covered)));
    Ok(SetupReport {
        any: union(&answer.queues, answer.setups.iter().filter_map(|setup| setup.cover.as_ref()))
            .count(),
        total: answer.queues.total(),
        complete: budget.stopped().is_none(),
        stopped: budget.stopped(),
        board: shape.board().row_texts(),
        setups,
    })
}

/// What a 7-bag deals once `used` has come out of it, then enough new bags for any clear.
fn rest_of_bag(used: clear::Bag) -> Result<clear::Pattern, Error> {
    let bags = clear::SORTED.into_iter().map(|piece| used.count(piece)).max().unwrap_or(0);
    let rest: clear::Bag =
        clear::SORTED.into_iter().filter(|&piece| used.count(piece) < bags).collect();
    pattern_of(&format!(
        "{}*!,*!,*!",
        if rest.is_empty() { String::new() } else { format!("[{rest}]!,") }
    ))
}

fn rate(
    board: &Board,
    lines: usize,
    next: &clear::Pattern,
    hold: bool,
    reach: &clear::Reach,
    budget: &Budget,
) -> Result<Option<(u64, u64)>, Error> {
    if board.filled().count() == fumen::WIDTH * lines {
        return Ok(Some((1, 1)));
    }
    let problem = clear::Problem::new(board, lines, hold, reach.clone())?;
    let queues = problem.queues(next)?;
    let (solved, stop) = solvable(&problem, &queues, Method::best_for(&problem), budget);
    Ok(stop.is_none().then(|| (solved.count(), queues.total())))
}

impl SetupReport {
    /// The setups, each under its number and its perfect-clear rate, or else its share of the queues.
    pub fn gallery(&self) -> Result<Gallery, Error> {
        let board = board_of(&self.board)?;
        let panel = |(number, setup): (usize, &Setup)| {
            let caption = match setup.perfect_clear {
                Some((success, total)) => format!("{number}. PC {}", share(success, total)),
                None => format!("{number}. {}", share(setup.covered, self.total)),
            };
            (caption, setup.drawing.grid(&board))
        };
        Ok(Gallery((1..).zip(&self.setups).map(panel).collect()))
    }
}
