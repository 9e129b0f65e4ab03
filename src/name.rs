//! A player's name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use unicode_normalization::UnicodeNormalization;

use crate::text;

const LONGEST: usize = 32;

/// A name, trimmed and in Unicode's composed form. Names that differ only in letter case are equal.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    shown: String,
    /// `shown` with its letter case folded.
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

    /// The name with its letter case folded, by which names are compared.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// Reads the name of a player who may be new. Invisible characters and extra spaces are dropped.
    pub fn typed(typed: &str) -> Result<Self, BadName> {
        if typed.trim().contains(text::is_control) {
            return Err(BadName::Control);
        }
        // Joiners and variation selectors stay, since they change how the letter or emoji before
        // them is drawn.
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

    /// Reads the name of an existing player, which may have the codes of [`PlayerName::spelled_out`].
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

    /// The name with its invisible characters written as codes, such as `Red❤\u{fe0f}`.
    ///
    /// One machine never makes two players whose names look the same, but two machines can make one
    /// each and then sync. The codes let a user see which is which, and merge them.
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

    /// `Red (7B)`. What would make it too long is cut from the name, and from the start of the note.
    pub fn with_note(&self, note: &str) -> Result<Self, BadName> {
        let note: String =
            note.chars().skip(note.chars().count().saturating_sub(LONGEST / 2)).collect();
        let name: String =
            self.as_str().chars().take(LONGEST - " ()".len() - note.chars().count()).collect();
        format!("{} ({note})", name.trim_end()).parse()
    }

    /// The key without invisible characters and extra spaces, and with plain apostrophes. Names that
    /// look the same share it.
    pub fn lookalike_key(&self) -> String {
        let plain = self.key().replace(text::is_invisible, "").replace(['’', '‘', 'ʼ'], "'");
        text::composed(single_spaced(&plain))
    }

    /// The first name that occurs twice.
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
