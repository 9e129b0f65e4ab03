//! Storing imported games.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::Connection;

use super::players::{self, PlayerId};
use super::rows::{GameRow, setup_id};
use super::seat::StoredSeat;
use super::standings::{self, Standings};
use super::word_results::Arrival;
use super::{Presence, Snapshot, Store, mends, word_results};
use crate::games::Setup;
use crate::lexicon::Source;
use crate::mends::{ListMends, PlayerMends};
use crate::name::PlayerName;
use crate::record::{Record, Seat};
use crate::text::phrase::Occurrences;

/// Some 30 ms under the write lock, which is as long as a player's move has to wait.
pub(crate) const BATCH: usize = 2000;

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

    /// One of a run of short transactions, between which a player's move gets its turn.
    pub(super) fn write_batch<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        thread::sleep(TURN_FOR_OTHERS);
        self.write(|db| {
            // 16 MB keeps the indexes in memory, should the ids be random.
            db.pragma_update(None, "cache_size", -16_000)?;
            work(db)
        })
    }
}

/// Finished games that are added in one transaction, oldest first.
#[derive(Default)]
pub(super) struct Batch {
    setups: HashMap<*const Setup, (i64, Rc<Setup>)>,
    standings: Standings,
    is_appended: Option<bool>,
}

impl Batch {
    pub fn add(
        &mut self,
        db: &Connection,
        record: &Record,
        seats: Vec<StoredSeat>,
    ) -> Result<GameRow> {
        // Holding the setup keeps its address from being used for another.
        let known = || Ok((setup_id(db, &record.setup)?, record.setup.clone()));
        let (setup, _) = remembered(&mut self.setups, Rc::as_ptr(&record.setup), known)?;
        let game_row = GameRow::insert(db, record, setup, seats)?;
        // If the first new game comes after all others, so do the rest.
        if self.is_appended.is_none() {
            self.is_appended = Some(standings::can_append(db, &game_row)?);
        }
        if self.is_appended == Some(true) {
            let opponents = word_results::add(db, record, &game_row, Arrival::Latest)?;
            self.standings.add_latest(db, record, opponents, &game_row)?;
        } else {
            word_results::add(db, record, &game_row, Arrival::Anywhere)?;
        }
        Ok(game_row)
    }

    pub fn finish(self, db: &Connection) -> Result<()> {
        self.standings.save(db)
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

/// The game under the label that its list has now.
pub(super) fn relabelled<'a>(mends: &ListMends, record: &'a Record) -> Cow<'a, Record> {
    let (label, digest) = (
        matches!(record.setup.source, Source::File(_)).then(|| record.setup.source.to_string()),
        record.setup.digest.as_deref(),
    );
    let Some(heir) = label.and_then(|label| mends.heir(&label, digest)) else {
        return Cow::Borrowed(record);
    };
    let mut setup = Setup::clone(&record.setup);
    setup.source = Source::from_label(heir);
    Cow::Owned(Record { setup: Rc::new(setup), ..record.clone() })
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
