//! Learns weights for the research game by the cross-entropy method (Szita and Lőrincz, "Learning
//! Tetris Using the Noisy Cross-Entropy Method").
//!
//! A good bot loses so rarely that its games say little for their cost. So a candidate is judged by
//! its rate of losses, estimated by splitting (Villén-Altamirano, "RESTART: A Method for
//! Accelerating Rare Event Simulations"): a game that gets into trouble is continued several times.

use std::collections::VecDeque;

use minolab_input::Error;
use minolab_search::{Budget, Dice, Meter, Stop};
use minolab_tetris::Piece;
use rayon::prelude::*;

use super::{Feature, Judge, PerFeature, Weights};
use crate::{Field, check_range};

const WIDTH: usize = 10;
/// Levels of trouble. Each begins one row of filled cells above the last.
const LEVELS: usize = 5;
/// The last level begins when the cells would fill all but this many rows.
const SPARE_ROWS: usize = 3;
/// The ways in which a game goes on from each new level of trouble.
const SPLIT: u32 = 3;
/// One in this many candidates is kept.
const SELECTION: usize = 4;
/// New candidates vary as those kept in this many generations did.
const MEMORY: usize = 6;
/// The spread of each weight at the start, and the least that it keeps.
const FIRST_SPREAD: f32 = 0.35;
const LEAST_SPREAD: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub struct Training {
    pub start: Weights,
    pub height: usize,
    pub generations: usize,
    pub population: usize,
    /// The pieces that each candidate plays.
    pub pieces: u64,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub struct Trained {
    pub weights: Weights,
    /// For each finished generation, the estimated lines a game of its median candidate.
    pub history: Vec<f64>,
}

impl Training {
    /// Trains until the last generation or the budget's end. Threads do not change the result.
    pub fn run(&self, budget: &Budget) -> Result<Trained, Error> {
        check_range("height", self.height, LEVELS + SPARE_ROWS..=14)?;
        check_range("generations", self.generations, 1..=100_000)?;
        check_range("population", self.population, SELECTION..=10_000)?;
        check_range("pieces", self.pieces, 1000..=1_000_000_000)?;
        let (empty, mut dice) = (Field::new(WIDTH, self.height)?, Dice::new(self.seed));
        let mut cloud = Cloud { centre: self.start, steps: VecDeque::new() };
        let mut history = Vec::new();
        budget.begin("training", (self.generations * self.population) as u64);
        for generation in 1..=self.generations {
            let sample = |_| budget.check().map(|()| cloud.sample(&mut dice));
            let candidates: Result<Vec<Weights>, Stop> = (0..self.population).map(sample).collect();
            let Ok(candidates) = candidates else { break };
            let rate = |&weights: &Weights| {
                let judge = Judge::new(weights, &empty, budget.vector_path());
                let dice = Dice::stream(self.seed, generation as u64);
                let rate = loss_rate(&judge, empty, dice, self.pieces, budget)?;
                budget.advance(1);
                Ok((rate, weights))
            };
            let rated: Result<Vec<(f64, Weights)>, Stop> =
                budget.install(|| candidates.par_iter().map(rate).collect());
            let Ok(mut rated) = rated else { break };
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            let lines = lines_a_game(rated[rated.len() / 2].0);
            budget.note(format!("generation {generation}: about {lines:.0} lines a game"));
            history.push(lines);
            cloud.move_to(rated[..self.population / SELECTION].iter().map(|rated| rated.1));
        }
        let weights = PerFeature(cloud.centre.0.map(|weight| (weight * 1e3).round() / 1e3));
        Ok(Trained { weights, history })
    }
}

fn lines_a_game(loss_rate: f64) -> f64 {
    (4.0 / WIDTH as f64 / loss_rate).min(f64::from(u32::MAX))
}

/// Where candidates are drawn from.
struct Cloud {
    centre: Weights,
    /// How each kept candidate differed from its centre, by generation. Random sums of these have
    /// their covariance, with no matrix to factor.
    steps: VecDeque<Vec<Weights>>,
}

impl Cloud {
    fn sample(&self, dice: &mut Dice) -> Weights {
        // Close enough to normal, and the same on every platform, as logarithms are not.
        let mut normal = || ((0..12).map(|_| dice.unit()).sum::<f64>() - 6.0) as f32;
        let unlearned = (MEMORY - self.steps.len()) as f32 / MEMORY as f32;
        let spread = (FIRST_SPREAD * unlearned.sqrt()).max(LEAST_SPREAD);
        let mut sample = PerFeature(self.centre.0.map(|weight| weight + spread * normal()));
        for steps in &self.steps {
            for step in steps {
                let share = normal() / ((MEMORY * steps.len()) as f32).sqrt();
                Feature::ALL.into_iter().for_each(|at| sample[at] += share * step[at]);
            }
        }
        sample
    }

    fn move_to(&mut self, kept: impl Iterator<Item = Weights>) {
        let step = |kept: Weights| PerFeature(Feature::ALL.map(|at| kept[at] - self.centre[at]));
        let steps: Vec<Weights> = kept.map(step).collect();
        for at in Feature::ALL {
            self.centre[at] += steps.iter().map(|step| step[at]).sum::<f32>() / steps.len() as f32;
        }
        self.steps.push_front(steps);
        self.steps.truncate(MEMORY);
    }
}

/// Losses a piece, estimated from about `pieces` pieces.
pub fn loss_rate(
    judge: &Judge,
    empty: Field,
    dice: Dice,
    pieces: u64,
    budget: &Budget,
) -> Result<f64, Stop> {
    budget.check()?;
    let mut trial = Trial { judge, dice, meter: budget.meter(), played: 0, losses: 0.0 };
    let (mut field, mut main_pieces) = (empty, 0.0);
    while trial.played < pieces {
        field = trial.step(field)?.unwrap_or(empty);
        main_pieces += 1.0;
    }
    Ok(trial.losses / main_pieces)
}

struct Trial<'a> {
    judge: &'a Judge,
    dice: Dice,
    meter: Meter<'a>,
    played: u64,
    losses: f64,
}

impl Trial<'_> {
    /// Plays a piece, and returns the field unless the game is lost. If trouble grows, it also
    /// plays out side games until they recover, and so a loss up there counts for less.
    fn step(&mut self, mut field: Field) -> Result<Option<Field>, Stop> {
        self.meter.tick()?;
        self.played += 1;
        let before = trouble(&field);
        let Some(placement) = self.judge.best_drop(&field, self.dice.pick(&Piece::ALL)) else {
            self.losses += 1.0 / f64::from(SPLIT.pow(before as u32));
            return Ok(None);
        };
        field.lock(placement);
        let level = trouble(&field);
        for _ in (1..SPLIT).filter(|_| level > before) {
            let mut side = Some(field);
            while let Some(field) = side.filter(|field| trouble(field) >= level) {
                side = self.step(field)?;
            }
        }
        Ok(Some(field))
    }
}

fn trouble(field: &Field) -> usize {
    (field.filled_cells() / WIDTH + LEVELS + SPARE_ROWS).saturating_sub(field.height()).min(LEVELS)
}
