//! Hangman in the play loop: from what is typed to a move.

use crossterm::event::KeyCode;

use super::puzzle::NoHint;
use super::{Guess, Move, Puzzle, screen};
use crate::games::{Effect, Refusal, Reply, Round, Score, Shortcut};

const HINT: Shortcut = Shortcut {
    key: KeyCode::Char('?'),
    line: "?",
    label: "hint",
    in_line_mode: Some("? for a hint"),
    confirm: None,
};

/// What came of an input.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Made(Move),
    AlreadyGuessed(char),
    NoHint(NoHint),
    Refused(Refusal),
}

impl Puzzle {
    fn handle(&mut self, input: &str) -> Result<Event, Refusal> {
        if input == HINT.line {
            return Ok(self
                .hint()
                .map_or_else(Event::NoHint, |letter| Event::Made(Move::Hint(letter))));
        }
        if input.eq_ignore_ascii_case(Shortcut::RESIGN.line) {
            return self.resign().map(|()| Event::Made(Move::Resign));
        }
        let letter = self.matching().typed(input).ok_or(Refusal::NotALetter)?;
        Ok(match (self.guess(letter)?, self.move_of(letter)) {
            (Guess::AlreadyGuessed, _) | (_, None) => Event::AlreadyGuessed(letter),
            (_, Some(made)) => Event::Made(made),
        })
    }
}

impl Round for Puzzle {
    fn shortcuts(&self) -> Vec<Shortcut> {
        self.next_hint().map(|_| HINT).into_iter().collect()
    }

    fn respond(&mut self, input: &str, _: &[&str]) -> Reply {
        let event = self.handle(input).unwrap_or_else(Event::Refused);
        let effect =
            if matches!(event, Event::Made(_)) { Effect::Changed } else { Effect::Nothing };
        Reply { effect, message: screen::message(event) }
    }

    fn notation(&self) -> String {
        self.moves().flat_map(Move::notation).collect()
    }

    fn word(&self) -> &str {
        self.secret()
    }

    fn clue(&self) -> Option<&str> {
        self.clue.as_deref()
    }

    fn scores(&self) -> Vec<Score> {
        let incorrect = self.failed().count() as u32;
        vec![Score { result: self.outcome(), place: None, incorrect }]
    }
}
