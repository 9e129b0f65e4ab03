//! A leaderboard: standings in rank order.

use std::cmp::Reverse;

use super::Standing;
use crate::games::{Game, RankBy};
use crate::name::PlayerName;

pub(crate) struct Leaderboard {
    pub game: &'static Game,
    /// In order of `rank`.
    pub entries: Vec<RankedPlayer>,
    /// The labels of the word lists that its games used.
    pub lists: Vec<String>,
}

pub(crate) struct RankedPlayer {
    pub rank: usize,
    /// The rank that people see.
    pub skill_rank: usize,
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
                RankBy::Rating => standing.rating.lower_bound(),
            };
            // Equal results can differ in the last bit, by the order of a sum.
            Reverse((standing.played > 0, (score * 1e9).round() as i64))
        };
        players.sort_by(|a, b| (merit(&a.1), a.0.key()).cmp(&(merit(&b.1), b.0.key())));
        let by_merit = ranks(players.iter().map(|(_, standing, _)| merit(standing)).collect());
        let by_skill =
            players.iter().zip(&by_merit).map(|((_, standing, _), &rank)| match standing.skill() {
                Some(skill) => (u8::from(standing.is_provisional()), -skill),
                None => (2, rank as i64),
            });
        let both = by_merit.iter().copied().zip(ranks(by_skill.collect()));
        let entries = players.into_iter().zip(both).map(
            |((player, standing, unfinished), (rank, skill_rank))| RankedPlayer {
                rank,
                skill_rank,
                player,
                standing,
                unfinished,
            },
        );
        Self { game, entries: entries.collect(), lists }
    }

    pub fn has_finished_games(&self) -> bool {
        self.entries.iter().any(|entry| entry.standing.played > 0)
    }

    pub fn has_ratings(&self) -> bool {
        self.entries.iter().any(|entry| entry.standing.rated > 0)
    }

    /// The rows in the order that people see.
    pub fn by_skill(&self) -> Vec<&RankedPlayer> {
        let mut rows: Vec<_> = self.entries.iter().collect();
        rows.sort_by_key(|entry| (entry.skill_rank, entry.player.key()));
        rows
    }

    /// Drops the other players' rows. The rank stays.
    pub fn keep_only(&mut self, player: &PlayerName) {
        self.entries.retain(|entry| entry.player == *player);
    }

    pub fn entry(&self, player: &PlayerName) -> Option<&RankedPlayer> {
        self.entries.iter().find(|entry| entry.player == *player)
    }
}

/// Each key's rank, from 1 for the lowest. Equal keys share one.
fn ranks<K: Ord + Clone>(keys: Vec<K>) -> Vec<usize> {
    let mut sorted = keys.clone();
    sorted.sort();
    keys.iter().map(|key| 1 + sorted.partition_point(|other| other < key)).collect()
}
