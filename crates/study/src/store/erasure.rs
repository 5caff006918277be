//! Erasing runs, and the little that is kept of them.

use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use itertools::Itertools;
use rusqlite::params;
use serde::Serialize;
use sha2::Sha256;

use super::{Database, Name, PATIENCE, Participant, Pool};
use crate::api::{Bar, Exit};
use crate::{Error, Refusal, Result};

/// A way to name the runs of one person.
#[derive(Clone, Debug)]
pub enum Whom {
    Participant(i64),
    /// The value of the study's identifying parameter, or the label of a personal link.
    Identifier(String),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Forgotten {
    /// The numbers of the runs.
    pub erased: Vec<i64>,
    /// Runs with the same identifier that were not asked for.
    pub kept: Vec<i64>,
}

/// How a run came to be erased.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Erasure {
    pub version: u32,
    pub exit: Exit,
    pub bar: Option<Bar>,
}

impl Database {
    /// Erases runs for the researcher. Follow it with [`Database::scrub`].
    pub fn forget(&self, whom: &Whom) -> Result<Forgotten> {
        self.write(|| {
            let (runs, namesakes) = match whom {
                Whom::Participant(id) => {
                    let run = self.participant(*id)?;
                    (vec![run.clone()], self.other_runs_of(&run)?)
                }
                Whom::Identifier(name) => {
                    let runs =
                        self.find("identifier = ?1 OR label = ?1 AND label != ''", [name])?;
                    let unbar = "DELETE FROM barred WHERE identifier_hash = ?";
                    let was_barred = self.execute(unbar, [self.keyed_hash(name)?])? > 0;
                    let invited = "SELECT 1 FROM links WHERE label = ? AND label != ''";
                    let is_known = was_barred || self.value::<u8>(invited, [name])?.is_some();
                    let message = format_args!("no participant is identified as `{name}`");
                    Refusal::Missing.unless(is_known || !runs.is_empty(), message)?;
                    (runs, Vec::new())
                }
            };
            runs.iter().try_for_each(|run| self.erase(run, Exit::Erased, None))?;
            if let Whom::Identifier(name) = whom {
                self.execute("DELETE FROM links WHERE label = ? AND label != ''", [name])?;
            }
            self.ask_for_scrub()?;
            let numbers = |runs: &[Participant]| runs.iter().map(|run| run.id).collect_vec();
            Ok(Forgotten { erased: numbers(&runs), kept: numbers(&namesakes) })
        })
    }

    /// The runs of the same pool that have the same identifier.
    pub(crate) fn other_runs_of(&self, who: &Participant) -> Result<Vec<Participant>> {
        let values = params![who.identifier, Name(who.pool), who.id];
        self.find("identifier = ? AND pool = ? AND id != ?", values)
    }

    /// Deletes a run. A single-use link goes with it: it is spent, and its label may be a name.
    pub(crate) fn erase(&self, who: &Participant, exit: Exit, bar: Option<Bar>) -> Result<()> {
        self.execute("DELETE FROM participants WHERE id = ?", [who.id])?;
        let spent = who.link.as_ref().filter(|link| !link.multiple);
        if let Some(link) = spent {
            self.execute("DELETE FROM links WHERE code = ?", [&link.code])?;
        }
        if let (Some(Bar::Identifier), Some(identifier)) = (bar, &who.identifier) {
            let query = "INSERT OR IGNORE INTO barred VALUES (?)";
            self.execute(query, [self.keyed_hash(identifier)?])?;
        }
        let bar = bar.or(spent.map(|_| Bar::Link)).map(Name);
        self.execute(
            "INSERT INTO erasures VALUES (?, ?, ?, ?)",
            params![self.keyed_hash(&who.token)?, who.version, exit == Exit::Withdrawn, bar],
        )?;
        let real = u8::from(who.pool == Pool::Real);
        self.execute("UPDATE facts SET value = value + ? WHERE key = 'erased'", [real])?;
        self.ask_for_scrub()
    }

    /// What became of the run that `token` once opened.
    pub(crate) fn erasure(&self, token: &str) -> Result<Option<Erasure>> {
        let query = "SELECT version, withdrawn, bar FROM erasures WHERE token_hash = ?";
        let found = self.rows(query, [self.keyed_hash(token)?], |row| {
            let (version, is_withdrawn, bar) = row.try_into()?;
            let exit = if is_withdrawn { Exit::Withdrawn } else { Exit::Erased };
            Ok(Erasure { version, exit, bar: Option::map(bar, |Name(bar)| bar) })
        });
        Ok(found?.pop())
    }

    /// Whether this person was screened out, in a run that is stored or was withdrawn.
    pub(crate) fn is_barred(&self, identifier: &str) -> Result<bool> {
        let query = "SELECT 1 FROM barred WHERE identifier_hash = ?
                     UNION ALL SELECT 1 FROM participants
                     WHERE identifier = ? AND pool = 'real' AND exit = 'screened_out'";
        Ok(self.value::<u8>(query, params![self.keyed_hash(identifier)?, identifier])?.is_some())
    }

    /// How many real runs were withdrawn or forgotten.
    pub(crate) fn erased(&self) -> Result<u32> {
        Ok(self.fact("erased")?.unwrap_or_default())
    }

    fn keyed_hash(&self, text: &str) -> Result<[u8; 32]> {
        let key: Option<Vec<u8>> = self.fact("hash_key")?;
        let hasher = key.and_then(|key| Hmac::<Sha256>::new_from_slice(&key).ok());
        let hasher = hasher.ok_or_else(|| Error::Storage("the hash key is missing".into()))?;
        Ok(hasher.chain_update(text).finalize().into_bytes().into())
    }

    /// The request is stored, so that any process can finish an erasure that another began.
    fn ask_for_scrub(&self) -> Result<()> {
        self.execute("UPDATE facts SET value = value + 1 WHERE key = 'unscrubbed'", []).map(drop)
    }

    /// Removes every copy of erased rows from the files. It cannot while another connection reads,
    /// and then returns false.
    ///
    /// SQLite overwrites a row that is deleted, but not the copies that it left in a page's free
    /// space when it moved that row earlier. So the whole file is written afresh.
    pub fn scrub(&self) -> Result<bool> {
        let asked: i64 = self.fact("unscrubbed")?.unwrap_or_default();
        if asked == 0 {
            return Ok(true);
        }
        // Trying first spares a rewrite that could not leave the log.
        if !self.empty_log()? {
            return Ok(false);
        }
        self.sql.execute_batch("VACUUM")?;
        let query = "UPDATE facts SET value = 0 WHERE key = 'unscrubbed' AND value = ?";
        Ok(self.empty_log()? && self.execute(query, [asked])? > 0)
    }

    /// Moves the write-ahead log into the file, unless another connection reads. It never waits,
    /// because writers would have to wait too.
    pub(crate) fn empty_log(&self) -> Result<bool> {
        self.sql.busy_timeout(Duration::ZERO)?;
        let is_busy = self.value::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", []);
        self.sql.busy_timeout(PATIENCE)?;
        Ok(is_busy? == Some(false))
    }
}

#[cfg(test)]
mod tests {
    use minolab_search::Control;

    use super::*;
    use crate::{EXAMPLES, Study, simulate};

    #[test]
    fn a_copy_in_the_free_space_of_a_page_is_scrubbed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("study.db");
        let db = Database::create(&path).unwrap();
        let study = Study::read(&EXAMPLES[0].1.replace("time_limit = 120", "time_limit = 1"));
        simulate(&db, &db.adopt(study.unwrap()).unwrap(), 2, 1, &Control::default()).unwrap();
        let name = db.participant(1).unwrap().identifier.unwrap();
        let is_held = || {
            let files = Database::files(&path).map(std::fs::read);
            files.iter().flatten().any(|bytes| String::from_utf8_lossy(bytes).contains(&name))
        };
        // Such a copy comes by chance, to about one run in 250. This makes one for certain.
        let leave_copy =
            "PRAGMA secure_delete = OFF; CREATE TABLE moved AS SELECT * FROM participants;
                          DELETE FROM moved WHERE id = 1; PRAGMA secure_delete = ON";
        db.sql.execute_batch(leave_copy).unwrap();
        db.forget(&Whom::Participant(1)).unwrap();
        assert!(db.empty_log().unwrap() && is_held());
        assert!(db.scrub().unwrap() && !is_held());
    }
}
