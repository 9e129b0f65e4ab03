//! What the database remembers of a shared folder, and its own file there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Database, Store, WRITE, backup};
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
    Database::unlocked(path)?.revision()
}

impl Database {
    pub fn revision(&self) -> Result<i64> {
        self.value("SELECT revision FROM settings", [])
    }

    /// Random, and the same in each copy of this database.
    pub fn salt(&self) -> Result<i64> {
        self.value("SELECT salt FROM settings", [])
    }

    pub fn sync_folder(&self) -> Result<Option<PathBuf>> {
        Ok(self.value::<Option<String>>("SELECT sync_folder FROM settings", [])?.map(PathBuf::from))
    }

    pub fn has_published(&self, revision: i64) -> Result<bool> {
        self.exists("SELECT 1 FROM published WHERE revision = ?", [revision])
    }

    /// Whether all that this version of a file has is here.
    pub fn has_synced(&self, name: &str, state: &FileState) -> Result<bool> {
        self.exists("SELECT 1 FROM synced_files WHERE (name, state) = (?, ?)", [name, &state.text])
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
        let revision = revision_of(&file.path())?;
        self.note("INSERT OR IGNORE INTO published (revision) VALUES (?)", [revision])?;
        file.commit(Existing::Replace)
    }

    /// A change that is no news to other machines, and so leaves the revision as it is.
    fn note(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.transact(WRITE, |db| db.execute(sql, values))
    }
}
