//! The lives of each seat, in a match with a handicap.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{LIVES, PLAYERS};

/// A list of numbers in a record, and digits such as `553` in the database. Unused seats are 0.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub(crate) struct SeatLives([u8; *PLAYERS.end()]);

#[derive(Debug, thiserror::Error)]
#[error("seat_lives must have a number from {} to {} for each seat", LIVES.start(), LIVES.end())]
pub(crate) struct BadSeatLives;

impl TryFrom<Vec<u8>> for SeatLives {
    type Error = BadSeatLives;

    fn try_from(lives: Vec<u8>) -> Result<Self, BadSeatLives> {
        if !PLAYERS.contains(&lives.len()) || !lives.iter().all(|&of| LIVES.contains(&of.into())) {
            return Err(BadSeatLives);
        }
        let mut seats = [0; *PLAYERS.end()];
        seats[..lives.len()].copy_from_slice(&lives);
        Ok(Self(seats))
    }
}

impl From<SeatLives> for Vec<u8> {
    fn from(SeatLives(seats): SeatLives) -> Self {
        seats.into_iter().take_while(|&lives| lives > 0).collect()
    }
}

impl FromStr for SeatLives {
    type Err = BadSeatLives;

    fn from_str(digits: &str) -> Result<Self, BadSeatLives> {
        Self::try_from(digits.bytes().map(|digit| digit.wrapping_sub(b'0')).collect::<Vec<_>>())
    }
}

impl fmt::Display for SeatLives {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Vec::from(*self).iter().try_for_each(|lives| lives.fmt(formatter))
    }
}
