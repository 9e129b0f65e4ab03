//! The log of corrections as it is stored, and each game's original players.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Row;

use crate::corrections::{Correction, Corrections, Origins};
use crate::store::Database;
use crate::store::errors::damaged;
use crate::time::Timestamp;

/// A correction as it is stored: its instant and its JSON.
pub type StoredCorrection = (i64, String);

pub fn entries(db: &Database) -> Result<BTreeSet<StoredCorrection>> {
    db.rows("SELECT at, mend FROM mends", [], |row| Ok(row.try_into()?))
}

/// Leaves out a newer release's.
pub fn parsed(entries: &BTreeSet<StoredCorrection>) -> Vec<(i64, Correction)> {
    entries.iter().filter_map(|(at, json)| Some((*at, serde_json::from_str(json).ok()?))).collect()
}

pub fn load(db: &Database) -> Result<Corrections> {
    Ok(Corrections::new(&parsed(&entries(db)?)))
}

/// The time, or if another machine's clock is ahead, just after all that has come from it.
pub fn next_instant(db: &Database) -> Result<i64> {
    let sql = "SELECT max(coalesce((SELECT max(at) FROM mends), 0),
                          coalesce((SELECT max(saved_at) FROM lists), 0))";
    let latest: i64 = db.value(sql, [])?;
    Ok(Timestamp::now()?.instant().max(latest.saturating_add(1)))
}

pub fn stored_origins(row: &Row<'_>, column: usize) -> Result<Option<Origins>> {
    let origins = row.get_ref(column)?.as_str_or_null()?.map(serde_json::from_str).transpose();
    Ok(origins.map_err(|_| damaged("a game's original players are unreadable"))?)
}

pub fn store_origins(db: &Database, number: i64, origins: &Origins) -> Result<()> {
    let sql = "UPDATE games SET origins = ?1 WHERE number = ?2 AND origins IS NOT ?1";
    db.execute(sql, (serde_json::to_string(origins)?, number))
}

/// The origins without those whom a removal has taken from their seats.
pub fn without_removed<T>(origins: Origins, seats: &[Option<T>]) -> Origins {
    origins.into_iter().zip(seats).map(|(origin, seat)| seat.as_ref().and(origin)).collect()
}
