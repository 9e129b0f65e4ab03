//! The word lists as a table.

use super::table::{Column, Table};
use crate::lexicon::Source;
use crate::store::ListSummary;
use crate::store::Replaced;
use crate::text::fill;
use crate::text::phrase::counted;
use crate::text::phrase::number;
use crate::text::style::faint;

pub(crate) fn text(lists: &[ListSummary], max_width: usize) -> String {
    let is_saved = |list: &ListSummary| matches!(list.source, Source::File(_));
    let row = |list: &ListSummary| {
        let kind = match list.source {
            Source::File(_) if list.has_clues => "saved, with clues",
            Source::File(_) => "saved",
            Source::Theme(_) => "theme",
            _ => "built in",
        };
        vec![list.source.name().to_owned(), number(list.words), kind.to_owned()]
    };
    let columns = [Column::text("List"), Column::number("Words"), Column::label("Kind")];
    let advice = if lists.iter().any(is_saved) {
        "To play one: wordplay hangman --list NAME"
    } else {
        "To save your own: wordplay lists add FILE"
    };
    let table = Table::new(columns, lists.iter().map(row)).render(max_width);
    format!("{table}\n{}", faint(fill(advice, max_width)))
}

/// What saving other contents does to a list.
pub(crate) fn replacement(list: &Source, old: &Replaced) -> String {
    if !old.has_other_words {
        return format!("This replaces clues of {list}.");
    }
    format!(
        "This replaces the {} of {list}, and {} will no longer show in `wordplay progress`.",
        counted(old.words, "word"),
        counted(old.hidden_results, "result")
    )
}
