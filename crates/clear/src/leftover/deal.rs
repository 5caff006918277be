//! Which pieces a setup may use, and which queues then follow.

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::{Error, counted};
use minolab_tetris::Piece;

use super::Question;
use crate::last_bag::sequel;
use crate::{Bag, Pattern, QueueSet, Queues};

/// The orders in which a leftover can come, and the pieces that can be placed from them.
pub struct Deal {
    /// The leftover in every order, and then what a setup can see of the next bag.
    pub orders: Queues,
    pub choices: Vec<Choice>,
}

/// The pieces of a setup.
pub struct Choice {
    pub pieces: Bag,
    /// The queues that follow, as a pattern and its text.
    pub pattern: Pattern,
    pub text: String,
    pub queues: Queues,
    pub(super) openings: Vec<Opening>,
}

/// Orders that leave the same pieces unplayed, and the next queues, which begin with those.
pub(super) struct Opening {
    pub orders: QueueSet,
    pub queues: QueueSet,
    pub total: u64,
}

impl Deal {
    pub fn new(question: &Question) -> Result<Deal, Error> {
        let Question { leftover, sizes, empty, .. } = *question;
        if let Some(size) = sizes.iter().find(|size| !(1..empty.pieces).contains(size)) {
            let (rows, most) = (empty.rows, empty.pieces - 1);
            return Err(Error::new(format!(
                "a setup for {rows} lines has from 1 to {most} pieces, not {size}"
            )));
        }
        let bags = Pattern::parse("*p7,*p7")?;
        let whole = question.next.map_or(&bags, |(next, _)| next).behind(leftover);
        let most = sizes.iter().copied().max().unwrap_or(0);
        let seen =
            if most > leftover.len() { most + usize::from(empty.hold) } else { leftover.len() };
        if whole.length() < most {
            return Err(Error::new(format!("`next` is too short for a setup of {most} pieces")));
        }
        let orders = whole.compile_evenly(seen)?;
        let mut choices = Vec::new();
        for &size in sizes {
            let dealt = match size <= leftover.len() {
                true => leftover.pieces().combinations(size).map(Bag::from_iter).collect(),
                false => orders.bags(orders.length().min(size + usize::from(empty.hold))),
            };
            // A setup that is larger than the leftover uses all of it.
            let one_less = |bag: Bag| bag.kinds().filter_map(move |piece| bag.without(piece));
            let sized = dealt.into_iter().flat_map(|bag| one_less(bag).chain([bag]));
            let is_choice = |bag: &Bag| {
                bag.len() == size && (size <= leftover.len() || bag.minus(leftover).is_some())
            };
            for pieces in sized.filter(is_choice).sorted().dedup() {
                choices.push(Choice::new(pieces, question, &whole, &orders)?);
            }
        }
        Ok(Deal { orders, choices })
    }
}

impl Choice {
    fn new(
        pieces: Bag,
        question: &Question,
        whole: &Pattern,
        orders: &Queues,
    ) -> Result<Choice, Error> {
        let (hold, needed) = (question.empty.hold, question.empty.pieces - pieces.len());
        let horizon = needed + usize::from(hold);
        let (pattern, text) = match (question.next, question.leftover.minus(pieces)) {
            (Some((next, text)), Some(kept)) => {
                (next.behind(kept), Pattern::text_behind(text, kept))
            }
            _ => {
                let text = sequel(whole, pieces, horizon).filter(|_| !whole.is_filtered());
                let text = text.ok_or_else(|| {
                    Error::new("the setup draws on `next`, which must then be bags with no filter, such as `*p7`")
                })?;
                (Pattern::parse(&text)?, text)
            }
        };
        if pattern.length() < needed {
            let (has, size) = (counted(pattern.length(), "piece"), pieces.len());
            return Err(Error::new(format!(
                "`next` is too short: a setup of {size} is followed by {has}, but needs {needed}"
            )));
        }
        let queues = pattern.compile_evenly(horizon)?;
        let mut by_start: HashMap<Vec<Piece>, QueueSet> = HashMap::new();
        let all = orders.all();
        for (order, place) in orders.list(&all).zip(all.places()) {
            if let Some(start) = unplayed(&order, pieces, hold) {
                by_start.entry(start).or_insert_with(|| orders.none()).insert(place);
            }
        }
        let opening = |(start, orders): (Vec<Piece>, QueueSet)| {
            let queues = queues.starting_with(&start);
            Opening { orders, total: queues.count(), queues }
        };
        let openings = by_start.into_iter().sorted().map(opening).collect();
        Ok(Choice { pieces, pattern, text, queues, openings })
    }
}

/// What is left of an order once `pieces` are played, the held piece first, if they come in time.
fn unplayed(order: &[Piece], pieces: Bag, hold: bool) -> Option<Vec<Piece>> {
    let (seen, later) = order.split_at(order.len().min(pieces.len() + usize::from(hold)));
    let held = Bag::from_iter(seen.iter().copied()).minus(pieces)?;
    Some(held.pieces().chain(later.iter().copied()).collect())
}
