//! Users' word lists, saved under their labels.

use anyhow::{Result, ensure};
use rusqlite::{Connection, OptionalExtension, params};

use super::errors::Damage;
use super::{Snapshot, Store, standings, word_results};
use crate::games::Setup;
use crate::lexicon::{Keys, Lexicon, Matching, Source};
use crate::text::is_control;
use crate::time::Timestamp;

pub(crate) struct ListSummary {
    pub source: Source,
    pub words: u32,
    pub has_clues: bool,
}

impl Snapshot<'_> {
    /// In order of label.
    pub fn saved_lists(&self) -> Result<Vec<ListSummary>> {
        let mut statement = self
            .db
            .prepare("SELECT label, words, octet_length(clues) > 0 FROM lists ORDER BY label")?;
        let lists = statement.query_map([], |row| {
            let (label, words, has_clues): (String, _, _) = row.try_into()?;
            Ok(ListSummary { source: Source::file(&label), words, has_clues })
        })?;
        Ok(lists.collect::<Result<_, _>>()?)
    }

    pub fn has_list(&self, list: &Source) -> Result<bool> {
        Ok(self
            .db
            .prepare_cached("SELECT 1 FROM lists WHERE label = ?")?
            .exists([list.to_string()])?)
    }

    /// `exact_accents` adds to what was saved.
    pub fn saved_list(&self, list: &Source, exact_accents: bool) -> Result<Option<Lexicon>> {
        let sql = "SELECT digest, w.words, clues, is_turkish, exact_accents
                   FROM lists JOIN word_lists w USING (digest) WHERE label = ?";
        let found: Option<(String, String, String, bool, bool)> = self
            .db
            .prepare_cached(sql)?
            .query_row([list.to_string()], |row| row.try_into())
            .optional()?;
        let Some((digest, words, clues, is_turkish, is_exact)) = found else { return Ok(None) };
        let is_printable = !clues.contains(|sign| is_control(sign) && !matches!(sign, '\t' | '\n'));
        let matching = Matching::for_words(&words, is_exact || exact_accents, is_turkish);
        let words = Lexicon::stored(words, &digest, matching, clues).filter(|_| is_printable);
        ensure!(words.is_some(), Damage(format!("the list {list} is not as it was saved")));
        Ok(words)
    }
}

impl Store {
    /// Makes these words the list of this label.
    pub fn save_list(&self, list: &Source, words: &Lexicon) -> Result<()> {
        let Matching { exact_accents, keys } = words.matching();
        let values = params![
            list.to_string(),
            words.digest(),
            keys == Some(Keys::Turkish),
            exact_accents,
            words.clues()
        ];
        let same = "SELECT 1 FROM lists WHERE (label, digest, is_turkish, exact_accents, clues) = (?, ?, ?, ?, ?)";
        if self.read(|snapshot| Ok(snapshot.db.prepare(same)?.exists(values)?))? {
            return Ok(());
        }
        let more = params![words.len() as i64, Timestamp::now()?.instant()];
        self.write(|db| {
            save_words(db, words)?;
            let sql = "REPLACE INTO lists (label, digest, is_turkish, exact_accents, clues, words, saved_at)
                       VALUES (?, ?, ?, ?, ?, ?, ?)";
            db.execute(sql, &*[values, more].concat())?;
            Ok(())
        })
    }

    /// Relabels a list and its games. If both labels have a list, the one saved later stays.
    pub fn rename_list(&self, old: &Source, new: &Source) -> Result<()> {
        let labels = [old.to_string(), new.to_string()];
        self.write(|db| {
            for sql in [
                "DELETE FROM lists WHERE label = ?1 AND saved_at < (SELECT saved_at FROM lists WHERE label = ?2)",
                "UPDATE OR REPLACE lists SET label = ?2 WHERE label = ?1",
                "UPDATE list_aliases SET heir = ?2 WHERE heir = ?1",
                "REPLACE INTO list_aliases (label, digest, heir)
                 SELECT list, coalesce(list_digest, ''), ?2 FROM setups WHERE list = ?1",
                "UPDATE setups SET list = ?2 WHERE list = ?1",
            ] {
                db.execute(sql, [&labels[0], &labels[1]])?;
            }
            word_results::rebuild_lists(db, &[old, new])?;
            standings::mark_behind(db)
        })?;
        self.update_standings()
    }

    /// The words stay, since its games resume and are reviewed with them.
    pub fn remove_list(&self, list: &Source) -> Result<()> {
        self.write(|db| {
            Ok(db.execute("DELETE FROM lists WHERE label = ?", [list.to_string()]).map(drop)?)
        })
    }
}

pub(super) fn save_words(db: &Connection, words: &Lexicon) -> Result<()> {
    if !db.prepare("SELECT 1 FROM word_lists WHERE digest = ?")?.exists([words.digest()])? {
        db.execute(
            "INSERT INTO word_lists (digest, words) VALUES (?, ?)",
            [words.digest(), words.text()],
        )?;
    }
    Ok(())
}

/// The list that an imported game belongs to, if its own has been renamed here.
pub(super) fn heir(db: &Connection, setup: &Setup) -> Result<Option<Source>> {
    let sql = "SELECT heir FROM list_aliases WHERE label = ? AND digest = coalesce(?, '')";
    let heir = db
        .prepare_cached(sql)?
        .query_row(params![setup.source.to_string(), setup.digest], |row| row.get::<_, String>(0));
    Ok(heir.optional()?.as_deref().map(Source::from_label))
}
