//! Mending the past: renaming, merging and removing players, and amending single games.

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, params};

use super::players::{self, PlayerId};
use super::rows::Placing;
use super::{Snapshot, Store, totals};
use crate::record::PlayerName;

impl Store {
    pub fn rename(&self, old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.write(|db| {
            let player = players::require(db, old)?;
            ensure!(
                players::find(db, new)?.is_none_or(|other| other == player),
                "there is already a player {new}; to join the two, use `wordplay players merge`"
            );
            db.execute("REPLACE INTO aliases VALUES (?, ?)", params![old.key(), player])?;
            db.execute("DELETE FROM aliases WHERE key = ?", [new.key()])?;
            db.execute(
                "UPDATE players SET name = ?, key = ? WHERE id = ?",
                params![new.as_str(), new.key(), player],
            )?;
            Ok(())
        })
    }

    pub fn merge(&self, from: &PlayerName, into: &PlayerName) -> Result<()> {
        self.amend(|db| {
            let (leaving, staying) = (players::require(db, from)?, players::require(db, into)?);
            ensure!(leaving != staying, "{from} and {into} are one player already");
            for_each_game(db, leaving, |mut game| {
                ensure!(
                    game.players().all(|player| player != staying),
                    "{from} and {into} met in game {0}, so they cannot be merged; if that game is \
                     wrong, mend it first with `wordplay amend {0}`",
                    game.number
                );
                reseat(db, &mut game, leaving, Some(staying))
            })?;
            db.execute("UPDATE aliases SET player = ? WHERE player = ?", [staying, leaving])?;
            db.execute("REPLACE INTO aliases VALUES (?, ?)", params![from.key(), staying])?;
            db.execute("DELETE FROM players WHERE id = ?", [leaving])?;
            Ok(())
        })
    }

    /// Deletes the games that the player played alone, and leaves their other seats anonymous.
    pub fn remove_player(&self, name: &PlayerName) -> Result<()> {
        self.amend(|db| {
            let player = players::require(db, name)?;
            for_each_game(db, player, |mut game| match game.seats.len() {
                1 => game.remove(db),
                _ => reseat(db, &mut game, player, None),
            })?;
            db.execute("DELETE FROM aliases WHERE player = ?", [player])?;
            db.execute("DELETE FROM players WHERE id = ?", [player])?;
            Ok(())
        })
    }

    /// Gives one player's seat in a game to another, who may be new.
    pub fn reassign(&self, number: i64, old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.amend(|db| {
            let record = Snapshot { db }.game(number)?.record;
            if record.seat_of(old).is_none() {
                bail!(
                    "{old} did not play game {number}, which has {}",
                    crate::text::phrase::listed(record.names())
                );
            }
            ensure!(record.seat_of(new).is_none(), "{new} already has a seat in game {number}");
            let (leaving, coming) = (players::require(db, old)?, players::find_or_add(db, new)?);
            if let Some(mut game) = Placing::load(db, number)? {
                reseat(db, &mut game, leaving, Some(coming))?;
            }
            forget_players_without_games(db)
        })
    }

    pub fn remove_game(&self, number: i64) -> Result<()> {
        self.amend(|db| {
            if let Some(game) = Placing::load(db, number)? {
                game.remove(db)?;
            }
            forget_players_without_games(db)
        })
    }

    fn amend(&self, change: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        self.write(|db| change(db).and_then(|()| totals::mark_behind(db)))?;
        self.catch_up()
    }
}

fn for_each_game(
    db: &Connection,
    player: PlayerId,
    mut change: impl FnMut(Placing) -> Result<()>,
) -> Result<()> {
    let mut statement = db.prepare("SELECT number FROM player_games WHERE player = ?")?;
    let numbers: Vec<i64> =
        statement.query_map([player], |row| row.get(0))?.collect::<Result<_, _>>()?;
    numbers
        .into_iter()
        .try_for_each(|number| Placing::load(db, number)?.map_or(Ok(()), &mut change))
}

fn reseat(
    db: &Connection,
    game: &mut Placing,
    leaving: PlayerId,
    coming: Option<PlayerId>,
) -> Result<()> {
    game.change(db, |game| {
        for seat in game.seats.iter_mut().filter(|seat| seat.player() == Some(leaving)) {
            seat.0 = coming;
        }
    })
}

/// A mistyped name goes with its last game. A player with former names stays, for later imports.
fn forget_players_without_games(db: &Connection) -> Result<()> {
    db.execute(
        "DELETE FROM players WHERE id NOT IN (SELECT player FROM aliases)
         AND NOT EXISTS (SELECT 1 FROM player_games WHERE player = players.id)",
        [],
    )?;
    Ok(())
}
