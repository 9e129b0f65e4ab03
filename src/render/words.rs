//! The words that are lost most, as tables.

use super::table::{Column, Table};
use super::{filter_label, nothing_yet};
use crate::report::words::{WordTable, WordTotals};
use crate::store::Filter;
use crate::text::phrase::{counted, number, percent};
use crate::text::style::{accent, faint};
use crate::text::{fill, wrap};

const MOST_ROWS: usize = 50;

pub(crate) fn text(boards: &[WordTable], filter: &Filter, max_width: usize) -> String {
    let played = boards.iter().filter(|board| !board.words.is_empty());
    let sections: Vec<_> = played.map(|board| section(board, filter, max_width)).collect();
    if sections.is_empty() { fill(&nothing_yet(filter), max_width) } else { sections.join("\n\n") }
}

/// The table, and the rest of its title after the game's.
pub(super) fn table_of(board: &WordTable, filter: &Filter) -> (String, Table<'static>) {
    let columns = [
        Column::text("Word"),
        Column::number("Played"),
        Column::number("Lost"),
        Column::number("Lost%").minor(2),
        Column::number("Wrong a game").minor(1),
    ];
    // At a table, someone loses on every word.
    let is_always_lost = !board.game.is_for_one() && filter.player.is_none();
    let (columns, order) = if is_always_lost {
        (&columns[..2], "that ended most games")
    } else {
        (&columns[..], "that were lost most")
    };
    let row = |(word, totals): &(String, WordTotals)| {
        let a_game = |total: u64| total as f64 / totals.played as f64;
        let wrong = format!("{:.1}", a_game(totals.incorrect));
        vec![
            word.clone(),
            number(totals.played),
            number(totals.lost),
            percent(a_game(totals.lost)),
            wrong,
        ]
    };
    let table = Table::new(columns, board.words.iter().take(MOST_ROWS).map(row));
    let player = filter.player.as_ref().map(|player| format!(", {player}")).unwrap_or_default();
    (format!("words {order}{player}"), table)
}

fn section(board: &WordTable, filter: &Filter, max_width: usize) -> String {
    let (title, table) = table_of(board, filter);
    let mut lines =
        wrap(&format!("{} {title}{}", accent(board.game.title), filter_label(filter)), max_width);
    lines.push(table.render(max_width));
    let rows = table.rows;
    if board.words.len() > rows.len() {
        let more = counted(board.words.len() - rows.len(), "more word");
        lines.push(faint(format!("{more}; --format csv lists all.")));
    }
    lines.join("\n")
}
