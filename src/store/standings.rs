//! The stored standings, which make leaderboards instant.
//!
//! A game that comes after all others is added to them in its own transaction. Any other change
//! would reorder streaks and ratings, so it only marks them as behind. Readers then recount from
//! the games, until [`Store::update_standings`] has stored a recount.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rusqlite::{Connection, Row, params};
use smallvec::SmallVec;

use super::players::PlayerId;
use super::row_reader::RowReader;
use super::rows::GameRow;
use super::seat::StoredSeat;
use super::{Filter, Order, Snapshot, Status, Store, matches, newer, word_results};
use crate::games::{Game, Opponents, Score, Setup};
use crate::lexicon::Source;
use crate::ranking::{Rating, Standing, record_game};
use crate::record::Record;

const COLUMNS: &str =
    "played, won, lost, incorrect, streak, best_streak, matches_won, rated, mu, sigma";

/// The figures of each game, by its name.
#[derive(Default)]
pub(super) struct Standings(pub BTreeMap<&'static str, GameStandings>);

#[derive(Default)]
pub(super) struct GameStandings {
    pub standings: HashMap<PlayerId, Standing>,
    pub lists: HashSet<Source>,
}

impl GameStandings {
    fn add(
        &mut self,
        setup: &Setup,
        opponents: Opponents,
        seats: &[StoredSeat],
        match_winner: Option<usize>,
    ) {
        if !self.lists.contains(&setup.source) {
            self.lists.insert(setup.source.clone());
        }
        let mut table = SmallVec::<[(Standing, Score); 4]>::new();
        for seat in seats {
            // A removed player's seat counts as a newcomer's.
            let standing = seat.player().and_then(|player| self.standings.get(&player));
            table.push((standing.copied().unwrap_or_default(), seat.score()));
        }
        record_game(opponents, &mut table);
        if let Some((winner, _)) = match_winner.and_then(|seat| table.get_mut(seat)) {
            winner.matches_won = winner.matches_won.saturating_add(1);
        }
        for (seat, &(standing, _)) in seats.iter().zip(&table) {
            if let Some(player) = seat.player() {
                *self.standings.entry(player).or_default() = standing;
            }
        }
    }
}

impl Standings {
    /// The figures of the games that match, from the stored ones if those apply.
    pub fn of(db: &Connection, filter: &Filter) -> Result<Self> {
        if Self::need_recount(db, filter)? {
            Self::recount(db, filter, |_, _, _| {})
        } else {
            Self::stored(db)
        }
    }

    pub fn need_recount(db: &Connection, filter: &Filter) -> Result<bool> {
        Ok(filter.has_period_or_list() || !are_current(db)?)
    }

    /// Counts the matching games from the start, showing `watch` each rated one by its number,
    /// with the figures after it.
    pub fn recount(
        db: &Connection,
        filter: &Filter,
        mut watch: impl FnMut(i64, &[StoredSeat], &GameStandings),
    ) -> Result<Self> {
        let mut standings = Self::default();
        let mut reader = RowReader::new(db);
        let (mut first_tries, places) = (None, matches::places(db)?);
        let columns = "g.setup, g.seats, g.number, g.word";
        filter.select(db, columns, (Status::Finished, Order::OldestFirst), |row| {
            let Some(setup) = reader.setup(row.get(0)?)? else { return Ok(true) };
            let (seats, number) = (StoredSeat::read(row, 1)?, row.get(2)?);
            if seats.len() == 1 && first_tries.is_none() {
                first_tries = Some(word_results::rated_games(db, filter)?);
            }
            let opponents = match (seats.len(), &first_tries) {
                (1, Some(first_tries)) if !first_tries.contains(&number) => Opponents::Nobody,
                _ => setup.opponents(row.get_ref(3)?.as_str()?),
            };
            let of_game = standings.0.entry(setup.game().name).or_default();
            // Only a round of the last two players can decide a match.
            let in_match = places.get(&number).copied().flatten().filter(|_| seats.len() == 2);
            of_game.add(setup, opponents, &seats, Snapshot { db }.match_winner(number, in_match)?);
            if opponents != Opponents::Nobody {
                watch(number, &seats, of_game);
            }
            Ok(true)
        })?;
        Ok(standings)
    }

    pub fn stored(db: &Connection) -> Result<Self> {
        let mut standings = Self::default();
        let mut statement =
            db.prepare(&format!("SELECT {COLUMNS}, game, player FROM standings"))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            standings
                .named(&row.get::<_, String>("game")?)?
                .standings
                .insert(row.get("player")?, read_standing(row)?);
        }
        let mut lists = db.prepare("SELECT game, list FROM lists_played")?;
        let mut rows = lists.query([])?;
        while let Some(row) = rows.next()? {
            standings
                .named(&row.get::<_, String>(0)?)?
                .lists
                .insert(Source::from_label(&row.get::<_, String>(1)?));
        }
        Ok(standings)
    }

    /// Adds a game that has just been stored after all others, loading only its players' figures.
    pub fn add_latest(
        &mut self,
        db: &Connection,
        record: &Record,
        opponents: Opponents,
        game_row: &GameRow,
    ) -> Result<()> {
        let (setup, game) = (&record.setup, record.setup.game());
        if matches::has_later_round(db, record)? {
            // That round was counted without this one, which may have changed who won the match.
            mark_behind(db)?;
        }
        let of_game = self.0.entry(game.name).or_default();
        for player in game_row.players() {
            if let Entry::Vacant(unknown) = of_game.standings.entry(player) {
                unknown.insert(stored_standing(db, game.name, player)?);
            }
        }
        of_game.add(
            setup,
            opponents,
            &game_row.seats,
            Snapshot { db }.match_winner(game_row.number, record.in_match)?,
        );
        Ok(())
    }

    pub fn standing(&self, game: &str, player: PlayerId) -> Standing {
        let standing = self.0.get(game).and_then(|standings| standings.standings.get(&player));
        standing.copied().unwrap_or_default()
    }

    /// Writes these figures over those of the same players.
    pub fn save(&self, db: &Connection) -> Result<()> {
        let mut statement = db.prepare_cached(&format!(
            "REPLACE INTO standings (game, player, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        ))?;
        let mut lists =
            db.prepare_cached("INSERT OR IGNORE INTO lists_played (game, list) VALUES (?, ?)")?;
        for (game, standings) in &self.0 {
            for (player, standing) in &standings.standings {
                statement.execute(params![
                    game,
                    player,
                    standing.played,
                    standing.won,
                    standing.lost,
                    standing.incorrect,
                    standing.streak,
                    standing.best_streak,
                    standing.matches_won,
                    standing.rated,
                    standing.rating.mu,
                    standing.rating.sigma,
                ])?;
            }
            for list in &standings.lists {
                lists.execute(params![game, list.to_string()])?;
            }
        }
        Ok(())
    }

    fn named(&mut self, game: &str) -> Result<&mut GameStandings> {
        Ok(self.0.entry(Game::named(game)?.name).or_default())
    }
}

pub(super) fn stored_standing(db: &Connection, game: &str, player: PlayerId) -> Result<Standing> {
    let sql = format!("SELECT {COLUMNS} FROM standings WHERE game = ? AND player = ?");
    let mut statement = db.prepare_cached(&sql)?;
    let mut rows = statement.query(params![game, player])?;
    Ok(rows.next()?.map(read_standing).transpose()?.unwrap_or_default())
}

fn read_standing(row: &Row<'_>) -> rusqlite::Result<Standing> {
    let (played, won, lost, incorrect, streak, best_streak, matches_won, rated, mu, sigma) =
        row.try_into()?;
    Ok(Standing {
        played,
        won,
        lost,
        incorrect,
        streak,
        best_streak,
        matches_won,
        rated,
        rating: Rating { mu, sigma },
    })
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
pub(super) fn can_append(db: &Connection, game_row: &GameRow) -> Result<bool> {
    let later = "SELECT 1 FROM games INDEXED BY games_in_order
                 WHERE (at, id) > (?, ?) AND finished_at IS NOT NULL";
    let is_latest =
        !db.prepare_cached(later)?.exists(params![game_row.at, game_row.id.as_bytes()])?;
    let is_appended = is_latest && are_current(db)?;
    if !is_appended {
        mark_behind(db)?;
    }
    Ok(is_appended)
}

/// A recount that can be stored, with the revision that it counts, if the figures are behind.
fn recount_if_behind(db: &Connection) -> Result<Option<(i64, Standings)>> {
    match revision_behind(db)? {
        // A newer release would believe a recount that left its games out.
        Some(revision) if newer::count(db)? == 0 => {
            Ok(Some((revision, Standings::of(db, &Filter::default())?)))
        }
        _ => Ok(None),
    }
}

fn store_recount(db: &Connection, (revision, standings): (i64, Standings)) -> Result<()> {
    // If the games changed meanwhile, whoever changed them recounts in turn.
    if revision_behind(db)? != Some(revision) {
        return Ok(());
    }
    db.execute_batch(
        "DELETE FROM standings; DELETE FROM lists_played; UPDATE revisions SET counted = changed",
    )?;
    standings.save(db)
}

/// Recounts inside a transaction that already holds the lock.
pub(super) fn rebuild(db: &Connection) -> Result<()> {
    mark_behind(db)?;
    recount_if_behind(db)?.map_or(Ok(()), |recount| store_recount(db, recount))
}

impl Store {
    /// Stores a recount if the figures are behind. The counting holds no lock, so play goes on.
    pub fn update_standings(&self) -> Result<()> {
        let recount = self.read(|snapshot| recount_if_behind(snapshot.db))?;
        recount.map_or(Ok(()), |recount| self.write(|db| store_recount(db, recount)))
    }
}
