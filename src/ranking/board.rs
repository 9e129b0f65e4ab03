//! A leaderboard: standings in rank order.

use std::cmp::Reverse;

use super::Standing;
use crate::games::{Contest, Game};
use crate::record::PlayerName;

pub(crate) struct Board {
    pub game: &'static dyn Game,
    pub entries: Vec<Entry>,
    /// The labels of the word lists that its games used.
    pub lists: Vec<String>,
}

pub(crate) struct Entry {
    pub rank: usize,
    pub player: PlayerName,
    pub standing: Standing,
    pub unfinished: u32,
}

impl Board {
    /// Ranks players, given with their standings and counts of unfinished games.
    pub fn new(
        game: &'static dyn Game,
        mut players: Vec<(PlayerName, Standing, u32)>,
        lists: Vec<String>,
    ) -> Self {
        let merit = |standing: &Standing| {
            let score = match game.contest() {
                Contest::Solo => standing.wilson(),
                Contest::Table => standing.rating(),
            };
            // Equal results can differ in the last bit, by the order of a sum.
            Reverse((standing.played > 0, (score * 1e9).round() as i64))
        };
        players.sort_by(|a, b| (merit(&a.1), a.0.key()).cmp(&(merit(&b.1), b.0.key())));
        let mut entries: Vec<Entry> = Vec::with_capacity(players.len());
        for (player, standing, unfinished) in players {
            let tied = entries.last().filter(|above| merit(&above.standing) == merit(&standing));
            let rank = tied.map_or(entries.len() + 1, |above| above.rank);
            entries.push(Entry { rank, player, standing, unfinished });
        }
        Self { game, entries, lists }
    }

    /// Drops the other players' rows. The rank stays.
    pub fn keep_only(&mut self, player: &PlayerName) {
        self.entries.retain(|entry| entry.player == *player);
    }

    pub fn entry(&self, player: &PlayerName) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.player == *player)
    }
}
