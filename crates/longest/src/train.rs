//! Learning the estimate from its own narrow beams.
//!
//! Values are backed up through the whole tree of a beam, and every node is an example. A well that
//! is overrated gets into the beam, and so gets corrected. The wells of one beam are much alike, so
//! many narrow beams teach more than a few wide ones.

use minolab_search::{Budget, Dice, Lease, Stop};
use rayon::prelude::*;

use crate::beam::{Beam, Guide, Prices};
use crate::course::{Course, hollow_well};
use crate::estimate::{Estimate, LINE};
use crate::features::Layout;
use crate::game::Game;
use crate::layers::{Layers, Vector};
use crate::student::{Example, Student};
use crate::trail::Node;
use crate::well::Mover;

/// The games between two rounds of learning, and the most moves in each.
const GAMES: u64 = 200;
const MOVES: usize = 100;
/// The share of games that start from the empty well.
const FRESH: f64 = 0.25;
/// How far a value that is passed up the tree rests on the moves below it, and not on the estimate.
const LAMBDA: f32 = 0.7;
/// More than the search tries, since a target should count every chain.
const CHAIN_WELLS: usize = 1024;

pub struct Trainer<'a> {
    pub estimate: Estimate,
    /// The examples that it has learned from.
    pub learned: u64,
    game: &'a Game,
    course: Course,
    mover: Mover,
    dice: Dice,
    /// Made when the learning begins.
    student: Option<Student>,
    /// The last batch, which is yet to be learned, and its mean target.
    examples: Vec<Example>,
    mean: f32,
    budget: &'a Budget,
    memory: Lease<'a>,
}

impl<'a> Trainer<'a> {
    pub fn new(game: &'a Game, seed: u64, budget: &'a Budget) -> Trainer<'a> {
        let (mut dice, layout) = (Dice::new(seed), Layout::new(game.width, game.height));
        Trainer {
            estimate: Estimate::new(layout, Layers::random(&mut dice)),
            learned: 0,
            game,
            course: Course::of(game),
            mover: Mover::new(game),
            dice,
            student: None,
            examples: Vec::new(),
            mean: 0.0,
            budget,
            memory: budget.lease(),
        }
    }

    /// Learns from about so many more examples, at a rate that falls to nothing. The result does not
    /// depend on the threads.
    pub fn train(&mut self, examples: u64) -> Result<(), Stop> {
        let (start, budget, features) = (self.learned, self.budget, self.estimate.layout.len());
        let batch = GAMES as usize * MOVES * self.course.beam_width;
        self.memory
            .resize(2 * features * size_of::<Vector>() + 3 * batch * size_of::<Example>())?;
        while self.learned - start < examples {
            let (seed, left) =
                (self.dice.word(), 1.0 - (self.learned - start) as f32 / examples as f32);
            let mut student = self.student.take().unwrap_or_else(|| Student::new(&self.estimate));
            let (layout, path) = (&self.estimate.layout, budget.vector_path());
            // One thread learns from the last batch while the others play the next.
            let learn = || student.learn(self.game, layout, &self.examples, left, path);
            let game = |game| self.play(self.start(left, &mut Dice::stream(seed, game))?, game);
            let play = || (0..GAMES).into_par_iter().map(game).collect::<Result<Vec<_>, Stop>>();
            let ((), batch) = budget.install(|| rayon::join(learn, play));
            student.round_into(&mut self.estimate);
            self.student = Some(student);
            self.learned += self.examples.len() as u64;
            budget.advance(self.examples.len() as u64);
            self.examples = batch?.concat();
            self.dice.shuffle(&mut self.examples);
            self.mean =
                self.examples.iter().map(|it| it.target).sum::<f32>() / self.examples.len() as f32;
        }
        Ok(())
    }

    fn guide(&self) -> Guide<'_> {
        Guide {
            game: self.game,
            mover: &self.mover,
            estimate: &self.estimate,
            prices: Prices::FAIR,
            chain_wells: CHAIN_WELLS,
        }
    }

    /// Where a game starts, when this share of the training is `left`.
    fn start(&self, left: f32, dice: &mut Dice) -> Result<Node, Stop> {
        let is_fresh = self.examples.is_empty() || dice.unit() < FRESH;
        let rivals =
            (0..if is_fresh { 0 } else { self.course.rivals }).map(|_| dice.pick(&self.examples));
        let best = rivals.max_by(|a, b| a.target.total_cmp(&b.target));
        let mut root = best.map_or_else(Node::default, |best| best.node);
        if (dice.unit() as f32) < self.course.hollow * left {
            root.well = hollow_well(self.game, dice);
        }
        // The dealer leaves nothing to chance, so only random moves make the games differ.
        for _ in 0..dice.below(if is_fresh { 5 } else { 2 }) {
            let mut beam = Beam::new(self.guide(), root, 1, true, self.budget);
            beam.step(self.budget)?;
            if !beam.children.is_empty() {
                root = root.after(dice.pick(&beam.children).landing, &self.mover);
            }
        }
        Ok(Node { lines: 0, ..root })
    }

    /// The examples of one game of a batch.
    fn play(&self, root: Node, number: u64) -> Result<Vec<Example>, Stop> {
        let Course { discount, spoilage, hopeless, beam_width, .. } = self.course;
        let worth = |lines: u32, value: f32| LINE * lines as f32 + discount * value.max(0.0);
        // One game in eight is played out, so that it also learns what a lost well looks like.
        let least = if number.is_multiple_of(8) { f32::MIN } else { hopeless * self.mean };
        let mut beam = Beam::new(self.guide(), root, beam_width, true, self.budget);
        // For each node: its own estimate, and the best that a move from it is worth.
        let (mut own, mut best) = (vec![0.0], vec![0.0f32]);
        for _ in 0..MOVES {
            beam.step(self.budget)?;
            best.resize(beam.trail.nodes.len(), 0.0);
            for (rank, child) in beam.children.iter().enumerate() {
                let (parent, lines) = (child.parent as usize, child.landing.lines());
                let value = child.score - LINE * (beam.trail.nodes[parent].lines + lines) as f32;
                match rank < beam.front.len() {
                    true => own.push(value),
                    false => best[parent] = best[parent].max(worth(lines, value)),
                }
            }
            if beam.is_over() || own[beam.front.start] < least {
                break;
            }
        }
        let mut examples = Vec::new();
        for (at, &node) in beam.trail.nodes.iter().enumerate().rev() {
            let (mut value, parent) = (own[at], node.parent as usize);
            if at < beam.front.start {
                let spoilt = self.estimate.layout.view(&node.well).spoilt_rows().saturating_sub(2);
                let target = best[at] * (1.0 - spoilage * spoilt as f32).max(0.5);
                examples.push(Example { node, target });
                value += LAMBDA * (target - value);
            }
            best[parent] = best[parent].max(worth(node.landing.lines(), value));
        }
        Ok(examples)
    }
}
