//! Many games that step together, for reinforcement learning.
//!
//! Each is the real-time [`Game`], on a clock that ticks once for each key action.

mod actions;
mod sight;

use minolab_input::Error;
use minolab_search::Dice;
use minolab_tetris::Board;
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub use self::actions::Actions;
pub use self::sight::Sight;
use crate::check_range;
use crate::dealer::Rule;
use crate::game::{Ending, Game, Score, Settings};

const MOST_GAMES: usize = 1 << 16;

/// What the games have in common.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub actions: Actions,
    pub reward: Reward,
    /// Steps after which a game is cut short.
    pub max_episode_steps: Option<u64>,
    /// Keys of [`Settings`] that differ from the modern game.
    pub settings: Map<String, Value>,
}

/// The part of the score whose gain is the reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reward {
    Lines,
    Points,
    Pieces,
}

impl Reward {
    fn of(self, score: Score) -> u64 {
        match self {
            Reward::Lines => score.lines.into(),
            Reward::Points => score.points,
            Reward::Pieces => score.pieces.into(),
        }
    }
}

/// What one step did to one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub reward: u64,
    /// The game is lost.
    pub terminated: bool,
    /// The game was cut short.
    pub truncated: bool,
}

#[derive(Clone, Debug)]
struct Episode {
    game: Game,
    seed: u64,
    steps: u64,
    is_over: bool,
}

#[derive(Clone, Debug)]
pub struct Gym {
    task: Task,
    rule: Rule,
    start: Board,
    episodes: Vec<Episode>,
}

impl Gym {
    /// So many games, all with the seed 0.
    pub fn new(task: Task, games: usize) -> Result<Gym, Error> {
        check_range("num_envs", games, 1..=MOST_GAMES)?;
        check_range("max_episode_steps", task.max_episode_steps.unwrap_or(1), 1..=u64::MAX)?;
        // The rules of the research game, in which a piece locks when it cannot fall.
        let fixed = [("lockout", json!("partial")), ("lock_delay", json!(0))];
        let mut changes = task.settings.clone();
        changes.extend(fixed.map(|(key, value)| (key.to_owned(), value)));
        let game = Game::new(Settings::from_preset("modern", &changes)?, 0)?;
        let (rule, start) = (game.settings().dealer.parse()?, game.board().clone());
        let episodes = vec![Episode { game, seed: 0, steps: 0, is_over: false }; games];
        Ok(Gym { task, rule, start, episodes })
    }

    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.episodes.iter().map(|episode| &episode.game)
    }

    pub fn settings(&self) -> &Settings {
        self.episodes[0].game.settings()
    }

    pub fn action_count(&self) -> usize {
        self.task.actions.count(self.settings())
    }

    /// Starts every game again: from its seed, or else from one that follows from its last.
    pub fn reset(&mut self, seeds: &[Option<u64>]) -> Result<(), Error> {
        self.check_one_each("seeds", seeds.len())?;
        for (episode, &seed) in self.episodes.iter_mut().zip(seeds) {
            episode.restart(&self.rule, &self.start, seed);
        }
        Ok(())
    }

    /// Plays an action in each game. A game that the last step ended starts again instead.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Outcome>, Error> {
        self.check_one_each("actions", actions.len())?;
        let valid = 0..=self.action_count() as i64 - 1;
        actions.iter().try_for_each(|&action| check_range("action", action, valid.clone()))?;
        let step = |(episode, &action): (&mut Episode, &i64)| {
            if episode.is_over {
                episode.restart(&self.rule, &self.start, None);
                return Outcome::default();
            }
            episode.step(&self.task, action as usize)
        };
        Ok(self.episodes.iter_mut().zip(actions).map(step).collect())
    }

    pub fn sight(&self) -> Sight {
        let mut sight = Sight::default();
        self.games().for_each(|game| sight.add(game, self.task.actions));
        sight
    }

    fn check_one_each(&self, what: &str, given: usize) -> Result<(), Error> {
        let games = self.episodes.len();
        match given == games {
            true => Ok(()),
            false => Err(Error::new(format!("there are {given} {what} for {games} games"))),
        }
    }
}

impl Episode {
    fn restart(&mut self, rule: &Rule, start: &Board, seed: Option<u64>) {
        // The dealer draws from stream 0.
        self.seed = seed.unwrap_or_else(|| Dice::stream(self.seed, 1).word());
        self.game.restart(rule, start, self.seed);
        (self.steps, self.is_over) = (0, false);
    }

    fn step(&mut self, task: &Task, action: usize) -> Outcome {
        let before = task.reward.of(self.game.score());
        task.actions.play(&mut self.game, action);
        self.game.forget_events();
        self.steps += 1;
        let is_out_of_time = self.game.ending() == Some(Ending::TimeLimit);
        let terminated = self.game.ending().is_some() && !is_out_of_time;
        let truncated = is_out_of_time || Some(self.steps) == task.max_episode_steps;
        self.is_over = terminated || truncated;
        Outcome { reward: task.reward.of(self.game.score()) - before, terminated, truncated }
    }
}
