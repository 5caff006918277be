//! The queues that one tiling covers.

use minolab_search::{Budget, Meter, Stop};
use minolab_tetris::Piece;
use minolab_tetris::engine::Rows;

use super::Orders;
use super::orders::Line;
use super::sieve::Sieve;
use crate::queues::{NodeId, Share};
use crate::wins::{Graph, Moment, Wins};
use crate::{QueueSet, Queues};

/// A step of the walk costs about as much as this many words of the sieve.
const WORDS_A_STEP: usize = 12;

/// Walks the wanted blocks as a tree, with every way to have played their first pieces.
pub(crate) struct Cover<'a> {
    meter: Meter<'a>,
    wins: Wins,
    /// States of the graph, each with the piece in hand: a run for each level of the walk.
    ways: Vec<(u32, Piece)>,
    sieve: Sieve,
}

impl<'a> Cover<'a> {
    pub fn new(hold: bool, budget: &'a Budget) -> Self {
        Cover {
            meter: budget.meter(),
            wins: Wins::new(hold),
            ways: Vec::new(),
            sieve: Sieve::default(),
        }
    }

    /// As [`Cover::each`] for a whole tiling, by the sieve where the wanted queues lie thick.
    pub fn each_of_tiling<R: Rows>(
        &mut self,
        orders: &mut Orders<R>,
        queues: &Queues,
        wanted: &[Share],
        found: &mut impl FnMut(Share),
    ) -> Result<(), Stop> {
        let span = wanted.first().zip(wanted.last()).map_or(0, |(a, b)| b.block - a.block);
        let lie_thick = wanted.len() >= 4 && (span as usize) < WORDS_A_STEP * wanted.len();
        if lie_thick
            && orders.len() <= Sieve::MOST_PARTS
            && let Some(census) = queues.census()
        {
            self.sieve.each(orders, census, self.wins.hold, wanted, found);
            return Ok(());
        }
        let plays = orders.len();
        self.each(orders, plays, queues, wanted, found)
    }

    /// Shows `found` the queues of `wanted`, which is in order, that can make so many plays.
    pub fn each(
        &mut self,
        graph: &mut impl Graph,
        plays: usize,
        queues: &Queues,
        wanted: &[Share],
        found: &mut impl FnMut(Share),
    ) -> Result<(), Stop> {
        self.ways.clear();
        self.wins.forget();
        let root =
            Branch { node: queues.root, first_block: 0, plays_left: plays + 1, first_way: 0 };
        self.walk(graph, queues, root, wanted, found)
    }

    /// The same as a set.
    pub fn set(
        &mut self,
        graph: &mut impl Graph,
        plays: usize,
        queues: &Queues,
        wanted: &[Share],
    ) -> Result<QueueSet, Stop> {
        let mut set = queues.none();
        self.each(graph, plays, queues, wanted, &mut |share| {
            set.0[share.block as usize] = share.bits
        })?;
        Ok(set)
    }

    fn walk(
        &mut self,
        graph: &mut impl Graph,
        queues: &Queues,
        at: Branch,
        mut wanted: &[Share],
        found: &mut impl FnMut(Share),
    ) -> Result<(), Stop> {
        let (node, ways) = (queues.node(at.node), at.first_way..self.ways.len());
        let plays_left = at.plays_left;
        if plays_left == 0 {
            wanted.iter().copied().for_each(found);
            return Ok(());
        }
        if node.is_narrow {
            self.meter.tick()?;
            let mut open = wanted[0].bits;
            for &(state, hand) in &self.ways[ways] {
                if open != 0 {
                    let moment = Moment { state, hand, node: at.node, plays_left };
                    open &= !self.wins.among(graph, &queues.builder, moment, open)?;
                }
            }
            if open != wanted[0].bits {
                found(Share { bits: wanted[0].bits & !open, ..wanted[0] });
            }
            return Ok(());
        }
        for edge in node.edges.iter().rev() {
            let first_block = at.first_block + edge.offset;
            if wanted.last().is_none_or(|share| share.block < first_block) {
                continue;
            }
            let (earlier, here) =
                wanted.split_at(wanted.partition_point(|share| share.block < first_block));
            wanted = earlier;
            if at.node == queues.root {
                self.ways.push((0, edge.piece));
            }
            for way in ways.clone() {
                let (state, hand) = self.ways[way];
                for (played, hand) in self.wins.choices(hand, edge.piece) {
                    let mut cursor = graph.plays(state, played)?;
                    while let Some(next) = graph.next(state, &mut cursor) {
                        if !self.ways[ways.end..].contains(&(next, hand)) {
                            self.ways.push((next, hand));
                        }
                    }
                }
            }
            if self.ways.len() > ways.end {
                let branch = Branch {
                    node: edge.to,
                    first_block,
                    plays_left: plays_left - 1,
                    first_way: ways.end,
                };
                self.walk(graph, queues, branch, here, found)?;
                self.ways.truncate(ways.end);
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
    first_way: usize,
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use minolab_search::VectorPath;
    use minolab_tetris::KickTable;

    use super::*;
    use crate::tiling::{Leads, Step, Tiler};
    use crate::{Drop, Pattern, Problem, Reach, read_field};

    #[test]
    fn the_sieve_finds_the_queues_that_the_walk_finds() {
        let board = read_field(&"XXXXXX____\n".repeat(4), 1).unwrap().board;
        let patterns = ["*,*,*,*,*", "*,*,*,*", "[LJI]p2,[LLJO]!;*p6"];
        for (path, hold, pattern) in iproduct!(VectorPath::available(), [true, false], patterns) {
            let reach = Reach::new(KickTable::default(), Drop::Soft, path);
            let problem = Problem::new(&board, 4, hold, reach).unwrap();
            let queues = problem.queues(&Pattern::parse(pattern).unwrap()).unwrap();
            let (census, tiler) = (queues.census().unwrap(), Tiler::new(&problem));
            let mut orders = Orders::new(&problem.reach, u64::of_board(&board), false);
            let all = (0..).zip(queues.all().0).map(|(block, bits)| Share { block, bits });
            let (wanted, budget) = (all.skip(1).collect_vec(), Budget::unlimited());
            let (mut cover, mut covered) = (Cover::new(hold, &budget), 0);
            for mut cursor in queues.playable_bags(4).into_iter().flat_map(|bag| tiler.cursors(bag))
            {
                while let Step::Tiling(parts) =
                    tiler.step(&mut cursor, &mut Leads::new(), &mut 9999)
                {
                    orders.load(parts);
                    let mut sieved = queues.none();
                    let mut keep = |share: Share| sieved.0[share.block as usize] = share.bits;
                    cover.sieve.each(&mut orders, census, hold, &wanted, &mut keep);
                    assert_eq!(sieved, cover.set(&mut orders, 4, &queues, &wanted).unwrap());
                    covered += sieved.count();
                }
            }
            assert!(covered > 0, "{pattern}");
        }
    }
}
