//! Users' word lists, saved under their labels.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use rusqlite::{Row, params};

use super::corrections::log;
use super::errors::{checked, damaged};
use super::{Database, Store};
use crate::corrections::ListCorrections;
use crate::lexicon::{Folding, Lexicon, Matching, Source};
use crate::text::{is_control, natural_order};

const COLUMNS: &str =
    "label, saved_by, saved_at, digest, clues, is_turkish, exact_accents, words, is_received";

/// How a list came to be saved. Between machines, the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SavedBy {
    Playing,
    /// An earlier release did not say.
    Unknown,
    Adding,
}

/// A saved list. Of two with one label, the greater holds, so the order of the fields matters.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ListRow {
    pub label: String,
    pub saved_by: SavedBy,
    pub saved_at: i64,
    pub digest: String,
    pub clues: String,
    pub is_turkish: bool,
    pub exact_accents: bool,
    pub words: u32,
    /// Whether the contents came from another database.
    pub is_received: bool,
}

/// What saving other contents under a list's name would replace.
pub(crate) struct Replaced {
    pub words: u32,
    pub has_other_words: bool,
    pub loses_clues: bool,
    /// The players' results at words that the new list lacks.
    pub hidden_results: usize,
    pub is_received: bool,
    pub saved_by: SavedBy,
}

impl Replaced {
    /// False if the new contents only add clues.
    pub fn loses_something(&self) -> bool {
        self.has_other_words || self.loses_clues
    }
}

impl ListRow {
    fn read(row: &Row<'_>) -> Result<Self> {
        let saved_by = match row.get(1)? {
            0 => SavedBy::Playing,
            1 => SavedBy::Unknown,
            2 => SavedBy::Adding,
            _ => bail!(damaged("a saved list is unreadable")),
        };
        Ok(Self {
            label: row.get(0)?,
            saved_by,
            saved_at: row.get(2)?,
            digest: row.get(3)?,
            clues: row.get(4)?,
            is_turkish: row.get(5)?,
            exact_accents: row.get(6)?,
            words: row.get(7)?,
            is_received: row.get(8)?,
        })
    }

    fn find(db: &Database, label: &str) -> Result<Option<Self>> {
        db.optional_row(
            &format!("SELECT {COLUMNS} FROM lists WHERE label = ?"),
            [label],
            Self::read,
        )
    }

    fn has_contents_of(&self, other: &Self) -> bool {
        (&self.digest, &self.clues, self.is_turkish, self.exact_accents)
            == (&other.digest, &other.clues, other.is_turkish, other.exact_accents)
    }

    pub fn write(&self, db: &Database) -> Result<()> {
        let values = params![
            self.label,
            self.saved_by as u8,
            self.saved_at,
            self.digest,
            self.clues,
            self.is_turkish,
            self.exact_accents,
            self.words,
            self.is_received,
        ];
        db.execute(
            &format!("REPLACE INTO lists ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"),
            values,
        )
    }
}

pub(crate) struct ListSummary {
    pub source: Source,
    pub words: u32,
    pub has_clues: bool,
}

impl Database {
    /// In order of name, with `week2` before `week10`.
    pub fn saved_lists(&self) -> Result<Vec<ListSummary>> {
        let sql = "SELECT label, words, octet_length(clues) > 0 FROM lists ORDER BY label";
        let mut lists: Vec<_> = self.rows(sql, [], |row| {
            let (label, words, has_clues): (String, _, _) = row.try_into()?;
            Ok(ListSummary { source: Source::file(&label), words, has_clues })
        })?;
        lists.sort_by_cached_key(|list| natural_order(list.source.name()));
        Ok(lists)
    }

    pub fn saved_sources(&self) -> Result<Vec<Source>> {
        Ok(self.saved_lists()?.into_iter().map(|list| list.source).collect())
    }

    pub fn has_list(&self, list: &Source) -> Result<bool> {
        self.exists("SELECT 1 FROM lists WHERE label = ?", [list])
    }

    /// The list that a rename has made of these words under this label. Their games go there.
    pub fn renamed_list(&self, list: &Source, words: &Lexicon) -> Result<Option<Source>> {
        let corrections = log::load(self)?.lists;
        Ok(corrections.new_label(&list.to_string(), Some(words.digest())).map(Source::from_label))
    }

    /// `None` if no list has this name, or it has these words and clues.
    pub fn replaced_by(&self, list: &Source, words: &Lexicon) -> Result<Option<Replaced>> {
        let Some(old) = ListRow::find(self, &list.to_string())? else { return Ok(None) };
        if (&*old.digest, &*old.clues) == (words.digest(), words.clues()) {
            return Ok(None);
        }
        let old_words = self.saved_list(list, false)?;
        let mut played: Vec<String> =
            self.column("SELECT word FROM word_results WHERE list = ?", [list])?;
        played.retain(|word| {
            !words.contains(word) && old_words.as_ref().is_some_and(|old| old.contains(word))
        });
        let new_clues: HashSet<_> = words.clues().lines().collect();
        Ok(Some(Replaced {
            words: old.words,
            has_other_words: old.digest != words.digest(),
            loses_clues: old.clues.lines().any(|line| !new_clues.contains(line)),
            hidden_results: played.len(),
            is_received: old.is_received,
            saved_by: old.saved_by,
        }))
    }

    /// One word's clue, which takes no reading of the list's words.
    pub fn saved_clue(&self, list: &Source, word: &str) -> Result<Option<String>> {
        let clues: Option<String> =
            self.optional_value("SELECT clues FROM lists WHERE label = ?", [list])?;
        let clue = clues
            .iter()
            .flat_map(|clues| clues.lines())
            .find_map(|line| line.strip_prefix(word)?.strip_prefix('\t'));
        clue.map(|clue| checked(clue.to_owned())).transpose()
    }

    /// The words of a saved list or a built-in one.
    pub fn list_words(&self, list: &Source, exact_accents: bool) -> Result<Option<Lexicon>> {
        Ok(self.saved_list(list, exact_accents)?.or_else(|| list.built_in_words()))
    }

    /// `exact_accents` adds to what was saved.
    pub fn saved_list(&self, list: &Source, exact_accents: bool) -> Result<Option<Lexicon>> {
        let sql = "SELECT digest, w.words, clues, is_turkish, exact_accents
                   FROM lists JOIN word_lists w USING (digest) WHERE label = ?";
        let found: Option<(String, String, String, bool, bool)> =
            self.optional_row(sql, [list], |row| Ok(row.try_into()?))?;
        let Some((digest, words, clues, is_turkish, is_exact)) = found else { return Ok(None) };
        let is_printable =
            !clues.contains(|character| is_control(character) && !matches!(character, '\t' | '\n'));
        let matching = Matching::for_words(&words, is_exact || exact_accents, is_turkish);
        let words = Lexicon::stored(words, &digest, matching, clues);
        ensure!(
            is_printable && words.is_some(),
            damaged(format!("the list {list} is not as it was saved"))
        );
        Ok(words)
    }
}

impl Store {
    /// Makes these words the list of this label.
    pub fn save_list(&self, list: &Source, words: &Lexicon, saved_by: SavedBy) -> Result<()> {
        let Matching { exact_accents, folding } = words.matching();
        let mut new = ListRow {
            label: list.to_string(),
            saved_by,
            saved_at: 0,
            digest: words.digest().to_owned(),
            clues: words.clues().to_owned(),
            is_turkish: folding == Some(Folding::Turkish),
            exact_accents,
            words: words.len() as u32,
            is_received: false,
        };
        self.write(|db| {
            if let Some(old) = ListRow::find(db, &new.label)? {
                let is_same = old.has_contents_of(&new) && old.saved_by >= saved_by;
                if is_same || (old.is_received && saved_by == SavedBy::Playing) {
                    return Ok(());
                }
                // Keep the higher rank, or the next sync would bring the old contents back.
                new.saved_by = saved_by.max(old.saved_by);
            }
            save_words(db, words)?;
            new.saved_at = log::next_instant(db)?;
            new.write(db)
        })
    }
}

pub(super) fn rows(db: &Database) -> Result<Vec<ListRow>> {
    db.rows(&format!("SELECT {COLUMNS} FROM lists"), [], ListRow::read)
}

/// The label and digest of each version of a user's list that is saved or was played.
pub(super) fn versions(db: &Database) -> Result<Vec<(String, String)>> {
    let sql = "SELECT list, coalesce(list_digest, '') FROM setups WHERE list GLOB 'file:*'
               UNION SELECT label, digest FROM lists";
    db.rows(sql, [], |row| Ok(row.try_into()?))
}

/// Saves a list under the label that it now has, unless it was removed or a greater one is there.
pub(super) fn offer(db: &Database, corrections: &ListCorrections, mut list: ListRow) -> Result<()> {
    if corrections.is_removed(&list.label, list.saved_at) {
        return Ok(());
    }
    if let Some(label) = corrections.new_label(&list.label, Some(&list.digest)) {
        list.label = label.to_owned();
    }
    if corrections.is_removed(&list.label, list.saved_at) {
        return Ok(());
    }
    if let Some(here) = ListRow::find(db, &list.label)? {
        // One's own contents stay one's own when they come back, unless someone has added them.
        if here.has_contents_of(&list) && here.saved_by >= list.saved_by {
            list.is_received = here.is_received;
        }
        if here >= list {
            return Ok(());
        }
    }
    list.write(db)
}

pub(super) fn save_words(db: &Database, words: &Lexicon) -> Result<()> {
    if !db.exists("SELECT 1 FROM word_lists WHERE digest = ?", [words.digest()])? {
        let sql = "INSERT INTO word_lists (digest, words) VALUES (?, ?)";
        db.execute(sql, [words.digest(), words.text()])?;
    }
    Ok(())
}
