//! Figures that are worked out from the games and stored, and their check.

pub mod check;
pub mod leaderboards;
pub mod standings;
pub mod word_results;
