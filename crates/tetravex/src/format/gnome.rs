//! GNOME Tetravex's saved game: the text of a GVariant, as `gsettings` prints and takes it.
//!
//! Its fields are the size, the colours, the seconds played, the tiles, the moves not undone and
//! the moves. A tile is x, y, north, east, south, west, home x and home y; y counts down, and an x
//! of the size or more is on the right-hand grid, where the player takes tiles from.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use itertools::Itertools;
use minolab_input::{Error, Line, lines};

use crate::{Label, Pin, Puzzle, Rules, Shape};

const TYPE: &str = "@m(yyda(yyyyyyyy)ua(yyyyu))";
const SIZES: RangeInclusive<usize> = 2..=6;
const COLORS: RangeInclusive<usize> = 2..=10;
const PUNCTUATION: [char; 5] = ['(', ')', '[', ']', ','];

pub(super) fn begins_game(text: &str) -> bool {
    ["@m", "(", "just", "nothing"].iter().any(|start| text.starts_with(start))
        && !lines(text).take(1).any(super::pieces::is_piece)
}

/// Brackets, commas and values. Type annotations say nothing new, and are left out.
fn tokens(text: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = text.text;
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.chars().next()? {
            '@' => rest.find(char::is_whitespace),
            first if PUNCTUATION.contains(&first) => Some(1),
            _ => rest.find(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c)),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(text.part(token))
    });
    all.filter(|token| !token.text.starts_with('@'))
        .filter(|token| !["just", "byte", "uint32", "double"].contains(&token.text))
}

struct Reader<'a, Tokens: Iterator<Item = Line<'a>>> {
    tokens: Peekable<Tokens>,
}

impl<'a, Tokens: Iterator<Item = Line<'a>>> Reader<'a, Tokens> {
    fn next(&mut self) -> Result<Line<'a>, Error> {
        self.tokens.next().ok_or_else(|| Error::new("the saved game ends too soon"))
    }

    fn skip(&mut self, wanted: &str) -> bool {
        self.tokens.next_if(|token| token.text == wanted).is_some()
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Error> {
        let token = self.next()?;
        if token.text == wanted { Ok(()) } else { Err(token.error(format!("expected `{wanted}`"))) }
    }

    /// A number and the comma after it, if any.
    fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, Error> {
        let token = self.next()?;
        self.skip(",");
        let number = match token.text.to_ascii_lowercase().strip_prefix("0x") {
            Some(digits) => usize::from_str_radix(digits, 16),
            None => token.text.parse(),
        };
        number.ok().filter(|number| range.contains(number)).ok_or_else(|| {
            token.error(format!(
                "{what} must be a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// A bracketed list of tuples, and the comma after it, if any.
    fn tuples<T>(
        &mut self,
        mut fields: impl FnMut(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut tuples = Vec::new();
        self.expect("[")?;
        while !self.skip("]") {
            self.expect("(")?;
            tuples.push(fields(self, tuples.len())?);
            self.expect(")")?;
            self.skip(",");
        }
        self.skip(",");
        Ok(tuples)
    }
}

/// Reads a saved game. With `pin_placed`, tiles that the player has placed become pins.
pub fn read(text: &str, pin_placed: bool) -> Result<Puzzle, Error> {
    let mut reader = Reader { tokens: tokens(Line::whole(text)).peekable() };
    if reader.skip("nothing") {
        return Err(Error::new("no game is saved; close GNOME Tetravex during a game to save it"));
    }
    reader.expect("(")?;
    let size = reader.number("the size", SIZES)?;
    let colors = reader.number("the number of colours", COLORS)?;
    let seconds = reader.next()?;
    seconds.text.parse::<f64>().map_err(|_| seconds.error("expected the seconds played"))?;
    reader.expect(",")?;
    let mut pins = Vec::new();
    let tiles = reader.tuples(|reader, tile| {
        if tile == size * size {
            return Err(reader.next()?.error(format!("a game of size {size} has {tile} tiles")));
        }
        let mut field =
            |name, end: usize| reader.number(&format!("{name} of tile {tile}"), 0..=end - 1);
        let (x, y) = (field("the x", 2 * size)?, field("the y", size)?);
        let sides = ["the north", "the east", "the south", "the west"];
        let labels = sides.into_iter().map(|side| Ok(Label::Number(field(side, colors)? as i64)));
        let labels = labels.collect::<Result<_, Error>>()?;
        field("the home x", size)?;
        field("the home y", size)?;
        if pin_placed && x < size {
            pins.push(Pin { tile, cell: vec![x, size - 1 - y], turn: None });
        }
        Ok(labels)
    })?;
    let any = 0..=u32::MAX as usize;
    reader.number("the number of moves", any.clone())?;
    reader.tuples(|reader, _| {
        (0..5).try_for_each(|_| reader.number("each field of a move", any.clone()).map(drop))
    })?;
    reader.expect(")")?;
    if let Some(extra) = reader.tokens.next() {
        return Err(extra.error("the saved game should end before this"));
    }
    Puzzle::new(Shape::new(&[size, size], false)?, tiles)?.with_pins(&pins)
}

/// A puzzle that the game can hold, with its labels turned into the game's colours.
pub struct Game<'a> {
    puzzle: &'a Puzzle,
    /// The label that each colour stands for.
    colors: Vec<Label>,
}

impl Game<'_> {
    /// Digits keep their colours. Any other labels are given colours in sorted order.
    pub fn new(puzzle: &Puzzle) -> Result<Game<'_>, Error> {
        let shape = puzzle.shape();
        let is_square = shape.extents() == [shape.width(); 2] && !shape.is_torus();
        if !is_square || !SIZES.contains(&shape.width()) {
            let boards = "GNOME Tetravex plays flat squares from 2x2 to 6x6";
            return Err(Error::new(format!("{boards}, not a {shape}")));
        }
        if *puzzle.rules() != Rules::default() {
            return Err(Error::new("GNOME Tetravex has no tiles that turn, and no frame"));
        }
        let mut colors = puzzle.tiles().iter().flatten().sorted().dedup().cloned().collect_vec();
        if colors.len() > *COLORS.end() {
            let labels = colors.len();
            return Err(Error::new(format!(
                "GNOME Tetravex has 10 colours, and this puzzle {labels}"
            )));
        }
        let digit = |label: &Label| label.number().filter(|number| (0..10).contains(number));
        if let Some(digits) = colors.iter().map(digit).collect::<Option<Vec<_>>>() {
            colors = (0..=digits[digits.len() - 1]).map(Label::Number).collect();
        }
        Ok(Game { puzzle, colors })
    }

    /// A new game. It needs a solution, for the tiles' home places. Pinned tiles start placed.
    pub fn write(&self, solution: &[usize]) -> String {
        let size = self.puzzle.shape().width();
        let homes = (0..solution.len()).sorted_by_key(|&cell| solution[cell]);
        let tiles = homes.enumerate().map(|(tile, home)| {
            let place = match self.puzzle.pinned_cells().contains_key(&home) {
                true => [home % size, home / size],
                false => [size + tile % size, tile / size],
            };
            let labels = self.puzzle.tiles()[tile].iter();
            let colors = labels.filter_map(|label| self.colors.binary_search(label).ok());
            let fields = place.into_iter().chain(colors).chain([home % size, home / size]);
            format!("({})", fields.map(|field| format!("{field:#04x}")).join(", "))
        });
        let colors = self.colors.len().max(*COLORS.start());
        format!("{TYPE} ({size:#04x}, {colors:#04x}, 0.0, [{}], 0, [])\n", tiles.format(", "))
    }
}
