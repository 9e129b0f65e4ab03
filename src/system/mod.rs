//! The process and its surroundings: output streams, signals, and files that appear whole.

mod atomic_file;
mod output;
mod progress;
mod scratch;
pub(crate) mod signals;
mod stream;

pub(crate) use atomic_file::{AtomicFile, Existing, free_path};
#[cfg(unix)]
pub(crate) use output::note_screen_damage;
pub(crate) use output::{Output, notice, take_screen_damage, terminal_size, waiting_notice};
pub(crate) use progress::ProgressLine;
pub(crate) use scratch::ScratchFolder;
pub(crate) use stream::stream;

/// The user has ended the dialogue. It travels as an error, but it is no failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped")]
pub(crate) enum Stop {
    /// Leave this game or question.
    Quit,
    EndOfInput,
    /// Ctrl-C.
    Interrupted,
}

impl Stop {
    pub fn status(self) -> u8 {
        match self {
            Self::Quit | Self::EndOfInput => 0,
            Self::Interrupted => 130,
        }
    }
}

/// An environment variable, unless it is empty.
pub(crate) fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// `None` if the user went back, so that the page before can show again.
pub(crate) fn unless_left<T>(answer: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match answer {
        Err(error) if error.downcast_ref() == Some(&Stop::Quit) => Ok(None),
        answer => answer.map(Some),
    }
}
