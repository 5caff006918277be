//! The queues that one tiling covers.

use minolab_search::{Budget, Meter, Stop};
use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;

use super::Orders;
use super::orders::Line;
use super::sieve::Sieve;
use crate::automaton::NodeId;
use crate::queues::BlockMask;
use crate::wins::{Graph, Moment, Wins};
use crate::{QueueSet, Queues};

/// A step of the walk costs about as much as this many words of the sieve.
const WORDS_PER_STEP: usize = 12;

/// Walks the prefixes of the wanted blocks as a trie, keeping every state that each prefix can
/// reach. [`Wins`] takes over at the narrow nodes.
pub(crate) struct Cover<'a> {
    meter: Meter<'a>,
    wins: Wins<'a>,
    /// A stack of frontiers, one for each level of the walk: the states that its prefix can reach,
    /// each with the piece in hand.
    frontier: Vec<(u32, Piece)>,
    sieve: Sieve,
}

impl<'a> Cover<'a> {
    pub fn new(hold: bool, budget: &'a Budget) -> Self {
        Cover {
            meter: budget.meter(),
            wins: Wins::new(hold, budget),
            frontier: Vec::new(),
            sieve: Sieve::default(),
        }
    }

    /// As [`Cover::each`] for a whole tiling. It uses the sieve if the wanted blocks are dense in
    /// their range.
    pub fn each_of_tiling<R: Rows>(
        &mut self,
        orders: &mut Orders<R>,
        queues: &Queues,
        wanted: &[BlockMask],
        found: &mut impl FnMut(BlockMask),
    ) -> Result<(), Stop> {
        let span = wanted.first().zip(wanted.last()).map_or(0, |(a, b)| b.block - a.block);
        let is_dense = wanted.len() >= 4 && (span as usize) < WORDS_PER_STEP * wanted.len();
        if is_dense
            && orders.len() <= Sieve::MOST_PARTS
            && let Some(census) = queues.census()
        {
            self.sieve.each(orders, census, self.wins.hold, wanted, found);
            return Ok(());
        }
        let plays = orders.len();
        self.each(orders, plays, queues, wanted, found)
    }

    /// Calls `found` with the queues of `wanted` that can make `plays` plays. `wanted` is sorted by
    /// block.
    pub fn each(
        &mut self,
        graph: &mut impl Graph,
        plays: usize,
        queues: &Queues,
        wanted: &[BlockMask],
        found: &mut impl FnMut(BlockMask),
    ) -> Result<(), Stop> {
        self.frontier.clear();
        self.wins.forget();
        let root =
            Branch { node: queues.root, first_block: 0, plays_left: plays + 1, frontier_start: 0 };
        self.walk(graph, queues, root, wanted, found)
    }

    /// As [`Cover::each`], collected into a set.
    pub fn set(
        &mut self,
        graph: &mut impl Graph,
        plays: usize,
        queues: &Queues,
        wanted: &[BlockMask],
    ) -> Result<QueueSet, Stop> {
        let mut set = queues.none();
        self.each(graph, plays, queues, wanted, &mut |mask| {
            set.0[mask.block as usize] = mask.bits
        })?;
        Ok(set)
    }

    fn walk(
        &mut self,
        graph: &mut impl Graph,
        queues: &Queues,
        at: Branch,
        mut wanted: &[BlockMask],
        found: &mut impl FnMut(BlockMask),
    ) -> Result<(), Stop> {
        let (node, frontier) = (queues.node(at.node), at.frontier_start..self.frontier.len());
        let plays_left = at.plays_left;
        if plays_left == 0 {
            wanted.iter().copied().for_each(found);
            return Ok(());
        }
        if node.is_narrow {
            self.meter.tick()?;
            let mut unsolved = wanted[0].bits;
            for &(state, hand) in &self.frontier[frontier] {
                if unsolved != 0 {
                    let moment = Moment { state, hand, node: at.node, plays_left };
                    unsolved &=
                        !self.wins.winning_suffixes(graph, &queues.builder, moment, unsolved)?;
                }
            }
            if unsolved != wanted[0].bits {
                found(BlockMask { bits: wanted[0].bits & !unsolved, ..wanted[0] });
            }
            return Ok(());
        }
        for edge in node.edges.iter().rev() {
            let first_block = at.first_block + edge.offset;
            if wanted.last().is_none_or(|mask| mask.block < first_block) {
                continue;
            }
            let (earlier, here) =
                wanted.split_at(wanted.partition_point(|mask| mask.block < first_block));
            wanted = earlier;
            if at.node == queues.root {
                self.frontier.push((0, edge.piece));
            }
            for index in frontier.clone() {
                let (state, hand) = self.frontier[index];
                for (played, hand) in self.wins.choices(hand, edge.piece) {
                    let mut cursor = graph.plays(state, played)?;
                    while let Some(next) = graph.next(state, &mut cursor) {
                        if !self.frontier[frontier.end..].contains(&(next, hand)) {
                            self.frontier.push((next, hand));
                        }
                    }
                }
            }
            if self.frontier.len() > frontier.end {
                let branch = Branch {
                    node: edge.to,
                    first_block,
                    plays_left: plays_left - 1,
                    frontier_start: frontier.end,
                };
                self.walk(graph, queues, branch, here, found)?;
                self.frontier.truncate(frontier.end);
            }
        }
        Ok(())
    }

    /// A way to play a tiling with one queue.
    pub fn line<R: Rows>(
        &mut self,
        orders: &mut Orders<R>,
        queue: &[Piece],
    ) -> Result<Option<Line>, Stop> {
        let count = orders.len();
        let line = self.wins.line(orders, queue, count)?;
        Ok(line.map(|line| orders.plays_of(line.into_iter().map(|(_, state)| state))))
    }
}

#[derive(Clone, Copy)]
struct Branch {
    node: NodeId,
    first_block: u32,
    /// The first piece drawn only goes into the hand, so the root counts one more.
    plays_left: usize,
    frontier_start: usize,
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use minolab_search::VectorPath;
    use minolab_tetris::KickTable;

    use super::*;
    use crate::tiling::{Step, Viable};
    use crate::{Drop, Pattern, Problem, Reach, read_field};

    #[test]
    fn the_sieve_finds_the_queues_that_the_walk_finds() {
        let board = read_field(&"XXXXXX____\n".repeat(4), 1).unwrap().board;
        let patterns = ["*,*,*,*,*", "*,*,*,*", "[LJI]p2,[LLJO]!;*p6"];
        for (path, hold, pattern) in iproduct!(VectorPath::available(), [true, false], patterns) {
            let reach = Reach::new(KickTable::default(), Drop::Soft, path);
            let problem = Problem::new(&board, 4, hold, reach).unwrap();
            let queues = problem.queues(&Pattern::parse(pattern).unwrap()).unwrap();
            let (census, tiler) = (queues.census().unwrap(), problem.tiler());
            let mut orders = Orders::new(&problem.reach, u64::of_board(&board), false);
            let all = (0..).zip(queues.all().0).map(|(block, bits)| BlockMask { block, bits });
            let (wanted, budget) = (all.skip(1).collect_vec(), Budget::unlimited());
            let (mut cover, mut covered) = (Cover::new(hold, &budget), 0);
            for mut cursor in queues.playable_bags(4).into_iter().flat_map(|bag| tiler.cursors(bag))
            {
                while let Step::Tiling(parts) =
                    tiler.step(&mut cursor, &mut Viable::new(&budget), &mut 9999)
                {
                    orders.load(parts);
                    let mut sieved = queues.none();
                    let mut keep = |mask: BlockMask| sieved.0[mask.block as usize] = mask.bits;
                    cover.sieve.each(&mut orders, census, hold, &wanted, &mut keep);
                    assert_eq!(sieved, cover.set(&mut orders, 4, &queues, &wanted).unwrap());
                    covered += sieved.count();
                }
            }
            assert!(covered > 0, "{pattern}");
        }
    }
}
