//! Ghost's moves, and their notation in records.

use std::fmt;
use std::str::Chars;

use serde::{Serialize, Serializer};

use crate::games::notation::RESIGN;

const INCORRECT: char = '!';
const FRONT: char = '<';
/// A challenge, by how the word list settled it.
pub(super) const CHALLENGE_WON: &str = "?-";
pub(super) const CHALLENGE_LOST: &str = "?+";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Front,
    Back,
}

/// A letter for one end of the fragment. It is written `a`, or `<a` for the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Letter {
    pub end: End,
    pub character: char,
}

impl Letter {
    pub(super) fn at_back(character: char) -> Self {
        Self { end: End::Back, character }
    }

    pub fn added_to(self, fragment: &str) -> String {
        match self.end {
            End::Front => format!("{}{fragment}", self.character),
            End::Back => format!("{fragment}{}", self.character),
        }
    }

    /// `a`, or `a in front`.
    pub fn in_words(self) -> String {
        let end = if self.end == End::Front { " in front" } else { "" };
        format!("{}{end}", self.character)
    }

    fn read(first: char, rest: &mut Chars<'_>) -> Option<Self> {
        Some(if first == FRONT {
            Self { end: End::Front, character: rest.next()? }
        } else {
            Self::at_back(first)
        })
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.end {
            End::Front => write!(formatter, "{FRONT}{}", self.character),
            End::Back => write!(formatter, "{}", self.character),
        }
    }
}

impl Serialize for Letter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "move", content = "letter", rename_all = "snake_case")]
pub(super) enum Move {
    /// A letter that joined the fragment.
    Right(Letter),
    /// An incorrect letter.
    Wrong(Letter),
    /// The fragment led to no word, so whoever added its last letter loses.
    ChallengeWon,
    ChallengeLost,
    Resign,
}

/// A move and the seat that made it, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub seat: usize,
    pub made: Move,
}

impl Move {
    pub fn letter(self) -> Option<Letter> {
        match self {
            Self::Right(letter) | Self::Wrong(letter) => Some(letter),
            Self::ChallengeWon | Self::ChallengeLost | Self::Resign => None,
        }
    }

    /// It says what the word list ruled, so that a replay needs none.
    pub fn notation(self) -> String {
        match self {
            Self::Right(letter) => letter.to_string(),
            Self::Wrong(letter) => format!("{INCORRECT}{letter}"),
            Self::ChallengeWon => CHALLENGE_WON.to_owned(),
            Self::ChallengeLost => CHALLENGE_LOST.to_owned(),
            Self::Resign => RESIGN.to_string(),
        }
    }

    pub fn read(characters: &mut Chars<'_>) -> Option<Self> {
        for (notation, challenge) in
            [(CHALLENGE_WON, Self::ChallengeWon), (CHALLENGE_LOST, Self::ChallengeLost)]
        {
            if let Some(rest) = characters.as_str().strip_prefix(notation) {
                *characters = rest.chars();
                return Some(challenge);
            }
        }
        Some(match characters.next()? {
            RESIGN => Self::Resign,
            INCORRECT => Self::Wrong(Letter::read(characters.next()?, characters)?),
            first => Self::Right(Letter::read(first, characters)?),
        })
    }
}
