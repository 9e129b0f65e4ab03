//! SQLite's errors in words that say what to do.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use rusqlite::ErrorCode;

use crate::text::is_control;

pub(super) const NOT_A_DATABASE: &str = "it is not a database; name another file with --db";
pub(super) const READ_ONLY: &str =
    "it or its folder is read-only; change the permissions, or name another file with --db";

pub(super) const LOCKED: &str =
    "another program has kept it locked for a minute; close that and try again";

/// Why a file cannot be used, and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Unusable(pub String);

impl Unusable {
    pub fn replaced() -> Self {
        Self("it was replaced by another file while in use; start again to use that one".into())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot use the database {}: {cause}", path.display())]
pub(super) struct DatabaseError {
    path: PathBuf,
    /// What is wrong, and after a semicolon what to do.
    cause: String,
}

impl DatabaseError {
    /// The cause, without advice that holds only for the database in use.
    pub fn of_another(&self) -> &str {
        match self.cause.rsplit_once("; ") {
            Some((fact, remedy))
                if ["--db", "backup", "db check"].iter().any(|own| remedy.contains(own)) =>
            {
                fact
            }
            _ => &self.cause,
        }
    }
}

/// Names the file and the remedy in a database error. Other errors pass through.
pub(super) fn explain(error: Error, path: &Path) -> Error {
    let cause = if let Some(unusable) = error.downcast_ref::<Unusable>() {
        unusable.to_string()
    } else if let Some(error) = error.downcast_ref::<rusqlite::Error>() {
        cause_of(error)
    } else {
        return error;
    };
    DatabaseError { path: path.to_owned(), cause }.into()
}

/// For stored data that this program cannot have written.
pub(super) fn damaged(detail: impl std::fmt::Display) -> Unusable {
    Unusable(format!("it is damaged ({detail}); keep a copy of it, and restore a backup"))
}

/// Text that is safe to print, as everything is that this program stores.
pub(super) fn checked(text: String) -> Result<String> {
    // Unlike `all`, a fold tests many bytes at once.
    let is_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    ensure!(is_ascii || !text.contains(is_control), damaged("a game holds control characters"));
    Ok(text)
}

fn cause_of(error: &rusqlite::Error) -> String {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => NOT_A_DATABASE,
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => READ_ONLY,
        Some(ErrorCode::DatabaseCorrupt) => return damaged(error).0,
        Some(ErrorCode::DiskFull) => "the disk is full; free some space and try again",
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => LOCKED,
        Some(ErrorCode::FileLockingProtocolFailed) => {
            "it changed while it was being read; try again"
        }
        Some(ErrorCode::CannotOpen) => {
            "it cannot be opened or created; check the path, and that its folder is not read-only"
        }
        Some(ErrorCode::SystemIoFailure) => {
            "reading or writing failed; check that the disk is not full"
        }
        Some(ErrorCode::OutOfMemory | ErrorCode::TooBig | ErrorCode::OperationInterrupted) => {
            return error.to_string();
        }
        _ => return format!("{error}; `wordplay db check` tells whether it is damaged"),
    };
    cause.to_owned()
}
