//! The bots' features, cell by cell, as their definitions read.

use itertools::{Itertools, iproduct};
use minolab_tetris::{Cell, Orientation, Piece, Placement};

use super::weights::{CROWDED_ROWS, Feature, PerFeature, Weights};
use crate::Field;

const ROWS: usize = u32::BITS as usize;

/// A board as an array of cells, from the floor up.
#[derive(Clone, Debug)]
pub struct Cells {
    rows: [[bool; Field::WIDEST]; ROWS],
    pub width: i32,
    pub height: i32,
}

impl From<&Field> for Cells {
    fn from(field: &Field) -> Cells {
        let mut rows = [[false; Field::WIDEST]; ROWS];
        for (y, x) in iproduct!(0..field.stack(), 0..field.width()) {
            rows[y][x] = field.columns()[x] >> y & 1 == 1;
        }
        Cells {
            rows,
            width: field.width() as i32,
            height: field.height().max(field.stack()) as i32,
        }
    }
}

impl Cells {
    /// The walls and the floor are filled, and the sky is empty.
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        x < 0 || x >= self.width || y < 0 || (y < self.height && self.rows[y as usize][x as usize])
    }

    pub fn heights(&self) -> Vec<i32> {
        let height = |x| (0..self.height).rfind(|&y| self.is_filled(x, y)).map_or(0, |y| y + 1);
        (0..self.width).map(height).collect()
    }

    fn count(&self, holds: impl Fn(i32, i32) -> bool) -> usize {
        iproduct!(0..self.height, 0..self.width).filter(|&(y, x)| holds(x, y)).count()
    }

    fn count_rows(&self, holds: impl Fn(i32, i32) -> bool) -> usize {
        (0..self.height).filter(|&y| (0..self.width).any(|x| holds(x, y))).count()
    }

    pub fn row_transitions(&self) -> usize {
        self.count(|x, y| self.is_filled(x, y) != self.is_filled(x + 1, y))
            + (0..self.height).filter(|&y| !self.is_filled(0, y)).count()
    }

    pub fn column_transitions(&self) -> usize {
        self.count(|x, y| self.is_filled(x, y) != self.is_filled(x, y + 1))
            + (0..self.width).filter(|&x| !self.is_filled(x, 0)).count()
    }

    fn wells(&self) -> usize {
        let is_flanked =
            |&(y, x): &(i32, i32)| self.is_filled(x - 1, y) && self.is_filled(x + 1, y);
        let empty_from = |(y, x)| (0..=y).rev().take_while(|&y| !self.is_filled(x, y)).count();
        iproduct!(0..self.height, 0..self.width).filter(is_flanked).map(empty_from).sum()
    }

    fn is_free(&self, cells: [Cell; 4], y: i32) -> bool {
        cells.iter().all(|cell| !self.is_filled(cell.0, cell.1 + y))
    }

    /// Every straight drop that stays under the top, with the cells of the piece.
    fn drops(&self, piece: Piece) -> impl Iterator<Item = (Placement, [Cell; 4])> {
        let on_floor = move |facing, x| Placement::new(piece, facing, Cell(x, 0));
        let facings =
            Orientation::ALL.into_iter().unique_by(move |&facing| on_floor(facing, 0).cells());
        iproduct!(facings, 0..self.width).filter_map(move |(facing, x)| {
            let cells = on_floor(facing, x).cells();
            let y = (0..=self.height).rev().take_while(|&y| self.is_free(cells, y)).last()?;
            let cells = cells.map(|cell| cell + Cell(0, y));
            let is_inside = cells.iter().all(|cell| cell.1 < self.height);
            is_inside.then_some((Placement::new(piece, facing, Cell(x, y)), cells))
        })
    }

    /// Whether some drop leaves no gap under the piece.
    pub fn fits(&self, piece: Piece) -> bool {
        self.drops(piece).any(|(_, cells)| {
            cells
                .iter()
                .all(|&Cell(x, y)| self.is_filled(x, y - 1) || cells.contains(&Cell(x, y - 1)))
        })
    }

    /// Puts a piece in place, and returns the rows that it cleared.
    fn lock(&mut self, cells: [Cell; 4]) -> Vec<i32> {
        cells.iter().for_each(|&Cell(x, y)| self.rows[y as usize][x as usize] = true);
        let is_full = |&y: &i32| (0..self.width).all(|x| self.is_filled(x, y));
        let full: Vec<i32> = (0..self.height).rev().filter(is_full).collect();
        for &y in &full {
            self.rows.copy_within(y as usize + 1.., y as usize);
        }
        full
    }

    /// The first `used` features of locking a piece on `cells`.
    fn features(mut self, cells: [Cell; 4], used: usize) -> PerFeature<f32> {
        let cleared = self.lock(cells);
        let heights = self.heights();
        let steps: Vec<i32> = heights.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let pile = heights.iter().copied().fold(0, i32::max);
        let is_hole = |x: i32, y| y < heights[x as usize] && !self.is_filled(x, y);
        let covers_hole = |x, y| self.is_filled(x, y) && (0..y).any(|below| is_hole(x, below));
        let height = |x: i32| heights.get(x as usize).copied().unwrap_or(i32::MAX);
        let misfits = |pieces: &[Piece]| pieces.iter().filter(|&&piece| !self.fits(piece)).count();
        let crowding = |&height: &i32| (height + CROWDED_ROWS as i32 - self.height).max(0).pow(2);

        let mut features = PerFeature::default();
        for &feature in &Feature::ALL[..used] {
            features[feature] = match feature {
                Feature::LandingHeight => {
                    let rows = cells.iter().map(|cell| cell.1).minmax().into_option();
                    rows.map_or(0.0, |(low, high)| (low + high) as f32 / 2.0)
                }
                Feature::ErodedCells => {
                    let own = cells.iter().filter(|cell| cleared.contains(&cell.1));
                    (cleared.len() * own.count()) as f32
                }
                Feature::RowTransitions => self.row_transitions() as f32,
                Feature::ColumnTransitions => self.column_transitions() as f32,
                Feature::Holes => self.count(is_hole) as f32,
                Feature::Wells => self.wells() as f32,
                Feature::HoleDepth => self.count(covers_hole) as f32,
                Feature::RowsWithHoles => self.count_rows(is_hole) as f32,
                Feature::Diversity => (-2..=2).filter(|step| steps.contains(step)).count() as f32,
                Feature::PileHeight => pile as f32,
                Feature::Crowding => heights.iter().map(crowding).sum::<i32>() as f32,
                Feature::Bumpiness => steps.iter().map(|step| step.abs()).sum::<i32>() as f32,
                Feature::Cliffs => steps.iter().filter(|step| step.abs() >= 3).count() as f32,
                Feature::Flats => steps.iter().filter(|&&step| step == 0).count() as f32,
                Feature::EdgeDepth => (2 * pile - height(0) - height(self.width - 1)) as f32,
                Feature::Shafts => {
                    let depth = |x| height(x - 1).min(height(x + 1)) - height(x);
                    (0..self.width).filter(|&x| depth(x) >= 2).count() as f32
                }
                Feature::Lines => cleared.len() as f32,
                Feature::RowsOverHoles => self.count_rows(covers_hole) as f32,
                Feature::MisfitO => misfits(&[Piece::O]) as f32,
                Feature::MisfitSz => misfits(&[Piece::S, Piece::Z]) as f32,
            };
        }
        features
    }
}

/// Each straight drop that does not lose, with its score.
pub fn scores(weights: &Weights, field: &Field, piece: Piece) -> Vec<(Placement, f32)> {
    let (board, used) = (Cells::from(field), weights.features_used());
    let score = |(placement, cells)| {
        let features = board.clone().features(cells, used);
        (placement, Feature::ALL[..used].iter().map(|&at| features[at] * weights[at]).sum())
    };
    board.drops(piece).map(score).collect()
}

/// The first of the best straight drops, unless all of them lose.
pub fn best_drop(weights: &Weights, field: &Field, piece: Piece) -> Option<Placement> {
    let scores = scores(weights, field, piece).into_iter();
    scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}
