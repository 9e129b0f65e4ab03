//! Renames, merges, reassignments and removals: making them, and applying their log.

pub mod apply;
pub mod list_renames;
pub mod log;
pub mod make;
