//! Checking the file, and the derived figures against the games.

use std::hash::BuildHasher;

use anyhow::{Result, ensure};
use foldhash::quality::RandomState;

use super::standings::{self, GameStandings, Standings};
use super::word_results;
use crate::games::GAMES;
use crate::ranking::{Rating, Standing};
use crate::store::errors::damaged;
use crate::store::games::seat::StoredSeat;
use crate::store::players::{self, PlayerId};
use crate::store::{Database, Filter, Status, Store};

/// A sound file's games, and the derived figures that disagree with them.
pub(crate) struct CheckReport {
    pub games: u64,
    pub faults: Vec<String>,
}

impl Store {
    /// Damage to the file or to a game is an error, since no recount mends it.
    pub fn check(&self) -> Result<CheckReport> {
        self.read(|db| {
            ensure_sound(db)?;
            let mut count = 0;
            db.each_game(&Filter::default(), Status::Any, |game| {
                count += 1;
                let record = &game.record;
                let checked =
                    if record.is_finished() { record.verify() } else { record.replay().map(drop) };
                checked.map_err(|error| damaged(format!("in game {}, {error}", game.number)).into())
            })?;
            // The file is sound, so a failure here lies in the figures themselves.
            let faults = derived_faults(db).unwrap_or_else(|_| vec!["the stored figures".into()]);
            Ok(CheckReport { games: count, faults })
        })
    }

    pub fn rebuild_derived_figures(&self) -> Result<()> {
        self.write(|db| {
            db.connection.execute_batch(
                "DELETE FROM player_games;
                 INSERT INTO player_games (player, at, number)
                 SELECT seat.value ->> 0 AS player, at, number FROM games, json_each(seats) seat
                 WHERE player IS NOT NULL ORDER BY 1, 2, 3;
                 INSERT INTO revisions (changed, counted) SELECT 0, 0
                 WHERE NOT EXISTS (SELECT 1 FROM revisions)",
            )?;
            players::store_lookalike_keys(db)?;
            if db.newer_games()? == 0 {
                word_results::rebuild(db, None, || ())?;
            }
            standings::mark_behind(db)
        })?;
        self.update_standings()
    }
}

fn ensure_sound(db: &Database) -> Result<()> {
    let verdict: String = db.value("PRAGMA integrity_check(1)", [])?;
    ensure!(verdict == "ok", damaged(verdict.replace('\n', " ")));
    Ok(())
}

fn derived_faults(db: &Database) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    if !player_games_agree(db)? {
        faults.push("the index of each player's games".to_owned());
    }
    if db.newer_games()? == 0 && !word_results::agree_with_games(db)? {
        faults.push("each player's results at each word".to_owned());
    }
    // Figures that are marked as behind are never shown, so they cannot be wrong.
    if standings::are_current(db)? {
        let (stored, counted) =
            (Standings::stored(db)?, Standings::recount(db, &Filter::default(), |_, _, _| {})?);
        let empty = GameStandings::default();
        for game in GAMES {
            let [stored, counted] =
                [&stored, &counted].map(|all| all.0.get(game.name).unwrap_or(&empty));
            let agrees = stored.lists == counted.lists
                && stored.standings.len() == counted.standings.len()
                && stored.standings.iter().all(|(player, stored)| {
                    counted.standings.get(player).is_some_and(|counted| is_same(stored, counted))
                });
            if !agrees {
                faults.push(format!("the {} leaderboard", game.title));
            }
        }
    }
    Ok(faults)
}

/// Compares sums of the rows' hashes, which need neither a lookup for each seat nor memory.
fn player_games_agree(db: &Database) -> Result<bool> {
    let hasher = RandomState::default();
    let (mut of_games, mut of_index) = (0_u64, 0_u64);
    db.rows::<_, ()>("SELECT seats, at, number FROM games", [], |row| {
        let (at, number): (i64, i64) = (row.get(1)?, row.get(2)?);
        for player in StoredSeat::read(row, 0)?.iter().filter_map(StoredSeat::player) {
            of_games = of_games.wrapping_add(hasher.hash_one((player, at, number)));
        }
        Ok(())
    })?;
    db.rows::<_, ()>("SELECT player, at, number FROM player_games", [], |row| {
        let link: (PlayerId, i64, i64) = row.try_into()?;
        of_index = of_index.wrapping_add(hasher.hash_one(link));
        Ok(())
    })?;
    Ok(of_games == of_index)
}

/// Ratings may differ in their last bits between one platform's `exp` and another's.
fn is_same(a: &Standing, b: &Standing) -> bool {
    let is_near =
        |a: Rating, b: Rating| (a.mu - b.mu).abs() < 1e-6 && (a.sigma - b.sigma).abs() < 1e-6;
    is_near(a.rating, b.rating)
        && is_near(a.shown_rating, b.shown_rating)
        && *a == Standing { rating: a.rating, shown_rating: a.shown_rating, ..*b }
}
