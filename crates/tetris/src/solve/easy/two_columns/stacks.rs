//! Every reachable stack of sides, as the paths of one graph.
//!
//! There is a node for each row that a piece can push, linked to each node that can lie under it.
//! The paper keeps the stack's height in the automaton's state. Here a link carries only the
//! greatest height at which the plays behind it stay on the board, since lower is never worse.
//! With `m` nodes, a pop is a product of a vector and a matrix, and a game takes `O(m³)` time.

use itertools::Itertools;
use minolab_search::{Budget, Lease, Meter, Stop};

use super::word::{Side, Word};

/// The node of the empty stack.
const FLOOR: u32 = 0;

/// The stacks that have `node` on top and at most `cap` rows. Lists of links are sorted by node.
#[derive(Clone, Copy)]
struct Link {
    node: u32,
    cap: u32,
}

struct Node {
    /// `None` for the floor.
    side: Option<Side>,
    below: Vec<Link>,
    /// The fewest rows of a stack with this node on top.
    lowest: u32,
}

/// What one piece did.
struct Step<'a> {
    words: &'a [Word],
    /// For a stem on each side, the tops after it has popped 0, 1, 2… rows.
    popped: [Vec<Vec<Link>>; 2],
    first_node: u32,
    /// For each node that it made, the word and the place in its `sides`.
    origins: Vec<(&'a Word, usize)>,
}

pub struct Stacks<'a> {
    height: usize,
    /// A longer list of links keeps only this many of the lowest.
    beam: usize,
    is_complete: bool,
    nodes: Vec<Node>,
    tops: Vec<Link>,
    steps: Vec<Step<'a>>,
    /// For each node, one more than the best cap so far in the union being formed, or 0.
    caps: Vec<u32>,
    meter: Meter<'a>,
    lease: Lease<'a>,
}

impl<'a> Stacks<'a> {
    pub fn new(start: &[Side], height: usize, beam: usize, budget: &'a Budget) -> Stacks<'a> {
        let link = |node| vec![Link { node, cap: height as u32 }];
        let row = |(under, &side)| Node { side: Some(side), below: link(under), lowest: under + 1 };
        let floor = Node { side: None, below: Vec::new(), lowest: 0 };
        Stacks {
            height,
            beam,
            is_complete: true,
            nodes: [floor].into_iter().chain((0..).zip(start).map(row)).collect(),
            tops: link(start.len() as u32),
            steps: Vec::new(),
            caps: Vec::new(),
            meter: budget.meter(),
            lease: budget.lease(),
        }
    }

    /// Whether the beam has dropped no stack.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn is_lost(&self) -> bool {
        self.tops.is_empty()
    }

    pub fn can_be_empty(&self) -> bool {
        self.tops.first().is_some_and(|top| top.node == FLOOR)
    }

    /// Plays one piece in each of its ways on every stack.
    pub fn play(&mut self, words: &'a [Word]) -> Result<(), Stop> {
        let tops = std::mem::take(&mut self.tops);
        let mut popped = [vec![tops.clone()], vec![tops]];
        let (first_node, mut origins) = (self.nodes.len() as u32, Vec::new());
        for word in words.iter().filter(|word| word.height <= self.height).collect_vec() {
            let levels = &mut popped[usize::from(word.side())];
            while levels.len() <= word.stem {
                levels.push(self.pop(&levels[levels.len() - 1], 1 - word.side())?);
            }
            let mut links = Vec::new();
            for place in 0..=word.sides.len() {
                if let Some(tops) = levels[..=word.stem].get(place) {
                    links.splice(0..0, self.landings(tops, word, place));
                }
                if let Some(&side) = word.sides.get(place).filter(|_| !links.is_empty()) {
                    links = vec![self.push(side, links)?];
                    origins.push((word, place));
                }
            }
            self.tops.extend(links);
        }
        self.tops.sort_unstable_by_key(|link| (link.node, !link.cap));
        self.tops.dedup_by_key(|link| link.node);
        let tops = std::mem::take(&mut self.tops);
        self.tops = self.narrowed(tops);
        self.account(2 * self.tops.len())?;
        self.steps.push(Step { words, popped, first_node, origins });
        Ok(())
    }

    /// What is left of the stacks with `side` on top, once that row is gone.
    fn pop(&mut self, tops: &[Link], side: Side) -> Result<Vec<Link>, Stop> {
        self.caps.resize(self.nodes.len(), 0);
        let mut found = Vec::new();
        for top in tops.iter().filter(|top| self.nodes[top.node as usize].side == Some(side)) {
            for link in &self.nodes[top.node as usize].below {
                let best = &mut self.caps[link.node as usize];
                if *best == 0 {
                    found.push(link.node);
                }
                *best = top.cap.min(link.cap + 1).max(*best);
            }
            self.meter.tick()?;
        }
        found.sort_unstable();
        let take = |node| Link { node, cap: std::mem::take(&mut self.caps[node as usize]) - 1 };
        let mut links = found.into_iter().map(take).collect_vec();
        links.retain(|link| self.node(link).lowest <= link.cap);
        self.account(links.len().min(self.beam))?;
        Ok(self.narrowed(links))
    }

    fn narrowed(&mut self, links: Vec<Link>) -> Vec<Link> {
        if links.len() <= self.beam {
            return links;
        }
        self.is_complete = false;
        let lowest = links.into_iter().k_smallest_by_key(self.beam, |link| self.node(link).lowest);
        lowest.sorted_unstable_by_key(|link| link.node).collect()
    }

    /// The stacks on which `word` stops, inside the board, after popping `popped` rows.
    fn landings(&self, tops: &[Link], word: &Word, popped: usize) -> Vec<Link> {
        let room = (self.height - word.height) as u32;
        let stops = |link: &Link| {
            let node = self.node(link);
            node.lowest <= link.cap && (popped == word.stem || node.side != Some(1 - word.side()))
        };
        tops.iter().map(|top| Link { cap: top.cap.min(room), ..*top }).filter(stops).collect()
    }

    fn push(&mut self, side: Side, below: Vec<Link>) -> Result<Link, Stop> {
        self.account(below.len())?;
        let lowest = self.lowest_of(&below).map_or(0, |link| self.node(link).lowest) + 1;
        self.nodes.push(Node { side: Some(side), below, lowest });
        Ok(Link { node: self.nodes.len() as u32 - 1, cap: self.height as u32 })
    }

    fn account(&mut self, links: usize) -> Result<(), Stop> {
        self.meter.tick()?;
        self.lease.resize(self.lease.bytes() + 2 * size_of::<Node>() + links * size_of::<Link>())
    }

    fn node(&self, link: &Link) -> &Node {
        &self.nodes[link.node as usize]
    }

    fn lowest_of<'b>(&self, links: &'b [Link]) -> Option<&'b Link> {
        links.iter().min_by_key(|link| self.node(link).lowest)
    }

    /// A word for each piece so far, which together leave the lowest stack that can be reached.
    pub fn way_to_lowest(&self) -> Vec<&'a Word> {
        let path = std::iter::successors(self.lowest_of(&self.tops), |link| {
            self.lowest_of(&self.node(link).below)
        });
        let mut stack = path.map(|link| link.node).collect_vec();
        stack.reverse();
        let mut words =
            self.steps.iter().rev().map(|step| self.undo(step, &mut stack)).collect_vec();
        words.reverse();
        words
    }

    /// Takes one piece back from a stack of nodes, floor first, and returns how it was played.
    fn undo(&self, step: &Step<'a>, stack: &mut Vec<u32>) -> &'a Word {
        let levels = |word: &Word| &step.popped[usize::from(word.side())];
        let older = stack.partition_point(|&node| node < step.first_node);
        let pushed = stack.drain(older..).next();
        let vanishes_here = |word: &&Word| {
            word.sides.len() == word.stem
                && stack.len() - 1 + word.height <= self.height
                && holds(&levels(word)[word.stem], stack)
        };
        let (word, popped) = match pushed {
            Some(node) => step.origins[(node - step.first_node) as usize],
            None => {
                let word = step.words.iter().find(vanishes_here).expect("some word led here");
                (word, word.stem)
            }
        };
        for tops in levels(word)[..popped].iter().rev() {
            let was_on_top = |top: &&Link| {
                let node = self.node(top);
                node.side == Some(1 - word.side())
                    && stack.len() <= top.cap as usize
                    && holds(&node.below, stack)
            };
            stack.push(tops.iter().find(was_on_top).expect("some row was popped").node);
        }
        word
    }
}

/// Whether `links` admit this stack of nodes.
fn holds(links: &[Link], stack: &[u32]) -> bool {
    let rows = stack.len() - 1;
    let found = links.binary_search_by_key(&stack[rows], |link| link.node);
    found.is_ok_and(|at| rows <= links[at].cap as usize)
}
