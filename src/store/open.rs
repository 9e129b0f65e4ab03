//! Opening the database file, without harming one that is not ours.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use super::Store;
use super::fault::{NOT_A_DATABASE, READ_ONLY, explain, refusal};
use super::files::has_pending_commits;
use super::migrate::{self, MIGRATIONS};

/// SQLite's own waits grow to 100 ms, and would miss the gaps that an import leaves.
const POLL: Duration = Duration::from_millis(1);
const MOST_POLLS: i32 = 60_000;
const SMALLEST_PAGE: u64 = 512;

/// How SQLite keeps commits safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Journal {
    /// Readers never hold up a writer.
    Wal,
    /// Slower, but it works on network file systems.
    Rollback,
}

impl Store {
    /// Opens the database to change it, and creates it if need be.
    pub fn create(path: &Path, journal: Journal) -> Result<Self> {
        exists(path)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .map_err(|error| refusal(path, &format!("its folder cannot be made: {error}")))?;
        }
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
        if store.connection.is_readonly(MAIN_DB)? {
            return Err(refusal(path, READ_ONLY));
        }
        let version = store.identify()?;
        store.set_journal(journal).map_err(|error| explain(error, path))?;
        migrate::upgrade(&store, version, MIGRATIONS)?;
        Ok(store)
    }

    /// Opens the database if there is one. Otherwise an empty one in memory stands in.
    pub fn open(path: &Path) -> Result<Self> {
        if exists(path)? {
            let mut store = Self::connect(path, OpenFlags::empty())?;
            // WAL needs files beside the database. Without them, only an immutable open can read.
            if !has_pending_commits(path) && store.cannot_make_side_files() {
                store = Self::connect_immutable(path)?;
            }
            let version = store.identify()?;
            if version > 0 {
                migrate::upgrade(&store, version, MIGRATIONS)?;
                return Ok(store);
            }
        }
        let store = Self::configure(Connection::open_in_memory(), path)?;
        migrate::upgrade(&store, 0, MIGRATIONS)?;
        Ok(store)
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        // To SQLite, a relative name such as `:memory:` or `file:x` would be no file.
        let absolute =
            std::path::absolute(path).map_err(|error| refusal(path, &error.to_string()))?;
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Self::configure(Connection::open_with_flags(absolute, flags), path)
    }

    fn connect_immutable(path: &Path) -> Result<Self> {
        let bytes = std::path::absolute(path)?.into_os_string().into_encoded_bytes();
        let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Self::configure(
            Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags),
            path,
        )
    }

    fn configure(connection: rusqlite::Result<Connection>, path: &Path) -> Result<Self> {
        let configured = connection.and_then(|mut connection| {
            connection.busy_handler(Some(keep_waiting))?;
            connection.set_prepared_statement_cache_capacity(32);
            Ok(connection)
        });
        let connection = configured.map_err(|error| explain(error.into(), path))?;
        Ok(Self { connection, path: path.to_owned() })
    }

    fn cannot_make_side_files(&self) -> bool {
        self.connection.is_readonly(MAIN_DB).unwrap_or(true) || {
            let first_read = self.connection.execute_batch("PRAGMA user_version");
            let code = first_read.err().and_then(|error| error.sqlite_error_code());
            let is_full = matches!(code, Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure));
            is_full || matches!(code, Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
        }
    }

    /// The schema version, if the file is ours and this release knows it.
    fn identify(&self) -> Result<usize> {
        let version = self.read(|snapshot| migrate::version(snapshot.db, &self.path, MIGRATIONS));
        if version.is_err() && has_pending_commits(&self.path) {
            // Closing would otherwise move those commits into a file that is not ours to change.
            self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        }
        version
    }

    fn set_journal(&self, journal: Journal) -> Result<()> {
        let mode = match journal {
            Journal::Wal => "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL",
            Journal::Rollback => "PRAGMA synchronous = FULL; PRAGMA journal_mode = DELETE",
        };
        // The first switch of mode ignores the busy handler.
        let mut polls = 0;
        loop {
            match self.connection.execute_batch(mode) {
                Err(error) if is_busy(&error) && keep_waiting(polls) => polls += 1,
                result => return Ok(result?),
            }
        }
    }
}

fn keep_waiting(polls: i32) -> bool {
    thread::sleep(POLL);
    polls < MOST_POLLS
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// Whether there is a file, refusing what SQLite would misjudge.
fn exists(path: &Path) -> Result<bool> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(refusal(path, "it is a folder; name a file with --db")),
        // SQLite would take a file of one byte for an empty database, and overwrite it.
        Ok(found) if !found.is_file() || (1..SMALLEST_PAGE).contains(&found.len()) => {
            Err(refusal(path, NOT_A_DATABASE))
        }
        Ok(_) => Ok(true),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(refusal(path, &format!("{error}; name another file with --db"))),
    }
}
