//! Backups: a whole copy appears under its name, or nothing does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::Store;
use super::fault::explain;
use crate::record::Day;
use crate::system::Draft;

impl Store {
    pub fn back_up(&self, target: &Path) -> Result<()> {
        let write = || {
            let draft = Draft::beside(target)?;
            // Copying the file itself would miss commits that are still in the WAL.
            let name = draft.path().as_os_str().as_encoded_bytes();
            self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [name]).map_err(|error| {
                match error.sqlite_error_code() {
                    Some(rusqlite::ErrorCode::DatabaseCorrupt) => explain(error.into(), &self.path),
                    _ => anyhow!("{error}"),
                }
            })?;
            // A private database gets a private backup.
            if let Ok(original) = self.path.metadata().map(|found| found.permissions())
                && !original.readonly()
            {
                draft.file().set_permissions(original)?;
            }
            draft.publish()
        };
        write().with_context(|| format!("cannot write the backup {}", target.display()))
    }

    /// Makes a backup under a new name in the database's folder.
    pub fn back_up_beside(&self, reason: &str) -> Result<PathBuf> {
        let named = |serial: u32| {
            let mut name = self.path.clone().into_os_string();
            name.push(format!(".{}-{reason}-{serial}.bak", Day::today()));
            PathBuf::from(name)
        };
        let target = (1..).map(named).find(|name| !name.exists()).context("no free backup name")?;
        self.back_up(&target)?;
        Ok(target)
    }
}
