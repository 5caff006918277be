//! The nodes and edges of a minimal acyclic automaton.
//! The [`queues`](crate::queues) module draws one.

use hashbrown::HashMap;
use minolab_tetris::Piece;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    /// The node of a queue that has run out.
    pub const END: NodeId = NodeId(0);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub piece: Piece,
    pub to: NodeId,
    /// The first of the suffixes that take this edge: a bit in a narrow node, a block in a wide
    /// one.
    pub offset: u32,
    /// A bit for each suffix of `to`, if it is narrow.
    pub suffixes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// One edge is inline, since most nodes of a pattern that lists its queues have only one.
    pub edges: SmallVec<[Edge; 1]>,
    /// How many suffixes it has.
    pub total: u64,
    pub blocks: u32,
    pub is_narrow: bool,
}

/// Builds nodes from the end backwards. Equal nodes are merged, which keeps the automaton minimal.
#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub nodes: Vec<Node>,
    /// Each node, keyed by where each of the seven pieces leads from it.
    known: HashMap<[u32; 7], NodeId>,
}

impl Builder {
    pub fn new() -> Builder {
        let end = Node { edges: SmallVec::new(), total: 1, blocks: 1, is_narrow: true };
        Builder { nodes: vec![end], known: HashMap::new() }
    }

    pub fn total(&self, node: NodeId) -> u64 {
        self.nodes[node.0 as usize].total
    }

    pub fn node(&mut self, edges: &[(Piece, NodeId)]) -> NodeId {
        let mut key = [u32::MAX; 7];
        edges.iter().for_each(|&(piece, to)| key[piece as usize] = to.0);
        if let Some(&node) = self.known.get(&key) {
            return node;
        }
        let total = edges.iter().map(|edge| self.total(edge.1)).fold(0, u64::saturating_add);
        let node = self.push(edges, total, total <= 64);
        self.known.insert(key, node);
        node
    }

    /// Starts again with one queue. The node numbered `n` stands for its last `n` pieces.
    pub fn reset_to(&mut self, queue: &[Piece]) -> NodeId {
        self.nodes.truncate(1);
        self.known.clear();
        queue.iter().rfold(NodeId::END, |node, &piece| self.push(&[(piece, node)], 1, true))
    }

    pub fn push(&mut self, edges: &[(Piece, NodeId)], total: u64, is_narrow: bool) -> NodeId {
        let mut used = 0u32;
        let edge = |&(piece, to): &(Piece, NodeId)| {
            let (next, offset) = (&self.nodes[to.0 as usize], used);
            used = used.saturating_add(if is_narrow { next.total as u32 } else { next.blocks });
            Edge { piece, to, offset, suffixes: u64::MAX >> 64u64.saturating_sub(next.total) }
        };
        let edges = edges.iter().map(edge).collect();
        self.nodes.push(Node { edges, total, blocks: if is_narrow { 1 } else { used }, is_narrow });
        NodeId(self.nodes.len() as u32 - 1)
    }
}
