//! From a pattern to its smallest automaton, by following all of its lines at once.

use ethnum::U256;
use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::Error;
use minolab_tetris::Piece;
use smallvec::SmallVec;

use super::Pattern;
use crate::automaton::{Builder, NodeId};
use crate::{Bag, Queues, SORTED};

const MOST_QUEUES: u64 = 1_000_000_000;
/// Lines that overlap in many ways can make the automaton huge, however few queues they have.
const MOST_STEPS: usize = 4_000_000;
/// The limit grows with the pattern's own size, so that no plain file meets it.
const STEPS_FOR_EACH_PIECE: usize = 2;

impl Pattern {
    /// The distinct queues, each cut to its first `length` pieces. A cut queue counts once, however
    /// many whole ones begin with it.
    pub fn compile(&self, length: usize) -> Result<Queues, Error> {
        cut(self, length.min(self.length))
    }

    /// The queues for a game that can play only their first `horizon` pieces. They are cut there
    /// if that leaves all equally likely, and else only where it does.
    pub fn compile_evenly(&self, horizon: usize) -> Result<Queues, Error> {
        if horizon >= self.length || (self.lines().len() == 1 && !self.is_extended) {
            return self.compile(horizon);
        }
        evenly(self, horizon)
    }
}

/// A place in one line of a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    /// The element's place in the pattern's spelling.
    at: u32,
    /// Pieces taken from the element so far.
    taken: u8,
    /// Those pieces, in a draw.
    drawn: Bag,
    /// The sequences that begin with them, in a list.
    range: (u32, u32),
    /// Whether only one run of pieces leads here, so that it is met once.
    is_unique: bool,
}

impl Cursor {
    fn start(at: u32, is_unique: bool) -> Cursor {
        Cursor { at, taken: 0, drawn: Bag::EMPTY, range: (0, u32::MAX), is_unique }
    }

    #[inline]
    fn after(mut self, piece: Piece, pattern: &Pattern) -> Option<Cursor> {
        let index = pattern.spelling[self.at as usize] as usize;
        if let Some(&single) = Piece::ALL.get(index) {
            return (single == piece).then(|| Cursor::start(self.at + 1, self.is_unique));
        }
        let element = &pattern.elements[index];
        if let Some(listed) = &element.listed {
            let fits = |&index: &u32| {
                listed[index as usize * element.length + usize::from(self.taken)] == piece
            };
            let mut range = self.range.0..self.range.1.min((listed.len() / element.length) as u32);
            let first = range.find(fits)?;
            self.range = (first, first + 1 + range.take_while(fits).count() as u32);
        } else {
            self.drawn = Some(self.drawn.with(piece))
                .filter(|drawn| drawn.count(piece) <= element.bag().count(piece))?;
            self.is_unique = false;
        }
        self.taken += 1;
        let is_over = usize::from(self.taken) == element.length;
        Some(if is_over { Cursor::start(self.at + 1, false) } else { self })
    }
}

/// Most patterns have one line.
type Cursors = SmallVec<[Cursor; 1]>;

struct Compiler<'a> {
    pattern: &'a Pattern,
    builder: Builder,
    known: HashMap<Cursors, NodeId>,
    steps: usize,
}

fn cut(pattern: &Pattern, length: usize) -> Result<Queues, Error> {
    counted(automaton(pattern, length)?)
}

fn evenly(pattern: &Pattern, horizon: usize) -> Result<Queues, Error> {
    let whole = automaton(pattern, pattern.length)?;
    let queues = match even_length(&whole, horizon) {
        length if length == pattern.length => counted(whole),
        length => {
            drop(whole);
            cut(pattern, length)
        }
    };
    Ok(queues?.with_horizon(horizon))
}

fn counted(queues: Queues) -> Result<Queues, Error> {
    match queues.total() {
        ..=MOST_QUEUES => Ok(queues),
        _ => Err(Error::new(format!("the pattern expands past the limit of {MOST_QUEUES} queues"))),
    }
}

/// The least length from `horizon` at which each cut queue begins equally many whole ones. Past the
/// horizon, the pieces that then follow for certain are kept, so that the queues read as whole.
fn even_length(whole: &Queues, horizon: usize) -> usize {
    // The automaton's own totals saturate. Each node stands after those that it leads to.
    let mut endings = vec![U256::ONE];
    for node in &whole.builder.nodes[1..] {
        let each = node.edges.iter().map(|edge| endings[edge.to.0 as usize]);
        endings.push(each.fold(U256::ZERO, U256::wrapping_add));
    }
    let common = |layer: Vec<NodeId>| {
        layer.into_iter().map(|node| endings[node.0 as usize]).all_equal_value().ok()
    };
    let mut even = whole.layers().map(common).enumerate().skip(horizon);
    match even.find(|(_, endings)| endings.is_some()) {
        Some((length, endings)) if length > horizon => {
            length + even.take_while(|(_, later)| *later == endings).count()
        }
        _ => horizon,
    }
}

fn automaton(pattern: &Pattern, length: usize) -> Result<Queues, Error> {
    let mut compiler =
        Compiler { pattern, builder: Builder::new(), known: HashMap::new(), steps: 0 };
    let starts = pattern.starts[..pattern.lines().len()].iter();
    let root = compiler.node(starts.map(|&at| Cursor::start(at as u32, true)).collect(), length)?;
    Ok(Queues::new(compiler.builder, root, length))
}

impl Compiler<'_> {
    fn node(&mut self, cursors: Cursors, pieces_left: usize) -> Result<NodeId, Error> {
        if pieces_left == 0 {
            return Ok(NodeId::END);
        }
        let shared = cursors.iter().filter(|cursor| !cursor.is_unique).count();
        let may_recur = shared == cursors.len();
        if may_recur && let Some(&node) = self.known.get(&cursors) {
            return Ok(node);
        }
        self.steps += shared;
        let most =
            MOST_STEPS + STEPS_FOR_EACH_PIECE * self.pattern.lines().len() * self.pattern.length;
        if self.steps > most {
            return Err(Error::new(format!(
                "the pattern's lines expand past the limit of {most} steps"
            )));
        }
        let mut edges = SmallVec::<[_; 7]>::new();
        for piece in SORTED {
            let next: Cursors =
                cursors.iter().filter_map(|cursor| cursor.after(piece, self.pattern)).collect();
            if !next.is_empty() {
                edges.push((piece, self.node(next, pieces_left - 1)?));
            }
        }
        let node = self.builder.node(&edges);
        if may_recur {
            self.known.insert(cursors, node);
        }
        Ok(node)
    }
}
