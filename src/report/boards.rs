//! The leaderboards.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::table::{self, Column};
use crate::games::Contest;
use crate::ranking::{Board, Entry, Standing};
use crate::store::Filter;
use crate::text::phrase::{abridged, counted, number, percent};
use crate::text::style::{accent, faint};
use crate::text::wrap;

const CSV_HEADER: [&str; 14] = [
    "game",
    "rank",
    "player",
    "played",
    "won",
    "lost",
    "win_rate",
    "incorrect",
    "streak",
    "best_streak",
    "unfinished",
    "rating",
    "mu",
    "sigma",
];

/// Each board's rows under its game's name.
pub(crate) fn json(boards: &[Board]) -> Map<String, Value> {
    let rows = |board: &Board| board.entries.iter().map(|entry| data(board, entry)).collect();
    boards.iter().map(|board| (board.game.name().to_owned(), rows(board))).collect()
}

pub(crate) fn csv(boards: &[Board]) -> Result<String> {
    let rows = boards.iter().flat_map(|board| {
        board.entries.iter().map(move |entry| {
            let mut row = data(board, entry);
            row["game"] = board.game.name().into();
            row
        })
    });
    super::csv(&CSV_HEADER, rows)
}

fn data(board: &Board, Entry { rank, player, standing, unfinished }: &Entry) -> Value {
    let mut row = json!({
        "rank": rank,
        "player": player,
        "played": standing.played,
        "won": standing.won,
        "lost": standing.lost,
        "win_rate": standing.win_rate(),
        "incorrect": standing.incorrect,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "unfinished": unfinished,
    });
    if board.game.contest() == Contest::Table {
        row["rating"] = standing.rating().into();
        row["mu"] = standing.mu.into();
        row["sigma"] = standing.sigma.into();
    }
    row
}

pub(crate) fn text(boards: &[Board], filter: &Filter, room: usize) -> String {
    let played = boards.iter().filter(|board| !board.entries.is_empty());
    let mut sections: Vec<String> = played.map(|board| section(board, filter, room)).collect();
    let entries = || boards.iter().flat_map(|board| &board.entries);
    if entries().all(|entry| entry.standing.played == 0) {
        let mut advice = super::nothing_yet(filter);
        if entries().next().is_some() {
            advice += " `wordplay resume` continues an unfinished one.";
        }
        sections.push(wrap(&advice, room).join("\n"));
    }
    sections.join("\n\n")
}

/// The rating as people see it, marked if it rests on few games.
pub(super) fn points(standing: &Standing) -> String {
    format!("{}{}", standing.points(), if standing.is_provisional() { "?" } else { "" })
}

/// The digits line up, with or without the mark.
fn aligned_points(standing: &Standing) -> String {
    points(standing) + if standing.is_provisional() { "" } else { " " }
}

/// `, since 2026-03-01, list easy`, for a heading.
pub(super) fn season(filter: &Filter) -> String {
    let since = filter.since.map(|day| format!(", since {day}"));
    let until = filter.until.map(|day| format!(", until {day}"));
    let list = filter.list.as_ref().map(|list| format!(", list {}", crate::text::printable(list)));
    [since, until, list].into_iter().flatten().collect()
}

fn section(board: &Board, filter: &Filter, room: usize) -> String {
    let is_rated = board.game.contest() == Contest::Table;
    let has_unfinished = board.entries.iter().any(|entry| entry.unfinished > 0);
    type Cell = fn(&Entry) -> String;
    let all: [(bool, Column, Cell); 11] = [
        (true, Column::number("#"), |entry| entry.rank.to_string()),
        (true, Column::text("Player"), |entry| entry.player.to_string()),
        (is_rated, Column::number("Rating"), |entry| aligned_points(&entry.standing)),
        (true, Column::number("Games"), |entry| number(entry.standing.played)),
        (true, Column::number("Won").minor(1), |entry| number(entry.standing.won)),
        (true, Column::number("Win%"), |entry| percent(entry.standing.win_rate())),
        (is_rated, Column::number("Last").minor(5), |entry| number(entry.standing.lost)),
        (true, Column::number("Wrong").minor(6), |entry| {
            format!("{:.1}", entry.standing.incorrect_a_game())
        }),
        (true, Column::number("Streak").minor(3), |entry| number(entry.standing.streak)),
        (true, Column::number("Best").minor(4), |entry| number(entry.standing.best_streak)),
        (has_unfinished, Column::number("Open").minor(2), |entry| number(entry.unfinished)),
    ];
    let (columns, cells): (Vec<Column>, Vec<Cell>) = all
        .into_iter()
        .filter(|(is_shown, ..)| *is_shown)
        .map(|(_, column, cell)| (column, cell))
        .unzip();
    let rows: Vec<Vec<String>> =
        board.entries.iter().map(|entry| cells.iter().map(|cell| cell(entry)).collect()).collect();
    let table = table::render(&columns, &rows, room);

    let mut notes = vec![
        match is_rated {
            true => "Ranked by rating, which starts at 1000 and rises more for beating the strong.",
            false => "Ranked by the win rate that the games prove, so 45 of 50 beats 1 of 1.",
        }
        .to_owned(),
    ];
    let header = table.lines().next().unwrap_or_default();
    let is_provisional =
        is_rated && board.entries.iter().any(|entry| entry.standing.is_provisional());
    let legend = [
        (is_provisional, format!("?: under {}.", counted(Standing::SETTLED_AFTER, "game"))),
        (header.contains("Wrong"), "Wrong: letters a game.".to_owned()),
        (header.contains("Open"), "Open: unfinished games.".to_owned()),
    ];
    let legend: Vec<String> =
        legend.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect();
    notes.extend((!legend.is_empty()).then(|| legend.join("  ")));
    if board.lists.len() > 1 {
        notes.push(format!(
            "Mixes the lists {}; choose one with --list.",
            abridged(&board.lists, 8)
        ));
    }
    let notes: Vec<String> = wrap(&notes.join("\n"), room).into_iter().map(faint).collect();
    let title = wrap(&format!("{}{}", accent(board.game.title()), season(filter)), room);
    [title.join("\n"), table, notes.join("\n")].join("\n")
}
