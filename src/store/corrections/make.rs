//! Mending the past: renaming, merging and removing players, and amending single games.

use anyhow::{Context, Result, bail, ensure};

use super::errors::explain;
use super::mends::{self, Changes};
use super::rows::GameRow;
use super::{Access, Database, Store, players};
use crate::mends::{Mend, PlayerMends};
use crate::name::PlayerName;
use crate::record::{GameRef, StoredGame};
use crate::text::phrase::listed;

impl Store {
    pub fn rename(&self, old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.mend(|db, known| {
            let player = players::require(db, old)?;
            ensure!(
                players::find(db, new)?.is_none_or(|other| other == player),
                "there is already a player {new}; to join the two, use `wordplay players merge`"
            );
            let from = known.holder(&players::name(db, player)?);
            Ok(vec![Mend::Rename { to: known.holder_after(&from, new), from }])
        })
    }

    pub fn merge(&self, from: &PlayerName, into: &PlayerName) -> Result<()> {
        self.mend(|db, known| {
            db.games_to_merge(from, into)?;
            let (from, into) = (db.known(from)?, db.known(into)?);
            Ok(vec![Mend::Merge { from: known.holder(&from), to: known.holder(&into) }])
        })
    }

    /// Deletes the games that the player played alone, and leaves their other seats anonymous.
    pub fn remove_player(&self, name: &PlayerName) -> Result<()> {
        self.mend(|db, known| {
            let player = players::require(db, name)?;
            // A wrong clock may have dated a game ahead.
            let sql = "SELECT max(coalesce(max(at), 0), ?) FROM player_games WHERE player = ?";
            let until = db.value(sql, [mends::next_instant(db)?, player])?;
            Ok(vec![Mend::Remove { person: known.holder(&players::name(db, player)?), until }])
        })?;
        self.erase_deleted_text()
    }

    /// Gives one player's seat in each game to another, who may be new: in all of them, or in none.
    pub fn reassign(&self, games: &[StoredGame], old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.mend(|db, known| {
            let [old, new] = [old, new].map(|name| db.known(name).unwrap_or_else(|_| name.clone()));
            let mend = |game: &StoredGame| {
                let StoredGame { number, record } = db.game(GameRef::Number(game.number))?;
                let seat = record.seat_of(&old).with_context(|| {
                    let names = listed(record.names());
                    format!("{old} did not play game {number}, which has {names}")
                })?;
                ensure!(
                    record.seat_of(&new).is_none(),
                    "{new} already has a seat in game {number}"
                );
                Ok(Mend::Reassign {
                    game: record.id,
                    seat,
                    from: known.holder(&old),
                    to: known.holder(&new),
                })
            };
            games.iter().map(mend).collect()
        })
    }

    pub fn remove_games(&self, games: &[StoredGame]) -> Result<()> {
        self.write(|db| {
            let mut changes = Changes::default();
            for game in games {
                GameRow::load(db, game.number)?.map_or(Ok(()), |game| changes.remove(db, game))?;
            }
            changes.finish(db)
        })?;
        self.update_standings()?;
        self.erase_deleted_text()
    }

    /// Rewrites the file. Deleting a row overwrites it, but not the stale copies that earlier
    /// changes have left in the file's free space and in its log.
    pub(super) fn erase_deleted_text(&self) -> Result<()> {
        if let (Access::Write(..), Some(db)) = (&self.access, &*self.open.borrow()) {
            let rewritten = db.connection.execute_batch("VACUUM");
            let cause = rewritten.map_err(|error| explain(error.into(), &self.path));
            cause.context("the removal is made, but its text is not yet erased from the file")?;
        }
        Ok(())
    }

    fn mend(
        &self,
        decide: impl FnOnce(&Database, &PlayerMends) -> Result<Vec<Mend>>,
    ) -> Result<()> {
        self.write(|db| {
            mends::make(db, decide(db, &mends::load(db)?.players)?)?;
            players::forget_those_without_games(db)
        })?;
        self.update_standings()
    }
}

impl Database {
    /// How many games a merge would move. Fails if the two cannot be merged.
    pub fn games_to_merge(&self, from: &PlayerName, into: &PlayerName) -> Result<i64> {
        let (leaving, staying) = (players::require(self, from)?, players::require(self, into)?);
        ensure!(leaving != staying, "{from} and {into} are one player already");
        let sql = "SELECT count(*), min(theirs.number) FROM player_games ours LEFT JOIN player_games theirs
                   ON (theirs.player, theirs.at, theirs.number) = (?2, ours.at, ours.number)
                   WHERE ours.player = ?1";
        match self.row(sql, [leaving, staying], |row| Ok(row.try_into()?))? {
            (games, None::<i64>) => Ok(games),
            (_, Some(number)) => bail!(
                "{from} and {into} met in game {number}, so they cannot be merged; if that game is \
                 wrong, mend it first with `wordplay amend {number}`"
            ),
        }
    }
}
