//! Checked games that wait on disk to be added, so that an import's memory stays flat.

use std::rc::Rc;

use anyhow::Result;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::games::{Score, Setup};
use crate::name::PlayerName;
use crate::record::{MatchRound, Record, Seat};
use crate::store::Spool;
use crate::time::Timestamp;

pub(super) struct Staging {
    games: Spool,
    setups: IndexSet<Rc<Setup>>,
    names: IndexSet<PlayerName>,
}

/// A record with numbers for its setup and names, which are few and slow to read again.
#[derive(Serialize, Deserialize)]
struct Staged<'a> {
    setup: usize,
    started_at: &'a str,
    finished_at: &'a str,
    word: &'a str,
    moves: &'a str,
    seats: Vec<(Option<usize>, Score)>,
    in_match: Option<MatchRound>,
}

impl Staging {
    pub fn new() -> Result<Self> {
        Ok(Self { games: Spool::new()?, setups: IndexSet::new(), names: IndexSet::new() })
    }

    pub fn push(&mut self, record: &Record) -> Result<()> {
        let seat = |seat: &Seat| {
            (seat.name.as_ref().map(|name| self.names.insert_full(name.clone()).0), seat.score)
        };
        let staged = Staged {
            seats: record.seats.iter().map(seat).collect(),
            setup: self.setups.insert_full(record.setup.clone()).0,
            started_at: record.started_at.as_str(),
            finished_at: record.time().as_str(),
            word: &record.word,
            moves: &record.moves,
            in_match: record.in_match,
        };
        let bytes = postcard::to_extend(&staged, Vec::with_capacity(128))?;
        self.games.push(record.time().instant(), record.id, &bytes)
    }

    /// Visits the games oldest first.
    pub fn drain(self, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        self.games.drain(|id, bytes| {
            let staged: Staged<'_> = postcard::from_bytes(bytes)?;
            let seat = |(name, score): (Option<usize>, Score)| Seat {
                name: name.map(|name| self.names[name].clone()),
                score,
            };
            visit(Record {
                id,
                setup: self.setups[staged.setup].clone(),
                started_at: Timestamp::stored(staged.started_at.to_owned()),
                finished_at: Some(Timestamp::stored(staged.finished_at.to_owned())),
                word: staged.word.to_owned(),
                clue: None,
                in_match: staged.in_match,
                moves: staged.moves.to_owned(),
                seats: staged.seats.into_iter().map(seat).collect(),
            })
        })
    }
}
