//! A database file from elsewhere. SQLite sees only a local copy of its bytes, and runs none of its SQL.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;

use super::inspect::{Stamp, side_files};
use super::schema;
use crate::store::Database;
use crate::store::errors::{CHANGED, Unusable, damaged};
use crate::system::ScratchFolder;
use crate::text::quoted;

/// A database that someone is playing on may change while it is copied.
const COPY_ATTEMPTS: usize = 20;

pub struct ForeignCopy {
    /// It comes first, so that it is closed before its folder goes.
    pub db: Database,
    _folder: ScratchFolder,
}

impl ForeignCopy {
    /// Opens a copy with the precautions of <https://sqlite.org/security.html>.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path.metadata()?.len() > 0, "it is empty");
        let folder = ScratchFolder::temporary()?;
        let copy = folder.join("copy");
        copy_unchanged(path, &copy)?;
        let db = Database::file(&copy, OpenFlags::empty())?;
        for (option, is_on) in [
            (DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true),
            (DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false),
            (DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false),
            (DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false),
        ] {
            db.connection.set_db_config(option, is_on)?;
        }
        db.connection.execute_batch("PRAGMA cell_size_check = ON; PRAGMA synchronous = OFF")?;
        Ok(Self { db, _folder: folder })
    }

    /// Checks the tables and their pages, and brings the tables up to this release's.
    pub fn check_and_upgrade(&self) -> Result<()> {
        let db = &self.db;
        let version = schema::version(db)?;
        ensure!(version > 0, "it is empty");
        keep_to_schema(db, version)?;
        let verdict: String = db.value("PRAGMA quick_check(1)", [])?;
        ensure!(verdict == "ok", damaged(verdict.replace('\n', " ")));
        schema::run_sql(db, version..schema::LATEST)
    }
}

/// Copies a database, with the commits that are still in the files beside it.
fn copy_unchanged(source: &Path, target: &Path) -> Result<()> {
    let with_logs = |database: &Path| {
        let [wal, _, journal] = side_files(database);
        [database.to_owned(), wal, journal]
    };
    let (sources, targets) = (with_logs(source), with_logs(target));
    let stamps = || sources.each_ref().map(|path| Stamp::of(path).ok());
    for _ in 0..COPY_ATTEMPTS {
        let before = stamps();
        for (source, target) in sources.iter().zip(&targets) {
            // `fs::copy` would also copy the permissions of a read-only file.
            let mut target = File::create(target)?;
            match File::open(source) {
                Ok(mut source) => _ = io::copy(&mut source, &mut target)?,
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error.into()),
            }
        }
        if stamps() == before {
            return Ok(());
        }
    }
    bail!(Unusable::new(CHANGED))
}

/// A table or an index can hold SQL, which a mere check would run. So ours must be just as the
/// migrations make them, and any others go.
fn keep_to_schema(db: &Database, version: usize) -> Result<()> {
    let model = Database::temporary()?;
    schema::run_sql(&model, 0..version)?;
    let mut found = tables_and_indexes(db)?;
    for (name, expected) in tables_and_indexes(&model)? {
        let is_same = found.remove(&name) == Some(expected);
        ensure!(is_same, damaged(format!("{} is not as wordplay made it", quoted(&name))));
    }
    for (name, (is_table, _)) in found {
        let kind = if is_table { "TABLE" } else { "INDEX" };
        let name = name.replace('"', "\"\"");
        db.connection.execute(&format!("DROP {kind} IF EXISTS \"{name}\""), [])?;
    }
    Ok(())
}

/// By name: whether it is a table, and its SQL.
fn tables_and_indexes(db: &Database) -> Result<HashMap<String, (bool, String)>> {
    let sql = "SELECT name, lower(type) = 'table', sql FROM sqlite_schema
               WHERE lower(type) IN ('table', 'index') AND sql <> '' AND name <> 'sqlite_sequence'";
    db.rows(sql, [], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))
}
