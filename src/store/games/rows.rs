//! Writing games as rows. Each write here keeps the index by player and the standings right.

use anyhow::Result;
use rusqlite::{Row, ToSql, params};
use uuid::Uuid;

use super::seat::StoredSeat;
use crate::games::Setup;
use crate::log::{GameKey, Id};
use crate::record::{Record, SeriesStep};
use crate::store::errors::damaged;
use crate::store::{Database, FileId, Origin, names, standings};
use crate::time::Timestamp;

/// The columns of a game that changes can affect. It leaves out the word and the moves.
#[derive(Clone, PartialEq)]
pub struct GameRow {
    /// 0 until it is inserted.
    pub number: i64,
    pub id: Uuid,
    pub at: i64,
    /// With the players who have the seats now.
    pub seats: Vec<StoredSeat>,
    /// The original players, before any merge, reassignment or removal.
    pub sat: Vec<Option<Id>>,
    pub is_finished: bool,
    /// Whether it arrived dated over a day ahead. It is hidden until then.
    pub is_early: bool,
    pub is_hidden: bool,
    pub series_id: Option<Uuid>,
    pub file: FileId,
}

impl GameRow {
    pub const COLUMNS: &str = "g.number, g.id, g.at, g.seats, g.sat, g.finished_at IS NOT NULL, \
        g.is_early, g.is_hidden, g.series_id, g.file";

    /// A row that is not stored yet, with its original players in their seats.
    pub fn new(record: &Record, sat: Vec<Option<Id>>) -> Self {
        let seats = sat.iter().zip(record.scores());
        Self {
            number: 0,
            id: record.id,
            at: record.time().instant(),
            seats: seats.map(|(&player, score)| StoredSeat::new(player, score)).collect(),
            sat,
            is_finished: record.is_finished(),
            is_early: false,
            is_hidden: false,
            series_id: record.in_series.map(SeriesStep::id),
            file: FileId::NONE,
        }
    }

    /// From a row that starts with [`GameRow::COLUMNS`].
    pub fn read(row: &Row<'_>) -> Result<Self> {
        let seats = StoredSeat::read(row, 3)?;
        Ok(Self {
            number: row.get(0)?,
            id: Uuid::from_bytes(row.get(1)?),
            at: row.get(2)?,
            sat: Self::read_sat(row, 4, &seats)?,
            seats,
            is_finished: row.get(5)?,
            is_early: row.get(6)?,
            is_hidden: row.get(7)?,
            series_id: row.get::<_, Option<_>>(8)?.map(Uuid::from_bytes),
            file: row.get(9)?,
        })
    }

    /// The original players, from the column `sat`. That is NULL if `seats` still has them.
    pub fn read_sat(row: &Row<'_>, column: usize, seats: &[StoredSeat]) -> Result<Vec<Option<Id>>> {
        let Some(json) = row.get_ref(column)?.as_str_or_null()? else {
            return Ok(seats.iter().map(StoredSeat::player).collect());
        };
        let sat = serde_json::from_str::<Vec<_>>(json).ok().filter(|sat| sat.len() == seats.len());
        Ok(sat.ok_or_else(|| damaged("a game's players do not fit its seats"))?)
    }

    pub fn load(db: &Database, number: i64) -> Result<Option<Self>> {
        Self::find(db, "number", number)
    }

    pub fn with_id(db: &Database, id: Uuid) -> Result<Option<Self>> {
        Self::find(db, "id", id.as_bytes())
    }

    /// The games that are hidden, or in which a change has given a seat to someone else.
    pub fn moved(db: &Database) -> Result<Vec<Self>> {
        db.rows(
            &format!("SELECT {} FROM games g WHERE sat IS NOT NULL", Self::COLUMNS),
            [],
            Self::read,
        )
    }

    fn find(db: &Database, column: &str, value: impl ToSql) -> Result<Option<Self>> {
        let sql = format!("SELECT {} FROM games g WHERE {column} = ?", Self::COLUMNS);
        db.optional_row(&sql, [value], Self::read)
    }

    pub fn key(&self) -> GameKey<'_> {
        GameKey { id: self.id, at: self.at, players: &self.sat }
    }

    pub fn players(&self) -> impl Iterator<Item = Id> {
        self.seats.iter().filter_map(StoredSeat::player)
    }

    /// Gives the seats to these players.
    pub fn seat(&mut self, players: &[Option<Id>], is_removed: bool) {
        for (seat, &player) in self.seats.iter_mut().zip(players) {
            *seat = StoredSeat::new(player, seat.score());
        }
        self.is_hidden = is_removed || self.is_early;
    }

    pub fn insert(
        &mut self,
        db: &Database,
        record: &Record,
        setup: i64,
        origin: &Origin,
    ) -> Result<()> {
        let sql = "INSERT INTO games (number, id, at, setup, seats, finished_at, started_at, word,
                       moves, clue, series_id, series_step, match_lives, match_seat_lives, series,
                       is_hidden, solo, sat, counter, is_original, is_early, file)
                   VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            self.number,
            self.id.as_bytes(),
            self.at,
            setup,
            serde_json::to_string(&self.seats)?,
            record.finished_at.as_ref().map(Timestamp::as_str),
            record.started_at.as_str(),
            record.word,
            record.moves,
            record.clue,
            record.in_series.map(|step| step.id().into_bytes()),
            record.in_series.map(SeriesStep::number),
            record.in_match().map(|place| place.lives),
            record.in_match().and_then(|place| place.seat_lives).map(|lives| lives.to_string()),
            record.series_field().as_ref().map(serde_json::to_string).transpose()?,
            self.is_hidden,
            self.solo(),
            self.sat_column()?,
            origin.counter,
            origin.is_original,
            self.is_early,
            self.file,
        ];
        self.number = db.insert(sql, values)?;
        self.link(db)
    }

    /// Stores what has changed since `before`.
    pub fn update(&self, db: &Database, before: &Self) -> Result<()> {
        before.unlink(db)?;
        let sql = "UPDATE games SET (at, seats, is_hidden, solo, sat, is_early, file) = (?, ?, ?, ?, ?, ?, ?)
                   WHERE number = ?";
        let (seats, sat) = (serde_json::to_string(&self.seats)?, self.sat_column()?);
        let values = params![
            self.at,
            seats,
            self.is_hidden,
            self.solo(),
            sat,
            self.is_early,
            self.file,
            self.number
        ];
        db.execute(sql, values)?;
        self.link(db)
    }

    pub fn delete(&self, db: &Database) -> Result<()> {
        self.unlink(db)?;
        db.execute("DELETE FROM games WHERE number = ?", [self.number])
    }

    fn solo(&self) -> Option<Id> {
        solo_player(&self.seats, self.is_finished && !self.is_hidden)
    }

    fn sat_column(&self) -> Result<Option<String>> {
        let has_moved = self.is_hidden
            || self.seats.iter().map(StoredSeat::player).ne(self.sat.iter().copied());
        Ok(has_moved.then(|| serde_json::to_string(&self.sat)).transpose()?)
    }

    fn link(&self, db: &Database) -> Result<()> {
        self.reindex(db, "INSERT OR IGNORE INTO player_games (player, at, number) VALUES (?, ?, ?)")
    }

    fn unlink(&self, db: &Database) -> Result<()> {
        self.reindex(db, "DELETE FROM player_games WHERE (player, at, number) = (?, ?, ?)")
    }

    fn reindex(&self, db: &Database, for_each_player: &str) -> Result<()> {
        if self.is_hidden {
            return Ok(());
        }
        let mut statement = db.connection.prepare_cached(for_each_player)?;
        for player in self.players() {
            statement.execute((player, self.at, self.number))?;
        }
        if !self.is_finished {
            return Ok(());
        }
        // A game can change who won its series, and that win may be counted at an earlier game. So
        // recount from the series' start.
        let first_game = match self.series_id {
            Some(id) => {
                db.value("SELECT min(at) FROM games WHERE series_id = ?", [id.as_bytes()])?
            }
            None => None,
        };
        standings::drop_from(db, first_game.unwrap_or(self.at).min(self.at))
    }
}

/// The player of a finished game that was played alone.
pub fn solo_player(seats: &[StoredSeat], is_finished: bool) -> Option<Id> {
    match seats {
        [seat] if is_finished => seat.player(),
        _ => None,
    }
}

/// Builds the indexes by player afresh.
pub fn index_all(db: &Database) -> Result<()> {
    Ok(db.connection.execute_batch(
        "DELETE FROM player_games;
         INSERT OR IGNORE INTO player_games (player, at, number)
         SELECT seat.value ->> 0 AS player, at, number FROM games, json_each(seats) seat
         WHERE player IS NOT NULL AND NOT is_hidden ORDER BY 1, 2, 3;
         UPDATE games SET solo = wanted.player FROM (
             SELECT number, iif(json_array_length(seats) = 1 AND finished_at IS NOT NULL AND NOT is_hidden,
                                seats ->> '$[0][0]', NULL) AS player FROM games) wanted
         WHERE wanted.number = games.number AND solo IS NOT wanted.player",
    )?)
}

/// The id of a setup, which is stored if it is new.
pub fn setup_id(db: &Database, setup: &Setup) -> Result<i64> {
    let rules = setup.rules_json().get();
    let list = setup.list_id.map(|id| names::now(db, id)).transpose()?.flatten();
    let label = list.map_or_else(|| setup.source.to_string(), |list| list.name);
    let Setup { digest, is_seeded, is_clued, list_id, .. } = setup;
    let values = (setup.game().name, &label, rules, digest, is_seeded, is_clued, list_id);
    let find = "SELECT id FROM setups WHERE (game, list, rules) = (?, ?, ?)
                AND list_digest IS ? AND is_seeded = ? AND is_clued = ? AND list_id IS ?";
    let add = "INSERT INTO setups (game, list, rules, list_digest, is_seeded, is_clued, list_id)
               VALUES (?, ?, ?, ?, ?, ?, ?)";
    db.optional_value(find, values)?.map_or_else(|| db.insert(add, values), Ok)
}
