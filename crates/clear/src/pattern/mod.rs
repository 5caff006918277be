//! solution-finder's patterns, with repeats in brackets, nested sets, groups and filters.

mod compile;
mod filter;
mod parse;
mod set;

use itertools::Itertools;
use minolab_tetris::Piece;

pub use self::set::{piece_at, read_letters};
use crate::Bag;

const LONGEST_QUEUE: usize = 100;

/// A set of queues of one length, as a union of lines. Each line is a product of elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The first seven are the single pieces, so a file of queues takes four bytes a piece.
    elements: Vec<Element>,
    /// The lines end to end, as indices into `elements`.
    spelling: Vec<u32>,
    /// Where each line begins in `spelling`, and where the last one ends.
    starts: Vec<usize>,
    length: usize,
    /// Whether it uses any form that solution-finder lacks.
    is_extended: bool,
}

/// Every order of `picks` pieces from one of the bags. Only a nested set gives several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Draw {
    pub bags: smallvec::SmallVec<[Bag; 1]>,
    pub picks: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Element {
    /// What it is dealt from, before any filter.
    draws: Vec<Draw>,
    length: usize,
    /// Its sequences end to end, with those that begin alike side by side. Nothing if they are all
    /// those of one draw from one bag.
    listed: Option<Vec<Piece>>,
}

impl Element {
    fn drawn(bag: Bag, picks: usize) -> Element {
        Element { draws: vec![Draw { bags: [bag].into(), picks }], length: picks, listed: None }
    }

    fn bag(&self) -> Bag {
        self.draws[0].bags[0]
    }
}

/// One line of a pattern.
#[derive(Clone, Copy)]
pub(crate) struct Product<'a> {
    elements: &'a [Element],
    indices: &'a [u32],
}

impl Pattern {
    /// The pieces in each queue.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether a filter or a nested set makes it less than every order of its draws.
    pub(crate) fn is_filtered(&self) -> bool {
        self.elements.iter().any(|element| element.listed.is_some())
    }

    /// The same queues behind every order of `first`.
    #[must_use]
    pub fn behind(&self, first: Bag) -> Pattern {
        let mut pattern = self.clone();
        if first.is_empty() {
            return pattern;
        }
        let element = pattern.elements.len() as u32;
        pattern.elements.push(Element::drawn(first, first.len()));
        let lengthened = |line: Product| [&[element], line.indices].concat();
        pattern.spelling = self.lines().flat_map(lengthened).collect();
        pattern.starts.iter_mut().enumerate().for_each(|(line, start)| *start += line);
        pattern.length += first.len();
        pattern
    }

    pub(crate) fn lines(&self) -> impl ExactSizeIterator<Item = Product<'_>> {
        self.starts.windows(2).map(|ends| Product {
            elements: &self.elements,
            indices: &self.spelling[ends[0]..ends[1]],
        })
    }

    /// Shows `visit` each queue, line by line and with repeats, for as long as it returns true.
    pub fn each_queue(&self, mut visit: impl FnMut(&[Piece]) -> bool) -> bool {
        self.lines().all(|line| line.each_queue(self.length, &mut visit))
    }

    /// The pieces of each line's queues in no order: a bag for each way to choose from its elements.
    /// As in solution-finder, bags may repeat. Filters are not applied.
    pub fn combinations(&self) -> impl Iterator<Item = Bag> {
        self.lines().flat_map(|line| {
            let choices = line.draws().map(|Draw { bags, picks }| {
                bags.iter()
                    .flat_map(|bag| bag.pieces().collect_vec().into_iter().combinations(*picks))
            });
            choices.multi_cartesian_product().map(|chosen| chosen.into_iter().flatten().collect())
        })
    }
}

impl<'a> Product<'a> {
    fn elements(self) -> impl Iterator<Item = &'a Element> {
        self.indices.iter().map(|&index| &self.elements[index as usize])
    }

    pub fn draws(self) -> impl Iterator<Item = &'a Draw> {
        self.elements().flat_map(|element| &element.draws)
    }

    /// Shows `visit` each queue cut to `length`, for as long as it returns true. Queues may repeat.
    pub fn each_queue(self, length: usize, visit: &mut dyn FnMut(&[Piece]) -> bool) -> bool {
        Expansion { queue: Vec::with_capacity(length), length, visit }.line(self)
    }
}

struct Expansion<'a> {
    queue: Vec<Piece>,
    length: usize,
    visit: &'a mut dyn FnMut(&[Piece]) -> bool,
}

impl Expansion<'_> {
    fn line(&mut self, line: Product) -> bool {
        let before = self.queue.len();
        let Some(first) = line.elements().next().filter(|_| before < self.length) else {
            return (self.visit)(&self.queue[..self.length]);
        };
        let rest = Product { indices: &line.indices[1..], ..line };
        let Some(listed) = &first.listed else {
            return self.draw(first.bag(), first.length.min(self.length - before), rest);
        };
        listed.chunks(first.length).all(|sequence| {
            self.queue.extend(sequence);
            let goes_on = self.line(rest);
            self.queue.truncate(before);
            goes_on
        })
    }

    fn draw(&mut self, bag: Bag, picks: usize, rest: Product) -> bool {
        if picks == 0 {
            return self.line(rest);
        }
        bag.kinds().all(|piece| {
            self.queue.push(piece);
            let goes_on = self.draw(bag.without(piece).unwrap_or_default(), picks - 1, rest);
            self.queue.pop();
            goes_on
        })
    }
}
