//! A connection to a database file.

use std::ops::Deref;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::system::{signals, waiting_notice};

/// SQLite's own waits grow to 100 ms, and would miss the gaps that an import leaves.
const POLL: Duration = Duration::from_millis(1);
const POLLS_IN_SILENCE: i32 = 1000;
const MOST_POLLS: i32 = 60_000;
/// How many of SQLite's steps pass between looks for a signal.
const STEPS: i32 = 10_000;

/// How SQLite keeps commits safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Journal {
    /// Readers never hold up a writer.
    Wal,
    /// Slower, but it works on network file systems.
    Rollback,
}

impl Journal {
    fn mode(self) -> &'static str {
        match self {
            Self::Wal => "wal",
            Self::Rollback => "delete",
        }
    }
}

/// A signal ends the program only once this is closed, which leaves the one file whole.
pub(super) struct OpenDatabase {
    connection: Connection,
    is_writer: bool,
    delay: Option<signals::Delay>,
}

impl OpenDatabase {
    pub fn file(path: &Path, flags: OpenFlags) -> Result<Self> {
        // To SQLite, a relative name such as `:memory:` or `file:x` would be no file.
        Self::named(std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    /// Reads without locks or side files, so the caller must check that nobody wrote meanwhile.
    pub fn unlocked(path: &Path) -> Result<Self> {
        let bytes = std::path::absolute(path)?.into_os_string().into_encoded_bytes();
        let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Self::named(format!("file:{escaped}?immutable=1"), flags)
    }

    /// An empty database that vanishes when it is closed, and goes to disk only if it grows large.
    pub fn temporary() -> Result<Self> {
        let mut db =
            Self::named("", OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        // There is no file to leave whole, and a copy stays open while the menu waits for a key.
        db.delay = None;
        Ok(db)
    }

    fn named(name: impl AsRef<Path>, flags: OpenFlags) -> Result<Self> {
        let delay = signals::Delay::new();
        let mut connection =
            Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_handler(Some(keep_waiting))?;
        connection.progress_handler(STEPS, Some(signals::is_pending))?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection, is_writer: false, delay: Some(delay) })
    }

    /// A temporary copy, page for page.
    pub fn copy(&self) -> Result<Self> {
        let mut copy = Self::temporary()?;
        let backup = rusqlite::backup::Backup::new(self, &mut copy.connection)?;
        backup.run_to_completion(i32::MAX, POLL, None)?;
        drop(backup);
        Ok(copy)
    }

    /// Makes each commit outlast a power cut. Without `fullfsync`, macOS leaves it in the drive.
    pub fn make_durable(&mut self) -> Result<()> {
        self.is_writer = true;
        Ok(self.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?)
    }

    pub fn has_journal(&self, journal: Journal) -> Result<bool> {
        let mode: String = self.query_row("PRAGMA journal_mode", [], |row| row.get(0))?;
        Ok(mode == journal.mode())
    }

    /// Returns whether it worked. A switch of mode does not wait for other connections to close.
    pub fn try_journal(&self, journal: Journal) -> Result<bool> {
        match self.execute_batch(&format!("PRAGMA journal_mode = {}", journal.mode())) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(false),
            result => Ok(result.map(|()| true)?),
        }
    }
}

impl Deref for OpenDatabase {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

/// Closing does this only for the last user, and two that close at once each see the other.
impl Drop for OpenDatabase {
    fn drop(&mut self) {
        if self.is_writer {
            let _ = self.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        }
    }
}

pub(super) fn keep_waiting(polls: i32) -> bool {
    if polls == POLLS_IN_SILENCE {
        waiting_notice("Waiting for another program to unlock the database…");
    }
    thread::sleep(POLL);
    polls < MOST_POLLS && !signals::is_pending()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only macOS acts on it, so no test of the program can see it.
    #[test]
    fn a_writer_asks_for_a_full_flush() {
        let mut db = OpenDatabase::temporary().unwrap();
        db.make_durable().unwrap();
        assert!(db.query_row("PRAGMA fullfsync", [], |row| row.get::<_, bool>(0)).unwrap());
    }
}
