//! The `seats` column of a game.

use anyhow::Result;
use rusqlite::Row;
use serde::Serialize;

use crate::games::{Outcome, Score};
use crate::log::Id;
use crate::store::errors::damaged;

/// A seat as the `seats` column holds it: player, result, place and incorrect letters.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct StoredSeat(Option<Id>, Option<Outcome>, Option<u8>, u32);

impl StoredSeat {
    pub fn new(player: Option<Id>, score: Score) -> Self {
        Self(player, score.result, score.place, score.incorrect)
    }

    pub fn player(&self) -> Option<Id> {
        self.0
    }

    pub fn score(&self) -> Score {
        Score { result: self.1, place: self.2, incorrect: self.3 }
    }

    pub fn read(row: &Row<'_>, column: usize) -> Result<Vec<Self>> {
        let seats = row.get_ref(column)?.as_bytes().ok().and_then(Self::parse);
        Ok(seats.ok_or_else(|| damaged("a game's seats are unreadable"))?)
    }

    /// Reads the compact JSON that serde and SQLite write. With serde's own reader, an export takes
    /// a sixth longer.
    fn parse(json: &[u8]) -> Option<Vec<Self>> {
        let mut cells = json.strip_prefix(b"[")?.strip_suffix(b"]")?.split(|&byte| byte == b',');
        let mut seats = Vec::new();
        while let Some(first) = cells.next() {
            let player = match first.strip_prefix(b"[")? {
                b"null" => None,
                digits => Some(number(digits)?),
            };
            let result = match cells.next()? {
                b"null" => None,
                b"\"won\"" => Some(Outcome::Won),
                b"\"survived\"" => Some(Outcome::Survived),
                b"\"lost\"" => Some(Outcome::Lost),
                _ => return None,
            };
            let place = match cells.next()? {
                b"null" => None,
                digits => Some(number(digits)?),
            };
            let incorrect = number(cells.next()?.strip_suffix(b"]")?)?;
            seats.push(Self(player, result, place, incorrect));
        }
        Some(seats)
    }
}

fn number<T: TryFrom<i64>>(digits: &[u8]) -> Option<T> {
    // More digits would not fit in an `i64`.
    if !(1..=18).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    digits.iter().fold(0, |number, digit| 10 * number + i64::from(digit - b'0')).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::StoredSeat;

    const SEATS: &str =
        r#"[[13,"won",1,0],[null,"survived",2,7],[5,"lost",null,4294967295],[9,null,null,0]]"#;

    #[test]
    fn seats_read_back_as_they_were_written() {
        let seats = StoredSeat::parse(SEATS.as_bytes()).unwrap();
        assert_eq!(serde_json::to_string(&seats[..]).unwrap(), SEATS);
    }

    #[test]
    fn cut_or_overflowing_seats_are_refused() {
        for end in 0..SEATS.len() {
            assert!(StoredSeat::parse(&SEATS.as_bytes()[..end]).is_none(), "{end}");
        }
        assert!(StoredSeat::parse(SEATS.replace("295", "296").as_bytes()).is_none());
    }
}
