//! Making corrections to players, games and lists.

use anyhow::{Context, Result, bail, ensure};

use super::apply::{self, Changes};
use super::log;
use crate::corrections::{Correction, PlayerCorrections};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::record::{GameRef, StoredGame};
use crate::store::errors::explain;
use crate::store::games::rows::GameRow;
use crate::store::lists::{self, ListRow};
use crate::store::{Access, Database, Store, players};
use crate::text::phrase::listed;

impl Store {
    pub fn rename(&self, old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.correct(|db, known| {
            let player = players::require(db, old)?;
            ensure!(
                players::find(db, new)?.is_none_or(|other| other == player),
                "there is already a player {new}; to join the two, use `wordplay players merge`"
            );
            let from = known.holder(&players::name(db, player)?);
            Ok(vec![Correction::Rename { to: known.holder_after(&from, new), from }])
        })
    }

    pub fn merge(&self, from: &PlayerName, into: &PlayerName) -> Result<()> {
        self.correct(|db, known| {
            db.games_to_merge(from, into)?;
            let (from, into) = (db.known(from)?, db.known(into)?);
            Ok(vec![Correction::Merge { from: known.holder(&from), to: known.holder(&into) }])
        })
    }

    /// Deletes the games that the player played alone, and leaves their other seats anonymous.
    pub fn remove_player(&self, name: &PlayerName) -> Result<()> {
        self.correct(|db, known| Ok(vec![removal_of(db, known, name)?]))?;
        self.erase_deleted_text()
    }

    /// Gives one player's seat in each game to another, who may be new: in all of them, or in none.
    pub fn reassign(&self, games: &[StoredGame], old: &PlayerName, new: &PlayerName) -> Result<()> {
        self.correct(|db, known| {
            let (old, new) = (db.spelling_of(old)?, db.spelling_of(new)?);
            let correction = |game: &StoredGame| {
                let StoredGame { number, record } = db.game(GameRef::Number(game.number))?;
                let seat = record.seat_of(&old).with_context(|| {
                    let names = listed(record.names());
                    format!("{old} did not play game {number}, which has {names}")
                })?;
                ensure!(
                    record.seat_of(&new).is_none(),
                    "{new} already has a seat in game {number}"
                );
                Ok(Correction::Reassign {
                    game: record.id,
                    seat,
                    from: known.holder(&old),
                    to: known.holder(&new),
                })
            };
            games.iter().map(correction).collect()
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
    pub(in crate::store) fn erase_deleted_text(&self) -> Result<()> {
        if let (Access::Write(..), Some(db)) = (&self.access, &*self.open.borrow()) {
            let rewritten = db.connection.execute_batch("VACUUM");
            let cause = rewritten.map_err(|error| explain(error.into(), &self.path));
            cause.context("the removal is made, but its text is not yet erased from the file")?;
        }
        Ok(())
    }

    /// Relabels a list and its games. If both labels have a list, the one saved later stays.
    pub fn rename_list(&self, old: &Source, new: &Source) -> Result<()> {
        let (from, to) = (old.to_string(), new.to_string());
        self.write(|db| {
            let mut log = Vec::new();
            for (label, digest) in lists::versions(db)? {
                if label == from {
                    log.push(Correction::RenameList { digest, from: from.clone(), to: to.clone() });
                }
            }
            // Another machine may have older contents under the old label.
            log.push(Correction::RemoveList { label: from.clone() });
            let mut both = lists::rows(db)?;
            both.retain(|list| list.label == from || list.label == to);
            apply::make(db, log)?;
            let saved_by = both.iter().map(|list| list.saved_by).max();
            let kept = both.into_iter().max_by_key(|list| list.saved_at);
            let Some((kept, saved_by)) = kept.zip(saved_by) else { return Ok(()) };
            let saved_at = log::next_instant(db)?;
            ListRow { label: to.clone(), saved_by, saved_at, ..kept }.write(db)
        })?;
        self.update_standings()
    }

    /// The words stay, since its games resume and are reviewed with them.
    pub fn remove_list(&self, list: &Source) -> Result<()> {
        self.write(|db| apply::make(db, [Correction::RemoveList { label: list.to_string() }]))
    }

    pub(in crate::store) fn correct(
        &self,
        decide: impl FnOnce(&Database, &PlayerCorrections) -> Result<Vec<Correction>>,
    ) -> Result<()> {
        self.write(|db| apply::make(db, decide(db, &log::load(db)?.players)?))?;
        self.update_standings()
    }
}

pub fn removal_of(
    db: &Database,
    known: &PlayerCorrections,
    name: &PlayerName,
) -> Result<Correction> {
    let player = players::require(db, name)?;
    // A wrong clock may have dated a game ahead.
    let sql = "SELECT max(coalesce(max(at), 0), ?) FROM player_games WHERE player = ?";
    let until = db.value(sql, [log::next_instant(db)?, player])?;
    Ok(Correction::Remove { person: known.holder(&players::name(db, player)?), until })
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
