//! A shared folder, in which each database keeps a whole copy of itself and reads the others'.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::store::{FileState, KnownGames, Peer, Received, Store, revision_of};
use crate::text::phrase::Occurrences;
use crate::text::{hex, quoted};

const ENDING: &str = ".wordplay";
/// What systems leave in any folder.
const SYSTEM_FILES: [&str; 2] = ["desktop.ini", "Thumbs.db"];

/// What happens on the way, which the user should hear at once.
pub(crate) enum SyncEvent<'a> {
    Reading { name: &'a str, bytes: u64 },
    Skipped { name: &'a str, cause: &'a anyhow::Error },
    Waiting { name: &'a str, games: &'a Occurrences },
}

/// The files in a folder, but for hidden ones.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    /// The databases' files, in order.
    pub names: Vec<String>,
    /// Those that iCloud has left a placeholder for.
    pub not_downloaded: Vec<String>,
    pub other_files: Occurrences,
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let mut files = Vec::new();
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            if entry.path().is_file() {
                files.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        files.sort();
        let mut folder = Self {
            path,
            names: Vec::new(),
            not_downloaded: Vec::new(),
            other_files: Occurrences::default(),
        };
        for name in files {
            if let Some(hidden) = name.strip_prefix('.') {
                let original = hidden.strip_suffix(".icloud").filter(|name| name.ends_with(ENDING));
                folder.not_downloaded.extend(original.map(str::to_owned));
            } else if name.ends_with(ENDING) {
                folder.names.push(name);
            } else if !SYSTEM_FILES.contains(&&*name) {
                folder.other_files.note(|| quoted(&name));
            }
        }
        Ok(folder)
    }

    /// Takes what is new in each file. One that cannot be used is skipped, and tried again next time.
    pub fn merge_all(
        &self,
        store: &Store,
        mut tell: impl FnMut(SyncEvent<'_>),
    ) -> Result<Received> {
        // The state comes before the reading, so that a file that is replaced meanwhile is read again.
        let mut changed = Vec::new();
        for name in &self.names {
            match FileState::of(&self.path.join(name)) {
                Ok(state) if store.read(|db| db.synced_revision(name, &state))?.is_some() => {}
                Ok(state) => changed.push((name, state)),
                Err(error) => tell(SyncEvent::Skipped { name, cause: &error.into() }),
            }
        }
        let (mut received, mut taken) = (Received::default(), Vec::new());
        let mut known =
            if changed.is_empty() { KnownGames::default() } else { store.read(KnownGames::of)? };
        for (name, state) in changed {
            let path = self.path.join(name);
            let bytes = path.metadata().map_or(0, |found| found.len());
            tell(SyncEvent::Reading { name, bytes });
            match Peer::open(&path, &known) {
                Ok(peer) => {
                    store.merge_database(&peer, &mut known, &mut received)?;
                    if peer.waiting.count == 0 {
                        taken.push((name, state, peer.revision));
                    } else {
                        tell(SyncEvent::Waiting { name, games: &peer.waiting });
                    }
                }
                Err(cause) => tell(SyncEvent::Skipped { name, cause: &cause }),
            }
        }
        store.finish_merging(&received)?;
        for (name, state, revision) in taken {
            store.note_synced(name, &state, revision)?;
        }
        Ok(received)
    }

    /// The name of this database's file, and whether that is up to date.
    pub fn own_file(&self, store: &Store, database: &Path) -> Result<(String, bool)> {
        let host = whoami::hostname().unwrap_or_default();
        let host: String = host
            .chars()
            .take_while(|&character| character != '.')
            .filter(char::is_ascii_alphanumeric)
            .take(20)
            .collect();
        let place = database.canonicalize().unwrap_or_else(|_| database.to_owned());
        store.read(|db| {
            let mut hash =
                Sha256::new_with_prefix(format!("{} {host} {}", db.salt()?, place.display()));
            loop {
                let code = hex(&hash.clone().finalize()[..4]);
                let name =
                    format!("{}-{code}{ENDING}", if host.is_empty() { "machine" } else { &host });
                let path = self.path.join(&name);
                let Ok(state) = FileState::of(&path) else { return Ok((name, false)) };
                let synced = db.synced_revision(&name, &state)?;
                match synced.or_else(|| revision_of(&path)) {
                    // A clone of this machine writes that file, or this database did before a restore.
                    Some(revision) if !db.has_published(revision)? => hash.update("next"),
                    _ => return Ok((name, synced == Some(db.revision()?))),
                }
            }
        })
    }

    pub fn publish(&self, store: &Store, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let revision =
            store.publish(&path).with_context(|| format!("cannot write {}", path.display()))?;
        store.note_synced(name, &FileState::of(&path)?, revision)
    }
}

/// Writes this database's file again, if it has one in its shared folder. This takes nothing in.
pub(crate) fn republish(store: &Store, database: &Path) -> Result<()> {
    let Some(path) = store.read(|db| db.sync_folder())? else { return Ok(()) };
    let folder = Folder::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
    let (own, _) = folder.own_file(store, database)?;
    anyhow::ensure!(folder.names.contains(&own), "{own} is not in {}", path.display());
    folder.publish(store, &own)
}
