//! Measures whole processes against their peers. docs/performance.md explains the figures.
//!
//! `cargo bench`, or `cargo bench -- WORD_FILE` to measure the coach on that list as well.
//! `--only=PART` runs one part.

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
#[cfg(unix)]
mod screen;
mod sync;
mod words;

use std::path::Path;

use anyhow::{Result, ensure};

const SQLITE: &str = "/usr/bin/sqlite3";
const BSD_HANGMAN: &str = "/usr/games/hangman";
const AMERICAN: &str = "/usr/share/dict/american-english";
const GNU_TIME: &str = "/usr/bin/time";

/// Measures in an empty folder, and prints its tables.
type Part<'a> = &'a dyn Fn(&Path) -> Result<()>;

fn main() -> Result<()> {
    for peer in [SQLITE, BSD_HANGMAN, AMERICAN, GNU_TIME] {
        ensure!(
            Path::new(peer).exists(),
            "{peer} is missing: apt-get install sqlite3 bsdgames wamerican time"
        );
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let word_file = arguments.iter().find(|word| !word.starts_with("--")).map(Path::new);
    let only = arguments.iter().find_map(|word| word.strip_prefix("--only="));
    let parts: &[(&str, Part<'_>)] = &[
        #[cfg(unix)]
        ("screen", &screen::measure),
        ("start", &databases::measure_start),
        ("words", &|folder| words::measure(folder, word_file)),
        ("class", &class::measure),
        ("sync", &sync::measure),
        ("databases", &databases::measure),
    ];
    let is_wanted = |name: &str| only.is_none_or(|only| only == name);
    ensure!(parts.iter().any(|(name, _)| is_wanted(name)), "the benchmark has no such part");
    for &(name, measure) in parts {
        if is_wanted(name) {
            measure(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?.path())?;
        }
    }
    Ok(())
}
