//! The leaderboards.

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::games::RankBy;
use crate::ranking::{Leaderboard, RankedPlayer};

const CSV_HEADER: [&str; 18] = [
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
    "rated",
    "skill",
    "skill_rank",
    "matches_won",
];

/// Each board's rows under its game's name.
pub(crate) fn json(boards: &[Leaderboard]) -> Map<String, Value> {
    let rows = |board: &Leaderboard| board.entries.iter().map(|entry| data(board, entry)).collect();
    boards.iter().map(|board| (board.game.name.to_owned(), rows(board))).collect()
}

pub(crate) fn csv(boards: &[Leaderboard]) -> Result<String> {
    let rows = boards.iter().flat_map(|board| {
        board.entries.iter().map(move |entry| {
            let mut row = data(board, entry);
            row["game"] = board.game.name.into();
            row
        })
    });
    super::csv(&CSV_HEADER, rows)
}

fn data(
    board: &Leaderboard,
    RankedPlayer { rank, skill_rank, player, standing, unfinished }: &RankedPlayer,
) -> Value {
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
    if board.game.rank_by == RankBy::Rating {
        row["rating"] = standing.rating.lower_bound().into();
        row["mu"] = standing.rating.mu.into();
        row["sigma"] = standing.rating.sigma.into();
    }
    row["rated"] = standing.rated.into();
    row["skill"] = standing.skill().into();
    row["skill_rank"] = (*skill_rank).into();
    if !board.game.is_for_one() {
        row["matches_won"] = standing.matches_won.into();
    }
    row
}
