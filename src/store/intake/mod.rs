//! Adding entries from elsewhere: an export, another database or a file of the shared folder.
//!
//! Each step is committed by itself and can be repeated, so an interrupted run can be run again.

pub mod changes;
mod exports;
mod games;
pub mod spool;
pub mod staging;

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use foldhash::HashSet;
use uuid::Uuid;

use super::changes::listing::{ListedChange, Listing};
use super::changes::permission;
use super::games::rows::GameRow;
use super::{Database, FileId, FileSizes, Store, log, tables};
use crate::log::{Id, Step};
use crate::record::Record;
use crate::text::phrase::Occurrences;
use crate::words::digest;
use staging::{StagedGame, Staging};

/// The games added in one transaction. That takes some 30 ms, which is the longest that a player's
/// move has to wait.
pub(crate) const BATCH: usize = 2000;

/// Long enough for a waiting player's next poll to get the lock.
const TURN_FOR_OTHERS: Duration = Duration::from_millis(2);

/// What an import or a sync brought, for its report.
#[derive(Default)]
pub(crate) struct Received {
    pub added: u64,
    /// Games that were stored already, or are removed.
    pub skipped: u64,
    /// Games of an export that were not taken, since the id is stored with other content.
    pub not_taken: Occurrences,
    /// Games that another machine had with other players or moves.
    pub differing: Occurrences,
    /// Games between two players who are merged here, so that both names stay.
    pub old_names_kept: Occurrences,
    /// How many lists were saved.
    pub lists: usize,
    /// The new changes, oldest first.
    pub changes: Vec<ListedChange>,
    /// This database's removals that hide something which arrived.
    pub removals: Vec<ListedChange>,
    /// How each new clash of changes was settled.
    pub conflicts: Vec<String>,
    /// All the games here that are hidden because they are dated over a day ahead.
    pub early: Occurrences,
    /// Whether another machine has erased something that this one still has.
    pub is_erase_waiting: bool,
    /// The files that hold something that is erased.
    pub files_to_clear: HashSet<FileId>,
}

/// One import or sync.
pub(crate) struct Intake<'a> {
    store: &'a Store,
    received: Received,
    /// The clashes from before this intake, so that only new ones are reported. `None` until
    /// something arrives.
    known_conflicts: Option<BTreeSet<(Id, String)>>,
    new_changes: HashSet<Uuid>,
    /// Every change that came, new or not.
    seen_changes: HashSet<Uuid>,
    /// The players, lists and classes that those name.
    named: HashSet<Id>,
    /// The changes that have removed a game that came.
    removals: HashSet<Uuid>,
}

impl<'a> Intake<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            received: Received::default(),
            known_conflicts: None,
            new_changes: HashSet::default(),
            seen_changes: HashSet::default(),
            named: HashSet::default(),
            removals: HashSet::default(),
        }
    }

    /// Adds what is new. `progress` hears how many games have been handled.
    pub fn take(
        &mut self,
        mut staging: Staging,
        files: &FileSizes,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let store = self.store;
        if self.known_conflicts.is_none() {
            self.known_conflicts = Some(store.read(log::state)?.conflicts);
        }
        // The changes come first, since they decide whose each game is.
        let changes = std::mem::take(&mut staging.changes);
        if staging.has_texts() || !changes.is_empty() {
            store.write(|db| {
                staging.each_text(|text, file| add_text(db, text, file, files))?;
                self.add_changes(db, changes, files)
            })?;
        }
        let (mut batch, mut handled) = (Vec::new(), 0);
        staging.each_game(|game| {
            batch.push(game);
            if batch.len() == BATCH {
                self.add_batch(std::mem::take(&mut batch), files)?;
                handled += BATCH as u64;
                progress(handled);
                thread::sleep(TURN_FOR_OTHERS);
            }
            Ok(())
        })?;
        if batch.is_empty() { Ok(()) } else { self.add_batch(batch, files) }
    }

    fn add_batch(&mut self, batch: Vec<StagedGame>, files: &FileSizes) -> Result<()> {
        self.store.write(|db| {
            // 16 MB keeps the indexes in memory.
            db.connection.pragma_update(None, "cache_size", -16_000)?;
            self.add_games(db, batch, files)
        })
    }

    /// The files so far that hold something that is erased.
    pub fn files_to_clear(&self) -> &HashSet<FileId> {
        &self.received.files_to_clear
    }

    pub fn finish(mut self) -> Result<Received> {
        let store = self.store;
        self.show_games_whose_day_has_come()?;
        store.update_standings()?;
        store.read(|db| {
            let waiting = "SELECT 1 FROM changes WHERE erasure = ?";
            self.received.is_erase_waiting = db.exists(waiting, [log::Erasing::Waiting as u8])?;
            for id in db.column("SELECT id FROM games WHERE is_early", [])? {
                self.received.early.note(|| Uuid::from_bytes(id).to_string());
            }
            self.note_changes(db)
        })?;
        Ok(self.received)
    }

    fn show_games_whose_day_has_come(&mut self) -> Result<()> {
        let sql = format!("SELECT {} FROM games g WHERE is_early AND at <= ?", GameRow::COLUMNS);
        let latest = Record::newest_allowed()?;
        if !self.store.read(|db| db.exists(&sql, [latest]))? {
            return Ok(());
        }
        self.store.write(|db| {
            for game in db.rows::<_, Vec<_>>(&sql, [latest], GameRow::read)? {
                GameRow { is_early: false, ..game.clone() }.update(db, &game)?;
                self.received.added += 1;
            }
            tables::refresh(db).map(drop)
        })
    }

    fn note_changes(&mut self, db: &Database) -> Result<()> {
        let Some(known_conflicts) = &self.known_conflicts else { return Ok(()) };
        let listing = Listing::load(db)?;
        let new_conflicts = listing.state.conflicts.difference(known_conflicts);
        self.received.conflicts = new_conflicts.map(|(_, text)| text.clone()).collect();
        let mut lists = HashSet::default();
        for logged in &listing.log {
            let id = logged.change.id;
            if self.new_changes.contains(&id) {
                let mut change = listing.describe(logged)?;
                if let Some(change) = change.as_mut().filter(|change| change.takes_away) {
                    change.can_undo &= permission::may_change(db, &logged.change)?;
                }
                self.received.changes.extend(change);
                lists.extend(logged.change.steps.iter().filter_map(|step| match step {
                    Step::SaveList { list, contents: Some(_), .. } => {
                        Some(listing.state.names.now(list.id))
                    }
                    _ => None,
                }));
            }
            let mut removed = listing.state.removed.get(&id).into_iter().flatten();
            let keeps_out =
                self.removals.contains(&id) || removed.any(|id| self.named.contains(id));
            if keeps_out && !self.seen_changes.contains(&id) {
                self.received.removals.extend(listing.describe(logged)?);
            }
        }
        self.received.lists = lists.len();
        Ok(())
    }
}

fn add_text(db: &Database, text: &str, file: FileId, files: &FileSizes) -> Result<()> {
    let digest = digest(text);
    log::save_text_as(db, &digest, text)?;
    let stored = db.value("SELECT file FROM word_lists WHERE digest = ?", [&digest])?;
    let sql = "UPDATE word_lists SET file = ?1 WHERE digest = ?2 AND file <> ?1";
    db.execute(sql, (files.better(stored, file), &digest))
}
