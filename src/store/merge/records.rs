//! Storing imported games.

use anyhow::Result;
use foldhash::HashMap;

use super::batch::{Batch, relabelled};
use crate::corrections::PlayerCorrections;
use crate::name::PlayerName;
use crate::record::Record;
use crate::store::corrections::apply;
use crate::store::corrections::{list_renames, log};
use crate::store::games::query::Presence;
use crate::store::games::seat::StoredSeat;
use crate::store::players::{self, PlayerId};
use crate::store::sql::remembered;
use crate::store::{Database, Store};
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
    pub old_names_kept: Occurrences,
}

impl Imported {
    pub(in crate::store) fn count(&mut self, is_added: bool) {
        if is_added { self.added += 1 } else { self.skipped += 1 }
    }
}

impl Store {
    /// Adds those of the games, given oldest first, that are new.
    ///
    /// One call is one transaction, so keep batches short, and call [`Store::update_standings`] at the end.
    pub fn add_batch(&self, games: &[Record], imported: &mut Imported) -> Result<()> {
        self.write_batch(|db| {
            let renames = list_renames::extend_to_games(db, games)?;
            if !renames.is_empty() {
                apply::add(db, &renames)?;
            }
            let (corrections, mut batch) = (log::load(db)?, Batch::default());
            let (mut known, mut greatest_id) = (HashMap::default(), db.greatest_id()?);
            for record in games {
                let record = &*relabelled(&corrections.lists, record);
                let at = record.time().instant();
                let mut corrected_player = |name: &PlayerName| {
                    if let Some(new_name) = corrections.players.new_name_at(name, at) {
                        return players::find_or_add(db, &new_name, false);
                    }
                    remembered(&mut known, name.clone(), || {
                        player_id(db, &corrections.players, name)
                    })
                    .copied()
                };
                // Ids grow with time, so most new games need no lookup.
                let presence = if Some(record.id) > greatest_id {
                    Presence::Absent
                } else {
                    db.presence(record)?
                };
                greatest_id = greatest_id.max(Some(record.id));
                match presence {
                    Presence::Absent => {
                        let mut seats = StoredSeat::of(record, &mut corrected_player)?;
                        if StoredSeat::has_twice(&seats) {
                            seats = StoredSeat::of(record, |name| {
                                players::find_or_add(db, name, true)
                            })?;
                            imported.old_names_kept.note(|| record.describe());
                        }
                        batch.add(db, record, seats)?;
                        imported.added += 1;
                    }
                    Presence::Removed => imported.skipped += 1,
                    Presence::Stored(stored)
                        if has_same_names(db, &corrections.players, &stored.record, record)? =>
                    {
                        imported.skipped += 1
                    }
                    _ => imported.conflicting.note(|| record.describe()),
                }
            }
            batch.finish(db)
        })
    }
}

fn player_id(
    db: &Database,
    corrections: &PlayerCorrections,
    name: &PlayerName,
) -> Result<PlayerId> {
    let new_name = players::new_name(db, corrections, name)?;
    let name = new_name.as_ref().unwrap_or(name);
    players::find(db, name)?.map_or_else(|| players::add(db, name, false), Ok)
}

/// Whether the list and each seat are the same, allowing for corrected names and removed players.
fn has_same_names(
    db: &Database,
    corrections: &PlayerCorrections,
    stored: &Record,
    incoming: &Record,
) -> Result<bool> {
    for (ours, theirs) in stored.players().zip(incoming.players()) {
        if let Some((ours, theirs)) = ours.zip(theirs)
            && ours != theirs
            && corrections.new_name_at(theirs, incoming.time().instant()).as_ref() != Some(ours)
            && players::find(
                db,
                &players::new_name(db, corrections, theirs)?.unwrap_or(theirs.clone()),
            )? != players::find(db, ours)?
        {
            return Ok(false);
        }
    }
    Ok(stored.setup.source == incoming.setup.source)
}
