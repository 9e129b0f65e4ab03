//! One game in progress, as the play loop sees it.

use super::Score;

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

/// A move or command that is not a letter. In key mode its key stands for its line.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    pub key: char,
    pub line: &'static str,
    /// What it is called beside its key, and in line mode's list.
    pub label: &'static str,
    pub in_line_mode: &'static str,
    /// A warning and a question, for a key that must not act when pressed by mistake.
    pub confirm: Option<(&'static str, &'static str)>,
}

impl Shortcut {
    /// Every game has this one.
    pub const RESIGN: Self = Self {
        key: '!',
        line: "resign",
        label: "resign",
        in_line_mode: "resign",
        confirm: Some(("Resigning counts as a loss.", "Resign?")),
    };
}

/// What an input did to the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    Nothing,
    Moved,
}

pub(crate) struct Reply {
    pub effect: Effect,
    pub message: String,
}

/// `names` are always in seat order.
pub(crate) trait Round: Screen {
    /// The game's own shortcuts that apply now.
    fn shortcuts(&self) -> Vec<Shortcut>;

    /// Makes the move that a line of input asks for, if the rules allow it.
    fn respond(&mut self, input: &str, names: &[&str]) -> Reply;

    /// The moves so far, in the record's notation.
    fn notation(&self) -> String;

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
}

/// What a round looks like.
pub(crate) trait Screen {
    /// What a newcomer should do, in under 40 characters.
    fn goal(&self) -> &'static str;

    /// The rules in a few sentences.
    fn help(&self) -> String;

    /// The question for the player to move.
    fn prompt(&self, names: &[&str]) -> String;

    /// The position for line mode.
    fn board(&self, names: &[&str]) -> String;

    /// The position for key mode, in several sizes, the largest first.
    fn layouts(&self, names: &[&str], columns: usize) -> Vec<String>;

    /// How a game that is over ended.
    fn ending(&self, names: &[&str]) -> String;
}
