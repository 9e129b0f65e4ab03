//! Where a game's words came from.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::{Level, Lexicon, Theme};
use crate::text::{composed, printable};

/// As text, this is the record's `list` label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Level(Level),
    Theme(Theme),
    /// The word of the day.
    Daily,
    /// A word that a friend typed.
    Asked,
    /// The whole dictionary.
    English,
    /// The words that a family knows.
    Everyday,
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
            ("english-everyday", _) => Self::Everyday,
            _ => {
                let theme = label.strip_prefix("theme:").and_then(Theme::named).map(Self::Theme);
                let level = Level::from_label(label).map(Self::Level);
                theme.or(level).unwrap_or_else(|| Self::Other(label.to_owned()))
            }
        }
    }

    /// The lists inside the program that can be asked for by name.
    pub fn built_in_lists() -> Vec<Self> {
        let themes = Theme::ALL.iter().copied().map(Self::Theme);
        Level::ALL
            .map(Self::Level)
            .into_iter()
            .chain(themes)
            .chain([Self::English, Self::Everyday])
            .collect()
    }

    /// A user's list by a name or a label that was typed.
    pub fn file(typed: &str) -> Self {
        let name = typed.strip_prefix("file:").unwrap_or(typed).trim();
        Self::File(composed(printable(name).into_owned()))
    }

    /// A file's list has its name, without the extension.
    pub fn of_path(path: &Path) -> Self {
        Self::file(&format!("file:{}", path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    pub fn label(&self) -> Cow<'_, str> {
        match self {
            Self::File(name) => format!("file:{name}").into(),
            Self::Theme(theme) => format!("theme:{}", theme.name).into(),
            _ => self.name().into(),
        }
    }

    /// The label as people say it, without `file:` or `theme:`.
    pub fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.label(),
            Self::Theme(theme) => theme.name,
            Self::Daily => "daily",
            Self::Asked => "asked",
            Self::English => "english",
            Self::Everyday => "english-everyday",
            Self::File(name) | Self::Other(name) => name,
        }
    }

    /// What a player would call the list.
    pub fn title(&self) -> String {
        match self {
            Self::Level(level) => format!("{} words", level.label()),
            Self::Daily => "word of the day".to_owned(),
            Self::Asked => "a friend's word".to_owned(),
            Self::English => "the dictionary".to_owned(),
            Self::Everyday => "everyday words".to_owned(),
            Self::Theme(_) | Self::File(_) | Self::Other(_) => printable(self.name()).into_owned(),
        }
    }

    /// Whether the label is one of the program's own.
    pub fn is_built_in(&self) -> bool {
        !matches!(self, Self::File(_) | Self::Other(_))
    }

    /// Whether the secret is one of the levels' words.
    pub fn is_from_levels(&self) -> bool {
        matches!(self, Self::Level(_) | Self::Daily)
    }

    /// Whether the list is short enough to be played through, as a class does.
    pub fn is_played_through(&self) -> bool {
        matches!(self, Self::File(_) | Self::Theme(_))
    }

    /// Whether, for all the player knows, the secret may be any English word. A review then judges the
    /// guesses on the whole dictionary.
    pub fn is_any_english_word(&self) -> bool {
        self.is_from_levels() || *self == Self::Asked
    }

    /// The words that this stands for in this release, if they are inside the program.
    pub fn built_in_words(&self) -> Option<Lexicon> {
        match self {
            Self::Level(level) => Some(Lexicon::level(*level)),
            Self::Theme(theme) => theme.words(),
            Self::Daily => Some(Lexicon::level(Level::Normal)),
            Self::English => Some(Lexicon::english()),
            Self::Everyday => Some(Lexicon::everyday()),
            Self::Asked | Self::File(_) | Self::Other(_) => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.label())
    }
}
