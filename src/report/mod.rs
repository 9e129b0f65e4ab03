//! Reports as plain data, with their JSON and CSV. `render` draws the same data for people.

pub(crate) mod history;
pub(crate) mod leaderboards;
pub(crate) mod players;
pub(crate) mod profile;
pub(crate) mod review;
pub(crate) mod words;

use anyhow::Result;

/// A short table as CSV, safe to open in a spreadsheet.
fn csv(header: &[&str], rows: impl IntoIterator<Item = serde_json::Value>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(header.iter().map(|&column| match &row[column] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => crate::exchange::guarded(text).into_owned(),
            number => number.to_string(),
        }))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
