//! Ghost's moves, and their notation in records.

use std::str::Chars;

use serde::Serialize;

use crate::games::notation::RESIGN;

const INCORRECT: char = '!';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "move", content = "letter", rename_all = "lowercase")]
pub(super) enum Move {
    /// A letter that joined the fragment.
    Right(char),
    /// An incorrect letter.
    Wrong(char),
    Resign,
}

/// A move and the seat that made it, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub seat: usize,
    pub made: Move,
}

impl Move {
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Right(letter) | Self::Wrong(letter) => Some(letter),
            Self::Resign => None,
        }
    }

    /// Incorrect letters are marked, so that a replay needs no word list.
    pub fn notation(self) -> impl Iterator<Item = char> {
        let mark = match self {
            Self::Right(_) => None,
            Self::Wrong(_) => Some(INCORRECT),
            Self::Resign => Some(RESIGN),
        };
        mark.into_iter().chain(self.letter())
    }

    pub fn read(signs: &mut Chars<'_>) -> Option<Self> {
        Some(match signs.next()? {
            RESIGN => Self::Resign,
            INCORRECT => Self::Wrong(signs.next()?),
            letter => Self::Right(letter),
        })
    }
}
