//! Carrying a list's rename to versions of the list that the renaming machine never saw.
//!
//! A rename is logged for each version, by its digest, so that the old name is free for a new list.
//! Whatever a database has under the old name before it hears of the rename is a version too. It
//! gets an entry with the rename's own instant, so every machine writes the same one.

use std::collections::BTreeSet;

use anyhow::Result;

use super::log::{self, StoredCorrection};
use crate::corrections::Correction;
use crate::lexicon::Source;
use crate::record::Record;
use crate::store::{Database, lists};

/// The entry for one version. All entries with the same instant and names are one rename.
struct Rename<'a> {
    at: i64,
    from: &'a str,
    to: &'a str,
    digest: &'a str,
}

impl<'a> Rename<'a> {
    fn of((at, correction): &'a (i64, Correction)) -> Option<Self> {
        match correction {
            Correction::RenameList { digest, from, to } => Some(Self { at: *at, from, to, digest }),
            _ => None,
        }
    }

    fn is_in(&self, log: &[(i64, Correction)]) -> bool {
        let mut renames = log.iter().filter_map(Rename::of);
        renames.any(|other| (other.at, other.from, other.to) == (self.at, self.from, self.to))
    }

    fn entry_for(&self, digest: &str) -> Result<StoredCorrection> {
        let (from, to) = (self.from.to_owned(), self.to.to_owned());
        let correction = Correction::RenameList { digest: digest.to_owned(), from, to };
        Ok((self.at, serde_json::to_string(&correction)?))
    }
}

/// The renames of one log that the other has not heard of, oldest first.
fn unheard<'a>(log: &'a [(i64, Correction)], other: &[(i64, Correction)]) -> Vec<Rename<'a>> {
    log.iter().filter_map(Rename::of).filter(|rename| !rename.is_in(other)).collect()
}

/// The entries by which each database's renames take the other's versions.
pub fn extend_between(a: &Database, b: &Database) -> Result<BTreeSet<StoredCorrection>> {
    let (log_a, log_b) = (log::parsed(&log::entries(a)?), log::parsed(&log::entries(b)?));
    let (only_a, only_b) = (unheard(&log_a, &log_b), unheard(&log_b, &log_a));
    let mut entries = BTreeSet::new();
    for (db, own, news) in [(a, &only_a, &only_b), (b, &only_b, &only_a)] {
        for (label, digest) in lists::versions(db)? {
            // The other side may still know this version by the name that it had before.
            let own = own.iter().filter(|rename| rename.digest == digest);
            let labels = own.map(|rename| rename.from).chain([&*label]).collect();
            entries.extend(follow(labels, &digest, news)?);
        }
    }
    Ok(entries)
}

/// The entries that take a version with one of these labels through the renames.
fn follow<'a>(
    mut labels: Vec<&'a str>,
    digest: &str,
    renames: &[Rename<'a>],
) -> Result<Vec<StoredCorrection>> {
    let mut entries = Vec::new();
    for rename in renames {
        if !labels.contains(&rename.from) {
            continue;
        }
        let is_logged = renames
            .iter()
            .any(|other| (other.from, other.to, other.digest) == (rename.from, rename.to, digest));
        if !is_logged {
            entries.push(rename.entry_for(digest)?);
        }
        labels = vec![rename.to];
    }
    Ok(entries)
}

/// The entries for the games of an export, which does not say what its machine had heard of. A
/// game's version counts if it was played before the rename, or if its words were saved here and
/// no list has the old name now.
pub fn extend_to_games(db: &Database, games: &[Record]) -> Result<BTreeSet<StoredCorrection>> {
    let log = log::parsed(&log::entries(db)?);
    let (renamed, known) = (log::load(db)?.lists, lists::versions(db)?);
    let mut entries = BTreeSet::new();
    if !log.iter().any(|entry| Rename::of(entry).is_some()) {
        return Ok(entries);
    }
    let mut seen = BTreeSet::new();
    for game in games.iter().filter(|game| matches!(game.setup.source, Source::File(_))) {
        let version =
            (game.setup.source.to_string(), game.setup.digest.clone().unwrap_or_default());
        let (label, digest) = &version;
        if !seen.insert(version.clone())
            || known.contains(&version)
            || renamed.new_label(label, Some(digest)).is_some()
        {
            continue;
        }
        let is_former = !known.iter().any(|(other, _)| other == label)
            && db.exists("SELECT 1 FROM word_lists WHERE digest = ?", [digest])?;
        let mut renames: Vec<_> = log.iter().filter_map(Rename::of).collect();
        renames.retain(|rename| is_former || rename.at >= game.time().instant());
        entries.extend(follow(vec![label], digest, &renames)?);
    }
    Ok(entries)
}

/// The corrections that have arrived, except those that only extend a rename that is logged here.
pub fn without_repeats(
    arrived: Vec<(i64, Correction)>,
    here: &[(i64, Correction)],
) -> Vec<Correction> {
    let is_new =
        |entry: &(i64, Correction)| Rename::of(entry).is_none_or(|rename| !rename.is_in(here));
    arrived.into_iter().filter(is_new).map(|(_, correction)| correction).collect()
}
