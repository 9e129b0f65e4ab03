//! The stored standings, which make leaderboards instant.
//!
//! A game that comes after all others is added to them in its own transaction. Any other change
//! would reorder streaks and ratings, so it only marks them as behind. Readers then recount from
//! the games, until [`Store::catch_up`] has stored a recount.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::{Connection, Row, params};

use super::decoder::Decoder;
use super::players::PlayerId;
use super::rows::Placing;
use super::seat::StoredSeat;
use super::{Filter, Order, State, Store, newer};
use crate::games::{self, Game};
use crate::ranking::{Standing, record_game};
use crate::record::{Score, Setup};

const COLUMNS: &str = "played, won, lost, incorrect, streak, best_streak, mu, sigma";

/// The figures of each game, by its name.
#[derive(Default)]
pub(super) struct Totals(pub BTreeMap<&'static str, GameTotals>);

#[derive(Default)]
pub(super) struct GameTotals {
    pub standings: BTreeMap<PlayerId, Standing>,
    pub lists: BTreeSet<String>,
}

impl GameTotals {
    fn add(&mut self, game: &dyn Game, list: &str, seats: &[StoredSeat]) {
        if !self.lists.contains(list) {
            self.lists.insert(list.to_owned());
        }
        // A removed player's seat counts as a newcomer's.
        let before = |seat: &StoredSeat| {
            let standing = seat.player().and_then(|player| self.standings.get(&player));
            (standing.copied().unwrap_or_default(), seat.score())
        };
        let mut table: Vec<(Standing, Score)> = seats.iter().map(before).collect();
        record_game(game.contest(), &mut table);
        for (seat, (standing, _)) in seats.iter().zip(table) {
            self.standings.extend(seat.player().map(|player| (player, standing)));
        }
    }
}

impl Totals {
    /// The figures of the games that match, from the stored ones if those apply.
    pub fn of(db: &Connection, filter: &Filter) -> Result<Self> {
        if Self::need_recount(db, filter)? {
            Self::recount(db, filter, |_, _, _| {})
        } else {
            Self::stored(db)
        }
    }

    pub fn need_recount(db: &Connection, filter: &Filter) -> Result<bool> {
        Ok(filter.is_a_season() || !are_current(db)?)
    }

    /// Counts the matching games from the start, showing `watch` the figures after each.
    pub fn recount(
        db: &Connection,
        filter: &Filter,
        mut watch: impl FnMut(&'static dyn Game, &[StoredSeat], &GameTotals),
    ) -> Result<Self> {
        let mut totals = Self::default();
        let mut decoder = Decoder::new(db);
        filter.select(db, "g.setup, g.seats", (State::Finished, Order::OldestFirst), |row| {
            let Some(setup) = decoder.setup(row.get(0)?)? else { return Ok(true) };
            let seats = StoredSeat::read(row, 1)?;
            let game = games::named(&setup.game)?;
            let of_game = totals.0.entry(game.name()).or_default();
            of_game.add(game, &setup.list, &seats);
            watch(game, &seats, of_game);
            Ok(true)
        })?;
        Ok(totals)
    }

    pub fn stored(db: &Connection) -> Result<Self> {
        let mut totals = Self::default();
        let mut standings =
            db.prepare(&format!("SELECT {COLUMNS}, game, player FROM standings"))?;
        let mut rows = standings.query([])?;
        while let Some(row) = rows.next()? {
            totals
                .named(&row.get::<_, String>(8)?)?
                .standings
                .insert(row.get(9)?, read_standing(row)?);
        }
        let mut lists = db.prepare("SELECT game, list FROM lists_played")?;
        let mut rows = lists.query([])?;
        while let Some(row) = rows.next()? {
            totals.named(&row.get::<_, String>(0)?)?.lists.insert(row.get(1)?);
        }
        Ok(totals)
    }

    /// Adds a game that has just been stored after all others, loading only its players' figures.
    pub fn add_latest(&mut self, db: &Connection, setup: &Setup, placing: &Placing) -> Result<()> {
        let game = games::named(&setup.game)?;
        let of_game = self.0.entry(game.name()).or_default();
        for player in placing.players() {
            if let std::collections::btree_map::Entry::Vacant(unknown) =
                of_game.standings.entry(player)
            {
                unknown.insert(stored_standing(db, game.name(), player)?);
            }
        }
        of_game.add(game, &setup.list, &placing.seats);
        Ok(())
    }

    pub fn standing(&self, game: &str, player: PlayerId) -> Standing {
        let standing = self.0.get(game).and_then(|totals| totals.standings.get(&player));
        standing.copied().unwrap_or_default()
    }

    /// Writes these figures over those of the same players.
    pub fn save(&self, db: &Connection) -> Result<()> {
        let mut standings = db.prepare_cached(&format!(
            "REPLACE INTO standings (game, player, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        ))?;
        let mut lists =
            db.prepare_cached("INSERT OR IGNORE INTO lists_played (game, list) VALUES (?, ?)")?;
        for (game, totals) in &self.0 {
            for (player, standing) in &totals.standings {
                let Standing { played, won, lost, incorrect, streak, best_streak, mu, sigma } =
                    standing;
                standings.execute(params![
                    game,
                    player,
                    played,
                    won,
                    lost,
                    incorrect,
                    streak,
                    best_streak,
                    mu,
                    sigma
                ])?;
            }
            for list in &totals.lists {
                lists.execute(params![game, list])?;
            }
        }
        Ok(())
    }

    fn named(&mut self, game: &str) -> Result<&mut GameTotals> {
        Ok(self.0.entry(games::named(game)?.name()).or_default())
    }
}

pub(super) fn stored_standing(db: &Connection, game: &str, player: PlayerId) -> Result<Standing> {
    let sql = format!("SELECT {COLUMNS} FROM standings WHERE game = ? AND player = ?");
    let mut statement = db.prepare_cached(&sql)?;
    let mut rows = statement.query(params![game, player])?;
    Ok(rows.next()?.map(read_standing).transpose()?.unwrap_or_default())
}

fn read_standing(row: &Row<'_>) -> rusqlite::Result<Standing> {
    let (played, won, lost, incorrect, streak, best_streak, mu, sigma) = row.try_into()?;
    Ok(Standing { played, won, lost, incorrect, streak, best_streak, mu, sigma })
}

/// Whether the stored figures count just the games that this release shows.
pub(super) fn are_current(db: &Connection) -> Result<bool> {
    Ok(revision_behind(db)?.is_none() && newer::count(db)? == 0)
}

/// The revision of the games, if the stored figures are behind it.
fn revision_behind(db: &Connection) -> Result<Option<i64>> {
    let mut statement = db.prepare_cached("SELECT nullif(changed, counted) FROM revisions")?;
    Ok(statement.query_row([], |row| row.get(0))?)
}

pub(super) fn mark_behind(db: &Connection) -> Result<()> {
    db.execute("UPDATE revisions SET changed = changed + 1", [])?;
    Ok(())
}

/// Whether this finished game can be added to the stored figures. If not, they are marked behind.
pub(super) fn admit(db: &Connection, placing: &Placing) -> Result<bool> {
    let later = "SELECT 1 FROM games INDEXED BY games_in_order
                 WHERE (at, id) > (?, ?) AND finished_at IS NOT NULL";
    let is_latest =
        !db.prepare_cached(later)?.exists(params![placing.at, placing.id.as_bytes()])?;
    let is_admitted = is_latest && are_current(db)?;
    if !is_admitted {
        mark_behind(db)?;
    }
    Ok(is_admitted)
}

impl Store {
    /// Stores a recount if the figures are behind. The counting holds no lock, so play goes on.
    pub fn catch_up(&self) -> Result<()> {
        let recount = self.read(|snapshot| match revision_behind(snapshot.db)? {
            // A newer release would believe a recount that left its games out.
            Some(revision) if newer::count(snapshot.db)? == 0 => {
                Ok(Some((revision, Totals::of(snapshot.db, &Filter::default())?)))
            }
            _ => Ok(None),
        })?;
        let Some((revision, totals)) = recount else { return Ok(()) };
        self.write(|db| {
            // If the games changed meanwhile, whoever changed them catches up in turn.
            if revision_behind(db)? == Some(revision) {
                db.execute_batch(
                    "DELETE FROM standings; DELETE FROM lists_played;
                     UPDATE revisions SET counted = changed",
                )?;
                totals.save(db)?;
            }
            Ok(())
        })
    }
}
