//! What can be told about database files without opening them in SQLite.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::migrate::APPLICATION_ID;

/// The files that SQLite keeps beside a database.
pub(crate) fn side_files(path: &Path) -> [PathBuf; 3] {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    ["-wal", "-shm", "-journal"].map(|suffix| {
        let mut name = real.clone().into_os_string();
        name.push(suffix);
        name.into()
    })
}

pub(super) fn has_pending_commits(path: &Path) -> bool {
    let [wal, _, journal] = side_files(path);
    [wal, journal].iter().any(|file| fs::metadata(file).is_ok_and(|found| found.len() > 0))
}

/// Whether the file is any program's SQLite database.
pub(crate) fn is_database(path: &Path) -> bool {
    header(path).is_some()
}

/// Whether the file is one of our backups that nobody has played on, which would switch it to WAL.
pub(crate) fn is_backup(path: &Path) -> bool {
    const WAL: u8 = 2;
    let is_ours =
        |header: [u8; 72]| header[68..] == APPLICATION_ID.to_be_bytes() && header[18] != WAL;
    header(path).is_some_and(is_ours) && !side_files(path).iter().any(|file| file.exists())
}

/// Not for a database that this process has open: closing a file drops the process's locks on it.
fn header(path: &Path) -> Option<[u8; 72]> {
    let mut header = [0; 72];
    path.is_file().then(|| File::open(path))?.ok()?.read_exact(&mut header).ok()?;
    header.starts_with(b"SQLite format 3\0").then_some(header)
}
