//! One game in progress, as the play loop sees it.

use crate::record::Score;

/// What a player asks to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Whatever was typed, which may not be a letter.
    Letter(String),
    Hint,
    Resign,
}

/// Why a move was not taken. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The character is a digit, a sign or a space.
    #[error("That is not one letter.")]
    NotALetter,
    /// The game has ended.
    #[error("The game is over.")]
    GameOver,
}

/// `names` are always in seat order.
pub(crate) trait Round {
    /// Makes the move if the rules allow it, and says what happened.
    fn act(&mut self, action: &Action, names: &[&str]) -> String;

    /// The moves so far, in the record's notation.
    fn moves(&self) -> String;

    /// The record's word, which may be a secret.
    fn word(&self) -> &str;

    /// What the board says about the word, if the list gave a clue.
    fn clue(&self) -> Option<&str> {
        None
    }

    fn scores(&self) -> Vec<Score>;

    fn is_over(&self) -> bool {
        self.scores().iter().all(|score| score.result.is_some())
    }

    /// Whether a hint may be asked for now.
    fn offers_hint(&self) -> bool;

    /// What a newcomer should do, in under 40 characters.
    fn goal(&self) -> &'static str;

    /// The rules in a few sentences.
    fn help(&self) -> String;

    /// The question for the player to move.
    fn prompt(&self, names: &[&str]) -> String;

    /// The position for line mode.
    fn board(&self, names: &[&str]) -> String;

    /// The position for key mode, in several sizes, the largest first.
    fn screens(&self, names: &[&str], columns: usize) -> Vec<String>;

    /// How a game that is over ended.
    fn ending(&self, names: &[&str]) -> String;
}
