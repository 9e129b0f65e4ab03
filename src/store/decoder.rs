//! Reading rows as records.

use std::collections::btree_map::{BTreeMap, Entry};
use std::rc::Rc;

use anyhow::{Result, ensure};
use rusqlite::{Connection, Row};
use uuid::Uuid;

use super::fault::Damage;
use super::players::PlayerId;
use super::seat::StoredSeat;
use crate::record::{Numbered, PlayerName, Record, Seat, Setup, Timestamp};
use crate::text::is_control;

pub(super) const RECORD_COLUMNS: &str =
    "g.number, g.id, g.setup, g.seats, g.finished_at, g.started_at, g.word, g.moves, g.clue";

/// Reads rows, looking each setup and name up only once.
pub(super) struct Decoder<'a> {
    db: &'a Connection,
    setups: BTreeMap<i64, Option<Rc<Setup>>>,
    names: BTreeMap<PlayerId, PlayerName>,
}

impl<'a> Decoder<'a> {
    pub fn new(db: &'a Connection) -> Self {
        Self { db, setups: BTreeMap::new(), names: BTreeMap::new() }
    }

    /// The game in a row of [`RECORD_COLUMNS`], unless it is a newer release's.
    pub fn record(&mut self, row: &Row<'_>) -> Result<Option<Numbered>> {
        let Some(setup) = self.setup(row.get(2)?)?.cloned() else { return Ok(None) };
        let seat = |seat: StoredSeat| {
            let name = seat.player().map(|player| self.name(player)).transpose()?;
            Ok(Seat { name, score: seat.score() })
        };
        let record = Record {
            seats: StoredSeat::read(row, 3)?.into_iter().map(seat).collect::<Result<_>>()?,
            id: Uuid::from_bytes(row.get(1)?),
            setup,
            finished_at: row
                .get::<_, Option<_>>(4)?
                .map(checked)
                .transpose()?
                .map(Timestamp::stored),
            started_at: Timestamp::stored(checked(row.get(5)?)?),
            word: checked(row.get(6)?)?,
            moves: checked(row.get(7)?)?,
            clue: row.get::<_, Option<_>>(8)?.map(checked).transpose()?,
        };
        Ok(Some(Numbered { number: row.get(0)?, record }))
    }

    /// `None` for a newer release's game or rules.
    pub fn setup(&mut self, id: i64) -> Result<Option<&Rc<Setup>>> {
        Ok(match self.setups.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let (game, list, list_digest, rules): (_, _, Option<_>, String) = self
                    .db
                    .prepare_cached(
                        "SELECT game, list, list_digest, rules FROM setups WHERE id = ?",
                    )?
                    .query_row([id], |row| row.try_into())?;
                let rules = serde_json::from_str(&rules)
                    .map_err(|_| Damage("a game's rules are unreadable".into()))?;
                let (game, list) = (checked(game)?, checked(list)?);
                let list_digest = list_digest.map(checked).transpose()?;
                let is_known = crate::games::is_known(&game, &rules);
                unknown.insert(is_known.then(|| Rc::new(Setup { game, list, list_digest, rules })))
            }
        }
        .as_ref())
    }

    pub fn name(&mut self, player: PlayerId) -> Result<PlayerName> {
        Ok(match self.names.entry(player) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                let mut statement =
                    self.db.prepare_cached("SELECT name FROM players WHERE id = ?")?;
                unknown.insert(statement.query_row([player], |row| row.get(0))?).clone()
            }
        })
    }
}

/// Text that is safe to print, as everything is that this program stores.
fn checked(text: String) -> Result<String> {
    let is_plain =
        text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_control);
    ensure!(is_plain, Damage("a game holds control characters".into()));
    Ok(text)
}
