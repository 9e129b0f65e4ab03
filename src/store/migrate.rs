//! Brings a database up to this release's schema.

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;

use super::Store;
use super::fault::refusal;

/// "WPLY", which marks the file as this program's.
pub(super) const APPLICATION_ID: i32 = 0x5750_4c59;

/// `user_version` counts how many of these a database has had. A released one is never edited.
pub(super) const MIGRATIONS: &[&str] = &[include_str!("../../migrations/0001_games.sql")];

/// The schema version, or 0 for an empty database. Refuses other programs' and newer releases'.
pub(super) fn version(db: &Connection, path: &Path, known: &[&str]) -> Result<usize> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i32>(0));
    let (owner, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    match (owner, usize::try_from(version)) {
        (APPLICATION_ID, Ok(version @ 1..)) if version <= known.len() => Ok(version),
        (APPLICATION_ID, Ok(1..)) => Err(refusal(
            path,
            &format!("a newer release wrote it (schema version {version}); upgrade wordplay"),
        )),
        (0, Ok(0)) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
        _ => Err(refusal(path, "it belongs to another program; name another file with --db")),
    }
}

/// Applies what a database at version `found` lacks, after a backup if it holds anything.
pub(super) fn upgrade(store: &Store, found: usize, migrations: &[&str]) -> Result<()> {
    if found == migrations.len() {
        return Ok(());
    }
    if found > 0 {
        store.back_up_beside(&format!("version-{found}"))?;
    }
    store.write(|db| {
        // Read again under the lock, since another process may have got here first.
        for migration in &migrations[version(db, &store.path, migrations)?..] {
            db.execute_batch(migration)?;
        }
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", migrations.len() as i64)?;
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Journal;

    fn version_of(path: &Path) -> usize {
        let db = Connection::open(path).unwrap();
        version(&db, path, &[""; 99]).unwrap()
    }

    #[test]
    fn a_migration_follows_a_backup_and_is_all_or_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        let store = Store::create(&path, Journal::Wal).unwrap();
        let current = MIGRATIONS.len();

        let failing = [MIGRATIONS, &["CREATE TABLE later (x); nonsense"]].concat();
        assert!(upgrade(&store, current, &failing).is_err());
        assert_eq!(version_of(&path), current);

        let sound = [MIGRATIONS, &["CREATE TABLE later (x)"]].concat();
        upgrade(&store, current, &sound).unwrap();
        assert_eq!(version_of(&path), current + 1);

        let files = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let backups: Vec<_> = files.filter(|file| file.extension().unwrap() == "bak").collect();
        assert_eq!(
            backups.iter().map(|backup| version_of(backup)).collect::<Vec<_>>(),
            [current; 2]
        );
    }
}
