//! What the database remembers of a shared folder, and its own file there.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::store::file::backup;
use crate::store::file::foreign::ForeignCopy;
use crate::store::{Database, Store, WRITE};
use crate::system::{AtomicFile, Existing, ScratchFolder};
use crate::text::hex;

/// A published file starts with the first page of each table, and so has its revision in here.
const START: u64 = 256 << 10;

/// Tells one version of a file from another without reading its games.
pub(crate) struct FileState(String);

impl FileState {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let found = file.metadata()?;
        let changed =
            found.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        // A stick keeps its times to two seconds, and a size is whole pages, so neither is enough.
        let mut start = Vec::new();
        file.take(START).read_to_end(&mut start)?;
        Ok(Self(format!("{} {} {changed:?}", hex(&Sha256::digest(start)[..8]), found.len())))
    }
}

/// The revision of a file from elsewhere, if it is a database that can say.
pub(crate) fn revision_of(path: &Path) -> Option<i64> {
    ForeignCopy::open(path).and_then(|copy| copy.db.revision()).ok()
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

    /// The revision of this version of a file, if all that it has is here.
    pub fn synced_revision(&self, name: &str, state: &FileState) -> Result<Option<i64>> {
        let sql = "SELECT revision FROM synced_files WHERE (name, state) = (?, ?)";
        self.optional_value(sql, [name, &state.0])
    }
}

impl Store {
    pub fn remember_folder(&self, folder: &Path) -> Result<()> {
        let folder = folder.to_str().context("the folder's name is not Unicode; rename it")?;
        self.note("UPDATE settings SET sync_folder = ?", [folder])
    }

    pub fn note_synced(&self, name: &str, state: &FileState, revision: i64) -> Result<()> {
        let sql = "REPLACE INTO synced_files (name, state, revision) VALUES (?, ?, ?)";
        self.note(sql, (name, &state.0, revision))
    }

    /// Writes a whole copy of the database as its file in a shared folder, and returns its revision.
    pub fn publish(&self, target: &Path) -> Result<i64> {
        let file = AtomicFile::in_shared_folder(target)?;
        // SQLite's locks do not work on every share, so it writes to a local disk.
        let folder = ScratchFolder::temporary()?;
        let copy = folder.join("copy");
        backup::copy_into(&self.path, &copy)?;
        let revision = Database::unlocked(&copy)?.revision()?;
        io::copy(&mut File::open(copy)?, &mut file.file())?;
        // First, so that after a kill the file is still known as this database's own.
        self.note("INSERT OR IGNORE INTO published (revision) VALUES (?)", [revision])?;
        file.commit(Existing::Replace)?;
        Ok(revision)
    }

    /// A change that is no news to other machines, and so leaves the revision as it is.
    fn note(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.transact(WRITE, |db| db.execute(sql, values))
    }
}
