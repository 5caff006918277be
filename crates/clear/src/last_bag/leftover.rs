//! Where the bags begin, from the leftover: the pieces that the clear before this one did not use.
//!
//! ```text
//! LSZO TILJSZO        the second clear is dealt four leftover pieces and a whole bag
//! T TILJSZO TIL....   the third ends three pieces into a bag
//! ```

use std::ops::Range;

use minolab_input::{Error, Line, counted};

use super::LastBag;
use crate::{Bag, Problem, read_letters};

const BAG: usize = 7;

/// What a player says of how a clear began.
#[derive(Clone, Copy, Debug)]
pub struct Leftover {
    length: usize,
    /// The pieces that the board holds.
    built: usize,
    known: Known,
}

#[derive(Clone, Copy, Debug)]
enum Known {
    Length,
    Pieces(Bag),
    /// Those of its pieces that begin the queue, and the pieces of later bags that are on the board.
    Split {
        unplayed: Bag,
        borrowed: Bag,
    },
}

/// The places of a queue that are drawn from one bag.
pub(super) type Stretch = (Range<usize>, Bag);

/// The leftover's length at the start of a clear, from 1, if those before it took ten pieces each.
fn length_before(clear: usize) -> usize {
    BAG - 10 * (clear.saturating_sub(1) % BAG) % BAG
}

impl Leftover {
    /// `pieces` is the whole leftover, or `UNPLAYED-BORROWED`. Beside the number of the `clear`,
    /// fewer pieces than its leftover has are the unplayed ones. Nothing if neither is given.
    pub fn read(
        pieces: Option<&str>,
        clear: Option<usize>,
        problem: &Problem,
    ) -> Result<Option<Leftover>, Error> {
        // A board with an odd number of lines to clear has cleared one already.
        let lines =
            problem.rows + (problem.given.filled().count() - problem.board.filled().count()) / 10;
        let built = lines.next_multiple_of(2) * 10 / 4 - problem.pieces;
        let numbered = clear.map(length_before);
        let Some(text) = pieces.map(Line::whole) else {
            return Ok(numbered.map(|length| Leftover { length, built, known: Known::Length }));
        };
        let read = |part| match text.part(part) {
            blank if blank.is_blank() => Ok(Bag::EMPTY),
            letters => read_letters(letters),
        };
        let split = |unplayed: Bag, borrowed: Bag| {
            let length = (built + unplayed.len()).saturating_sub(borrowed.len());
            (length, Known::Split { unplayed, borrowed })
        };
        let (length, known) = match text.text.split_once('-') {
            Some((unplayed, borrowed)) => split(read(unplayed)?, read(borrowed)?),
            None => match read_letters(text)? {
                fewer if Some(fewer.len()) < numbered => split(fewer, Bag::EMPTY),
                all => (all.len(), Known::Pieces(all)),
            },
        };
        let makes = match known {
            Known::Split { .. } => format!("with {} on the board, this", counted(built, "piece")),
            _ => "this".to_owned(),
        };
        let makes = format!("{makes} is a leftover of {}", counted(length, "piece"));
        match (known, clear.zip(numbered)) {
            (Known::Split { unplayed, borrowed }, _)
                if unplayed.len() > 1 && !borrowed.is_empty() =>
            {
                Err(text.error("only one piece can wait in hold while a later bag is played"))
            }
            (_, Some((clear, expected))) if expected != length => {
                Err(text.error(format!("{makes}, but clear {clear} begins with {expected}")))
            }
            _ if !(1..=BAG).contains(&length) => {
                Err(text.error(format!("{makes}, but a leftover has from 1 to {BAG}")))
            }
            _ => Ok(Some(Leftover { length, built, known })),
        }
    }

    /// The bag of the queue's piece at place `horizon - 1`, and what is known of those before it.
    pub(super) fn bags(self, horizon: usize) -> Result<(LastBag, Vec<Stretch>), Error> {
        let Leftover { length, built, known } = self;
        let (own, borrowed) = match known {
            Known::Length => (None, Bag::EMPTY),
            Known::Pieces(all) => (Some((0..length.saturating_sub(built), all)), Bag::EMPTY),
            Known::Split { unplayed, borrowed } => (Some((0..unplayed.len(), unplayed)), borrowed),
        };
        let unknown = || {
            Error::new(
                "the board holds some of the last bag, so give `leftover` as its unplayed pieces, \
                 a hyphen, and the pieces of later bags that are on the board, as in `J-O`",
            )
        };
        let dealt = built + horizon;
        if dealt <= length {
            let last = match own.clone() {
                _ if dealt == length => LastBag { first: horizon, bag: Bag::EMPTY },
                Some((places, bag)) if places.len() == bag.len() => LastBag { first: 0, bag },
                None if (built, length) == (0, BAG) => LastBag { first: 0, bag: Bag::FULL },
                _ => return Err(unknown()),
            };
            return Ok((last, Vec::from_iter(own)));
        }
        let middle = (length..dealt - BAG.min(dealt)).step_by(BAG);
        let start = length + BAG * middle.len();
        // The queue's first piece may have been held since an earlier bag.
        let places = |start: usize| {
            start.saturating_sub(built).max(1)..(start + BAG).saturating_sub(built).max(1)
        };
        let earlier = own.into_iter().chain(middle.clone().map(|start| (places(start), Bag::FULL)));
        let taken = middle.fold(borrowed, |rest, _| {
            Bag::FULL.pieces().fold(rest, |rest, piece| rest.without(piece).unwrap_or(rest))
        });
        let first = (start + taken.len()).checked_sub(built).ok_or_else(unknown)?;
        match Bag::FULL.minus(taken).filter(|_| taken.is_empty() || first <= 1) {
            Some(bag) => Ok((LastBag { first, bag }, earlier.collect())),
            None => Err(Error::new(format!("the bags after the leftover cannot deal {borrowed}"))),
        }
    }
}
