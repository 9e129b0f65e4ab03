//! A leaderboard: standings in rank order.

use std::cmp::Reverse;

use super::Standing;
use crate::games::{Game, RankBy};
use crate::name::PlayerName;

pub(crate) struct Leaderboard {
    pub game: &'static Game,
    pub entries: Vec<RankedPlayer>,
    /// The labels of the word lists that its games used.
    pub lists: Vec<String>,
}

pub(crate) struct RankedPlayer {
    pub rank: usize,
    pub player: PlayerName,
    pub standing: Standing,
    pub unfinished: u32,
}

impl Leaderboard {
    /// Ranks players, given with their standings and counts of unfinished games.
    pub fn new(
        game: &'static Game,
        mut players: Vec<(PlayerName, Standing, u32)>,
        lists: Vec<String>,
    ) -> Self {
        let merit = |standing: &Standing| {
            let score = match game.rank_by {
                RankBy::WinRate => standing.wilson(),
                RankBy::Rating => standing.rating(),
            };
            // Equal results can differ in the last bit, by the order of a sum.
            Reverse((standing.played > 0, (score * 1e9).round() as i64))
        };
        players.sort_by(|a, b| (merit(&a.1), a.0.key()).cmp(&(merit(&b.1), b.0.key())));
        let mut entries: Vec<RankedPlayer> = Vec::with_capacity(players.len());
        for (player, standing, unfinished) in players {
            let tied = entries.last().filter(|above| merit(&above.standing) == merit(&standing));
            let rank = tied.map_or(entries.len() + 1, |above| above.rank);
            entries.push(RankedPlayer { rank, player, standing, unfinished });
        }
        Self { game, entries, lists }
    }

    /// Drops the other players' rows. The rank stays.
    pub fn keep_only(&mut self, player: &PlayerName) {
        self.entries.retain(|entry| entry.player == *player);
    }

    pub fn entry(&self, player: &PlayerName) -> Option<&RankedPlayer> {
        self.entries.iter().find(|entry| entry.player == *player)
    }
}
