//! The list of players.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

use crate::games::GAMES;
use crate::name::PlayerName;
use crate::store::{Database, Filter, PlayerSummary};
use crate::time::Day;

pub(crate) struct PlayerList(pub Vec<ListedPlayer>);

pub(crate) struct ListedPlayer {
    pub name: PlayerName,
    /// Whether the name is blank or looks like another.
    pub is_look_alike: bool,
    /// Finished games, for each of [`GAMES`].
    pub played: Vec<u32>,
    pub last_played: Option<Day>,
}

impl PlayerList {
    pub fn gather(db: &Database) -> Result<Self> {
        let (players, boards) = (db.players()?, db.boards(&Filter::default())?);
        let mut looks = HashMap::from([(String::new(), 1)]);
        for player in &players {
            *looks.entry(player.name.lookalike_key()).or_default() += 1;
        }
        let listed = |PlayerSummary { name, last_played }| {
            let entries = boards.iter().map(|board| board.entry(&name));
            let played =
                entries.map(|entry| entry.map_or(0, |entry| entry.standing.played)).collect();
            ListedPlayer {
                is_look_alike: looks[&name.lookalike_key()] > 1,
                name,
                played,
                last_played,
            }
        };
        Ok(Self(players.into_iter().map(listed).collect()))
    }

    pub fn csv(&self) -> Result<String> {
        let games = GAMES.iter().map(|game| game.name);
        super::csv(&Vec::from_iter(["player", "last_played"].into_iter().chain(games)), self.rows())
    }

    pub fn rows(&self) -> Vec<Value> {
        let row = |player: &ListedPlayer| {
            let mut row = json!({ "player": player.name, "last_played": player.last_played });
            for (game, &played) in GAMES.iter().zip(&player.played) {
                row[game.name] = played.into();
            }
            row
        };
        self.0.iter().map(row).collect()
    }
}
