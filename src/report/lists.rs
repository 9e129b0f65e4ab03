//! The word lists that can be played with no file.

use anyhow::Result;
use serde_json::{Value, json};

use crate::lexicon::Source;
use crate::store::{Database, ListSummary};

/// The saved lists, and then the built-in ones.
pub(crate) fn gather(db: &Database) -> Result<Vec<ListSummary>> {
    let built_in = Source::built_in_lists().into_iter().filter_map(|source| {
        Some(ListSummary { words: source.built_in_words()?.len() as u32, has_clues: false, source })
    });
    Ok(db.saved_lists()?.into_iter().chain(built_in).collect())
}

pub(crate) fn rows(lists: &[ListSummary]) -> Vec<Value> {
    lists
        .iter()
        .map(|list| json!({ "list": list.source.to_string(), "words": list.words }))
        .collect()
}
