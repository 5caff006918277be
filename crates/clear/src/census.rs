//! Which queues hold how many of each piece among their first few.

use hashbrown::HashMap;
use minolab_tetris::Piece;

use crate::Queues;
use crate::queues::NodeId;

/// For each piece, a word of the queues that have it at some place.
type Places = Vec<[u64; 7]>;

/// Sets of queues as a word for each block, by pieces seen, piece and copies.
#[derive(Clone, Debug)]
pub(crate) struct Census(Vec<[Vec<Vec<u64>>; 7]>);

impl Census {
    /// Past this, the sets would outgrow the processor's cache, and most of each would be idle.
    pub const MOST_BLOCKS: usize = 4096;

    pub fn new(queues: &Queues) -> Census {
        let (mut endings, all) = (HashMap::new(), queues.all().0);
        let mut dealt = vec![[(); 7].map(|()| vec![0; all.len()]); queues.length()];
        for (block, &bits) in all.iter().enumerate() {
            let (prefix, node) = queues.block(block);
            for (place, &piece) in prefix.iter().enumerate() {
                dealt[place][piece as usize][block] = bits;
            }
            let ending = endings.entry(node).or_insert_with(|| {
                let mut places = vec![[0; 7]; queues.length() - prefix.len()];
                mark(queues, node, 0, &mut places);
                places
            });
            for (sets, words) in dealt[prefix.len()..].iter_mut().zip(ending as &Places) {
                sets.iter_mut().zip(words).for_each(|(set, &word)| set[block] = word);
            }
        }

        let mut so_far = <[Vec<Vec<u64>>; 7]>::default();
        let deal = |sets: [Vec<u64>; 7]| {
            so_far.iter_mut().zip(sets).for_each(|(by_copies, set)| count_in(by_copies, set));
            so_far.clone()
        };
        Census(dealt.into_iter().map(deal).collect())
    }

    /// The queues with at least `copies` of a piece among their first `seen`, unless there are none.
    #[inline]
    pub fn holding(&self, seen: usize, piece: Piece, copies: usize) -> Option<&[u64]> {
        let sets = &self.0[seen.min(self.0.len()) - 1][piece as usize];
        sets.get(copies - 1).map(Vec::as_slice)
    }
}

/// Marks the pieces of a narrow node's endings, whose bits begin at `first`.
fn mark(queues: &Queues, node: NodeId, first: u32, places: &mut [[u64; 7]]) {
    let Some((here, later)) = places.split_first_mut() else { return };
    for edge in &queues.node(node).edges {
        here[edge.piece as usize] |= edge.endings << (first + edge.offset);
        mark(queues, edge.to, first + edge.offset, later);
    }
}

/// Counts one more copy in each queue of `dealt`. Set `n` holds the queues with more than `n`.
fn count_in(by_copies: &mut Vec<Vec<u64>>, mut dealt: Vec<u64>) {
    for set in by_copies.iter_mut() {
        for (word, carry) in set.iter_mut().zip(&mut dealt) {
            (*word, *carry) = (*word | *carry, *word & *carry);
        }
    }
    if dealt.iter().any(|&word| word != 0) {
        by_copies.push(dealt);
    }
}
