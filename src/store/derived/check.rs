//! Checking the file, and the derived figures against the games.

use anyhow::{Result, ensure};

use super::standings::{self, GameStandings, Standings};
use super::word_results;
use crate::games::GAMES;
use crate::ranking::{Rating, Standing};
use crate::store::errors::damaged;
use crate::store::{Database, Filter, Status, Store};

/// What `player_games` should hold.
const PLAYERS_OF_GAMES: &str = "SELECT seat.value ->> 0 AS player, at, number
    FROM games, json_each(seats) seat WHERE player IS NOT NULL";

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
            db.connection.execute_batch(&format!(
                "DELETE FROM player_games;
                 INSERT INTO player_games (player, at, number) {PLAYERS_OF_GAMES} ORDER BY 1, 2, 3;
                 INSERT INTO revisions (changed, counted) SELECT 0, 0
                 WHERE NOT EXISTS (SELECT 1 FROM revisions)"
            ))?;
            crate::store::players::store_lookalike_keys(db)?;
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
    let links_agree = format!(
        "SELECT count(*) = count(p.number) AND count(*) = (SELECT count(*) FROM player_games)
         FROM ({PLAYERS_OF_GAMES}) LEFT JOIN player_games p USING (player, at, number)"
    );
    if !db.value::<bool>(&links_agree, [])? {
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

/// Ratings may differ in their last bits between one platform's `exp` and another's.
fn is_same(a: &Standing, b: &Standing) -> bool {
    let is_near =
        |a: Rating, b: Rating| (a.mu - b.mu).abs() < 1e-6 && (a.sigma - b.sigma).abs() < 1e-6;
    is_near(a.rating, b.rating)
        && is_near(a.shown_rating, b.shown_rating)
        && *a == Standing { rating: a.rating, shown_rating: a.shown_rating, ..*b }
}
