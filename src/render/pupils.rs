//! A section for each pupil, and the table of classes.

use super::meanings;
use super::progress::{nothing_yet, period};
use super::table::{Column, Table};
use crate::class::Class;
use crate::name::PlayerName;
use crate::report::progress::{Gradebook, Total};
use crate::report::pupils::{ListResult, Pupil, sections};
use crate::text::fill;
use crate::text::phrase::{abridged, counted, joined, number};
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

pub(crate) fn classes(classes: &[Class], max_width: usize) -> String {
    if classes.is_empty() {
        return fill(
            "There are no classes yet. To make one: wordplay classes add 7B --roster FILE",
            max_width,
        );
    }
    let section = |class: &Class| {
        let lists = if class.lists.is_empty() {
            "none".to_owned()
        } else {
            joined(class.lists.iter().map(|list| list.name()), ", ")
        };
        // A register may have names such as `Fox, Red`.
        let gap =
            if class.pupils.iter().any(|pupil| pupil.as_str().contains(',')) { "; " } else { ", " };
        let pupils = counted(class.pupils.len(), "pupil");
        let text = format!(
            "{}, {pupils}\n{}\nLists set: {lists}",
            accent(&class.name),
            joined(&class.pupils, gap)
        );
        fill(&text.replace("\n\n", "\n"), max_width)
    };
    joined(classes.iter().map(section), "\n\n")
}

/// A warning if some of these pupils are also in another class, since one name is one player.
pub(crate) fn shared_names(
    class: &PlayerName,
    pupils: &[PlayerName],
    all: &[Class],
) -> Option<String> {
    let mut shared = Vec::new();
    for other in all.iter().filter(|other| other.name != *class) {
        let both = pupils.iter().filter(|pupil| other.pupils.contains(pupil));
        shared.extend(both.map(|pupil| format!("{pupil} ({})", other.name)));
    }
    if shared.is_empty() {
        return None;
    }
    Some(format!(
        "already in another class: {}. One name is one pupil, so if these are other children, drop them and add them under other names.",
        abridged(&shared, 8)
    ))
}
