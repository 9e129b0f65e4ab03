//! Users' word lists, saved under their labels.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::errors::damaged;
use super::{Database, Store, mends, standings, word_results};
use crate::lexicon::{Keys, Lexicon, Matching, Source};
use crate::mends::{ListMends, Mend};
use crate::text::is_control;

const COLUMNS: &str = "label, saved_at, digest, clues, is_turkish, exact_accents, words";

/// A row of [`COLUMNS`]. Of two with one label, the greater holds.
pub(super) type ListRow = (String, i64, String, String, bool, bool, i64);

pub(crate) struct ListSummary {
    pub source: Source,
    pub words: u32,
    pub has_clues: bool,
}

impl Database {
    /// In order of label.
    pub fn saved_lists(&self) -> Result<Vec<ListSummary>> {
        let sql = "SELECT label, words, octet_length(clues) > 0 FROM lists ORDER BY label";
        self.rows(sql, [], |row| {
            let (label, words, has_clues): (String, _, _) = row.try_into()?;
            Ok(ListSummary { source: Source::file(&label), words, has_clues })
        })
    }

    pub fn saved_sources(&self) -> Result<Vec<Source>> {
        Ok(self.saved_lists()?.into_iter().map(|list| list.source).collect())
    }

    pub fn has_list(&self, list: &Source) -> Result<bool> {
        self.exists("SELECT 1 FROM lists WHERE label = ?", [list])
    }

    /// The list that a rename has made of these words under this label. Their games go there.
    pub fn renamed_list(&self, list: &Source, words: &Lexicon) -> Result<Option<Source>> {
        let mends = mends::load(self)?.lists;
        Ok(mends.new_label(&list.to_string(), Some(words.digest())).map(Source::from_label))
    }

    /// `exact_accents` adds to what was saved.
    pub fn saved_list(&self, list: &Source, exact_accents: bool) -> Result<Option<Lexicon>> {
        let sql = "SELECT digest, w.words, clues, is_turkish, exact_accents
                   FROM lists JOIN word_lists w USING (digest) WHERE label = ?";
        let found: Option<(String, String, String, bool, bool)> =
            self.optional_row(sql, [list], |row| Ok(row.try_into()?))?;
        let Some((digest, words, clues, is_turkish, is_exact)) = found else { return Ok(None) };
        let is_printable = !clues.contains(|sign| is_control(sign) && !matches!(sign, '\t' | '\n'));
        let matching = Matching::for_words(&words, is_exact || exact_accents, is_turkish);
        let words = Lexicon::stored(words, &digest, matching, clues).filter(|_| is_printable);
        ensure!(words.is_some(), damaged(format!("the list {list} is not as it was saved")));
        Ok(words)
    }
}

impl Store {
    /// Makes these words the list of this label.
    pub fn save_list(&self, list: &Source, words: &Lexicon) -> Result<()> {
        let Matching { exact_accents, keys } = words.matching();
        let (label, is_turkish) = (list.to_string(), keys == Some(Keys::Turkish));
        let values = (&label, words.digest(), is_turkish, exact_accents, words.clues());
        let same = "SELECT 1 FROM lists WHERE (label, digest, is_turkish, exact_accents, clues) = (?, ?, ?, ?, ?)";
        if self.read(|db| db.exists(same, values))? {
            return Ok(());
        }
        self.write(|db| {
            save_words(db, words)?;
            let (digest, clues) = (words.digest().to_owned(), words.clues().to_owned());
            let (saved_at, length) = (mends::next_instant(db)?, words.len() as i64);
            put(db, (label, saved_at, digest, clues, is_turkish, exact_accents, length))
        })
    }

    /// Relabels a list and its games. If both labels have a list, the one saved later stays.
    pub fn rename_list(&self, old: &Source, new: &Source) -> Result<()> {
        let (from, to) = (old.to_string(), new.to_string());
        self.write(|db| {
            let digests = "SELECT coalesce(list_digest, '') FROM setups WHERE list = ?1 UNION SELECT digest FROM lists WHERE label = ?1";
            let rename = |digest| Mend::RenameList { digest, from: from.clone(), to: to.clone() };
            let mut log: Vec<_> = db.column(digests, [old])?.into_iter().map(rename).collect();
            // Another machine may have older contents under the old label.
            log.push(Mend::RemoveList { label: from.clone() });
            let rows = rows(db)?.into_iter().filter(|(label, ..)| [&from, &to].contains(&label));
            let kept = rows.max_by_key(|(_, saved_at, ..)| *saved_at);
            mends::make(db, log)?;
            let Some(mut kept) = kept else { return Ok(()) };
            (kept.0, kept.1) = (to.clone(), mends::next_instant(db)?);
            put(db, kept)
        })?;
        self.update_standings()
    }

    /// The words stay, since its games resume and are reviewed with them.
    pub fn remove_list(&self, list: &Source) -> Result<()> {
        self.write(|db| mends::make(db, [Mend::RemoveList { label: list.to_string() }]))
    }
}

pub(super) fn rows(db: &Database) -> Result<Vec<ListRow>> {
    db.rows(&format!("SELECT {COLUMNS} FROM lists"), [], |row| Ok(row.try_into()?))
}

/// Saves contents under the label that they now have, unless they were removed.
pub(super) fn offer(db: &Database, mends: &ListMends, mut row: ListRow) -> Result<()> {
    let (label, saved_at, digest, ..) = &mut row;
    let was_removed = mends.is_removed(label, *saved_at);
    *label = mends.new_label(label, Some(digest)).unwrap_or(label).to_owned();
    if was_removed || mends.is_removed(label, *saved_at) { Ok(()) } else { put(db, row) }
}

/// Saves contents, unless later ones are there.
fn put(db: &Database, row: ListRow) -> Result<()> {
    let sql = format!(
        "REPLACE INTO lists ({COLUMNS}) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
         WHERE NOT EXISTS (SELECT 1 FROM lists WHERE label = ?1 AND ({COLUMNS}) >= (?1, ?2, ?3, ?4, ?5, ?6, ?7))"
    );
    db.execute(&sql, row)
}

/// Brings the saved lists and the games' labels in line with the mends.
pub(super) fn apply(db: &Database, mends: &ListMends) -> Result<()> {
    for row in rows(db)? {
        let (label, saved_at, digest, ..) = &row;
        if mends.is_removed(label, *saved_at) || mends.new_label(label, Some(digest)).is_some() {
            db.execute("DELETE FROM lists WHERE label = ?", [label])?;
            offer(db, mends, row)?;
        }
    }
    let setups: Vec<(i64, String, Option<String>)> =
        db.rows("SELECT id, list, list_digest FROM setups", [], |row| Ok(row.try_into()?))?;
    let mut changed = HashSet::new();
    for (id, label, digest) in &setups {
        if let Some(new_label) = mends.new_label(label, digest.as_deref()) {
            db.execute("UPDATE setups SET list = ? WHERE id = ?", (new_label, id))?;
            // The menu's choice ends with the list's label.
            let sql = "UPDATE players SET last_words = replace(last_words, ?1, ?2)
                       WHERE substr(last_words, -length(?1)) = ?1";
            db.execute(sql, (label, new_label))?;
            changed.extend([label, new_label].map(Source::from_label));
        }
    }
    changed.iter().try_for_each(|list| word_results::rebuild_list(db, list))?;
    if changed.is_empty() { Ok(()) } else { standings::mark_behind(db) }
}

pub(super) fn save_words(db: &Database, words: &Lexicon) -> Result<()> {
    if !db.exists("SELECT 1 FROM word_lists WHERE digest = ?", [words.digest()])? {
        let sql = "INSERT INTO word_lists (digest, words) VALUES (?, ?)";
        db.execute(sql, [words.digest(), words.text()])?;
    }
    Ok(())
}
