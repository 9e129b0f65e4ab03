//! Storing imported games.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rusqlite::Connection;

use super::players::{self, PlayerId};
use super::rows::{GameRow, setup_id};
use super::seat::StoredSeat;
use super::standings::{self, Standings};
use super::{Presence, Snapshot, Store, lists, word_results};
use crate::games::Setup;
use crate::name::PlayerName;
use crate::record::{Record, Seat};
use crate::text::phrase::Occurrences;

/// Long enough for a waiting player's next poll to get the lock.
const TURN_FOR_OTHERS: Duration = Duration::from_millis(2);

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
        thread::sleep(TURN_FOR_OTHERS);
        self.write(|db| {
            // 16 MB keeps the indexes in memory, should the ids be random.
            db.pragma_update(None, "cache_size", -16_000)?;
            let (mut setups, mut renamed, mut players) =
                (HashMap::new(), HashMap::new(), HashMap::new());
            let (mut standings, mut is_appended) = (Standings::default(), None);
            for record in games {
                let key = Rc::as_ptr(&record.setup);
                let record =
                    &*match remembered(&mut renamed, key, || renamed_setup(db, &record.setup))? {
                        Some(setup) => Cow::Owned(Record { setup, ..record.clone() }),
                        None => Cow::Borrowed(record),
                    };
                let is_same = match (Snapshot { db }).presence(record)? {
                    Presence::Absent => None,
                    Presence::Removed => Some(true),
                    Presence::Stored(stored) => Some(has_same_names(db, &stored.record, record)?),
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
                    remembered(&mut players, name.clone(), || player_id(db, name))
                })?;
                if StoredSeat::has_twice(&seats) {
                    seats = StoredSeat::of(record, |name| own_player_id(db, name))?;
                    imported.unmended.note(|| record.describe());
                }
                let setup = remembered(&mut setups, key, || setup_id(db, &record.setup))?;
                let game_row = GameRow::insert(db, record, setup, seats)?;
                let opponents = word_results::add(db, &record.setup, &record.word, &game_row)?;
                // If the first new game comes after all others, so do the rest.
                if is_appended.is_none() {
                    is_appended = Some(standings::can_append(db, &game_row)?);
                }
                if is_appended == Some(true) {
                    standings.add_latest(db, record, opponents, &game_row)?;
                }
                imported.added += 1;
            }
            standings.save(db)
        })
    }
}

fn known_player_id(db: &Connection, name: &PlayerName) -> Result<Option<PlayerId>> {
    players::former(db, name)?.map_or_else(|| players::find(db, name), |player| Ok(Some(player)))
}

fn player_id(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    known_player_id(db, name)?.map_or_else(|| players::add(db, name, false), Ok)
}

fn own_player_id(db: &Connection, name: &PlayerName) -> Result<PlayerId> {
    players::find_exactly(db, name)?.map_or_else(|| players::add(db, name, true), Ok)
}

/// Whether the list and each seat are the same, allowing for mended names and removed players.
fn has_same_names(db: &Connection, stored: &Record, incoming: &Record) -> Result<bool> {
    for (Seat { name: ours, .. }, Seat { name: theirs, .. }) in
        stored.seats.iter().zip(&incoming.seats)
    {
        if let Some((ours, theirs)) = ours.as_ref().zip(theirs.as_ref())
            && ours != theirs
            && known_player_id(db, theirs)? != players::find(db, ours)?
        {
            return Ok(false);
        }
    }
    Ok(stored.setup.source == incoming.setup.source)
}

fn renamed_setup(db: &Connection, setup: &Setup) -> Result<Option<Rc<Setup>>> {
    Ok(lists::heir(db, setup)?.map(|source| {
        let mut renamed = setup.clone();
        renamed.source = source;
        Rc::new(renamed)
    }))
}

/// Asks the database each question once a batch.
fn remembered<K: Eq + Hash, V: Clone>(
    ids: &mut HashMap<K, V>,
    key: K,
    find: impl FnOnce() -> Result<V>,
) -> Result<V> {
    Ok(match ids.entry(key) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(unknown) => unknown.insert(find()?).clone(),
    })
}
