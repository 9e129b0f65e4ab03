//! Games of a newer release, whose game or rules this one does not know. They are kept as they
//! are, left out of everything, and counted.

use anyhow::Result;
use rusqlite::Connection;

use super::Snapshot;
use super::row_reader::{SETUP_COLUMNS, read_setup};

impl Snapshot<'_> {
    pub fn newer_games(&self) -> Result<u64> {
        count(self.db)
    }
}

pub(super) fn count(db: &Connection) -> Result<u64> {
    let mut unknown = Vec::new();
    let mut setups = db.prepare_cached(&format!("SELECT {SETUP_COLUMNS}, id FROM setups"))?;
    let mut rows = setups.query([])?;
    while let Some(row) = rows.next()? {
        if matches!(read_setup(row), Ok(None)) {
            unknown.push(row.get::<_, i64>("id")?);
        }
    }
    if unknown.is_empty() {
        return Ok(0);
    }
    let sql = "SELECT count(*) FROM games WHERE setup IN (SELECT value FROM json_each(?))";
    Ok(db
        .query_row(sql, [serde_json::to_string(&unknown)?], |row| row.get::<_, i64>(0))?
        .unsigned_abs())
}
