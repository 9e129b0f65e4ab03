//! Ghost.

pub(crate) mod advice;
mod analysis;
mod api;
mod board;
mod judge;
mod matches;
mod moves;
mod position;
pub(crate) mod review;
mod round;
mod seat_lives;
pub(crate) mod solver;
mod state;

use std::ops::Not;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Game, Opponents, Replay, Review, Round, Rules, Setup, Transcript, notation, setup};
use crate::words::{Folding, LONGEST_ENTRY, Lexicon, Matching};
pub use api::Ghost;
pub(crate) use board::{Board, Ending};
pub(crate) use matches::{LIVES, Lives, Match, letters_of};
use moves::SeatedMove;
pub(crate) use moves::{End, Letter, Move};
pub(crate) use round::Event;
use round::GhostRound;
pub(crate) use seat_lives::SeatLives;
use state::GhostState;
pub use state::{GhostError, Play};
pub(crate) use state::{MIN_LENGTHS, PLAYERS};

pub(crate) static GAME: Game = Game {
    name: "ghost",
    title: "Ghost",
    command: "ghost",
    players: PLAYERS,
    has_points: false,
    read_rules: setup::read_rules::<GhostRules>,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GhostRules {
    pub min_length: usize,
    #[serde(skip_serializing_if = "Not::not")]
    pub exact_accents: bool,
    #[serde(rename = "keys", skip_serializing_if = "Option::is_none")]
    pub folding: Option<Folding>,
    /// Letters are not checked, and the player to move may challenge.
    #[serde(skip_serializing_if = "Not::not")]
    pub bluff: bool,
    /// A challenged player must name their word. It needs `bluff`.
    #[serde(skip_serializing_if = "Not::not")]
    pub prove: bool,
    /// Superghost: a letter goes on either end, and the fragment may be any part of a word.
    #[serde(skip_serializing_if = "Not::not")]
    pub both_ends: bool,
}

/// A rule that is on or off, as the menu offers it and as a heading calls it.
pub(crate) struct Switch {
    pub key: char,
    pub name: &'static str,
    pub off_and_on: [&'static str; 2],
    label: &'static str,
    field: fn(&mut GhostRules) -> &mut bool,
}

pub(crate) const SWITCHES: &[Switch] = &[
    Switch {
        key: 'b',
        name: "Bluffing",
        off_and_on: ["no", "yes, and challenges"],
        label: "bluff",
        field: |rules| &mut rules.bluff,
    },
    Switch {
        key: 'c',
        name: "Challenged",
        off_and_on: ["the list decides", "name your word"],
        label: "prove",
        field: |rules| &mut rules.prove,
    },
    Switch {
        key: 'e',
        name: "Letters go",
        off_and_on: ["at the end", "on either end"],
        label: "both ends",
        field: |rules| &mut rules.both_ends,
    },
];

impl Default for GhostRules {
    fn default() -> Self {
        Self {
            min_length: *MIN_LENGTHS.start(),
            exact_accents: false,
            folding: None,
            bluff: false,
            prove: false,
            both_ends: false,
        }
    }
}

impl GhostRules {
    /// The rules of a stored game of Ghost.
    pub fn of(setup: &Setup) -> Option<Self> {
        Self::deserialize(setup.rules_json()).ok()
    }

    /// The same rules, with the matching of typed letters and accents that these words need.
    pub fn for_words(self, words: &Lexicon) -> Self {
        let Matching { exact_accents, folding } = words.matching().needed_for(words.text());
        Self { exact_accents, folding, ..self }
    }

    pub fn has(mut self, switch: &Switch) -> bool {
        *(switch.field)(&mut self)
    }

    pub fn toggle(&mut self, switch: &Switch) {
        let is_on = !self.has(switch);
        *(switch.field)(self) = is_on;
        // Only a bluff can be challenged.
        if is_on {
            self.bluff |= self.prove;
        } else {
            self.prove &= self.bluff;
        }
    }

    /// The labels of the switches that are on.
    pub fn variants(self) -> impl Iterator<Item = String> {
        // `prove` implies `bluff`, so only `prove` is named.
        let shown = Self { bluff: self.bluff && !self.prove, ..self };
        SWITCHES
            .iter()
            .filter(move |switch| shown.has(switch))
            .map(|switch| switch.label.to_owned())
    }

    /// The verb for a message such as "no word starts with qz".
    pub fn verb(self) -> &'static str {
        if self.both_ends { "contains" } else { "starts with" }
    }

    /// Whether a word is long enough and holds the fragment as it must.
    fn fits(self, word: &str, fragment: &str) -> bool {
        let has_fragment =
            if self.both_ends { word.contains(fragment) } else { word.starts_with(fragment) };
        has_fragment && word.chars().count() >= self.min_length
    }

    /// The state after a game's moves.
    fn restore(&self, game: &Transcript<'_>) -> Result<GhostState> {
        ensure!(self.bluff || !self.prove, "the rule prove needs the rule bluff");
        let mut state = GhostState::new(game.names.len(), *self)?;
        notation::replay(game.moves, Move::read, |(made, named), is_last| {
            let (letter, verdict) = match made {
                Move::Resign => return state.resign().is_ok(),
                Move::ChallengeWon | Move::ChallengeLost => {
                    return !self.prove && state.can_challenge() && state.end_with(made).is_ok();
                }
                Move::Challenge => return self.prove && state.ask_for_word(),
                Move::Proved | Move::NotProved => {
                    let is_proved = made == Move::Proved;
                    return named.chars().count() <= LONGEST_ENTRY
                        && named.chars().all(|letter| self.matching().is_folded_letter(letter))
                        && (!is_proved || self.fits(&named, state.fragment()))
                        && state.name_word(named, is_proved);
                }
                _ if state.is_challenged() => return false,
                Move::Wrong(_) if self.bluff => return false,
                Move::Wrong(letter) => (letter, Play::Incorrect),
                Move::Right(letter) if is_last && game.is_finished => (letter, Play::Completed),
                Move::Right(letter) => (letter, Play::Continues),
            };
            (letter.end == End::Back || state.has_two_ends())
                && self.matching().is_folded_letter(letter.character)
                && state.add(letter, verdict) == Ok(verdict)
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

    fn matching(&self) -> Matching {
        Matching { exact_accents: self.exact_accents, folding: self.folding }
    }

    fn rated_against(&self, _: &Setup, _: &str) -> Opponents {
        Opponents::EachOther
    }

    fn keeps_word_as_typed(&self) -> bool {
        true
    }

    fn has_whole_word(&self, moves: &str) -> bool {
        !moves.ends_with([moves::STANDS, moves::FAILS]) && !self.was_resigned(moves)
    }

    fn labels(&self) -> Vec<String> {
        [format!("words of {}+ letters", self.min_length)]
            .into_iter()
            .chain(self.variants())
            .collect()
    }

    fn replay(&self, game: &Transcript<'_>) -> Result<Replay> {
        let state = self.restore(game)?;
        let wrong = |seated: &SeatedMove| match seated.made {
            Move::Wrong(letter) => Some((seated.seat, letter.character)),
            _ => None,
        };
        let wrong_letters = state.moves().iter().filter_map(wrong).collect();
        Ok(Replay { word: state.fragment().to_owned(), scores: state.scores(), wrong_letters })
    }

    fn resume(&self, game: &Transcript<'_>, words: Option<&Lexicon>) -> Result<Box<dyn Round>> {
        let words = words.context("its word list is not in this database")?;
        Ok(Box::new(GhostRound::new(self.restore(game)?, words.clone())))
    }

    fn review(&self, game: &Transcript<'_>, words: Option<&Lexicon>) -> Result<Review> {
        let state = self.restore(game)?;
        let mut review = review::Review::full(&state, &game.names, words);
        // The game may have been heading for an obscenity, while the dictionary still had it.
        if review.is_err() && words.is_some_and(Lexicon::is_english) {
            let words = Lexicon::english_with_obscenities(state.fragment())?;
            review = review::Review::full(&state, &game.names, Some(&words));
        }
        review.map(Review::Ghost)
    }

    fn quick_review(&self, game: &Transcript<'_>, words: &Lexicon) -> Result<Review> {
        review::Review::quick(&self.restore(game)?, &game.names, words).map(Review::Ghost)
    }
}
