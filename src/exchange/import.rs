//! Imports in two passes: check every record, then add the new ones oldest first.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::incoming::Found;
use super::staging::Staging;
use super::{RECORD_LIMIT, at_line, csv_in, json_in};
use crate::games;
use crate::record::{NANOS_A_DAY, PlayerName, Record, Timestamp};
use crate::store::{Snapshot, Store};
use crate::text::encoding::binary_kind;

/// Some 30 ms under the write lock, which is as long as a player's move has to wait.
const BATCH: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Checking,
    Adding { of: u64 },
}

/// The games that have passed their checks.
pub(crate) struct Import<P> {
    waiting: Staging,
    checked: u64,
    unseen: u64,
    /// Whom each name in the files stands for here.
    players: HashMap<PlayerName, PlayerName>,
    /// Hears how many games each stage has handled.
    progress: P,
}

pub(crate) struct Tally {
    pub added: u64,
    pub skipped: u64,
}

impl<P: FnMut(Stage, u64)> Import<P> {
    pub fn new(progress: P) -> Result<Self> {
        Ok(Self {
            waiting: Staging::new()?,
            checked: 0,
            unseen: 0,
            players: HashMap::new(),
            progress,
        })
    }

    /// Checks a file in any export format, and stops at a bad record.
    pub fn check(&mut self, input: impl Read, db: &Snapshot<'_>) -> Result<()> {
        let latest = Timestamp::now().instant() + NANOS_A_DAY;
        read(input, |Found { line, game }| {
            let accepted = game.into_record().and_then(|record| self.accept(&record, latest, db));
            accepted.with_context(|| at_line(line))
        })
    }

    fn accept(&mut self, record: &Record, latest: i64, db: &Snapshot<'_>) -> Result<()> {
        games::verify(record)?;
        if record.time().instant().max(record.started_at.instant()) > latest {
            bail!(
                "the game is dated more than a day ahead, in the future; check both machines' clocks"
            );
        }
        let names = record.seats.iter().filter_map(|seat| seat.name.as_ref());
        if let Some(name) = PlayerName::repeated(names.clone()) {
            bail!("{name} has two seats");
        }
        self.checked += 1;
        if self.checked.is_multiple_of(BATCH as u64) {
            (self.progress)(Stage::Checking, self.checked);
        }
        if db.has_seen(record.id)? {
            return Ok(());
        }
        let players: Vec<_> = names.map(|name| self.player(name, db)).collect::<Result<_>>()?;
        if let Some(name) = PlayerName::repeated(&players) {
            bail!("{name} would have two seats, since two of its players were merged here");
        }
        self.unseen += 1;
        self.waiting.push(record)
    }

    fn player(&mut self, name: &PlayerName, db: &Snapshot<'_>) -> Result<PlayerName> {
        if let Some(player) = self.players.get(name) {
            return Ok(player.clone());
        }
        let player = db.importing_as(name)?;
        self.players.insert(name.clone(), player.clone());
        Ok(player)
    }

    /// What [`Import::add_to`] would do.
    pub fn rehearse(self) -> Result<Tally> {
        let added = self.waiting.distinct_games()?;
        Ok(Tally { added, skipped: self.checked - added })
    }

    /// Each batch is committed by itself, so an interrupted import can simply be run again.
    pub fn add_to(mut self, store: &Store) -> Result<Tally> {
        let (mut batch, mut added) = (Vec::new(), 0);
        self.waiting.drain(|record| {
            batch.push(record);
            if batch.len() == BATCH {
                added += store.add_batch(&std::mem::take(&mut batch))?;
                (self.progress)(Stage::Adding { of: self.unseen }, added);
            }
            Ok(())
        })?;
        added += store.add_batch(&batch)?;
        store.catch_up()?;
        Ok(Tally { added, skipped: self.checked - added })
    }
}

/// Tells the formats apart by their content.
fn read(input: impl Read, accept: impl FnMut(Found) -> Result<()>) -> Result<()> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut start = Vec::new();
    (&mut input).take(RECORD_LIMIT as u64).read_to_end(&mut start)?;
    if let Some(kind) = binary_kind(&start) {
        bail!("it is {kind}; import reads the CSV or JSON that `wordplay export` writes");
    }
    let whole = start.as_slice().chain(input);
    match start.trim_ascii_start().first() {
        Some(b'[' | b'{') | None => json_in::read(whole, accept),
        Some(_) => csv_in::read(&start, whole, accept),
    }
}
