//! Piece letters, with sets in brackets among them.

use minolab_input::{Error, Line};
use minolab_tetris::Piece;

use super::LONGEST_QUEUE;
use crate::Bag;

/// `TI[LJ][SZ]`: each of the letters, and one piece from each of the choices.
#[derive(Clone, Debug, Default)]
pub struct Set {
    pub letters: Bag,
    pub choices: Vec<Bag>,
}

impl Set {
    /// `*` stands for the seven letters.
    pub fn parse(text: Line) -> Result<Set, Error> {
        let (mut set, mut rest) = (Set::default(), text);
        while let Some((before, after)) = rest.text.split_once('[') {
            set.letters = add_letters(set.letters, rest.part(before))?;
            let never_closed =
                || rest.error_at(before.len()..before.len() + 1, "this `[` is never closed");
            let (inner, after) = after.split_once(']').ok_or_else(never_closed)?;
            let choice = read_letters(rest.part(inner))?;
            set.choices.push(choice);
            rest = rest.part(after);
        }
        set.letters = add_letters(set.letters, rest)?;
        match set.letters.len() + set.choices.len() {
            0 => Err(text.error("this set is empty; write some piece letters here")),
            1..=LONGEST_QUEUE => Ok(set),
            _ => Err(too_many(text)),
        }
    }
}

/// Reads one or more piece letters.
pub fn read_letters(text: Line) -> Result<Bag, Error> {
    match add_letters(Bag::EMPTY, text)? {
        Bag::EMPTY => Err(text.error("this set is empty; write some piece letters here")),
        bag => Ok(bag),
    }
}

fn add_letters(mut bag: Bag, text: Line) -> Result<Bag, Error> {
    for (at, letter) in text.text.char_indices() {
        let fault = |message| Err(text.error_at(at..at + 1, message));
        bag = match letter {
            ',' => return fault("leave out the commas inside brackets"),
            '[' => return fault("sets go no deeper than this"),
            '*' => bag.plus(Bag::FULL),
            _ if letter.is_whitespace() => bag,
            _ => bag.with(piece_at(text, at, letter)?),
        };
        if bag.len() > LONGEST_QUEUE {
            return Err(too_many(text));
        }
    }
    Ok(bag)
}

fn too_many(text: Line) -> Error {
    text.error(format!("this set is past the limit of {LONGEST_QUEUE} pieces"))
}

/// The piece that a letter names, which stands at byte `at` of `text`.
pub fn piece_at(text: Line, at: usize, letter: char) -> Result<Piece, Error> {
    let unknown = || {
        text.error_at(at..at + 1, format!("`{letter}` is not a piece; use one of I J L O S T Z"))
    };
    Piece::from_letter(letter).ok_or_else(unknown)
}
