//! The dialogue with the players: line mode and key mode behind one interface.

mod frame;
mod keyboard;
mod keys;
mod lines;
mod terminal;

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::games::{Round, Shortcut};
use crate::system::Output;
pub(crate) use lines::LineConsole;

/// The longest answer that may be typed, in bytes.
const LONGEST_LINE: usize = 4096;

/// Every question fails with a [`Stop`](crate::system::Stop) when the user leaves.
pub(crate) trait Console {
    /// Shows the position, and waits for a move. A key gives the line that it stands for.
    fn ask_move(&mut self, view: &View<'_>) -> Result<String>;

    /// Shows the final position, which then stays.
    fn show_end(&mut self, view: &View<'_>) -> Result<()>;

    /// Keeps keys that were meant for the game from answering the next question.
    fn ignore_stray_keys(&mut self) -> Result<()>;

    fn say(&mut self, text: &str) -> Result<()>;

    fn confirm(&mut self, question: &str) -> Result<bool> {
        Ok(self.confirm_or(question, None)? == Answer::Yes)
    }

    /// A question that a shortcut may answer too.
    fn confirm_or(&mut self, question: &str, shortcut: Option<Shortcut>) -> Result<Answer>;

    /// The same, asked only where a stray key could otherwise be a move. Line mode just goes on.
    fn pause_or(&mut self, question: &str, shortcut: Option<Shortcut>) -> Result<Answer>;

    /// Asks for a line of text, and trims it.
    fn ask(&mut self, prompt: &str, echo: Echo) -> Result<String>;

    /// Returns the key of the choice taken.
    fn choose(&mut self, title: &str, choices: &[(char, String)]) -> Result<char>;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    Yes,
    No,
    Shortcut,
}

/// A game as it is shown.
pub(crate) struct View<'a> {
    pub heading: &'a str,
    pub round: &'a dyn Round,
    pub names: &'a [&'a str],
    /// What the last action did, or `None` before the first.
    pub message: Option<&'a str>,
    /// Whether the game is not yet on show.
    pub is_new: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    Shown,
    Hidden,
}

/// Whether a person is at the other end, rather than a script.
pub(crate) fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Key mode where the terminal allows it, else line mode.
pub(crate) fn open(output: Output, plain: bool) -> Box<dyn Console> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if is_terminal()
        && !plain
        && !is_dumb
        && let Ok(keys) = keys::KeyConsole::open(output)
    {
        return Box::new(keys);
    }
    Box::new(LineConsole::new(output))
}
