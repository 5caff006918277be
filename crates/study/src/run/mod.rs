//! A participant's way through a study. Each action is safe to repeat.
//!
//! The caller supplies the transaction and the time, so people and bots take the same path.

mod admission;
mod upload;

use minolab_play::record::Header;

pub use self::admission::{Entrant, admit, enrol, welcome};
pub use self::upload::{Upload, outcome};
use crate::api::{Answers, Bar, End, Exit, GameTask, Run, Task};
use crate::design::Step;
use crate::file::GeneralLink;
use crate::store::{Participant, Pool, Versions};
use crate::{Database, Error, Refusal, Result, Study};

/// One participant, and the version of the study that they consented to.
#[derive(Debug)]
pub struct Visit<'a> {
    db: &'a Database,
    study: &'a Study,
    who: Participant,
}

impl<'a> Visit<'a> {
    /// The run that `token` opens, at the time `now`.
    pub fn of(
        db: &'a Database,
        versions: &'a Versions,
        token: &str,
        now: i64,
    ) -> Result<Visit<'a>> {
        let Some(who) = db.holder_of(token)? else {
            let stranger = || Refusal::Stranger.because("The study holds no such run.");
            return Err(end_of_erased(db, versions, token)?.map_or_else(stranger, Error::Erased));
        };
        Ok(Visit { db, study: versions.of(&who)?, who: Participant { seen: now, ..who } })
    }

    pub fn plan(&self) -> &[Step] {
        &self.who.plan
    }

    /// Lets time pass, for a bot.
    pub fn wait(&mut self, ms: u32) {
        self.who.seen += i64::from(ms);
    }

    /// What to show now. An ending's code leaves the server here, once every step is stored.
    pub fn state(&self) -> Result<Run> {
        let (who, study) = (&self.who, self.study);
        let step = who.step_at(who.step);
        let task = match (who.exit, step.and_then(|step| study.page(step))) {
            (Some(exit), _) => Task::End { end: end(study, exit, bar(study, who)) },
            (None, Some(page)) => Task::Page { page: page.clone() },
            (None, None) => Task::Game { game: Box::new(self.game_task()?) },
        };
        Ok(Run {
            participant: who.id,
            title: study.file.title.clone(),
            pilot: who.pool == Pool::Pilot,
            multiple: is_multiple(study, who),
            identified: who.identifier.is_some(),
            step: who.step,
            steps: who.plan.len() as u32,
            task,
        })
    }

    fn game_task(&self) -> Result<GameTask> {
        let (who, study) = (&self.who, self.study);
        let damaged = || Error::Storage(format!("participant {} has no step {}", who.id, who.step));
        let step = who.step_at(who.step).ok_or_else(damaged)?;
        let condition = study.condition(step).ok_or_else(damaged)?;
        let game = self.db.game(who.id, who.step)?.ok_or_else(damaged)?;
        let is_practice = |step: &Step| matches!(step, Step::Practice { .. });
        let count = |steps: &[Step]| {
            let games = steps.iter().filter(|other| other.seed().is_some());
            games.filter(|other| is_practice(other) == is_practice(&step)).count()
        };
        Ok(GameTask {
            instructions: condition.instructions.clone(),
            stack: condition.stack,
            hint: condition.hint.clone(),
            full_screen: study.file.design.full_screen,
            practice: is_practice(&step),
            number: count(&who.plan[..=who.step as usize]),
            games: count(&who.plan),
            batches: game.batches,
            inputs: self.db.log(&game)?.inputs,
            until_ms: game.until_ms,
            header: game.header,
        })
    }

    /// Notes that the page was loaded again.
    pub fn resume(&mut self) -> Result<()> {
        if self.who.exit.is_some() {
            return Ok(());
        }
        self.who.reloads = self.who.reloads.saturating_add(1);
        self.db.update(&self.who)
    }

    pub fn answer(&mut self, step: u32, answers: &Answers) -> Result<()> {
        let page = self.who.step_at(step).and_then(|step| self.study.page(step));
        let page = page.ok_or_else(|| Refusal::Missing.because("That step is not a page."))?;
        if let Some(stored) = self.db.answers(self.who.id)?.get(&step) {
            return Refusal::Conflict.unless(stored == answers, "That page has other answers.");
        }
        let is_due = step == self.who.step && self.who.exit.is_none();
        Refusal::Conflict.unless(is_due, "That page is not the present step.")?;
        let is_out = page.judge(answers)?;
        self.db.add_answers(&self.who, answers)?;
        self.who.step += 1;
        if is_out { self.close(Exit::ScreenedOut) } else { self.begin_step() }
    }

    fn begin_step(&mut self) -> Result<()> {
        let Some(step) = self.who.step_at(self.who.step) else { return self.close(Exit::Finished) };
        if let Some((condition, seed)) = self.study.condition(step).zip(step.seed()) {
            let mut header = Header::new(condition.settings.clone(), seed.into());
            header.rules = self.study.rules();
            self.db.open_game(&self.who, &header)?;
        }
        self.db.update(&self.who)
    }

    fn close(&mut self, exit: Exit) -> Result<()> {
        (self.who.exit, self.who.ended) = (Some(exit), Some(self.who.seen));
        self.db.update(&self.who)
    }
}

/// Erases the run that `token` opens, and the others that have its identifier.
pub fn withdraw(db: &Database, versions: &Versions, token: &str) -> Result<End> {
    if let Some(who) = db.holder_of(token)? {
        let runs = [db.other_runs_of(&who)?, vec![who]].concat();
        let bar = runs.iter().find_map(|run| bar(versions.of(run).ok()?, run));
        runs.iter().try_for_each(|run| db.erase(run, Exit::Withdrawn, bar))?;
    }
    let message = "The study holds no such run, so nothing was deleted.";
    end_of_erased(db, versions, token)?.ok_or_else(|| Refusal::Stranger.because(message))
}

pub fn end(study: &Study, exit: Exit, bar: Option<Bar>) -> End {
    End { exit, farewell: study.farewell(exit), bar }
}

/// The ending of the run that `token` opened, if that was erased.
fn end_of_erased(db: &Database, versions: &Versions, token: &str) -> Result<Option<End>> {
    let Some(erasure) = db.erasure(token)? else { return Ok(None) };
    Ok(Some(end(versions.numbered(erasure.version)?, erasure.exit, erasure.bar)))
}

fn is_multiple(study: &Study, who: &Participant) -> bool {
    let general = study.file.recruitment.general_link == GeneralLink::Multiple;
    who.link.as_ref().map_or(general, |link| link.multiple)
}

/// What keeps someone out who was screened out. A browser that may start many runs may serve many
/// people, so it is never barred.
fn bar(study: &Study, who: &Participant) -> Option<Bar> {
    if who.exit != Some(Exit::ScreenedOut) || who.pool != Pool::Real {
        None
    } else if who.identifier.is_some() {
        Some(Bar::Identifier)
    } else {
        (!is_multiple(study, who)).then_some(Bar::Browser)
    }
}
