//! Brings a database up to this release's schema.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};

use super::errors::{OTHER_FILE, Unusable};
use super::{Database, WRITE, backup, in_transaction, players, standings, word_results};
use crate::system::{ProgressLine, waiting_notice};
use crate::text::phrase::{counted, number};

/// "WPLY", which marks the file as this program's.
pub(super) const APPLICATION_ID: i32 = 0x5750_4c59;

/// `user_version` counts how many of these a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_games.sql"),
    include_str!("../../migrations/0002_family_and_class.sql"),
    include_str!("../../migrations/0003_lists_and_classes.sql"),
];

pub(super) const LATEST: usize = MIGRATIONS.len();

/// The schema version, or 0 for an empty database. Refuses other programs' and newer releases'.
pub(super) fn version(db: &Database) -> Result<usize> {
    let owner = db.value("PRAGMA application_id", [])?;
    let version: i32 = db.value("PRAGMA user_version", [])?;
    match (owner, usize::try_from(version)) {
        (APPLICATION_ID, Ok(version @ 1..=LATEST)) => Ok(version),
        (APPLICATION_ID, Ok(1..)) => bail!(Unusable::new(format!(
            "a newer release wrote it (schema version {version}); upgrade wordplay"
        ))),
        (0, Ok(0)) if !db.exists("SELECT 1 FROM sqlite_schema", [])? => Ok(0),
        _ => bail!(Unusable::with_advice("it belongs to another program", OTHER_FILE)),
    }
}

/// Fails if the schema is no longer the one that the database was opened with.
pub(super) fn ensure_unchanged(db: &Database) -> Result<()> {
    if db.value::<i32>("PRAGMA user_version", [])? != LATEST as i32 {
        version(db)?;
        bail!(Unusable::replaced());
    }
    Ok(())
}

/// Upgrades in one transaction. The backup is made under its lock, so that it lacks no game and
/// only the first of several processes makes one.
pub(super) fn upgrade_file(db: &Database, path: &Path) -> Result<()> {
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

pub(super) fn upgrade_copy(db: &Database) -> Result<()> {
    in_transaction(db, WRITE, |db| apply(db, version(db)?))
}

/// Changes the tables from one version to another, and leaves the derived figures as they are.
pub(super) fn run_sql(db: &Database, versions: Range<usize>) -> Result<()> {
    for migration in &MIGRATIONS[versions] {
        db.connection.execute_batch(migration)?;
    }
    Ok(())
}

fn apply(db: &Database, found: usize) -> Result<()> {
    if found == LATEST {
        return Ok(());
    }
    run_sql(db, found..LATEST)?;
    players::store_looks(db)?;
    let total: u32 = db.value("SELECT count(*) FROM games", [])?;
    let (mut progress, mut done) = (io::stderr().is_terminal().then(ProgressLine::new), 0_u32);
    word_results::rebuild(db, None, || {
        done += 1;
        if let Some(progress) = &mut progress {
            progress.show(|| format!("Upgrading: {} of {}", number(done), counted(total, "game")));
        }
    })?;
    standings::rebuild(db)?;
    db.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(db.connection.pragma_update(None, "user_version", LATEST as i64)?)
}
