//! The SQLite database. Every commit is on disk before it returns.

mod erasure;
mod games;
mod interruptions;
mod links;
mod open;
mod participants;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use minolab_search::{Budget, Control};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, Transaction, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

pub use self::erasure::{Forgotten, Whom};
pub use self::games::Outcome;
pub(crate) use self::games::{Game, Log};
pub use self::links::Link;
pub(crate) use self::participants::Participant;
pub use self::participants::{Pool, Progress};
use crate::{Error, Result, Study};

/// How long to wait for another process that is writing.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Database {
    sql: Connection,
}

/// A study as it stood at some time.
#[derive(Clone, Debug)]
pub struct Version {
    pub number: u32,
    pub study: Study,
}

/// Every version in a database, by number.
#[derive(Clone, Debug)]
pub(crate) struct Versions(pub BTreeMap<u32, Study>);

impl Versions {
    pub fn of(&self, participant: &Participant) -> Result<&Study> {
        self.numbered(participant.version)
    }

    pub fn numbered(&self, number: u32) -> Result<&Study> {
        self.0.get(&number).ok_or_else(|| Error::Storage(format!("version {number} is unknown")))
    }
}

impl Database {
    /// Runs `work` as one transaction, which is undone if it fails.
    pub(crate) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Runs `work` on the data as it is now, whatever others write meanwhile.
    pub(crate) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// As [`Database::read`], until the transaction is dropped.
    pub(crate) fn begin_reading(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(&self.sql, TransactionBehavior::Deferred)?)
    }

    fn transaction<T>(
        &self,
        how: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.sql, how)?;
        let done = work()?;
        transaction.commit()?;
        Ok(done)
    }

    /// Runs `work` inside a transaction, and undoes it alone if it is refused.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.execute("SAVEPOINT attempt", [])?;
        let done = work();
        match &done {
            // SQLite may have undone the whole transaction, and the caller will.
            Err(Error::Storage(_)) => return done,
            Err(_) => _ = self.execute("ROLLBACK TO attempt", [])?,
            Ok(_) => {}
        }
        self.execute("RELEASE attempt", [])?;
        done
    }

    fn execute(&self, query: &str, values: impl rusqlite::Params) -> Result<usize> {
        Ok(self.sql.prepare_cached(query)?.execute(values)?)
    }

    fn rows<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.sql.prepare_cached(query)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// The first column of the first row, if there is one.
    fn value<T: FromSql>(&self, query: &str, values: impl rusqlite::Params) -> Result<Option<T>> {
        Ok(self.rows(query, values, |row| row.get(0))?.into_iter().next())
    }

    fn fact<T: FromSql>(&self, key: &str) -> Result<Option<T>> {
        self.value("SELECT value FROM facts WHERE key = ?", [key])
    }

    pub(crate) fn versions(&self) -> Result<Versions> {
        let query = "SELECT number, text FROM versions";
        let texts = self.rows(query, [], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
        let read = |(number, text): (u32, String)| {
            Ok((number, Study::read(&text).map_err(|e| e.within(format!("version {number}")))?))
        };
        texts.into_iter().map(read).collect::<Result<_>>().map(Versions)
    }

    /// The version that `study` is, which is a new one unless only comments or layout differ.
    pub fn adopt(&self, study: Study) -> Result<Version> {
        self.write(|| {
            let Versions(known) = self.versions()?;
            if let Some((&number, _)) = known.iter().find(|(_, old)| old.file == study.file) {
                return Ok(Version { number, study });
            }
            let number = known.keys().last().map_or(1, |last| last + 1);
            let values = params![number, study.text, now()];
            self.execute("INSERT INTO versions VALUES (?, ?, ?)", values)?;
            Ok(Version { number, study })
        })
    }

    /// The researcher's secret, which is made when first asked for and when `renew` is set.
    pub(crate) fn secret(&self, renew: bool) -> Result<String> {
        let verb = if renew { "REPLACE" } else { "INSERT OR IGNORE" };
        self.execute(&format!("{verb} INTO facts VALUES ('secret', ?)"), [random_code()?])?;
        self.fact("secret")?.ok_or_else(|| Error::Storage("the secret is missing".into()))
    }

    /// Notes that new participants now take this version.
    pub(crate) fn note_served(&self, version: &Version) -> Result<()> {
        self.execute("REPLACE INTO facts VALUES ('served', ?)", [version.number]).map(drop)
    }

    /// The version that was served last, if that was noted.
    pub(crate) fn served(&self) -> Result<Option<u32>> {
        self.fact("served")
    }

    /// Copies the data of one moment to a new file, checks the copy, and counts its participants.
    pub fn backup(&self, path: &Path, control: &Control) -> Result<u32> {
        const PAGES_A_STEP: i32 = 2048;
        let draft = draft_beside(path)?;
        let mut copy = Connection::open(draft.path())?;
        // Inside one read, others' writes do not make the copy start again.
        let participants = self.read(|| {
            let participants = self.value("SELECT count(*) FROM participants", [])?;
            let backup = Backup::new(&self.sql, &mut copy)?;
            let budget = Budget::new(control);
            budget
                .begin("copying", self.value::<u32>("PRAGMA page_count", [])?.map_or(0, u64::from));
            while backup.step(PAGES_A_STEP)? != StepResult::Done {
                budget.advance(PAGES_A_STEP as u64);
                budget.check()?;
            }
            Ok(participants.unwrap_or_default())
        })?;
        copy.execute_batch("PRAGMA journal_mode = DELETE")?;
        let verdict: String = copy.query_row("PRAGMA quick_check", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Error::Storage(format!("the copy is damaged: {verdict}")));
        }
        drop(copy);
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path).map_err(|error| error.error)?;
        Ok(participants)
    }
}

/// A temporary file that can be renamed to `path`.
fn draft_beside(path: &Path) -> std::io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder_of(path)?)
}

pub(crate) fn folder_of(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    Ok(path.parent().unwrap_or(&path).to_owned())
}

/// Milliseconds since 1970.
pub(crate) fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}

/// 128 bits that nobody can guess, in hexadecimal.
pub(crate) fn random_code() -> Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

/// A column of JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        Ok(text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Json<T>> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

/// A column that holds the name of an enum's variant.
struct Name<T>(T);

impl<T: Serialize> ToSql for Name<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(serde_json::json!(self.0).as_str().unwrap_or_default().to_owned().into())
    }
}

impl<T: DeserializeOwned> FromSql for Name<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Name<T>> {
        serde_json::from_value(value.as_str()?.into()).map(Name).map_err(FromSqlError::other)
    }
}
