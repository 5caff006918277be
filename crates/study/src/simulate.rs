//! Bots in place of participants, so that an analysis can be written before anyone is recruited.

use minolab_play::bot::{Design, Pilot};
use minolab_play::game::{Button, Game, Input};
use minolab_search::{Budget, Control, Dice, Stop};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::api::{Answers, Batch, TimedInput};
use crate::file::{Page, Question, QuestionKind};
use crate::run::{self, Entrant, Upload};
use crate::store::{Pool, now, random_code};
use crate::{Database, Error, Result, Version};

#[derive(Clone, Debug, Serialize)]
pub struct Simulated {
    pub version: u32,
    pub seed: u64,
    pub participants: u32,
    pub games: usize,
    /// Whether as many took part as were asked for.
    pub complete: bool,
    pub stopped: Option<Stop>,
}

/// How one bot plays. Bots differ, so that the data has a spread between participants.
#[derive(Clone, Copy, Debug)]
struct Skill {
    think_ms: usize,
    tap_ms: usize,
    /// The chance that a piece is pushed aside just before its drop.
    slip: f64,
}

/// Adds finished runs to the database. Their answers are drawn at random. A run that a limit cuts
/// short is undone.
pub fn simulate(
    db: &Database,
    version: &Version,
    participants: u32,
    seed: u64,
    control: &Control,
) -> Result<Simulated> {
    let (budget, mut done, mut games) = (Budget::new(control), 0, 0);
    budget.begin("simulating participants", participants.into());
    while done < participants && budget.check().is_ok() {
        let mut dice = Dice::stream(seed, done.into());
        match db.write(|| take_part(db, version, &mut dice, &budget)) {
            Err(Error::Stopped(_)) => break,
            played => games += played?,
        }
        done += 1;
        budget.advance(1);
    }
    let (version, complete) = (version.number, done == participants);
    Ok(Simulated { version, seed, participants: done, games, complete, stopped: budget.stopped() })
}

/// One run, by the same calls as the server makes. Returns its number of games.
fn take_part(db: &Database, version: &Version, dice: &mut Dice, budget: &Budget) -> Result<usize> {
    let study = &version.study;
    let name = format!("bot-{:08x}", dice.word() as u32);
    let parameters =
        study.file.recruitment.parameters.iter().map(|key| (key.clone(), name.clone()));
    let entrant = Entrant { pool: Pool::Simulated, link: None, parameters: parameters.collect() };
    let mut visit = run::enrol(db, version, random_code()?, entrant, dice, now())?;
    let skill = Skill {
        think_ms: 200 + dice.below(500),
        tap_ms: 70 + dice.below(90),
        slip: 0.02 + 0.1 * dice.unit(),
    };
    let (plan, seed) = (visit.plan().to_vec(), dice.word());
    let play_step = |(index, &step)| {
        let game = study.condition(step).zip(step.seed());
        let dice = Dice::stream(seed, index as u64);
        let start =
            game.map(|(game, seed)| Game::under(study.rules(), game.settings.clone(), seed.into()));
        start.map(|start| play(start?, skill, dice, budget)).transpose()
    };
    let batches: Vec<Option<Batch>> =
        budget.install(|| plan.par_iter().enumerate().map(play_step).collect::<Result<_>>())?;
    for (index, (&step, batch)) in (0..).zip(plan.iter().zip(&batches)) {
        if let Some(page) = study.page(step) {
            visit.wait(5000 + dice.below(10_000) as u32);
            visit.answer(index, &answers(page, dice))?;
        } else if let Some(batch) = batch {
            visit.wait(batch.until_ms);
            if let Upload::NeedsReplay(log) = visit.upload((index, 0), batch, None)? {
                visit.upload((index, 0), batch, Some(run::outcome(&log, budget)?))?;
            }
        }
    }
    Ok(batches.iter().flatten().count())
}

fn play(mut game: Game, skill: Skill, mut dice: Dice, budget: &Budget) -> Result<Batch> {
    let mut pilot = Pilot::new(Design::named("bcts")?, &game, budget.vector_path());
    let (mut inputs, mut considered, mut slips) = (Vec::new(), None, false);
    let mut tap = |game: &mut Game, button, dice: &mut Dice| {
        for input in [Input::Press(button), Input::Release(button)] {
            if game.ending().is_none() {
                inputs.push(TimedInput { ms: game.ms(), input });
            }
            game.input(game.ms(), input);
            game.advance_to(game.ms() + about(skill.tap_ms / 2, dice));
        }
    };
    let mut meter = budget.meter();
    while game.ending().is_none() {
        meter.tick().and_then(|()| meter.flush())?;
        let piece = game.score().pieces;
        if considered.replace(piece) != Some(piece) {
            slips = dice.unit() < skill.slip;
            game.advance_to(game.ms() + about(skill.think_ms, &mut dice));
        }
        match pilot.next_button(&game, || true) {
            Some(drop @ (Button::HardDrop | Button::SoftDrop)) if slips => {
                tap(&mut game, dice.pick(&[Button::Left, Button::Right]), &mut dice);
                // It does not notice until the piece is down.
                while game.score().pieces == piece && game.ending().is_none() {
                    tap(&mut game, drop, &mut dice);
                }
            }
            Some(button) => tap(&mut game, button, &mut dice),
            None => game.advance_to(game.ms() + about(skill.tap_ms, &mut dice)),
        }
        game.take_events();
    }
    Ok(Batch { inputs, marks: Vec::new(), touch: Some(false), until_ms: game.ms(), last: true })
}

/// From half of `ms` to one and a half.
fn about(ms: usize, dice: &mut Dice) -> u32 {
    (ms / 2 + dice.below(ms + 1)) as u32
}

fn answers(page: &Page, dice: &mut Dice) -> Answers {
    page.questions.iter().map(|question| (question.id.clone(), answer(question, dice))).collect()
}

fn answer(question: &Question, dice: &mut Dice) -> Value {
    match question.kind {
        QuestionKind::Likert => json!(1 + dice.below(question.points.unwrap_or(1))),
        QuestionKind::Choice => {
            let options = question.options.iter().filter(|at| !question.screen_out.contains(at));
            json!(dice.pick(&options.collect::<Vec<_>>()))
        }
        QuestionKind::Number => {
            let min = question.screen_out_below.or(question.min);
            let max = question.screen_out_above.or(question.max);
            let min = min.unwrap_or(max.map_or(0.0, |max| (max - 100.0).min(0.0)));
            let (max, share) = (max.unwrap_or(min + 100.0), dice.unit());
            json!((min * (1.0 - share) + max * share).round().clamp(min, max))
        }
        QuestionKind::Text => json!("A simulated answer."),
    }
}
