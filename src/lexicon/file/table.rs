//! Reads the words and clues of a table whose layout is known.

use std::borrow::Cow;

use anyhow::Result;

use super::collector::{Collector, Remark};
use super::layout::Layout;
use super::plain::without_mark;
use super::rows::{self, Row, Separator, unquoted};
use super::xml::without_tags;

pub(super) fn read(text: &str, layout: &Layout, collector: &mut Collector) -> Result<()> {
    let is_guessed = collector.read_as.is_some();
    for row in rows::of(text, layout.separator).skip(layout.rows_above) {
        let row = row?;
        row.check_quotes()?;
        let is_repeated_header =
            layout.clue.is_some() && layout.header.as_ref() == Some(&row.cells);
        if !row.has_content() || is_repeated_header {
            continue;
        }
        let as_text = |cell: Cow<'_, str>| {
            if layout.is_html { without_tags(&cell) } else { cell.into_owned() }
        };
        let word = as_text(row.cell(layout.word).into());
        let clue = layout.clue.map(|column| as_text(clue_in(&row, column, layout)));
        if word.trim().is_empty() {
            collector.note(Remark::Wordless, row.text);
            continue;
        }
        if is_guessed && clue.as_ref().is_some_and(String::is_empty) {
            collector.note(Remark::Clueless, row.text);
        }
        // Emphasis may close after the separator, as in `**otter:** swims`.
        let clue = clue.as_deref().map(|clue| clue.strip_prefix("** ").unwrap_or(clue));
        collector.add(if clue.is_some() { bare(&word) } else { &word }, clue);
    }
    Ok(())
}

fn clue_in<'a>(row: &'a Row<'_>, column: usize, layout: &Layout) -> Cow<'a, str> {
    let Separator::Delimiter(delimiter) = layout.separator else { return row.cell(column).into() };
    let mut cells = row.cells.iter().skip(column);
    let mut clue = cells.next().unwrap_or_default().to_owned();
    // Without a header, a space after the delimiter shows that the clue goes on.
    let has_spaces =
        clue.starts_with(' ') || layout.header.is_some() || layout.separator == Separator::TAB;
    let rest =
        cells.take_while(|cell| layout.clue_runs_on || (!has_spaces && cell.starts_with(' ')));
    for cell in rest.filter(|cell| !cell.trim().is_empty()) {
        clue.extend((!clue.trim().is_empty()).then_some(char::from(delimiter)));
        clue.push_str(cell);
    }
    unquoted(&clue).to_owned().into()
}

/// The word without a list's mark, emphasis, or a note in brackets such as its part of speech.
pub(super) fn bare(cell: &str) -> &str {
    fn plain(text: &str) -> &str {
        text.trim_matches(|character: char| character.is_whitespace() || "*_`".contains(character))
    }
    let mut word = plain(without_mark(cell.trim(), false));
    for (open, close) in [('(', ')'), ('[', ']')] {
        let before_note =
            word.strip_suffix(close).and_then(|rest| rest.rsplit_once(open)).map(|(word, _)| word);
        let after_note =
            word.strip_prefix(open).and_then(|rest| rest.split_once(close)).map(|(_, word)| word);
        word =
            before_note.or(after_note).map(plain).filter(|rest| !rest.is_empty()).unwrap_or(word);
    }
    word
}
