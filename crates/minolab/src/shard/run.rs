//! Doing the units of one shard.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use minolab_search::{Budget, Crew, Shard, Unit};

use super::part::to_value;
use super::{Long, Part};
use crate::{Control, Error};

/// After a save, this many times its length passes before the next.
const WORK_TO_EACH_SAVE: u32 = 30;
/// Saves may run this far ahead of that, so that quick units before a slow one are kept.
const SAVE_CREDIT: Duration = Duration::from_secs(3);

/// Runs one shard of a job. If a limit ends it, the part holds what was finished.
///
/// # Errors
/// If the request is wrong, or draws at random and has no seed for its shards to share.
pub fn run<J: Long>(request: &J, shard: Shard, control: &Control) -> Result<Part, Error> {
    go_on(request, shard, None, control, None)
}

/// As [`run`], but goes on from a checkpoint, and hands newer ones to `save`, the last included.
///
/// # Errors
/// Also if the checkpoint is of another job or shard.
pub fn resume<J: Long>(
    request: &J,
    shard: Shard,
    checkpoint: Option<Part>,
    control: &Control,
    mut save: impl FnMut(&Part) + Send,
) -> Result<Part, Error> {
    let part = go_on(request, shard, checkpoint, control, Some(&mut save))?;
    save(&part);
    Ok(part)
}

fn go_on<J: Long>(
    request: &J,
    shard: Shard,
    checkpoint: Option<Part>,
    control: &Control,
    save: Option<&mut (dyn FnMut(&Part) + Send)>,
) -> Result<Part, Error> {
    let budget = Budget::new(control);
    let mut request = request.clone();
    let mut part = match checkpoint {
        Some(part) => fit(&mut request, shard, part)?,
        None => {
            if shard.count() > 1 && request.seed().is_some_and(|seed| seed.is_none()) {
                return Err(Error::new("the shards of this job must share a seed; give one"));
            }
            request = request.seeded();
            let (units, plan) = request.plan(shard.count(), &budget)?;
            if let Some(stop) = budget.stopped() {
                return Err(Error::new(format!(
                    "{stop} before the job could be split; raise the limit"
                )));
            }
            Part::new(&request, shard, units, &plan)
        }
    };
    let plan = part.read(&part.0.plan)?;
    let finished = part.outcomes::<J>()?.into_iter().filter(|(_, outcome)| J::is_final(outcome));
    let finished: BTreeSet<usize> = finished.map(|(unit, _)| unit.index).collect();
    let todo = Unit::all_in(shard, part.0.units).filter(|unit| !finished.contains(&unit.index));
    let todo: Vec<Unit> = todo.collect();

    (part.0.complete, part.0.stopped) = (todo.is_empty(), None);
    let ledger = Mutex::new((&mut part, todo.len(), save, Duration::ZERO));
    let file = |unit: Unit, outcome: J::Outcome| {
        let value = to_value(&outcome);
        let (part, left, save, due) = &mut *ledger.lock().unwrap_or_else(PoisonError::into_inner);
        part.0.outcomes.insert(unit.index, value);
        *left -= usize::from(J::is_final(&outcome));
        part.0.complete = *left == 0;
        let now = budget.elapsed();
        if let Some(save) = save.as_mut().filter(|_| now + SAVE_CREDIT >= *due && *left > 0) {
            save(part);
            *due = now.max(*due) + (budget.elapsed() - now) * WORK_TO_EACH_SAVE;
        }
    };
    if !todo.is_empty() {
        request.work(&plan, &Crew::new(&budget, todo, &file))?;
    }
    part.0.stopped = budget.stopped().filter(|_| !part.0.complete);
    Ok(part)
}

/// Checks that a checkpoint is this shard's. A request with no seed takes the checkpoint's.
fn fit<J: Long>(request: &mut J, shard: Shard, checkpoint: Part) -> Result<Part, Error> {
    if let Some(seed @ None) = request.seed() {
        *seed = checkpoint.request::<J>()?.seed().and_then(|saved| *saved);
    }
    checkpoint.check_job(request, "what is asked now")?;
    if checkpoint.shard() != shard {
        let message = format!("it holds shard {}, and not {shard}", checkpoint.shard());
        return Err(Error::new(message).within(checkpoint.name()));
    }
    Ok(checkpoint)
}

/// Does all units here, for a job that has no quicker way.
pub fn whole<J: Long>(request: &J, control: &Control) -> Result<J::Report, Error> {
    let (request, budget) = (request.clone().seeded(), Budget::new(control));
    let (units, plan) = request.plan(1, &budget)?;
    let outcomes = Mutex::new(Vec::new());
    let file = |unit, outcome| {
        outcomes.lock().unwrap_or_else(PoisonError::into_inner).push((unit, outcome));
    };
    request.work(&plan, &Crew::new(&budget, Unit::all_in(Shard::WHOLE, units).collect(), &file))?;
    let mut outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
    outcomes.sort_by_key(|(unit, _)| unit.index);
    let finished = outcomes.iter().filter(|(_, outcome)| J::is_final(outcome)).count();
    request.assemble(outcomes, budget.stopped().filter(|_| finished < units), &budget)
}
