//! Kick tables in solution-finder's form: `L.NE=(0,0)(-1,0)…`, or `J.NE=&L.NE`.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use minolab_input::{Error, Line, lines, suggest};

use crate::{Cell, Kick, KickTable, Orientation, Piece};

const FARTHEST_KICK: i32 = 8;
const MOST_KICKS: usize = 32;

type TurnKey = (Piece, Orientation, Orientation);

/// The built-in table of this name, or the table that this text of a kick file holds.
pub fn read_kicks(text: &str) -> Result<KickTable, Error> {
    if text.contains('=') {
        return read_kick_file(text, "custom");
    }
    KickTable::named(text.trim()).ok_or_else(|| {
        Error::new(format!(
            "`{text}` is not a rotation system; {}",
            suggest(text, KickTable::NAMES.into_iter().chain(["tetrio"]))
        ))
    })
}

/// Reads a kick file. It must give all 56 quarter turns, and either all 28 half turns or none.
pub fn read_kick_file(text: &str, name: &str) -> Result<KickTable, Error> {
    let mut entries = BTreeMap::new();
    for line in lines(text) {
        let line = line.part(line.text.split(['#', '!']).next().unwrap_or_default()).trim();
        if line.is_blank() {
            continue;
        }
        let (key, value) = (line.text.split_once('='))
            .ok_or_else(|| line.error("write a turn and its kicks, as in `L.NE=(0,0)(-1,0)`"))?;
        if entries.insert(read_key(line.part(key))?, line.part(value).trim()).is_some() {
            return Err(line.part(key).error("this turn is given twice"));
        }
    }
    let has_half_turns = entries.keys().any(|&(_, from, to)| from.turned(2) == to);
    let quarters = if has_half_turns { &[1, 3, 2][..] } else { &[1, 3] };
    let mut table = KickTable::empty(name);
    for (piece, from, &quarters) in iproduct!(Piece::ALL, Orientation::ALL, quarters) {
        let to = from.turned(quarters);
        let missing = || {
            Error::new(format!("the turn `{piece}.{}{}` is missing", from.letter(), to.letter()))
        };
        let value = *entries.get(&(piece, from, to)).ok_or_else(missing)?;
        table.set(piece, from, to, read_offsets(follow_links(value, &entries)?)?);
    }
    Ok(table)
}

fn read_key(key: Line) -> Result<TurnKey, Error> {
    let key = key.trim();
    let side = |letter: char| {
        Orientation::ALL.into_iter().find(|o| o.letter() == letter.to_ascii_uppercase())
    };
    let read = || match key.text.chars().collect_array()? {
        [piece, '.', from, to] => Some((Piece::from_letter(piece)?, side(from)?, side(to)?)),
        _ => None,
    };
    let help = "write a piece, a dot and two of N, E, S and W, as in `L.NE`";
    read()
        .filter(|turn| turn.1 != turn.2)
        .ok_or_else(|| key.error(format!("this is not a turn; {help}")))
}

fn follow_links<'a>(
    mut value: Line<'a>,
    entries: &BTreeMap<TurnKey, Line<'a>>,
) -> Result<Line<'a>, Error> {
    for _ in 0..=entries.len() {
        let Some(link) = value.text.strip_prefix('&') else { return Ok(value) };
        let target = entries.get(&read_key(value.part(link))?);
        value = *target.ok_or_else(|| value.error("this turn is not in the table"))?;
    }
    Err(value.error("these links go round in a circle"))
}

fn read_offsets(value: Line) -> Result<Vec<Kick>, Error> {
    let read = |text: &str| {
        let text: String = text.split_whitespace().collect();
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let offset = Cell(x.trim_start_matches('@').parse().ok()?, y.parse().ok()?);
        let is_near = |step| (-FARTHEST_KICK..=FARTHEST_KICK).contains(&step);
        (is_near(offset.0) && is_near(offset.1))
            .then_some(Kick { offset, full_spin: x.starts_with('@') })
    };
    let help = format!(
        "write a kick as `(x,y)`, with each number from -{FARTHEST_KICK} to {FARTHEST_KICK}"
    );
    let kicks = value
        .text
        .split_inclusive(')')
        .map(|text| read(text).ok_or_else(|| value.part(text).error(&help)));
    match kicks.collect::<Result<Vec<Kick>, Error>>()? {
        kicks if (1..=MOST_KICKS).contains(&kicks.len()) => Ok(kicks),
        _ => Err(value.error(format!("a turn needs from 1 to {MOST_KICKS} kicks"))),
    }
}
