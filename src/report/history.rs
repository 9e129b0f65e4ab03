//! The list of games.

use anyhow::Result;

use crate::record::StoredGame;
use crate::store::{Database, Speller};

/// A game as people see it in a list.
pub(crate) struct ListedGame {
    /// Its word has the list's accents.
    pub game: StoredGame,
    /// The winner's seat, if this round decided a match.
    pub match_winner: Option<usize>,
}

impl ListedGame {
    pub fn gather(db: &Database, speller: &mut Speller, game: StoredGame) -> Result<Self> {
        let match_winner = db.match_winner(game.number, game.record.in_match)?;
        Ok(Self {
            game: StoredGame { record: speller.spell(db, game.record)?, ..game },
            match_winner,
        })
    }
}
