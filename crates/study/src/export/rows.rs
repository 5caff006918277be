//! From the database to rows, one game at a time.

use std::collections::BTreeMap;

use itertools::chain;
use minolab_play::analysis::tables::{self, Aside, Column, Kind, Layout, cells, columns};
use minolab_play::bot::Weights;
use minolab_search::Budget;
use serde_json::Value;

use super::columns::{Named, PERSON, Person, TRIAL, Trial, WHICH, WHO};
use super::scope::{LEVELS, Level, Selection};
use crate::api::{Answers, Mark};
use crate::design::Step;
use crate::store::{Game, Outcome, Pool, Versions, now};
use crate::{Database, Error, Result};

const MARKS: &str =
    " By the browser: late-frame, blur, focus, full-screen-on, full-screen-off, reload.";

type Emit<'a> = &'a mut dyn FnMut(Level, &[Value]) -> Result<()>;

pub struct Exporter<'a> {
    db: &'a Database,
    ids: Vec<i64>,
    pub simulated: usize,
    pub simulated_left_out: usize,
    /// Those that the exported participants took.
    pub versions: Versions,
    layout: Layout,
    parameters: Named,
    asked_once: Named,
    asked_each_game: Named,
}

impl<'a> Exporter<'a> {
    pub fn new(db: &'a Database, selection: Selection) -> Result<Exporter<'a>> {
        let (mut roll, mut versions) = (db.roll()?, db.versions()?);
        let count = |roll: &[(_, _, Pool)], pool| roll.iter().filter(|run| run.2 == pool).count();
        let (people, bots) = (count(&roll, Pool::Real), count(&roll, Pool::Simulated));
        roll.retain(|&(_, _, pool)| selection.takes(pool, people > 0));
        let simulated = count(&roll, Pool::Simulated);
        // With nobody to export, the headings still show every question.
        versions.0.retain(|number, _| roll.is_empty() || roll.iter().any(|run| run.1 == *number));
        let games = versions.0.values().flat_map(|study| chain(&study.practice, &study.conditions));
        Ok(Exporter {
            db,
            ids: roll.iter().map(|run| run.0).collect(),
            simulated,
            simulated_left_out: bots - simulated,
            layout: Layout {
                width: games.map(|game| game.settings.width).max().unwrap_or(0),
                weights: Weights::BCTS,
            },
            parameters: Named::parameters(&versions),
            asked_once: Named::questions(&versions, |file| {
                chain(&file.before, &file.after).collect()
            }),
            asked_each_game: Named::questions(&versions, |file| file.after_game.iter().collect()),
            versions,
        })
    }

    pub fn columns(&self, level: Level) -> Vec<Column> {
        let keyed = |level| chain!(columns(WHO), columns(WHICH), self.layout.columns(level));
        match level {
            Level::Participants => chain!(
                columns(WHO),
                columns(PERSON),
                self.parameters.columns(),
                self.asked_once.columns()
            )
            .collect(),
            Level::Games => {
                chain!(keyed(tables::Level::Games), columns(TRIAL), self.asked_each_game.columns())
                    .collect()
            }
            Level::Pieces => keyed(tables::Level::Pieces).collect(),
            Level::Events => Vec::from_iter(keyed(tables::Level::Events).map(|mut column| {
                match column.name.as_str() {
                    "event" => column.description += MARKS,
                    "detail" => column.description += " For a late frame, the ms since the last.",
                    _ => {}
                }
                column
            })),
            Level::Dictionary => ["table", "column", "type", "unit", "description"]
                .map(|name| Column::new(name, Kind::Text, "", ""))
                .into(),
        }
    }

    /// Hands `emit` the rows of the `wanted` tables, and returns any warnings.
    pub fn run(&self, wanted: &[Level], budget: &Budget, emit: Emit) -> Result<Vec<String>> {
        self.dictionary().try_for_each(|row| emit(Level::Dictionary, &row))?;
        let replays =
            wanted.iter().any(|at| !matches!(at, Level::Participants | Level::Dictionary));
        let (mut warnings, now) = (Vec::new(), now());
        budget.begin("replaying", self.ids.len() as u64);
        for &id in &self.ids {
            let (who, games) = (self.db.participant(id)?, self.db.games(id)?);
            let counts = |game: &&Game| {
                game.outcome.is_some() && matches!(who.step_at(game.step), Some(Step::Game { .. }))
            };
            let progress = who.progress(self.versions.of(&who)?, now);
            let person = Person { games: games.iter().filter(counts).count(), progress, who };
            let answers = self.db.answers(id)?;
            emit(Level::Participants, &self.person(&person, &answers))?;
            for (number, game) in (1..).zip(games).filter(|_| replays) {
                let name = format!("p{id}g{number}");
                if self.game(&name, &person, game, &answers, budget, emit)? == Some(false) {
                    warnings.push(format!("game {name} no longer replays as it was played"));
                }
            }
            budget.advance(1);
        }
        Ok(warnings)
    }

    fn dictionary(&self) -> impl Iterator<Item = [Value; 5]> {
        let tables = LEVELS.into_iter().filter(|(level, _)| *level != Level::Dictionary);
        tables.flat_map(|(level, table)| {
            self.columns(level).into_iter().map(move |column| {
                let kind = match column.kind {
                    Kind::Text => "text",
                    Kind::Whole => "integer",
                    Kind::Real => "number",
                    Kind::Truth => "boolean",
                };
                [table, &column.name, kind, &column.unit, &column.description].map(Value::from)
            })
        })
    }

    fn person(&self, person: &Person, answers: &BTreeMap<u32, Answers>) -> Vec<Value> {
        let is_once = |step: &u32| !matches!(person.who.step_at(*step), Some(Step::AfterGame(_)));
        let once =
            answers.iter().filter(|(step, _)| is_once(step)).flat_map(|(_, page)| page.clone());
        let row = chain!(
            cells(WHO, person),
            cells(PERSON, person),
            self.parameters.cells(&person.who.parameters),
            self.asked_once.cells(&once.collect())
        );
        row.collect()
    }

    /// Emits a game's rows, and tells whether its replay ends as it did on the server.
    fn game(
        &self,
        name: &str,
        person: &Person,
        game: Game,
        answers: &BTreeMap<u32, Answers>,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Option<bool>> {
        let who = &person.who;
        let unplanned = || Error::Storage(format!("game {name} is not in its participant's plan"));
        let step = who.step_at(game.step).ok_or_else(unplanned)?;
        let condition = self.versions.of(who)?.condition(step).ok_or_else(unplanned)?.clone();
        let is_about_game = |step: &u32| matches!(who.step_at(*step), Some(Step::AfterGame(_)));
        let pages = (game.step + 1..).take_while(is_about_game).filter_map(|at| answers.get(&at));
        let answers: Answers = pages.flat_map(Answers::clone).collect();

        let log = self.db.log(&game)?;
        let (replayed, mut memory) = (log.replay(budget)?, budget.lease());
        memory.resize(replayed.bytes())?;
        let reproduced = game.outcome.map(|then| Outcome::of(&replayed) == Some(then));
        let asides = Vec::from_iter(log.marks.iter().map(aside));

        let trial = Trial { game, step, condition, log, reproduced };
        let mut row: Vec<Value> = chain(cells(WHO, person), cells(WHICH, &trial)).collect();
        let keys = row.len();
        self.layout.rows(name, replayed, &asides, |level, own| {
            row.truncate(keys);
            row.extend(own);
            match level {
                tables::Level::Events => emit(Level::Events, &row),
                tables::Level::Pieces => emit(Level::Pieces, &row),
                tables::Level::Games => {
                    row.extend(chain(cells(TRIAL, &trial), self.asked_each_game.cells(&answers)));
                    emit(Level::Games, &row)
                }
            }
        })?;
        Ok(reproduced)
    }
}

fn aside(mark: &Mark) -> Aside {
    let detail = mark.gap_ms.map(|gap| gap.to_string());
    Aside { ms: mark.ms, event: mark.kind.name(), detail }
}
