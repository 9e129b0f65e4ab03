//! Storing imported games.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::players::{self, PlayerId};
use super::rows::{Placing, StoredSeat, setup_id};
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
            let mut known: HashMap<String, PlayerId> = HashMap::new();
            let mut player = |name: &PlayerName| -> Result<PlayerId> {
                if let Some(&player) = known.get(name.key()) {
                    return Ok(player);
                }
                let player = match players::former(db, name)? {
                    Some(player) => player,
                    None => players::find_or_add(db, name)?,
                };
                known.insert(name.key().to_owned(), player);
                Ok(player)
            };
            let (mut totals, mut is_admitted, mut added) = (Totals::default(), None, 0);
            for record in games {
                if (Snapshot { db }).has_seen(record.id)? {
                    continue;
                }
                let seats = record.seats.iter().map(|seat| {
                    Ok(StoredSeat::new(
                        seat.name.as_ref().map(&mut player).transpose()?,
                        seat.score,
                    ))
                });
                let seats = seats.collect::<Result<_>>()?;
                let placing = Placing::insert(db, record, setup_id(db, &record.setup)?, seats)?;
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
