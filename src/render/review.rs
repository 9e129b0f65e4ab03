//! One game, move by move.

use super::table::{self, Column};
use super::{history, meanings};
use crate::games::{Heading, Review};
use crate::report::review::GameReview;
use crate::text::style::{accent, faint, strong};
use crate::text::wrap;

pub(crate) fn text(reviewed: &GameReview, max_width: usize) -> String {
    let (number, record) = (reviewed.game.number, &reviewed.game.record);
    let (day, time) = record.time().day_and_minute();
    let title = accent(format!("Game {number}"));
    let word = reviewed
        .word
        .as_ref()
        .filter(|word| !word.is_empty())
        .map(|word| format!("{}: ", strong(word)));
    let heading = format!(
        "{title} · {} · {} · {day} {time}\n{}{}",
        record.setup.game().title,
        [vec![record.setup.source.to_string()], record.setup.rules.labels()].concat().join(" · "),
        word.unwrap_or_default(),
        history::result(record)
    );
    let meaning = reviewed.word.as_ref().zip(reviewed.meaning.as_ref());
    let heading = match meaning {
        Some((word, meaning)) => format!("{heading}\n{}", meanings::line(word, meaning)),
        None => heading,
    };
    let Review { headings, rows, findings, .. } = &reviewed.review;
    let column = |heading: &Heading| match *heading {
        Heading::Text(heading) => Column::text(heading),
        Heading::Figures(heading) => Column::number(heading),
    };
    let columns: Vec<Column> = headings.iter().map(column).collect();
    let closing: Vec<String> =
        findings.iter().cloned().chain(reviewed.note.as_ref().map(faint)).collect();
    let prose = |text: &str| wrap(text, max_width).join("\n");
    [prose(&heading), table::render(&columns, rows, max_width), prose(&closing.join("\n"))]
        .join("\n\n")
}
