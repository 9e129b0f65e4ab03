//! The database. All SQL is in this module and in `migrations/`.

mod amend;
mod backup;
mod batch;
mod check;
mod connection;
mod daily;
mod errors;
mod files;
mod filter;
mod fingerprint;
mod foreign;
mod import;
mod leaderboards;
mod list_renames;
mod lists;
mod matches;
mod mends;
mod migrate;
mod newer;
mod open;
mod outputs;
mod peer;
mod players;
mod query;
mod row_reader;
mod rows;
mod save;
mod seat;
mod shared_folder;
mod spool;
mod sql;
mod standings;
mod take;
mod word_results;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rusqlite::{Transaction, TransactionBehavior};
use uuid::Uuid;

use crate::name::PlayerName;
pub(crate) use backup::back_up;
pub(crate) use batch::BATCH;
pub(crate) use connection::{Database, Journal};
use files::{Identity, Stamp};
pub(crate) use files::{is_backup, is_database, side_files};
pub(crate) use filter::{Filter, Status};
pub(crate) use fingerprint::KnownGames;
pub(crate) use import::Imported;
pub(crate) use lists::{ListSummary, Replaced, SavedBy};
pub(crate) use peer::Peer;
pub(crate) use players::PlayerSummary;
pub(crate) use query::Speller;
pub(crate) use save::{Saved, StandingChange};
pub(crate) use shared_folder::{FileState, revision_of};
pub(crate) use spool::Spool;
pub(crate) use take::Received;
pub(crate) use word_results::{PlayerResults, WordResult};

const READ: TransactionBehavior = TransactionBehavior::Deferred;
/// A deferred transaction would fail at once when another writer gets in first.
const WRITE: TransactionBehavior = TransactionBehavior::Immediate;

pub(crate) struct Store {
    /// `None` while closed. It comes first, so that it is dropped before the identity's handle.
    open: RefCell<Option<Database>>,
    path: PathBuf,
    access: Access,
    /// The game that this store last saved, which an older copy of the file would lack.
    last_saved: Cell<Option<Uuid>>,
    /// The players found through this store, whose names it follows through a rename.
    followed: RefCell<HashSet<PlayerName>>,
}

enum Access {
    /// With a stamp if the file is read without locks.
    Read(Cell<Option<Stamp>>),
    /// A temporary database, which cannot be opened again.
    Copy,
    Write(Journal, Identity),
}

impl Store {
    fn new(db: Database, path: &Path, access: Access) -> Self {
        Self {
            open: RefCell::new(Some(db)),
            path: path.to_owned(),
            access,
            last_saved: Cell::default(),
            followed: RefCell::default(),
        }
    }

    /// Lets go of the file until its next use. Call this before waiting for a person: the one file
    /// is then whole, and whatever is done to it meanwhile harms no other.
    pub fn close(&self) {
        if !matches!(self.access, Access::Copy) {
            self.open.take();
        }
    }

    pub fn read<T>(&self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        self.transact(READ, work)
    }

    /// Reads what a person will then look at, for any length of time.
    pub fn read_and_close<T>(&self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let found = self.read(work);
        self.close();
        found
    }

    fn write<T>(&self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        self.transact(WRITE, |db| {
            let changes = db.connection.total_changes();
            let value = work(db)?;
            if db.connection.total_changes() != changes {
                db.execute("UPDATE settings SET revision = random()", [])?;
            }
            Ok(value)
        })
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Database) -> Result<T>,
    ) -> Result<T> {
        self.ensure_open().map_err(|error| errors::explain(error, &self.path))?;
        let stamp = match &self.access {
            Access::Read(stamp) => stamp.get(),
            Access::Copy | Access::Write(..) => None,
        };
        let attempt = || {
            let open = self.open.borrow();
            let db = open.as_ref().ok_or_else(errors::Unusable::replaced)?;
            in_transaction(db, behavior, |db| {
                migrate::ensure_unchanged(db)?;
                work(db)
            })
        };
        Stamp::guard(stamp, &self.path, attempt).map_err(|error| errors::explain(error, &self.path))
    }

    fn ensure_open(&self) -> Result<()> {
        let (journal, identity) = match &self.access {
            Access::Write(journal, identity) => (journal, identity),
            Access::Read(stamp) if self.open.borrow().is_none() => {
                let (db, found) = open::open_as_it_is(&self.path)?;
                self.open.replace(Some(db));
                stamp.set(found);
                return Ok(());
            }
            _ => return Ok(()),
        };
        identity.check(&self.path)?;
        if self.open.borrow().is_none() {
            let db = self.reopen(*journal)?;
            migrate::ensure_unchanged(&db)?;
            if let Some(id) = self.last_saved.get() {
                ensure!(db.has_seen(id)?, errors::Unusable::replaced());
            }
            self.open.replace(Some(db));
        }
        Ok(())
    }
}

fn in_transaction<T>(
    db: &Database,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Database) -> Result<T>,
) -> Result<T> {
    let transaction = Transaction::new_unchecked(&db.connection, behavior)?;
    let value = work(db)?;
    transaction.commit()?;
    Ok(value)
}
