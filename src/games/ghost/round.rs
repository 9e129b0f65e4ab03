//! Ghost in the play loop: from an input to a move.

use super::board::Board;
use super::judge;
use super::moves::{End, Letter, Move};
use super::state::{GhostState, Play};
use crate::games::{self, Input, Refusal, Round, Score};
use crate::lexicon::{LONGEST_ENTRY, Lexicon};

pub(super) struct GhostRound {
    state: GhostState,
    words: Lexicon,
    /// Where a letter goes that does not say.
    end: End,
}

/// What came of an input.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Letter {
        seat: usize,
        letter: Letter,
        verdict: Play,
    },
    /// A resignation or a challenge.
    Ended,
    TookBack {
        seat: usize,
        letter: Letter,
    },
    NothingToTakeBack,
    NothingToChallenge,
    ChoseEnd(End),
    TooLong,
    NoHints,
}

impl Event {
    pub fn changed_the_game(self) -> bool {
        match self {
            Self::Letter { verdict, .. } => verdict != Play::AlreadyTried,
            Self::Ended | Self::TookBack { .. } => true,
            _ => false,
        }
    }
}

impl GhostRound {
    pub fn new(state: GhostState, words: Lexicon) -> Self {
        Self { state, words, end: End::Back }
    }

    fn add(&mut self, typed: &str, end: End) -> Result<Event, Refusal> {
        let state = &mut self.state;
        let character = self.words.matching().typed(typed).ok_or(Refusal::NotALetter)?;
        let letter = Letter { end: if state.has_two_ends() { end } else { End::Back }, character };
        if state.fragment().chars().count() >= LONGEST_ENTRY {
            return Ok(Event::TooLong);
        }
        let (seat, longer) = (state.seat(), letter.added_to(state.fragment()));
        let verdict = state.add(letter, judge::verdict(&self.words, state.rules, &longer))?;
        if verdict == Play::Continues {
            self.end = End::Back;
        }
        Ok(Event::Letter { seat, letter, verdict })
    }

    fn challenge(&mut self) -> Result<Event, Refusal> {
        let state = &mut self.state;
        if !state.can_challenge() {
            return Ok(Event::NothingToChallenge);
        }
        let has_word = judge::leads_to_a_word(&self.words, state.rules, state.fragment());
        state.end_with(if has_word { Move::ChallengeLost } else { Move::ChallengeWon })?;
        Ok(Event::Ended)
    }

    fn take_back(&mut self) -> Event {
        let Some((seat, letter)) = self.state.take_back() else { return Event::NothingToTakeBack };
        self.end = End::Back;
        Event::TookBack { seat, letter }
    }
}

impl Round for GhostRound {
    fn act(&mut self, input: &Input) -> Result<games::Event, Refusal> {
        let rules = self.state.rules;
        let event = match input {
            Input::Letter(typed, None) => self.add(typed, self.end)?,
            Input::Letter(typed, Some(end)) if rules.both_ends => self.add(typed, *end)?,
            Input::ChooseEnd(end) if rules.both_ends => {
                self.end = *end;
                Event::ChoseEnd(*end)
            }
            Input::Challenge if rules.bluff => self.challenge()?,
            Input::Undo => self.take_back(),
            Input::Hint => Event::NoHints,
            Input::Resign => {
                self.state.resign()?;
                Event::Ended
            }
            _ => return Err(Refusal::NotALetter),
        };
        Ok(games::Event::Ghost(event))
    }

    fn board(&self) -> games::Board {
        games::Board::Ghost(Board::of(&self.state, &self.words, self.end))
    }

    fn notation(&self) -> String {
        self.state.steps().iter().map(|step| step.made.notation()).collect()
    }

    fn word(&self) -> &str {
        self.state.fragment()
    }

    fn scores(&self) -> Vec<Score> {
        self.state.scores()
    }
}
