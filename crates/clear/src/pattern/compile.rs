//! From a pattern to its smallest automaton, by following all of its lines at once.

use hashbrown::HashMap;
use minolab_input::Error;
use minolab_tetris::Piece;
use smallvec::SmallVec;

use super::{Element, Pattern};
use crate::queues::{Builder, NodeId};
use crate::{Bag, Queues, SORTED};

const MOST_QUEUES: u64 = 1_000_000_000;
/// Lines that overlap in many ways can make the automaton huge, however few queues they have.
const MOST_CURSORS: usize = 4_000_000;

/// A place in one line of a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    line: u32,
    element: u8,
    /// Pieces taken from the element so far.
    taken: u8,
    /// Those pieces, in a draw.
    drawn: Bag,
    /// The sequences that begin with them, in a list.
    range: (u32, u32),
}

impl Cursor {
    fn start(line: u32, element: u8) -> Cursor {
        Cursor { line, element, taken: 0, drawn: Bag::EMPTY, range: (0, u32::MAX) }
    }

    fn after(mut self, piece: Piece, pattern: &Pattern) -> Option<Cursor> {
        let length = match &pattern.lines[self.line as usize][usize::from(self.element)] {
            Element::Draw { bag, picks } => {
                self.drawn = Some(self.drawn.with(piece))
                    .filter(|drawn| drawn.count(piece) <= bag.count(piece))?;
                *picks
            }
            Element::Listed { pieces, length } => {
                let fits = |&index: &u32| {
                    pieces[index as usize * length + usize::from(self.taken)] == piece
                };
                let mut range = self.range.0..self.range.1.min((pieces.len() / length) as u32);
                let first = range.find(fits)?;
                self.range = (first, first + 1 + range.take_while(fits).count() as u32);
                *length
            }
        };
        self.taken += 1;
        Some(if usize::from(self.taken) == length {
            Cursor::start(self.line, self.element + 1)
        } else {
            self
        })
    }
}

/// Most patterns have one line.
type Cursors = SmallVec<[Cursor; 1]>;

struct Compiler<'a> {
    pattern: &'a Pattern,
    builder: Builder,
    known: HashMap<Cursors, NodeId>,
    cursors: usize,
}

pub fn queues(pattern: &Pattern, length: usize) -> Result<Queues, Error> {
    let mut compiler =
        Compiler { pattern, builder: Builder::new(), known: HashMap::new(), cursors: 0 };
    let starts = (0..pattern.lines.len() as u32).map(|line| Cursor::start(line, 0));
    let root = compiler.node(starts.collect(), length)?;
    Ok(compiler.builder.finish(root, length))
}

impl Compiler<'_> {
    fn node(&mut self, cursors: Cursors, pieces_left: usize) -> Result<NodeId, Error> {
        if pieces_left == 0 {
            return Ok(NodeId::END);
        }
        if let Some(&node) = self.known.get(&cursors) {
            return Ok(node);
        }
        self.cursors += cursors.len();
        if self.cursors > MOST_CURSORS {
            return Err(Error::new(format!(
                "the pattern's lines expand past the limit of {MOST_CURSORS} steps"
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
        if self.builder.total(node) > MOST_QUEUES {
            return Err(Error::new(format!(
                "the pattern expands past the limit of {MOST_QUEUES} queues"
            )));
        }
        self.known.insert(cursors, node);
        Ok(node)
    }
}
