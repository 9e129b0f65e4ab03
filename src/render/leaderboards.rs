//! The leaderboards as tables.

use super::table::{self, Column};
use super::{filter_label, nothing_yet};
use crate::games::RankBy;
use crate::ranking::{Leaderboard, RankedPlayer, Standing};
use crate::store::Filter;
use crate::text::phrase::{abridged, counted, number, percent};
use crate::text::style::{accent, faint};
use crate::text::wrap;

pub(crate) fn text(boards: &[Leaderboard], filter: &Filter, max_width: usize) -> String {
    let played = boards.iter().filter(|board| !board.entries.is_empty());
    let mut sections: Vec<String> = played.map(|board| section(board, filter, max_width)).collect();
    let entries = || boards.iter().flat_map(|board| &board.entries);
    if entries().all(|entry| entry.standing.played == 0) {
        let mut advice = nothing_yet(filter);
        if entries().next().is_some() {
            advice += " `wordplay resume` continues an unfinished one.";
        }
        sections.push(wrap(&advice, max_width).join("\n"));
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

fn section(board: &Leaderboard, filter: &Filter, max_width: usize) -> String {
    let is_rated = board.game.rank_by == RankBy::Rating;
    let has_unfinished = board.entries.iter().any(|entry| entry.unfinished > 0);
    type Cell = fn(&RankedPlayer) -> String;
    let all: [(bool, Column, Cell); 11] = [
        (true, Column::number("#"), |entry| entry.rank.to_string()),
        (true, Column::text("Player"), |entry| entry.player.to_string()),
        (is_rated, Column::number("Rating"), |entry| aligned_points(&entry.standing)),
        (true, Column::number("Games"), |entry| number(entry.standing.played)),
        (true, Column::number("Won").minor(1), |entry| number(entry.standing.won)),
        (true, Column::number("Win%"), |entry| percent(entry.standing.win_rate())),
        (!board.game.is_for_one(), Column::number("Last").minor(5), |entry| {
            number(entry.standing.lost)
        }),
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
    let table = table::render(&columns, &rows, max_width);

    let mut notes = vec![
        match is_rated {
            true => "Ranked by rating, which starts at 1000 and rises more for beating the strong.",
            false => "Ranked by the win rate that the games prove, so 45 of 50 beats 1 of 1.",
        }
        .to_owned(),
    ];
    let shown = table::shown_headings(&columns, &rows, max_width);
    let is_provisional =
        is_rated && board.entries.iter().any(|entry| entry.standing.is_provisional());
    let legend = [
        (is_provisional, format!("?: under {}.", counted(Standing::SETTLED_AFTER, "game"))),
        (shown.contains(&"Wrong"), "Wrong: letters a game.".to_owned()),
        (shown.contains(&"Open"), "Open: unfinished games.".to_owned()),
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
    let notes: Vec<String> = wrap(&notes.join("\n"), max_width).into_iter().map(faint).collect();
    let title = wrap(&format!("{}{}", accent(board.game.title), filter_label(filter)), max_width);
    [title.join("\n"), table, notes.join("\n")].join("\n")
}
