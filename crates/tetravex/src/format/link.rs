//! Links to a board in the viewer at e2.bucas.name, and in those that copy its form.
//!
//! `board_edges` has four letters for each cell in reading order: top, right, bottom and left, as
//! the tile lies. `a` is the frame, and `aaaa` an empty cell. `hints` lists the pinned cells.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::{Error, Line, lines};

use super::pieces;
use crate::{Label, Pin, Puzzle, Rules, Shape, Tile, Tiling, turned};

const VIEWER: &str = "https://e2.bucas.name/#puzzle=minolab";
const EDGES: &str = "board_edges";
const USUAL_SIDE: usize = 16;
/// The letters after the frame's.
const MOST_LABELS: usize = 25;

/// The letters of a cell, with 0 for `a`.
type Letters = [u8; 4];
const EMPTY: Letters = [0; 4];

/// Whether a text is a link to a board, or the part of one after its `#`.
pub fn is_link(text: &str) -> bool {
    let text = minolab_input::without_bom(text).trim_start();
    // A piece file may have a link in a comment.
    let has_board = || text.contains("board_edges=") && !lines(text).any(pieces::is_piece);
    !text.starts_with(['{', '[']) && (text.starts_with("http") || has_board())
}

/// The board of a link.
pub struct Board {
    shape: Shape,
    cells: Vec<Letters>,
    hints: Vec<usize>,
}

impl Board {
    pub fn read(text: &str) -> Result<Board, Error> {
        let whole = Line::whole(text).trim();
        let mut values = HashMap::new();
        for (key, value) in
            whole.text.split(['#', '?', '&', ';']).filter_map(|part| part.split_once('='))
        {
            let value = whole.part(value);
            if values.insert(key, value).is_some() && key == EDGES {
                return Err(value.error("this is a second board; give one link"));
            }
        }
        let edges = values.get(EDGES).ok_or_else(|| Error::new("it has no `board_edges`"))?;
        let extent = |key| match values.get(key).or(values.get("puzzle_size")) {
            Some(value) => value.text.trim().parse().map_err(|_| value.error("expected a size")),
            None => Ok(USUAL_SIDE),
        };
        let shape = Shape::new(&[extent("board_w")?, extent("board_h")?], false)?;
        // Mail breaks long links into lines.
        let letters = edges.text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        let letters = letters.map(|(at, letter)| match letter {
            'a'..='z' => Ok(letter as u8 - b'a'),
            _ => Err(edges.error_at(at..at + letter.len_utf8(), "a side is a letter from a to z")),
        });
        let letters: Vec<u8> = letters.try_collect()?;
        if letters.len() != 4 * shape.cells() {
            let (given, needed) = (letters.len(), 4 * shape.cells());
            return Err(Error::new(format!(
                "`{EDGES}` has {given} letters, and a {shape} takes {needed}"
            )));
        }
        let mut hints = Vec::new();
        if let Some(list) = values.get("hints") {
            // A hint's turn is that of a piece file. The letters already show how the tile lies.
            for hint in list.text.split('-').filter(|hint| !hint.is_empty()) {
                let cell = hint.split('.').next().and_then(|cell| cell.trim().parse().ok());
                let cell = cell.filter(|&cell| cell < shape.cells());
                hints.push(
                    cell.ok_or_else(|| list.part(hint).error("this is no cell of the board"))?,
                );
            }
        }
        Ok(Board { shape, cells: letters.as_chunks().0.to_vec(), hints })
    }

    /// The puzzle of a full board: its tiles as they lie, in reading order, free to turn.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.refuse_empty_cells("so it does not show all the tiles; use it as `clues`")?;
        let is_framed = self.cells.as_flattened().contains(&0);
        let rules = Rules { turn: true, frame: is_framed.then_some(0.into()) };
        let tile = |cell: &Letters| cell.map(|letter| Label::Number(letter.into())).to_vec();
        let pin =
            |&cell: &usize| Pin { tile: cell, cell: self.shape.position(cell), turn: Some(0) };
        Puzzle::under(rules, self.shape.clone(), self.cells.iter().map(tile).collect())?
            .with_pins(&self.hints.iter().map(pin).collect_vec())
    }

    /// The board as a tiling of `puzzle`.
    pub fn tiling(&self, puzzle: &Puzzle) -> Result<Tiling, Error> {
        self.refuse_empty_cells("so it is no solution")?;
        Ok(self.locate(puzzle)?.into_values().collect())
    }

    /// A pin for each tile of this board, as it lies.
    pub fn pins(&self, puzzle: &Puzzle) -> Result<Vec<Pin>, Error> {
        let pin =
            |(cell, (tile, turn))| Pin { tile, cell: self.shape.position(cell), turn: Some(turn) };
        let pins = self.locate(puzzle)?.into_iter().map(pin);
        Ok(puzzle.pins().into_iter().chain(pins).collect())
    }

    fn refuse_empty_cells(&self, effect: &str) -> Result<(), Error> {
        match self.cells.iter().position(|&cell| cell == EMPTY).filter(|_| self.cells.len() > 1) {
            None => Ok(()),
            Some(cell) => {
                let cell = self.shape.position(cell);
                Err(Error::new(format!("cell {cell:?} of the link is empty, {effect}")))
            }
        }
    }

    /// The tile and the turn on each cell that is not empty.
    fn locate(&self, puzzle: &Puzzle) -> Result<BTreeMap<usize, (usize, u8)>, Error> {
        if self.shape != *puzzle.shape() {
            let (own, other) = (&self.shape, puzzle.shape());
            return Err(Error::new(format!("the link has a {own}, and the puzzle a {other}")));
        }
        let tiles = spell(puzzle)?;
        let mut holders: HashMap<Vec<u8>, Vec<(usize, u8)>> = HashMap::new();
        for (tile, turn) in (0..tiles.len()).cartesian_product(0..4).collect_vec().into_iter().rev()
        {
            holders.entry(turned(&tiles[tile], turn)).or_default().push((tile, turn));
        }
        let mut is_taken = vec![false; tiles.len()];
        puzzle.pinned_cells().values().for_each(|&tile| is_taken[tile] = true);
        let mut placed = BTreeMap::new();
        let is_filled = |(_, letters): &(_, &Letters)| **letters != EMPTY || tiles.len() == 1;
        // A pinned tile goes to its own cell if it fits, and else is as free as the others.
        for (&cell, &tile) in puzzle.pinned_cells() {
            let mut turns = puzzle.pinned_turn(cell).into_iter().chain(0..4);
            match turns.find(|&turn| turned(&tiles[tile], turn) == self.cells[cell]) {
                Some(turn) => drop(placed.insert(cell, (tile, turn))),
                None => is_taken[tile] = false,
            }
        }
        for (cell, letters) in self.cells.iter().enumerate().filter(is_filled) {
            if placed.contains_key(&cell) {
                continue;
            }
            let mut stack = holders.get_mut(&letters[..]);
            let holder =
                std::iter::from_fn(|| stack.as_mut()?.pop()).find(|&(tile, _)| !is_taken[tile]);
            let (tile, turn) = holder.ok_or_else(|| {
                Error::new(format!(
                    "the link has the tile {letters:?} on cell {:?}, and the puzzle has none such left; \
                     the two must number the labels alike",
                    self.shape.position(cell)
                ))
            })?;
            is_taken[tile] = true;
            placed.insert(cell, (tile, turn));
        }
        Ok(placed)
    }
}

/// Each tile in letters. Labels keep their numbers if each has a letter, and else are numbered in
/// sorted order.
fn spell(puzzle: &Puzzle) -> Result<Vec<Vec<u8>>, Error> {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    if !rules.turn || shape.is_torus() {
        return Err(Error::new("a link holds only a board whose tiles turn, and no torus"));
    }
    let labels =
        puzzle.tiles().iter().flatten().filter(|&label| Some(label) != rules.frame.as_ref());
    let labels = labels.unique().sorted().collect_vec();
    if labels.len() > MOST_LABELS {
        let count = labels.len();
        return Err(Error::new(format!(
            "a link has room for {MOST_LABELS} labels, and this puzzle has {count}"
        )));
    }
    let own =
        |label: &Label| label.number().filter(|number| (1..=MOST_LABELS as i64).contains(number));
    let keeps_numbers = labels.iter().all(|label| own(label).is_some());
    let letter = |label: &Label| match labels.binary_search(&label) {
        Ok(rank) => own(label).filter(|_| keeps_numbers).unwrap_or(rank as i64 + 1) as u8,
        Err(_) => 0,
    };
    Ok(puzzle.tiles().iter().map(|tile: &Tile| tile.iter().map(letter).collect()).collect())
}

/// A link to a board of all the puzzle's tiles.
pub fn write(puzzle: &Puzzle, tiling: &Tiling) -> Result<String, Error> {
    let tiles = spell(puzzle)?;
    let sides = tiling
        .tiles
        .iter()
        .zip(&tiling.turns)
        .flat_map(|(&tile, &turn)| turned(&tiles[tile], turn));
    let edges: String = sides.map(|letter| char::from(b'a' + letter)).collect();
    let (width, height) = (puzzle.shape().width(), puzzle.shape().height());
    let fixed = puzzle.pinned_cells().keys().filter(|&&cell| puzzle.turns_on(cell).len() == 1);
    let hints = fixed.map(|&cell| format!("{cell}.{}", tiling.turns[cell])).join("-");
    let hints = if hints.is_empty() { hints } else { format!("&hints={hints}") };
    Ok(format!("{VIEWER}&board_w={width}&board_h={height}&{EDGES}={edges}{hints}"))
}

/// A link that holds the unsolved puzzle: the pinned tiles in place, and the others in their order.
pub fn write_unsolved(puzzle: &Puzzle) -> Result<String, Error> {
    let pins = puzzle.pinned_cells();
    let pinned: hashbrown::HashSet<&usize> = pins.values().collect();
    let mut loose = (0..puzzle.tiles().len()).filter(|tile| !pinned.contains(tile));
    let place = |cell| match (pins.get(&cell), &puzzle.turns_on(cell)[..]) {
        (Some(&tile), &[turn]) => Ok((tile, turn)),
        (Some(tile), _) => {
            Err(Error::new(format!("a link needs a turn for the pinned tile {tile}")))
        }
        (None, _) => Ok((loose.next().unwrap_or_default(), 0)),
    };
    write(puzzle, &(0..puzzle.tiles().len()).map(place).try_collect()?)
}
