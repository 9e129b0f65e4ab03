//! Saving a game as it is played, a move at a time.

use anyhow::{Result, bail, ensure};

use super::matches;
use super::rows::{GameRow, setup_id};
use super::seat::StoredSeat;
use crate::lexicon::Lexicon;
use crate::ranking::Standing;
use crate::record::Record;
use crate::store::derived::standings::{self, Standings};
use crate::store::derived::word_results::{self, Arrival};
use crate::store::errors::Unusable;
use crate::store::{Database, Filter, Store, lists, players};
use crate::time::Timestamp;

/// What a finished game did to one seat's figures.
#[derive(Clone, Copy)]
pub(crate) struct StandingChange {
    /// `None` when the game did not come last, so that there is no simple before and after.
    pub before: Option<Standing>,
    pub after: Standing,
}

/// A move that is safely on disk.
pub(crate) struct Saved {
    pub number: i64,
    /// For each seat, if the move ended the game and went straight into the standings.
    changes: Option<Vec<StandingChange>>,
}

impl Saved {
    /// A game that was stored before this run.
    pub fn earlier(number: i64) -> Self {
        Self { number, changes: None }
    }
}

impl Store {
    /// Saves a game at its first move, with its list unless that is built in.
    pub fn save_new(&self, record: &Record, words: Option<&Lexicon>) -> Result<Saved> {
        // A file that equals a built-in list is stored too, since a later release may change that.
        let own_list = if record.setup.source.built_in_words().is_none() { words } else { None };
        let saved = self.write(|db| {
            if let Some(words) = own_list {
                lists::save_words(db, words)?;
            }
            let seats = StoredSeat::of(record, |name| {
                let player = self.follow(db, name)?;
                self.followed.borrow_mut().insert(name.clone());
                player.map_or_else(|| players::add(db, name, false), Ok)
            })?;
            ensure!(
                !StoredSeat::has_twice(&seats),
                "two of the players were merged in another terminal"
            );
            let game_row = GameRow::insert(db, record, setup_id(db, &record.setup)?, seats)?;
            refuse_second_daily(db, record, &game_row)?;
            ensure!(
                !matches::has_later_round(db, record)?,
                "this match has been played on in another terminal"
            );
            record_result(db, record, &game_row)
        })?;
        self.last_saved.set(Some(record.id));
        Ok(saved)
    }

    /// Saves a later move or a take-back, unless another terminal has moved since `before`.
    /// Returns `None` if that leaves the game with no move, and so with no trace.
    pub fn save_change(
        &self,
        number: i64,
        before: &Record,
        record: &Record,
    ) -> Result<Option<Saved>> {
        let saved = self.write(|db| {
            let game_row = GameRow::load(db, number)?.filter(|game_row| game_row.id == record.id);
            let Some(mut game_row) = game_row else {
                ensure!(db.has_seen(record.id)?, Unusable::replaced());
                bail!("game {number} was removed in another terminal");
            };
            let Record { moves, word, clue, .. } = record;
            let finished_at = record.finished_at.as_ref().map(Timestamp::as_str);
            let sql = "UPDATE games SET moves = ?, word = ?, finished_at = ?, clue = ?
                       WHERE number = ? AND moves = ?";
            let is_saved = db.update(sql, (moves, word, finished_at, clue, number, &before.moves))?;
            if !is_saved || matches::has_later_round(db, record)? {
                bail!(
                    "game {number} has been played on in another terminal; `wordplay show {number}` \
                     shows how it stands"
                );
            }
            if before.is_finished() {
                standings::mark_behind(db)?;
            }
            if moves.is_empty() {
                game_row.delete(db)?;
                return players::forget_those_without_games(db).map(|()| None);
            }
            // The stored players are kept, since one may have been merged or removed meanwhile.
            game_row.change(db, |game_row| {
                game_row.at = record.time().instant();
                for (stored, seat) in game_row.seats.iter_mut().zip(&record.seats) {
                    *stored = StoredSeat::new(stored.player(), seat.score);
                }
            })?;
            record_result(db, record, &game_row).map(Some)
        })?;
        self.last_saved.set(saved.as_ref().map(|_| record.id));
        if before.is_finished() {
            self.update_standings()?;
        }
        Ok(saved)
    }

    /// What a game's last move did to each seat. This may recount, so the screen comes first.
    pub fn standing_changes(&self, saved: &Saved, game: &str) -> Result<Vec<StandingChange>> {
        if let Some(changes) = &saved.changes {
            return Ok(changes.clone());
        }
        self.update_standings()?;
        self.read(|db| {
            let standings = Standings::of(db, &Filter::default())?;
            let seats = GameRow::load(db, saved.number)?.map(|game_row| game_row.seats);
            let changes = |seat: StoredSeat| {
                let after = seat.player().map(|player| standings.standing(game, player));
                StandingChange { before: None, after: after.unwrap_or_default() }
            };
            Ok(seats.into_iter().flatten().map(changes).collect())
        })
    }
}

/// Two terminals may both have shown the word of the day before either had a move to save.
fn refuse_second_daily(db: &Database, record: &Record, game_row: &GameRow) -> Result<()> {
    if let (Some(date), Some(player)) = (record.setup.daily_date(), &record.seats[0].name) {
        let tries = db.dailies(player, date)?;
        if tries.iter().any(|other| other.number != game_row.number) {
            bail!("{player} has begun this day's word in another terminal");
        }
    }
    Ok(())
}

fn record_result(db: &Database, record: &Record, game_row: &GameRow) -> Result<Saved> {
    let (number, game) = (game_row.number, record.setup.game().name);
    let sql = "INSERT INTO last_played (game, number) VALUES (?1, ?2)
               ON CONFLICT DO UPDATE SET number = ?2 WHERE number <> ?2";
    db.execute(sql, (game, number))?;
    let is_decided = record.is_finished() && db.match_winner(number, record.in_match)?.is_some();
    matches::note_played(db, record, is_decided)?;
    if !record.is_finished() {
        return Ok(Saved { number, changes: None });
    }
    let opponents = word_results::add(db, record, game_row, Arrival::Anywhere)?;
    if !standings::can_append(db, game_row)? {
        return Ok(Saved { number, changes: None });
    }
    let mut standings = Standings::default();
    standings.add_latest(db, record, opponents, game_row)?;
    let changes = game_row.seats.iter().map(|seat| {
        let before = seat.player().map(|player| standings::stored_standing(db, game, player));
        let after = seat.player().map(|player| standings.standing(game, player));
        Ok(StandingChange { before: before.transpose()?, after: after.unwrap_or_default() })
    });
    let changes = Some(changes.collect::<Result<_>>()?);
    standings.save(db)?;
    Ok(Saved { number, changes })
}
