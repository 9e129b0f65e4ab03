//! Where a game's words came from.

use std::fmt;

use super::{Level, Lexicon};
use crate::text::{composed, printable};

/// As text, this is the record's `list` label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Level(Level),
    /// The word of the day.
    Daily,
    /// A word that a friend typed.
    Asked,
    /// The whole dictionary.
    English,
    /// A user's list, by its name.
    File(String),
    /// A label that another program or release wrote.
    Other(String),
}

impl Source {
    pub fn from_label(label: &str) -> Self {
        match (label, label.strip_prefix("file:")) {
            (_, Some(name)) => Self::File(name.to_owned()),
            ("daily", _) => Self::Daily,
            ("asked", _) => Self::Asked,
            ("english", _) => Self::English,
            _ => {
                Level::from_label(label).map_or_else(|| Self::Other(label.to_owned()), Self::Level)
            }
        }
    }

    /// A user's list by a name or a label that was typed.
    pub fn file(typed: &str) -> Self {
        let name = typed.strip_prefix("file:").unwrap_or(typed).trim();
        Self::File(composed(printable(name).into_owned()))
    }

    /// The label as people say it, without `file:`.
    pub fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.label(),
            Self::Daily => "daily",
            Self::Asked => "asked",
            Self::English => "english",
            Self::File(name) | Self::Other(name) => name,
        }
    }

    /// Whether the secret is one of the levels' words.
    pub fn is_from_levels(&self) -> bool {
        matches!(self, Self::Level(_) | Self::Daily)
    }

    /// Whether the player thinks of any English word, having seen no list. A review then does too.
    pub fn is_any_english_word(&self) -> bool {
        self.is_from_levels() || *self == Self::Asked
    }

    /// The words that this stands for in this release, if they are inside the program.
    pub fn built_in_words(&self) -> Option<Lexicon> {
        match self {
            Self::Level(level) => Some(Lexicon::level(*level)),
            Self::Daily => Some(Lexicon::level(Level::Normal)),
            Self::English => Some(Lexicon::english()),
            Self::Asked | Self::File(_) | Self::Other(_) => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if matches!(self, Self::File(_)) { "file:" } else { "" };
        write!(formatter, "{kind}{}", self.name())
    }
}
