//! The list of players.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::table::{self, Column};
use crate::ranking::Board;
use crate::store::PlayerSummary;
use crate::text::phrase::number;

fn played(board: &Board, player: &PlayerSummary) -> u32 {
    board.entry(&player.name).map_or(0, |entry| entry.standing.played)
}

pub(crate) fn text(players: &[PlayerSummary], boards: &[Board], room: usize) -> String {
    let mut looks = HashMap::new();
    for player in players {
        *looks.entry(player.name.look()).or_insert(0) += 1;
    }
    let mut columns = vec![Column::text("Player")];
    columns.extend(boards.iter().map(|board| Column::number(board.game.title())));
    columns.push(Column::label("Last played").minor(1));
    let row = |player: &PlayerSummary| {
        let look = player.name.look();
        let is_unclear = look.is_empty() || looks[&look] > 1;
        let mut row =
            vec![if is_unclear { player.name.spelled_out() } else { player.name.to_string() }];
        row.extend(boards.iter().map(|board| number(played(board, player))));
        row.push(player.last_played.map(|day| day.to_string()).unwrap_or_default());
        row
    };
    table::render(&columns, &players.iter().map(row).collect::<Vec<_>>(), room)
}

pub(crate) fn json(players: &[PlayerSummary], boards: &[Board]) -> Value {
    let row = |player: &PlayerSummary| {
        let mut row = json!({ "player": player.name, "last_played": player.last_played });
        for board in boards {
            row[board.game.name()] = played(board, player).into();
        }
        row
    };
    players.iter().map(row).collect()
}
