//! Storing imported games.

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::Connection;

use super::batch::{Batch, relabelled, remembered};
use super::players::{self, PlayerId};
use super::seat::StoredSeat;
use super::{Presence, Snapshot, Store, mends};
use crate::mends::PlayerMends;
use crate::name::PlayerName;
use crate::record::{Record, Seat};
use crate::text::phrase::Occurrences;

/// What became of the games of an import.
#[derive(Default)]
pub(crate) struct Imported {
    pub added: u64,
    /// Already stored, or removed.
    pub skipped: u64,
    /// Not taken, since the id is stored with other content.
    pub conflicting: Occurrences,
    /// Added under their own names, since two of those stand for one player here.
    pub unmended: Occurrences,
}

impl Store {
    /// Adds those of the games, given oldest first, that are new.
    ///
    /// One call is one transaction, so keep batches short, and call [`Store::update_standings`] at the end.
    pub fn add_batch(&self, games: &[Record], imported: &mut Imported) -> Result<()> {
        self.write_batch(|db| {
            let (mends, mut players, mut batch) =
                (mends::load(db)?, HashMap::default(), Batch::default());
            for record in games {
                let record = &*relabelled(&mends.lists, record);
                let is_same = match (Snapshot { db }).presence(record)? {
                    Presence::Absent => None,
                    Presence::Removed => Some(true),
                    Presence::Stored(stored) => {
                        Some(has_same_names(db, &mends.players, &stored.record, record)?)
                    }
                    Presence::Conflicting => Some(false),
                };
                if let Some(is_same) = is_same {
                    match is_same {
                        true => imported.skipped += 1,
                        false => imported.conflicting.note(|| record.describe()),
                    }
                    continue;
                }
                let mut seats = StoredSeat::of(record, |name| {
                    remembered(&mut players, name.clone(), || player_id(db, &mends.players, name))
                })?;
                if StoredSeat::has_twice(&seats) {
                    seats = StoredSeat::of(record, |name| own_player_id(db, name))?;
                    imported.unmended.note(|| record.describe());
                }
                batch.add(db, record, seats)?;
                imported.added += 1;
            }
            batch.finish(db)
        })
    }
}

fn player_id(db: &Connection, mends: &PlayerMends, name: &PlayerName) -> Result<PlayerId> {
    let heir = players::heir(db, mends, name)?;
    let name = heir.as_ref().unwrap_or(name);
    players::find(db, name)?.map_or_else(|| players::add(db, name, false), Ok)
}

fn own_player_id(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    players::find_exactly(db, name)?.map_or_else(|| players::add(db, name, true), Ok)
}

/// Whether the list and each seat are the same, allowing for mended names and removed players.
fn has_same_names(
    db: &Connection,
    mends: &PlayerMends,
    stored: &Record,
    incoming: &Record,
) -> Result<bool> {
    for (Seat { name: ours, .. }, Seat { name: theirs, .. }) in
        stored.seats.iter().zip(&incoming.seats)
    {
        if let Some((ours, theirs)) = ours.as_ref().zip(theirs.as_ref())
            && ours != theirs
            && players::find(db, &players::heir(db, mends, theirs)?.unwrap_or(theirs.clone()))?
                != players::find(db, ours)?
        {
            return Ok(false);
        }
    }
    Ok(stored.setup.source == incoming.setup.source)
}
