//! A player's name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use crate::text;

const LONGEST: usize = 32;

/// A trimmed, normalised name. Names that differ only in letter case are equal.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    shown: String,
    key: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadName {
    #[error("a name needs at least one character")]
    Empty,
    #[error("a name has at most {LONGEST} characters")]
    TooLong,
    #[error("a name cannot hold control characters")]
    Control,
}

impl PlayerName {
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The spelling that is the same in every letter case.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The first name that takes a second seat.
    pub fn repeated<'a>(names: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let names: Vec<_> = names.into_iter().collect();
        let mut seats = names.iter().enumerate();
        let (_, name) = seats.find(|(seat, name)| names[..*seat].contains(name))?;
        Some(name)
    }
}

impl FromStr for PlayerName {
    type Err = BadName;

    fn from_str(typed: &str) -> Result<Self, BadName> {
        let typed = typed.trim();
        let (shown, key) = if typed.is_ascii() {
            (typed.to_owned(), typed.to_ascii_lowercase())
        } else {
            let folded = caseless::default_case_fold_str(&typed.nfd().collect::<String>());
            (text::composed(typed.to_owned()), text::composed(folded))
        };
        match shown.chars().count() {
            0 => Err(BadName::Empty),
            _ if shown.chars().any(text::is_control) => Err(BadName::Control),
            1..=LONGEST => Ok(Self(Arc::new(Spellings { shown, key }))),
            _ => Err(BadName::TooLong),
        }
    }
}

impl PartialEq for PlayerName {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for PlayerName {}

impl Hash for PlayerName {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl Serialize for PlayerName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
