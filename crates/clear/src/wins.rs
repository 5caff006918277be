//! Which queues of a block can be played to the end, over any graph of plays.
//!
//! It is a memoised depth-first search over the graph and the queues' automaton together. It
//! carries a bit for each suffix, so up to 64 queues are searched at once, and each drops out when
//! it wins.

use minolab_search::{Budget, Stop, Table};
use minolab_tetris::Piece;

use crate::automaton::{Builder, NodeId};

/// States are numbers, and each play leads from one to the next.
pub(crate) trait Graph {
    /// Readies the plays of `piece` from `state`, and returns a cursor for [`Graph::next`].
    fn plays(&mut self, state: u32, piece: Piece) -> Result<u32, Stop>;

    /// The state after the cursor's next play, if it has one.
    fn next(&self, state: u32, cursor: &mut u32) -> Option<u32>;
}

/// A position in the search: the graph's state, the first piece not yet played (`hand`), and the
/// automaton's node for the rest of the queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub state: u32,
    pub hand: Piece,
    pub node: NodeId,
    pub plays_left: usize,
}

/// The suffixes of a moment that have been searched, and those of them that win.
#[derive(Clone, Copy, Default)]
struct Memo {
    tried: u64,
    won: u64,
}

/// The search and its memo table, which is valid for one graph only.
pub(crate) struct Wins<'a> {
    pub hold: bool,
    memo: Table<'a, (u64, Piece), Memo>,
    /// Working space for [`Wins::line`].
    single: Option<Builder>,
}

impl<'a> Wins<'a> {
    pub fn new(hold: bool, budget: &'a Budget) -> Self {
        Wins { hold, memo: Table::new(budget), single: None }
    }

    pub fn bytes(&self) -> usize {
        self.memo.bytes()
    }

    pub fn forget(&mut self) {
        self.memo.clear();
    }

    /// Which of the `wanted` queue suffixes can make all the plays that are left from here. One bit
    /// a suffix of `at.node`, which must be narrow.
    pub fn winning_suffixes(
        &mut self,
        graph: &mut impl Graph,
        nodes: &Builder,
        at: Moment,
        wanted: u64,
    ) -> Result<u64, Stop> {
        let edges = &nodes.nodes[at.node.0 as usize].edges;
        if at.plays_left == 1 {
            let mut can_play = |piece| {
                graph.plays(at.state, piece).map(|mut c| graph.next(at.state, &mut c).is_some())
            };
            if can_play(at.hand)? {
                return Ok(wanted);
            }
            let mut won = 0;
            for edge in
                edges.iter().filter(|edge| self.hold && wanted >> edge.offset & edge.suffixes != 0)
            {
                won |= if can_play(edge.piece)? { edge.suffixes << edge.offset } else { 0 };
            }
            return Ok(won & wanted);
        }

        let key = (u64::from(at.state) << 32 | u64::from(at.node.0), at.hand);
        let is_worth_keeping = at.plays_left > 2;
        let mut memo = if is_worth_keeping {
            self.memo.get(&key).unwrap_or_default()
        } else {
            Memo::default()
        };
        let untried = wanted & !memo.tried;
        if untried == 0 {
            return Ok(memo.won & wanted);
        }
        for edge in edges {
            let asked = untried >> edge.offset & edge.suffixes;
            let mut unsolved = asked;
            for (played, hand) in self.choices(at.hand, edge.piece) {
                if unsolved == 0 {
                    break;
                }
                let mut cursor = graph.plays(at.state, played)?;
                while unsolved != 0
                    && let Some(state) = graph.next(at.state, &mut cursor)
                {
                    let next = Moment { state, hand, node: edge.to, plays_left: at.plays_left - 1 };
                    unsolved &= !self.winning_suffixes(graph, nodes, next, unsolved)?;
                }
            }
            memo.won |= (asked & !unsolved) << edge.offset;
        }
        if is_worth_keeping {
            self.memo.set(key, Memo { tried: memo.tried | untried, won: memo.won })?;
        }
        Ok(memo.won & wanted)
    }

    /// The choices once `drawn` is seen, each as the piece played and the piece then in hand. Hold
    /// gives a second choice, unless the two pieces are the same.
    #[inline]
    pub fn choices(
        &self,
        hand: Piece,
        drawn: Piece,
    ) -> impl Iterator<Item = (Piece, Piece)> + use<> {
        [(hand, drawn), (drawn, hand)].into_iter().take(1 + usize::from(self.hold && hand != drawn))
    }

    /// A way to play one queue from state 0: each piece, and the state after it.
    pub fn line(
        &mut self,
        graph: &mut impl Graph,
        queue: &[Piece],
        plays: usize,
    ) -> Result<Option<Vec<(Piece, u32)>>, Stop> {
        self.forget();
        let mut nodes = self.single.take().unwrap_or_else(Builder::new);
        nodes.reset_to(queue);
        let behind = |index: usize| NodeId(queue.len().saturating_sub(index) as u32);
        let (mut line, mut state, mut hand) = (Vec::with_capacity(plays), 0, queue[0]);
        'plays: for index in 0..plays {
            for (played, kept) in self.choices(hand, queue.get(index + 1).copied().unwrap_or(hand))
            {
                let mut cursor = graph.plays(state, played)?;
                while let Some(next) = graph.next(state, &mut cursor) {
                    let at = Moment {
                        state: next,
                        hand: kept,
                        node: behind(index + 2),
                        plays_left: plays - 1 - index,
                    };
                    if at.plays_left == 0 || self.winning_suffixes(graph, &nodes, at, 1)? == 1 {
                        line.push((played, next));
                        (state, hand) = (next, kept);
                        continue 'plays;
                    }
                }
            }
            return Ok(None);
        }
        self.single = Some(nodes);
        Ok(Some(line))
    }
}
