//! Brings a database up to this release's schema.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;

use super::backup;
use super::schema::{APPLICATION_ID, LATEST, run_sql, version};
use crate::store::derived::{standings, word_results};
use crate::store::{Database, WRITE, in_transaction, players};
use crate::system::{ProgressLine, waiting_notice};
use crate::text::phrase::{counted, number};

/// Upgrades in one transaction. The backup is made under its lock, so that it lacks no game and
/// only the first of several processes makes one.
pub fn upgrade_file(db: &Database, path: &Path) -> Result<()> {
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

pub fn upgrade_copy(db: &Database) -> Result<()> {
    in_transaction(db, WRITE, |db| apply(db, version(db)?))
}

fn apply(db: &Database, found: usize) -> Result<()> {
    if found == LATEST {
        return Ok(());
    }
    run_sql(db, found..LATEST)?;
    players::store_lookalike_keys(db)?;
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
