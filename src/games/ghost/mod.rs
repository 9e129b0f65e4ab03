//! Ghost.

mod api;
mod moves;
mod review;
mod round;
mod screen;
pub(crate) mod solver;
mod state;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{
    Game, Opponents, RankBy, Replay, Review, Round, Rules, Setup, Transcript, notation, setup,
};
use crate::lexicon::{Accents, LONGEST_ENTRY, Lexicon};
pub use api::{Ghost, GhostError};
use moves::{Move, Step};
use state::GhostState;
pub use state::Play;
pub(crate) use state::{MIN_LENGTHS, PLAYERS};

pub(crate) static GAME: Game = Game {
    name: "ghost",
    title: "Ghost",
    players: PLAYERS,
    rank_by: RankBy::Rating,
    rating_note: "Ranked by rating, which starts at 1000 and rises more for beating the strong.",
    unrated_note: "until a game is finished",
    read_rules: setup::read_rules::<GhostRules>,
};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GhostRules {
    min_length: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact_accents: bool,
}

impl Default for GhostRules {
    fn default() -> Self {
        Self::new(Accents::Folded, *MIN_LENGTHS.start())
    }
}

impl GhostRules {
    pub fn new(accents: Accents, min_length: usize) -> Self {
        Self { min_length, exact_accents: accents == Accents::Exact }
    }

    /// The state after a game's moves.
    fn restore(&self, game: &Transcript<'_>) -> Result<GhostState> {
        let mut state = GhostState::new(game.players, self.min_length)?;
        notation::replay(game.moves, Move::read, |made, is_last| {
            let (letter, verdict) = match made {
                Move::Resign => return state.resign().is_ok(),
                Move::Wrong(letter) => (letter, Play::Incorrect),
                Move::Right(letter) if is_last && game.is_finished => (letter, Play::Completed),
                Move::Right(letter) => (letter, Play::Continues),
            };
            self.accents().is_key(letter) && state.add(letter, verdict) == Ok(verdict)
        })?;
        ensure!(
            state.completed().is_none_or(|word| word.chars().count() >= self.min_length),
            "the moves end before a word of min_length {}",
            self.min_length
        );
        let length = state.fragment().chars().count();
        ensure!(length <= LONGEST_ENTRY, "the word is over the limit of {LONGEST_ENTRY} letters");
        Ok(state)
    }
}

impl Rules for GhostRules {
    fn game(&self) -> &'static Game {
        &GAME
    }

    fn accents(&self) -> Accents {
        Accents::exact_if(self.exact_accents)
    }

    fn opponents(&self, _: &Setup, _: &str) -> Opponents {
        Opponents::EachOther
    }

    fn keeps_word_as_typed(&self) -> bool {
        true
    }

    fn has_whole_word(&self, moves: &str) -> bool {
        !self.was_resigned(moves)
    }

    fn replay(&self, game: &Transcript<'_>) -> Result<Replay> {
        let state = self.restore(game)?;
        let wrong = |step: &Step| match step.made {
            Move::Wrong(letter) => Some((step.seat, letter)),
            _ => None,
        };
        let wrong_letters = state.steps().iter().filter_map(wrong).collect();
        Ok(Replay { word: state.fragment().to_owned(), scores: state.scores(), wrong_letters })
    }

    fn resume(&self, game: &Transcript<'_>, words: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        let words = words.context("its word list is not in this database")?;
        Ok(Box::new(Ghost::at(self.restore(game)?, words.clone())))
    }

    fn review(
        &self,
        game: &Transcript<'_>,
        names: &[&str],
        words: Option<&Lexicon>,
    ) -> Result<Review> {
        review::review(&self.restore(game)?, names, words)
    }

    fn summary(&self, game: &Transcript<'_>, names: &[&str], words: &Lexicon) -> Result<String> {
        review::summary(&self.restore(game)?, names, words)
    }
}
