//! Which words are lost most: what a teacher wants to know about a list.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::boards::season;
use super::table::{self, Column};
use crate::games::{Contest, Game};
use crate::record::Day;
use crate::store::{Filter, Order, Snapshot, State};
use crate::text::phrase::{counted, number, percent};
use crate::text::style::{accent, faint};
use crate::text::wrap;

const ROWS_FOR_PEOPLE: usize = 50;

#[derive(Clone, Copy, Default)]
struct Tally {
    played: u64,
    lost: u64,
    incorrect: u64,
}

/// One game's words, most lost first.
pub(crate) struct WordBoard {
    game: &'static dyn Game,
    words: Vec<(String, Tally)>,
}

/// Leaves out the daily word of `unspoiled`.
pub(crate) fn count(
    db: &Snapshot<'_>,
    filter: &Filter,
    unspoiled: Option<Day>,
) -> Result<Vec<WordBoard>> {
    let board = |game: &'static dyn Game| {
        let mut tallies: HashMap<String, Tally> = HashMap::new();
        let filter = Filter { game: Some(game), ..filter.clone() };
        db.each_game(&filter, State::Finished, Order::OldestFirst, |numbered| {
            let record = numbered.record;
            // A resignation at a table leaves a fragment, which is no word.
            let is_fragment = game.contest() == Contest::Table && record.was_resigned();
            if is_fragment || unspoiled.is_some_and(|today| record.would_spoil(today)) {
                return Ok(());
            }
            let tally = tallies.entry(record.word).or_default();
            let seats = record
                .seats
                .iter()
                .filter(|seat| filter.player.is_none() || seat.name == filter.player);
            tally.played += 1;
            tally.lost += u64::from(seats.clone().any(|seat| seat.score.lost()));
            tally.incorrect += seats.map(|seat| u64::from(seat.score.incorrect)).sum::<u64>();
            Ok(())
        })?;
        let mut words: Vec<_> = tallies.into_iter().collect();
        let trouble = |tally: &Tally| Reverse((tally.lost, tally.incorrect, tally.played));
        words.sort_by(|a, b| (trouble(&a.1), &a.0).cmp(&(trouble(&b.1), &b.0)));
        Ok(WordBoard { game, words })
    };
    filter.games().into_iter().map(board).collect()
}

impl WordBoard {
    fn rows(&self) -> impl Iterator<Item = Value> {
        self.words.iter().map(|(word, Tally { played, lost, incorrect })| {
            json!({ "game": self.game.name(), "word": word, "played": played, "lost": lost, "incorrect": incorrect })
        })
    }

    fn section(&self, filter: &Filter, room: usize) -> String {
        let columns = [
            Column::text("Word"),
            Column::number("Played"),
            Column::number("Lost"),
            Column::number("Lost%").minor(2),
            Column::number("Wrong a game").minor(1),
        ];
        // At a table, someone loses on every word.
        let is_always_lost = self.game.contest() == Contest::Table && filter.player.is_none();
        let (columns, order) = match is_always_lost {
            true => (&columns[..2], "that ended most games"),
            false => (&columns[..], "that were lost most"),
        };
        let row = |(word, tally): &(String, Tally)| {
            let a_game = |total: u64| total as f64 / tally.played as f64;
            let wrong = format!("{:.1}", a_game(tally.incorrect));
            vec![
                word.clone(),
                number(tally.played),
                number(tally.lost),
                percent(a_game(tally.lost)),
                wrong,
            ]
        };
        let rows: Vec<_> = self.words.iter().take(ROWS_FOR_PEOPLE).map(row).collect();
        let player = filter.player.as_ref().map(|player| format!(", {player}")).unwrap_or_default();
        let title =
            format!("{} words {order}{player}{}", accent(self.game.title()), season(filter));
        let mut lines = wrap(&title, room);
        lines.push(table::render(columns, &rows, room));
        if self.words.len() > rows.len() {
            let more = counted(self.words.len() - rows.len(), "more word");
            lines.push(faint(format!("{more}; --format csv lists all.")));
        }
        lines.join("\n")
    }
}

pub(crate) fn json(boards: &[WordBoard]) -> Map<String, Value> {
    boards.iter().map(|board| (board.game.name().to_owned(), board.rows().collect())).collect()
}

pub(crate) fn csv(boards: &[WordBoard]) -> Result<String> {
    super::csv(
        &["game", "word", "played", "lost", "incorrect"],
        boards.iter().flat_map(WordBoard::rows),
    )
}

pub(crate) fn text(boards: &[WordBoard], filter: &Filter, room: usize) -> String {
    let played = boards.iter().filter(|board| !board.words.is_empty());
    let sections: Vec<_> = played.map(|board| board.section(filter, room)).collect();
    if sections.is_empty() {
        wrap(&super::nothing_yet(filter), room).join("\n")
    } else {
        sections.join("\n\n")
    }
}
