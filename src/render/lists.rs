//! The word lists as a table.

use super::table::{Column, Table};
use crate::lexicon::Source;
use crate::store::ListSummary;
use crate::text::fill;
use crate::text::phrase::number;
use crate::text::style::faint;

pub(crate) fn text(lists: &[ListSummary], max_width: usize) -> String {
    let is_saved = |list: &ListSummary| matches!(list.source, Source::File(_));
    let row = |list: &ListSummary| {
        let kind = match list.has_clues {
            true => "saved, with clues",
            false if is_saved(list) => "saved",
            false if matches!(list.source, Source::Theme(_)) => "theme",
            false => "built in",
        };
        vec![list.source.name().to_owned(), number(list.words), kind.to_owned()]
    };
    let columns = [Column::text("List"), Column::number("Words"), Column::label("Kind")];
    let advice = match lists.iter().any(is_saved) {
        true => "To play one: wordplay hangman --list NAME",
        false => "To save your own: wordplay lists add FILE",
    };
    let table = Table::new(columns, lists.iter().map(row)).render(max_width);
    format!("{table}\n{}", faint(fill(advice, max_width)))
}
