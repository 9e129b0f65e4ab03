//! The stored standings, which make leaderboards instant.
//!
//! A game that comes after all others is added to them in its own transaction. Any other change
//! would reorder streaks and ratings, so it only marks them as behind. Readers then recount from
//! the games, until [`Store::update_standings`] has stored a recount.

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rusqlite::Row;
use smallvec::SmallVec;

use super::word_results;
use crate::games::{Game, Opponents, Score, Setup};
use crate::lexicon::Source;
use crate::ranking::{Rating, Standing, record_game};
use crate::record::Record;
use crate::store::games::matches;
use crate::store::games::row_reader::RowReader;
use crate::store::games::rows::GameRow;
use crate::store::games::seat::StoredSeat;
use crate::store::players::PlayerId;
use crate::store::sql::remembered;
use crate::store::{Database, Filter, Status, Store};

const COLUMNS: &str = "played, won, lost, incorrect, streak, best_streak, matches_won, rated, \
    mu, sigma, shown_mu, shown_sigma";

/// The figures of each game, by its name.
#[derive(Default)]
pub struct Standings(pub BTreeMap<&'static str, GameStandings>);

#[derive(Default)]
pub struct GameStandings {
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
    pub fn of(db: &Database, filter: &Filter) -> Result<Self> {
        if Self::need_recount(db, filter)? {
            Self::recount(db, filter, |_, _, _| {})
        } else {
            Self::stored(db)
        }
    }

    pub fn need_recount(db: &Database, filter: &Filter) -> Result<bool> {
        Ok(filter.has_period_or_list() || !are_current(db)?)
    }

    /// Counts the matching games from the start, showing `watch` each rated one by its number,
    /// with the figures after it.
    pub fn recount(
        db: &Database,
        filter: &Filter,
        mut watch: impl FnMut(i64, &[StoredSeat], &GameStandings),
    ) -> Result<Self> {
        let mut standings = Self::default();
        let mut reader = RowReader::new(db);
        let (mut first_tries, places) = (None, matches::places(db)?);
        let columns = "g.setup, g.seats, g.number, g.word";
        filter.each_row(db, columns, Status::Finished, |row| {
            let Some(setup) = reader.setup(row.get(0)?)? else { return Ok(()) };
            let (seats, number) = (StoredSeat::read(row, 1)?, row.get(2)?);
            if seats.len() == 1 && first_tries.is_none() {
                first_tries = Some(word_results::rated_games(db, filter)?);
            }
            let opponents = match (seats.len(), &first_tries) {
                (1, Some(first_tries)) if !first_tries.contains(&number) => Opponents::Nobody,
                _ => setup.rated_against(row.get_ref(3)?.as_str()?),
            };
            let of_game = standings.0.entry(setup.game().name).or_default();
            // Only a round of the last two players can decide a match.
            let in_match =
                if seats.len() == 2 { places.get(&number).copied().flatten() } else { None };
            of_game.add(setup, opponents, &seats, db.match_winner(number, in_match)?);
            if opponents != Opponents::Nobody {
                watch(number, &seats, of_game);
            }
            Ok(())
        })?;
        Ok(standings)
    }

    pub fn stored(db: &Database) -> Result<Self> {
        let mut standings = Self::default();
        db.rows::<_, ()>(&format!("SELECT {COLUMNS}, game, player FROM standings"), [], |row| {
            let of_game = standings.named(row.get("game")?)?;
            of_game.standings.insert(row.get("player")?, read_standing(row)?);
            Ok(())
        })?;
        db.rows::<_, ()>("SELECT game, list FROM lists_played", [], |row| {
            standings.named(row.get(0)?)?.lists.insert(row.get(1)?);
            Ok(())
        })?;
        Ok(standings)
    }

    /// Adds a game that has just been stored after all others, loading only its players' figures.
    pub fn add_latest(
        &mut self,
        db: &Database,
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
            remembered(&mut of_game.standings, player, || stored_standing(db, game.name, player))?;
        }
        let match_winner = db.match_winner(game_row.number, record.in_match)?;
        of_game.add(setup, opponents, &game_row.seats, match_winner);
        Ok(())
    }

    pub fn standing(&self, game: &str, player: PlayerId) -> Standing {
        let standing = self.0.get(game).and_then(|standings| standings.standings.get(&player));
        standing.copied().unwrap_or_default()
    }

    /// Writes these figures over those of the same players.
    pub fn save(&self, db: &Database) -> Result<()> {
        let sql = format!(
            "REPLACE INTO standings (game, player, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        );
        for (game, standings) in &self.0 {
            for (player, standing) in &standings.standings {
                db.execute(
                    &sql,
                    (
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
                        standing.shown_rating.mu,
                        standing.shown_rating.sigma,
                    ),
                )?;
            }
            for list in &standings.lists {
                db.execute(
                    "INSERT OR IGNORE INTO lists_played (game, list) VALUES (?, ?)",
                    (game, list),
                )?;
            }
        }
        Ok(())
    }

    fn named(&mut self, game: String) -> Result<&mut GameStandings> {
        Ok(self.0.entry(Game::named(&game)?.name).or_default())
    }
}

pub fn stored_standing(db: &Database, game: &str, player: PlayerId) -> Result<Standing> {
    let sql = format!("SELECT {COLUMNS} FROM standings WHERE game = ? AND player = ?");
    Ok(db.optional_row(&sql, (game, player), read_standing)?.unwrap_or_default())
}

fn read_standing(row: &Row<'_>) -> Result<Standing> {
    let (played, won, lost, incorrect, streak, best_streak, matches_won, rated) = row.try_into()?;
    let rating = Rating { mu: row.get(8)?, sigma: row.get(9)? };
    let shown_rating = Rating { mu: row.get(10)?, sigma: row.get(11)? };
    Ok(Standing {
        played,
        won,
        lost,
        incorrect,
        streak,
        best_streak,
        matches_won,
        rated,
        rating,
        shown_rating,
    })
}

/// Whether the stored figures count just the games that this release shows.
pub fn are_current(db: &Database) -> Result<bool> {
    Ok(revision_behind(db)?.is_none() && db.newer_games()? == 0)
}

/// The revision of the games, if the stored figures are behind it.
fn revision_behind(db: &Database) -> Result<Option<i64>> {
    db.value("SELECT nullif(changed, counted) FROM revisions", [])
}

pub fn mark_behind(db: &Database) -> Result<()> {
    db.execute("UPDATE revisions SET changed = changed + 1", [])
}

/// Whether this finished game can be added to the stored figures. If not, they are marked behind.
pub fn can_append(db: &Database, game_row: &GameRow) -> Result<bool> {
    let later = "SELECT 1 FROM games INDEXED BY games_in_order
                 WHERE (at, id) > (?, ?) AND finished_at IS NOT NULL";
    let is_appended = !db.exists(later, (game_row.at, game_row.id.as_bytes()))? && are_current(db)?;
    if !is_appended {
        mark_behind(db)?;
    }
    Ok(is_appended)
}

/// A recount that can be stored, with the revision that it counts, if the figures are behind.
fn recount_if_behind(db: &Database) -> Result<Option<(i64, Standings)>> {
    match revision_behind(db)? {
        // A newer release would believe a recount that left its games out.
        Some(revision) if db.newer_games()? == 0 => {
            Ok(Some((revision, Standings::of(db, &Filter::default())?)))
        }
        _ => Ok(None),
    }
}

fn store_recount(db: &Database, (revision, standings): (i64, Standings)) -> Result<()> {
    // If the games changed meanwhile, whoever changed them recounts in turn.
    if revision_behind(db)? != Some(revision) {
        return Ok(());
    }
    db.connection.execute_batch(
        "DELETE FROM standings; DELETE FROM lists_played; UPDATE revisions SET counted = changed",
    )?;
    standings.save(db)
}

/// Recounts inside a transaction that already holds the lock.
pub fn rebuild(db: &Database) -> Result<()> {
    mark_behind(db)?;
    recount_if_behind(db)?.map_or(Ok(()), |recount| store_recount(db, recount))
}

impl Store {
    /// Stores a recount if the figures are behind. The counting holds no lock, so play goes on.
    pub fn update_standings(&self) -> Result<()> {
        let recount = self.read(recount_if_behind)?;
        recount.map_or(Ok(()), |recount| self.write(|db| store_recount(db, recount)))
    }
}
