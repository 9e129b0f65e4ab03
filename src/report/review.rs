//! One game, move by move.

use serde_json::{Value, json};

use super::history;
use super::table::{self, Column};
use crate::games::{Game, Review};
use crate::record::Numbered;
use crate::text::style::{accent, faint, strong};
use crate::text::wrap;

/// A review, and what the reader should know about the words behind it.
pub(crate) struct Reviewed {
    pub review: Review,
    pub has_advice: bool,
    pub note: Option<String>,
}

/// The record, with `review` null when there is no advice.
pub(crate) fn json(game: &Numbered, reviewed: &Reviewed) -> Value {
    let mut value = json!(game);
    value["review"] = json!(reviewed.has_advice.then_some(&reviewed.review.data));
    value["note"] = json!(reviewed.note);
    value
}

pub(crate) fn text(
    kind: &dyn Game,
    Numbered { number, record }: &Numbered,
    reviewed: &Reviewed,
    room: usize,
) -> String {
    let (day, time) = record.time().day_and_minute();
    let title = accent(format!("Game {number}"));
    let word = record
        .open_word()
        .filter(|word| !word.is_empty())
        .map(|word| format!("{}: ", strong(word)));
    let heading = format!(
        "{title} · {} · {} · {day} {time}\n{}{}",
        kind.title(),
        record.setup.list,
        word.unwrap_or_default(),
        history::result(record)
    );
    let Review { headings, rows, findings, .. } = &reviewed.review;
    let is_figure = |index: usize| {
        let cells = rows.iter().filter_map(|row| row.get(index)).filter(|cell| !cell.is_empty());
        cells.clone().next().is_some()
            && cells.clone().all(|cell| cell.ends_with(|c: char| c.is_ascii_digit() || c == '%'))
    };
    let column = |(index, &heading)| {
        if is_figure(index) { Column::number(heading) } else { Column::text(heading) }
    };
    let columns: Vec<Column> = headings.iter().enumerate().map(column).collect();
    let closing: Vec<String> =
        findings.iter().cloned().chain(reviewed.note.as_ref().map(faint)).collect();
    let prose = |text: &str| wrap(text, room).join("\n");
    [prose(&heading), table::render(&columns, rows, room), prose(&closing.join("\n"))].join("\n\n")
}
