//! A file that appears whole under its name, or not at all.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::signals;

/// A temporary file in the target's folder. Dropping it leaves the target as it was.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self> {
        // Replacing a link would leave the file that it points to out of date.
        let target = target.canonicalize().or_else(|_| std::path::absolute(target))?;
        let existing = fs::metadata(&target).ok();
        if let Some(existing) = &existing {
            ensure!(!existing.is_dir(), "it is a folder; name a file in it");
            ensure!(existing.is_file(), "it is not an ordinary file");
            ensure!(!existing.permissions().readonly(), "it is read-only");
        }
        let folder = target
            .parent()
            .filter(|folder| folder.is_dir())
            .context("its folder does not exist")?;
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(".wordplay-").make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        let path = file.path().to_owned();
        signals::before_exit(move || drop(fs::remove_file(&path)));
        Ok(Self { file, target })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn publish(self) -> Result<()> {
        self.file().sync_all()?;
        self.file.persist(&self.target).map_err(|failure| failure.error)?;
        // Syncing the folder makes the new name last. Windows neither needs nor allows it.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}
