//! Merging another database into this one. Where the two have different versions of a thing, each
//! rule picks the same one on either machine, so databases that merge each other end the same.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use rusqlite::Row;

use super::batch::{BATCH, Batch, relabelled};
use super::peer::{Peer, SharedGame, each_word_list, removed_games};
use crate::corrections::{ClassChange, Correction, Corrections, Origins, PlayerCorrections};
use crate::name::PlayerName;
use crate::record::Record;
use crate::store::corrections::apply::{self, Changes};
use crate::store::corrections::list_renames;
use crate::store::corrections::log::{self, without_removed};
use crate::store::games::row_reader::RowReader;
use crate::store::games::rows::{GameRow, keep_out};
use crate::store::games::seat::StoredSeat;
use crate::store::{Access, Database, Imported, KnownGames, Store, lists, players};
use crate::text::phrase::Occurrences;

/// What has come from other databases.
#[derive(Default)]
pub(crate) struct Received {
    /// Here, `conflicting` counts the games that two machines had differently.
    pub games: Imported,
    pub removed_games: u64,
    /// Of those, the ones that were removed one by one, by their numbers here.
    pub amended: Occurrences,
    /// By label, each new or changed list's number of words, and the number that it had.
    pub lists: BTreeMap<String, (u32, Option<u32>)>,
    pub corrections: Vec<Correction>,
    /// How each clash of corrections was settled.
    pub conflicts: Vec<String>,
    /// Made before the first change that has no way back.
    pub backup: Option<PathBuf>,
    /// Whether there was anything to lose, once that has been looked up.
    had_content: Option<bool>,
    /// Every name as it was spelled here at first, and in each other database.
    spellings: Vec<PlayerName>,
}

impl Store {
    /// Each step is committed by itself and can be repeated, so an interrupted run can be run again.
    /// Call [`Store::finish_merging`] at the end.
    pub fn merge_database(
        &self,
        peer: &Peer,
        known: &mut KnownGames,
        received: &mut Received,
    ) -> Result<()> {
        if received.had_content.is_none() {
            let sql = "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM lists)
                       OR EXISTS (SELECT 1 FROM players)";
            received.had_content = Some(self.read(|ours| ours.value(sql, []))?);
            received.spellings = self.read(Database::player_names)?;
        }
        let theirs = peer.db();
        received.spellings.extend(theirs.player_names()?);
        self.merge_corrections(theirs, received)?;
        self.merge_removals(theirs, received)?;
        self.merge_lists(theirs, received)?;
        for batch in peer.news.chunks(BATCH) {
            let mut games = Vec::new();
            SharedGame::each(theirs, batch, |game| {
                games.push(game);
                Ok(())
            })?;
            self.merge_games(games, received)?;
        }
        known.add(&peer.news);
        Ok(())
    }

    /// The steps that wait until every database has been taken.
    pub fn finish_merging(&self, received: &Received) -> Result<()> {
        if !received.spellings.is_empty() {
            self.write(|db| agree_on_spellings(db, &received.spellings))?;
        }
        self.update_standings()?;
        if received.removed_games > 0 {
            self.erase_deleted_text()?;
        }
        Ok(())
    }

    /// A backup holds what is committed, so this may be called in the transaction of the change.
    fn back_up_once(&self, received: &mut Received) -> Result<()> {
        if received.backup.is_none()
            && received.had_content == Some(true)
            && matches!(self.access, Access::Write(..))
        {
            received.backup = Some(self.back_up_beside("sync")?);
        }
        Ok(())
    }

    fn merge_corrections(&self, theirs: &Database, received: &mut Received) -> Result<()> {
        let (offered, here) = (log::entries(theirs)?, self.read(log::entries)?);
        let mut new: BTreeSet<_> = &offered - &here;
        let arrived = list_renames::without_repeats(log::parsed(&new), &log::parsed(&here));
        new.extend(self.read(|ours| list_renames::extend_between(ours, theirs))?);
        let mut new_names = HashSet::new();
        for correction in &arrived {
            let has_way_back = match correction {
                Correction::Rename { to, .. } => {
                    new_names.insert(&to.0)
                        && self.read(|ours| players::find_exactly(ours, &to.0))?.is_none()
                }
                Correction::Class { change, .. } => !matches!(change, ClassChange::Remove),
                Correction::Reassign { .. } | Correction::RenameList { .. } => true,
                Correction::Merge { .. }
                | Correction::Remove { .. }
                | Correction::RemoveList { .. } => false,
            };
            if !has_way_back {
                self.back_up_once(received)?;
            }
        }
        self.write(|db| {
            let (known, games) = (log::load(db)?.conflicts, count_removed(db)?);
            add_up(&mut received.games.old_names_kept, apply::add(db, &new)?);
            received.removed_games += count_removed(db)? - games;
            let Corrections { lists, conflicts, .. } = log::load(db)?;
            let fresh =
                conflicts.into_iter().filter(|(at, _)| known.iter().all(|(known, _)| known != at));
            received.conflicts.extend(fresh.map(|(_, conflict)| conflict));
            // A sitting that was open during a rename saved its games under the former label.
            apply::to_lists(db, &lists)
        })?;
        received.corrections.extend(arrived);
        Ok(())
    }

    fn merge_removals(&self, theirs: &Database, received: &mut Received) -> Result<()> {
        let here: HashSet<_> = self.read(removed_games)?.into_iter().collect();
        let mut ids = removed_games(theirs)?;
        ids.retain(|id| !here.contains(id));
        for batch in ids.chunks(BATCH) {
            self.write_batch(|db| {
                let mut changes = Changes::default();
                for &id in batch {
                    if let Some(game) = GameRow::with_id(db, id)? {
                        self.back_up_once(received)?;
                        received.amended.note(|| format!("number {}", game.number));
                        changes.remove(db, game)?;
                        received.removed_games += 1;
                    }
                    keep_out(db, id)?;
                }
                changes.finish(db)
            })?;
        }
        Ok(())
    }

    fn merge_lists(&self, theirs: &Database, received: &mut Received) -> Result<()> {
        self.write(|db| {
            each_word_list(theirs, |words| lists::save_words(db, words))?;
            let (corrections, before) = (log::load(db)?.lists, lists::rows(db)?);
            for list in lists::rows(theirs)? {
                lists::offer(db, &corrections, lists::ListRow { is_received: true, ..list })?;
            }
            for list in lists::rows(db)? {
                let old = before.iter().find(|old| old.label == list.label);
                if let Some(old) = old {
                    if (&old.digest, &old.clues) == (&list.digest, &list.clues) {
                        continue;
                    }
                    self.back_up_once(received)?;
                }
                let change = (list.words, old.map(|old| old.words));
                received
                    .lists
                    .entry(list.label)
                    .and_modify(|(words, _)| *words = list.words)
                    .or_insert(change);
            }
            Ok(())
        })
    }

    fn merge_games(&self, games: Vec<SharedGame>, received: &mut Received) -> Result<()> {
        self.write_batch(|db| {
            let (corrections, mut reader) = (log::load(db)?, RowReader::new(db));
            let (mut batch, mut changes) = (Batch::default(), Changes::default());
            let stored = format!("SELECT {} FROM games g WHERE id = ?", SharedGame::columns());
            for SharedGame { game, origins } in games {
                let record = &*relabelled(&corrections.lists, &game.record);
                let read = |row: &Row<'_>| SharedGame::read(&mut reader, &corrections.players, row);
                let Some(ours) = db.optional_row(&stored, [record.id.as_bytes()], read)?.flatten()
                else {
                    let is_new = !db.has_seen(record.id)?
                        && add(db, &mut batch, &corrections.players, record, origins, received)?;
                    received.games.count(is_new);
                    continue;
                };
                received.games.count(!ours.game.record.is_finished());
                let is_replaced = is_preferred(record, &ours.game.record);
                if !is_replaced && origins == ours.origins {
                    continue;
                }
                let names = |origins| {
                    corrections.players.seating(record.id, record.time().instant(), origins).names
                };
                let [our_names, their_names] = [&ours.origins, &origins].map(names);
                let has_other_players = our_names
                    .iter()
                    .zip(&their_names)
                    .any(|(a, b)| a.is_some() && b.is_some() && a != b);
                if has_other_players
                    || (ours.game.record.is_finished() && !record.is_played_like(&ours.game.record))
                {
                    received.games.conflicting.note(|| record.describe());
                }
                let joined = if origins.len() == ours.origins.len() {
                    join(origins.clone(), ours.origins.clone())
                } else if is_replaced {
                    origins.clone()
                } else {
                    continue;
                };
                if is_replaced || names(&joined) != our_names {
                    self.back_up_once(received)?;
                }
                let Some(row) = GameRow::load(db, ours.game.number)? else { continue };
                if is_replaced {
                    changes.note(&row);
                    row.delete(db)?;
                    add(db, &mut batch, &corrections.players, record, joined, received)?;
                } else if joined != ours.origins {
                    changes.reseat(db, &corrections.players, row, joined)?;
                }
            }
            batch.finish(db)?;
            changes.finish(db).map(drop)
        })
    }
}

/// Names differ in letter case where they were first typed differently. A rename's spelling holds,
/// and otherwise capitals win.
fn agree_on_spellings(db: &Database, spellings: &[PlayerName]) -> Result<()> {
    let corrections = log::load(db)?.players;
    for spelling in spellings {
        let Some(player) = players::find_exactly(db, spelling)? else { continue };
        let ours = players::name(db, player)?;
        let capitalised = if spelling.as_str() < ours.as_str() { spelling } else { &ours };
        let agreed = corrections.spelling(&ours).unwrap_or(capitalised);
        if agreed.as_str() != ours.as_str() {
            players::set_name(db, player, agreed)?;
        }
    }
    Ok(())
}

/// Adds a game that is not stored, unless its only player was removed. Returns whether it did.
fn add(
    db: &Database,
    batch: &mut Batch,
    corrections: &PlayerCorrections,
    record: &Record,
    origins: Origins,
    received: &mut Received,
) -> Result<bool> {
    let seating = corrections.seating(record.id, record.time().instant(), &origins);
    if let [None] = seating.names[..] {
        return keep_out(db, record.id).map(|()| false);
    }
    let ids = players::of_seats(db, &seating.names, seating.keeps_old_name)?;
    let seats =
        ids.into_iter().zip(&record.seats).map(|(id, seat)| StoredSeat::new(id, seat.score));
    let row = batch.add(db, record, seats.collect())?;
    let origins = without_removed(origins, &seating.names);
    if corrections.holders(seating.names.iter().map(Option::as_ref)) != origins {
        log::store_origins(db, row.number, &origins)?;
    }
    if seating.keeps_old_name {
        received.games.old_names_kept.note(|| record.id.to_string());
    }
    Ok(true)
}

/// Of two versions of one game, as when a copied database finishes a paused one differently, the
/// later is preferred, and then the one that says more.
fn is_preferred(theirs: &Record, ours: &Record) -> bool {
    let rank = |game: &Record| {
        let mut nameless = game.clone();
        nameless.seats.iter_mut().for_each(|seat| seat.name = None);
        let detail = (
            game.in_match.map(|place| place.seat_lives.is_some()),
            game.setup.is_seeded,
            game.setup.is_clued,
            game.setup.digest.is_some(),
        );
        (game.is_finished(), game.time().instant(), detail, serde_json::to_string(&nameless).ok())
    };
    let is_same = ours.is_finished()
        && theirs.is_played_like(ours)
        && (&theirs.setup, theirs.in_match) == (&ours.setup, ours.in_match);
    !is_same && rank(theirs) > rank(ours)
}

/// Settles two versions of a game's original players, which differ after a reassignment by the first
/// release. A removal holds, and otherwise the names that sort first.
fn join(a: Origins, b: Origins) -> Origins {
    let a = without_removed(a, &b);
    let b = without_removed(b, &a);
    let key =
        |origins: &Origins| serde_json::to_string(origins).ok().map(|json| json.to_lowercase());
    if key(&a) <= key(&b) { a } else { b }
}

fn count_removed(db: &Database) -> Result<u64> {
    db.value("SELECT count(*) FROM removed_games", []).map(i64::unsigned_abs)
}

fn add_up(total: &mut Occurrences, more: Occurrences) {
    if total.count == 0 {
        total.example = more.example;
    }
    total.count += more.count;
}
