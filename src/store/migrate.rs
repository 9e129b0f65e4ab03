//! Brings a database up to this release's schema.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use rusqlite::Connection;

use super::errors::Unusable;
use super::{WRITE, backup, in_transaction, players, standings, word_results};
use crate::system::{ProgressLine, waiting_notice};
use crate::text::phrase::{counted, number as grouped};

/// "WPLY", which marks the file as this program's.
pub(super) const APPLICATION_ID: i32 = 0x5750_4c59;

/// `user_version` counts how many of these a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_games.sql"),
    include_str!("../../migrations/0002_family_and_class.sql"),
];

pub(super) const LATEST: usize = MIGRATIONS.len();

/// The schema version, or 0 for an empty database. Refuses other programs' and newer releases'.
pub(super) fn version(db: &Connection) -> Result<usize> {
    let (owner, version) =
        (number(db, "PRAGMA application_id")?, number(db, "PRAGMA user_version")?);
    match (owner, usize::try_from(version)) {
        (APPLICATION_ID, Ok(version @ 1..=LATEST)) => Ok(version),
        (APPLICATION_ID, Ok(1..)) => bail!(Unusable(format!(
            "a newer release wrote it (schema version {version}); upgrade wordplay"
        ))),
        (0, Ok(0)) if number(db, "SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
        _ => bail!(Unusable("it belongs to another program; name another file with --db".into())),
    }
}

/// Fails if the schema is no longer the one that the database was opened with.
pub(super) fn ensure_unchanged(db: &Connection) -> Result<()> {
    if number(db, "PRAGMA user_version")? != LATEST as i32 {
        version(db)?;
        bail!(Unusable::replaced());
    }
    Ok(())
}

fn number(db: &Connection, sql: &str) -> Result<i32> {
    Ok(db.prepare_cached(sql)?.query_row([], |row| row.get(0))?)
}

/// Upgrades in one transaction. The backup is made under its lock, so that it lacks no game and
/// only the first of several processes makes one.
pub(super) fn upgrade_file(db: &Connection, path: &Path) -> Result<()> {
    in_transaction(db, WRITE, |db| {
        let found = version(db)?;
        if (1..LATEST).contains(&found) {
            if io::stderr().is_terminal() {
                waiting_notice("Upgrading the database, after a backup beside it…");
            }
            backup::back_up_beside(path, &format!("version-{found}"))?;
        }
        apply(db, found)
    })
}

pub(super) fn upgrade_copy(db: &Connection) -> Result<()> {
    in_transaction(db, WRITE, |db| apply(db, version(db)?))
}

fn apply(db: &Connection, found: usize) -> Result<()> {
    if found == LATEST {
        return Ok(());
    }
    for migration in &MIGRATIONS[found..] {
        db.execute_batch(migration)?;
    }
    players::store_looks(db)?;
    let total = number(db, "SELECT count(*) FROM games")?.unsigned_abs();
    let (mut progress, mut done) = (io::stderr().is_terminal().then(ProgressLine::new), 0_u32);
    word_results::rebuild(db, None, || {
        done += 1;
        if let Some(progress) = &mut progress {
            progress.show(|| format!("Upgrading: {} of {}", grouped(done), counted(total, "game")));
        }
    })?;
    standings::rebuild(db)?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(db.pragma_update(None, "user_version", LATEST as i64)?)
}
