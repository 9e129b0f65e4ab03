//! The `seats` column of a game.

use anyhow::Result;
use rusqlite::Row;
use serde::Serialize;

use super::errors::Damage;
use super::players::PlayerId;
use crate::games::{Outcome, Score};
use crate::name::PlayerName;
use crate::record::{Record, Seat};

/// A seat as the `seats` column holds it: player, result, place and incorrect letters.
#[derive(Clone, Copy, Serialize)]
pub(super) struct StoredSeat(pub Option<PlayerId>, Option<Outcome>, Option<u8>, u32);

impl StoredSeat {
    pub fn new(player: Option<PlayerId>, score: Score) -> Self {
        Self(player, score.result, score.place, score.incorrect)
    }

    /// A record's seats, with `id_of` giving each name's player.
    pub fn of<'a>(
        record: &'a Record,
        mut id_of: impl FnMut(&'a PlayerName) -> Result<PlayerId>,
    ) -> Result<Vec<Self>> {
        let seat = |seat: &'a Seat| {
            Ok(Self::new(seat.name.as_ref().map(&mut id_of).transpose()?, seat.score))
        };
        record.seats.iter().map(seat).collect()
    }

    /// Whether one player has two of the seats, as two names may after a rename or a merge.
    pub fn has_twice(seats: &[Self]) -> bool {
        let is_earlier = |(index, seat): (usize, &Self)| {
            seat.0.is_some() && seats[..index].iter().any(|other| other.0 == seat.0)
        };
        seats.iter().enumerate().any(is_earlier)
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.0
    }

    pub fn score(&self) -> Score {
        Score { result: self.1, place: self.2, incorrect: self.3 }
    }

    pub fn read(row: &Row<'_>, column: usize) -> Result<Vec<Self>> {
        let seats = row.get_ref(column)?.as_bytes().ok().and_then(Self::parse);
        Ok(seats.ok_or_else(|| Damage("a game's seats are unreadable".into()))?)
    }

    /// Reads only what `Serialize` writes. With serde_json, a recount takes 30% more instructions.
    fn parse(json: &[u8]) -> Option<Vec<Self>> {
        let mut fields =
            json.split(|byte| matches!(byte, b'[' | b']' | b',')).filter(|field| !field.is_empty());
        let mut seats = Vec::with_capacity(4);
        while let Some(player) = fields.next() {
            let result = match fields.next()? {
                b"null" => None,
                b"\"won\"" => Some(Outcome::Won),
                b"\"survived\"" => Some(Outcome::Survived),
                b"\"lost\"" => Some(Outcome::Lost),
                _ => return None,
            };
            let (place, incorrect) = (optional(fields.next()?)?, number(fields.next()?)?);
            seats.push(Self(optional(player)?, result, place, incorrect));
        }
        Some(seats)
    }
}

fn optional<T: TryFrom<u64>>(field: &[u8]) -> Option<Option<T>> {
    if field == b"null" { Some(None) } else { number(field).map(Some) }
}

fn number<T: TryFrom<u64>>(digits: &[u8]) -> Option<T> {
    let append = |value: u64, &digit: &u8| {
        value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, append)?.try_into().ok()
}
