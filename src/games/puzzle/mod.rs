//! Ghost puzzles: one position of everyday Ghost, in which exactly one letter is safe.

pub(crate) mod collection;
mod round;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::ghost::advice::{self, Line};
use super::ghost::{GhostRules, PLAYERS};
use super::{Game, Opponents, Replay, Review, Round, Rules, Setup, Transcript, notation, setup};
use crate::text::quoted;
use crate::words::{LONGEST_ENTRY, Lexicon, Matching};
pub(crate) use round::{Answer, Board, Event, PuzzleRound};

pub(crate) static GAME: Game = Game {
    name: "puzzle",
    title: "Ghost puzzles",
    command: "ghost --puzzles",
    players: 1..=1,
    has_points: false,
    read_rules: setup::read_rules::<PuzzleRules>,
};

/// Shorter words do not count.
pub(crate) const MIN_LENGTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Puzzle {
    pub fragment: String,
    /// How many sit at the imagined table.
    pub players: usize,
}

impl Puzzle {
    pub fn rules(&self) -> PuzzleRules {
        PuzzleRules { players: self.players }
    }

    /// The puzzle of a stored game.
    pub fn of(setup: &Setup, word: &str) -> Option<Self> {
        let rules = PuzzleRules::deserialize(setup.rules_json()).ok()?;
        Some(Self { fragment: word.to_owned(), players: rules.players })
    }

    /// Where each letter leads among these words. Empty if the fragment starts none.
    pub fn lines(&self, words: &Lexicon) -> Vec<Line> {
        advice::lines(words, &self.fragment, self.players, ghost_rules())
    }

    /// Much quicker than [`Puzzle::lines`], since it gathers no words.
    fn only_safe_letter(&self, words: &Lexicon) -> Option<char> {
        advice::only_safe_letter(words, &self.fragment, self.players, ghost_rules())
    }

    /// Who plays the letter at this place of a word, counted in turns after the puzzle's player.
    pub fn seat_at(&self, place: usize) -> usize {
        (place + self.players - self.fragment.len() % self.players) % self.players
    }
}

/// A record's `word` is the fragment, and its one move is the answer.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PuzzleRules {
    players: usize,
}

impl PuzzleRules {
    fn restore(&self, game: &Transcript<'_>) -> Result<PuzzleRound> {
        ensure!(game.names.len() == 1, "a puzzle has one player, not {}", game.names.len());
        ensure!(
            PLAYERS.contains(&self.players),
            "a puzzle is for {} to {} players",
            PLAYERS.start(),
            PLAYERS.end()
        );
        ensure!(
            (1..LONGEST_ENTRY).contains(&game.word.len())
                && game.word.bytes().all(|byte| byte.is_ascii_lowercase()),
            "the fragment {} is not the start of a word in lower case",
            quoted(game.word)
        );
        let mut round =
            PuzzleRound::new(Puzzle { fragment: game.word.to_owned(), players: self.players });
        notation::replay(game.moves, Answer::read, |answer, _| {
            round.answer.replace(answer).is_none()
        })?;
        Ok(round)
    }
}

impl Rules for PuzzleRules {
    fn game(&self) -> &'static Game {
        &GAME
    }

    fn matching(&self) -> Matching {
        Matching::default()
    }

    fn labels(&self) -> Vec<String> {
        vec![format!("{} players", self.players)]
    }

    fn rated_against(&self, _: &Setup, _: &str) -> Opponents {
        Opponents::Nobody
    }

    fn has_whole_word(&self, _: &str) -> bool {
        false
    }

    fn replay(&self, game: &Transcript<'_>) -> Result<Replay> {
        let scores = self.restore(game)?.scores();
        Ok(Replay { word: game.word.to_owned(), scores, wrong_letters: Vec::new() })
    }

    fn resume(&self, game: &Transcript<'_>, _: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        Ok(Box::new(self.restore(game)?))
    }

    fn review(&self, game: &Transcript<'_>, _: Option<&Lexicon>) -> Result<Review> {
        Ok(Review::Puzzle(self.restore(game)?.shown()))
    }

    fn quick_review(&self, game: &Transcript<'_>, _: &Lexicon) -> Result<Review> {
        self.review(game, None)
    }
}

fn ghost_rules() -> GhostRules {
    GhostRules { min_length: MIN_LENGTH, ..GhostRules::default() }
}
