//! From results to standings, and from standings to leaderboards.

mod board;
mod standing;

pub(crate) use board::{Board, Entry};
pub(crate) use standing::{Standing, record_game};
