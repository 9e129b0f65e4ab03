//! Backups: a whole copy appears under its name, or nothing does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::errors::explain;
use super::files::Stamp;
use super::open::{identify, open_as_it_is};
use super::{Database, Store};
use crate::system::{AtomicFile, Existing, free_path};
use crate::time::Day;

/// Copies the database as it is, in whichever schema. An older backup of it is replaced.
pub(crate) fn back_up(database: &Path, target: &Path) -> Result<()> {
    let copy = || {
        let file = AtomicFile::new(target)?;
        let db = copy_into(database, &file)?;
        // A private database gets a private backup.
        if let Ok(original) = database.metadata().map(|found| found.permissions())
            && !original.readonly()
        {
            file.file().set_permissions(original)?;
        }
        let is_older = target.exists() && is_contained(target, &db).unwrap_or(false);
        file.commit(if is_older { Existing::Replace } else { Existing::Keep })
    };
    copy()
        .map_err(|error| explain(error, database))
        .with_context(|| format!("cannot write the backup {}", target.display()))
}

/// Fills the file with a whole copy, and returns the connection that made it.
pub(super) fn copy_into(database: &Path, file: &AtomicFile) -> Result<Database> {
    let (db, stamp) = open_as_it_is(database)?;
    Stamp::guard(stamp, database, || identify(&db, database))?;
    // Copying the file itself would miss commits that are still in the WAL.
    let name = file.path().into_os_string().into_encoded_bytes();
    Stamp::guard(stamp, database, || {
        db.connection.execute("VACUUM INTO CAST(? AS TEXT)", [name]).map_err(|error| {
            match error.sqlite_error_code() {
                Some(rusqlite::ErrorCode::DatabaseCorrupt) => error.into(),
                _ => anyhow!("{error}"),
            }
        })
    })?;
    Ok(db)
}

/// Makes a backup under a new name in the database's folder.
pub(super) fn back_up_beside(database: &Path, reason: &str) -> Result<PathBuf> {
    let target = free_path(|serial| {
        let mut name = database.as_os_str().to_owned();
        name.push(format!(".{}-{reason}-{serial}.bak", Day::today()));
        name.into()
    })?;
    back_up(database, &target).map(|()| target)
}

impl Store {
    pub fn back_up_beside(&self, reason: &str) -> Result<PathBuf> {
        back_up_beside(&self.path, reason)
    }
}

/// Whether `ours` has every game, word list and clue of the other file, or has removed the game on
/// purpose. The file may be of any schema.
fn is_contained(other: &Path, ours: &Database) -> Result<bool> {
    let (theirs, _) = open_as_it_is(other)?;
    let version = identify(&theirs, other)?;
    let _one_moment = ours.connection.unchecked_transaction()?;
    let has_game = "SELECT ?3 IS NULL OR moves = ?2 FROM games WHERE id = ?1
                    UNION ALL SELECT TRUE FROM removed_games WHERE id = ?1";
    let has_games = theirs.all("SELECT id, moves, finished_at FROM games", [], |row| {
        let game: ([u8; 16], String, Option<String>) = row.try_into()?;
        Ok(ours.optional_value(has_game, game)? == Some(true))
    })?;
    if !has_games {
        return Ok(false);
    }
    let has_all =
        |each, has| theirs.all(each, [], |row| ours.exists(has, [row.get::<_, String>(0)?]));
    // Schema 1 kept no clues.
    let has_clues = version < 2
        || has_all(
            "SELECT clues FROM lists WHERE clues <> ''",
            "SELECT 1 FROM lists WHERE clues = ?",
        )?;
    Ok(has_clues
        && has_all("SELECT digest FROM word_lists", "SELECT 1 FROM word_lists WHERE digest = ?")?)
}
