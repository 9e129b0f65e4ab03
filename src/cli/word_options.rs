//! `--words` and its companions, and the list that they lead to.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::games::{Rules, Setup};
use crate::lexicon::{Level, Lexicon, Matching, Source, file};
use crate::system::notice;
use crate::text::{composed, printable};

#[derive(Args, Default)]
pub(super) struct WordOptions {
    /// Your own words: a list, words with clues, a workbook, KVTML or JSON
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Read each line of the file as one entry, such as "ice cream"
    #[arg(long)]
    phrases: bool,
    /// Make letters such as ñ and å letters of their own
    #[arg(long)]
    pub exact_accents: bool,
    /// The file's column of words: a number from 1, or a heading
    #[arg(long, value_name = "C")]
    column: Option<file::Column>,
    /// The file's column of clues
    #[arg(long, value_name = "C")]
    clue_column: Option<file::Column>,
    /// The file's encoding, such as windows-1250 [default: Unicode, else windows-1252]
    #[arg(long, value_name = "LABEL", value_parser = super::options::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
}

/// Words, and where they came from.
#[derive(Clone)]
pub(super) struct WordList {
    pub source: Source,
    pub words: Lexicon,
}

impl WordOptions {
    fn file_options(&self) -> file::Options {
        file::Options {
            phrases: self.phrases,
            exact_accents: self.exact_accents,
            column: self.column.clone(),
            clue_column: self.clue_column.clone(),
            encoding: self.encoding,
            ..file::Options::default()
        }
    }

    /// The file's words as a stored game matched them, if a file was named.
    pub fn read_for(&self, matching: Matching) -> Result<Option<WordList>> {
        self.read_with(file::Options { matching: Some(matching), ..self.file_options() })
    }

    /// The file's words, else the whole dictionary, for Ghost.
    pub fn list_to_spell(&self) -> Result<WordList> {
        let options = file::Options { is_for_spelling: true, ..self.file_options() };
        Ok(self.read_with(options)?.unwrap_or_else(WordList::english))
    }

    fn read_with(&self, options: file::Options) -> Result<Option<WordList>> {
        let Some(path) = &self.words else { return Ok(None) };
        let reading = file::read(path, &options)?;
        if let Some(remarks) = reading.notice {
            notice(&format!("note: {}: {remarks}", path.display()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Some(WordList {
            source: Source::File(composed(printable(name.trim()).into_owned())),
            words: reading.lexicon,
        }))
    }

    /// The file's words, else the level's, else the whole dictionary.
    pub fn list_or(&self, level: Option<Level>) -> Result<WordList> {
        let built_in = || level.map_or_else(WordList::english, WordList::level);
        Ok(self.read_with(self.file_options())?.unwrap_or_else(built_in))
    }

    /// The file or the dictionary, for a message.
    pub fn name(&self) -> String {
        self.words.as_ref().map_or("the dictionary".into(), |path| path.display().to_string())
    }
}

impl WordList {
    pub fn level(level: Level) -> Self {
        Self { source: Source::Level(level), words: Lexicon::level(level) }
    }

    pub fn english() -> Self {
        Self { source: Source::English, words: Lexicon::english() }
    }

    pub fn setup(&self, rules: impl Rules + Serialize + 'static) -> Setup {
        Setup::new(rules, self.source.clone(), Some(self.words.digest()))
    }
}
