//! What the stored games look like to people and to scripts. Reports return text; none prints.

pub(crate) mod boards;
mod chart;
pub(crate) mod history;
pub(crate) mod players;
pub(crate) mod profile;
mod progress;
pub(crate) mod review;
pub(crate) mod solutions;
mod table;
pub(crate) mod words;

use anyhow::Result;

pub(crate) use progress::progress;

use crate::store::Filter;

/// What to say in place of an empty report.
pub(crate) fn nothing_yet(filter: &Filter) -> String {
    if filter.is_a_season() || filter.player.is_some() {
        return "No finished games match. Try other filters, or play one.".to_owned();
    }
    let starts = filter.games().into_iter().map(|game| format!("`wordplay {}`", game.name()));
    format!("No finished games yet. Start with {}.", starts.collect::<Vec<_>>().join(" or "))
}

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
