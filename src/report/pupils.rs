//! The gradebook turned round: a section for each pupil, which names no other.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::progress::{Gradebook, PlayerProgress, Total};
use crate::lexicon::meaning;
use crate::name::PlayerName;

#[derive(Serialize)]
pub(crate) struct Pupil<'a> {
    pub player: &'a PlayerName,
    #[serde(flatten)]
    pub total: Total,
    pub lists: Vec<ListResult<'a>>,
    /// The words that were lost at the latest try.
    pub practise: Vec<Practice<'a>>,
}

#[derive(Serialize)]
pub(crate) struct ListResult<'a> {
    pub list: String,
    #[serde(skip)]
    pub name: &'a str,
    pub words: usize,
    pub seen: usize,
    pub first_try: usize,
    pub clean: usize,
}

#[derive(Serialize)]
pub(crate) struct Practice<'a> {
    pub word: &'a str,
    pub clue: Option<String>,
}

pub(crate) fn sections(book: &Gradebook) -> Vec<Pupil<'_>> {
    let section = |(row, player)| {
        let mut pupil =
            Pupil { player, total: book.total(row), lists: Vec::new(), practise: Vec::new() };
        for list in &book.lists {
            let PlayerProgress { seen, first_try, clean, missed } =
                PlayerProgress::of(&list.results[row]);
            let (label, name) = (list.source.to_string(), list.source.name());
            pupil.lists.push(ListResult {
                list: label,
                name,
                words: list.total,
                seen,
                first_try,
                clean,
            });
            for word in missed {
                if pupil.practise.iter().all(|other| other.word != word) {
                    pupil.practise.push(Practice {
                        word,
                        clue: meaning(word, &list.source, list.saved.as_ref()),
                    });
                }
            }
        }
        pupil
    };
    book.players.iter().enumerate().map(section).collect()
}

/// A row for each pupil and list.
pub(crate) fn csv(pupils: &[Pupil<'_>]) -> Result<String> {
    let mut rows = Vec::new();
    for pupil in pupils {
        for list in &pupil.lists {
            let mut row = json!(list);
            row["player"] = json!(pupil.player);
            rows.push(row);
        }
    }
    super::csv(&["player", "list", "words", "seen", "first_try", "clean"], rows)
}
