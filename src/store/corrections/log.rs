//! The log of mends, and bringing the games in line with it. A mend that is made here and one that
//! arrives from elsewhere take the same way.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};
use rusqlite::Row;

use super::errors::damaged;
use super::players::{self, PlayerId};
use super::rows::GameRow;
use super::{Database, lists, standings, word_results};
use crate::mends::{Mend, Mends, Origins, PlayerMends};
use crate::name::PlayerName;
use crate::text::phrase::Occurrences;
use crate::time::Timestamp;

/// A mend as it is stored: its instant and its JSON.
pub(super) type StoredMend = (i64, String);

pub(super) fn entries(db: &Database) -> Result<BTreeSet<StoredMend>> {
    db.rows("SELECT at, mend FROM mends", [], |row| Ok(row.try_into()?))
}

/// Leaves out a newer release's.
pub(super) fn parsed(entries: &BTreeSet<StoredMend>) -> Vec<(i64, Mend)> {
    entries.iter().filter_map(|(at, json)| Some((*at, serde_json::from_str(json).ok()?))).collect()
}

pub(super) fn load(db: &Database) -> Result<Mends> {
    Ok(Mends::new(&parsed(&entries(db)?)))
}

/// The time, or if another machine's clock is ahead, just after all that has come from it.
pub(super) fn next_instant(db: &Database) -> Result<i64> {
    let sql = "SELECT max(coalesce((SELECT max(at) FROM mends), 0), coalesce((SELECT max(saved_at) FROM lists), 0))";
    let latest: i64 = db.value(sql, [])?;
    Ok(Timestamp::now()?.instant().max(latest.saturating_add(1)))
}

/// Makes mends here, in this order.
pub(super) fn make(db: &Database, mends: impl IntoIterator<Item = Mend>) -> Result<()> {
    let first = next_instant(db)?;
    let entry = |(mend, later)| Ok((first.saturating_add(later), serde_json::to_string(&mend)?));
    add(db, &mends.into_iter().zip(0..).map(entry).collect::<Result<_>>()?).map(drop)
}

/// Logs new mends and applies them. Returns the games in which a seat had to keep its old name.
pub(super) fn add(db: &Database, new: &BTreeSet<StoredMend>) -> Result<Occurrences> {
    let before = load(db)?.players;
    for (at, json) in new {
        db.execute("INSERT OR IGNORE INTO mends (at, mend) VALUES (?, ?)", (at, json))?;
    }
    let (log, new) = (parsed(&entries(db)?), parsed(new));
    let after = Mends::new(&log);
    if new.iter().any(|(_, mend)| mend.names().is_empty()) {
        lists::apply(db, &after.lists)?;
    }
    let (mut touched, mut games) = (Vec::new(), BTreeSet::new());
    for name in related_names(&log, &new) {
        let Some(player) = players::find_exactly(db, name)? else { continue };
        games.extend(
            db.column::<i64>("SELECT number FROM player_games WHERE player = ?", [player])?,
        );
        touched.push((player, name));
    }
    for (_, mend) in &new {
        if let Mend::Reassign { game, .. } = mend {
            games.extend(GameRow::with_id(db, *game)?.map(|game| game.number));
        }
    }
    // The names are about to change hands, so each game notes whose they were.
    for &number in &games {
        origins_of(db, &before, number, true)?;
    }
    for (player, name) in touched {
        // Renaming the player's row leaves all their games and figures right.
        let holder = before.holder(name);
        let now = after.players.now(&holder);
        if *now != holder && players::find_exactly(db, &now.0)?.is_none_or(|other| other == player)
        {
            players::set_name(db, player, &now.0)?;
        }
    }
    let mut changes = Changes::default();
    for number in games {
        if let Some(game) = GameRow::load(db, number)? {
            changes.reseat(db, &after.players, game, origins_of(db, &before, number, false)?)?;
        }
    }
    changes.finish(db)
}

/// The names whose games new mends may move: their own, and all that the log ties to those.
fn related_names<'a>(log: &'a [(i64, Mend)], new: &'a [(i64, Mend)]) -> HashSet<&'a PlayerName> {
    let of_players = |log: &'a [(i64, Mend)]| {
        log.iter()
            .filter(|(_, mend)| !matches!(mend, Mend::Reassign { .. }))
            .map(|(_, mend)| mend.names())
    };
    let mut related: HashSet<_> = of_players(new).flatten().collect();
    loop {
        let tied = of_players(log).filter(|names| names.iter().any(|name| related.contains(name)));
        let more: Vec<_> = tied.flatten().filter(|name| !related.contains(name)).collect();
        if more.is_empty() {
            return related;
        }
        related.extend(more);
    }
}

/// A game's origins, which with `must_store` are noted if they are not yet.
fn origins_of(
    db: &Database,
    mends: &PlayerMends,
    number: i64,
    must_store: bool,
) -> Result<Origins> {
    let sql = format!("SELECT {}, origins FROM games g WHERE number = ?", GameRow::COLUMNS);
    let (game, stored) =
        db.row(&sql, [number], |row| Ok((GameRow::read(row), stored_origins(row, 4)?)))?;
    if let Some(stored) = stored {
        return Ok(stored);
    }
    let holder = |player| Ok(mends.holder(&players::name(db, player)?));
    let holders = game?.seats.into_iter().map(|seat| seat.player().map(holder).transpose());
    let origins = holders.collect::<Result<_>>()?;
    if must_store {
        store_origins(db, number, &origins)?;
    }
    Ok(origins)
}

pub(super) fn stored_origins(row: &Row<'_>, column: usize) -> Result<Option<Origins>> {
    let origins = row.get_ref(column)?.as_str_or_null()?.map(serde_json::from_str).transpose();
    Ok(origins.map_err(|_| damaged("a game's first names are unreadable"))?)
}

pub(super) fn store_origins(db: &Database, number: i64, origins: &Origins) -> Result<()> {
    let sql = "UPDATE games SET origins = ?1 WHERE number = ?2 AND origins IS NOT ?1";
    db.execute(sql, (serde_json::to_string(origins)?, number))
}

/// The origins without those whom a removal has taken from their seats.
pub(super) fn without_removed<T>(origins: Origins, seats: &[Option<T>]) -> Origins {
    origins.into_iter().zip(seats).map(|(origin, seat)| origin.filter(|_| seat.is_some())).collect()
}

/// Changes to stored games, after which the derived figures must catch up.
#[derive(Default)]
pub(super) struct Changes {
    players: BTreeSet<PlayerId>,
    is_any: bool,
    unmended: Occurrences,
}

impl Changes {
    /// Gives a game the players that its origins lead to. One played alone goes with its player.
    pub fn reseat(
        &mut self,
        db: &Database,
        mends: &PlayerMends,
        mut game: GameRow,
        origins: Origins,
    ) -> Result<()> {
        ensure!(
            origins.len() == game.seats.len(),
            damaged("a game's first names do not fit its seats")
        );
        let seating = mends.seating(game.id, game.at, &origins);
        if let [None] = seating.names[..] {
            return self.remove(db, game);
        }
        store_origins(db, game.number, &without_removed(origins, &seating.names))?;
        let ids = players::of_seats(db, &seating.names, seating.is_unmended)?;
        if game.seats.iter().map(|seat| seat.0).ne(ids.iter().copied()) {
            self.note(&game);
            game.change(db, |game| {
                game.seats.iter_mut().zip(ids).for_each(|(seat, id)| seat.0 = id)
            })?;
            self.note(&game);
        }
        if seating.is_unmended {
            self.unmended.note(|| game.id.to_string());
        }
        Ok(())
    }

    pub fn remove(&mut self, db: &Database, game: GameRow) -> Result<()> {
        self.note(&game);
        game.remove(db)
    }

    /// Notes a game that is about to change, or just has.
    pub fn note(&mut self, game: &GameRow) {
        self.is_any = true;
        // Only a game played alone has a result at a word.
        self.players.extend(game.players().filter(|_| game.seats.len() == 1));
    }

    pub fn finish(self, db: &Database) -> Result<Occurrences> {
        for player in self.players {
            word_results::rebuild(db, Some(player), || ())?;
        }
        if self.is_any {
            players::forget_those_without_games(db)?;
            standings::mark_behind(db)?;
        }
        Ok(self.unmended)
    }
}
