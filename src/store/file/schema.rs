//! The versions of the schema, and the SQL that leads from one to the next.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::store::Database;
use crate::store::errors::{OTHER_FILE, Unusable};

/// "WPLY", which marks the file as this program's.
pub const APPLICATION_ID: i32 = 0x5750_4c59;

/// `user_version` counts how many of these a database has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/0001_games.sql"),
    include_str!("../../../migrations/0002_family_and_class.sql"),
    include_str!("../../../migrations/0003_lists_and_classes.sql"),
];

pub const LATEST: usize = MIGRATIONS.len();

/// The schema version, or 0 for an empty database. Refuses other programs' and newer releases'.
pub fn version(db: &Database) -> Result<usize> {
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
pub fn ensure_unchanged(db: &Database) -> Result<()> {
    if db.value::<i32>("PRAGMA user_version", [])? != LATEST as i32 {
        version(db)?;
        bail!(Unusable::replaced());
    }
    Ok(())
}

/// Changes the tables from one version to another, and leaves the derived figures as they are.
pub fn run_sql(db: &Database, versions: Range<usize>) -> Result<()> {
    for migration in &MIGRATIONS[versions] {
        db.connection.execute_batch(migration)?;
    }
    Ok(())
}
