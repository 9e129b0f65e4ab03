//! A shared folder, in which each database keeps a whole copy of itself and reads the others'.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::store::{FileState, Peer, Received, Store};
use crate::text::phrase::Occurrences;
use crate::text::quoted;

const ENDING: &str = ".wordplay";
/// What systems leave in any folder.
const SYSTEM_FILES: [&str; 2] = ["desktop.ini", "Thumbs.db"];

/// What happens on the way, which the user should hear at once.
pub(crate) enum SyncEvent<'a> {
    Reading { name: &'a str, bytes: u64 },
    Skipped { name: &'a str, cause: &'a anyhow::Error },
}

/// The files in a folder, but for hidden ones.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    /// The databases' files, in order.
    pub names: Vec<String>,
    pub other_files: Occurrences,
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let mut names = Vec::new();
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            names.extend(
                (entry.path().is_file()
                    && !name.starts_with('.')
                    && !SYSTEM_FILES.contains(&&*name))
                .then_some(name),
            );
        }
        names.sort();
        let mut other_files = Occurrences::default();
        names
            .extract_if(.., |name| !name.ends_with(ENDING))
            .for_each(|name| other_files.note(|| quoted(&name)));
        Ok(Self { path, names, other_files })
    }

    /// Takes what is new in each file. One that cannot be used is skipped, and tried again next time.
    pub fn take_all(&self, store: &Store, mut tell: impl FnMut(SyncEvent<'_>)) -> Result<Received> {
        let mut received = Received::default();
        for name in &self.names {
            let path = self.path.join(name);
            // The state comes first, so that a file that is replaced meanwhile is read again.
            let opened = match FileState::of(&path) {
                Ok(state) if store.read(|db| db.has_synced(name, &state))? => continue,
                Ok(state) => {
                    tell(SyncEvent::Reading {
                        name,
                        bytes: path.metadata().map_or(0, |found| found.len()),
                    });
                    Peer::open(&path).map(|peer| (peer, state))
                }
                Err(error) => Err(error.into()),
            };
            match opened {
                Ok((peer, state)) => {
                    store.take(&peer, &mut received)?;
                    store.note_synced(name, &state)?;
                }
                Err(cause) => tell(SyncEvent::Skipped { name, cause: &cause }),
            }
        }
        store.update_standings()?;
        Ok(received)
    }

    /// The name of this database's file, and whether that is up to date.
    pub fn own_file(&self, store: &Store, database: &Path) -> Result<(String, bool)> {
        let host = whoami::hostname().unwrap_or_default();
        let host: String = host
            .chars()
            .take_while(|&sign| sign != '.')
            .filter(char::is_ascii_alphanumeric)
            .take(20)
            .collect();
        let place = database.canonicalize().unwrap_or_else(|_| database.to_owned());
        store.read(|db| {
            let mut hash =
                Sha256::new_with_prefix(format!("{} {host} {}", db.salt()?, place.display()));
            loop {
                let code: String =
                    hash.clone().finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect();
                let name =
                    format!("{}-{code}{ENDING}", if host.is_empty() { "machine" } else { &host });
                let Ok(state) = FileState::of(&self.path.join(&name)) else {
                    return Ok((name, false));
                };
                match state.revision {
                    // A clone of this machine writes that file, or this database did before a restore.
                    Some(revision) if !db.has_published(revision)? => hash.update("next"),
                    revision => {
                        let is_current =
                            revision == Some(db.revision()?) && db.has_synced(&name, &state)?;
                        return Ok((name, is_current));
                    }
                }
            }
        })
    }

    pub fn publish(&self, store: &Store, name: &str) -> Result<()> {
        let path = self.path.join(name);
        store.publish(&path).with_context(|| format!("cannot write {}", path.display()))?;
        store.note_synced(name, &FileState::of(&path)?)
    }
}
