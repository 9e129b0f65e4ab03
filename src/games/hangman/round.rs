//! Hangman in the play loop: what it does and says at each move.

use super::{Guess, Puzzle, board};
use crate::games::{Action, Move, Refusal, Round, notation};
use crate::record::{Outcome, Score};
use crate::text::style::{bad, good, strong};

impl Puzzle {
    fn guess_typed(&mut self, typed: &str) -> Result<String, Refusal> {
        let letter = self.accents().typed(typed).ok_or(Refusal::NotALetter)?;
        Ok(match (self.guess(letter)?, self.move_of(letter)) {
            (Guess::AlreadyGuessed, _) => format!("You already guessed {letter}."),
            (_, Some(Move::Right(_))) => good(format!("Yes, {letter} is in the word.")),
            _ => bad(format!("No, {letter} is not in the word.")),
        })
    }
}

impl Round for Puzzle {
    fn act(&mut self, action: &Action, _: &[&str]) -> String {
        let said = match action {
            Action::Letter(typed) => self.guess_typed(typed),
            Action::Resign => self.resign().map(|()| "You resigned.".to_owned()),
            Action::Hint => Ok(match self.hint() {
                Ok(letter) => format!("The hint is {letter}, for one chance."),
                Err(refusal) => refusal.to_string(),
            }),
        };
        said.unwrap_or_else(|refusal| refusal.to_string())
    }

    fn moves(&self) -> String {
        notation(self.steps(), None)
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

    fn offers_hint(&self) -> bool {
        self.next_hint().is_ok()
    }

    fn goal(&self) -> &'static str {
        "Type a letter to guess it."
    }

    fn help(&self) -> String {
        "Guess the word, a letter at a time. A wrong letter costs one of six chances. \
         Once a game, a hint unveils a letter for one chance."
            .to_owned()
    }

    fn prompt(&self, _: &[&str]) -> String {
        "Your guess:".to_owned()
    }

    fn board(&self, _: &[&str]) -> String {
        board::plain(self)
    }

    fn screens(&self, _: &[&str], columns: usize) -> Vec<String> {
        board::screens(self, columns)
    }

    fn ending(&self, _: &[&str]) -> String {
        let verdict = match self.outcome() {
            Some(Outcome::Won) => good("You won!"),
            _ => bad("You lost."),
        };
        format!("{verdict} The word was {}.", strong(self.secret()))
    }
}
