//! Hangman's moves, and their notation in records.

use std::str::Chars;

use serde::Serialize;

use crate::games::notation::RESIGN;

const HINT: char = '?';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "move", content = "letter", rename_all = "lowercase")]
pub(crate) enum Move {
    Right(char),
    Wrong(char),
    Hint(char),
    Resign,
}

impl Move {
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Right(letter) | Self::Wrong(letter) | Self::Hint(letter) => Some(letter),
            Self::Resign => None,
        }
    }

    /// The word tells right letters from wrong ones, so neither has a mark.
    pub fn notation(self) -> impl Iterator<Item = char> {
        let mark = match self {
            Self::Right(_) | Self::Wrong(_) => None,
            Self::Hint(_) => Some(HINT),
            Self::Resign => Some(RESIGN),
        };
        mark.into_iter().chain(self.letter())
    }

    /// Any guess comes as `Right`, for the rules to judge.
    pub fn read(characters: &mut Chars<'_>) -> Option<Self> {
        Some(match characters.next()? {
            RESIGN => Self::Resign,
            HINT => Self::Hint(characters.next()?),
            letter => Self::Right(letter),
        })
    }
}

/// Whether a game with these moves took a hint.
pub(crate) fn has_hint(notation: &str) -> bool {
    notation.contains(HINT)
}
