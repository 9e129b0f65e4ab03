//! Storing imported games.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rusqlite::Connection;

use super::players::{self, PlayerId};
use super::rows::{Placing, setup_id};
use super::seat::StoredSeat;
use super::totals::{self, Totals};
use super::{Snapshot, Store};
use crate::record::{PlayerName, Record};

/// Long enough for a waiting player's next poll to get the lock.
const TURN_FOR_OTHERS: Duration = Duration::from_millis(2);

impl Store {
    /// Adds those of the games, given oldest first, that are new. Returns how many were.
    ///
    /// One call is one transaction, so keep batches short, and call [`Store::catch_up`] at the end.
    pub fn add_batch(&self, games: &[Record]) -> Result<u64> {
        thread::sleep(TURN_FOR_OTHERS);
        self.write(|db| {
            // 16 MB keeps the indexes in memory, should the ids be random.
            db.pragma_update(None, "cache_size", -16_000)?;
            let (mut setups, mut players) = (HashMap::new(), HashMap::new());
            let (mut totals, mut is_admitted, mut added) = (Totals::default(), None, 0);
            for record in games {
                if (Snapshot { db }).has_seen(record.id)? {
                    continue;
                }
                let seats = StoredSeat::of(record, |name| {
                    remembered(&mut players, name, || player_id(db, name))
                })?;
                let setup = remembered(&mut setups, Rc::as_ptr(&record.setup), || {
                    setup_id(db, &record.setup)
                })?;
                let placing = Placing::insert(db, record, setup, seats)?;
                // If the first new game comes after all others, so do the rest.
                if is_admitted.is_none() {
                    is_admitted = Some(totals::admit(db, &placing)?);
                }
                if is_admitted == Some(true) {
                    totals.add_latest(db, &record.setup, &placing)?;
                }
                added += 1;
            }
            totals.save(db)?;
            Ok(added)
        })
    }
}

fn player_id(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    players::former(db, name)?.map_or_else(|| players::find_or_add(db, name), Ok)
}

/// Asks the database for each id once a batch.
fn remembered<K: Eq + Hash>(
    ids: &mut HashMap<K, i64>,
    key: K,
    find: impl FnOnce() -> Result<i64>,
) -> Result<i64> {
    Ok(match ids.entry(key) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(unknown) => *unknown.insert(find()?),
    })
}
