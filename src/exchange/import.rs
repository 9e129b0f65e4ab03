//! Imports in two passes: check every record, then add the new ones oldest first.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use anyhow::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::incoming::Incoming;
use super::{RECORD_LIMIT, csv_in, json_in};
use crate::games;
use crate::record::{PlayerName, Record, Timestamp};
use crate::store::{Snapshot, Spool, Store};
use crate::text::encoding::binary_kind;

/// About 20 ms under the write lock, which is as long as a player's move has to wait.
const BATCH_GAMES: usize = 2000;
const BATCH_BYTES: usize = 1 << 20;
const SECONDS_A_DAY: f64 = 86_400.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Checking,
    Adding { of: u64 },
}

/// The games that have passed their checks. They wait on disk, so memory stays flat.
pub(crate) struct Import<P> {
    waiting: Spool,
    checked: u64,
    unseen: u64,
    now: Timestamp,
    /// Whom each name in the files stands for here, by its key.
    players: HashMap<String, PlayerName>,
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
            waiting: Spool::new()?,
            checked: 0,
            unseen: 0,
            now: Timestamp::now(),
            players: HashMap::new(),
            progress,
        })
    }

    /// Checks a file in any export format. The first bad record is the error.
    pub fn check(&mut self, input: impl Read, db: &Snapshot<'_>) -> Result<()> {
        let mut input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut start = Vec::new();
        (&mut input).take(RECORD_LIMIT as u64).read_to_end(&mut start)?;
        if let Some(kind) = binary_kind(&start) {
            bail!("it is {kind}; import reads the CSV or JSON that `wordplay export` writes");
        }
        let whole = BufReader::new(start.as_slice().chain(input));
        let accept = |incoming| self.accept(incoming, db);
        match start.trim_ascii_start().first() {
            Some(b'[' | b'{') | None => json_in::read(whole, accept),
            Some(_) => csv_in::read(&start, whole, accept),
        }
    }

    fn accept(&mut self, incoming: Incoming, db: &Snapshot<'_>) -> Result<()> {
        let record = incoming.into_record()?;
        games::verify(&record)?;
        if [&record.started_at, record.time()]
            .iter()
            .any(|time| time.seconds_after(&self.now) > SECONDS_A_DAY)
        {
            bail!(
                "the game is dated more than a day ahead, in the future; check both machines' clocks"
            );
        }
        let names = record.seats.iter().filter_map(|seat| seat.name.as_ref());
        if let Some(name) = PlayerName::repeated(names.clone()) {
            bail!("{name} has two seats");
        }
        self.checked += 1;
        (self.progress)(Stage::Checking, self.checked);
        if db.has_seen(record.id)? {
            return Ok(());
        }
        let players: Vec<_> = names.map(|name| self.player(name, db)).collect::<Result<_>>()?;
        if let Some(name) = PlayerName::repeated(&players) {
            bail!("{name} would have two seats, since two of its players were merged here");
        }
        self.unseen += 1;
        self.waiting.push(record.time().instant(), record.id, &serde_json::to_vec(&record)?)
    }

    fn player(&mut self, name: &PlayerName, db: &Snapshot<'_>) -> Result<PlayerName> {
        if let Some(player) = self.players.get(name.key()) {
            return Ok(player.clone());
        }
        let player = db.importing_as(name)?;
        self.players.insert(name.key().to_owned(), player.clone());
        Ok(player)
    }

    /// What [`Import::add_to`] would do.
    pub fn rehearse(self) -> Result<Tally> {
        let added = self.waiting.distinct_ids()?;
        Ok(Tally { added, skipped: self.checked - added })
    }

    /// Each batch is committed by itself, so an interrupted import can simply be run again.
    pub fn add_to(mut self, store: &Store) -> Result<Tally> {
        let (mut batch, mut bytes, mut added) = (Vec::<Record>::new(), 0, 0);
        self.waiting.drain(|_, json| {
            batch.push(Incoming::from_json(json)?.into_record()?);
            bytes += json.len();
            if batch.len() == BATCH_GAMES || bytes > BATCH_BYTES {
                added += store.add_batch(&batch)?;
                (self.progress)(Stage::Adding { of: self.unseen }, added);
                batch.clear();
                bytes = 0;
            }
            Ok(())
        })?;
        added += store.add_batch(&batch)?;
        store.catch_up()?;
        Ok(Tally { added, skipped: self.checked - added })
    }
}
