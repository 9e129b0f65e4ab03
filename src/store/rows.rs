//! Between records and rows.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::fault::Damage;
use super::players::PlayerId;
use crate::record::{Numbered, Outcome, PlayerName, Record, Score, Seat, Setup, Timestamp};

pub(super) const RECORD_COLUMNS: &str =
    "g.number, g.id, g.setup, g.seats, g.finished_at, g.started_at, g.word, g.moves, g.clue";

/// A seat as the `seats` column holds it: player, result, place and incorrect letters.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredSeat(pub Option<PlayerId>, Option<Outcome>, Option<u8>, u32);

impl StoredSeat {
    pub fn new(player: Option<PlayerId>, score: Score) -> Self {
        Self(player, score.result, score.place, score.incorrect)
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.0
    }

    pub fn score(&self) -> Score {
        Score { result: self.1, place: self.2, incorrect: self.3 }
    }

    pub fn read(row: &Row<'_>, column: usize) -> Result<Vec<Self>> {
        let text = row.get_ref(column)?.as_str().unwrap_or_default();
        Ok(serde_json::from_str(text)
            .map_err(|_| Damage("a game's seats are unreadable".into()))?)
    }
}

/// Where a stored game stands, without its word and moves.
pub(super) struct Placing {
    pub number: i64,
    pub id: Uuid,
    pub at: i64,
    pub seats: Vec<StoredSeat>,
}

impl Placing {
    pub fn load(db: &Connection, number: i64) -> Result<Option<Self>> {
        let mut statement =
            db.prepare_cached("SELECT id, at, seats FROM games WHERE number = ?")?;
        let mut rows = statement.query([number])?;
        let Some(row) = rows.next()? else { return Ok(None) };
        let (id, at, seats) =
            (Uuid::from_bytes(row.get(0)?), row.get(1)?, StoredSeat::read(row, 2)?);
        Ok(Some(Self { number, id, at, seats }))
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
                "INSERT INTO games (id, at, setup, seats, finished_at, started_at, word, moves, clue)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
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
            ])?;
        let placing = Self { number, id: record.id, at, seats };
        placing.link(db)?;
        Ok(placing)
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
        self.unlink(db)?;
        db.prepare_cached("DELETE FROM games WHERE number = ?")?.execute([self.number])?;
        db.prepare_cached("INSERT INTO removed_games VALUES (?)")?.execute([self.id.as_bytes()])?;
        Ok(())
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(StoredSeat::player)
    }

    fn link(&self, db: &Connection) -> Result<()> {
        self.for_each_player(db, "INSERT OR IGNORE INTO player_games VALUES (?, ?, ?)")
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

/// The id of a setup, which is stored if it is new.
pub(super) fn setup_id(db: &Connection, setup: &Setup) -> Result<i64> {
    let values =
        params![setup.game, setup.list, serde_json::to_string(&setup.rules)?, setup.list_digest];
    let known = db
        .prepare_cached(
            "SELECT id FROM setups WHERE (game, list, rules) = (?, ?, ?) AND list_digest IS ?",
        )?
        .query_row(values, |row| row.get(0))
        .optional()?;
    Ok(match known {
        Some(id) => id,
        None => db
            .prepare_cached(
                "INSERT INTO setups (game, list, rules, list_digest) VALUES (?, ?, ?, ?)",
            )?
            .insert(values)?,
    })
}

/// Reads rows, looking each setup and name up only once.
pub(super) struct Decoder<'a> {
    db: &'a Connection,
    setups: BTreeMap<i64, Rc<Setup>>,
    names: BTreeMap<PlayerId, PlayerName>,
}

impl<'a> Decoder<'a> {
    pub fn new(db: &'a Connection) -> Self {
        Self { db, setups: BTreeMap::new(), names: BTreeMap::new() }
    }

    /// The game in a row of [`RECORD_COLUMNS`].
    pub fn record(&mut self, row: &Row<'_>) -> Result<Numbered> {
        let seat = |seat: StoredSeat| {
            let name = seat.player().map(|player| self.name(player)).transpose()?;
            Ok(Seat { name, score: seat.score() })
        };
        let record = Record {
            seats: StoredSeat::read(row, 3)?.into_iter().map(seat).collect::<Result<_>>()?,
            id: Uuid::from_bytes(row.get(1)?),
            setup: self.setup(row.get(2)?)?.clone(),
            finished_at: row.get::<_, Option<String>>(4)?.map(Timestamp::stored),
            started_at: Timestamp::stored(row.get(5)?),
            word: row.get(6)?,
            moves: row.get(7)?,
            clue: row.get(8)?,
        };
        Ok(Numbered { number: row.get(0)?, record })
    }

    pub fn setup(&mut self, id: i64) -> Result<&Rc<Setup>> {
        Ok(match self.setups.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let (game, list, list_digest, rules): (_, _, _, String) = self
                    .db
                    .prepare_cached(
                        "SELECT game, list, list_digest, rules FROM setups WHERE id = ?",
                    )?
                    .query_row([id], |row| row.try_into())?;
                let rules = serde_json::from_str(&rules)
                    .map_err(|_| Damage("a game's rules are unreadable".into()))?;
                unknown.insert(Rc::new(Setup { game, list, list_digest, rules }))
            }
        })
    }

    pub fn name(&mut self, player: PlayerId) -> Result<PlayerName> {
        Ok(match self.names.entry(player) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                let mut statement =
                    self.db.prepare_cached("SELECT name FROM players WHERE id = ?")?;
                unknown.insert(statement.query_row([player], |row| row.get(0))?).clone()
            }
        })
    }
}
