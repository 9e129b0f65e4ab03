//! Series, which are stored only as their games.

use anyhow::{Result, ensure};
use uuid::Uuid;

use super::parties;
use super::row_reader::{RECORD_COLUMNS, RowReader};
use crate::games::Game;
use crate::name::PlayerName;
use crate::record::{Record, SeriesScore, SeriesStep, StoredGame};
use crate::store::{Database, Filter, Status, Store};

impl Store {
    /// Takes a series off the paused ones. Its games stay.
    pub fn give_up_series(&self, id: Uuid) -> Result<()> {
        self.write(|db| db.execute("DELETE FROM open_series WHERE id = ?", [id.as_bytes()]))
    }
}

impl Database {
    /// A series' games in order. Of a step that two machines both played, the earlier counts.
    pub fn series_games(&self, id: Uuid) -> Result<Vec<StoredGame>> {
        let sql = format!(
            "SELECT {RECORD_COLUMNS} FROM games g WHERE series_id = ? AND NOT is_hidden ORDER BY series_step, at, id"
        );
        let mut reader = RowReader::new(self);
        let games: Vec<_> = self.rows(&sql, [id.as_bytes()], |row| reader.record(row))?;
        let mut games: Vec<StoredGame> = games.into_iter().flatten().collect();
        games.dedup_by_key(|game| game.record.in_series.map(SeriesStep::number));
        Ok(games)
    }

    /// The final score of the series that this game ended, if it ended one.
    pub fn series_ended_by(
        &self,
        number: i64,
        step: Option<SeriesStep>,
        seats: usize,
    ) -> Result<Option<SeriesScore>> {
        let Some(step) = step.filter(|step| step.may_be_last(seats)) else { return Ok(None) };
        let games = self.series_games(step.id())?;
        let games = games.get(..step.number().into()).unwrap_or_default();
        if games.last().is_none_or(|last| last.number != number) {
            return Ok(None);
        }
        Ok(SeriesScore::after(games.iter().map(|game| &game.record)).filter(SeriesScore::is_over))
    }

    /// The game by which a player's paused run goes on.
    pub fn paused_run(&self, game: &Game, player: &PlayerName) -> Result<Option<StoredGame>> {
        let begun =
            self.newest(&Filter::of_sitting(player), Status::Unfinished, usize::from(u8::MAX))?;
        let is_wanted = |StoredGame { record, .. }: &StoredGame| {
            record.in_run().is_some()
                && record.setup.game().name == game.name
                && record.seat_of(player).is_some()
        };
        Ok(begun.into_iter().chain(self.paused_series()?).find(is_wanted))
    }

    /// The last game of each series that was paused here between two games.
    pub fn paused_series(&self) -> Result<Vec<StoredGame>> {
        let mut paused = Vec::new();
        for id in self.column("SELECT id FROM open_series", [])? {
            let mut games = self.series_games(Uuid::from_bytes(id))?;
            let can_go_on = match SeriesScore::after(games.iter().map(|game| &game.record)) {
                None => false,
                Some(score) if score.is_over() => false,
                Some(SeriesScore::Match(score)) => {
                    score.state.seats.iter().all(|&player| score.players[player].name.is_some())
                }
                Some(SeriesScore::Run(score)) => score.player.name.is_some(),
                Some(SeriesScore::Party(_)) => self.plan_to_resume(&games)?.is_some(),
            };
            if can_go_on {
                paused.extend(games.pop());
            }
        }
        Ok(paused)
    }
}

/// Notes whether the series of a game that was played here is still open.
pub fn note_played(db: &Database, record: &Record, number: i64) -> Result<()> {
    let Some(step) = record.in_series else { return Ok(()) };
    if record.in_party().is_some() {
        parties::drop_known_names(db)?;
    }
    let is_over = record.is_finished()
        && db.series_ended_by(number, Some(step), record.seats.len())?.is_some();
    let sql = if is_over {
        "DELETE FROM open_series WHERE id = ?"
    } else {
        "INSERT OR IGNORE INTO open_series (id) VALUES (?)"
    };
    db.execute(sql, [step.id().as_bytes()])
}

/// Whether this step, or a later one of its series, is stored besides this game.
pub fn has_later_step(db: &Database, record: &Record) -> Result<bool> {
    let Some(step) = record.in_series else { return Ok(false) };
    let sql = "SELECT 1 FROM games WHERE series_id = ? AND series_step >= ? AND id <> ? AND NOT is_hidden";
    db.exists(sql, (step.id().as_bytes(), step.number(), record.id.as_bytes()))
}

/// Refuses a new game whose step another terminal has played.
pub fn ensure_is_next(db: &Database, record: &Record) -> Result<()> {
    let Some(step) = record.in_series else { return Ok(()) };
    ensure!(
        !has_later_step(db, record)?,
        "this {} has been played on in another terminal",
        step.noun()
    );
    Ok(())
}
