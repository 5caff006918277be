//! Tidy tables of recorded games. A column's name, meaning and formula stand together, so that the
//! data dictionary cannot drift from the data.

mod events;
mod games;
mod pieces;
mod table;

use itertools::{Itertools, chain};
use serde_json::Value;

pub use self::events::Aside;
pub use self::table::{Column, Kind, Measure, Table, cells, columns};
use super::episode::episodes;
use crate::bot::Weights;
use crate::record::Replayed;

fn values<Row>(game: &str, measures: &[Measure<Row>], row: &Row) -> Vec<Value> {
    [game.into()].into_iter().chain(cells(measures, row)).collect()
}

/// What a table has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Events,
    Pieces,
    Games,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Events, Level::Pieces, Level::Games];
}

/// The three tables of some games.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// That of the widest board. `pieces` ends in a column for each of its steps, which are empty
    /// for narrower ones.
    pub width: usize,
    /// Those that rank the moves.
    pub weights: Weights,
}

impl Layout {
    pub fn columns(&self, level: Level) -> Vec<Column> {
        let game = [Column::new(
            "game",
            Kind::Text,
            "",
            "The recording's name. It joins the three tables.",
        )];
        let step = |x: usize| {
            let text = format!("The height of column {x} less that of column {}, from 0.", x - 1);
            Column::new(&format!("cd_{x}"), Kind::Whole, "rows", &text)
        };
        match level {
            Level::Events => chain(game, columns(events::MEASURES)).collect(),
            Level::Pieces => {
                chain!(game, columns(pieces::MEASURES), (1..self.width).map(step)).collect()
            }
            Level::Games => chain(game, columns(games::MEASURES)).collect(),
        }
    }

    /// Hands `emit` the rows of one game, until it fails. `asides`, in order of time, stand among
    /// the events.
    pub fn rows<E>(
        &self,
        name: &str,
        replayed: Replayed,
        asides: &[Aside],
        mut emit: impl FnMut(Level, Vec<Value>) -> Result<(), E>,
    ) -> Result<(), E> {
        for moment in events::moments(&replayed.events, asides) {
            emit(Level::Events, values(name, events::MEASURES, &moment))?;
        }
        let mut sums = games::Sums::default();
        for episode in episodes(&replayed, self.weights) {
            let mut row = values(name, pieces::MEASURES, &episode);
            let steps = episode.after.steps().map(Value::from);
            row.extend(steps.pad_using(self.width - 1, |_| Value::Null));
            emit(Level::Pieces, row)?;
            sums.add(&episode);
        }
        emit(Level::Games, values(name, games::MEASURES, &games::Summary::new(replayed, sums)))
    }
}
