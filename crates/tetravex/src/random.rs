//! Random puzzles, and what chance predicts for them.

use std::fmt;

use itertools::Itertools;
use minolab_input::Error;
use minolab_search::Dice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::shape::{TOP, sides_of};
use crate::{Label, Puzzle, Shape, Tile};

const MOST_COLORS: usize = 1_000_000_000;

/// A way to draw a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// Every side of every tile gets a colour of its own.
    Random,
    /// Every edge of the board gets a colour, and the board is cut up. It is always solvable.
    Planted,
    /// A planted puzzle whose top labels are dealt anew, so that counting labels cannot refute it.
    #[default]
    Scrambled,
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub(crate) fn check_colors(colors: usize) -> Result<(), Error> {
    match colors {
        1..=MOST_COLORS => Ok(()),
        _ => Err(Error::new(format!("there must be 1 to {MOST_COLORS} colours, not {colors}"))),
    }
}

/// A shuffled puzzle, and where each of its tiles was cut from: a solution, if it is planted.
pub fn draw(shape: &Shape, colors: usize, model: Model, dice: &mut Dice) -> (Puzzle, Vec<usize>) {
    let mut tile =
        |_| (0..shape.sides()).map(|_| Label::Number(dice.below(colors) as i64)).collect();
    let mut board: Vec<Tile> = (0..shape.cells()).map(&mut tile).collect();
    if model != Model::Random {
        for (cell, axis) in (0..shape.cells()).cartesian_product(0..shape.axes()) {
            let (near, far) = sides_of(axis);
            if let Some(other) = shape.neighbour(cell, far) {
                board[other][near] = board[cell][far].clone();
            }
        }
    }
    if model == Model::Scrambled {
        let mut tops = board.iter().map(|tile| tile[TOP].clone()).collect_vec();
        dice.shuffle(&mut tops);
        board.iter_mut().zip(tops).for_each(|(tile, top)| tile[TOP] = top);
    }
    let mut tiling = (0..shape.cells()).collect_vec();
    dice.shuffle(&mut tiling);
    let tiles = tiling.iter().zip(board).sorted_by_key(|(index, _)| **index).map(|(_, tile)| tile);
    (Puzzle::new(shape.clone(), tiles.collect()).expect("each cell gave one whole tile"), tiling)
}

fn inner_edges(shape: &Shape) -> f64 {
    (0..shape.axes()).map(|axis| shape.inner_edges(axis)).sum::<usize>() as f64
}

/// N! / K^E: the orders of N random tiles that fit, on average, with K colours and E inner edges.
pub fn chance_solutions(shape: &Shape, colors: usize) -> f64 {
    (ln_factorial(shape.cells()) - inner_edges(shape) * (colors as f64).ln()).exp().min(f64::MAX)
}

/// The number of colours at which [`chance_solutions`] is 1.
pub fn threshold(shape: &Shape) -> f64 {
    (ln_factorial(shape.cells()) / inner_edges(shape).max(1.0)).exp()
}

pub(crate) fn ln_factorial(n: usize) -> f64 {
    (2..=n).map(|factor| (factor as f64).ln()).sum()
}
