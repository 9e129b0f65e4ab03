//! The database. All SQL is in this module and in `migrations/`.

mod classes;
mod corrections;
mod derived;
mod errors;
mod file;
mod games;
mod lists;
mod merge;
mod players;
mod sql;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rusqlite::{Transaction, TransactionBehavior};
use uuid::Uuid;

use crate::name::PlayerName;
pub(crate) use derived::word_results::{PlayerResults, WordResult};
pub(crate) use file::backup::back_up;
pub(crate) use file::connection::{Database, Journal};
use file::inspect::{Identity, Stamp};
pub(crate) use file::inspect::{is_backup, is_database, side_files};
use file::{read_only, schema};
pub(crate) use games::filter::{Filter, Status};
pub(crate) use games::query::Speller;
pub(crate) use games::save::{Saved, StandingChange};
pub(crate) use lists::{ListSummary, Replaced, SavedBy};
pub(crate) use merge::batch::BATCH;
pub(crate) use merge::database::Received;
pub(crate) use merge::fingerprint::KnownGames;
pub(crate) use merge::peer::Peer;
pub(crate) use merge::records::Imported;
pub(crate) use merge::shared_folder::{FileState, revision_of};
pub(crate) use merge::spool::Spool;
pub(crate) use players::PlayerSummary;

const READ: TransactionBehavior = TransactionBehavior::Deferred;
/// A deferred transaction would fail at once when another writer gets in first.
const WRITE: TransactionBehavior = TransactionBehavior::Immediate;

type Work<'a> = Box<dyn FnOnce(&Database) -> Result<()> + 'a>;

pub(crate) struct Store {
    /// `None` while closed. It comes first, so that it is dropped before the identity's handle.
    open: RefCell<Option<Database>>,
    path: PathBuf,
    access: Access,
    /// The game that this store last saved, which an older copy of the file would lack.
    last_saved: Cell<Option<Uuid>>,
    /// When the latest of a run of short transactions ended.
    last_batch: Cell<Option<Instant>>,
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
            last_batch: Cell::default(),
            followed: RefCell::default(),
        }
    }

    /// Closes the connection until its next use. Call this before waiting for a person, so that the
    /// file can safely be copied, moved or replaced meanwhile.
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

    /// Only this much is compiled anew for each caller, which keeps the build short.
    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Database) -> Result<T>,
    ) -> Result<T> {
        let mut value = None;
        self.run(behavior, Box::new(|db| work(db).map(|found| value = Some(found))))?;
        value.context("the transaction did not run")
    }

    fn run(&self, behavior: TransactionBehavior, work: Work<'_>) -> Result<()> {
        self.ensure_open().map_err(|error| errors::explain(error, &self.path))?;
        let stamp = match &self.access {
            Access::Read(stamp) => stamp.get(),
            Access::Copy | Access::Write(..) => None,
        };
        let attempt = || {
            let open = self.open.borrow();
            let db = open.as_ref().ok_or_else(errors::Unusable::replaced)?;
            in_transaction(db, behavior, |db| {
                schema::ensure_unchanged(db)?;
                work(db)
            })
        };
        Stamp::guard(stamp, &self.path, attempt).map_err(|error| errors::explain(error, &self.path))
    }

    fn ensure_open(&self) -> Result<()> {
        let (journal, identity) = match &self.access {
            Access::Write(journal, identity) => (journal, identity),
            Access::Read(stamp) if self.open.borrow().is_none() => {
                let (db, found) = read_only::open_as_it_is(&self.path)?;
                self.open.replace(Some(db));
                stamp.set(found);
                return Ok(());
            }
            _ => return Ok(()),
        };
        identity.check(&self.path)?;
        if self.open.borrow().is_none() {
            let db = self.reopen(*journal)?;
            schema::ensure_unchanged(&db)?;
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
