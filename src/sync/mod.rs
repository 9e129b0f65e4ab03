//! Export, import and the shared folder.

mod csv_in;
mod csv_row;
mod entry_file;
mod exact_player;
mod exchange;
mod export;
mod folder;
mod import;
mod incoming;
mod json_in;

pub(crate) use exchange::{Exchange, SyncEvent};
pub(crate) use export::{Exporter, RecordFormat};
pub(crate) use folder::Folder;
pub(crate) use import::{Import, Phase};
pub(crate) use incoming::FileNotes;

/// The most bytes in one imported record.
const RECORD_LIMIT: usize = 64 << 10;
const OVER_THE_LIMIT: &str = "the record is over the limit of 64 KiB";

/// The CSV columns. An import needs the first twelve; the rest have defaults.
const COLUMNS: [&str; 21] = [
    "id",
    "game",
    "started_at",
    "finished_at",
    "list",
    "word",
    "moves",
    "seat",
    "player",
    "result",
    "place",
    "incorrect",
    "seats",
    "rules",
    "list_digest",
    "format",
    "match",
    "seeded",
    "clued",
    "exact_player",
    // The last is never empty, so that a file that was cut short can be told from a whole one.
    "series",
];

/// The `series` cell of a game that has no such field.
const NO_SERIES: &str = "none";

/// Says where in a file something is wrong.
fn at_line(line: u64) -> String {
    format!("line {line}")
}
