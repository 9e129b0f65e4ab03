//! Writing games as rows.

use anyhow::Result;
use rusqlite::{Row, ToSql, params};
use uuid::Uuid;

use super::seat::StoredSeat;
use crate::games::Setup;
use crate::record::Record;
use crate::store::Database;
use crate::store::players::PlayerId;
use crate::time::Timestamp;

/// Where a stored game stands, without its word and moves.
pub struct GameRow {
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
        let id = Uuid::from_bytes(id);
        Ok(Self { number, id, at, seats: StoredSeat::read(row, 3)?.into_vec() })
    }

    pub fn load(db: &Database, number: i64) -> Result<Option<Self>> {
        Self::find(db, "number", number)
    }

    pub fn with_id(db: &Database, id: Uuid) -> Result<Option<Self>> {
        Self::find(db, "id", id.as_bytes())
    }

    fn find(db: &Database, column: &str, value: impl ToSql) -> Result<Option<Self>> {
        let sql = format!("SELECT {} FROM games g WHERE {column} = ?", Self::COLUMNS);
        db.optional_row(&sql, [value], Self::read)
    }

    pub fn insert(
        db: &Database,
        record: &Record,
        setup: i64,
        seats: Vec<StoredSeat>,
    ) -> Result<Self> {
        let at = record.time().instant();
        let sql = "INSERT INTO games (id, at, setup, seats, finished_at, started_at, word, moves,
                                      clue, match_id, match_round, match_lives, match_seat_lives)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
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
            record.in_match.and_then(|place| place.seat_lives).map(|lives| lives.to_string()),
        ];
        let game_row = Self { number: db.insert(sql, values)?, id: record.id, at, seats };
        game_row.link(db)?;
        Ok(game_row)
    }

    /// Gives the game other seats or another time.
    pub fn change(&mut self, db: &Database, change: impl FnOnce(&mut Self)) -> Result<()> {
        self.unlink(db)?;
        change(self);
        let sql = "UPDATE games SET at = ?, seats = ? WHERE number = ?";
        db.execute(sql, (self.at, serde_json::to_string(&self.seats)?, self.number))?;
        self.link(db)
    }

    /// Deletes the game, and keeps it out of later imports.
    pub fn remove(self, db: &Database) -> Result<()> {
        keep_out(db, self.id)?;
        self.delete(db)
    }

    pub fn delete(self, db: &Database) -> Result<()> {
        self.unlink(db)?;
        db.execute("DELETE FROM games WHERE number = ?", [self.number])?;
        let sql = "UPDATE last_played SET number = coalesce(
                       (SELECT number FROM games JOIN setups ON setups.id = setup
                        WHERE game = last_played.game AND number < ?1 ORDER BY number DESC LIMIT 1), 0)
                   WHERE number = ?1";
        db.execute(sql, [self.number])
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(StoredSeat::player)
    }

    fn link(&self, db: &Database) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO player_games (player, at, number) VALUES (?, ?, ?)";
        self.for_each_player(db, sql)
    }

    fn unlink(&self, db: &Database) -> Result<()> {
        let sql = "DELETE FROM player_games WHERE (player, at, number) = (?, ?, ?)";
        self.for_each_player(db, sql)
    }

    fn for_each_player(&self, db: &Database, sql: &str) -> Result<()> {
        let mut statement = db.connection.prepare_cached(sql)?;
        for player in self.players() {
            statement.execute([player, self.at, self.number])?;
        }
        Ok(())
    }
}

/// Notes that a game is removed.
pub fn keep_out(db: &Database, id: Uuid) -> Result<()> {
    db.execute("INSERT OR IGNORE INTO removed_games (id) VALUES (?)", [id.as_bytes()])
}

/// The id of a setup, which is stored if it is new.
pub fn setup_id(db: &Database, setup: &Setup) -> Result<i64> {
    let rules = serde_json::to_string(setup.rule_fields())?;
    let values =
        (setup.game().name, &setup.source, &rules, &setup.digest, setup.is_seeded, setup.is_clued);
    let find = "SELECT id FROM setups WHERE (game, list, rules) = (?, ?, ?)
                AND list_digest IS ? AND is_seeded = ? AND is_clued = ?";
    let add = "INSERT INTO setups (game, list, rules, list_digest, is_seeded, is_clued)
               VALUES (?, ?, ?, ?, ?, ?)";
    db.optional_value(find, values)?.map_or_else(|| db.insert(add, values), Ok)
}
