//! The list of players as a table.

use super::table::{Column, Table};
use crate::games::GAMES;
use crate::report::players::PlayerList;
use crate::text::phrase::number;

pub(crate) fn text(list: &PlayerList, max_width: usize) -> String {
    let mut columns = vec![Column::text("Player")];
    columns.extend(GAMES.iter().map(|game| Column::number(game.title)));
    columns.push(Column::label("Last played").minor(1));
    let rows = list.0.iter().map(|player| {
        let mut row = vec![if player.is_look_alike {
            player.name.spelled_out()
        } else {
            player.name.to_string()
        }];
        row.extend(player.played.iter().map(number));
        row.push(player.last_played.map(|day| day.to_string()).unwrap_or_default());
        row
    });
    Table::new(columns, rows).render(max_width)
}
