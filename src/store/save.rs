//! Saving a game as it is played, a move at a time.

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, params};

use super::fault::Unusable;
use super::rows::{Placing, setup_id};
use super::seat::StoredSeat;
use super::totals::{self, Totals};
use super::{Filter, Snapshot, Store, players};
use crate::lexicon::Lexicon;
use crate::ranking::Standing;
use crate::record::{Record, Timestamp};

/// What a finished game did to one seat's figures.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// `None` when the game did not come last, so that there is no simple before and after.
    pub before: Option<Standing>,
    pub after: Standing,
}

/// A move that is safely on disk.
pub(crate) struct Saved {
    pub number: i64,
    /// For each seat, if the move ended the game and went straight into the standings.
    progress: Option<Vec<Progress>>,
}

impl Store {
    /// Saves a game at its first move, with its list unless that is built in.
    pub fn save_new(&self, record: &Record, words: Option<&Lexicon>) -> Result<Saved> {
        // A file that equals a built-in list is stored too, since a later release may change that.
        let own_list = words.filter(|_| Lexicon::labelled(&record.setup.list).is_none());
        let saved = self.write(|db| {
            if let Some(words) = own_list
                && !db
                    .prepare("SELECT 1 FROM word_lists WHERE digest = ?")?
                    .exists([words.digest()])?
            {
                db.execute(
                    "INSERT INTO word_lists (digest, words) VALUES (?, ?)",
                    [words.digest(), words.text()],
                )?;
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
            let placing = Placing::insert(db, record, setup_id(db, &record.setup)?, seats)?;
            refuse_second_daily(db, record, &placing)?;
            conclude(db, record, &placing)
        })?;
        self.last_saved.set(Some(record.id));
        Ok(saved)
    }

    /// Saves a later move, unless another terminal has moved since `moves_before`.
    pub fn save_move(&self, number: i64, moves_before: &str, record: &Record) -> Result<Saved> {
        self.write(|db| {
            let placing = Placing::load(db, number)?.filter(|placing| placing.id == record.id);
            let Some(mut placing) = placing else {
                ensure!(Snapshot { db }.has_seen(record.id)?, Unusable::replaced());
                bail!("game {number} was removed in another terminal");
            };
            let finished_at = record.finished_at.as_ref().map(Timestamp::as_str);
            let changed = db
                .prepare_cached(
                    "UPDATE games SET moves = ?, word = ?, finished_at = ?, clue = ?
                     WHERE number = ? AND moves = ? AND finished_at IS NULL",
                )?
                .execute(params![record.moves, record.word, finished_at, record.clue, number, moves_before])?;
            if changed == 0 {
                bail!(
                    "game {number} has been played on in another terminal; `wordplay show {number}` \
                     shows how it stands"
                );
            }
            // The stored players are kept, since one may have been merged or removed meanwhile.
            placing.change(db, |placing| {
                placing.at = record.time().instant();
                for (stored, seat) in placing.seats.iter_mut().zip(&record.seats) {
                    *stored = StoredSeat::new(stored.player(), seat.score);
                }
            })?;
            conclude(db, record, &placing)
        })
    }

    /// What a game's last move did to each seat. This may recount, so the screen comes first.
    pub fn progress(&self, saved: Saved, game: &str) -> Result<Vec<Progress>> {
        if let Some(progress) = saved.progress {
            return Ok(progress);
        }
        self.catch_up()?;
        self.read(|snapshot| {
            let totals = Totals::of(snapshot.db, &Filter::default())?;
            let seats = Placing::load(snapshot.db, saved.number)?.map(|placing| placing.seats);
            let progress = |seat: StoredSeat| {
                let after = seat.player().map(|player| totals.standing(game, player));
                Progress { before: None, after: after.unwrap_or_default() }
            };
            Ok(seats.into_iter().flatten().map(progress).collect())
        })
    }
}

/// Two terminals may both have shown the word of the day before either had a move to save.
fn refuse_second_daily(db: &Connection, record: &Record, placing: &Placing) -> Result<()> {
    if let (Some(date), Some(player)) = (record.setup.daily_date(), &record.seats[0].name) {
        let tries = Snapshot { db }.dailies(player, date)?;
        if tries.iter().any(|other| other.number != placing.number) {
            bail!("{player} has begun this day's word in another terminal");
        }
    }
    Ok(())
}

fn conclude(db: &Connection, record: &Record, placing: &Placing) -> Result<Saved> {
    let (number, game) = (placing.number, record.setup.game.as_str());
    db.prepare_cached(
        "INSERT INTO last_played (game, number) VALUES (?1, ?2)
         ON CONFLICT DO UPDATE SET number = ?2 WHERE number <> ?2",
    )?
    .execute(params![game, number])?;
    if !record.is_finished() || !totals::admit(db, placing)? {
        return Ok(Saved { number, progress: None });
    }
    let mut totals = Totals::default();
    totals.add_latest(db, &record.setup, placing)?;
    let progress = placing.seats.iter().map(|seat| {
        let before = seat.player().map(|player| totals::stored_standing(db, game, player));
        let after = seat.player().map(|player| totals.standing(game, player));
        Ok(Progress { before: before.transpose()?, after: after.unwrap_or_default() })
    });
    let progress = Some(progress.collect::<Result<_>>()?);
    totals.save(db)?;
    Ok(Saved { number, progress })
}
