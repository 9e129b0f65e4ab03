//! SQLite's errors in words that say what to do.

use std::path::Path;

use anyhow::{Error, anyhow};
use rusqlite::ErrorCode;

pub(super) const NOT_A_DATABASE: &str = "it is not a database; name another file with --db";
pub(super) const READ_ONLY: &str =
    "it or its folder is read-only; change the permissions, or name another file with --db";

/// Stored data that this program cannot have written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Damage(pub String);

/// Names the file and the remedy in a database error. Other errors pass through.
pub(super) fn explain(error: Error, path: &Path) -> Error {
    let damaged = |detail: &dyn std::fmt::Display| {
        format!("it is damaged ({detail}); keep a copy of it, and restore a backup")
    };
    let cause = if let Some(damage) = error.downcast_ref::<Damage>() {
        damaged(damage)
    } else if let Some(error) = error.downcast_ref::<rusqlite::Error>() {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => NOT_A_DATABASE.to_owned(),
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => READ_ONLY.to_owned(),
            Some(ErrorCode::DatabaseCorrupt) => damaged(error),
Some(ErrorCode::DiskFull) => "the disk is full; free some space and try again".into(),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "another program has kept it locked for a minute; close that and try again".into()
            }
            Some(ErrorCode::CannotOpen) => {
                "it cannot be opened or created; check the path, and that its folder is not read-only".into()
            }
            Some(ErrorCode::SystemIoFailure) => {
                "reading or writing failed; check that the disk is not full".into()
            }
            Some(ErrorCode::OutOfMemory | ErrorCode::TooBig) => error.to_string(),
_ => format!("it seems damaged ({error}); `wordplay db check` tells whether it can be mended"),
        }
    } else {
        return error;
    };
    refusal(path, &cause)
}

pub(super) fn refusal(path: &Path, cause: &str) -> Error {
    anyhow!("cannot use the database {}: {cause}", path.display())
}
