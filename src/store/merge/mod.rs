//! Adding what comes from an export, another database or a shared folder.

pub mod batch;
pub mod database;
pub mod fingerprint;
pub mod games;
pub mod peer;
pub mod records;
pub mod shared_folder;
pub mod spool;
