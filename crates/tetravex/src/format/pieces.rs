//! Piece files, as the players of Eternity II keep them: four numbers to a line, and 0 for the
//! frame. The tiles turn.

use std::fmt;

use itertools::Itertools;
use minolab_input::{Error, Line, counted, lines};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::shape::MOST_SIDES;
use crate::{Label, Puzzle, Rules, Shape, read_extents};

const FRAME: i64 = 0;

/// The order in which a piece file lists the sides of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SideOrder {
    /// Top, right, bottom, left.
    Trbl,
    /// Top, left, bottom, right.
    Tlbr,
    /// Top, bottom, left, right.
    Tblr,
    /// Top, bottom, right, left.
    Tbrl,
    /// Top, left, right, bottom.
    Tlrb,
    /// Top, right, left, bottom.
    Trlb,
}

impl SideOrder {
    /// Each of the others gives the mirror images of one of these, which no file can tell apart.
    const GUESSES: [SideOrder; 3] = [SideOrder::Trbl, SideOrder::Tblr, SideOrder::Tlrb];

    fn clockwise(self, [top, b, c, d]: [i64; 4]) -> [i64; 4] {
        match self {
            SideOrder::Trbl => [top, b, c, d],
            SideOrder::Tlbr => [top, d, c, b],
            SideOrder::Tblr => [top, d, b, c],
            SideOrder::Tbrl => [top, c, b, d],
            SideOrder::Tlrb => [top, c, d, b],
            SideOrder::Trlb => [top, b, d, c],
        }
    }
}

impl fmt::Display for SideOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a piece file need not say.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// By default that of the file's first line, or else a square.
    pub size: Option<Vec<usize>>,
    /// By default the one order in which the tiles can make the frame.
    pub sides: Option<SideOrder>,
}

pub fn read(text: &str, layout: &Layout) -> Result<Puzzle, Error> {
    let mut rows =
        lines(text).map(numbers).filter_ok(|(_, numbers)| !numbers.is_empty()).peekable();
    let is_size = |numbers: &[i64]| numbers.len() <= 2 && !numbers.contains(&0);
    let header = rows.next_if(|row| row.as_ref().is_ok_and(|(_, numbers)| is_size(numbers)));
    let (mut pieces, mut first_number) = (Vec::new(), None);
    for row in rows {
        let (line, numbers) = row?;
        // The pieces may be numbered, from 0 or from 1.
        if pieces.is_empty() && numbers.len() == 5 {
            first_number = Some(numbers[0].min(1));
        }
        let due = first_number.map(|first| first + pieces.len() as i64);
        pieces.push(match (&numbers[..], due) {
            _ if pieces.len() == MOST_SIDES / 4 => {
                return Err(line.error(format!("it is past the limit of {} pieces", pieces.len())));
            }
            (&[a, b, c, d], None) => [a, b, c, d],
            (&[number, a, b, c, d], Some(due)) if number == due => [a, b, c, d],
            (_, Some(due)) => {
                return Err(line.error(format!("expected the number {due}, and four labels")));
            }
            (_, None) => {
                return Err(line.error(format!("a piece has 4 labels, not {}", numbers.len())));
            }
        });
    }
    if pieces.is_empty() {
        return Err(Error::new("it holds no piece; write four numbers to a line"));
    }
    let header = header.transpose()?.map(|(_, numbers)| numbers);
    let shape = shape_of(pieces.len(), header.as_deref(), layout.size.as_deref())?;
    let sides = layout.sides.map_or_else(|| guess_sides(&pieces), Ok);
    let is_framed = pieces.as_flattened().contains(&FRAME);
    let rules = Rules { turn: true, frame: is_framed.then_some(FRAME.into()) };
    let puzzle = |sides: SideOrder| {
        let tiles = pieces.iter().map(|&piece| sides.clockwise(piece).map(Label::from).to_vec());
        Puzzle::under(rules.clone(), shape.clone(), tiles.collect())
    };
    match sides {
        Ok(sides) => puzzle(sides),
        // A frame that no order can make is the better thing to hear of.
        Err(doubt) => match SideOrder::GUESSES.map(puzzle) {
            [Err(fault), Err(_), Err(_)] => Err(fault),
            _ => Err(doubt),
        },
    }
}

/// Whether a line is four labels, with or without a number before them.
pub(super) fn is_piece(line: Line<'_>) -> bool {
    numbers(line).is_ok_and(|(_, numbers)| matches!(numbers.len(), 4 | 5))
}

/// The numbers of a line, up to any comment.
fn numbers(line: Line<'_>) -> Result<(Line<'_>, Vec<i64>), Error> {
    const MOST_NUMBERS: usize = 64;
    let is_gap = |c: char| c.is_whitespace() || ",;:\"[]()".contains(c);
    let code = line.text.split(['#', '/']).next().unwrap_or_default();
    if let Some(&[width, height]) = read_extents::<u32>(code).as_deref() {
        return Ok((line.trim(), vec![width.into(), height.into()]));
    }
    let number = |word| {
        let word = line.part(word);
        let wrong = "expected JSON, a link, a GNOME saved game, or pieces of four whole numbers";
        word.text.trim_end_matches('.').parse::<u32>().map(i64::from).map_err(|_| word.error(wrong))
    };
    let words = code.split(is_gap).filter(|word| !word.is_empty()).take(MOST_NUMBERS);
    Ok((line.trim(), words.map(number).try_collect()?))
}

/// A first line may give the width and the height, the side of a square, or the number of pieces.
fn shape_of(pieces: usize, header: Option<&[i64]>, size: Option<&[usize]>) -> Result<Shape, Error> {
    let given = counted(pieces, "piece");
    let size = match (size, header) {
        (Some(size), _) => size.to_vec(),
        (_, Some(&[width, height])) => vec![width as usize, height as usize],
        (_, Some(&[first]))
            if first as usize != pieces && first.checked_mul(first) != Some(pieces as i64) =>
        {
            return Err(Error::new(format!(
                "the first line says {first}, but the file has {given}, not {first} or {first}x{first}"
            )));
        }
        // No other shape is guessed: a square that lacks an inner piece has those of a rectangle.
        _ => {
            let side = (pieces as f64).sqrt().round() as usize;
            if side * side != pieces {
                return Err(Error::new(format!(
                    "the file has {given}, and a {side}x{side} board takes {}; \
                     for a board that is not square, put its width and height on a first line",
                    side * side
                )));
            }
            vec![side, side]
        }
    };
    let shape = Shape::new(&size, false)?;
    match shape.cells() {
        cells if cells == pieces => Ok(shape),
        cells => Err(Error::new(format!("the file has {given}, and a {shape} takes {cells}"))),
    }
}

/// Along the frame, the label that follows the frame on one tile precedes it on the next. So in
/// the right order, and seldom in another, the two lists of labels are equal.
fn guess_sides(pieces: &[[i64; 4]]) -> Result<SideOrder, Error> {
    // The labels that have no partner, of which one that is mistyped makes two.
    let unpaired = |sides: SideOrder| {
        let pairs = pieces.iter().flat_map(|&piece| {
            let sides = sides.clockwise(piece);
            (0..4).map(move |at| (sides[at], sides[(at + 1) % 4]))
        });
        let following = pairs.clone().filter(|pair| pair.0 == FRAME).map(|pair| pair.1);
        let preceding = pairs.clone().filter(|pair| pair.1 == FRAME).map(|pair| pair.0);
        let both = following.sorted().merge_join_by(preceding.sorted(), i64::cmp);
        pairs.clone().contains(&(FRAME, FRAME)).then(|| both.filter(|it| !it.is_both()).count())
    };
    let closes_frame = |&sides: &SideOrder| unpaired(sides) == Some(0);
    let cause = match SideOrder::GUESSES.into_iter().filter(closes_frame).at_most_one() {
        Ok(Some(_)) if unpaired(SideOrder::Trbl) == Some(2) => {
            "the frame closes in an unusual order of the sides, unless a label is mistyped"
        }
        Ok(Some(sides)) => return Ok(sides),
        _ if !pieces.as_flattened().contains(&FRAME) => "no piece has the frame 0",
        Ok(None) => "the frame closes in no order of the sides, so a label may be mistyped",
        Err(_) => "the frame closes in several orders of the sides",
    };
    Err(Error::new(format!(
        "{cause}; give the order as `sides`, such as `trbl` for top, right, bottom, left"
    )))
}
