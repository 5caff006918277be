//! A message hidden in the order of 7-bags.
//!
//! A bag has 5,040 orders, and so carries 12 bits. Each bag's number is shifted by a draw from the
//! seed, so that every order is as likely as any other, whatever the message. The bytes sent are a
//! length, the text and a checksum; bags after them carry nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;
use minolab_input::Error;
use minolab_search::Dice;
use minolab_tetris::Piece;

const ORDERS: usize = 5040;
const NIBBLES_A_BAG: usize = 3;
const LENGTH_BYTES: usize = 2;
const CHECK_BYTES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Sender {
    numbers: Arc<[usize]>,
    sent: usize,
    bag: VecDeque<Piece>,
}

impl Sender {
    pub fn new(text: &str) -> Result<Sender, Error> {
        let too_long = |_| Error::new(format!("a message has at most {} bytes", u16::MAX));
        let length = u16::try_from(text.len()).map_err(too_long)?.to_be_bytes();
        let mut bytes = [&length, text.as_bytes()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        let nibbles = bytes.iter().flat_map(|&byte| [byte >> 4, byte & 15].map(usize::from));
        let numbers = nibbles.chain([0; NIBBLES_A_BAG - 1]).tuples();
        let numbers = numbers.map(|(a, b, c)| a << 8 | b << 4 | c).collect();
        Ok(Sender { numbers, sent: 0, bag: VecDeque::new() })
    }

    pub fn deal(&mut self, dice: &mut Dice) -> Piece {
        if self.bag.is_empty() {
            let number = self.numbers.get(self.sent).copied().unwrap_or(0);
            self.sent += 1;
            self.bag = order((number + dice.below(ORDERS)) % ORDERS);
        }
        self.bag.pop_front().expect("the bag was just filled")
    }
}

/// The pieces that carry a message of this many bytes.
pub fn pieces_needed(bytes: usize) -> usize {
    7 * (2 * (LENGTH_BYTES + bytes + CHECK_BYTES)).div_ceil(NIBBLES_A_BAG)
}

/// Reads the message in pieces that were dealt from `seed`.
pub fn read(pieces: &[Piece], seed: u64) -> Result<String, Error> {
    let (mut dice, mut nibbles) = (Dice::new(seed), Vec::new());
    for (index, bag) in pieces.chunks_exact(7).enumerate() {
        let number = number_of(bag).ok_or_else(|| {
            Error::new(format!("pieces {} to {} are not one of each", 7 * index + 1, 7 * index + 7))
        })?;
        let number = (number + ORDERS - dice.below(ORDERS)) % ORDERS;
        nibbles.extend([8, 4, 0].map(|shift| (number >> shift & 15) as u8));
    }
    let bytes: Vec<u8> = nibbles.into_iter().tuples().map(|(high, low)| high << 4 | low).collect();
    let length = bytes.first_chunk().map_or(0, |&length| u16::from_be_bytes(length).into());
    let sent = bytes.get(..LENGTH_BYTES + length + CHECK_BYTES).ok_or_else(|| {
        let (needed, given) = (pieces_needed(length), pieces.len());
        Error::new(format!("the message needs {needed} pieces, not {given}; or the seed is wrong"))
    })?;
    let (body, check) = sent.split_at(LENGTH_BYTES + length);
    let text = str::from_utf8(&body[LENGTH_BYTES..]).ok();
    let text = text.filter(|_| crc32fast::hash(body).to_be_bytes() == check).map(str::to_owned);
    text.ok_or_else(|| Error::new(format!("these pieces hold no message under the seed {seed}")))
}

fn order(mut number: usize) -> VecDeque<Piece> {
    let mut left = Piece::ALL.to_vec();
    let take = |choices: usize| {
        let piece = left.remove(number % choices);
        number /= choices;
        piece
    };
    (1..=7).rev().map(take).collect()
}

fn number_of(bag: &[Piece]) -> Option<usize> {
    let digit = |at: usize| bag[at..].iter().filter(|&&later| later < bag[at]).count();
    let number = (0..7).rev().fold(0, |number, at| number * (7 - at) + digit(at));
    bag.iter().all_unique().then_some(number)
}
