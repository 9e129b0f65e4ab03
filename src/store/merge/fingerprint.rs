//! Telling at a glance which of another database's games are here already, in the very same version.
//! Only the rest need replaying and merging, so the cost of a sync follows the news.

use std::hash::{BuildHasher, Hash, Hasher};

use anyhow::Result;
use foldhash::quality::RandomState;
use foldhash::{HashMap, HashSet};
use rusqlite::Row;

use crate::store::corrections::log;
use crate::store::games::row_reader::RowReader;
use crate::store::games::seat::StoredSeat;
use crate::store::sql::remembered;
use crate::store::{Database, players};

/// Fingerprints of the versions of games that a database has, or has had.
#[derive(Default)]
pub(crate) struct KnownGames {
    /// Random, so that no file can be made to collide.
    hasher: RandomState,
    fingerprints: HashSet<u64>,
}

/// A game that is not known, by its number in its own database.
pub struct UnknownGame {
    pub number: i64,
    pub fingerprint: u64,
}

impl KnownGames {
    pub fn of(db: &Database) -> Result<Self> {
        let mut known = Self::default();
        let games = known.unknown_in(db)?;
        known.add(&games);
        Ok(known)
    }

    pub(in crate::store) fn add(&mut self, games: &[UnknownGame]) {
        self.fingerprints.extend(games.iter().map(|game| game.fingerprint));
    }

    /// Goes through every finished game of a database.
    pub(in crate::store) fn unknown_in(&self, db: &Database) -> Result<Vec<UnknownGame>> {
        let (mut reader, corrections) = (RowReader::new(db), log::load(db)?.players);
        // Setups and players have other numbers in each database, so their content counts.
        let (mut setups, mut holders) = (HashMap::default(), HashMap::default());
        let mut fingerprint = |row: &Row<'_>| {
            let mut hash = self.hasher.build_hasher();
            let setup = row.get(1)?;
            let hash_setup = || Ok(self.hasher.hash_one(reader.setup(setup)?));
            remembered(&mut setups, setup, hash_setup)?.hash(&mut hash);
            let origins = log::stored_origins(row, 2)?;
            let seats = StoredSeat::read(row, 3)?;
            for seat in &seats {
                seat.score().hash(&mut hash);
            }
            if let Some(origins) = origins {
                for person in origins {
                    person.map(|person| self.hasher.hash_one(person)).hash(&mut hash);
                }
            } else {
                for seat in &seats {
                    let mut holder = None;
                    if let Some(id) = seat.player() {
                        let find = || {
                            Ok(self.hasher.hash_one(corrections.holder(&players::name(db, id)?)))
                        };
                        holder = Some(*remembered(&mut holders, id, find)?);
                    }
                    holder.hash(&mut hash);
                }
            }
            for column in 4..=7 {
                row.get_ref(column)?.as_bytes()?.hash(&mut hash);
            }
            anyhow::Ok(hash.finish())
        };
        // One column of several texts is quicker to fetch than each of them.
        let sql = "SELECT number, setup, origins, seats, id, word, moves,
                          concat(started_at, finished_at, match_id, match_round, '/', match_lives,
                                 '/', match_seat_lives)
                   FROM games NOT INDEXED WHERE finished_at IS NOT NULL";
        let mut unknown = Vec::new();
        db.rows::<_, ()>(sql, [], |row| {
            let fingerprint = fingerprint(row)?;
            if !self.fingerprints.contains(&fingerprint) {
                unknown.push(UnknownGame { number: row.get(0)?, fingerprint });
            }
            Ok(())
        })?;
        Ok(unknown)
    }
}
