//! The list of games.

use super::table::{self, Column};
use crate::games::Outcome;
use crate::record::{Record, StoredGame};
use crate::text::phrase::ordinal;
use crate::time::Day;

/// A table holds all its rows in memory, so a long history comes in pages of this many.
pub(crate) const PAGE: usize = 1000;

pub(crate) fn page(games: &[StoredGame], today: Day, max_width: usize) -> String {
    let columns = [
        Column::number("#"),
        Column::label("Day"),
        Column::label("Time").minor(2),
        Column::label("Game").minor(1),
        Column::text("List").minor(3),
        Column::text("Word"),
        Column::text("Result"),
    ];
    let row = |StoredGame { number, record }: &StoredGame| {
        let word = match record.word_if_finished() {
            Some(_) if record.would_spoil(today) => "(today's)",
            word => word.unwrap_or("…"),
        };
        let (day, time) = record.time().day_and_minute();
        let cells = [
            &number.to_string(),
            day,
            time,
            record.setup.game().name,
            &record.setup.source.to_string(),
            word,
            &result(record),
        ];
        cells.map(str::to_owned).into()
    };
    table::render(&columns, &games.iter().map(row).collect::<Vec<_>>(), max_width)
}

/// `Red won, 2 wrong` or `Gold won, Red 2nd, Blue lost`.
pub(crate) fn result(record: &Record) -> String {
    if !record.is_finished() {
        return format!("{}: unfinished", record.names().join(", "));
    }
    let mut seats: Vec<_> = record.seats.iter().collect();
    seats.sort_by_key(|seat| seat.score.place);
    let results = seats.iter().map(|seat| {
        let (name, score) = (seat.label(), seat.score);
        let result = match score.result {
            Some(Outcome::Lost) if record.setup.rules.was_resigned(&record.moves) => "resigned",
            result => result.map_or("", Outcome::label),
        };
        match score.place {
            None => format!("{name} {result}, {} wrong", score.incorrect),
            Some(place) if !score.won() && !score.lost() => format!("{name} {}", ordinal(place)),
            Some(_) => format!("{name} {result}"),
        }
    });
    results.collect::<Vec<_>>().join(", ")
}
