use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_input::Error;
use minolab_input::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::shape::{opposite, side_name};
use crate::{Label, Shape};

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
}

/// A board, one whole tile for each of its cells, and pins that do not contradict each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    tiles: Vec<Tile>,
    /// The tile on each pinned cell.
    pins: BTreeMap<usize, usize>,
}

impl Puzzle {
    pub fn new(shape: Shape, tiles: Vec<Tile>) -> Result<Puzzle, Error> {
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
        Ok(Puzzle { shape, tiles, pins: BTreeMap::new() })
    }

    /// Adds pins, refusing one that contradicts the board or another pin.
    pub fn with_pins(mut self, pins: &[Pin]) -> Result<Puzzle, Error> {
        let mut places = BTreeMap::new();
        for Pin { tile, cell: position } in pins {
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
            if let Some((side, other)) = self.clashing_pin(cell, *tile) {
                let (side, other) = (side_name(side), describe(&self.tiles, other));
                return refuse(format!("where its {side} side does not match the pinned {other}"));
            }
        }
        Ok(self)
    }

    /// A side of `tile` that does not match the tile pinned next to `cell`, and that tile.
    fn clashing_pin(&self, cell: usize, tile: usize) -> Option<(usize, usize)> {
        (0..self.shape.sides()).find_map(|side| {
            let other = *self.pins.get(&self.shape.neighbour(cell, side)?)?;
            (self.tiles[tile][side] != self.tiles[other][opposite(side)]).then_some((side, other))
        })
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn pins(&self) -> Vec<Pin> {
        self.pins
            .iter()
            .map(|(&cell, &tile)| Pin { tile, cell: self.shape.position(cell) })
            .collect()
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
