//! How a study is going: its groups, its conditions, and each participant.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;
use minolab_search::{Budget, Estimate, estimate};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::design::Step;
pub use crate::store::{Outcome, Pool, Progress};
use crate::store::{Participant, Versions, now};
use crate::{Database, Error, Refusal, Result, Study};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Status {
    pub title: String,
    /// The version whose runs are counted and measured, unless `all_versions` is set.
    pub version: u32,
    pub all_versions: bool,
    /// Every version, and its runs in this pool.
    pub versions: Vec<(u32, usize)>,
    /// Whose runs are counted below.
    pub pool: Pool,
    /// The runs in each pool that has any.
    pub pools: Vec<(Pool, usize)>,
    /// Real runs that were withdrawn or forgotten.
    pub erased: u32,
    pub groups: Vec<GroupCount>,
    pub conditions: Vec<ConditionCount>,
    pub measures: Vec<Comparison>,
    /// The runs of this pool, in every version.
    pub participants: Vec<Entry>,
}

/// The versions of a study to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Version(u32),
    All,
}

impl FromStr for Which {
    type Err = Error;

    fn from_str(text: &str) -> Result<Which> {
        let unknown = |_| Refusal::Invalid.because("give the number of a version, or `all`");
        if text == "all" {
            Ok(Which::All)
        } else {
            text.parse().map(Which::Version).map_err(unknown)
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct GroupCount {
    pub name: String,
    pub finished: usize,
    pub live: usize,
    pub abandoned: usize,
    pub screened_out: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ConditionCount {
    pub name: String,
    /// Those who have played it to the end at least once.
    pub participants: usize,
    pub games: usize,
}

/// One measure of games, in each condition.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Comparison {
    pub name: String,
    /// The ends of its scale, if it is a rating.
    pub scale: Option<(usize, usize)>,
    pub conditions: Vec<Sample>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Sample {
    pub condition: String,
    /// Each participant's mean.
    pub values: Vec<f64>,
    /// The mean of those, if there are two or more.
    pub mean: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Entry {
    pub participant: i64,
    pub version: u32,
    /// The identifying parameter, or else the label of the link.
    pub identifier: Option<String>,
    pub group: String,
    pub progress: Progress,
    pub step: u32,
    pub steps: usize,
    /// Seconds since 1970.
    pub consented: i64,
}

/// All that one participant did.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Dossier {
    pub entry: Entry,
    /// What lets another browser go on with the run.
    pub token: String,
    /// To the questions before and after the games.
    pub answers: Vec<Answer>,
    pub games: Vec<PlayedGame>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Answer {
    pub id: String,
    pub question: String,
    pub answer: Value,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlayedGame {
    pub step: u32,
    pub condition: String,
    pub practice: bool,
    pub outcome: Option<Outcome>,
    pub answers: Vec<Answer>,
}

/// A measure's name, and its value for a game.
type Gauge = (&'static str, fn(&Outcome) -> f64);

const GAUGES: [Gauge; 2] = [
    ("Lines cleared", |outcome| outcome.score.lines.into()),
    ("Seconds played", |outcome| f64::from(outcome.played_ms) / 1e3),
];

impl Database {
    /// The state of one pool: by default the real one, or the simulated one if only that has runs.
    /// By default it counts the current version alone.
    pub fn status(&self, pool: Option<Pool>, which: Option<Which>) -> Result<Status> {
        self.read(|| {
            let (versions, roll, now) = (self.versions()?, self.roll()?, now());
            let pools = roll.iter().map(|run| run.2).counts().into_iter().sorted().collect_vec();
            let usual = pools.iter().map(|count| count.0).find(|&pool| pool != Pool::Pilot);
            let pool = pool.or(usual).unwrap_or(Pool::Real);
            let version = match which {
                Some(Which::Version(number)) => number,
                _ => self.current_version(pool, &roll, &versions)?,
            };
            let study = versions.0.get(&version).ok_or_else(|| {
                let known = versions.0.keys().join(", ");
                Refusal::Missing.because(format!("there is no version {version}, only {known}"))
            })?;
            let dossier = |id| {
                let who = self.participant(id)?;
                self.compile(&who, versions.of(&who)?, now)
            };
            let runs = roll.iter().filter(|run| run.2 == pool).map(|run| dossier(run.0));
            let mut runs = runs.collect::<Result<Vec<_>>>()?;
            let participants = runs.iter().map(|run| run.entry.clone()).collect_vec();
            let taken = participants.iter().map(|entry| entry.version).counts();
            let taken = |&number: &u32| (number, taken.get(&number).copied().unwrap_or(0));
            let all_versions = which == Some(Which::All);
            runs.retain(|run| all_versions || run.entry.version == version);
            let conditions = conditions(study, &runs);
            Ok(Status {
                title: study.file.title.clone(),
                version,
                all_versions,
                versions: versions.0.keys().map(taken).collect(),
                pool,
                pools,
                erased: self.erased()?,
                groups: groups(study, &runs),
                measures: measures(version, &versions, &conditions, &runs),
                conditions,
                participants,
            })
        })
    }

    /// For people, the version that was served last, and for bots the one that was simulated last.
    /// Neither need be the newest: a file can be changed back, and bots can try a draft.
    fn current_version(
        &self,
        pool: Pool,
        roll: &[(i64, u32, Pool)],
        versions: &Versions,
    ) -> Result<u32> {
        let is_bot = pool == Pool::Simulated;
        let last = roll.iter().rfind(|run| (run.2 == Pool::Simulated) == is_bot).map(|run| run.1);
        let current = if is_bot { last.or(self.served()?) } else { self.served()?.or(last) };
        let newest = versions.0.keys().next_back().copied();
        current.or(newest).ok_or_else(|| Refusal::Missing.because("the database holds no study"))
    }

    pub(crate) fn dossier(&self, id: i64) -> Result<Dossier> {
        self.read(|| {
            let who = self.participant(id)?;
            self.compile(&who, self.versions()?.of(&who)?, now())
        })
    }

    /// A game as a recording, which `minolab replay` also reads.
    pub(crate) fn recording(&self, participant: i64, step: u32) -> Result<String> {
        let missing = || Refusal::Missing.because("There is no such game.");
        let log = self.read(|| self.log(&self.game(participant, step)?.ok_or_else(missing)?))?;
        Ok(log.replay(&Budget::unlimited())?.recording.to_text())
    }

    fn compile(&self, who: &Participant, study: &Study, now: i64) -> Result<Dossier> {
        let (mut answers, mut games) = (Vec::new(), Vec::<PlayedGame>::new());
        let (given, played) = (self.answers(who.id)?, self.games(who.id)?);
        for (index, &step) in (0..).zip(&who.plan) {
            let game = played.iter().find(|game| game.step == index);
            if let Some((game, condition)) = game.zip(study.condition(step)) {
                games.push(PlayedGame {
                    step: index,
                    condition: condition.name.clone(),
                    practice: matches!(step, Step::Practice { .. }),
                    outcome: game.outcome,
                    answers: Vec::new(),
                });
            }
            let questions = study.page(step).into_iter().flat_map(|page| &page.questions);
            let page = questions.filter_map(|question| {
                let answer = given.get(&index)?.get(&question.id)?.clone();
                Some(Answer { id: question.id.clone(), question: question.text.clone(), answer })
            });
            match (step, games.last_mut()) {
                (Step::AfterGame(_), Some(game)) => game.answers.extend(page),
                _ => answers.extend(page),
            }
        }
        let entry = Entry {
            participant: who.id,
            version: who.version,
            identifier: who.identifier.as_deref().or(who.label()).map(str::to_owned),
            group: who.group.clone(),
            progress: who.progress(study, now),
            step: who.step,
            steps: who.plan.len(),
            consented: who.consented / 1000,
        };
        Ok(Dossier { entry, token: who.token.clone(), answers, games })
    }
}

impl Dossier {
    /// The games played to the end, less practice.
    fn trials(&self) -> impl Iterator<Item = &PlayedGame> {
        self.games.iter().filter(|game| !game.practice && game.outcome.is_some())
    }
}

fn groups(study: &Study, runs: &[Dossier]) -> Vec<GroupCount> {
    let planned = study.groups().into_iter().map(|group| group.name);
    let count = |name: String| {
        let count = |progress| {
            runs.iter()
                .filter(|run| run.entry.group == name && run.entry.progress == progress)
                .count()
        };
        GroupCount {
            finished: count(Progress::Finished),
            live: count(Progress::Live),
            abandoned: count(Progress::Abandoned),
            screened_out: count(Progress::ScreenedOut),
            name,
        }
    };
    planned.chain(runs.iter().map(|run| run.entry.group.clone())).unique().map(count).collect()
}

fn conditions(study: &Study, runs: &[Dossier]) -> Vec<ConditionCount> {
    let planned = study.conditions.iter().map(|condition| &condition.name);
    let played = runs.iter().flat_map(Dossier::trials).map(|game| &game.condition);
    let count = |name: &String| {
        let games = runs.iter().map(|run| run.trials().filter(|at| at.condition == *name).count());
        let games = games.filter(|&count| count > 0).collect_vec();
        ConditionCount { name: name.clone(), participants: games.len(), games: games.iter().sum() }
    };
    planned.chain(played).unique().map(count).collect()
}

fn measures(
    shown: u32,
    versions: &Versions,
    conditions: &[ConditionCount],
    runs: &[Dossier],
) -> Vec<Comparison> {
    let compare = |name: &str, scale, gauge: &dyn Fn(u32, &PlayedGame) -> Option<f64>| {
        let mut means: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for run in runs {
            let version = run.entry.version;
            let values =
                run.trials().filter_map(|game| Some((&game.condition, gauge(version, game)?)));
            for (condition, own) in values.into_group_map() {
                means
                    .entry(condition)
                    .or_default()
                    .push(own.iter().sum::<f64>() / own.len() as f64);
            }
        }
        let sample = |condition: &ConditionCount| {
            let values = means.remove(condition.name.as_str()).unwrap_or_default();
            Sample { condition: condition.name.clone(), mean: estimate::mean(&values), values }
        };
        Comparison {
            name: name.to_owned(),
            scale,
            conditions: conditions.iter().map(sample).collect(),
        }
    };
    let played = GAUGES
        .map(|(name, gauge)| compare(name, None, &|_, game| game.outcome.as_ref().map(gauge)));
    let counted = runs.iter().map(|run| run.entry.version).sorted();
    let counted = [shown].into_iter().chain(counted).unique();
    let scales = counted.flat_map(|number| {
        let pages = versions.0.get(&number).into_iter().flat_map(|study| &study.file.after_game);
        let questions = pages.flat_map(|page| &page.questions);
        questions.filter_map(move |question| Some((number, &question.id, question.points?)))
    });
    let scales = scales.collect_vec();
    // A 5 out of 5 is not a 5 out of 7, so answers are pooled only if their scales are as long.
    let ratings =
        scales.iter().map(|&(_, id, points)| (id, points)).unique().map(|(id, points)| {
            let varies = scales.iter().any(|other| other.1 == id && other.2 != points);
            let name = if varies { format!("{id} (1 to {points})") } else { id.clone() };
            compare(&name, Some((1, points)), &|version, game| {
                let answer = game.answers.iter().find(|answer| answer.id == *id)?;
                answer.answer.as_f64().filter(|_| scales.contains(&(version, id, points)))
            })
        });
    played.into_iter().chain(ratings).collect()
}
