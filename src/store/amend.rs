//! Mending the past: renaming, merging and removing players, and amending single games.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, params};

use super::players::{self, PlayerId};
use super::rows::GameRow;
use super::{Snapshot, Store, standings, word_results};
use crate::name::PlayerName;
use crate::record::{GameRef, StoredGame};
use crate::text::phrase::listed;

impl Store {
    pub fn rename(&self, old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.write(|db| {
            let player = players::require(db, old)?;
            ensure!(
                players::find(db, new)?.is_none_or(|other| other == player),
                "there is already a player {new}; to join the two, use `wordplay players merge`"
            );
            keep_as_alias(db, player, player)?;
            db.execute("DELETE FROM aliases WHERE key = ?", [new.key()])?;
            db.execute(
                "UPDATE players SET name = ?, key = ?, look = ?, is_stand_in = FALSE WHERE id = ?",
                params![new.as_str(), new.key(), new.lookalike_key(), player],
            )?;
            Ok(())
        })
    }

    pub fn merge(&self, from: &PlayerName, into: &PlayerName) -> Result<()> {
        self.amend(|db| {
            Snapshot { db }.games_to_merge(from, into)?;
            let (leaving, staying) = (players::require(db, from)?, players::require(db, into)?);
            for_each_game(db, leaving, |mut game| reseat(db, &mut game, leaving, Some(staying)))?;
            rebuild_results(db, [leaving, staying])?;
            db.execute("UPDATE aliases SET player = ? WHERE player = ?", [staying, leaving])?;
            keep_as_alias(db, leaving, staying)?;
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
            rebuild_results(db, [player])?;
            db.execute("DELETE FROM aliases WHERE player = ?", [player])?;
            db.execute("DELETE FROM players WHERE id = ?", [player])?;
            Ok(())
        })
    }

    /// Gives one player's seat in each game to another, who may be new: in all of them, or in none.
    pub fn reassign(&self, games: &[StoredGame], old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.amend(|db| {
            let snapshot = Snapshot { db };
            let [old, new] =
                [old, new].map(|name| snapshot.known(name).unwrap_or_else(|_| name.clone()));
            for game in games {
                let StoredGame { number, record } = snapshot.game(GameRef::Number(game.number))?;
                ensure!(
                    record.seat_of(&old).is_some(),
                    "{old} did not play game {number}, which has {}",
                    listed(record.names())
                );
                ensure!(
                    record.seat_of(&new).is_none(),
                    "{new} already has a seat in game {number}"
                );
            }
            let (leaving, coming) = (players::require(db, &old)?, players::find_or_add(db, &new)?);
            for mut game in rows_of(db, games)? {
                reseat(db, &mut game, leaving, Some(coming))?;
            }
            rebuild_results(db, [leaving, coming])?;
            forget_players_without_games(db)
        })
    }

    pub fn remove_games(&self, games: &[StoredGame]) -> Result<()> {
        self.amend(|db| {
            let games = rows_of(db, games)?;
            let players: BTreeSet<_> = games.iter().flat_map(GameRow::players).collect();
            games.into_iter().try_for_each(|game| game.remove(db))?;
            rebuild_results(db, players)?;
            forget_players_without_games(db)
        })
    }

    fn amend(&self, change: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        self.write(|db| change(db).and_then(|()| standings::mark_behind(db)))?;
        self.update_standings()
    }
}

impl Snapshot<'_> {
    /// How many games a merge would move. Fails if the two cannot be merged.
    pub fn games_to_merge(&self, from: &PlayerName, into: &PlayerName) -> Result<i64> {
        let (leaving, staying) =
            (players::require(self.db, from)?, players::require(self.db, into)?);
        ensure!(leaving != staying, "{from} and {into} are one player already");
        let sql = "SELECT count(*), min(theirs.number) FROM player_games ours LEFT JOIN player_games theirs
                   ON (theirs.player, theirs.at, theirs.number) = (?2, ours.at, ours.number)
                   WHERE ours.player = ?1";
        match self.db.query_row(sql, [leaving, staying], |row| row.try_into())? {
            (games, None::<i64>) => Ok(games),
            (_, Some(number)) => bail!(
                "{from} and {into} met in game {number}, so they cannot be merged; if that game is \
                 wrong, mend it first with `wordplay amend {number}`"
            ),
        }
    }
}

fn rows_of(db: &Connection, games: &[StoredGame]) -> Result<Vec<GameRow>> {
    games.iter().filter_map(|game| GameRow::load(db, game.number).transpose()).collect()
}

fn rebuild_results(db: &Connection, players: impl IntoIterator<Item = PlayerId>) -> Result<()> {
    players.into_iter().try_for_each(|player| word_results::rebuild(db, Some(player)))
}

/// Makes a player's present name lead to `heir` from now on.
fn keep_as_alias(db: &Connection, player: PlayerId, heir: PlayerId) -> Result<()> {
    let sql = "REPLACE INTO aliases (key, player) SELECT key, ? FROM players WHERE id = ?";
    db.execute(sql, [heir, player])?;
    Ok(())
}

fn for_each_game(
    db: &Connection,
    player: PlayerId,
    mut change: impl FnMut(GameRow) -> Result<()>,
) -> Result<()> {
    let mut statement = db.prepare("SELECT number FROM player_games WHERE player = ?")?;
    let numbers: Vec<i64> =
        statement.query_map([player], |row| row.get(0))?.collect::<Result<_, _>>()?;
    numbers
        .into_iter()
        .try_for_each(|number| GameRow::load(db, number)?.map_or(Ok(()), &mut change))
}

fn reseat(
    db: &Connection,
    game: &mut GameRow,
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
pub(super) fn forget_players_without_games(db: &Connection) -> Result<()> {
    db.execute(
        "DELETE FROM players WHERE id NOT IN (SELECT player FROM aliases)
         AND NOT EXISTS (SELECT 1 FROM player_games WHERE player = players.id)",
        [],
    )?;
    Ok(())
}
