//! A Ghost position as the players see it.

use super::moves::{End, Letter, Move};
use super::state::GhostState;
use super::{GhostRules, judge};
use crate::games::Score;
use crate::lexicon::{Lexicon, alphabet_for};

#[derive(Clone)]
pub(crate) struct Board {
    pub rules: GhostRules,
    /// The fragment's letters, each with the seat that played it.
    pub tiles: Vec<(char, usize)>,
    /// In seat order.
    pub scores: Vec<Score>,
    /// Whose turn it is; at the end, who lost.
    pub seat: usize,
    /// Where the next letter goes, if there is a choice.
    pub next_end: Option<End>,
    /// The incorrect letters of this turn.
    pub tried: Vec<Letter>,
    /// The letters of the list, unless they would give a short one away.
    pub alphabet: Vec<char>,
    /// Whether the list keeps to the letters a to z.
    pub is_plain_latin: bool,
    pub can_undo: bool,
    pub ending: Option<Ending>,
}

/// How the loser came to be last.
#[derive(Clone)]
pub(crate) enum Ending {
    /// With the word as its list spells it.
    Completed(String),
    BluffCalled {
        by: usize,
    },
    /// With a word that the fragment leads to, if one is fit to show.
    ChallengeFailed(Option<String>),
    Resigned,
}

impl Board {
    pub(super) fn of(state: &GhostState, words: &Lexicon, next_end: End) -> Self {
        let mut tiles = Vec::new();
        for step in state.steps() {
            if let Move::Right(Letter { end, character }) = step.made {
                let place = if end == End::Front { 0 } else { tiles.len() };
                tiles.insert(place, (character, step.seat));
            }
        }
        Self {
            rules: state.rules,
            tiles,
            scores: state.scores(),
            seat: state.seat(),
            next_end: if state.has_two_ends() { Some(next_end) } else { None },
            tried: state.tried(),
            alphabet: alphabet_for("", words.matching(), Some(words)),
            is_plain_latin: words.is_ascii(),
            can_undo: !state.is_over() || state.completed().is_some(),
            ending: if state.is_over() { ending(state, words) } else { None },
        }
    }

    pub fn fragment(&self) -> String {
        self.tiles.iter().map(|&(character, _)| character).collect()
    }
}

fn ending(state: &GhostState, words: &Lexicon) -> Option<Ending> {
    let (last, fragment) = (state.steps().last()?, state.fragment());
    Some(match last.made {
        Move::Right(_) => Ending::Completed(words.spelling(fragment).to_owned()),
        Move::ChallengeWon => Ending::BluffCalled { by: last.seat },
        Move::ChallengeLost => {
            Ending::ChallengeFailed(judge::example(words, state.rules, fragment))
        }
        Move::Wrong(_) | Move::Resign => Ending::Resigned,
    })
}
