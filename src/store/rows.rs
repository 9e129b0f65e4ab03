//! Writing games as rows.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Row, params};
use uuid::Uuid;

use super::players::PlayerId;
use super::seat::StoredSeat;
use crate::games::Setup;
use crate::record::Record;
use crate::time::Timestamp;

/// Where a stored game stands, without its word and moves.
pub(super) struct GameRow {
    pub number: i64,
    pub id: Uuid,
    pub at: i64,
    pub seats: Vec<StoredSeat>,
}

impl GameRow {
    pub const COLUMNS: &str = "g.number, g.id, g.at, g.seats";

    /// From a row that starts with [`GameRow::COLUMNS`].
    pub fn read(row: &Row<'_>) -> Result<Self> {
        let (number, id, at) = row.try_into()?;
        Ok(Self {
            number,
            id: Uuid::from_bytes(id),
            at,
            seats: StoredSeat::read(row, 3)?.into_vec(),
        })
    }

    pub fn load(db: &Connection, number: i64) -> Result<Option<Self>> {
        Self::find(db, "number", number)
    }

    pub fn with_id(db: &Connection, id: Uuid) -> Result<Option<Self>> {
        Self::find(db, "id", id.as_bytes())
    }

    fn find(db: &Connection, column: &str, value: impl rusqlite::ToSql) -> Result<Option<Self>> {
        let mut statement = db
            .prepare_cached(&format!("SELECT {} FROM games g WHERE {column} = ?", Self::COLUMNS))?;
        let mut rows = statement.query([value])?;
        rows.next()?.map(Self::read).transpose()
    }

    pub fn insert(
        db: &Connection,
        record: &Record,
        setup: i64,
        seats: Vec<StoredSeat>,
    ) -> Result<Self> {
        let at = record.time().instant();
        let number = db
            .prepare_cached(
                "INSERT INTO games (id, at, setup, seats, finished_at, started_at, word, moves, clue,
                                    match_id, match_round, match_lives)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?
            .insert(params![
                record.id.as_bytes(),
                at,
                setup,
                serde_json::to_string(&seats)?,
                record.finished_at.as_ref().map(Timestamp::as_str),
                record.started_at.as_str(),
                record.word,
                record.moves,
                record.clue,
                record.in_match.map(|place| place.id.into_bytes()),
                record.in_match.map(|place| place.round),
                record.in_match.map(|place| place.lives),
            ])?;
        let game_row = Self { number, id: record.id, at, seats };
        game_row.link(db)?;
        Ok(game_row)
    }

    /// Gives the game other seats or another time.
    pub fn change(&mut self, db: &Connection, change: impl FnOnce(&mut Self)) -> Result<()> {
        self.unlink(db)?;
        change(self);
        db.prepare_cached("UPDATE games SET at = ?, seats = ? WHERE number = ?")?
            .execute(params![self.at, serde_json::to_string(&self.seats)?, self.number])?;
        self.link(db)
    }

    /// Deletes the game, and keeps it out of later imports.
    pub fn remove(self, db: &Connection) -> Result<()> {
        keep_out(db, self.id)?;
        self.delete(db)
    }

    pub fn delete(self, db: &Connection) -> Result<()> {
        self.unlink(db)?;
        db.prepare_cached("DELETE FROM games WHERE number = ?")?.execute([self.number])?;
        db.prepare_cached(
            "UPDATE last_played SET number = coalesce(
                 (SELECT number FROM games JOIN setups ON setups.id = setup
                  WHERE game = last_played.game AND number < ?1 ORDER BY number DESC LIMIT 1), 0)
             WHERE number = ?1",
        )?
        .execute([self.number])?;
        Ok(())
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(StoredSeat::player)
    }

    fn link(&self, db: &Connection) -> Result<()> {
        self.for_each_player(
            db,
            "INSERT OR IGNORE INTO player_games (player, at, number) VALUES (?, ?, ?)",
        )
    }

    fn unlink(&self, db: &Connection) -> Result<()> {
        self.for_each_player(db, "DELETE FROM player_games WHERE (player, at, number) = (?, ?, ?)")
    }

    fn for_each_player(&self, db: &Connection, sql: &str) -> Result<()> {
        let mut statement = db.prepare_cached(sql)?;
        for player in self.players() {
            statement.execute([player, self.at, self.number])?;
        }
        Ok(())
    }
}

/// Notes that a game is removed.
pub(super) fn keep_out(db: &Connection, id: Uuid) -> Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO removed_games (id) VALUES (?)")?
        .execute([id.as_bytes()])?;
    Ok(())
}

/// The id of a setup, which is stored if it is new.
pub(super) fn setup_id(db: &Connection, setup: &Setup) -> Result<i64> {
    let values = params![
        setup.game().name,
        setup.source.to_string(),
        serde_json::to_string(setup.rule_fields())?,
        setup.digest,
        setup.is_seeded
    ];
    let known = db
        .prepare_cached(
            "SELECT id FROM setups WHERE (game, list, rules) = (?, ?, ?) AND list_digest IS ?
             AND is_seeded = ?",
        )?
        .query_row(values, |row| row.get(0))
        .optional()?;
    Ok(match known {
        Some(id) => id,
        None => db
            .prepare_cached(
                "INSERT INTO setups (game, list, rules, list_digest, is_seeded) VALUES (?, ?, ?, ?, ?)",
            )?
            .insert(values)?,
    })
}
