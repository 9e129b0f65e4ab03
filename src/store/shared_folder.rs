//! What the database remembers of a shared folder, and its own file there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::OptionalExtension;

use super::connection::OpenDatabase;
use super::{Snapshot, Store, WRITE, backup};
use crate::system::{AtomicFile, Existing};

/// Tells one version of a file from another without reading its games.
#[derive(PartialEq)]
pub(crate) struct FileState {
    /// `None` unless the file is a database that can say.
    pub revision: Option<i64>,
    text: String,
}

impl FileState {
    pub fn of(path: &Path) -> std::io::Result<Self> {
        let (found, revision) = (path.metadata()?, revision_of(path).ok());
        let changed =
            found.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        // A stick keeps its times to two seconds, and a size is whole pages, so neither is enough.
        Ok(Self { revision, text: format!("{revision:?} {} {changed:?}", found.len()) })
    }
}

fn revision_of(path: &Path) -> Result<i64> {
    Snapshot { db: &*OpenDatabase::unlocked(path)? }.revision()
}

impl Snapshot<'_> {
    pub fn revision(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT revision FROM settings", [], |row| row.get(0))?)
    }

    /// Random, and the same in each copy of this database.
    pub fn salt(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT salt FROM settings", [], |row| row.get(0))?)
    }

    pub fn sync_folder(&self) -> Result<Option<PathBuf>> {
        let folder: Option<String> =
            self.db.query_row("SELECT sync_folder FROM settings", [], |row| row.get(0))?;
        Ok(folder.map(PathBuf::from))
    }

    pub fn has_published(&self, revision: i64) -> Result<bool> {
        Ok(self
            .db
            .prepare_cached("SELECT 1 FROM published WHERE revision = ?")?
            .exists([revision])?)
    }

    /// Whether all that this version of a file has is here.
    pub fn has_synced(&self, name: &str, state: &FileState) -> Result<bool> {
        let mut statement =
            self.db.prepare_cached("SELECT state FROM synced_files WHERE name = ?")?;
        Ok(statement.query_row([name], |row| row.get::<_, String>(0)).optional()?.as_ref()
            == Some(&state.text))
    }
}

impl Store {
    pub fn remember_folder(&self, folder: &Path) -> Result<()> {
        let folder = folder.to_str().context("the folder's name is not Unicode; rename it")?;
        self.note("UPDATE settings SET sync_folder = ?", [folder])
    }

    pub fn note_synced(&self, name: &str, state: &FileState) -> Result<()> {
        self.note("REPLACE INTO synced_files (name, state) VALUES (?, ?)", [name, &state.text])
    }

    /// Writes a whole copy of the database as its file in a shared folder.
    pub fn publish(&self, target: &Path) -> Result<()> {
        let file = AtomicFile::in_shared_folder(target)?;
        backup::copy_into(&self.path, &file)?;
        // First, so that after a kill the file is still known as this database's own.
        self.note(
            "INSERT OR IGNORE INTO published (revision) VALUES (?)",
            [revision_of(&file.path())?],
        )?;
        file.commit(Existing::Replace)
    }

    /// A change that is no news to other machines, and so leaves the revision as it is.
    fn note(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.transact(WRITE, |db| Ok(db.execute(sql, values).map(drop)?))
    }
}
