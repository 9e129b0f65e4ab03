//! Merging another database into this one. Where the two have different versions of a thing, each
//! rule picks the same one on either machine, so databases that merge each other end the same.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use anyhow::Result;

use super::batch::BATCH;
use super::peer::{Peer, SharedGame, each_word_list, removed_games};
use crate::corrections::{ClassChange, Correction, Corrections};
use crate::name::PlayerName;
use crate::store::corrections::apply::{self, Changes};
use crate::store::corrections::{list_renames, log};
use crate::store::games::rows::{GameRow, keep_out};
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
    pub(super) fn back_up_once(&self, received: &mut Received) -> Result<()> {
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
            received.games.old_names_kept.add(apply::add(db, &new)?);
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

fn count_removed(db: &Database) -> Result<u64> {
    db.value("SELECT count(*) FROM removed_games", []).map(i64::unsigned_abs)
}
