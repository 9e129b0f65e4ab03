//! A file that appears whole under its name, or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{notice, signals};

const PREFIX: &str = ".wordplay-";
const SUFFIX: &str = ".part";
/// In the hidden folder: the file being written, and a file that is locked while its writer lives.
const CONTENT: &str = "content";
const LOCK: &str = "lock";

/// A file in a hidden folder beside its target. Dropping it leaves the target as it was.
pub(crate) struct AtomicFile {
    file: File,
    _lock: File,
    folder: TempDir,
    target: PathBuf,
}

/// What becomes of a file that already has the target's name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Existing {
    /// Its content is elsewhere too.
    Replace,
    /// It gets another name, with a notice.
    Keep,
}

impl AtomicFile {
    pub fn new(target: &Path) -> Result<Self> {
        Self::with_prefix(target, PREFIX)
    }

    /// Another machine's lock may not show here, so this clears only what was left for this target.
    pub fn in_shared_folder(target: &Path) -> Result<Self> {
        Self::with_prefix(
            target,
            &format!("{PREFIX}{}-", target.file_stem().unwrap_or_default().display()),
        )
    }

    fn with_prefix(target: &Path, prefix: &str) -> Result<Self> {
        // Replacing a link would leave the file that it points to out of date.
        let target = target.canonicalize().or_else(|_| std::path::absolute(target))?;
        let existing = fs::metadata(&target).ok();
        if let Some(existing) = &existing {
            ensure!(!existing.is_dir(), "it is a folder; name a file in it");
            ensure!(existing.is_file(), "it is not an ordinary file");
            ensure!(!existing.permissions().readonly(), "it is read-only");
        }
        let parent = target.parent().filter(|parent| parent.is_dir());
        let parent = parent.context("its folder does not exist")?;
        clear_abandoned(parent, prefix);
        let folder = tempfile::Builder::new().prefix(prefix).suffix(SUFFIX).tempdir_in(parent)?;
        let path = folder.path().to_owned();
        signals::before_exit(move || drop(fs::remove_dir_all(&path)));
        let lock = File::create_new(folder.path().join(LOCK))?;
        // Where locks do not work, nothing counts as abandoned either.
        let _ = lock.lock();
        let file = File::create_new(folder.path().join(CONTENT))?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, _lock: lock, folder, target })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join(CONTENT)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(self, existing: Existing) -> Result<()> {
        self.file.sync_all()?;
        let holds_data = self.target.metadata().is_ok_and(|found| found.len() > 0);
        let kept = {
            let _both_or_neither = signals::Delay::new();
            let kept = (holds_data && existing == Existing::Keep).then(|| set_aside(&self.target));
            let kept = kept.transpose()?;
            fs::rename(self.path(), &self.target)?;
            kept
        };
        // Syncing the folder makes the new name last. Windows neither needs nor allows it.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        if let Some(kept) = kept {
            let name = self.target.file_name().unwrap_or_default().display();
            notice(&format!(
                "note: {name} held something that this database does not, so it is kept as {}",
                kept.file_name().unwrap_or_default().display()
            ));
        }
        Ok(())
    }
}

/// The first of the numbered paths that no file has.
pub(crate) fn free_path(numbered: impl Fn(u32) -> PathBuf) -> Result<PathBuf> {
    (1..u32::MAX)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .context("no name is free")
}

/// Renames `week1.csv` to `week1.kept-1.csv`, which the same program still opens.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let kept = free_path(|serial| {
        let mut ending = OsString::from(format!("kept-{serial}"));
        ending.extend(path.extension().into_iter().flat_map(|old| [".".as_ref(), old]));
        path.with_extension(ending)
    })?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

/// Removes what killed processes left. A writer takes its lock before it makes its content.
fn clear_abandoned(parent: &Path, prefix: &str) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_ours =
            name.to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(SUFFIX));
        if is_ours
            && path.join(CONTENT).exists()
            && File::open(path.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            let _ = fs::remove_dir_all(path);
        }
    }
}
