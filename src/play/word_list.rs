//! The words to play with, from a file, the database or the program.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use serde::Serialize;

use super::context::Context;
use super::list_names;
use crate::games::{Rules, Setup};
use crate::lexicon::{Lexicon, Source, file};
use crate::store::Database;
use crate::system::notice;

/// Words, and where they came from.
#[derive(Clone)]
pub(super) struct WordList {
    pub source: Source,
    pub words: Lexicon,
}

impl WordList {
    pub fn read(path: &Path, options: &file::Options) -> Result<Self> {
        let file = file::read(path, options)?;
        if let Some(remarks) = file.notice {
            notice(&format!("note: {}: {remarks}", path.display()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self { source: Source::file(&format!("file:{name}")), words: file.lexicon })
    }

    /// A saved list or a built-in one.
    pub fn saved(context: &Context, name: &str, exact_accents: bool) -> Result<Self> {
        context.reader()?.read(|db| {
            let source = list_names::resolve(db, name)?;
            ensure!(
                db.has_list(&source)? || Source::built_in_lists().contains(&source),
                "there is no list {source} to play; `wordplay lists` shows those that there are"
            );
            Self::load(db, source, exact_accents)
        })
    }

    pub fn load(db: &Database, source: Source, exact_accents: bool) -> Result<Self> {
        let words = db.saved_list(&source, exact_accents)?.or_else(|| source.built_in_words());
        Ok(Self { words: words.context("the list has just been removed")?, source })
    }

    pub fn built_in(source: Source) -> Result<Self> {
        Ok(Self { words: source.built_in_words().context("the list is not built in")?, source })
    }

    pub fn setup(&self, rules: impl Rules + Serialize + 'static) -> Setup {
        Setup::new(rules, self.source.clone(), Some(self.words.digest()))
    }
}
