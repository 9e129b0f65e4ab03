//! Measures whole processes against their peers. docs/performance.md explains the figures.
//!
//! `cargo bench`, or `cargo bench -- WORD_FILE` to measure the coach on that list as well.

#[cfg(unix)]
mod browser;
mod class;
mod databases;
#[path = "../../tests/program/history_maker.rs"]
mod history_maker;
mod race;
#[allow(dead_code)]
#[path = "../../tests/program/records.rs"]
mod records;
mod sync;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

const SQLITE: &str = "/usr/bin/sqlite3";
const BSD_HANGMAN: &str = "/usr/games/hangman";
const AMERICAN: &str = "/usr/share/dict/american-english";
const GNU_TIME: &str = "/usr/bin/time";

fn main() -> Result<()> {
    for peer in [SQLITE, BSD_HANGMAN, AMERICAN, GNU_TIME] {
        ensure!(
            Path::new(peer).exists(),
            "{peer} is missing: apt-get install sqlite3 bsdgames wamerican time"
        );
    }
    let word_file = std::env::args().skip(1).find(|word| word != "--bench").map(PathBuf::from);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    words::measure(folder.path(), word_file.as_deref())?;
    class::measure(folder.path())?;
    databases::measure(folder.path())
}
