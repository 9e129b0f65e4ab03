//! Finding and listing players.

use anyhow::{Result, bail};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension};

use super::Snapshot;
use super::decoder::Decoder;
use crate::record::{Day, PlayerName, Timestamp};
use crate::text::quoted;

pub(super) type PlayerId = i64;

pub(crate) struct PlayerSummary {
    pub name: PlayerName,
    pub last_played: Option<Day>,
}

impl FromSql for PlayerName {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

impl Snapshot<'_> {
    /// Everyone, in order of name.
    pub fn players(&self) -> Result<Vec<PlayerSummary>> {
        let mut statement = self.db.prepare(
            "SELECT name, (SELECT coalesce(finished_at, started_at) FROM games WHERE number =
                 (SELECT number FROM player_games WHERE player = p.id ORDER BY at DESC LIMIT 1))
             FROM players p ORDER BY key",
        )?;
        let rows = statement.query_map([], |row| {
            let last = row.get::<_, Option<String>>(1)?.map(Timestamp::stored);
            Ok(PlayerSummary { name: row.get(0)?, last_played: last.map(|time| time.day()) })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// The name as first spelled, if this player is known.
    pub fn spelling(&self, name: &PlayerName) -> Result<Option<PlayerName>> {
        let mut statement = self.db.prepare_cached("SELECT name FROM players WHERE key = ?")?;
        Ok(statement.query_row([name.key()], |row| row.get(0)).optional()?)
    }

    /// The name as first spelled, or an error that suggests the nearest.
    pub fn known(&self, name: &PlayerName) -> Result<PlayerName> {
        Decoder::new(self.db).name(require(self.db, name)?)
    }

    /// The player whom an imported game under this name belongs to.
    pub fn importing_as(&self, name: &PlayerName) -> Result<PlayerName> {
        match former(self.db, name)? {
            Some(player) => Decoder::new(self.db).name(player),
            None => Ok(name.clone()),
        }
    }
}

pub(super) fn find(db: &Connection, name: &PlayerName) -> Result<Option<PlayerId>> {
    by_key(db, "SELECT id FROM players WHERE key = ?", name)
}

/// The player who had this name before a rename or a merge, unless someone has it now.
pub(super) fn former(db: &Connection, name: &PlayerName) -> Result<Option<PlayerId>> {
    let sql = "SELECT player FROM aliases WHERE key = ? AND key NOT IN (SELECT key FROM players)";
    by_key(db, sql, name)
}

fn by_key(db: &Connection, sql: &str, name: &PlayerName) -> Result<Option<PlayerId>> {
    Ok(db.prepare_cached(sql)?.query_row([name.key()], |row| row.get(0)).optional()?)
}

pub(super) fn find_or_add(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    if let Some(player) = find(db, name)? {
        return Ok(player);
    }
    db.execute("INSERT INTO players (name, key) VALUES (?, ?)", [name.as_str(), name.key()])?;
    Ok(db.last_insert_rowid())
}

pub(super) fn require(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    if let Some(player) = find(db, name)? {
        return Ok(player);
    }
    let snapshot = Snapshot { db };
    let unknown = format!("there is no player {}", quoted(name.as_str()));
    let renamed = snapshot.importing_as(name)?;
    let likeness = |other: &PlayerName| strsim::jaro_winkler(name.key(), other.key());
    let names = snapshot.players()?.into_iter().map(|player| player.name);
    match names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        _ if renamed != *name => bail!("{unknown} any more; the name is now {renamed}"),
        Some(nearest) => {
            bail!("{unknown}; did you mean {nearest}? `wordplay players` lists everyone")
        }
        None => bail!("{unknown}; nobody has played yet"),
    }
}
