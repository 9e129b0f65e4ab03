//! Word files in JSON.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::collector::Collector;

const EXPECTED: &str = r#"use an array of strings, such as ["cat", "dog"]"#;

/// The JSON in the text, without comment lines above it or a Markdown fence around it.
pub(super) fn find(text: &str) -> Option<&str> {
    let mut json = text.trim().trim_end_matches('`');
    while ["#", "//", "```"].iter().any(|mark| json.starts_with(mark)) {
        json = json.split_once(['\n', '\r'])?.1.trim_start();
    }
    let mut signs = json.chars().filter(|c| !c.is_whitespace());
    let is_json = match (signs.next(), signs.next()) {
        (Some('[' | '{'), Some('"' | '\'' | '[' | '{' | ']' | '}')) => true,
        // A heading such as `[Animals]` does not count.
        (Some('['), _) => serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok(),
        _ => false,
    };
    is_json.then_some(json)
}

pub(super) fn read(text: &str, collector: &mut Collector) -> Result<()> {
    let value: Value =
        serde_json::from_str(text).with_context(|| format!("it is not valid JSON ({EXPECTED})"))?;
    let mut arrays: Vec<&Vec<Value>> = match &value {
        Value::Object(fields) => fields.values().filter_map(Value::as_array).collect(),
        _ => value.as_array().into_iter().collect(),
    };
    let (Some(entries), None) = (arrays.pop(), arrays.pop()) else {
        bail!("its JSON is not one list of words; {EXPECTED}");
    };
    for entry in entries {
        match entry.as_str().or_else(|| field(entry, "word")) {
            Some(word) => {
                let clue = field(entry, "clue").or_else(|| field(entry, "hint"));
                collector.add_with_clue(word, clue.unwrap_or_default());
            }
            None => collector.note_wordless_row(&entry.to_string()),
        }
    }
    Ok(())
}

fn field<'a>(entry: &'a Value, name: &str) -> Option<&'a str> {
    let (_, value) = entry.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    value.as_str()
}
