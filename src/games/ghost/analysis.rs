//! What each turn of a played game offered, and what would have been better.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::position::{Position, Prefix, WordText};
use super::solver::{Example, Solver};
use super::{GhostRules, GhostState, Letter, Move};
use crate::lexicon::Lexicon;

pub(super) const OTHER_WORDS: &str = "its moves do not fit the list";

#[derive(Default, Serialize)]
pub(super) struct TurnAnalysis {
    pub legal: Vec<Letter>,
    pub safe: Vec<Letter>,
    /// Set when the move gave up a safe position.
    pub better: Option<Better>,
    /// Set when every legal letter completed a word: those of the words that are fit to show.
    pub cornered: Option<Vec<String>>,
    /// The fragment was a bluff, so a challenge would win.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub can_call_bluff: bool,
}

#[derive(Serialize)]
pub(super) struct Better {
    pub letter: Letter,
    pub word: Option<String>,
    /// Nobody could be expected to find it, so the move was no slip.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needs_rare_words: bool,
}

/// A word list with its solver.
struct Vocabulary {
    words: Lexicon,
    /// Only for a game with two ends.
    text: Option<WordText>,
    solver: Solver,
}

pub(super) struct Analyst {
    rules: GhostRules,
    all: Vocabulary,
    /// For a general English list, of which players know only a part.
    familiar: Option<Vocabulary>,
}

impl Analyst {
    pub fn new(state: &GhostState, words: &Lexicon) -> Self {
        let rules = state.rules;
        let vocabulary = |words: Lexicon| Vocabulary {
            text: rules.both_ends.then(|| WordText::new(&words, rules.min_length)),
            solver: Solver::new(state.players()),
            words,
        };
        let familiar = words.is_general_english().then(|| vocabulary(Lexicon::familiar()));
        Self { rules, all: vocabulary(words.clone()), familiar }
    }

    /// Fails if the list would have ruled otherwise on the move, or takes too much work to solve.
    pub fn analyse(&self, fragment: &str, made: Move) -> Result<TurnAnalysis> {
        let analysis = match &self.all.text {
            Some(text) => text.find(fragment).map(|part| self.analyse_at(&part, fragment, made)),
            None => Prefix::find(&self.all.words, fragment, self.rules.min_length)
                .map(|prefix| self.analyse_at(&prefix, fragment, made)),
        };
        let Some(analysis) = analysis else {
            ensure!(
                self.rules.bluff && !fragment.is_empty() && made != Move::ChallengeLost,
                OTHER_WORDS
            );
            return Ok(TurnAnalysis { can_call_bluff: true, ..TurnAnalysis::default() });
        };
        self.all.solver.ensure_within_limit()?;
        if let Some(familiar) = &self.familiar {
            familiar.solver.ensure_within_limit()?;
        }
        analysis
    }

    fn analyse_at(
        &self,
        position: &impl Position,
        fragment: &str,
        made: Move,
    ) -> Result<TurnAnalysis> {
        let solver = &self.all.solver;
        solver.spend(position)?;
        let moves = position.moves();
        let legal: Vec<Letter> = moves.iter().map(|&(letter, _)| letter).collect();
        let is_misjudged = matches!(made, Move::Wrong(letter) if legal.contains(&letter));
        ensure!(!position.is_word() && !is_misjudged && made != Move::ChallengeWon, OTHER_WORDS);
        let spelled = |example: &Example| self.all.words.spelling(&example.word).to_owned();
        let cornered = moves.iter().all(|(_, next)| next.is_word()).then(|| {
            let words = legal.iter().filter_map(|letter| Example::of(&letter.added_to(fragment)));
            let mut words: Vec<Example> = words.collect();
            words.sort();
            words.dedup();
            words.iter().map(spelled).collect()
        });
        let safe_moves: Vec<_> =
            moves.into_iter().filter(|(_, next)| solver.is_safe(next)).collect();
        let safe: Vec<Letter> = safe_moves.iter().map(|&(letter, _)| letter).collect();
        let keeps_position = match made {
            Move::Right(letter) => safe.contains(&letter),
            Move::Wrong(_) => true,
            Move::ChallengeWon | Move::ChallengeLost | Move::Resign => false,
        };
        let better = if keeps_position { None } else { self.best_of(safe_moves, fragment) };
        Ok(TurnAnalysis { legal, safe, better, cornered, can_call_bluff: false })
    }

    /// The safe move that a player could most easily have found.
    fn best_of(&self, safe_moves: Vec<(Letter, impl Position)>, fragment: &str) -> Option<Better> {
        let mut ranked = Vec::new();
        for (letter, next) in safe_moves {
            let longer = letter.added_to(fragment);
            let example = self.all.solver.example(longer.clone(), next);
            let is_findable = self.familiar.as_ref().is_none_or(|familiar| {
                example.as_ref().is_some_and(Example::is_familiar)
                    && self.is_safe_among(familiar, &longer)
            });
            ranked.push((!is_findable, example.is_none(), example, letter));
        }
        let (needs_rare_words, _, example, letter) = ranked.into_iter().min()?;
        // A familiar example would belie a move that is safe only by rare words.
        let example = example.filter(|example| !(needs_rare_words && example.is_familiar()));
        let word = example.map(|example| self.all.words.spelling(&example.word).to_owned());
        Some(Better { letter, word, needs_rare_words })
    }

    fn is_safe_among(
        &self,
        Vocabulary { words, text, solver }: &Vocabulary,
        fragment: &str,
    ) -> bool {
        match text {
            Some(text) => text.find(fragment).is_some_and(|part| solver.is_safe(&part)),
            None => Prefix::find(words, fragment, self.rules.min_length)
                .is_some_and(|prefix| solver.is_safe(&prefix)),
        }
    }
}
