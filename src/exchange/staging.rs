//! Where checked games wait for their turn: on disk, so that memory stays flat.

use std::rc::Rc;

use anyhow::{Context, Result};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::games::{Outcome, Score, Setup};
use crate::name::PlayerName;
use crate::record::{MatchRound, Record, Seat};
use crate::store::Spool;
use crate::time::Timestamp;

pub(super) struct Staging {
    spool: Spool,
    setups: Vec<Rc<Setup>>,
    places: HashMap<Rc<Setup>, usize>,
}

/// A record as a short array: the place of its setup, its two times, word, moves, seats and match.
/// Reading the export format a second time would make an import a fifth slower.
#[derive(Serialize, Deserialize)]
struct Row(usize, String, String, String, String, Vec<RowSeat>, Option<MatchRound>);

#[derive(Serialize, Deserialize)]
struct RowSeat(Option<PlayerName>, Option<Outcome>, Option<u8>, u32);

impl Staging {
    pub fn new() -> Result<Self> {
        Ok(Self { spool: Spool::new()?, setups: Vec::new(), places: HashMap::default() })
    }

    /// Takes a finished game.
    pub fn push(&mut self, record: Record) -> Result<()> {
        let setup = *self.places.entry(record.setup.clone()).or_insert_with(|| {
            self.setups.push(record.setup.clone());
            self.setups.len() - 1
        });
        let at = record.time().instant();
        let started_at = record.started_at.as_str().to_owned();
        let finished_at = record.time().as_str().to_owned();
        let seats = record.seats.into_iter().map(RowSeat::from).collect();
        let row =
            Row(setup, started_at, finished_at, record.word, record.moves, seats, record.in_match);
        self.spool.push(at, record.id, &serde_json::to_vec(&row)?)
    }

    /// Visits the games, oldest first.
    pub fn drain(self, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        self.spool.drain(|id, json| {
            let Row(setup, started_at, finished_at, word, moves, seats, in_match) =
                serde_json::from_slice(json)?;
            visit(Record {
                id,
                setup: self.setups.get(setup).context("the temporary file is damaged")?.clone(),
                started_at: Timestamp::stored(started_at),
                finished_at: Some(Timestamp::stored(finished_at)),
                word,
                clue: None,
                moves,
                seats: seats.into_iter().map(Seat::from).collect(),
                in_match,
            })
        })
    }
}

impl From<Seat> for RowSeat {
    fn from(Seat { name, score }: Seat) -> Self {
        Self(name, score.result, score.place, score.incorrect)
    }
}

impl From<RowSeat> for Seat {
    fn from(RowSeat(name, result, place, incorrect): RowSeat) -> Self {
        Self { name, score: Score { result, place, incorrect } }
    }
}
