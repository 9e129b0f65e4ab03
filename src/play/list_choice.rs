//! What a Hangman player chose to guess, which the menu offers again.

use anyhow::Result;

use crate::lexicon::{Level, Source};
use crate::name::PlayerName;
use crate::store::{Database, Store};

pub(super) const AUTO: &str = "auto";
const MISSED: &str = "missed:";

#[derive(Clone, Default, PartialEq)]
pub(super) struct WordChoice {
    pub words: Words,
    /// Only the words that the player lost last time.
    pub is_missed: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Words {
    /// Words of the levels, near the player's rating.
    Auto,
    From(Source),
}

impl Default for Words {
    fn default() -> Self {
        Self::From(Source::Level(Level::default()))
    }
}

impl Words {
    pub fn from_label(label: &str) -> Self {
        if label == AUTO { Self::Auto } else { Self::From(Source::from_label(label)) }
    }

    /// The list to load. The usual level stands in where no one list is named.
    pub fn source(&self) -> Source {
        match self {
            Self::Auto | Self::From(Source::Asked) => Source::Level(Level::default()),
            Self::From(source) => source.clone(),
        }
    }
}

impl WordChoice {
    /// The usual level, unless the player chose something else that is still there.
    pub fn last(db: &Database, player: &PlayerName) -> Result<Self> {
        let Some(text) = db.last_words(player)? else { return Ok(Self::default()) };
        let mut is_missed = text.starts_with(MISSED);
        let words = Words::from_label(text.strip_prefix(MISSED).unwrap_or(&text));
        let Words::From(source) = &words else { return Ok(Self { words, is_missed }) };
        if matches!(source, Source::File(_) | Source::Other(_)) && !db.has_list(source)? {
            return Ok(Self::default());
        }
        is_missed = is_missed && db.missed_words(source, player)? > 0;
        Ok(Self { words, is_missed })
    }

    /// Returns whether it is remembered, which takes a player who has made a move.
    pub fn remember(&self, store: &Store, player: &PlayerName) -> Result<bool> {
        let label = match &self.words {
            Words::Auto => AUTO.to_owned(),
            Words::From(source) => source.to_string(),
        };
        let text = format!("{}{label}", if self.is_missed { MISSED } else { "" });
        store.remember_words(player, Some(&*text).filter(|_| *self != Self::default()))
    }

    pub fn describe(&self) -> String {
        let name = match &self.words {
            Words::Auto => "auto level".to_owned(),
            Words::From(Source::Level(level)) => format!("{} level", level.label()),
            Words::From(Source::Asked) => "a friend's word".to_owned(),
            Words::From(source) => source.name().to_owned(),
        };
        if self.is_missed { format!("{name}, missed words") } else { name }
    }
}
