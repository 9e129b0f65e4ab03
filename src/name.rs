//! A player's name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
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
    #[error("a name needs at least one visible character")]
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

    /// A name for a player who may be new: without what cannot be seen, and never blank.
    pub fn typed(typed: &str) -> Result<Self, BadName> {
        if typed.trim().contains(text::is_control) {
            return Err(BadName::Control);
        }
        // Joiners and variation selectors shape the letters and emoji before them.
        let shapes =
            |character| matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
        let mut shown = String::new();
        for character in typed.chars() {
            let shapes_the_last =
                shapes(character) && shown.ends_with(|last: char| !last.is_ascii());
            if shapes_the_last || !text::is_invisible(character) {
                shown.push(character);
            }
        }
        let name: Self = single_spaced(&shown).parse()?;
        if name.lookalike_key().is_empty() { Err(BadName::Empty) } else { Ok(name) }
    }

    /// A stored player's name, which may be typed as [`PlayerName::spelled_out`] shows it.
    pub fn stored(typed: &str) -> Result<Self, BadName> {
        let unescape = |part: &str| {
            let (code, rest) = part.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
            is_unseen(character).then(|| format!("{character}{rest}"))
        };
        let mut parts = typed.split("\\u{");
        let first = parts.next().unwrap_or_default().to_owned();
        let append =
            |name, part| name + unescape(part).unwrap_or_else(|| format!("\\u{{{part}")).as_str();
        parts.fold(first, append).parse()
    }

    /// The name with what cannot be seen as codes, such as `Red\u{200b}`, to tell look-alikes apart.
    pub fn spelled_out(&self) -> String {
        let spell = |character: char| {
            if is_unseen(character) {
                character.escape_unicode().to_string()
            } else {
                character.to_string()
            }
        };
        self.as_str().chars().map(spell).collect()
    }

    /// The key as the eye sees it, which is the same for names that look the same.
    pub fn lookalike_key(&self) -> String {
        text::composed(single_spaced(&self.key().replace(text::is_invisible, "")))
    }

    /// The first name that takes a second seat.
    pub fn repeated<'a>(names: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let names: Vec<_> = names.into_iter().collect();
        let mut seats = names.iter().enumerate();
        let (_, name) = seats.find(|(seat, name)| names[..*seat].contains(name))?;
        Some(name)
    }
}

fn is_unseen(character: char) -> bool {
    text::is_invisible(character) || (character.is_whitespace() && character != ' ')
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Takes any name that a record or a database may hold. New players get [`PlayerName::typed`].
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

impl<'de> Deserialize<'de> for PlayerName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
