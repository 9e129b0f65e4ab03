//! One game in progress, as the play loop sees it.

use crossterm::event::KeyCode;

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
    pub key: KeyCode,
    pub line: &'static str,
    /// What it is called beside its key, and in line mode's list.
    pub label: &'static str,
    pub in_line_mode: Option<&'static str>,
    /// A warning and a question, for a key that must not act when pressed by mistake.
    pub confirm: Option<(&'static str, &'static str)>,
}

impl Shortcut {
    /// Every game has this one.
    pub const RESIGN: Self = Self {
        key: KeyCode::Char('!'),
        line: "resign",
        label: "resign",
        in_line_mode: Some("resign"),
        confirm: Some(("Resigning counts as a loss.", "Resign?")),
    };

    /// A game may offer this one, also once it is over.
    pub const UNDO: Self = Self {
        key: KeyCode::Backspace,
        line: "undo",
        label: "undo",
        in_line_mode: Some("undo"),
        confirm: Some(("It will be as if it was never played.", "Take back the last letter?")),
    };
}

/// What an input did to the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    Nothing,
    /// A move was made or taken back.
    Changed,
    /// A take-back found no move here, so it may be meant for the game before.
    NothingToTakeBack,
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

    /// Sets what is shown beside each name.
    fn set_badges(&mut self, _: Vec<String>) {}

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
