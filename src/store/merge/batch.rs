//! Adding many games in short transactions, for an import or a sync.

use std::borrow::Cow;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use foldhash::HashMap;

use crate::corrections::ListCorrections;
use crate::games::Setup;
use crate::lexicon::Source;
use crate::record::Record;
use crate::store::derived::standings::{self, Standings};
use crate::store::derived::word_results::{self, Arrival};
use crate::store::games::rows::{GameRow, setup_id};
use crate::store::games::seat::StoredSeat;
use crate::store::sql::remembered;
use crate::store::{Database, Store};

/// Some 30 ms under the write lock, which is as long as a player's move has to wait.
pub(crate) const BATCH: usize = 2000;

/// Long enough for a waiting player's next poll to get the lock.
const TURN_FOR_OTHERS: Duration = Duration::from_millis(2);

impl Store {
    /// One of a run of short transactions, between which a player's move gets its turn.
    pub(in crate::store) fn write_batch<T>(
        &self,
        work: impl FnOnce(&Database) -> Result<T>,
    ) -> Result<T> {
        if let Some(ended) = self.last_batch.get() {
            thread::sleep(TURN_FOR_OTHERS.saturating_sub(ended.elapsed()));
        }
        let value = self.write(|db| {
            // 16 MB keeps the indexes in memory, should the ids be random.
            db.connection.pragma_update(None, "cache_size", -16_000)?;
            // Each batch rewrites the same pages of results. A log of 32 MB copies them less often.
            db.connection.pragma_update(None, "wal_autocheckpoint", 8000)?;
            work(db)
        });
        self.last_batch.set(Some(Instant::now()));
        value
    }
}

/// Finished games that are added in one transaction, oldest first.
#[derive(Default)]
pub struct Batch {
    setups: HashMap<Rc<Setup>, i64>,
    standings: Standings,
    is_appended: Option<bool>,
}

impl Batch {
    pub fn add(
        &mut self,
        db: &Database,
        record: &Record,
        seats: Vec<StoredSeat>,
    ) -> Result<GameRow> {
        let &setup =
            remembered(&mut self.setups, record.setup.clone(), || setup_id(db, &record.setup))?;
        let game_row = GameRow::insert(db, record, setup, seats)?;
        // If the first new game comes after all others, so do the rest.
        if self.is_appended.is_none() {
            self.is_appended = Some(standings::can_append(db, &game_row)?);
        }
        if self.is_appended == Some(true) {
            let opponents = word_results::add(db, record, &game_row, Arrival::Latest)?;
            self.standings.add_latest(db, record, opponents, &game_row)?;
        } else {
            word_results::add(db, record, &game_row, Arrival::Anywhere)?;
        }
        Ok(game_row)
    }

    pub fn finish(self, db: &Database) -> Result<()> {
        self.standings.save(db)
    }
}

/// The game under the label that its list has now.
pub fn relabelled<'a>(corrections: &ListCorrections, record: &'a Record) -> Cow<'a, Record> {
    let (label, digest) = (
        matches!(record.setup.source, Source::File(_)).then(|| record.setup.source.to_string()),
        record.setup.digest.as_deref(),
    );
    let Some(new_label) = label.and_then(|label| corrections.new_label(&label, digest)) else {
        return Cow::Borrowed(record);
    };
    let mut setup = Setup::clone(&record.setup);
    setup.source = Source::from_label(new_label);
    Cow::Owned(Record { setup: Rc::new(setup), ..record.clone() })
}
