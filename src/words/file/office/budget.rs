//! The limit on how much a file may unpack to.

use anyhow::{Result, ensure};

use crate::words::file::xml::LIMIT_MIB;

pub(super) const LIMIT: usize = LIMIT_MIB << 20;
/// As in Excel and LibreOffice.
pub(super) const MOST_COLUMNS: usize = 16_384;

/// Counts the bytes that a file has given. A few of its own can stand for very many.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        ensure!(self.0 <= LIMIT, "once unpacked, it is larger than the limit of {LIMIT_MIB} MiB");
        Ok(())
    }

    /// Pays for what rows take in a grid besides their text. An empty cell takes as much as any.
    pub fn spend_on_rows(&mut self, rows: usize, width: usize) -> Result<()> {
        self.spend(rows.saturating_mul((width + 2) * size_of::<usize>()))
    }
}

/// A cell further right than any office program has would make a huge row.
pub(super) fn ensure_is_column(column: usize) -> Result<()> {
    ensure!(column < MOST_COLUMNS, "a row is wider than the limit of {MOST_COLUMNS} columns");
    Ok(())
}
