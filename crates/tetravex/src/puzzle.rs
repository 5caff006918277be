use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_input::Error;
use minolab_input::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{TURNS, turned_rim};
use crate::shape::{opposite, side_name};
use crate::{Label, Rules, Shape, turned};

/// A label for each side, in the order that [`Shape`] gives.
pub type Tile = Vec<Label>;

/// A tile that must lie on a given cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// An index into the puzzle's tiles.
    pub tile: usize,
    /// `[x, y]` from the bottom left, from 0, then a place along each further axis.
    pub cell: Vec<usize>,
    /// Its quarter turns clockwise, from 0 to 3. If absent, it may turn as the other tiles may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u8>,
}

/// A board, one whole tile for each of its cells, and pins that do not contradict each other. If it
/// has a frame, the tiles can make that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    tiles: Vec<Tile>,
    rules: Rules,
    /// The tile on each pinned cell.
    pins: BTreeMap<usize, usize>,
    /// The turn on those pinned cells that have one.
    pinned_turns: BTreeMap<usize, u8>,
}

impl Puzzle {
    /// A puzzle of plain Tetravex.
    pub fn new(shape: Shape, tiles: Vec<Tile>) -> Result<Puzzle, Error> {
        Puzzle::under(Rules::default(), shape, tiles)
    }

    pub fn under(rules: Rules, shape: Shape, tiles: Vec<Tile>) -> Result<Puzzle, Error> {
        rules.check_shape(&shape)?;
        let (cells, sides, given) = (shape.cells(), shape.sides(), tiles.len());
        if let Some(index) = tiles.iter().position(|tile| tile.len() != sides) {
            return Err(Error::new(format!(
                "{} has {} sides, but needs {sides}: {}",
                describe(&tiles, index),
                tiles[index].len(),
                (0..sides).map(side_name).join(", ")
            )));
        }
        if given != cells {
            let culprit = match given > cells {
                true => format!("{} is the first with no cell", describe(&tiles, cells)),
                false => format!("tile {given} (counting from 0) is the first that is missing"),
            };
            let message =
                format!("a {shape} takes {}, but there are {given}", counted(cells, "tile"));
            return Err(Error::new(format!("{message}: {culprit}")));
        }
        rules.check_frame(&shape, &tiles)?;
        Ok(Puzzle { shape, tiles, rules, pins: BTreeMap::new(), pinned_turns: BTreeMap::new() })
    }

    /// Adds pins, refusing one that contradicts the board or another pin.
    pub fn with_pins(self, pins: &[Pin]) -> Result<Puzzle, Error> {
        self.pinned(pins, true)
    }

    /// The same, but pinned neighbours need not match. Only the most matching edges may then be sought.
    pub fn with_unmatched_pins(self, pins: &[Pin]) -> Result<Puzzle, Error> {
        self.pinned(pins, false)
    }

    pub(crate) fn has_unmatched_pins(&self) -> bool {
        self.pins.keys().any(|&cell| self.clashing_pin(cell).is_some())
    }

    fn pinned(mut self, pins: &[Pin], must_match: bool) -> Result<Puzzle, Error> {
        let mut places = BTreeMap::new();
        for Pin { tile, cell: position, turn } in pins {
            if *tile >= self.tiles.len() {
                let last = self.tiles.len() - 1;
                return Err(Error::new(format!("a pin names tile {tile}, but the last is {last}")));
            }
            let refuse = |cause: String| {
                let name = describe(&self.tiles, *tile);
                Err(Error::new(format!("{name} is pinned to {position:?}, {cause}")))
            };
            let Some(cell) = self.shape.cell_at(position) else {
                return refuse(format!("which is not a cell of a {}", self.shape));
            };
            if let Some(other) = places.insert(tile, position).filter(|other| *other != position) {
                return refuse(format!("and also to {other:?}"));
            }
            if let Some(other) = self.pins.insert(cell, *tile).filter(|other| other != tile) {
                return refuse(format!("and so is {}", describe(&self.tiles, other)));
            }
            match *turn {
                Some(turn @ TURNS..) => {
                    return refuse(format!("but its turn {turn} is not 0 to 3"));
                }
                Some(1..) if !self.rules.turn => {
                    return refuse("with a turn, but the puzzle lacks `\"turn\": true`".to_owned());
                }
                Some(turn) if self.rules.turn => {
                    if let Some(other) = self.pinned_turns.insert(cell, turn).filter(|&t| t != turn)
                    {
                        return refuse(format!("with turn {turn}, and also with turn {other}"));
                    }
                }
                _ => {}
            }
            if self.turns_on(cell).is_empty() {
                let turn = turn.map(|turn| format!(" with turn {turn}")).unwrap_or_default();
                return refuse(format!("where it does not fit the frame{turn}"));
            }
            if must_match && let Some((side, other)) = self.clashing_pin(cell) {
                let other = match other == *tile {
                    true => format!("its own {} side", side_name(opposite(side))),
                    false => format!("the pinned {}", describe(&self.tiles, other)),
                };
                return refuse(format!(
                    "where its {} side does not match {other}",
                    side_name(side)
                ));
            }
        }
        Ok(self)
    }

    /// The turns that its pin and the frame leave to the tile pinned on `cell`. No two look alike.
    pub(crate) fn turns_on(&self, cell: usize) -> Vec<u8> {
        let Some(tile) = self.pins.get(&cell).map(|&tile| &self.tiles[tile]) else {
            return Vec::new();
        };
        let (rim, needed) =
            (self.rules.rim_of_tile(tile), self.rules.rim_of_cell(&self.shape, cell));
        let is_allowed = |&turn: &u8| {
            self.pinned_turn(cell).is_none_or(|only| only == turn)
                && turned_rim(rim, turn) == needed
        };
        self.rules.turns().filter(is_allowed).unique_by(|&turn| turned(tile, turn)).collect()
    }

    /// A side of the tile pinned on `cell` that matches a pinned neighbour in no turn, and that tile.
    fn clashing_pin(&self, cell: usize) -> Option<(usize, usize)> {
        let labels = |cell: usize, side: usize| {
            let label = |turn| turned(&self.tiles[self.pins[&cell]], turn).swap_remove(side);
            self.turns_on(cell).into_iter().map(label).collect_vec()
        };
        (0..self.shape.sides()).find_map(|side| {
            let next = self.shape.neighbour(cell, side)?;
            let (other, facing) = (*self.pins.get(&next)?, labels(next, opposite(side)));
            labels(cell, side).iter().all(|label| !facing.contains(label)).then_some((side, other))
        })
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn pins(&self) -> Vec<Pin> {
        let pin = |(&cell, &tile)| Pin {
            tile,
            cell: self.shape.position(cell),
            turn: self.pinned_turn(cell),
        };
        self.pins.iter().map(pin).collect()
    }

    /// The turn that the pin on `cell` states.
    pub fn pinned_turn(&self, cell: usize) -> Option<u8> {
        self.pinned_turns.get(&cell).copied()
    }

    /// The tile on each pinned cell.
    pub fn pinned_cells(&self) -> &BTreeMap<usize, usize> {
        &self.pins
    }
}

/// Names a tile for a message.
pub(crate) fn describe(tiles: &[Tile], index: usize) -> String {
    const MOST_LABELS: usize = 16;
    let labels = tiles[index].iter().take(MOST_LABELS).map(Label::quoted).join(", ");
    format!("tile {index} [{labels}]")
}
