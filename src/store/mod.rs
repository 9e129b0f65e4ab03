//! The database. All SQL is in this module and in `migrations/`.

mod amend;
mod backup;
mod boards;
mod check;
mod daily;
mod decoder;
mod fault;
mod files;
mod filter;
mod import;
mod migrate;
mod open;
mod players;
mod query;
mod rows;
mod save;
mod seat;
mod spool;
mod totals;

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub(crate) use files::{is_backup, is_database, side_files};
pub(crate) use filter::{Filter, Order, State};
pub(crate) use open::Journal;
pub(crate) use players::PlayerSummary;
pub(crate) use save::{Progress, Saved};
pub(crate) use spool::Spool;

pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
}

/// The database at one moment, whatever other terminals write meanwhile.
pub(crate) struct Snapshot<'a> {
    db: &'a Connection,
}

impl Store {
    pub fn read<T>(&self, work: impl FnOnce(&Snapshot<'_>) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, |db| work(&Snapshot { db }))
    }

    /// A deferred transaction would fail at once when another writer gets in first.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let attempt = || {
            let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|error| fault::explain(error, &self.path))
    }
}
