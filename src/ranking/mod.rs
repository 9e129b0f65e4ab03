//! From results to standings, and from standings to leaderboards.

mod leaderboard;
mod standing;

pub(crate) use leaderboard::{Leaderboard, RankedPlayer};
pub(crate) use standing::{Standing, record_game};
