//! A game's review, in the shape that every game shares.

use serde_json::Value;

pub(crate) struct Review {
    /// The columns of the table of moves.
    pub headings: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
    /// Each row again, in sentences to stand beside the board.
    pub advice: Vec<String>,
    /// What to learn from the game, in plain sentences.
    pub findings: Vec<String>,
    /// The moves and the advice for scripts.
    pub data: Value,
}

#[derive(Clone, Copy)]
pub(crate) enum Heading {
    Text(&'static str),
    Figures(&'static str),
}
