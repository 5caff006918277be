//! Opening a database, to write to it or to leave every byte as it is.

use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, MAIN_DB, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::{Database, PATIENCE, draft_beside};
use crate::{Error, Result};

/// Released migrations never change. A new schema is a new entry.
const MIGRATIONS: &[M] =
    &[M::up(include_str!("schema-1.sql")), M::up(include_str!("schema-2.sql"))];
/// "mino", which marks the file as ours.
const APPLICATION_ID: i32 = 0x6d69_6e6f;

// `open_to_read` takes schema 1 as it is, because readers need nothing that schema 2 adds. If a
// later schema changes what they read, it must migrate a copy.
const _: () = assert!(MIGRATIONS.len() == 2);

impl Database {
    /// Opens a database, making it if there is none.
    pub fn create(path: &Path) -> Result<Database> {
        if !path.exists() {
            // A draft is readable by its owner alone, which suits participants' data.
            draft_beside(path)?.persist_noclobber(path).map_err(|error| error.error)?;
        }
        let sql = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if number(&sql, "SELECT count(*) FROM sqlite_schema")? == 0 {
            sql.pragma_update(None, "application_id", APPLICATION_ID)?;
        }
        Database::writing(sql)
    }

    /// Opens a database that exists, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<Database> {
        path.metadata()?;
        Database::writing(connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)
    }

    /// Opens a database so that none of its bytes changes, and no file is left beside it.
    pub fn open_to_read(path: &Path) -> Result<Database> {
        path.metadata()?;
        let [file, log, ..] = Database::files(path);
        let sql = if log.exists() {
            // A server is running, or was killed. A connection that may write would empty its log.
            connect(&file, OpenFlags::SQLITE_OPEN_READ_ONLY)?
        } else {
            // SQLite may start a log even to read, and only one that may write removes it again.
            let sql = connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            match !sql.is_readonly(MAIN_DB)? && schema_of(&sql).is_ok() {
                true => sql,
                false => connect_without_log(&file)?,
            }
        };
        schema_of(&sql)?;
        sql.pragma_update(None, "query_only", true)?;
        Ok(Database { sql })
    }

    /// The database's file, its write-ahead log, and the other files that SQLite may keep beside it.
    pub fn files(path: &Path) -> [PathBuf; 4] {
        let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        ["", "-wal", "-shm", "-journal"].map(|ending| {
            let mut name = file.clone().into_os_string();
            name.push(ending);
            name.into()
        })
    }

    fn writing(mut sql: Connection) -> Result<Database> {
        let schema = schema_of(&sql)?;
        // `fullfsync` is for macOS, whose plain fsync stops at the drive's cache.
        sql.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
        )?;
        if schema < MIGRATIONS.len() {
            Migrations::from_slice(MIGRATIONS).to_latest(&mut sql)?;
        }
        Ok(Database { sql })
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let sql = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    sql.busy_timeout(PATIENCE)?;
    sql.set_prepared_statement_cache_capacity(64);
    Ok(sql)
}

/// For a file that nobody is writing to, where it or its folder is protected against writing.
fn connect_without_log(path: &Path) -> Result<Connection> {
    let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    connect(format!("file:{name}?immutable=1").as_ref(), flags)
}

/// The number of the schema, if this is a study's database that this release can open.
fn schema_of(sql: &Connection) -> Result<usize> {
    if number(sql, "PRAGMA application_id")? != APPLICATION_ID {
        return Err(Error::Storage("this is not the database of a minolab study".into()));
    }
    let schema = number(sql, "PRAGMA user_version")? as usize;
    if schema > MIGRATIONS.len() {
        let message = format!("it has schema {schema}, from a later minolab; upgrade to open it");
        return Err(Error::Storage(message));
    }
    Ok(schema)
}

fn number(sql: &Connection, query: &str) -> Result<i32> {
    Ok(sql.query_row(query, [], |row| row.get(0))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_of_any_name_is_read_without_starting_a_log() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("100% of #1 é.db");
        drop(Database::create(&path).unwrap());
        let sql = connect_without_log(&path).unwrap();
        assert_eq!(schema_of(&sql).unwrap(), MIGRATIONS.len());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
