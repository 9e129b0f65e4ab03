//! A section for each pupil.

use super::meanings;
use super::progress::{nothing_yet, period};
use super::table::{Column, Table};
use crate::report::progress::{Gradebook, Total};
use crate::report::pupils::{ListResult, Pupil, sections};
use crate::text::fill;
use crate::text::phrase::{counted, joined, number};
use crate::text::style::{accent, faint, strong};

pub(super) const CLEAN: &str =
    "Clean: won at the first try, with no hint and at most one wrong letter.";

pub(super) fn summary(Total { total, out_of, percent, clean }: &Total) -> String {
    format!(
        "{} of {} won at the first try: {percent}%. Clean: {}.",
        number(total),
        counted(out_of, "word"),
        number(clean)
    )
}

pub(super) fn table_of(pupil: &Pupil<'_>) -> Table<'static> {
    let columns = [
        Column::text("List"),
        Column::label("Done"),
        Column::number("First try"),
        Column::number("Clean"),
    ];
    let row = |&ListResult { name, words, seen, first_try, clean, .. }: &ListResult<'_>| match seen
    {
        0 => vec![name.to_owned(), "not started".to_owned(), String::new(), String::new()],
        _ => {
            let done = if seen == words { "all".to_owned() } else { format!("{seen} of {words}") };
            vec![name.to_owned(), done, format!("{first_try} of {words}"), number(clean)]
        }
    };
    Table::new(columns, pupil.lists.iter().map(row))
}

pub(crate) fn text(book: &Gradebook, max_width: usize) -> String {
    if let Some(line) = nothing_yet(book) {
        return fill(&line, max_width);
    }
    let section = |pupil: Pupil<'_>| {
        let title = format!("{}{}\n{}", accent(pupil.player), period(book), summary(&pupil.total));
        let mut parts = vec![fill(&title, max_width), table_of(&pupil).render(max_width)];
        if !pupil.practise.is_empty() {
            parts.push(strong("Words to practise"));
        }
        for practice in &pupil.practise {
            let line = practice
                .clue
                .as_ref()
                .map_or(strong(practice.word), |clue| meanings::line(practice.word, clue));
            parts.push(fill(&line, max_width));
        }
        parts.join("\n")
    };
    format!(
        "{}\n\n{}",
        joined(sections(book).into_iter().map(section), "\n\n"),
        faint(fill(CLEAN, max_width))
    )
}
