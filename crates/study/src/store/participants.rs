//! Participants and their answers.

use std::collections::BTreeMap;

use rusqlite::{Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Database, Json, Link, Name};
use crate::api::{Answers, Exit};
use crate::design::Step;
use crate::{Refusal, Result, Study};

/// Runs are balanced and counted within their pool alone.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    Real,
    Pilot,
    Simulated,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Live,
    Finished,
    ScreenedOut,
    Abandoned,
}

#[derive(Clone, Debug)]
pub(crate) struct Participant {
    pub id: i64,
    pub token: String,
    pub version: u32,
    pub pool: Pool,
    pub link: Option<Link>,
    pub identifier: Option<String>,
    pub parameters: BTreeMap<String, String>,
    pub group: String,
    pub plan: Vec<Step>,
    pub step: u32,
    pub exit: Option<Exit>,
    pub reloads: u32,
    pub consented: i64,
    pub seen: i64,
    pub ended: Option<i64>,
}

impl Participant {
    fn read(row: &Row) -> rusqlite::Result<Participant> {
        let link = |code| -> rusqlite::Result<Link> {
            Ok(Link { code, label: row.get(15)?, multiple: row.get(16)?, pilot: row.get(17)? })
        };
        Ok(Participant {
            id: row.get(0)?,
            token: row.get(1)?,
            version: row.get(2)?,
            pool: row.get::<_, Name<_>>(3)?.0,
            link: row.get::<_, Option<String>>(4)?.map(link).transpose()?,
            identifier: row.get(5)?,
            parameters: row.get::<_, Json<_>>(6)?.0,
            group: row.get(7)?,
            plan: row.get::<_, Json<_>>(8)?.0,
            step: row.get(9)?,
            exit: row.get::<_, Option<Name<_>>>(10)?.map(|name| name.0),
            reloads: row.get(11)?,
            consented: row.get(12)?,
            seen: row.get(13)?,
            ended: row.get(14)?,
        })
    }

    pub fn step_at(&self, index: u32) -> Option<Step> {
        self.plan.get(index as usize).copied()
    }

    pub fn label(&self) -> Option<&str> {
        self.link.as_ref().map(|link| link.label.as_str()).filter(|label| !label.is_empty())
    }

    pub fn progress(&self, study: &Study, now: i64) -> Progress {
        match self.exit {
            Some(Exit::ScreenedOut) => Progress::ScreenedOut,
            Some(_) => Progress::Finished,
            None if self.seen < silent_since(study, now) => Progress::Abandoned,
            None => Progress::Live,
        }
    }
}

/// A run that was last heard from before this has been abandoned.
fn silent_since(study: &Study, now: i64) -> i64 {
    now - 1000 * i64::from(study.file.recruitment.abandon_after)
}

impl Database {
    pub(super) fn find(
        &self,
        filter: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Participant>> {
        let query = format!(
            "SELECT id, token, version, pool, link, identifier, parameters, cell, plan, step, exit,
                    reloads, consented, seen, ended, label, multiple, pilot
             FROM participants LEFT JOIN links ON link = code WHERE {filter} ORDER BY id"
        );
        self.rows(&query, values, Participant::read)
    }

    pub(crate) fn holder_of(&self, token: &str) -> Result<Option<Participant>> {
        Ok(self.find("token = ?", [token])?.pop())
    }

    pub(crate) fn participant(&self, id: i64) -> Result<Participant> {
        let missing = || Refusal::Missing.because(format!("there is no participant {id}"));
        self.find("id = ?", [id])?.pop().ok_or_else(missing)
    }

    /// Each participant's number, version and pool.
    pub(crate) fn roll(&self) -> Result<Vec<(i64, u32, Pool)>> {
        self.rows("SELECT id, version, pool FROM participants ORDER BY id", [], |row| {
            Ok((row.get(0)?, row.get(1)?, row.get::<_, Name<_>>(2)?.0))
        })
    }

    pub(crate) fn has_taken_part(&self, identifier: &str) -> Result<bool> {
        let query = "SELECT id FROM participants WHERE identifier = ? AND pool = 'real' LIMIT 1";
        Ok(self.value::<i64>(query, [identifier])?.is_some())
    }

    /// The finished and live runs of each group.
    pub(crate) fn places_held(
        &self,
        study: &Study,
        pool: Pool,
        now: i64,
    ) -> Result<BTreeMap<String, u32>> {
        let query = "SELECT cell, count(*) FROM participants
                     WHERE pool = ? AND (exit = 'finished' OR exit IS NULL AND seen >= ?)
                     GROUP BY cell";
        let values = params![Name(pool), silent_since(study, now)];
        Ok(self.rows(query, values, |row| row.try_into())?.into_iter().collect())
    }

    /// Stores a new participant, and gives it its number.
    pub(crate) fn enrol(&self, new: &mut Participant) -> Result<()> {
        self.execute(
            "INSERT INTO participants
                 (token, version, pool, link, identifier, parameters, cell, plan, consented, seen)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                new.token,
                new.version,
                Name(new.pool),
                new.link.as_ref().map(|link| &link.code),
                new.identifier,
                Json(&new.parameters),
                new.group,
                Json(&new.plan),
                new.consented,
                new.seen
            ],
        )?;
        new.id = self.sql.last_insert_rowid();
        Ok(())
    }

    /// Stores what changes in the course of a run.
    pub(crate) fn update(&self, who: &Participant) -> Result<()> {
        self.execute(
            "UPDATE participants SET step = ?, exit = ?, reloads = ?, seen = ?, ended = ? WHERE id = ?",
            params![who.step, who.exit.map(Name), who.reloads, who.seen, who.ended, who.id],
        )?;
        Ok(())
    }

    pub(crate) fn add_answers(&self, who: &Participant, answers: &Answers) -> Result<()> {
        let values = params![who.id, who.step, Json(answers), who.seen];
        self.execute("INSERT INTO answers VALUES (?, ?, ?, ?)", values).map(drop)
    }

    /// A participant's answers, by step.
    pub(crate) fn answers(&self, id: i64) -> Result<BTreeMap<u32, Answers>> {
        let query = "SELECT step, body FROM answers WHERE participant = ?";
        let rows = self.rows(query, [id], |row| Ok((row.get(0)?, row.get::<_, Json<_>>(1)?.0)));
        Ok(rows?.into_iter().collect())
    }
}
